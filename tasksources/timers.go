package tasksources

import (
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// ClampedTimeout is the least timeout of a deeply nested timer.
const ClampedTimeout = 4 * time.Millisecond

// TimerRules are the points on which browsers differ about timers.
type TimerRules struct {
	// ClampAbove is the nesting level above which timeouts are clamped: 5 in the standard.
	ClampAbove int
	// MicrotasksInheritLevel gives a timer set in a timer's microtask that timer's nesting level.
	MicrotasksInheritLevel bool
	// DueBetweenTasks queues a delayed timer only between tasks, so that what
	// the running task queues, a 0 ms timer too, overtakes an overdue timer.
	DueBetweenTasks bool
	// IntervalsKeepPhase repeats an interval on a fixed grid, dropping missed
	// ticks. Otherwise the next wait starts when the handler returns.
	IntervalsKeepPhase bool
	// HiddenWakeUp, if positive, lets a hidden page's delayed timers run only at multiples of it.
	HiddenWakeUp time.Duration
	// IntensiveWakeUp, if positive, takes its place for clamped timers once the page has been hidden that long.
	IntensiveWakeUp time.Duration
}

// Timers are the timers of one global object.
type Timers struct {
	rules  TimerRules
	loop   *core.Loop
	queue  *Queue
	active map[int]*timer
	lastID int
	level  int // the nesting level of the running task

	hidden      bool
	hiddenSince time.Duration
}

type timer struct {
	core.Alarm
	id      int
	handler func()
	timeout time.Duration
	due     time.Duration // before any throttling
	repeat  bool
	level   int
	cause   uint64
	cleared bool
}

// NewTimers returns timers that queue their tasks in set.
func NewTimers(set *Set, rules TimerRules) *Timers {
	set.loop.TimersBetweenTasks = rules.DueBetweenTasks
	return &Timers{rules: rules, loop: set.loop, queue: set.Queue(Timer), active: map[int]*timer{}}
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
	}
}

func (ts *Timers) add(name string, t *timer) int {
	ts.lastID++
	t.id, t.Name, t.Site = ts.lastID, name, ts.loop.Site()
	t.Ring = func() {
		ts.queue.Push(Task{Name: name, Site: t.Site, Cause: t.cause, Cancelled: &t.cleared, Run: func() { ts.fire(t) }})
	}
	if !ts.loop.InMicrotask() || ts.rules.MicrotasksInheritLevel {
		t.level = ts.level
	}
	ts.active[t.id] = t
	ts.initialize(t, ts.loop.Now())
	return t.id
}

// initialize runs the timer initialization steps, with the wait counted from start.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
func (ts *Timers) initialize(t *timer, start time.Duration) {
	// 4-5. A negative timeout is 0, and a deeply nested one is at least 4 ms.
	t.timeout = max(t.timeout, 0)
	if t.level > ts.rules.ClampAbove {
		t.timeout = max(t.timeout, ClampedTimeout)
	}
	// 10-11. The task is one level deeper.
	t.level++
	t.cause = ts.loop.Task()
	// 13. Run steps after a timeout.
	t.Timer = t.timeout > 0
	t.due = core.Add(start, t.timeout)
	ts.arm(t)
}

func (ts *Timers) arm(t *timer) {
	at, rules := t.due, &ts.rules
	if wakeUp := rules.HiddenWakeUp; ts.hidden && t.timeout > 0 && wakeUp > 0 {
		if rules.IntensiveWakeUp > 0 && t.level > rules.ClampAbove && at >= ts.hiddenSince+rules.IntensiveWakeUp {
			wakeUp = rules.IntensiveWakeUp
		}
		at = core.Add(at, wakeUp-1).Truncate(wakeUp)
	}
	ts.loop.SetAlarm(&t.Alarm, at)
}

// SetHidden starts or ends the throttling of a hidden page.
func (ts *Timers) SetHidden(hidden bool) {
	ts.hidden, ts.hiddenSince = hidden, ts.loop.Now()
	for _, id := range slices.Sorted(maps.Keys(ts.active)) {
		if t := ts.active[id]; t.IsSet() {
			ts.arm(t)
		}
	}
}

// fire is the timer's task: step 9 of the initialization steps.
func (ts *Timers) fire(t *timer) {
	ts.level = t.level
	keepPhase := t.repeat && ts.rules.IntervalsKeepPhase
	if keepPhase {
		ts.initialize(t, t.lastTick(ts.loop.Now()))
	}
	ts.loop.Call(t.handler)
	ts.level = 0
	switch {
	case !t.repeat:
		delete(ts.active, t.id)
	case !t.cleared && !keepPhase:
		ts.initialize(t, ts.loop.Now())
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
