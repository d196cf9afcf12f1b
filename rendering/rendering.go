// Package rendering models when an agent's frames happen and what runs in them:
// rendering opportunities, the "update the rendering" steps and animation frame
// callbacks. Nothing is painted.
//
// Time never moves here. Opportunities lie on a fixed grid at the device's
// refresh rate. One that is needed queues an ordinary task, which competes with
// all others; those that pass while it waits or runs are skipped frames.
package rendering

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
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
	// StartDelay passes between an opportunity, or a late request, and the queueing of its frame.
	StartDelay time.Duration
	// PresentDelay passes between the end of a frame's task and its arrival on the screen.
	PresentDelay time.Duration
}

// A Renderer schedules and runs the frames of one agent.
type Renderer struct {
	loop      *eventloop.Loop
	queue     *tasksources.Queue
	interval  time.Duration
	rules     Rules
	documents func() []*Document

	phase       time.Duration // the first point of the grid
	phaseChosen bool
	alarm       eventloop.Alarm
	task        tasksources.Task // of the next frame
	due         time.Duration    // the opportunity that the next frame is for
	unserved    time.Duration    // the first opportunity that has not had a frame, nor been counted as skipped
	queued      bool             // whether the frame's task is queued or running
	running     bool
	again       bool // whether the running frame, or else the last one, asked for another
	hidden      bool
	frames      int
}

// New returns a renderer whose frames are tasks in set, with a positive interval between opportunities.
// Each frame updates the documents that the function lists.
func New(
	loop *eventloop.Loop, set *tasksources.Set, interval time.Duration, rules Rules, documents func() []*Document,
) *Renderer {
	r := &Renderer{loop: loop, interval: interval, rules: rules, documents: documents}
	r.queue = set.Queue(tasksources.Rendering)
	r.alarm = eventloop.Alarm{Name: "frame", Ring: r.takeOpportunity}
	loop.AddView(r.view)
	return r
}

// Frames returns how often the rendering has been updated.
func (r *Renderer) Frames() int { return r.frames }

// Interval returns the time between rendering opportunities.
func (r *Renderer) Interval() time.Duration { return r.interval }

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
		if last := r.LastOpportunity(); r.rules.CatchUp && last >= r.unserved {
			r.unserved = last
		} else {
			r.unserved = last + r.interval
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

var phases = []core.Candidate{
	{Label: "frames start at navigation"}, {Label: "frames come a quarter of an interval later"},
	{Label: "frames come half an interval later"}, {Label: "frames come three quarters of an interval later"},
}

// LastOpportunity returns the latest point of the grid that is not in the future.
func (r *Renderer) LastOpportunity() time.Duration {
	interval := r.interval
	if !r.phaseChosen {
		r.phaseChosen = true
		r.phase = interval * time.Duration(r.loop.Choose(core.FramePhase, phases)) / time.Duration(len(phases))
	}
	now := r.loop.Now()
	return now - (now+interval-r.phase)%interval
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
		r.unserved = latest + r.interval
	} else {
		r.skipUntil(latest)
		r.unserved = latest + r.interval
		r.running = true
		r.updateTheRendering(docs, timestamp)
		r.running = false
		r.frames++
		r.loop.Emit(nil, trace.Frame{Timestamp: timestamp, Latency: r.rules.PresentDelay})
		// The screen has stood still for as long as that took, even if no other frame is wanted.
		r.skipUntil(r.LastOpportunity())
	}
	r.queued = false
	if r.again && !r.hidden {
		r.await(timestamp + r.interval)
	}
}

// skipUntil counts the unserved opportunities before one as skipped.
func (r *Renderer) skipUntil(opportunity time.Duration) {
	for ; r.unserved < opportunity; r.unserved += r.interval {
		r.loop.Emit(nil, trace.FrameSkipped{Timestamp: r.unserved})
	}
}
