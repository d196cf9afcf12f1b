// Package agent is the event loop of a window or a worker, in virtual time.
//
// An [Agent] needs no JavaScript: tasks, microtasks, timers and frame callbacks
// are Go functions. [Agent.Step] runs one turn of the loop.
//
// Time moves only when a callback declares its cost with Charge, and when
// nothing is runnable, in which case the clock jumps to the next timer, frame
// or other alarm. Equal inputs give equal runs. An agent is not safe for
// concurrent use, but separate agents share nothing.
package agent

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/mutation"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Options configure an agent. The zero value is the spec profile on a 60 Hz display.
type Options struct {
	Profile       Profile       // the zero value means [Spec]
	FrameInterval time.Duration // between rendering opportunities; 16.667 ms if zero
	Prices        cost.Prices   // of modelled work, such as a task or a layout; the zero value charges nothing
	Chooser       core.Chooser  // nil takes the default of every open choice
	Jitter        time.Duration // how late a chooser may make a task; [DefaultJitter] if zero
	Trace         trace.Reader  // nil keeps nothing
	Limits        core.Limits
}

// DefaultJitter is the bound on lateness unless the options give another.
const DefaultJitter = 50 * time.Millisecond

// An Agent is an event loop with its task sources.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loops
type Agent struct {
	*eventloop.Loop

	Tasks  *tasksources.Set
	Timers *tasksources.Timers
	Global *dom.EventTarget // the window, or a worker's global scope

	// A worker has none of these.
	Document  *dom.Document
	Rendering *rendering.Renderer
	Idle      *tasksources.Idle
	Mutations *mutation.Notifier

	// Meter counts the work that the agent has been charged for.
	Meter cost.Meter

	options   Options
	urgency   frameUrgency
	watchers  [dom.ChangeKinds][]func(dom.Change)
	afterTask []func()
	gaps      map[string]bool
	failures
	family
}

// New returns the agent of a window with an empty document, at time 0.
func New(options Options) *Agent {
	options.FrameInterval = cmp.Or(options.FrameInterval, time.Second/60)
	a := NewWindowless(options)
	rules := a.options.Profile.Rules
	a.Rendering = rendering.New(a.Loop, a.Tasks, options.FrameInterval, rules.Frames)
	a.Idle = tasksources.NewIdle(a.Tasks, a.nextWork, rules.IdleFollowsFrames)
	a.Mutations = mutation.NewNotifier(a.Loop, a.Host())
	a.Mutations.InCreationOrder = rules.ObserversInCreationOrder
	a.Document = dom.NewDocument(a.Host())
	a.Document.Window = a.Global
	a.watchDocument()
	return a
}

// NewWindowless returns task sources and a global object alone, for another kind of loop to drive.
func NewWindowless(options Options) *Agent {
	options.Profile = options.Profile.orDefaults()
	rules := options.Profile.Rules
	a := &Agent{options: options, Meter: cost.Meter{Prices: options.Prices}, Global: &dom.EventTarget{}}
	a.Loop = &eventloop.Loop{
		Trace:   options.Trace,
		Chooser: options.Chooser,
		Jitter:  cmp.Or(options.Jitter, DefaultJitter),
		Limits:  options.Limits,
		Report:  a.ReportException, ReportBeforeCleanUp: rules.ErrorBeforeMicrotasks,
		AfterCheckpoint: a.notifyAboutRejectedPromises,
	}
	a.Tasks = tasksources.NewSet(a.Loop, options.Profile.Policy)
	a.Timers = tasksources.NewTimers(a.Tasks, rules.Timers)
	a.window = a
	return a
}

// Profile returns the rules that the agent follows.
func (a *Agent) Profile() Profile { return a.options.Profile }

// Work charges for n units of modelled work.
func (a *Agent) Work(kind cost.Kind, n int) { a.Charge(a.Meter.Add(kind, n)) }

// SetHidden hides or shows the window. A hidden one has no frames, and its timers may be throttled.
func (a *Agent) SetHidden(hidden bool) {
	a.Rendering.SetHidden(hidden)
	a.Timers.SetHidden(hidden)
}

// QueueTask queues run on a task source. The name appears in the trace.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-global-task
func (a *Agent) QueueTask(source tasksources.Source, name string, run func()) {
	a.Tasks.Queue(source).Push(tasksources.Task{Name: name, Run: run})
}

// AfterTask adds steps to the end of every task, after its microtasks. They must run no callback.
func (a *Agent) AfterTask(steps func()) { a.afterTask = append(a.afterTask, steps) }

// FinishTask runs the steps given to [Agent.AfterTask]. Only a loop that drives the agent itself needs it.
func (a *Agent) FinishTask() {
	for _, steps := range a.afterTask {
		steps()
	}
}

// Step runs the next task with its microtasks, waiting for one if need be.
// It returns false if there will never be one, or the agent was stopped.
func (a *Agent) Step() bool { return a.StepBy(core.Forever) }

// StepBy is like [Agent.Step], but runs no task that would start after the deadline.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (a *Agent) StepBy(deadline time.Duration) bool {
	for a.Err() == nil && a.Now() <= deadline {
		if len(a.workers) > 0 {
			a.mayWaitForWorkers()
		}
		if a.turn() {
			return true
		}
		// 4. With nothing to run, a window is idle.
		if a.Idle.Use() {
			continue
		}
		next := a.nextWakeUp(deadline)
		if next > deadline || next == core.Forever {
			break
		}
		a.SkipTo(next)
	}
	return false
}

// turn runs one task, if any is runnable.
func (a *Agent) turn() bool {
	a.RingAlarms()
	// 2.1-2.3. Choose a task queue, and take its first runnable task.
	task, source, ok := a.Tasks.Next()
	if !ok {
		return false
	}
	// 2.5-2.7. Run it as the currently running task.
	a.startTask(&task, source)
	task.Run()
	// 2.8. Perform a microtask checkpoint.
	a.Checkpoint()
	a.endTask(&task, source)
	return true
}

func (a *Agent) startTask(task *tasksources.Task, source tasksources.Source) {
	a.StartTask(task.Site)
	if a.Trace != nil {
		a.Emit(task.Site, trace.TaskStart{
			Source: source.String(),
			Name:   task.Name,
			Cause:  task.Cause,
			Queued: task.Queued(),
		})
	}
	a.Work(cost.Task, 1)
}

func (a *Agent) endTask(task *tasksources.Task, source tasksources.Source) {
	a.FinishTask()
	if a.Chooser != nil {
		if !task.Quiet {
			a.Affect(eventloop.ScriptState)
		}
		a.Ran(eventloop.Ran{ID: task.ID(), Cause: task.Cause, Source: source.String()})
	}
	if a.Trace != nil {
		pending := a.Rendering != nil && a.Rendering.Pending()
		a.Emit(nil, trace.TaskEnd{Source: source.String(), Name: task.Name, Start: a.TaskStart(), FramePending: pending})
	}
	a.EndTask()
	if a.Rendering != nil {
		a.updateFrameUrgency(source)
	}
}

// nextWork returns when an idle period must end.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (a *Agent) nextWork() time.Duration {
	switch {
	case !a.options.Profile.Rules.IdleFollowsFrames:
		return min(a.NextTimer(), a.Rendering.Due())
	case a.Rendering.Animating():
		return a.Rendering.Due()
	}
	return a.NextTimer()
}

// Run steps until nothing is left to do, and returns why the agent was stopped, if it was.
func (a *Agent) Run() error {
	for a.Step() {
	}
	return a.Err()
}

// RunUntil runs every task that starts by time t, and leaves the clock at t or later.
func (a *Agent) RunUntil(t time.Duration) error {
	for a.StepBy(t) {
	}
	if a.Err() == nil {
		a.SkipTo(t)
	}
	return a.Err()
}
