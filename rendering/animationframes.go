package rendering

import "time"

// animationFrames is the map of animation frame callbacks. Handles only grow, so they give its order.
type animationFrames struct {
	callbacks  map[int]func(timestamp time.Duration)
	last, done int // the newest handle, and the newest that a frame has taken
}

// RequestAnimationFrame runs callback in the next frame, and returns a handle to cancel it with.
//
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#dom-animationframeprovider-requestanimationframe
func (r *Renderer) RequestAnimationFrame(callback func(timestamp time.Duration)) int {
	a := &r.animation
	if a.callbacks == nil {
		a.callbacks = map[int]func(time.Duration){}
	}
	a.last++
	a.callbacks[a.last] = callback
	r.Need(AnimationFrames)
	return a.last
}

// CancelAnimationFrame withdraws a callback, even from the frame that is running.
//
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animationframeprovider-cancelanimationframe
func (r *Renderer) CancelAnimationFrame(handle int) { delete(r.animation.callbacks, handle) }

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks
func (r *Renderer) runAnimationFrameCallbacks(timestamp time.Duration) {
	a := &r.animation
	// 2. Take the handles now: a callback added from here on waits for the next frame.
	for last := a.last; a.done < last; {
		a.done++
		// 3. Invoke each callback that is still in the map.
		if callback, ok := a.callbacks[a.done]; ok {
			delete(a.callbacks, a.done)
			r.loop.Call(func() { callback(timestamp) })
		}
	}
}
