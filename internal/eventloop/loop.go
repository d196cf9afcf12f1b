// Package eventloop is what every event loop shares: the virtual clock, the
// microtask queue, the clean-up after a callback, limits and open choices.
//
// Time moves in two ways only. [Loop.Charge] moves it by the cost of work, and
// [Loop.SkipTo] moves it over a stretch in which the loop has nothing to do.
package eventloop

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/trace"
)

// A Loop is the state that tasks and microtasks run on. The zero value is ready to use.
// The package that builds an event loop from it sets the fields before the first task.
type Loop struct {
	ID      int           // the agent's number in trace events
	Trace   trace.Reader  // nil keeps nothing
	Chooser core.Chooser  // nil takes the default of every choice
	Jitter  time.Duration // how late a chooser may make a task
	Noise   *Noise        // nil for none
	Limits  core.Limits
	Meter   cost.Meter // counts the work that the loop has been charged for
	// StepLimit, unless it is zero, bounds the work of the platform in one task: see [Loop.Toil].
	StepLimit int

	// Document is the document whose work is being done, for trace events. It is nil for the top-level one.
	Document *trace.Document

	// Where returns the place in the running script, if a script engine is attached.
	Where func() *trace.Site
	// Inspector, unless it is nil, is shown more than the trace has.
	Inspector Inspector
	// Stack returns the places in the running scripts, innermost first, once an inspector's loop has an engine.
	Stack func(limit int) []*trace.Site
	// Heap is that engine's, if the chooser is a [Watcher].
	Heap Heap
	// Carrying tells that engine of each change to [Loop.Carried].
	Carrying func(state any)
	// Report reports an exception that no callback caught.
	Report func(error)
	// ReportBeforeCleanUp puts a callback's exception before its microtasks, as browsers do.
	ReportBeforeCleanUp bool
	// ManualCheckpoints keeps a callback's return from running the microtasks, as in Node.
	ManualCheckpoints bool
	// TimersBetweenTasks keeps a timer that falls due during a task from ringing until that task ends.
	TimersBetweenTasks bool
	// FirstRelease says that the chooser replays a schedule of the first release, and so counts that release's choices.
	FirstRelease bool
	// OnMicrotask, if set, is told of each microtask that is queued.
	OnMicrotask func()
	// AfterCheckpoint runs each time that the microtask queue has been drained.
	AfterCheckpoint func()
	// Pause lets other agents catch up, once work has moved the clock past PauseAt.
	Pause   func()
	PauseAt time.Duration

	now       time.Duration
	err       error
	task      uint64 // the number of the running task, or of the last one
	inTask    bool
	taskStart time.Duration
	excused   time.Duration // how much of its time does not count towards the limit
	priced    time.Duration // the meter's total at that time
	toil      time.Duration // of the running task
	origin    *trace.Site   // of the running microtask or task
	effects   Effects
	confined  confinement
	stalled   int // tasks in a row that started at taskStart

	microtasks    Ring[Microtask]
	cleanUps      Ring[func()]
	checkpointing bool
	depth         int // callbacks on the stack
	thrown        error
	carried       any

	recentMicrotasks recentPayloads[trace.Microtask]
	recentCallbacks  recentPayloads[trace.Callback]

	parallel, timers alarmHeap
	alarmCount       uint64
	ringing          bool

	inspection
	invokers

	interactions         int
	afterTask, afterExit []func()
	gaps                 map[string]bool // the texts that have been noted, by any loop of the page
}

// Now returns the virtual time since navigation.
func (l *Loop) Now() time.Duration { return l.now }

// Charge declares that the running code takes d of virtual time.
func (l *Loop) Charge(d time.Duration) {
	l.now = Add(l.now, max(d, 0))
	if l.inTask && exceeds(l.now-l.taskStart-l.excused, l.Limits.TaskTime) {
		l.Exceed(core.TaskTimeLimit, l.Limits.TaskTime, l.Site())
	}
	if l.Pause != nil && l.now > l.PauseAt {
		l.Pause()
	}
}

// Excuse keeps a time that the running task has spent waiting from counting towards its limit.
func (l *Loop) Excuse(d time.Duration) { l.excused += d }

// Work charges for n units of modelled work.
func (l *Loop) Work(kind cost.Kind, n int) {
	if each := toils[kind]; each > 0 {
		l.Toil(time.Duration(n) * each)
	}
	l.Charge(l.Meter.Add(kind, n))
}

// SkipTo moves the clock of an idle loop forward to t.
func (l *Loop) SkipTo(t time.Duration) { l.now = max(l.now, t) }

// Add returns t + d, or a time that is never
// reached if the sum is out of range.
func Add(t, d time.Duration) time.Duration { return t + min(d, core.Forever-1-t) }

// Task returns the number of the running task, or 0 between tasks.
func (l *Loop) Task() uint64 {
	if !l.inTask {
		return 0
	}
	return l.task
}

// Interactions returns how many clicks and key presses have begun.
func (l *Loop) Interactions() int { return l.interactions }

// NewInteraction returns the number of the user's next click or key press.
func (l *Loop) NewInteraction() int {
	l.interactions++
	return l.interactions
}

// Turns returns the number of tasks that have started.
func (l *Loop) Turns() uint64 { return l.task }

// StartTask makes a new task the currently running one.
func (l *Loop) StartTask(site *trace.Site) {
	if l.now > l.taskStart {
		l.stalled = 0
	}
	l.stalled++
	if exceeds(l.stalled, l.Limits.StalledTasks) {
		l.Exceed(core.StalledTasksLimit, l.Limits.StalledTasks, site)
	}
	l.task++
	l.inTask = true
	l.taskStart = l.now
	l.excused = 0
	l.toil = 0
	l.priced = l.Meter.Total
	if l.Noise != nil {
		l.Meter.Noise = l.Noise.slowdown()
	}
	l.origin = site
	l.effects = 0
	l.announced = false
}

// TaskStart returns when the running task, or the last one, started.
func (l *Loop) TaskStart() time.Duration { return l.taskStart }

// Estimated returns how much of that task's time has come from prices.
func (l *Loop) Estimated() time.Duration { return l.Meter.Total - l.priced }

// EndTask ends the running task.
func (l *Loop) EndTask() { l.inTask = false }

// Site returns the place in the running script, or nil if none is running.
func (l *Loop) Site() *trace.Site {
	if l.Where == nil {
		return nil
	}
	return l.Where()
}

// Emit passes an event to the trace's reader, stamped with the time, the agent, the task and the document.
func (l *Loop) Emit(site *trace.Site, data trace.Payload) {
	if l.Trace != nil {
		l.watched = 0
		l.Trace(trace.Event{Time: l.now, Agent: l.ID, Task: l.Task(), Site: site, Document: l.Document, Data: data})
	}
}

// Stop ends the loop for good: no further task, microtask or callback starts.
// The first reason given is the one that [Loop.Err] returns.
func (l *Loop) Stop(reason error) {
	if l.err == nil {
		l.err = reason
	}
}

// Err returns why the loop was stopped, or nil.
func (l *Loop) Err() error { return l.err }

// Exceed stops the loop because limit, whose value is given, was passed at site.
// If that is nil, the place is where the running microtask or task came from.
func (l *Loop) Exceed(limit core.Limit, value any, site *trace.Site) {
	l.Stop(&core.LimitError{Limit: limit, Value: value, Site: cmp.Or(site, l.origin)})
}

func exceeds[T int | time.Duration](value, limit T) bool { return limit > 0 && value > limit }
