package browser

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/internal/web/user"
)

// editingCommands are those of the shortcuts that macOS would not know.
var editingCommands = map[string]string{
	"Control+a": "selectAll", "Control+c": "copy", "Control+x": "cut", "Control+v": "paste",
	"Control+z": "undo", "Control+y": "redo", "Control+Shift+z": "redo",
}

// press presses and releases a key, between the presses and the releases of its modifiers.
func (t *Tab) press(k keys.Key) error {
	chord := append(slices.Clone(k.Held), k)
	var events []event
	for _, key := range chord {
		events = append(events, t.keyDown(key))
	}
	for _, key := range slices.Backward(chord) {
		events = append(events, t.keyEvent("keyUp", key.Released()))
	}
	return t.dispatch(events...)
}

func (t *Tab) typeText(text string) error {
	var next time.Time
	for _, character := range text {
		if err := t.Sleep(time.Until(next)); err != nil {
			return err
		}
		next = time.Now().Add(user.KeyInterval)
		if err := t.press(keys.For(character)); err != nil {
			return err
		}
	}
	return nil
}

// hold presses a key. A modifier applies to all input until its release.
func (t *Tab) hold(k keys.Key) error {
	t.held = t.held.With(k.Modifiers)
	return t.dispatch(t.keyDown(k))
}

func (t *Tab) release(k keys.Key) error {
	k.Modifiers = t.held
	k = k.Released()
	t.held = k.Modifiers
	return t.dispatch(t.keyEvent("keyUp", k))
}

func (t *Tab) keyDown(k keys.Key) event {
	k.Modifiers = k.With(t.held)
	down := t.keyEvent("rawKeyDown", k)
	text := k.Text
	if k.Value == "Enter" {
		text = "\r"
	}
	if text != "" && !k.IsShortcut() {
		down.params["type"] = "keyDown"
		down.params["text"] = text
	}
	if command := editingCommands[k.Chord()]; command != "" {
		down.params["commands"] = []string{command}
	}
	return down
}

func (t *Tab) keyEvent(kind string, k keys.Key) event {
	return event{"Input.dispatchKeyEvent", object{
		"type": kind, "key": k.Value, "code": k.Code, "windowsVirtualKeyCode": k.KeyCode,
		"modifiers": modifierBits(k.With(t.held)),
	}}
}

func modifierBits(m keys.Modifiers) (bits int) {
	for bit, isDown := range []bool{m.Alt, m.Control, m.Meta, m.Shift} {
		if isDown {
			bits |= 1 << bit
		}
	}
	return bits
}
