package user

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/rendering"
)

// mouse is where the mouse is.
type mouse struct {
	path  []spot
	moved *step // that brought it there
}

// click moves the mouse to an element, and presses and releases its button.
//
// https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover
func (u *User) click(action input.Action) {
	c := &click{Action: action}
	down := &step{name: action.String() + " (down)", route: toAim(action), run: c.down, operates: true}
	u.add(down)
	u.add(&step{
		name:     action.String() + " (up)",
		route:    func(*seat) *seat { return down.seat },
		run:      c.up,
		follows:  func(earlier *step) bool { return earlier == down },
		operates: true,
	})
}

type click struct {
	input.Action

	pressed     spot
	path        []spot
	ancestors   []*dom.Node
	interaction int
	withMouse   bool // cancelling pointerdown suppresses the mouse events, but not the click
}

func (c *click) down(s *seat) {
	t := s.aim(c.Action)
	if !s.accepts(c.Action, t) {
		return
	}
	c.pressed = t.spot
	c.path = t.path()
	c.ancestors = lineage(t.element)
	c.interaction = s.user.newInteraction()
	s.moveTo(c.path)
	c.setPressed(s, true)
	t.capture = capture{pressed: true}
	elements.NoteActivation(t.Document, true)
	elements.LightDismiss(t.host, t.element, true)
	c.withMouse = t.pointer(t.element, "pointerdown", nil, c.interaction)
	if !c.withMouse || t.pointer(t.element, "mousedown", nil, 0) {
		elements.FocusByClick(t.host, t.Document, dom.Find(slices.Values(c.ancestors), (*dom.Node).IsConnected))
	}
}

func (c *click) up(s *seat) {
	w := c.pressed.window
	if w == nil {
		return
	}
	if !w.frame.Active() {
		c.setPressed(s, false)
		s.fail(c.Action, "its frame's document was gone before the button came up")
		return
	}
	// If a listener removed the element, the button comes up over what contained it.
	released := dom.Find(slices.Values(c.ancestors), (*dom.Node).IsConnected)
	if released == nil {
		return
	}
	c.setPressed(s, false)
	captor := w.takeCapture()
	target := cmp.Or(captor, released)
	elements.LightDismiss(w.host, target, false)
	w.pointer(target, "pointerup", nil, c.interaction)
	if c.withMouse {
		w.pointer(target, "mouseup", nil, 0)
	}
	w.loseCapture(captor)
	if clicked := cmp.Or(captor, c.pressed.element); clicked.IsConnected() {
		w.pointer(clicked, "click", nil, c.interaction)
	}
	if captor != nil && released.IsConnected() {
		w.cross(released, nil)
	}
}

// setPressed makes the element :active, or not. Finding what is under the pointer brings styles up to date first.
func (c *click) setPressed(s *seat, pressed bool) {
	for _, p := range s.partOf(c.path) {
		p.view.StyleChange()
		p.page().Pressed = nil
		if pressed {
			p.page().Pressed = p.element
		}
		changed := c.ancestors
		if p != c.pressed {
			changed = lineage(p.element)
		}
		for _, n := range changed {
			n.StateChanged()
		}
	}
}

// partOf returns the spots of a path that are in the agent's active windows.
func (s *seat) partOf(path []spot) []spot {
	return slices.DeleteFunc(slices.Clone(path), func(p spot) bool { return p.seat != s || !p.frame.Active() })
}

// move waits for the next frame or the next other input, and only the last of several moves is seen.
func (u *User) move(action input.Action) {
	st := &step{name: action.String(), route: toAim(action), isMove: true}
	arrive := func(s *seat) {
		s.step = st
		if s.destination(st) != s {
			s.addDue(st)
		} else if t := s.aim(action); s.accepts(action, t) {
			s.moveTo(t.path())
		}
	}
	st.run = func(s *seat) {
		if s.present(action) {
			s.expectFrame()
			s.moved = func() { arrive(s) }
			s.top.Rendering.Need(rendering.Input)
		}
	}
	u.add(st)
}

// FlushMove dispatches the mouse move that waits for a frame of a window's agent, if there is one.
func (*User) FlushMove(w *agent.Window) { windowOf(w.Document).seat.flushMove() }

func (s *seat) flushMove() {
	if moved := s.moved; moved != nil {
		s.moved = nil
		moved()
	}
}

// scroll turns the wheel over an element, which scrolls it or the nearest element around it that can go that way.
func (u *User) scroll(action input.Action) {
	aim := func(s *seat) target {
		if action.Selector != "" {
			return s.aim(action)
		}
		top := u.root.top
		return target{spot: spot{window: top, element: cmp.Or(top.view.ScrollingElement(), top.Document.Node)}}
	}
	st := &step{name: action.String(), run: func(s *seat) {
		wheel := &dom.Event{
			Type: "wheel", Bubbles: true, Cancelable: true, Composed: true, Interface: "WheelEvent",
			Fields: map[string]any{"deltaX": action.X, "deltaY": action.Y},
		}
		if t := aim(s); s.accepts(action, t) && t.fire(t.element, wheel, 0) {
			t.scrollBy(action.X, action.Y)
		}
	}}
	if action.Selector != "" {
		st.route = toAim(action)
	}
	u.add(st)
}

// https://drafts.csswg.org/css-overscroll-1/#scroll-chaining
func (p spot) scrollBy(x, y float64) {
	if !p.frame.Active() {
		return
	}
	for _, e := range lineage(p.element) {
		box := p.view.Peek(e)
		before := box.Scroll()
		box.ScrollTo(before.Low().Plus(geom.Vector{x, y}), layout.Instant)
		if box.Scroll() != before {
			return
		}
	}
	switch outer := (spot{window: p.parent(), element: p.frame.Container()}); outer.seatIfAny() {
	case nil:
	case p.seat:
		outer.scrollBy(x, y)
	default:
		p.seat.tell(outer.seat, "scroll", p.seat.step.at, func() { outer.scrollBy(x, y) })
	}
}

// moveTo fires the events of the mouse arriving at the end of a path, and tells the other agents that it concerns.
func (s *seat) moveTo(path []spot) {
	u := s.user
	left := u.mouse.path
	// A busy agent may come to a move when the mouse has gone on.
	isLatest := u.mouse.moved == nil || !s.step.before(u.mouse.moved)
	if isLatest {
		u.mouse = mouse{path, s.step}
	}
	s.hover(path)
	to := path[len(path)-1]
	to.pointer(to.element, "pointermove", nil, 0)
	to.pointer(to.element, "mousemove", nil, 0)
	for _, other := range u.seats {
		if other == s && !isLatest || other != s && !slices.Equal(other.partOf(left), other.partOf(u.mouse.path)) {
			s.tell(other, "the mouse moves", s.step.at, func() { other.hover(u.mouse.path) })
		}
	}
}

// hover takes the mouse out of the agent's windows that are not on a path, and then into those that are.
func (s *seat) hover(path []spot) {
	s.over = path[len(path)-1]
	path = s.partOf(path)
	left := s.partOf(s.hovered)
	s.hovered = path
	for _, old := range slices.Backward(left) {
		if !slices.ContainsFunc(path, func(p spot) bool { return p.window == old.window }) {
			old.cross(nil, nil)
		}
	}
	for _, p := range path {
		p.cross(p.element, nil)
	}
}

// cross fires the events of the mouse going to an element, or out of the window if that is nil.
// between, if not nil, is called after the pointer events and before the mouse events.
//
// https://w3c.github.io/uievents/#events-mouseevent-event-order
func (w *window) cross(to *dom.Node, between func()) {
	from := w.page().Hovered
	if from != nil && !from.IsConnected() {
		from = nil
	}
	w.page().Hovered = to
	left := slices.DeleteFunc(lineage(from), func(n *dom.Node) bool { return traversal.FlatContains(n, to) })
	entered := slices.DeleteFunc(lineage(to), func(n *dom.Node) bool { return traversal.FlatContains(n, from) })
	for _, n := range slices.Concat(left, entered) {
		n.StateChanged()
	}
	for _, device := range []string{"pointer", "mouse"} {
		if device == "mouse" && between != nil {
			between()
		}
		if from == to {
			continue
		}
		if from != nil {
			w.pointer(from, device+"out", to, 0)
		}
		for _, n := range left {
			w.pointer(n, device+"leave", to, 0)
		}
		if to != nil {
			w.pointer(to, device+"over", from, 0)
		}
		for _, n := range slices.Backward(entered) {
			w.pointer(n, device+"enter", from, 0)
		}
	}
}

// pointer fires a pointer or mouse event, and reports whether it was not cancelled.
func (w *window) pointer(target *dom.Node, eventType string, related *dom.Node, interaction int) bool {
	isButton := slices.Contains([]string{"mousedown", "mouseup", "click"}, eventType)
	if isButton && inDisabledControl(target) {
		return true
	}
	travels := !strings.HasSuffix(eventType, "enter") && !strings.HasSuffix(eventType, "leave")
	e := &dom.Event{
		Type: eventType, Bubbles: travels, Cancelable: travels && !strings.HasSuffix(eventType, "capture"),
		Composed: travels, Activates: true,
		Interface: "MouseEvent", Fields: map[string]any{},
	}
	if !strings.HasPrefix(eventType, "mouse") {
		e.Interface = "PointerEvent"
		e.Fields["pointerId"], e.Fields["pointerType"], e.Fields["isPrimary"] = mouseID, "mouse", eventType != "click"
	}
	if isButton {
		e.Fields["detail"], e.Fields["which"] = 1, 1
	}
	if strings.HasSuffix(eventType, "down") {
		e.Fields["buttons"] = 1
	}
	if related != nil {
		e.RelatedTarget = related
	}
	w.locate(e)
	return w.fire(target, e, interaction)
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
