package user

import (
	"cmp"
	"errors"
	"math"
	"slices"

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
