package agent

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// frameUrgency is the state behind the rendering task's priority. It follows
// Chromium's main thread scheduler, which looks again only when a task ends.
type frameUrgency struct {
	lastFrame  time.Duration
	sawInput   bool // the running task dispatched a click or a key
	afterInput bool // such a task is waiting for its frame
	endOfHold  eventloop.Alarm
}

// NoteDiscreteInput tells the agent that the running task dispatches a click or a key.
func (a *Agent) NoteDiscreteInput() { a.urgency.sawInput = true }

var waitOrRun = []core.Candidate{
	{Label: "tasks wait for the frame after the input"},
	{Label: "tasks do not wait for the frame after the input"},
}

func (a *Agent) updateFrameUrgency(ended tasksources.Source) {
	u := &a.urgency
	rules := &a.options.Profile.Rules
	switch {
	case ended == tasksources.Rendering:
		u.lastFrame = a.Now()
		u.afterInput = false
		a.idle.Interrupt()
		a.releaseTasks()
	case u.sawInput && rules.FrameAfterInput > 0 && a.Rendering.Pending() && !u.afterInput:
		u.afterInput = true
		if !rules.MayWaiveFrameAfterInput || a.Loop.Choose(core.WaitForFrame, waitOrRun) == 0 {
			a.holdTasks(rules.FrameAfterInput)
		}
	}
	u.sawInput = false

	frames := a.Tasks.Queue(tasksources.Rendering)
	switch {
	case u.afterInput:
		frames.Priority = tasksources.Highest
	case rules.FrameStarvation > 0 && a.Now()-u.lastFrame >= rules.FrameStarvation:
		frames.Priority = tasksources.VeryHigh
	default:
		frames.Priority = rules.FramePriority
	}
}

func (a *Agent) holdTasks(atMost time.Duration) {
	a.Tasks.Held = func(q *tasksources.Queue) bool {
		return q.Source() != tasksources.UserInteraction && q.Source() != tasksources.Rendering
	}
	a.urgency.endOfHold.Name = "frame"
	a.urgency.endOfHold.Ring = a.releaseTasks
	a.Loop.SetAlarm(&a.urgency.endOfHold, a.Now()+atMost)
}

func (a *Agent) releaseTasks() {
	a.Tasks.Held = nil
	a.Loop.CancelAlarm(&a.urgency.endOfHold)
}
