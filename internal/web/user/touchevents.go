package user

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
)

// A Touch is a finger on the screen.
//
// https://w3c.github.io/touch-events/#touch-interface
type Touch struct {
	Target               *dom.Node // that it came down on
	Screen, Client, Page geom.Vector
}

// Touches are those of a TouchList.
type Touches []Touch

// sendTouch dispatches a touch event, and reports whether it was not cancelled. It goes to the element that the finger
// came down on, even if that has been removed.
//
// https://w3c.github.io/touch-events/#touchevent-interface
func (f *finger) sendTouch(eventType string, cancelable bool) bool {
	scrollX, scrollY := f.on.view.LastScroll()
	single := func(v geom.Vector) geom.Vector { return geom.Vector{float64(float32(v[0])), float64(float32(v[1]))} }
	changed := Touches{{
		Target: f.on.element,
		Screen: single(f.on.seat.toScreen(f.on.window).Apply(f.now)),
		Client: single(f.now),
		Page:   single(f.now.Plus(geom.Vector{scrollX, scrollY})),
	}}
	down := changed
	if eventType == "touchend" {
		down = Touches{}
	}
	return f.on.fire(f.on.element, &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: cancelable, Composed: true, Interface: "TouchEvent",
		Fields: map[string]any{"touches": down, "targetTouches": down, "changedTouches": changed},
	}, 0)
}

// awaitsTouches reports whether the browser waits for the page before it scrolls from an element.
//
// https://w3c.github.io/touch-events/#cancelability
func (p spot) awaitsTouches() bool {
	listeners := slices.Concat(p.listeners(p.element, "touchstart"), p.listeners(p.element, "touchmove"))
	return slices.ContainsFunc(listeners, func(l *dom.Listener) bool { return !l.Passive })
}
