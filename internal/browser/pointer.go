package browser

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/input"
)

// A gesture has the model's shape: ten equal moves a frame apart, after which a finger rests so as not to fling.
const (
	moves        = 10
	moveInterval = time.Second / 60
	fingerRest   = 200 * time.Millisecond
)

type point struct{ x, y float64 }

func (t *Tab) aimPointer(a input.Action) (act func() error, err error) {
	if (a.Verb == input.Tap || a.Verb == input.Swipe) && !t.hasTouch() {
		return nil, Obstacle("the device has no touch screen")
	}
	if a.Selector == "" {
		// The page's corner is least likely to be over a box that scrolls.
		return func() error { return t.dispatch(t.wheelEvent(point{1, 1}, a)) }, nil
	}
	operates := slices.Contains([]input.Verb{input.Click, input.DoubleClick, input.Tap}, a.Verb)
	element, err := t.reach(a.Selector, operates)
	if err != nil {
		return nil, err
	}
	if t.send("DOM.scrollIntoViewIfNeeded", object{"objectId": element}) != nil {
		return nil, Obstacle("the element has no box")
	}
	from, err := t.pointOn(element, a.Mouse)
	if err != nil {
		return nil, err
	}
	to := point{from.x + a.X, from.y + a.Y}
	if a.Onto != "" {
		element, err = t.reach(a.Onto, false)
		if err != nil {
			return nil, err
		}
		to, err = t.pointOn(element, input.Mouse{})
	}
	return func() error { return t.gesture(a, from, to) }, err
}

// pointOn returns the middle of what is in view of an element's first box, or the mouse's offset within that.
func (t *Tab) pointOn(element handle, mouse input.Mouse) (point, error) {
	var boxes struct{ Quads [][8]float64 }
	if t.call("DOM.getContentQuads", object{"objectId": element}, &boxes) != nil || len(boxes.Quads) == 0 {
		return point{}, Obstacle("the element has no box")
	}
	var metrics struct {
		CSSVisualViewport struct{ ClientWidth, ClientHeight float64 }
	}
	err := t.call("Page.getLayoutMetrics", nil, &metrics)
	hasArea := func(q [8]float64) bool { return (q[2]-q[0])*(q[7]-q[1]) != (q[3]-q[1])*(q[6]-q[0]) }
	quad := boxes.Quads[max(slices.IndexFunc(boxes.Quads, hasArea), 0)]
	along := func(axis int, limit, offset float64) float64 {
		corners := []float64{quad[axis], quad[axis+2], quad[axis+4], quad[axis+6]}
		low, high := max(slices.Min(corners), 0), min(slices.Max(corners), limit)
		if mouse.Offset {
			return max(min(low+offset, high-1), low)
		}
		return (low + high) / 2
	}
	view := metrics.CSSVisualViewport
	return point{along(0, view.ClientWidth, mouse.X), along(1, view.ClientHeight, mouse.Y)}, err
}

func (t *Tab) gesture(a input.Action, from, to point) error {
	arrive := t.mouseEvent("mouseMoved", from, object{})
	down := func(clicks int) event { return t.buttonEvent("mousePressed", from, a.Mouse, clicks) }
	up := func(clicks int) event { return t.buttonEvent("mouseReleased", to, a.Mouse, clicks) }
	hold := func(events ...event) error { return cmp.Or(t.dispatch(events...), t.Sleep(a.Mouse.Hold)) }
	switch a.Verb {
	case input.Tap:
		return t.dispatch(touchEvent("touchStart", from), touchEvent("touchEnd"))
	case input.Swipe:
		move := func(p point) event { return touchEvent("touchMove", p) }
		return cmp.Or(t.dispatch(touchEvent("touchStart", from)), t.glide(from, to, move),
			t.Sleep(fingerRest), t.dispatch(touchEvent("touchEnd")))
	case input.Click:
		if a.Mouse.Hold > 0 {
			return cmp.Or(hold(arrive, down(1)), t.dispatch(up(1)))
		}
		return t.dispatch(arrive, down(1), up(1))
	case input.DoubleClick:
		if a.Mouse.Hold > 0 {
			return cmp.Or(hold(arrive, down(1)), hold(up(1), down(2)), t.dispatch(up(2)))
		}
		return t.dispatch(arrive, down(1), up(1), down(2), up(2))
	case input.Scroll:
		return t.dispatch(arrive, t.wheelEvent(from, a))
	case input.Drag:
		move := func(p point) event { return t.mouseEvent("mouseMoved", p, object{"button": "left", "buttons": 1}) }
		return cmp.Or(t.dispatch(arrive, down(1)), t.glide(from, to, move), t.dispatch(up(1)))
	default:
		return t.dispatch(arrive)
	}
}

func (t *Tab) glide(from, to point, move func(point) event) error {
	next := time.Now()
	for i := 1.0; i <= moves; i++ {
		next = next.Add(moveInterval)
		along := point{from.x + (to.x-from.x)*i/moves, from.y + (to.y-from.y)*i/moves}
		if err := cmp.Or(t.Sleep(time.Until(next)), t.dispatch(move(along))); err != nil {
			return err
		}
	}
	return t.Sleep(moveInterval)
}

func (t *Tab) mouseEvent(kind string, at point, params object) event {
	params["type"] = kind
	params["x"] = at.x
	params["y"] = at.y
	params["modifiers"] = modifierBits(t.held)
	return event{"Input.dispatchMouseEvent", params}
}

func (t *Tab) buttonEvent(kind string, at point, mouse input.Mouse, clicks int) event {
	button := map[int]string{0: "left", 1: "middle", 2: "right", 3: "back", 4: "forward"}[mouse.Button]
	return t.mouseEvent(kind, at, object{"button": button, "clickCount": clicks})
}

func (t *Tab) wheelEvent(at point, a input.Action) event {
	return t.mouseEvent("mouseWheel", at, object{"deltaX": a.X, "deltaY": a.Y})
}

func touchEvent(kind string, fingers ...point) event {
	points := []object{}
	for _, p := range fingers {
		points = append(points, object{"x": p.x, "y": p.y})
	}
	return event{"Input.dispatchTouchEvent", object{"type": kind, "touchPoints": points}}
}
