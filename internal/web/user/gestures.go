package user

import (
	"cmp"
	"fmt"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// dragMoves is how many equal moves a drag is made of, one a frame.
const dragMoves = 10

// A gesture is an action of a pointer that starts with a press. The agent that gets that gets the rest.
type gesture struct {
	input.Action

	user    *User
	first   *step
	seat    *seat
	start   position                             // in the outermost window of that agent
	way     geom.Vector                          // from there to the end
	pressed *window                              // nil until the button is down, and once the action has failed
	arrive  func(to position, passed []position) // nil for the mouse
}

// click moves the mouse to an element, and presses and releases its button.
func (u *User) click(action input.Action) { u.begin(action).release() }

func (u *User) doubleClick(action input.Action) {
	g := u.begin(action)
	g.release()
	g.then(" (down)", func(s *seat) { g.pressed = s.pressMouse(button(g.Mouse.Button), 2).window })
	g.release()
}

func (u *User) drag(action input.Action) {
	g := u.begin(action)
	interval := u.root.Rendering.Interval()
	for i := 1; i <= dragMoves; i++ {
		u.last = eventloop.Add(u.last, interval)
		g.moveOn(float64(i))
	}
	u.last = eventloop.Add(u.last, interval)
	g.release()
}

// begin moves the mouse to an action's element, and presses its button.
func (u *User) begin(action input.Action) *gesture {
	g := &gesture{Action: action, user: u}
	g.first = &step{name: action.String() + " (down)", route: toAim(action), run: g.press, operates: true}
	u.add(g.first)
	return g
}

func (g *gesture) press(s *seat) {
	a, ok := s.aim(g.Action)
	if !ok || !g.findWay(s, a) {
		return
	}
	g.seat = a.seat
	isCovered := !a.isWithin(a.meant)
	s.at(a.window, func(s *seat) {
		if !a.frame.Active() {
			s.fail(g.Action, "its frame's document was gone before the button went down")
			return
		}
		s.moveMouse(a.position(), nil)
		g.start = s.mouse.position
		// What the page has done about the move may have put something else there.
		if !isCovered && a.meant.seat == s {
			s.checkCover(g.Action, a.meant, s.underMouse().spot)
		}
		g.pressed = s.pressMouse(button(g.Mouse.Button), 1).window
	})
}

// findWay reports whether the gesture has an end that a user could reach. If not, the run has failed.
func (g *gesture) findWay(s *seat, from aim) bool {
	g.way = geom.Vector{g.X, g.Y}
	if g.Onto == "" {
		return true
	}
	t := s.reach(input.Action{Verb: input.Move, Selector: g.Onto})
	switch {
	case t.problem != "":
	case t.seat != from.seat:
		t.problem = "it is in a frame of another origin"
	case !t.centre().inView():
		t.problem = "it is out of view"
	default:
		top := from.seat.top
		g.way = s.convert(t.centre(), top).at.Minus(s.convert(from.position(), top).at)
		return true
	}
	s.fail(g.Action, fmt.Sprintf("it cannot end on %q: %s", g.Onto, t.problem))
	return false
}

// then adds a step, which does nothing if the action has failed.
func (g *gesture) then(suffix string, run func(*seat)) {
	st := g.step(suffix)
	st.run = func(s *seat) {
		if g.pressed != nil {
			run(s)
		}
	}
	g.user.add(st)
}

func (g *gesture) step(suffix string) *step {
	return &step{
		name:     g.String() + suffix,
		route:    func(*seat) *seat { return cmp.Or(g.seat, g.first.seat) },
		follows:  func(earlier *step) bool { return earlier.number >= g.first.number },
		operates: true,
	}
}

// moveOn adds the nth move of a drag. Where that goes is not known until a busy page has taken the press.
func (g *gesture) moveOn(n float64) {
	st := g.step(" (move)")
	st.isMove = true
	place := func() position {
		if g.pressed == nil || !g.pressed.frame.Active() {
			return position{}
		}
		along := geom.Vector{g.way[geom.X] * n / dragMoves, g.way[geom.Y] * n / dragMoves}
		return position{g.start.window, g.start.at.Plus(along)}
	}
	st.run = func(s *seat) { s.awaitFrame(move{step: st, place: place, arrive: g.arrive}) }
	g.user.add(st)
}

func (g *gesture) release() {
	g.user.last = eventloop.Add(g.user.last, g.Mouse.Hold)
	g.then(" (up)", func(s *seat) {
		if !g.pressed.frame.Active() {
			s.fail(g.Action, "its frame's document was gone before the button came up")
			g.pressed = nil
		}
		if s == g.seat {
			s.releaseMouse()
		}
	})
}

// move takes the mouse to an element.
func (u *User) move(action input.Action) {
	st := &step{name: action.String(), route: toAim(action), isMove: true}
	st.run = func(s *seat) {
		place := func() position {
			if s.destination(st) != s {
				s.addDue(st)
			} else if a, ok := s.aim(action); ok && a.seat == s {
				return a.position()
			} else if ok {
				s.tell(a.seat, st.name, st.at, func() { a.seat.moveMouse(a.position(), nil) })
			}
			return position{}
		}
		if s.present(action) {
			s.awaitFrame(move{step: st, place: place, aims: true})
		}
	}
	u.add(st)
}
