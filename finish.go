package loopsim

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// finishLimit is how long [Page.Finish] waits for a frame that other tasks starve.
const finishLimit = time.Minute

// finishStride is how far a cross-origin frame may run past the end of its input.
const finishStride = time.Millisecond

// Finish runs on until what has begun is on the screen: the input that the user
// has made by now, and a frame that is late. Call it after a [Page.Run] that may
// have reached its limit, so that a jank report measures those in full.
func (p *Page) Finish() error {
	if p.process != nil || p.supervisor.abandoned() {
		return p.stopped()
	}
	defer p.decide(0)
	now := p.window.User.Now()
	renderer := p.agent.Rendering
	frames := renderer.Frames()
	// The next frame of an animation that is on time shows nothing that has begun.
	onTime := renderer.Animating() && renderer.Due() > now && renderer.Due() != core.Forever
	finished := func() bool {
		return !p.window.User.Waiting(now) && (onTime || !renderer.Pending() || renderer.Frames() > frames)
	}
	// A cross-origin frame can finish while the page has no task to return from, so time is given out in parts.
	deadline := eventloop.Add(now, finishLimit)
	for until := now; p.stopped() == nil && !finished(); {
		switch {
		case p.stepBy(until):
		case until == deadline || p.stopped() != nil || len(p.Pending()) == 0:
			return p.stopped()
		default:
			until = min(deadline, eventloop.Add(max(until, p.Now()), finishStride))
		}
	}
	return p.stopped()
}

// Loaded reports whether the page's load event has fired. A Node process has none to wait for.
func (p *Page) Loaded() bool {
	return p.process != nil || !p.supervisor.abandoned() && p.window.Loader.ReadyState() == "complete"
}
