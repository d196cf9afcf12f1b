package agent

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Step runs the next task with its microtasks, waiting for one if need be.
// It returns false if there will never be one, or the agent was stopped.
func (a *Agent) Step() bool { return a.StepBy(core.Forever) }

// StepBy is like [Agent.Step], but runs no task that would start after the deadline.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (a *Agent) StepBy(deadline time.Duration) bool {
	for a.Loop.Err() == nil && a.Now() <= deadline {
		a.mayWaitForOthers()
		if a.turn() {
			return true
		}
		// 4. With nothing to run, start an idle period.
		if a.idle.Use() {
			continue
		}
		next := a.nextWakeUp(deadline)
		if next > deadline || next == core.Forever {
			break
		}
		a.Loop.SleepUntil(next)
	}
	return false
}

// turn runs one task, if any is runnable.
func (a *Agent) turn() bool {
	a.Loop.RingAlarms()
	// 2.1-2.3. Choose a task queue, and take its first runnable task.
	task, source, ok := a.Tasks.Next()
	if !ok {
		return false
	}
	// 2.5-2.7. Run it as the currently running task.
	a.startTask(&task, source)
	task.Run()
	// 2.8. Perform a microtask checkpoint.
	a.Loop.Checkpoint()
	a.endTask(&task, source)
	return true
}

func (a *Agent) startTask(task *tasksources.Task, source tasksources.Source) {
	loop := a.Loop
	loop.StartTask(task.Site)
	loop.TaskName = task.Name
	if task.Confined {
		loop.Confine(task.Key())
	}
	if task.Document != nil {
		loop.Document = WindowOf(task.Document).Label
	}
	if loop.Trace != nil {
		start := trace.TaskStart{Source: source.String(), Name: task.Name, Cause: task.Cause, Queued: task.Queued()}
		loop.Emit(task.Site, start)
	}
	if source == tasksources.DatabaseAccess {
		loop.Work(cost.DatabaseTask, 1) // these come by the thousand, and browsers have made them cheap
	} else {
		loop.Work(cost.Task, 1)
	}
}

func (a *Agent) endTask(task *tasksources.Task, source tasksources.Source) {
	loop := a.Loop
	loop.FinishTask()
	if loop.Chooser != nil {
		a.tellChooser(task, source)
	}
	if loop.Trace != nil {
		end := trace.TaskEnd{Source: source.String(), Name: task.Name, Start: loop.TaskStart()}
		end.Estimated = loop.Estimated()
		end.FramePending = a.Rendering != nil && a.Rendering.Pending()
		loop.Emit(nil, end)
	}
	loop.EndTask()
	if a.Window != nil {
		loop.Document = a.Window.Label
		a.updateFrameUrgency(source)
	}
}

// tellChooser tells the chooser what the running task has done.
func (a *Agent) tellChooser(task *tasksources.Task, source tasksources.Source) {
	if !task.Quiet {
		a.Loop.Affect(eventloop.ScriptState)
	}
	a.Loop.Ran(eventloop.Ran{ID: task.ID(), Name: task.Name, Cause: task.Cause, Source: source.String()})
}

// nextWork returns when an idle period must end: step 4.2 of the processing model.
func (a *Agent) nextWork() time.Duration {
	switch {
	case !a.options.Profile.Rules.IdleFollowsFrames:
		return min(a.Loop.NextTimer(), a.Rendering.Due())
	case a.Rendering.Animating():
		return a.Rendering.Due()
	}
	return a.Loop.NextTimer()
}
