package core

import (
	"cmp"
	"container/heap"
	"slices"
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
	order uint64
	place int // 1 + the index in its heap, or 0 if the alarm is not set
}

// At returns the time that the alarm was last set to.
func (a *Alarm) At() time.Duration { return a.at }

// IsSet reports whether the alarm has yet to ring.
func (a *Alarm) IsSet() bool { return a.place > 0 }

// SetAlarm makes a ring at time t, in place of any time that it was set to.
func (l *Loop) SetAlarm(a *Alarm, t time.Duration) {
	l.CancelAlarm(a)
	l.alarmCount++
	a.at, a.order = t, l.alarmCount
	heap.Push(l.heapOf(a), a)
}

// CancelAlarm keeps a from ringing.
func (l *Loop) CancelAlarm(a *Alarm) {
	if a.IsSet() {
		heap.Remove(l.heapOf(a), a.place-1)
	}
}

// NextAlarm returns the time of the earliest alarm, or [Forever].
func (l *Loop) NextAlarm() time.Duration {
	return min(l.parallel.next(), l.timers.next())
}

// NextTimer returns the time of the earliest timer's alarm, or [Forever].
func (l *Loop) NextTimer() time.Duration { return l.timers.next() }

// RingAlarms rings the alarms that are due. Calling it before a task is queued
// puts that task behind all that happened in parallel while the loop was busy.
func (l *Loop) RingAlarms() {
	if l.NextAlarm() > l.now || l.ringing {
		return
	}
	l.ringing = true
	for due := l.dueHeap(); due != nil; due = l.dueHeap() {
		heap.Pop(due).(*Alarm).Ring()
	}
	l.ringing = false
}

// dueHeap returns the heap whose first alarm rings next, or nil if none rings now.
func (l *Loop) dueHeap() *alarmHeap {
	timerDue := l.timers.next() <= l.now && (!l.inTask || !l.TimersBetweenTasks)
	switch otherDue := l.parallel.next() <= l.now; {
	case otherDue && (!timerDue || l.TimersBetweenTasks || l.parallel[0].before(l.timers[0])):
		return &l.parallel
	case timerDue:
		return &l.timers
	}
	return nil
}

// AlarmsBy returns the first alarms that are set to a time or earlier, up to a limit.
func (l *Loop) AlarmsBy(t time.Duration, limit int) []*Alarm {
	found := l.timers.collect(l.parallel.collect(nil, 0, t), 0, t)
	slices.SortFunc(found, func(a, b *Alarm) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.order, b.order)) })
	return found[:min(len(found), limit)]
}

func (h alarmHeap) collect(found []*Alarm, i int, t time.Duration) []*Alarm {
	if i >= len(h) || h[i].at > t {
		return found
	}
	return h.collect(h.collect(append(found, h[i]), 2*i+1, t), 2*i+2, t)
}

func (l *Loop) heapOf(a *Alarm) *alarmHeap {
	if a.Timer {
		return &l.timers
	}
	return &l.parallel
}

func (a *Alarm) before(b *Alarm) bool { return a.at < b.at || a.at == b.at && a.order < b.order }

type alarmHeap []*Alarm

func (h alarmHeap) next() time.Duration {
	if len(h) == 0 {
		return Forever
	}
	return h[0].at
}

func (h alarmHeap) Len() int           { return len(h) }
func (h alarmHeap) Less(i, j int) bool { return h[i].before(h[j]) }

func (h alarmHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i+1, j+1
}

func (h *alarmHeap) Push(x any) {
	*h = append(*h, x.(*Alarm))
	x.(*Alarm).place = len(*h)
}

func (h *alarmHeap) Pop() any {
	last := len(*h) - 1
	a := (*h)[last]
	(*h)[last], a.place = nil, 0
	*h = (*h)[:last]
	return a
}
