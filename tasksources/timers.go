package tasksources

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// DefaultClamp is the standard's least timeout for a deeply nested timer.
const DefaultClamp = 4 * time.Millisecond

// An IntervalRule says when an interval's next wait starts.
type IntervalRule uint8

// The standard, Chromium and Firefox each have their own.
const (
	FromEnd   IntervalRule = iota // when the handler returns
	OnGrid                        // on a fixed grid, dropping the ticks that were missed
	FromStart                     // when the handler began
)

// TimerRules are the points on which browsers differ about timers.
type TimerRules struct {
	// ClampAbove is the nesting level above which timeouts are clamped: 5 in the standard.
	ClampAbove int
	// Clamp is the least timeout above that level; [DefaultClamp] if zero. A negative one clamps nothing.
	Clamp time.Duration
	// MicrotasksInheritLevel gives a timer set in a timer's microtask that timer's nesting level.
	MicrotasksInheritLevel bool
	// DueBetweenTasks queues a delayed timer only between tasks, so that what
	// the running task queues, a 0 ms timer too, overtakes an overdue timer.
	DueBetweenTasks bool
	// InDeadlineOrder never lets a timer pass one that was due before it, and
	// queues a 0 ms timer at once. The standard allows more.
	InDeadlineOrder bool
	// Batch, if positive, runs the timers that are due together, for up to this long, before any other task.
	Batch     time.Duration
	Intervals IntervalRule
	// LeastRepeat is the least wait of an interval after its first tick.
	LeastRepeat time.Duration
	// RepeatClampAbove, if positive, is a lower nesting level above which those waits are clamped.
	RepeatClampAbove int
	// HiddenWakeUp, if positive, lets a hidden page's delayed timers run only at multiples of it.
	HiddenWakeUp time.Duration
	// IntensiveWakeUp, if positive, takes its place for clamped timers once the page has been hidden that long.
	IntensiveWakeUp time.Duration
}

func (r *TimerRules) leastRepeat(level int) time.Duration {
	if r.RepeatClampAbove > 0 && level > r.RepeatClampAbove {
		return max(r.LeastRepeat, cmp.Or(r.Clamp, DefaultClamp))
	}
	return r.LeastRepeat
}

// Timers are the timers of one global object.
type Timers struct {
	rules    TimerRules
	loop     *eventloop.Loop
	queue    *Queue
	document *dom.Document
	active   map[int]*timer
	lastID   int
	level    int // the nesting level of the running task. BROWSERS: it does not pass from one window to another.

	batchStart time.Duration
	batchEnd   uint64 // the order of the last task that belongs to the batch

	hidden      bool
	hiddenSince time.Duration
}

type timer struct {
	eventloop.Alarm
	id               int
	handler, onClear func()
	asked, timeout   time.Duration
	due              time.Duration // before any throttling
	pricedBefore     time.Duration // all the priced work before it was set
	repeat, cleared  bool
	level            int
	owner            *Timers
	task             Task
	coming           coming
}

// NewTimers returns timers that queue their tasks in set, for a window's document or, if that is nil, for a worker.
func NewTimers(set *Set, rules TimerRules, document *dom.Document) *Timers {
	set.loop.TimersBetweenTasks = rules.DueBetweenTasks
	return &Timers{rules: rules, loop: set.loop, queue: set.Queue(Timer), document: document, active: map[int]*timer{}}
}

// SetTimeout calls handler once, no sooner than timeout from now, and returns the timer's id.
func (ts *Timers) SetTimeout(handler func(), timeout time.Duration) int {
	return ts.add("setTimeout", &timer{handler: handler, timeout: timeout})
}

// SetInterval calls handler every timeout until the timer is cleared, and returns the timer's id.
func (ts *Timers) SetInterval(handler func(), timeout time.Duration) int {
	return ts.add("setInterval", &timer{handler: handler, timeout: timeout, repeat: true})
}

// Clear cancels a timer of either kind, even if its task is already queued.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#dom-cleartimeout
func (ts *Timers) Clear(id int) {
	if t, ok := ts.active[id]; ok {
		t.cleared = true
		ts.loop.CancelAlarm(&t.Alarm)
		delete(ts.active, id)
		if t.onClear != nil {
			t.onClear()
		}
	}
}

// ClearAll cancels every timer.
func (ts *Timers) ClearAll() {
	for _, id := range slices.Sorted(maps.Keys(ts.active)) {
		ts.Clear(id)
	}
}

// OnClear makes [Timers.Clear] call steps for an active timer, as to free what its handler holds.
func (ts *Timers) OnClear(id int, steps func()) { ts.active[id].onClear = steps }

func (ts *Timers) add(name string, t *timer) int {
	ts.lastID++
	t.id = ts.lastID
	t.Name = name
	t.asked = t.timeout
	t.Site = ts.loop.Site()
	t.owner = ts
	t.coming = coming{ts.queue, &t.task}
	t.task = Task{Name: name, Site: t.Site, Document: ts.document, Cancelled: &t.cleared, Run: t.fire, timer: t}
	t.Ring = t.ring
	t.Payload = &t.coming
	if !ts.loop.InMicrotask() || ts.rules.MicrotasksInheritLevel {
		t.level = ts.level
	}
	if ts.loop.Chooser != nil {
		ts.race(t)
	}
	ts.active[t.id] = t
	ts.initialize(t, ts.loop.Now())
	return t.id
}

// initialize runs the timer initialization steps, with the wait counted from start.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
func (ts *Timers) initialize(t *timer, start time.Duration) {
	t.timeout = ts.clamped(t)
	// 10-11. The task is one level deeper.
	t.level++
	t.task.id = 0
	t.task.Cause = ts.loop.Task()
	t.task.Unordered = t.timeout > 0 || !ts.rules.InDeadlineOrder
	ts.queue.set.prepare(&t.task)
	// 13. Run steps after a timeout.
	t.Timer = t.timeout > 0
	t.due = eventloop.Add(start, t.timeout)
	ts.arm(t)
}

// clamped is steps 4 and 5: a negative timeout is 0, and a deeply nested one is at least the clamp.
func (ts *Timers) clamped(t *timer) time.Duration {
	if t.level > ts.rules.ClampAbove {
		return max(t.timeout, cmp.Or(ts.rules.Clamp, DefaultClamp), 0)
	}
	return max(t.timeout, 0)
}

func (ts *Timers) arm(t *timer) {
	at := t.due
	rules := &ts.rules
	if wakeUp := rules.HiddenWakeUp; ts.hidden && t.timeout > 0 && wakeUp > 0 {
		if rules.IntensiveWakeUp > 0 && t.level > rules.ClampAbove && at >= ts.hiddenSince+rules.IntensiveWakeUp {
			wakeUp = rules.IntensiveWakeUp
		}
		at = eventloop.Add(at, wakeUp-1).Truncate(wakeUp)
	}
	if !t.task.isCancelled() {
		ts.loop.SetAlarm(&t.Alarm, at)
	}
}

// SetHidden starts or ends the throttling of a hidden page.
func (ts *Timers) SetHidden(hidden bool) {
	ts.hiddenSince = ts.loop.Now()
	ts.hidden = hidden
	for _, id := range slices.Sorted(maps.Keys(ts.active)) {
		if t := ts.active[id]; t.IsSet() {
			ts.arm(t)
		}
	}
}

// mayPass reports whether t can run before a timer that was due earlier. The
// standard forbids that only if the other is of the same global object, and started first with no longer a timeout.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout
func (t *timer) mayPass(earlier *timer) bool {
	if t.owner.rules.InDeadlineOrder {
		return false
	}
	return earlier.owner != t.owner || earlier.task.id > t.task.id || earlier.timeout > t.timeout
}

func (t *timer) ring() { t.owner.queue.Push(t.task) }

// fire is the timer's task: step 9 of the initialization steps.
func (t *timer) fire() {
	ts := t.owner
	began := t.owner.loop.Now()
	ts.level = t.level
	t.timeout = max(t.timeout, ts.rules.leastRepeat(t.level))
	keepPhase := t.repeat && ts.rules.Intervals == OnGrid
	if keepPhase {
		ts.initialize(t, t.lastTick(ts.loop.Now()))
	}
	ts.loop.Call(t.handler)
	ts.level = 0
	switch {
	case !t.repeat:
		delete(ts.active, t.id)
	case !t.cleared && ts.rules.Intervals == FromStart:
		ts.initialize(t, began)
	case !t.cleared && !keepPhase:
		ts.initialize(t, ts.loop.Now())
	}
	ts.continueBatch(began)
}

// continueBatch lifts the queue above all others while it has timers that were due when the batch began.
func (ts *Timers) continueBatch(began time.Duration) {
	q := ts.queue
	if ts.rules.Batch == 0 {
		return
	}
	if q.Priority == Normal {
		ts.batchStart = began
		ts.batchEnd = q.set.taken
	}
	q.Priority = Normal
	if ts.loop.Now()-ts.batchStart >= ts.rules.Batch {
		return
	}
	for i := 0; i < q.Len() && q.tasks.At(i).order <= ts.batchEnd; i++ {
		if !q.tasks.At(i).isCancelled() {
			q.Priority = Highest + 1
			return
		}
	}
}

// lastTick returns the point of an interval's grid that its next wait counts from.
// Chromium drops a tick that would come within a twentieth of the interval.
func (t *timer) lastTick(now time.Duration) time.Duration {
	if t.timeout == 0 {
		return now
	}
	late := now + t.timeout/20 - t.due
	return t.due + late - late%t.timeout
}
