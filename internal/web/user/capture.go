package user

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// A track is what a window knows of one pointer.
//
// https://w3c.github.io/pointerevents/#pointer-capture
type track struct {
	id      int
	over    boundary
	pressed bool // whether it is down in the window, without which nothing can capture it
	// The captor gets the pointer's events wherever it goes. pending has asked to be that.
	captor, pending *dom.Node
}

// trackOf returns nil for a pointer that the window does not know. The window may be nil.
func (w *window) trackOf(id int) *track {
	if w != nil {
		if i := slices.IndexFunc(w.tracks, func(t *track) bool { return t.id == id }); i >= 0 {
			return w.tracks[i]
		}
	}
	return nil
}

// track returns that of the sample's pointer, which it starts if need be.
func (m sample) track() *track {
	if m.trackOf(m.id) == nil {
		m.tracks = append(m.tracks, &track{id: m.id})
	}
	return m.trackOf(m.id)
}

func checkPointer(e *dom.Node, id int) error {
	if id != mouseID && windowOf(e.Document()).trackOf(id) == nil {
		return dom.Errorf("NotFoundError", "no active pointer has the id %d", id)
	}
	return nil
}

// SetCapture gives an element a pointer's next events, if its button is down.
//
// https://w3c.github.io/pointerevents/#setting-pointer-capture
func SetCapture(e *dom.Node, id int) error {
	if err := checkPointer(e, id); err != nil {
		return err
	}
	if !e.IsConnected() {
		return dom.Errorf("InvalidStateError", "the element is not in a document")
	}
	if t := windowOf(e.Document()).trackOf(id); t != nil && t.pressed {
		t.pending = e
	}
	return nil
}

// HasCapture reports whether an element is to get a pointer's next events.
func HasCapture(e *dom.Node, id int) bool {
	t := windowOf(e.Document()).trackOf(id)
	return t != nil && t.pending == e
}

// ReleaseCapture undoes [SetCapture].
//
// https://w3c.github.io/pointerevents/#releasing-pointer-capture
func ReleaseCapture(e *dom.Node, id int) error {
	if HasCapture(e, id) {
		windowOf(e.Document()).trackOf(id).pending = nil
	}
	return checkPointer(e, id)
}

// enter fires the pointer events that come before any other over an element, and returns the target of that one.
func (m sample) enter(e *dom.Node) *dom.Node {
	t := m.track()
	m.processCapture()
	target := cmp.Or(t.captor, e)
	m.cross(&t.over, "pointer", target)
	return target
}

// https://w3c.github.io/pointerevents/#process-pending-pointer-capture
func (m sample) processCapture() {
	t := m.track()
	former, next := t.captor, t.pending
	if former == next {
		return
	}
	t.captor = next
	if former != nil && !former.IsConnected() {
		former = m.Document.Node
	}
	m.send(former, "lostpointercapture")
	if next != nil && next.IsConnected() {
		m.cross(&t.over, "pointer", next)
		m.send(next, "gotpointercapture")
	}
}

// loseCapture follows a pointerup or a pointercancel.
//
// https://w3c.github.io/pointerevents/#implicit-release-of-pointer-capture
func (m sample) loseCapture() {
	t := m.track()
	t.pressed = false
	t.pending = nil
	m.processCapture()
}

// cancel tells the page that the browser has taken a pointer for a gesture of its own. BROWSERS: its events are at 0,0.
//
// https://w3c.github.io/pointerevents/#suppressing-a-pointer-event-stream
func (m sample) cancel() {
	m = sample{pointer: m.pointer, position: position{window: m.window}, changed: true}
	t := m.track()
	m.send(cmp.Or(t.captor, t.over.element), "pointercancel")
	m.loseCapture()
	m.cross(&t.over, "pointer", nil)
}
