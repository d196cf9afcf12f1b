package user

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/rendering"
)

// whereabouts say where the mouse is among the frames of all agents.
type whereabouts struct {
	path  []spot
	last  sample
	moved *step // that brought it there
}

// mouse is what one agent knows of the mouse.
type mouse struct {
	position        // in the agent's outermost window; that is nil until the mouse comes
	hovered  []spot // the agent's own part of the path to there
	press    *press // nil while no button is down
	moves    []move // that wait for the next frame

	rests   bool // its latest event was this agent's, so layout can move things under it
	layouts int  // how often the hovered windows had been rearranged when it was last looked for
	isStale bool // something else is under it now, and the next frame will say so
}

// A press lasts while a button is down.
type press struct {
	hit

	button      button
	clicks      int
	interaction int
	active      []spot // what is :active
	withMouse   bool   // cancelling pointerdown suppresses the mouse events, but not the click
	mayDrag     bool   // it can still start a drag and drop
	selects     bool   // the editor has been told of it
	drag        *dragAndDrop
	slider      *slider
	grip
}

// underMouse returns what the agent's next mouse event is for. A frame keeps the mouse while a button that went down in
// it is held.
func (s *seat) underMouse() hit {
	if p := s.mouse.press; p != nil && p.frame.Active() && (p.window != s.top || p.trackOf(mouseID).pending != nil) {
		return s.convert(s.mouse.position, p.window).hit()
	}
	return s.descend(s.mouse.position, func(w *window) bool { return w.seat == s })
}

func (s *seat) sampleAt(h hit) sample {
	m := sample{pointer: theMouse(), position: h.position()}
	if p := s.mouse.press; p != nil {
		m.down = true
		m.button = p.button
		m.clicks = p.clicks
		m.interaction = p.interaction
	}
	return m
}

// moveMouse fires the events of the mouse going to a position, by way of others.
//
// https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover
func (s *seat) moveMouse(to position, passed []position) {
	to = s.convert(to, s.top)
	p := s.mouse.press
	if p != nil && p.drag != nil {
		p.drag.update(to)
		return
	}
	from := cmp.Or(s.mouse.position, to)
	s.mouse.position = to
	h := s.underMouse()
	m := s.sampleAt(h)
	ancestors := lineage(s.arrive(h, m))
	m.passed = passed
	for axis := range m.movement {
		m.movement[axis] = math.Floor(to.at[axis]) - math.Floor(from.at[axis])
	}
	if target := nearestConnected(ancestors); len(m.listeners(target, "pointerrawupdate")) > 0 {
		s.Loop.Gap("input", "the page listens for pointerrawupdate, which is not modelled")
	}
	m.send(nearestConnected(ancestors), "pointermove")
	if p != nil && !p.withMouse {
		return
	}
	if allowed := m.send(nearestConnected(ancestors), "mousemove"); p != nil && p.frame.Active() {
		p.pull(m.in(p.window), allowed)
	}
}

// pull is the default action of a move with the button down.
func (p *press) pull(m sample, allowed bool) {
	if p.slider != nil && allowed {
		p.slider.moveTo(m.at)
	}
	if p.mayDrag && isBeyondSlop(p.at, m.at) {
		p.mayDrag = false
		p.startDrag(m)
	}
	if p.selects && p.drag == nil && m.at != p.at && p.frame.Active() {
		p.frame.Editor().Drag(m.hit().element, m.at)
		p.dragControl(m.hit())
	}
}

// pressMouse fires the events of a button going down where the mouse is. It returns what was there.
func (s *seat) pressMouse(b button, clicks int) hit {
	s.mouse.press = nil
	h := s.underMouse()
	if h.pressInMenu(h.element) {
		return h
	}
	p := &press{hit: h, button: b, clicks: clicks, interaction: s.user.newInteraction(), active: s.partOf(h.path())}
	s.mouse.press = p
	m := s.sampleAt(h)
	m.changed = true
	ancestors := lineage(h.element)
	h.clickFrom = h.element
	s.arrive(h, m)
	for _, part := range p.active {
		part.setState(&part.page().Pressed, part.element)
	}
	m.track().pressed = true
	elements.NoteActivation(h.Document, true)
	elements.LightDismiss(h.host, h.element, true)
	p.withMouse = m.send(h.element, "pointerdown")
	if p.withMouse && m.send(nearestConnected(ancestors), "mousedown") {
		p.act(m, ancestors)
	}
	if b == rightButton && h.frame.Active() {
		m.send(m.hit().element, "contextmenu")
	}
	return h
}

// act is the default action of a mousedown event.
func (p *press) act(m sample, ancestors []*dom.Node) {
	if p.button == leftButton {
		p.slider = grabSlider(m, p.element)
		p.mayDrag = p.clicks == 1 && p.slider == nil
	}
	if p.seat.user.keyboard.Shift && (elements.Editable(p.focus()) || p.element.Is("option")) {
		p.doubt(errors.New("a click with Shift would extend a selection, which is not modelled"))
	}
	hadFocus := p.focus() == p.element
	p.frame.Editor().FocusForPress(func() { elements.FocusByClick(p.host, p.Document, nearestConnected(ancestors)) })
	if p.button == leftButton && p.frame.Active() {
		p.selects = true
		p.frame.Editor().Press(p.element, p.at, p.clicks)
		p.pressControl(hadFocus)
	}
}

// releaseMouse fires the events of the button coming up where the mouse is.
func (s *seat) releaseMouse() {
	p := s.mouse.press
	if p == nil {
		return
	}
	if p.drag != nil || !p.frame.Active() {
		p.deactivate()
		s.mouse.press = nil
		if p.drag != nil {
			p.drag.end()
		}
		return
	}
	h := s.underMouse()
	m := s.sampleAt(h)
	m.down = false
	m.changed = true
	p.deactivate()
	target := s.arrive(h, m)
	s.mouse.press = nil
	ancestors := lineage(target)
	captor := m.track().captor
	p.trackOf(mouseID).pressed = false
	elements.LightDismiss(h.host, target, false)
	m.send(target, "pointerup")
	target = cmp.Or(nearestConnected(ancestors), target)
	if p.withMouse {
		m.send(target, "mouseup")
	}
	p.slider.release()
	p.releaseControl()
	m.loseCapture()
	m.click(h.clickTarget(target, captor))
	p.clickFrom = nil
	if p.selects && p.frame.Active() {
		p.frame.Editor().Release()
		p.clickControl()
	}
	switch over := m.track().over; {
	case !h.frame.Active():
	case captor != nil:
		s.arrive(s.underMouse(), m)
	case over.removed && over.element != nil:
		m.hover(over.element)
	}
}

// click fires what follows the release of a button. The target may be nil.
func (m sample) click(target *dom.Node) {
	if m.button != leftButton {
		m.send(target, "auxclick")
		return
	}
	m.send(target, "click")
	if m.clicks == 2 {
		// BROWSERS: it is made from the click, whose place has no fraction.
		m.at = geom.Vector{math.Floor(m.at[geom.X]), math.Floor(m.at[geom.Y])}
		m.send(target, "dblclick")
	}
}

func (p *press) deactivate() {
	for _, part := range p.seat.partOf(p.active) {
		part.setState(&part.page().Pressed, nil)
	}
}

// setState moves :hover or :active. Finding what is under the pointer has brought styles up to date first.
func (w *window) setState(state **dom.Node, to *dom.Node) {
	if *state == to {
		return
	}
	w.view.StyleChange()
	left, entered := branches(*state, to)
	*state = to
	w.seat.top.Rendering.Need(rendering.Layout)
	for _, n := range slices.Concat(left, entered) {
		if n.IsElement() {
			n.StateChanged()
		}
		if n.Is("label") && elements.Labelled(n) != nil {
			elements.Labelled(n).StateChanged()
		}
	}
}

// partOf returns the spots of a path that are in the agent's active windows.
func (s *seat) partOf(path []spot) []spot {
	return slices.DeleteFunc(slices.Clone(path), func(p spot) bool { return p.seat != s || !p.frame.Active() })
}

// arrive fires the events that come before any other of the mouse over a hit, and tells the other agents that it
// concerns. It returns the target of that event.
func (s *seat) arrive(h hit, m sample) *dom.Node {
	u := s.user
	path := h.path()
	left := u.whereabouts.path
	// A busy agent may come to a move when the mouse has gone on.
	isLatest := u.whereabouts.moved == nil || !s.step.before(u.whereabouts.moved)
	if isLatest {
		u.whereabouts = whereabouts{path, m, s.step}
	}
	target := s.hover(path, m)
	s.mouse.rests = true
	for _, other := range u.seats {
		hasChanged := !slices.Equal(other.partOf(left), other.partOf(u.whereabouts.path))
		if other == s && !isLatest || other != s && hasChanged {
			s.tell(other, "the mouse moves", s.step.at, other.followMouse)
		}
	}
	return cmp.Or(target, h.element)
}

// followMouse catches up with a move that another agent has taken.
func (s *seat) followMouse() {
	now := s.user.whereabouts
	s.hover(now.path, now.last)
	s.mouse.rests = now.last.seat == s
}

// hover takes the mouse out of the agent's windows that are not on a path, and then into those that are. It returns the
// target in the last of them.
func (s *seat) hover(path []spot, m sample) (target *dom.Node) {
	path = s.partOf(path)
	left := s.partOf(s.mouse.hovered)
	s.mouse.hovered = path
	s.mouse.isStale = false
	for _, old := range slices.Backward(left) {
		if !slices.ContainsFunc(path, func(p spot) bool { return p.window == old.window }) {
			m.in(old.window).hover(nil)
		}
	}
	for _, p := range path {
		if p.element.IsConnected() {
			target = m.in(p.window).hover(p.element)
		}
	}
	return target
}

// hover is [sample.enter] with the mouse events, and :hover.
func (m sample) hover(e *dom.Node) *dom.Node {
	m.setState(&m.page().Hovered, cmp.Or(m.track().pending, e))
	ancestors := lineage(m.enter(e))
	target := nearestConnected(ancestors)
	m.cross(&m.mouseOver, "mouse", target)
	return target
}

// A move waits for the next frame or the next other input. Of several, only the last gets events.
type move struct {
	*step

	place  func() position                      // that has no window if the move is not to be made
	aims   bool                                 // finding the place may scroll, so it is done only for the last
	arrive func(to position, passed []position) // nil for the mouse
}

func (s *seat) awaitFrame(m move) {
	s.expectFrame()
	s.mouse.moves = append(s.mouse.moves, m)
	s.top.Rendering.Need(rendering.Input)
}

// flushMoves dispatches the moves that wait, but for those made after input that the agent has yet to take.
func (s *seat) flushMoves() {
	moves := s.mouse.moves
	isEarly := func(m move) bool {
		return slices.ContainsFunc(s.user.due, func(st *step) bool {
			return st.seat == s && !st.isMove && (st.operates || !st.isNews) && st.before(m.step)
		})
	}
	s.mouse.moves = nil
	if i := slices.IndexFunc(moves, isEarly); i >= 0 {
		moves, s.mouse.moves = moves[:i], moves[i:]
		s.expectFrame()
		s.top.Rendering.Need(rendering.Input)
	}
	if len(moves) == 0 {
		return
	}
	var passed []position
	for _, m := range moves[:len(moves)-1] {
		if !m.aims && m.place().window != nil {
			passed = append(passed, m.place())
		}
	}
	last := moves[len(moves)-1]
	s.step = last.step
	if last.arrive == nil {
		last.arrive = s.moveMouse
	}
	if to := last.place(); to.window != nil {
		last.arrive(to, passed)
	}
}

// BeginFrame dispatches the mouse events that wait for a frame of a window's agent.
func (*User) BeginFrame(w *agent.Window) {
	s := windowOf(w.Document).seat
	s.flushMoves()
	if s.mouse.isStale && s.mouse.rests {
		s.step = &step{at: s.Now()}
		h := s.underMouse()
		s.hover(h.path(), s.sampleAt(h))
	}
	s.mouse.isStale = false
}

// EndFrame asks for another frame if layout or scrolling has put something else under the resting mouse.
//
// https://w3c.github.io/pointerevents/#boundary-events-caused-by-layout-changes
func (*User) EndFrame(w *agent.Window) {
	s := windowOf(w.Document).seat
	if !s.mouse.rests {
		return
	}
	layouts := 0
	for _, p := range s.mouse.hovered {
		layouts += p.view.Rearrangements()
	}
	if layouts == s.mouse.layouts {
		return
	}
	s.mouse.layouts = layouts
	h := s.underMouse()
	t := s.sampleAt(h).track()
	if !t.over.isAt(cmp.Or(t.pending, h.element)) {
		s.mouse.isStale = true
		s.top.Rendering.Need(rendering.Input)
	}
}
