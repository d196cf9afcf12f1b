package user

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
)

const (
	// touchSlop is how far a finger can move and still tap, in pixels of the screen.
	touchSlop = 15
	// swipeInterval passes between the moves of a swipe, whatever the display.
	swipeInterval = time.Second / 60
	// swipeRest passes before the finger lifts, so that it flings nothing.
	swipeRest = 200 * time.Millisecond
)

// touchScreen is what the user knows of their fingers.
type touchScreen struct {
	touches int           // so far
	lifted  time.Duration // when the finger of the latest action lifts
	lastTap tap
}

// A finger is a gesture on a touch screen. All of its events go to the window in which it came down.
type finger struct {
	*gesture
	pointer

	on          hit         // where it came down
	now         geom.Vector // where it is
	interaction int
	allowed     touchAction
	slop        float64

	withoutMouse bool // the page has cancelled pointerdown, which suppresses the mouse events but not the click
	awaited      bool // the browser waits for its touch events, so they can be cancelled
	claimed      bool // the page has cancelled touchstart, so the browser makes nothing of it
	strayed      bool // it has left the slop, so it is no tap
	settled      bool // a move has not been cancelled, so the browser has decided whether to pan
	pan          *pan
	slider       *slider
}

// touch plays a tap or a swipe. Chromium takes a task for the finger coming down, one for its lifting, and one for the
// tap that it then recognizes.
//
// https://w3c.github.io/pointerevents/#mapping-for-devices-that-do-not-support-hover
func (u *User) touch(action input.Action) {
	u.screen.touches++
	f := &finger{gesture: &gesture{Action: action, user: u}, pointer: pointer{mouseID + u.screen.touches, "touch"}}
	f.arrive = f.move
	if u.last < u.screen.lifted {
		u.root.Loop.Gap("input", fmt.Sprintf("the input %q began while another finger was down", action))
	}
	f.first = &step{name: action.String() + " (down)", route: toAim(action), run: f.land, operates: true}
	u.add(f.first)
	if action.Verb == input.Swipe {
		for i := 1; i <= dragMoves; i++ {
			u.last = eventloop.Add(u.last, swipeInterval)
			f.moveOn(float64(i))
		}
		u.last = eventloop.Add(u.last, swipeRest)
	}
	u.screen.lifted = u.last
	f.then(" (up)", f.lift)
	f.then(" (gesture)", f.tap)
}

func (f *finger) land(s *seat) {
	if !s.top.view.Styles.Viewport().IsTouch() {
		s.fail(f.Action, "the device has no touch screen; choose one that has, as with --device mid-range-phone")
		return
	}
	a, ok := s.aim(f.Action)
	if !ok || !f.findWay(s, a) {
		return
	}
	f.seat = a.seat
	s.at(a.window, func(s *seat) {
		if !a.frame.Active() {
			s.fail(f.Action, "its frame's document was gone before the finger came down")
			return
		}
		f.start = s.convert(a.position(), s.top)
		f.pressed = a.window
		f.down(s.convert(f.start, a.window).hit())
	})
}

func (f *finger) down(h hit) {
	scale, _ := h.frame.Zoom()
	f.on = h
	f.now = h.at
	f.slop = touchSlop / scale
	f.interaction = f.user.newInteraction()
	f.allowed = h.touchAction()
	f.awaited = f.allowed == 0 || h.awaitsTouches()

	m := f.sample()
	m.changed = true
	m.enter(h.element)
	// https://w3c.github.io/pointerevents/#implicit-pointer-capture
	m.track().pressed = true
	m.track().pending = h.element
	h.clickFrom = h.element
	elements.LightDismiss(h.host, h.element, true)
	f.withoutMouse = !m.send(h.element, "pointerdown")
	f.claimed = !f.sendTouch("touchstart", f.awaited)
}

func (f *finger) sample() sample {
	return sample{pointer: f.pointer, position: position{f.on.window, f.now}, down: true, interaction: f.interaction}
}

// move fires the events of the finger going to a position, by way of others.
func (f *finger) move(to position, passed []position) {
	from := f.now
	f.now = to.seat.convert(to, f.on.window).at
	if f.pan == nil {
		m := f.sample()
		m.passed = passed
		for axis := range m.movement {
			m.movement[axis] = math.Floor(f.now[axis]) - math.Floor(from[axis])
		}
		m.send(m.enter(m.position.hit().element), "pointermove")
	}
	way := f.now.Minus(f.on.at)
	if distance := length(way); !f.strayed && distance > f.slop {
		f.strayed = true
		// A pan starts at the edge of the slop, so that the page does not jump.
		from = f.on.at.Plus(geom.Vector{way[geom.X] * f.slop / distance, way[geom.Y] * f.slop / distance})
	}
	if !f.strayed && !f.claimed {
		return
	}
	blocks := f.awaited && !f.settled
	if !f.sendTouch("touchmove", blocks) || f.claimed || !f.on.frame.Active() {
		return
	}
	if !f.settled {
		f.settle(way)
	}
	switch {
	case f.pan != nil:
		if f.pan.scroll(f.allowed.along(from.Minus(f.now))) && !blocks {
			at := to.seat.step.at
			f.on.scrolledAhead(at-time.Duration(len(passed))*swipeInterval, at+swipeInterval)
		}
	case f.slider != nil:
		f.slider.moveTo(f.now)
	}
}

func length(v geom.Vector) float64 { return math.Sqrt(float64(v[0]*v[0]) + float64(v[1]*v[1])) }

// settle gives the finger to the browser if it has set off in a direction that pans, even with nothing to scroll.
func (f *finger) settle(way geom.Vector) {
	f.settled = true
	switch {
	case f.allowed.pans(way):
		f.pan = &pan{spot: f.on.spot, around: lineage(f.on.element)}
		f.on.view.HoldScrollEnd(true)
		f.sample().cancel()
		f.forget()
	case isSlider(f.on.element):
		f.grabSlider()
	}
}

func (f *finger) grabSlider() { f.slider = &slider{f.on.spot, elements.Value(f.on.element)} }

func (f *finger) forget() {
	f.on.tracks = slices.DeleteFunc(f.on.tracks, func(t *track) bool { return t.id == f.id })
}

func (f *finger) lift(s *seat) {
	if !f.on.frame.Active() {
		s.fail(f.Action, "its frame's document was gone before the finger lifted")
		f.pressed = nil
		return
	}
	if f.pan == nil {
		m := f.sample()
		m.down = false
		m.changed = true
		elements.NoteActivation(m.Document, true)
		target := m.enter(m.position.hit().element)
		elements.LightDismiss(m.host, target, false)
		m.send(target, "pointerup")
		m.loseCapture()
		m.cross(&m.track().over, "pointer", nil)
		f.forget()
	}
	// BROWSERS: as recorded, passive listeners keep it cancelable unless there was a pan.
	cancelable := !f.settled || f.pan == nil && !f.awaited
	isTap := f.sendTouch("touchend", cancelable) && !f.claimed && !f.strayed
	if isTap && isSlider(f.on.element) {
		// BROWSERS: a slider takes the touch itself, and gets no click.
		isTap = false
		f.grabSlider()
		f.slider.moveTo(f.now)
	}
	if !isTap {
		f.pressed = nil
	}
	f.slider.release()
	f.on.view.HoldScrollEnd(false)
}
