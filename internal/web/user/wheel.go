package user

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
)

// scroll turns the wheel over an element, which scrolls it or the nearest element around it that can go that way.
func (u *User) scroll(action input.Action) {
	by := geom.Vector{action.X, action.Y}
	if action.Selector == "" {
		u.add(&step{name: action.String(), run: func(s *seat) {
			if s.present(action) {
				s.turnWheel(s.overPage, by)
			}
		}})
		return
	}
	u.add(&step{name: action.String(), route: toAim(action), run: func(s *seat) {
		if a, ok := s.aim(action); ok {
			s.at(a.window, func(s *seat) {
				s.moveMouse(a.position(), nil)
				s.turnWheel(s.underMouse, by)
			})
		}
	}})
}

// scrollTo sets the position of the page or an element, as its scroll bar would.
func (u *User) scrollTo(action input.Action) {
	action.Name = action.String()
	action.Selector = cmp.Or(action.Selector, ":root")
	u.add(&step{name: action.String(), route: u.toMatch(action), follows: operates, run: func(s *seat) {
		t := s.reach(action)
		if !s.accepts(action, t) {
			return
		}
		if t.element == t.Document.DocumentElement() {
			t.element = cmp.Or(t.view.ScrollingElement(), t.element)
		}
		t.view.Peek(t.element).ScrollTo(geom.Vector{action.X, action.Y}, layout.Instant)
	}})
}

// overPage returns a hit on the page as a whole: where the mouse is, or else in the middle.
func (s *seat) overPage() hit {
	at := cmp.Or(s.mouse.position, s.top.middle()).at
	return hit{spot{window: s.top, element: cmp.Or(s.top.view.ScrollingElement(), s.top.Document.Node)}, at}
}

// turnWheel fires a wheel event, and scrolls unless that is cancelled.
// BROWSERS: if no listener could cancel it, the scrolling does not wait for it, and it goes to what is there then.
//
// https://w3c.github.io/uievents/#event-type-wheel
func (s *seat) turnWheel(find func() hit, by geom.Vector) {
	h := find()
	listeners := h.listeners(h.element, "wheel")
	if len(listeners) == 0 && len(h.listeners(h.element, "mousewheel")) > 0 {
		s.Loop.Gap("input", "the page listens for mousewheel, which is not modelled")
	}
	blocks := slices.ContainsFunc(listeners, func(l *dom.Listener) bool { return !l.Passive })
	if !blocks {
		if h.scrollBy(by[geom.X], by[geom.Y]) {
			h.scrolledAhead(s.step.at, s.step.at+s.Rendering.Interval())
		}
		h = find()
	}
	e := s.sampleAt(h).event("wheel", h.element)
	e.Interface = "WheelEvent"
	e.Cancelable = blocks
	e.Fields["deltaX"] = by[geom.X]
	e.Fields["deltaY"] = by[geom.Y]
	if h.fire(h.element, e, 0) && blocks {
		h.scrollBy(by[geom.X], by[geom.Y])
	}
}

// scrolledAhead says that the compositor has shown a scroll between two times, as far as those have passed.
func (w *window) scrolledAhead(from, until time.Duration) {
	w.Rendering.Composite(from, min(until, w.Loop.Now()))
}

// scrollBy scrolls the nearest element around a spot that the user can move that way, and reports whether one of the
// agent's took the scroll.
//
// https://drafts.csswg.org/css-overscroll-1/#scroll-chaining
func (p spot) scrollBy(x, y float64) bool {
	if !p.frame.Active() {
		return false
	}
	for _, e := range lineage(p.element) {
		if p.takesScroll(e, geom.Vector{x, y}) {
			return true
		}
	}
	switch outer := (spot{window: p.parent(), element: p.frame.Container()}); outer.seatIfAny() {
	case nil:
	case p.seat:
		return outer.scrollBy(x, y)
	default:
		p.seat.tell(outer.seat, "scroll", p.seat.step.at, func() { outer.scrollBy(x, y) })
	}
	return false
}

// takesScroll scrolls an element, and reports whether that has moved or keeps the rest from those around it.
func (w *window) takesScroll(e *dom.Node, by geom.Vector) bool {
	g := w.view.Peek(e)
	isViewport := e == w.view.ScrollingElement()
	if !g.Exists() || !isViewport && !g.Box().IsScrollContainer() {
		return false
	}
	s := g.Box().Style
	if isViewport {
		s = w.viewportStyle()
	}
	contains := false
	for axis, name := range []string{"overscroll-behavior-x", "overscroll-behavior-y"} {
		behavior := s.Text(name)
		contains = contains || by[axis] != 0 && (behavior == "contain" || behavior == "none")
		if s.Overflow[axis].In(keyword.Hidden, keyword.Clip) {
			by[axis] = 0
		}
	}
	before := g.Scroll()
	if by != (geom.Vector{}) {
		g.ScrollTo(before.Low().Plus(by), layout.Instant)
	}
	return contains || g.Scroll() != before
}

// https://drafts.csswg.org/css-overflow-3/#overflow-propagation
func (w *window) viewportStyle() *style.Computed {
	root := style.Of(w.Document.DocumentElement())
	isVisible := root.Overflow[geom.X] == keyword.Visible && root.Overflow[geom.Y] == keyword.Visible
	if body := w.Document.Body(); isVisible && body != nil {
		return cmp.Or(style.Of(body), root)
	}
	return root
}
