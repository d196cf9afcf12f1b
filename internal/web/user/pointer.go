package user

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// A pointer is the mouse, or one touch of a finger.
type pointer struct {
	id   int
	kind string // its pointerType
}

// mouseID is the pointerId of the mouse.
const mouseID = 1

func theMouse() pointer { return pointer{mouseID, "mouse"} }

// A sample is the state of a pointer at one moment, in the window that gets its events.
type sample struct {
	pointer
	position

	button      button // that is down, or has just come up
	down        bool
	changed     bool // the button has just gone down or come up
	clicks      int  // in quick succession, with this one
	interaction int
	movement    geom.Vector // since the move before
	passed      []position  // the earlier moves that this one stands for
}

// A button is numbered as in MouseEvent.button.
type button int

const (
	leftButton button = iota
	middleButton
	rightButton
)

// bit returns the button's part of MouseEvent.buttons.
func (b button) bit() int {
	switch b {
	case middleButton:
		return 4
	case rightButton:
		return 2
	default:
		return 1 << max(0, min(b, 15))
	}
}

// in returns the sample for another window.
func (m sample) in(w *window) sample {
	m.position = w.seat.convert(m.position, w)
	return m
}

func isClick(eventType string) bool {
	return eventType == "click" || eventType == "auxclick" || eventType == "contextmenu"
}

// isPress reports whether an event counts clicks, and is kept from disabled controls.
func isPress(eventType string) bool {
	return slices.Contains([]string{"mousedown", "mouseup", "click", "auxclick", "dblclick"}, eventType)
}

// event returns a pointer event or a mouse event, by its type.
//
// https://w3c.github.io/pointerevents/#attributes-and-default-actions
func (m sample) event(eventType string, target *dom.Node) *dom.Event {
	travels := eventType == "dragenter" || eventType == "dragleave" ||
		!strings.HasSuffix(eventType, "enter") && !strings.HasSuffix(eventType, "leave")
	e := &dom.Event{
		Type: eventType, Bubbles: travels, Composed: travels, Activates: true,
		Cancelable: travels && !strings.HasSuffix(eventType, "capture") && eventType != "pointercancel",
		Interface:  "MouseEvent", Fields: map[string]any{},
	}
	if held := m.seat.user.keyboard.Modifiers; held != (keys.Modifiers{}) {
		maps.Copy(e.Fields, held.Fields())
	}
	if m.down {
		e.Fields["buttons"] = m.button.bit()
	}
	isPointer := strings.Contains(eventType, "pointer")
	if m.changed || m.down && !isPointer {
		e.Fields["button"] = int(m.button)
		e.Fields["which"] = int(m.button) + 1
	} else if isPointer {
		e.Fields["button"] = -1
	}
	if isPress(eventType) {
		e.Fields["detail"] = m.clicks
	}
	if strings.HasSuffix(eventType, "move") {
		e.Fields["movementX"] = m.movement[geom.X]
		e.Fields["movementY"] = m.movement[geom.Y]
	}
	if isPointer || isClick(eventType) {
		e.Interface = "PointerEvent"
		e.Fields["pointerId"] = m.id
		e.Fields["pointerType"] = m.kind
		e.Fields["isPrimary"] = isPointer
		e.Fields["altitudeAngle"] = math.Pi / 2
		if m.down {
			e.Fields["pressure"] = 0.5
		}
		if m.down && m.kind == "touch" {
			e.Fields["pressure"] = 1.0
			e.Fields["width"] = 2.0
			e.Fields["height"] = 2.0
		}
	}
	m.locate(e, target)
	return e
}

// coalesced returns an event for each move that a pointermove stands for.
//
// https://w3c.github.io/pointerevents/#coalesced-events
func (m sample) coalesced(target *dom.Node) (events []any) {
	way := append(slices.Clone(m.passed), m.position)
	for i, p := range way {
		part := m
		part.position = m.seat.convert(p, m.window)
		for axis, distance := range m.movement {
			share := func(n int) int { return int(distance) * n / len(way) }
			part.movement[axis] = float64(share(i+1) - share(i))
		}
		e := part.event("pointermove", target)
		e.Bubbles = false
		e.Cancelable = false
		e.Trusted = true
		events = append(events, e)
	}
	return events
}

// send dispatches a pointer event or a mouse event, and reports whether it was not cancelled.
func (m sample) send(target *dom.Node, eventType string) bool {
	if target == nil || isPress(eventType) && inDisabledControl(target) {
		return true
	}
	e := m.event(eventType, target)
	interaction := 0
	switch eventType {
	case "pointerdown", "pointerup", "click", "auxclick", "contextmenu":
		interaction = m.interaction
	case "pointermove":
		e.Fields["coalescedEvents"] = func() any { return m.coalesced(target) }
	}
	return m.fire(target, e, interaction)
}

// A boundary is the element that was last told that a pointer is over it.
type boundary struct {
	element *dom.Node
	removed bool // that one has been removed, and element is what contained it
}

func (b boundary) isAt(e *dom.Node) bool { return b.element == e && !b.removed }

// cross fires the events of a pointer going to an element, or out of the window if that is nil. device is "pointer" or
// "mouse".
//
// https://w3c.github.io/uievents/#events-mouseevent-event-order
func (m sample) cross(b *boundary, device string, to *dom.Node) {
	from := *b
	if from.isAt(to) {
		return
	}
	*b = boundary{element: to}
	tell := func(target *dom.Node, what string, related *dom.Node) {
		// Few listen on the document, and those that do not need no event of it in their trace.
		if target == nil || target.Type() == dom.DocumentNode && len(m.listeners(nil, device+what)) == 0 {
			return
		}
		e := m.event(device+what, target)
		if related != nil {
			e.RelatedTarget = related
		}
		m.fire(target, e, 0)
	}
	left, entered := branches(from.element, to)
	if !from.removed {
		tell(from.element, "out", to)
	}
	for _, n := range left {
		tell(n, "leave", to)
	}
	tell(to, "over", from.element)
	for _, n := range slices.Backward(entered) {
		tell(n, "enter", from.element)
	}
}

// branches returns the nodes around only a and those around only b, innermost first. Either may be nil.
func branches(a, b *dom.Node) (onlyA, onlyB []*dom.Node) {
	around := func(n *dom.Node) []*dom.Node {
		if n == nil {
			return nil
		}
		return append(lineage(n), n.Document().Node)
	}
	onlyA, onlyB = around(a), around(b)
	for len(onlyA) > 0 && len(onlyB) > 0 && onlyA[len(onlyA)-1] == onlyB[len(onlyB)-1] {
		onlyA = onlyA[:len(onlyA)-1]
		onlyB = onlyB[:len(onlyB)-1]
	}
	return onlyA, onlyB
}

// listeners returns those for a type on the way from the window to an element, which may be nil.
func (w *window) listeners(e *dom.Node, eventType string) []*dom.Listener {
	all := slices.Concat(w.Global.Events().Listeners(eventType), w.Document.Listeners(eventType))
	for _, n := range lineage(e) {
		all = append(all, n.Listeners(eventType)...)
		if root := n.ShadowRoot(); root != nil {
			all = append(all, root.Listeners(eventType)...)
		}
	}
	return all
}

// pointing is what a window knows of the pointers.
type pointing struct {
	tracks    []*track
	mouseOver boundary     // as the mouse events have it
	clickFrom *dom.Node    // where the button went down, until that is removed
	part      *dom.Node    // an option that was aimed at, which has no box of its own to hit
	toParent  *geom.Matrix // from its viewport to its parent's, when last seen
}

// childrenChanged lets go of the elements that have been removed, even if only to be put back.
func (w *window) childrenChanged(c *dom.Change) {
	if len(w.tracks) == 0 || len(c.Removed) == 0 || c.Moving {
		return
	}
	isGone := func(e *dom.Node) bool {
		return e != nil && slices.ContainsFunc(c.Removed, func(n *dom.Node) bool { return n.ShadowContains(e) })
	}
	around := func() *dom.Node { return nearestConnected(lineage(cmp.Or(c.Target.Owner(), c.Target))) }
	for _, t := range w.tracks {
		if isGone(t.over.element) {
			t.over = boundary{around(), true}
		}
		if isGone(t.pending) {
			t.pending = nil
		}
	}
	if isGone(w.mouseOver.element) {
		w.mouseOver = boundary{around(), true}
	}
	if isGone(w.clickFrom) {
		w.clickFrom = nil
	}
	for _, state := range []**dom.Node{&w.page().Hovered, &w.page().Pressed} {
		if isGone(*state) {
			*state = around()
		}
	}
}

// clickTarget returns what a click goes to when the button has come up over an element, or nil.
//
// https://w3c.github.io/pointerevents/#event-dispatch
func (w *window) clickTarget(released, captor *dom.Node) *dom.Node {
	if w.clickFrom == nil || !released.IsConnected() {
		return nil
	}
	holdsBoth := func(e *dom.Node) bool { return traversal.FlatContains(e, w.clickFrom) }
	return cmp.Or(captor, dom.Find(slices.Values(lineage(released)), holdsBoth))
}

// lineage returns an element and the elements around it in the flat tree, innermost first.
func lineage(n *dom.Node) (elements []*dom.Node) {
	for ; n != nil; n = traversal.FlatParent(n) {
		if n.IsElement() {
			elements = append(elements, n)
		}
	}
	return elements
}

// nearestConnected returns the first of a lineage that listeners have left in the document, or nil.
func nearestConnected(lineage []*dom.Node) *dom.Node {
	return dom.Find(slices.Values(lineage), (*dom.Node).IsConnected)
}
