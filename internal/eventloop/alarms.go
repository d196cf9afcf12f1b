package eventloop

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// An Alarm stands for steps that the standard runs "in parallel": a timer's
// wait, a fetch, the display's next refresh. Ring may queue tasks, but must run
// no callback. Alarms ring in order of time, then of setting.
type Alarm struct {
	Name string      // what is waited for
	Site *trace.Site // the script that asked for it
	Ring func()
	// Payload is for whoever sets the alarm.
	Payload any
	// Timer marks the wait of a timer, which unlike other alarms the loop itself can foresee.
	Timer bool

	at    time.Duration
	order uint64 // 0 if the alarm is not set
}

// At returns the time that the alarm was last set to.
func (a *Alarm) At() time.Duration { return a.at }

// IsSet reports whether the alarm has yet to ring.
func (a *Alarm) IsSet() bool { return a.order > 0 }

// SetAlarm makes a ring at time t, in place of any time that it was set to.
func (l *Loop) SetAlarm(a *Alarm, t time.Duration) {
	l.CancelAlarm(a)
	l.alarmCount++
	a.at = t
	a.order = l.alarmCount
	l.heapOf(a).push(entry{t, a.order, a})
}

// CancelAlarm keeps a from ringing.
func (l *Loop) CancelAlarm(a *Alarm) {
	if a.IsSet() {
		l.heapOf(a).remove(a)
	}
}

// NextAlarm returns the time of the earliest alarm, or [core.Forever].
func (l *Loop) NextAlarm() time.Duration {
	return min(l.parallel.next(), l.timers.next())
}

// NextTimer returns the time of the earliest timer's alarm, or [core.Forever].
func (l *Loop) NextTimer() time.Duration { return l.timers.next() }

// RingAlarms rings the alarms that are due. Calling it before a task is queued
// puts that task behind all that happened in parallel while the loop was busy.
func (l *Loop) RingAlarms() {
	if l.NextAlarm() > l.now || l.ringing {
		return
	}
	l.ringing = true
	for due := l.dueHeap(); due != nil; due = l.dueHeap() {
		a := due.entries[0].alarm
		due.remove(a)
		a.Ring()
	}
	l.ringing = false
}

// dueHeap returns the heap whose first alarm rings next, or nil if none rings now.
func (l *Loop) dueHeap() *alarmHeap {
	timerDue := l.timers.next() <= l.now && (!l.inTask || !l.TimersBetweenTasks)
	switch otherDue := l.parallel.next() <= l.now; {
	case otherDue && (!timerDue || l.TimersBetweenTasks || l.parallel.entries[0].before(l.timers.entries[0])):
		return &l.parallel
	case timerDue:
		return &l.timers
	}
	return nil
}

// AlarmsBy returns the first alarms that are set to a time or earlier, up to a positive limit.
func (l *Loop) AlarmsBy(t time.Duration, limit int) []*Alarm {
	s := selection{last: entry{at: t, order: math.MaxUint64}, limit: limit}
	s.visit(&l.parallel, 0)
	s.visit(&l.timers, 0)
	s.trim()
	alarms := make([]*Alarm, len(s.found))
	for i, e := range s.found {
		alarms[i] = e.alarm
	}
	return alarms
}

func (l *Loop) heapOf(a *Alarm) *alarmHeap {
	if a.Timer {
		return &l.timers
	}
	return &l.parallel
}
