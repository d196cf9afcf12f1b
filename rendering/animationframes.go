package rendering

import (
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

// frameCallbacks is the map of animation frame callbacks. Handles only grow, so they give its order.
type frameCallbacks struct {
	callbacks  map[int]frameCallback
	last, done int // the newest handle, and the newest that a frame has taken
}

type frameCallback struct {
	run  func(timestamp time.Duration)
	site *trace.Site // of the request, if the loop has an inspector
}

// RequestAnimationFrame runs callback in the next frame, and returns a handle to cancel it with.
//
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#dom-animationframeprovider-requestanimationframe
func (d *Document) RequestAnimationFrame(callback func(timestamp time.Duration)) int {
	if d.callbacks == nil {
		d.callbacks = map[int]frameCallback{}
	}
	d.last++
	request := frameCallback{run: callback}
	if loop := d.renderer.loop; loop.Inspector != nil {
		request.site = loop.Site()
	}
	d.callbacks[d.last] = request
	if !d.renderer.throttled {
		d.Need(animationFrames)
	}
	return d.last
}

// CancelAnimationFrame withdraws a callback, even from the frame that is running.
//
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animationframeprovider-cancelanimationframe
func (d *Document) CancelAnimationFrame(handle int) { delete(d.callbacks, handle) }

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks
func (d *Document) runAnimationFrameCallbacks(timestamp time.Duration) {
	// 2. Take the handles now: a callback added from here on waits for the next frame.
	for last := d.last; d.done < last && d.node.FullyActive() && !d.renderer.throttled; {
		d.done++
		// 3. Invoke each callback that is still in the map.
		if callback, ok := d.callbacks[d.done]; ok {
			delete(d.callbacks, d.done)
			d.renderer.loop.NameNextCall(eventloop.Invoker("requestAnimationFrame"))
			d.renderer.loop.Call(func() { callback.run(timestamp) })
		}
	}
}

// SetThrottled holds animation frame callbacks back, or lets them run again. The other steps of a frame go on.
func (r *Renderer) SetThrottled(throttled bool) {
	r.throttled = throttled
	for _, d := range r.documents() {
		if !throttled && len(d.callbacks) > 0 {
			d.Need(animationFrames)
		}
	}
}

// view lists the animation frame callbacks for an inspector.
func (r *Renderer) view() []eventloop.Queue {
	type id struct {
		document *Document
		handle   int
	}
	queue := eventloop.Queue{Kind: eventloop.FrameCallbacks}
	for _, d := range r.documents() {
		for _, handle := range slices.Sorted(maps.Keys(d.callbacks)) {
			work := eventloop.Waiting{ID: id{d, handle}, Name: "requestAnimationFrame", Site: d.callbacks[handle].site}
			queue.Work = append(queue.Work, work)
		}
	}
	return []eventloop.Queue{queue}
}
