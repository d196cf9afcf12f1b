package user

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// A hit is the element that is on top at a point.
type hit struct {
	spot

	at geom.Vector // in the viewport of the element's window
}

func (h hit) position() position { return position{h.window, h.at} }

// hitTest returns what is on top at a position, in whichever frame. It stops at the root element of a busy agent.
func (s *seat) hitTest(p position) hit {
	for p.parent() != nil {
		outer := s.convert(p, p.parent())
		// A frame of a busy agent is taken to be on top, unless its last style lets the pointer through.
		isOnTop := !s.canUpdate(outer.window) && takesPointer(p.frame.Container())
		if isOnTop || !outer.inView() {
			break
		}
		p = outer
	}
	return s.descend(p, func(*window) bool { return true })
}

// descend is [seat.hitTest] for one window, and the frames inside it that it may enter.
func (s *seat) descend(p position, enters func(*window) bool) hit {
	for s.canUpdate(p.window) {
		h := p.hit()
		inner := p.inside(h.element)
		if inner == nil || inner.Document.DocumentElement() == nil || !enters(inner) {
			return h
		}
		p = s.convert(p, inner)
		if !geom.Sized(h.view.Peek(h.element).Content().Size()).Contains(p.at) {
			return h // it is on the border
		}
	}
	return hit{spot{window: p.window, element: p.rootElement()}, p.at}
}

// hit returns what is on top in the position's own window. Outside the viewport that is the root element.
func (p position) hit() hit {
	e := cmp.Or(p.view.PeekAt(p.at[geom.X], p.at[geom.Y]), p.rootElement())
	if p.part != nil && elements.DrawnBy(p.part) == e {
		e = p.part
	}
	return hit{spot{window: p.window, element: cmp.Or(p.areaOn(e), e)}, p.at}
}

func (w *window) rootElement() *dom.Node {
	return cmp.Or(w.Document.DocumentElement(), w.Document.Node)
}

// An aim is where a pointer goes for an element. Its hit is what it finds there.
type aim struct {
	hit

	meant spot
}

// aim scrolls the element of an action into view if need be, and finds what is on top at its centre. If no user could
// make the action, the run has failed and ok is false.
func (s *seat) aim(action input.Action) (a aim, ok bool) {
	s.top.showAnimations()
	t := s.reach(action)
	if !s.accepts(action, t) {
		return a, false
	}
	// A list that is scrolled again and again must not be pulled back each time.
	if t.seat == s && (action.Verb != input.Scroll || !t.centre().shows(t.spot)) {
		t.reveal()
	}
	a = aim{s.hitTest(s.pointFor(action, t.spot)), t.spot}
	s.checkCover(action, a.meant, a.spot)
	return a, true
}

// showAnimations moves boxes to where the user sees them. Animations that need no frames leave styles behind the time.
func (w *window) showAnimations() {
	if w.view.BeforeStyle != nil {
		w.view.BeforeStyle()
	}
	for _, inner := range w.localFrames {
		inner.showAnimations()
	}
}

// toAim routes a step to the agent that a pointer would hit, or else to the one that can scroll its element into view.
func toAim(action input.Action) func(*seat) *seat {
	return func(by *seat) *seat {
		t := by.reach(action)
		if t.problem != "" {
			return t.seatIfAny()
		}
		p := by.pointFor(action, t.spot)
		if by.canUpdate(t.window) && !p.shows(t.spot) {
			return t.seat
		}
		return by.hitTest(p).seat
	}
}

// pointFor returns where an action aims on its element. An offset stays inside it, since it may have been recorded on
// a box of another size.
func (s *seat) pointFor(action input.Action, p spot) position {
	m := action.Mouse
	if !m.Offset || !s.canUpdate(p.window) {
		return s.pointAt(p)
	}
	area := p.areaInView()
	x := max(min(m.X, area.Width-1), 0)
	y := max(min(m.Y, area.Height-1), 0)
	return position{p.window, geom.Vector{area.X + x, area.Y + y}}
}

// pointAt returns the centre of an element. For one of a busy agent it is that of its frame, if it is an iframe, or
// else of its window: the step goes to that agent, which looks again.
func (s *seat) pointAt(p spot) position {
	if s.canUpdate(p.window) {
		return p.centre()
	}
	return cmp.Or(p.inside(p.element), p.window).middle()
}

// shows reports whether an element is on top at a position in its window.
func (p position) shows(e spot) bool { return p.inView() && p.hit().isWithin(e) }

// at runs the rest of a step in the agent of a window.
func (s *seat) at(w *window, steps func(*seat)) {
	if to := w.seat; to == s {
		steps(s)
	} else {
		s.handOver(to, s.step.name, func() { steps(to) })
	}
}

// checkCover makes it a gap that a pointer has found neither the element that was meant nor one inside it.
func (s *seat) checkCover(action input.Action, meant, found spot) {
	if !meant.element.IsConnected() || found.isWithin(meant) {
		return
	}
	e := elements.DrawnBy(meant.element)
	reason := "which covers its element"
	switch {
	case !takesPointer(e):
		reason = "since its element is inert or has pointer-events: none"
	case s.canUpdate(meant.window) && len(meant.areas(e)) == 0:
		reason = "since its element has no area"
	case meant.isWithin(found):
		reason = "since the centre of its element is out of reach"
	}
	s.Loop.Gap("input", fmt.Sprintf("the input %q went to %s, %s", action, found.element.Describe(), reason))
}

func (p spot) isWithin(outer spot) bool {
	return slices.ContainsFunc(p.path(), func(q spot) bool { return traversal.FlatContains(outer.element, q.element) })
}

// reveal scrolls an element into view, if it is not.
func (p spot) reveal() {
	shown := elements.DrawnBy(p.element)
	if p.element.Is("area") {
		shown = cmp.Or(imageOf(p.element), shown)
	}
	p.view.ScrollIntoView(shown, [2]layout.Alignment{"if needed", "if needed"}, layout.Instant)
	p.part = nil
	if elements.DrawnBy(p.element) != p.element && len(p.areas(p.element)) == 0 {
		p.part = p.element
	}
	s := p.seat
	if outer := (spot{window: s.top.parent(), element: s.top.frame.Container()}); outer.window != nil {
		if !s.convert(p.centre(), outer.window).inView() {
			s.tell(outer.seat, "scroll", s.step.at, outer.reveal)
		}
	}
}

func (p spot) centre() position {
	area := p.areaInView()
	return position{p.window, geom.Vector{area.X + area.Width/2, area.Y + area.Height/2}}
}

// areaInView returns what is in view of an element, or of its first piece if it runs over several lines.
func (p spot) areaInView() geom.Rect {
	areas := p.areas(p.element)
	if len(areas) == 0 {
		areas = p.areas(elements.DrawnBy(p.element))
	}
	size := p.view.Styles.Viewport()
	area := p.view.Peek(p.element).Bounds()
	for _, r := range slices.Backward(areas) {
		if shown, _ := r.Intersect(geom.Rect{Width: size.Width, Height: size.Height}); !shown.Empty() {
			area = shown
		} else if len(areas) == 1 {
			area = r
		}
	}
	return area
}

// areas returns the rectangles of an element that are not empty. One that has none, such as the wrapper of a float, has
// those of its first child that does.
func (w *window) areas(e *dom.Node) []geom.Rect {
	areas := w.view.Peek(e).Rects()
	if e.Is("area") {
		areas = []geom.Rect{w.boundsOfArea(e)}
	}
	areas = slices.DeleteFunc(areas, geom.Rect.Empty)
	for child := range traversal.FlatChildren(e) {
		if len(areas) > 0 {
			break
		}
		if child.IsElement() {
			areas = w.areas(child)
		}
	}
	return areas
}
