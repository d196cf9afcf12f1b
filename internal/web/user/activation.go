package user

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
)

// transientActivation is how long a window stays active after input, as in Chromium and Firefox.
const transientActivation = 5 * time.Second

// activation says when the user last acted on a window.
//
// https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation
type activation struct {
	isSticky  bool
	activated time.Duration
}

// Activation reports whether the user has ever acted on a document's window, and whether that was just now.
func Activation(d *dom.Document) (sticky, transient bool) {
	w := windowOf(d)
	if w == nil || !w.isSticky {
		return false, false
	}
	return true, w.Loop.Now() < w.activated+transientActivation
}

// https://html.spec.whatwg.org/multipage/interaction.html#activation-triggering-input-event
func triggersActivation(e *dom.Event) bool {
	switch e.Type {
	case "keydown":
		return e.Fields["key"] != "Escape"
	case "pointerdown", "pointerup":
		return (e.Fields["pointerType"] == "mouse") == (e.Type == "pointerdown")
	}
	return false
}

// noteActivation activates the window, those around it and those of its agent inside it, if an event is one that does.
//
// https://html.spec.whatwg.org/multipage/interaction.html#activation-notification
func (w *window) noteActivation(e *dom.Event) {
	if !triggersActivation(e) {
		return
	}
	for outer := w.parent(); outer != nil; outer = outer.parent() {
		outer.activation = activation{true, w.Loop.Now()}
	}
	w.activateWithFrames()
}

func (w *window) activateWithFrames() {
	w.activation = activation{true, w.Loop.Now()}
	for _, inner := range w.localFrames {
		inner.activateWithFrames()
	}
}

// adopt notes that a window of the same agent is in one of w's frames.
func (w *window) adopt(inner *window) {
	w.localFrames = append(w.localFrames, inner)
	inner.OnDiscard(func() {
		w.localFrames = slices.DeleteFunc(w.localFrames, func(other *window) bool { return other == inner })
	})
}
