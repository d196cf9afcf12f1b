package tasksources

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// race opens the order of a timer that is about to be set, and those that are waiting. Where timers run by their
// deadlines, that depends on how long the script has taken since those were set.
func (ts *Timers) race(t *timer) {
	loop := ts.loop
	timeout := ts.clamped(t)
	due := eventloop.Add(loop.Now(), timeout)
	t.pricedBefore = loop.Meter.Total
	stalls := []core.Candidate{{Label: "the script goes on"}}
	for _, other := range ts.waitingBy(eventloop.Add(due, loop.Jitter)) {
		if other.timeout <= timeout {
			continue // it comes first, however long the script takes
		}
		if gap := other.due - due; gap.Abs() <= (t.pricedBefore-other.pricedBefore)*(core.SpeedFactor-1) {
			loop.Affect(eventloop.Pace)
		}
		if stall := other.due - due + 1; stall > stalls[len(stalls)-1].Delay {
			label := "the script is held up before it sets a timer, until this one is due first"
			stalls = append(stalls, core.Candidate{Label: label, Site: other.Site, Delay: stall})
		}
	}
	queuedAtOnce := timeout == 0 && ts.rules.DueBetweenTasks
	if ts.rules.InDeadlineOrder && !queuedAtOnce {
		loop.Charge(stalls[loop.Choose(core.Stall, stalls)].Delay)
	}
}

// waitingBy returns the first few timers that have yet to run and are due by a time, soonest first.
func (ts *Timers) waitingBy(at time.Duration) (timers []*timer) {
	for i := range min(ts.queue.Len(), lookAhead) {
		if task := ts.queue.tasks.At(i); task.timer != nil && !task.isCancelled() {
			timers = append(timers, task.timer)
		}
	}
	for _, alarm := range ts.loop.AlarmsBy(at, lookAhead) {
		if c, ok := alarm.Payload.(*coming); ok && c.task.timer != nil {
			timers = append(timers, c.task.timer)
		}
	}
	return timers
}
