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
func (u *User) IsActive() bool {
	return u.root.Loop.Interactions() > 0 && u.Now()-u.arrived < activationDuration
}

// fireEditing fires the events of an edit, of which event timing has two.
func (w *window) fireEditing(target *dom.Node, e *dom.Event) bool {
	if e.Type == "beforeinput" || e.Type == "input" {
		return w.fire(target, e, 0)
	}
	return w.frame.Active() && w.Fire(target, e)
}

// editsContent reports whether the focus and the selection are in an editing host.
func (w *window) editsContent() bool {
	return elements.EditingHost(w.focus()) != nil && w.frame.Editor().Host() != nil
}

// keyInContent is the default action of a keydown event on the selection. It reports whether the key has one there.
func (w *window) keyInContent(k keys.Key) bool {
	if k.Chord() == "Control+a" && !w.focus().Is("select") {
		w.frame.Editor().SelectAll()
		return true
	}
	return w.editsContent() && !k.Meta && !k.Alt && w.frame.Editor().Key(k.Value, k.Control, k.Shift, w.fireEditing)
}

// typeInContent is that of a keypress event.
func (w *window) typeInContent(k keys.Key) bool {
	if !w.editsContent() {
		return false
	}
	edit := editing.Edit{Type: "insertText", Text: k.Text}
	if k.Value == "Enter" && k.Shift {
		edit.Type = "insertLineBreak"
	} else if k.Value == "Enter" {
		edit.Type = "insertParagraph"
	}
	w.frame.Editor().Request(edit, w.fireEditing)
	return true
}

// useClipboard is the default action of the keys that copy, cut and paste. It reports whether a key is one.
func (w *window) useClipboard(k keys.Key) bool {
	switch k.Chord() {
	case "Control+c", "Control+Insert":
		w.frame.Editor().Copy(w.fireEditing)
	case "Control+x", "Shift+Delete":
		if w.frame.Editor().Cut(w.fireEditing) {
			w.cutFrom(w.focus())
		}
	case "Control+v", "Control+Shift+v", "Shift+Insert":
		if w.frame.Editor().Paste(w.fireEditing) {
			w.pasteInto(w.focus(), w.seat.user.Clipboard.Text())
		}
	default:
		return false
	}
	return true
}
