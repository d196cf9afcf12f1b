package user

import (
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// heldKeys are those that an [input.KeyDown] has pressed, and no [input.KeyUp] has released.
type heldKeys struct {
	keys.Modifiers

	down map[string]heldKey // by code
}

type heldKey struct {
	step        *step
	interaction int
}

// moveKey presses a key or releases it. One that is released without a press is part of no interaction.
func (u *User) moveKey(action input.Action) {
	key, err := keys.Parse(action.Text)
	if err != nil {
		u.root.fail(action, err.Error())
		return
	}
	board := &u.keyboard
	if board.down == nil {
		board.down = map[string]heldKey{}
	}
	st := u.keyStep(action.String(), operates)
	st.run = func(s *seat) {
		if !s.present(action) {
			return
		}
		if action.Verb == input.KeyDown {
			board.Modifiers = board.With(key.Modifiers)
			board.down[key.Code] = heldKey{st, u.newInteraction()}
			s.pushKey(key, board.down[key.Code].interaction)
			return
		}
		key.Modifiers = board.Modifiers
		key = key.Released()
		board.Modifiers = key.Modifiers
		var interaction int
		if held, ok := board.down[key.Code]; ok {
			interaction = s.interactionOfRelease(held.step, held.interaction)
			delete(board.down, key.Code)
		}
		s.focused().releaseKey(key, interaction)
	}
	u.add(st)
}
