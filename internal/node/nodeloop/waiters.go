package nodeloop

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

const deadlock core.Limit = "endless wait: %v on the main thread was never notified"

// A Waiter waits for a notification at a place in shared memory.
//
// https://tc39.es/ecma262/#sec-waiter-record
type Waiter struct {
	loop     *Loop
	place    any
	notified func(at time.Duration)
}

func (l *Loop) addWaiter(place any, notified func(at time.Duration)) *Waiter {
	w := &Waiter{l, place, notified}
	l.family.waiters[place] = append(l.family.waiters[place], w)
	return w
}

// Withdraw stops waiting, and reports whether that was before any notification.
func (w *Waiter) Withdraw() bool {
	waiters := w.loop.family.waiters
	i := slices.Index(waiters[w.place], w)
	if i < 0 {
		return false
	}
	waiters[w.place] = slices.Delete(waiters[w.place], i, i+1)
	if len(waiters[w.place]) == 0 {
		delete(waiters, w.place)
	}
	return true
}

// Wait blocks the thread at a place, which is any comparable value. It reports whether it was notified in time.
//
// https://tc39.es/ecma262/#sec-dowait
func (l *Loop) Wait(place any, timeout time.Duration) bool {
	start := l.Now()
	until := core.Forever
	if timeout != core.Forever {
		until = eventloop.Add(start, timeout)
	}
	deadline := core.Forever
	if l.Limits.TaskTime > 0 && timeout == core.Forever {
		deadline = eventloop.Add(start, l.Limits.TaskTime) // or else workers that are busy would run for ever
	}
	waiter := l.addWaiter(place, func(at time.Duration) { until = min(until, at) })
	if !l.wait(func() time.Duration { return until }, deadline) {
		l.Exceed(deadlock, "Atomics.wait", l.Site())
	}
	l.Excuse(l.Now() - start)
	return !waiter.Withdraw()
}

// WaitAsync calls back in the poll phase after a notification. It does not keep the thread alive.
func (l *Loop) WaitAsync(place any, notified func()) *Waiter {
	task := tasksources.Task{Name: "Atomics.waitAsync", Site: l.Site(), Run: notified}
	return l.addWaiter(place, func(at time.Duration) { l.Web.Global.QueueAt(at, tasksources.PortMessage, task) })
}

// Notify wakes the oldest waiters at a place, up to a count, and returns how many it woke.
//
// https://tc39.es/ecma262/#sec-atomics.notify
func (l *Loop) Notify(place any, count int) (woken int) {
	for woken < count && len(l.family.waiters[place]) > 0 {
		w := l.family.waiters[place][0]
		w.Withdraw()
		if w.loop.Err() == nil {
			w.notified(l.Now())
			woken++
		}
	}
	return woken
}
