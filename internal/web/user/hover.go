package user

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/rendering"
)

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
