package loopsim

import (
	"errors"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// finishLimit is how long [Page.Finish] waits for a frame that other tasks starve.
const finishLimit = time.Minute

// Finish runs on until what has begun is on the screen: the input that the user
// has made by now, and a frame that is late. Call it after a [Page.Run] that may
// have reached its limit, so that a jank report measures those in full.
func (p *Page) Finish() error {
	if p.process != nil || p.supervisor.abandoned() {
		return p.stopped()
	}
	now := p.Now()
	renderer := p.agent.Rendering
	frames := renderer.Frames()
	// The next frame of an animation that is on time shows nothing that has begun.
	onTime := renderer.Animating() && renderer.Due() > now && renderer.Due() != core.Forever
	err := p.WaitFor(func() bool {
		return !p.window.User.Waiting(now) && (onTime || !renderer.Pending() || renderer.Frames() > frames)
	}, finishLimit)
	if errors.Is(err, ErrNotReached) {
		return nil
	}
	return err
}

// Loaded reports whether the page's load event has fired. A Node process has none to wait for.
func (p *Page) Loaded() bool {
	return p.process != nil || !p.supervisor.abandoned() && p.window.Loader.ReadyState() == "complete"
}
