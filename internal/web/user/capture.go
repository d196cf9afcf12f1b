package user

import "github.com/loopsim/loopsim/dom"

// mouseID is the pointerId of the one pointer.
const mouseID = 1

// capture is which element of a window has asked for the mouse's events, wherever the mouse goes.
//
// https://w3c.github.io/pointerevents/#pointer-capture
type capture struct {
	pressed bool // whether the button is down in the window, without which nothing can be captured
	pending *dom.Node
}

func checkPointer(id int) error {
	if id != mouseID {
		return dom.Errorf("NotFoundError", "no active pointer has the id %d", id)
	}
	return nil
}

// SetCapture gives an element a pointer's next events, if its button is down.
//
// https://w3c.github.io/pointerevents/#setting-pointer-capture
func SetCapture(e *dom.Node, id int) error {
	if err := checkPointer(id); err != nil {
		return err
	}
	if !e.IsConnected() {
		return dom.Errorf("InvalidStateError", "the element is not in a document")
	}
	if w := windowOf(e.Document()); w != nil && w.pressed {
		w.pending = e
	}
	return nil
}

// HasCapture reports whether an element is to get a pointer's next events.
func HasCapture(e *dom.Node, id int) bool {
	w := windowOf(e.Document())
	return id == mouseID && w != nil && w.pending == e && e.IsConnected()
}

// ReleaseCapture undoes [SetCapture].
//
// https://w3c.github.io/pointerevents/#releasing-pointer-capture
func ReleaseCapture(e *dom.Node, id int) error {
	if HasCapture(e, id) {
		windowOf(e.Document()).pending = nil
	}
	return checkPointer(id)
}

// takeCapture moves the pointer, whose button is coming up, to the element that has asked for it. It returns that.
//
// https://w3c.github.io/pointerevents/#process-pending-pointer-capture
func (w *window) takeCapture() *dom.Node {
	captor := w.pending
	w.pressed = false
	if captor == nil || !HasCapture(captor, mouseID) {
		return nil
	}
	w.cross(captor, func() { w.pointer(captor, "gotpointercapture", nil, 0) })
	return captor
}

// https://w3c.github.io/pointerevents/#implicit-release-of-pointer-capture
func (w *window) loseCapture(captor *dom.Node) {
	w.pending = nil
	switch {
	case captor == nil:
	case captor.IsConnected():
		w.pointer(captor, "lostpointercapture", nil, 0)
	default:
		w.pointer(w.Document.Node, "lostpointercapture", nil, 0)
	}
}
