package nodeloop

import (
	"fmt"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// Node's order is fixed once the clock's readings and the thread pool's timing
// are. So its open choices are only these: the process may be fast, or held up before
// it reads the clock, and the pool's threads may be early or late (see pool.go
// and effects.go).

// startLoop lets time pass between the main script and the first turn. In real
// runs that is more often than not enough for a 1 ms timer to fall due.
func (l *Loop) startLoop() {
	candidates := []core.Candidate{
		{Label: "the clock ticks before the loop starts", Delay: millisecond},
		{Label: "the loop starts before the clock ticks"},
	}
	if l.nextTimer() > l.Now()+millisecond {
		candidates = candidates[:1]
	}
	l.endCallback()
	l.stall(candidates)
}

// mayStallBefore offers hold-ups that would change a new timer's place among the others.
func (l *Loop) mayStallBefore(t *Timer) {
	if l.Chooser == nil {
		return
	}
	candidates := []core.Candidate{{Label: "the clock has not ticked", Site: t.site}}
	now := l.Now().Truncate(millisecond)
	for _, other := range l.waitingTimers() {
		tie := other.since - (now + t.delay)
		stalls := []time.Duration{tie, tie + millisecond} // t is due with the other, or a tick after it
		if other.repeats {
			stalls = slices.Insert(stalls, 0, millisecond) // or after one of its later turns
		}
		for _, stall := range stalls {
			if other != t && stall <= l.Jitter && stall > candidates[len(candidates)-1].Delay {
				candidates = append(candidates, core.Candidate{
					Label: fmt.Sprintf("the clock gains %v just before %s", stall, t.name),
					Site:  t.site,
					Delay: stall,
				})
			}
		}
	}
	l.stall(candidates)
}

// mayStallUntilTimers offers hold-ups after which more timers are due in this phase.
func (l *Loop) mayStallUntilTimers() {
	if l.Chooser == nil {
		return
	}
	candidates := []core.Candidate{{Label: "the timers phase starts at once"}}
	waiting := l.waitingTimers()
	// otherwise the loop would only sleep until the first timer
	busy := l.mustNotSleep() || len(l.requests)+len(l.queued) > 0 || !l.alive()
	for i, t := range waiting {
		stall := max(t.since, l.nextTimer()) - l.Now()
		matters := busy || i > 0 && t.since > waiting[0].since
		if matters && stall <= l.Jitter && stall > candidates[len(candidates)-1].Delay {
			candidates = append(candidates, core.Candidate{
				Label: t.name + " is already due at the timers phase",
				Site:  t.site,
				Delay: stall,
			})
		}
	}
	l.stall(candidates)
}

func (l *Loop) stall(candidates []core.Candidate) {
	l.SkipTo(l.Now() + candidates[l.Choose(core.ClockTick, candidates)].Delay)
}
