package user

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/css/geom"
)

// Taps count as a double tap within Android's time, and Chromium's distance in px.
const (
	doubleTapTime = 300 * time.Millisecond
	doubleTapSlop = 20
)

// A tap is a touch that has neither moved nor been cancelled.
type tap struct {
	position

	time  time.Duration
	count int // in quick succession, with this one
}

// after returns the tap with its count, given the one before.
func (t tap) after(last tap) tap {
	t.count = 1
	if t.window == last.window && t.time-last.time <= doubleTapTime && length(t.at.Minus(last.at)) <= doubleTapSlop {
		t.count = last.count%3 + 1
	}
	return t
}

// tap fires the events of a mouse, for pages that know no other. Each goes to what is there at that moment.
//
// https://w3c.github.io/touch-events/#mouse-events
func (f *finger) tap(s *seat) {
	if !f.on.frame.Active() {
		return
	}
	if _, zooms := f.on.frame.Zoom(); zooms && f.allowed&doubleTapZoom != 0 {
		const format = "a phone would delay the click of %q, since the page is wider than its screen and can be zoomed"
		s.Loop.Gap("input", fmt.Sprintf(format, f.Action))
	}
	at := position{f.on.window, geom.Vector{math.Round(f.on.at[geom.X]), math.Round(f.on.at[geom.Y])}}
	t := tap{position: at, time: s.step.at}.after(f.user.screen.lastTap)
	f.user.screen.lastTap = t

	m := sample{pointer: f.pointer, position: at, clicks: t.count, interaction: f.interaction}
	h := at.hit()
	p := &press{hit: h, clicks: t.count, active: s.partOf(h.path())}
	for _, part := range p.active {
		part.setState(&part.page().Pressed, part.element)
	}
	s.leaveHover(p.active, m)
	if !f.withoutMouse {
		m.send(h.element, "mousemove")
	}
	p.hit = at.hit()
	at.clickFrom = p.element
	m.changed = true
	if !f.withoutMouse {
		p.tap(m)
	}
	if at.frame.Active() {
		m.click(at.clickTarget(at.hit().element, nil))
	}
	at.clickFrom = nil
	p.deactivate()
}

// tap presses and releases the button at once.
func (p *press) tap(m sample) {
	ancestors := lineage(p.element)
	m.down = true
	if m.send(p.element, "mousedown") {
		p.act(m, ancestors)
	}
	m.down = false
	if p.frame.Active() {
		m.send(m.position.hit().element, "mouseup")
	}
}

// leaveHover leaves :hover on what a finger has tapped, until the next tap.
func (s *seat) leaveHover(path []spot, m sample) {
	left := slices.DeleteFunc(s.partOf(s.mouse.hovered), func(old spot) bool {
		return slices.ContainsFunc(path, func(p spot) bool { return p.window == old.window })
	})
	for i := range left {
		left[i].element = nil
	}
	s.mouse.hovered = path
	s.mouse.rests = false
	for _, p := range slices.Concat(left, path) {
		asMouse := m.in(p.window)
		asMouse.pointer = theMouse()
		asMouse.track() // so that the window notices when what is hovered is removed
		p.setState(&p.page().Hovered, p.element)
		asMouse.cross(&p.mouseOver, "mouse", p.element)
	}
}
