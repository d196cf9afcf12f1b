// Package rendering models when an agent's frames happen and what runs in them:
// rendering opportunities, the "update the rendering" steps and animation frame
// callbacks. Nothing is painted.
//
// Time never moves here. A [display.Display] gives the opportunities. One that
// is needed queues an ordinary task, which competes with all others; those that
// pass while it waits or runs are skipped frames. What moves on the compositor
// goes on meanwhile, in frames that are counted apart.
package rendering

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Rules are the points on which browsers differ about frames.
type Rules struct {
	// CatchUp serves a request within the present interval if that has had no
	// frame, and lets a frame that runs late keep the timestamp that it was
	// queued for. A long task is then followed by two frames in quick succession.
	CatchUp bool
	// InCreationOrder updates the documents of sibling frames in the order that they were made, not in tree order.
	InCreationOrder bool
	// ThrottleUnseen throttles a cross-origin frame that is not displayed, or is out of the viewport.
	ThrottleUnseen bool
	// StartDelay passes between an opportunity, or a late request, and the queueing of its frame.
	StartDelay time.Duration
	// PresentDelay passes between the end of a frame's task and its being ready for the display.
	PresentDelay time.Duration
}

// A Renderer schedules and runs the frames of one agent.
type Renderer struct {
	loop      *eventloop.Loop
	queue     *tasksources.Queue
	rules     Rules
	documents func() []*Document

	screen     screen
	compositor compositor

	alarm     eventloop.Alarm
	task      tasksources.Task // of the next frame
	due       time.Duration    // the opportunity that the next frame is for
	unserved  time.Duration    // the first opportunity that has not had a frame, nor been counted as skipped
	queued    bool             // whether the frame's task is queued or running
	running   bool
	again     bool // whether the running frame, or else the last one, asked for another
	hidden    bool
	throttled bool
	frames    int
}

// New returns a renderer whose frames are tasks in set, on a display with a positive interval.
// Each frame updates the documents that the function lists.
func New(
	loop *eventloop.Loop, set *tasksources.Set, on display.Display, rules Rules, documents func() []*Document,
) *Renderer {
	r := &Renderer{loop: loop, rules: rules, documents: documents}
	r.screen = screen{loop: loop, display: on}
	r.compositor.screen = &r.screen
	loop.AfterTask(r.composite)
	r.queue = set.Queue(tasksources.Rendering)
	r.alarm = eventloop.Alarm{Name: "frame", Ring: r.takeOpportunity}
	loop.AddView(r.view)
	return r
}

// Frames returns how often the rendering has been updated.
func (r *Renderer) Frames() int { return r.frames }

// Interval returns the least time between rendering opportunities.
func (r *Renderer) Interval() time.Duration { return r.screen.display.Interval() }

// Presentation returns when a frame that ended now would be on the screen.
func (r *Renderer) Presentation() time.Duration {
	return r.screen.arrival(r.loop.Now() + r.rules.PresentDelay)
}

// Pending reports whether a frame has been asked for and has not ended.
func (r *Renderer) Pending() bool { return r.queued || r.alarm.IsSet() }

// Animating reports whether the last frame asked for the next.
func (r *Renderer) Animating() bool { return r.again }

// Due returns the opportunity that the next frame waits for, or [core.Forever] if it waits for none.
func (r *Renderer) Due() time.Duration {
	if !r.alarm.IsSet() {
		return core.Forever
	}
	return r.due
}

// request asks for a frame that has yet to begin.
func (r *Renderer) request() {
	switch {
	case r.hidden || r.alarm.IsSet():
	case !r.queued:
		r.newTask()
		if last, next := r.screen.around(r.loop.Now()); r.rules.CatchUp && last >= r.unserved {
			r.unserved = last
		} else {
			r.unserved = max(next, r.unserved)
		}
		r.await(r.unserved)
	case r.running && !r.again:
		r.newTask()
		r.again = true
	}
}

func (r *Renderer) newTask() {
	r.task = tasksources.Task{Name: "update the rendering", Run: r.frame, Quiet: true}
	r.queue.Expect(&r.task, &r.alarm)
}

// await queues the frame at an opportunity, or as soon as it can if that has passed.
func (r *Renderer) await(opportunity time.Duration) {
	r.due = max(opportunity, r.LastOpportunity())
	r.loop.SetAlarm(&r.alarm, max(opportunity, r.loop.Now())+r.rules.StartDelay)
}

// SetHidden stops or resumes frames: a hidden page has no rendering opportunities.
func (r *Renderer) SetHidden(hidden bool) {
	r.composite()
	r.hidden = hidden
	if hidden {
		for _, d := range r.documents() {
			d.View.Hide()
		}
	}
	r.loop.CancelAlarm(&r.alarm)
	r.request()
}

// Hidden reports whether the page is hidden.
func (r *Renderer) Hidden() bool { return r.hidden }

// composite brings the compositor up to date. It draws nothing of a hidden page.
func (r *Renderer) composite() {
	if r.hidden {
		r.compositor.next = max(r.compositor.next, r.loop.Now())
	}
	r.compositor.catchUp()
}

// LastOpportunity returns the latest one that is not in the future.
func (r *Renderer) LastOpportunity() time.Duration {
	last, _ := r.screen.around(r.loop.Now())
	return last
}

// takeOpportunity is the part of the processing model that runs in parallel.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
func (r *Renderer) takeOpportunity() {
	r.queued = true
	r.queue.Push(r.task)
}

// frame is the rendering task.
func (r *Renderer) frame() {
	latest := r.LastOpportunity()
	timestamp := latest
	if r.rules.CatchUp {
		timestamp = r.due
	}
	r.again = false
	if docs := r.renderable(); r.hidden || len(docs) == 0 {
		r.unserved = r.screen.following(latest)
	} else {
		r.skipUntil(latest)
		r.unserved = r.screen.following(latest)
		r.running = true
		r.updateTheRendering(docs, timestamp)
		r.running = false
		r.frames++
		r.compositor.yield(latest)
		r.present(timestamp)
		// The screen has stood still for as long as that took, even if no other frame is wanted.
		r.skipUntil(r.LastOpportunity())
	}
	r.queued = false
	if r.again && !r.hidden {
		r.await(r.screen.following(timestamp))
	}
}

// present hands the frame that has just ended to the display.
func (r *Renderer) present(timestamp time.Duration) {
	now := r.loop.Now()
	shown := r.screen.show(now + r.rules.PresentDelay)
	r.loop.Emit(nil, trace.Frame{Timestamp: timestamp, Latency: shown - now})
}

// skipUntil counts as skipped the unserved opportunities whose frames would have fitted before one.
func (r *Renderer) skipUntil(opportunity time.Duration) {
	for next := r.screen.following(r.unserved); next <= opportunity; next = r.screen.following(next) {
		r.loop.Emit(nil, trace.FrameSkipped{Timestamp: r.unserved})
		r.unserved = next
	}
}
