// Package rendering models when a window's frames happen and what runs in them:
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
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Options describe the display.
type Options struct {
	Interval time.Duration // between rendering opportunities; positive
	MaySkip  bool          // whether a chooser may pass over an opportunity, as the standard allows
}

// A Renderer schedules and runs the frames of one window.
type Renderer struct {
	loop    *core.Loop
	queue   *tasksources.Queue
	options Options

	phase       time.Duration // the first point of the grid
	phaseChosen bool
	opportunity core.Alarm
	cause       uint64        // the task that asked for the next frame
	unserved    time.Duration // the first opportunity that the next frame could have had
	queued      bool          // whether the frame's task is queued or running
	again       bool          // whether the running frame asked for another
	skipped     bool          // whether the last opportunity was passed over by choice
	hidden      bool
	frames      int

	steps     [stepCount][]func(timestamp time.Duration)
	step      Step // the step that is running, or stepCount
	animation animationFrames
}

// New returns a renderer whose frames are tasks in set.
func New(loop *core.Loop, set *tasksources.Set, options Options) *Renderer {
	r := &Renderer{loop: loop, queue: set.Queue(tasksources.Rendering), options: options, step: stepCount}
	r.opportunity = core.Alarm{Name: "frame", Ring: r.takeOpportunity}
	r.On(AnimationFrames, r.runAnimationFrameCallbacks)
	return r
}

// Frames returns how often the rendering has been updated.
func (r *Renderer) Frames() int { return r.frames }

// Pending reports whether a frame has been asked for and has not ended.
func (r *Renderer) Pending() bool { return r.queued || r.opportunity.IsSet() }

// Due returns the opportunity that the next frame waits for, or [core.Forever] if it waits for none.
func (r *Renderer) Due() time.Duration {
	if !r.opportunity.IsSet() {
		return core.Forever
	}
	return r.opportunity.At()
}

// Need asks for a frame in which step runs. The running frame serves if it has yet to reach that step.
func (r *Renderer) Need(step Step) {
	switch {
	case r.hidden || r.opportunity.IsSet():
	case !r.queued:
		r.opportunity.Site, r.cause = r.loop.Site(), r.loop.Task()
		r.unserved = r.lastOpportunity() + r.options.Interval
		r.loop.SetAlarm(&r.opportunity, r.unserved)
	case r.step != stepCount && step <= r.step && !r.again:
		r.opportunity.Site, r.cause, r.again = r.loop.Site(), r.loop.Task(), true
	}
}

// SetHidden stops or resumes frames: a hidden page has no rendering opportunities.
func (r *Renderer) SetHidden(hidden bool) {
	r.hidden = hidden
	r.loop.CancelAlarm(&r.opportunity)
	r.Need(Paint)
}

// Hidden reports whether the page is hidden.
func (r *Renderer) Hidden() bool { return r.hidden }

var phases = []string{"at navigation", "a quarter later", "a half later", "three quarters later"}

// lastOpportunity returns the latest point of the grid that is not in the future.
func (r *Renderer) lastOpportunity() time.Duration {
	interval := r.options.Interval
	if !r.phaseChosen {
		r.phaseChosen = true
		r.phase = interval * time.Duration(r.loop.Choose(core.FramePhase, phases)) / time.Duration(len(phases))
	}
	now := r.loop.Now()
	return now - (now+interval-r.phase)%interval
}

var renderOrSkip = []string{"render", "skip"}

// takeOpportunity is the part of the processing model that runs in parallel.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
func (r *Renderer) takeOpportunity() {
	// Never twice in a row, so that no schedule starves the page of frames.
	r.skipped = r.options.MaySkip && !r.skipped && r.loop.Choose(core.SkipFrame, renderOrSkip) == 1
	if r.skipped {
		r.loop.SetAlarm(&r.opportunity, r.opportunity.At()+r.options.Interval)
		return
	}
	r.queued = true
	r.queue.Push(tasksources.Task{Name: "update the rendering", Site: r.opportunity.Site, Cause: r.cause, Run: r.frame})
}

// frame is the rendering task.
func (r *Renderer) frame() {
	timestamp := r.lastOpportunity()
	if !r.hidden {
		for t := r.unserved; t < timestamp && r.loop.Trace != nil; t += r.options.Interval {
			r.loop.Emit(trace.Event{Kind: trace.FrameSkipped, Since: t})
		}
		r.updateTheRendering(timestamp)
		r.frames++
		r.loop.Emit(trace.Event{Kind: trace.Frame, Since: timestamp})
	}
	r.queued = false
	if r.again && !r.hidden {
		// If the frame overran that opportunity, the alarm is overdue and the next frame is queued at once.
		r.unserved = timestamp + r.options.Interval
		r.loop.SetAlarm(&r.opportunity, r.unserved)
	}
	r.again = false
}
