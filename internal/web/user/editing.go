package user

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// https://html.spec.whatwg.org/multipage/interaction.html#transient-activation-duration
const activationDuration = 5 * time.Second

// IsActive reports whether the user has pressed something lately.
func (u *User) IsActive() bool { return u.interactions > 0 && u.Now()-u.arrived < activationDuration }

// dispatcher fires the events of an edit. Only input is part of the key's interaction.
func (w *window) dispatcher(interaction int) editing.Dispatcher {
	return func(target *dom.Node, e *dom.Event) bool {
		switch e.Type {
		case "input":
			return w.fire(target, e, interaction)
		case "beforeinput":
			return w.fire(target, e, 0)
		}
		return w.frame.Active() && w.Fire(target, e)
	}
}

// editContent is the default action of a keydown event in an editing host. It reports whether the key has one there.
func (w *window) editContent(k keys.Key, interaction int) bool {
	if elements.EditingHost(w.focus()) == nil || w.frame.Editor().Host() == nil {
		return false
	}
	editor := w.frame.Editor()
	fire := w.dispatcher(interaction)
	control := k.Modifiers["ctrlKey"] != nil
	shift := k.Modifiers["shiftKey"] != nil
	typeKey := func(code int, edit editing.Edit) {
		if w.keyEvent("keypress", k, code, interaction) {
			editor.Request(edit, fire)
		}
	}
	switch {
	case k.Modifiers["metaKey"] != nil || k.Modifiers["altKey"] != nil:
		return false
	case editor.Key(k.Value, control, shift, fire):
	case control:
		return false
	case k.Value == "Enter" && shift:
		typeKey(k.KeyCode, editing.Edit{Type: "insertLineBreak"})
	case k.Value == "Enter":
		typeKey(k.KeyCode, editing.Edit{Type: "insertParagraph"})
	case k.Text != "":
		typeKey(int([]rune(k.Text)[0]), editing.Edit{Type: "insertText", Text: k.Text})
	default:
		return false
	}
	return true
}

// useClipboard is the default action of the keys that copy, cut and paste. It reports whether a key is one.
func (w *window) useClipboard(k keys.Key, interaction int) bool {
	if k.Modifiers["ctrlKey"] == nil {
		return false
	}
	switch editor, fire := w.frame.Editor(), w.dispatcher(interaction); k.Code {
	case "KeyC":
		editor.Copy(fire)
	case "KeyX":
		if editor.Cut(fire) {
			w.edit("deleteByCut", "", 0, interaction)
		}
	case "KeyV":
		if editor.Paste(fire) {
			w.edit("insertFromPaste", w.seat.user.Clipboard.Text(), 0, interaction)
		}
	default:
		return false
	}
	return true
}
