package user

import (
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
)

// A Motion is one of WebDriver's actions of the mouse, which are finer than those of a journey.
//
// https://w3c.github.io/webdriver/#pointer-actions
type Motion struct {
	Type   string // "pointerMove", "pointerDown", "pointerUp" or "scroll"
	Origin string // of a move: "viewport", "pointer", or a selector for the centre of an element
	By     geom.Vector
	Button int
	Clicks int
}

// Drive has the user of a document's page make a motion at a time. Like WebDriver, they wait for each to be handled.
func Drive(d *dom.Document, at time.Duration, m Motion) {
	u := windowOf(d).seat.user
	u.last = max(at, u.Now())
	st := &step{name: m.Type, run: m.run, follows: operates, operates: true}
	st.route = func(by *seat) *seat {
		if m.Type == "pointerMove" && m.hasElement() {
			return toAim(m.action())(by)
		}
		return u.whereabouts.last.seatIfAny()
	}
	u.add(st)
}

func (m Motion) hasElement() bool     { return m.Origin != "viewport" && m.Origin != "pointer" }
func (m Motion) action() input.Action { return input.Action{Verb: input.Move, Selector: m.Origin} }

func (m Motion) run(s *seat) {
	if s.mouse.window == nil && m.Type != "pointerMove" {
		s.mouse.position = position{window: s.top}
	}
	switch m.Type {
	case "pointerMove":
		if from, ok := m.origin(s); ok {
			s.moveMouse(position{from.window, from.at.Plus(m.By)}, nil)
		}
	case "pointerDown":
		s.pressMouse(button(m.Button), m.Clicks)
	case "pointerUp":
		s.releaseMouse()
	case "scroll":
		s.turnWheel(s.underMouse, m.By)
	}
}

func (m Motion) origin(s *seat) (p position, ok bool) {
	switch {
	case m.hasElement():
		a, ok := s.aim(m.action())
		return a.position(), ok
	case m.Origin == "pointer" && s.mouse.window != nil:
		return s.mouse.position, true
	}
	return position{window: s.user.root.top}, true
}
