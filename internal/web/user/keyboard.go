package user

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// typeInto focuses an element and presses a key for each character.
func (u *User) typeInto(action input.Action) {
	var field *window // nil once the action has failed
	focus := &step{name: action.String() + " (focus)", route: u.toMatch(action), operates: true}
	focus.run = func(s *seat) { field = s.focusField(action) }
	u.add(focus)
	wanted := func(s *seat) bool {
		if field != nil && !field.frame.Active() {
			field = nil
			s.fail(action, "its frame's document was gone before all the text was typed")
		}
		return field != nil
	}
	// Input that came before the action has no say in where its keys go.
	follows := func(earlier *step) bool { return earlier.operates && earlier.number >= focus.number }
	for i, character := range []rune(action.Text) {
		if i > 0 {
			u.last = eventloop.Add(u.last, KeyInterval)
		}
		u.press("press "+string(character), keys.For(character), follows, wanted)
	}
}

// focusField returns the window of the element that it has focused, or nil if the run has failed.
func (s *seat) focusField(action input.Action) *window {
	t := s.reach(action)
	if !s.accepts(action, t) {
		return nil
	}
	for _, p := range t.path() {
		if !elements.CanFocus(p.element) {
			s.fail(action, "the element cannot have focus")
			return nil
		}
	}
	hadFocus := elements.Focused(t.Document) == t.element
	if !hadFocus && elements.IsTextField(t.element) {
		elements.MoveCaretToEnd(t.element)
	}
	if !hadFocus || s.focused() != t.window {
		elements.FocusInPlace(t.host, t.element)
		t.revealFocused()
	}
	return t.window
}

// revealFocused scrolls to an element that the user has given the focus.
func (p spot) revealFocused() {
	if p.frame.Active() && p.focus() == p.element {
		p.view.ScrollIntoView(p.element, [2]layout.Alignment{"if needed", "if needed"}, layout.Instant)
	}
}

func (u *User) pressKey(action input.Action) {
	key, err := keys.Parse(action.Text)
	if err != nil {
		u.root.fail(action, err.Error())
		return
	}
	u.press(action.String(), key, operates, func(s *seat) bool { return s.present(action) })
}

// focused returns the window that keys go to, as far as the agent knows.
func (s *seat) focused() *window {
	return cmp.Or(windowOf(s.top.frame.KnownFocus()), s.user.root.top)
}

// keyStep returns a step that goes to the focused frame. Once it is on its way, it follows only the moves of the focus
// that came before it, which are those that its agent has heard of. A later click elsewhere does not draw it away.
func (u *User) keyStep(name string, follows func(*step) bool) *step {
	st := &step{name: name, follows: follows, operates: true}
	st.route = func(by *seat) *seat {
		if st.state == coming {
			return windowOf(u.root.top.frame.FocusedDocument()).seatIfAny()
		}
		return by.focused().seat
	}
	return st
}

// press presses and releases a key, between the presses and the releases of its modifiers.
//
// https://w3c.github.io/uievents/#events-keyboard-event-order
func (u *User) press(name string, k keys.Key, follows func(*step) bool, wanted func(*seat) bool) {
	var releases []*step
	for _, key := range append(slices.Clone(k.Held), k) {
		label := name
		if key.Value != k.Value {
			label = "press " + key.Value
		}
		var interaction int
		down := u.keyStep(label+" (down)", follows)
		down.run = func(s *seat) {
			if wanted(s) {
				interaction = u.newInteraction()
				s.pushKey(key, interaction)
			}
		}
		u.add(down)
		up := u.keyStep(label+" (up)", follows)
		up.run = func(s *seat) {
			if interaction != 0 {
				s.focused().releaseKey(key.Released(), s.interactionOfRelease(down, interaction))
			}
		}
		releases = append(releases, up)
	}
	for _, up := range slices.Backward(releases) {
		u.add(up)
	}
}

// pushKey fires keydown, and keypress for a key that types unless its keydown was cancelled or has used it up.
func (s *seat) pushKey(k keys.Key, interaction int) {
	k.Modifiers = k.With(s.user.keyboard.Modifiers)
	w := s.focused()
	if elements.MenuIsOpen(w.focus()) {
		elements.KeyInMenu(w.host, w.focus(), k)
		return
	}
	if k.Value != "Escape" && !k.IsModifier() {
		elements.NoteActivation(w.Document, false)
	}
	if !k.IsShortcut() {
		elements.NoteKey(w.Document)
	}
	var types bool
	w.keyEvent("keydown", k, interaction, func(cancelled bool) {
		// A listener may have moved the focus to another frame.
		w = s.focused()
		types = !cancelled && w.seat == s && !w.keyDown(k)
	})
	if types && !k.IsShortcut() && (k.Text != "" || k.Value == "Enter") {
		w.keyEvent("keypress", k, interaction, func(cancelled bool) {
			if !cancelled {
				w.keyPress(k)
			}
		})
	}
}

func (w *window) releaseKey(k keys.Key, interaction int) {
	k.Modifiers = k.With(w.seat.user.keyboard.Modifiers)
	if !elements.MenuIsOpen(w.focus()) {
		w.keyEvent("keyup", k, interaction, func(cancelled bool) { elements.KeyUp(w.host, w.Document, k, cancelled) })
	}
}

// interactionOfRelease keeps an interaction to one agent: a key that went down in another is part of none here.
func (s *seat) interactionOfRelease(down *step, interaction int) int {
	if down.seat != s {
		return 0
	}
	return interaction
}

// keyEvent fires a keyboard event, and then calls act with whether it was cancelled. Event timing counts that too.
func (w *window) keyEvent(eventType string, k keys.Key, interaction int, act func(cancelled bool)) {
	keyCode := k.KeyCode
	fields := k.Fields()
	if eventType == "keypress" {
		keyCode = int([]rune(cmp.Or(k.Text, "\r"))[0])
		fields["charCode"] = keyCode
	}
	fields["key"], fields["code"] = k.Value, k.Code
	fields["keyCode"], fields["which"] = keyCode, keyCode
	if k.IsModifier() {
		fields["location"] = 1 // on the left
	}
	e := &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: true, Composed: true, Interface: "KeyboardEvent", Fields: fields,
	}
	w.fireThen(w.focus(), e, interaction, func(cancelled bool) {
		w.seat.stroke = stroke{k.Modifiers, interaction}
		act(cancelled)
		w.seat.stroke = stroke{}
	})
}

// A stroke is the key whose default action is running.
type stroke struct {
	keys.Modifiers

	interaction int
}

// deliver dispatches a click that a key or a label has made. BROWSERS: a label's is part of no interaction.
func (w *window) deliver(target *dom.Node, click *dom.Event) {
	maps.Copy(click.Fields, w.seat.stroke.Fields())
	click.Fields["which"] = 1
	w.fire(target, click, w.seat.stroke.interaction)
}
