package nodeloop

import (
	"fmt"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// Threads race only where they communicate. There a thread may be held up, until just after something that another
// thread is about to do, or for as long as the jitter allows.

// margin is how long another thread is given to do what it was about to.
const margin = 2 * millisecond

// holdUps are those of a thread's latest spell, which lasts twice the jitter. Together they stay within the jitter.
type holdUps struct {
	spellEnd time.Duration
	heldFor  time.Duration
}

// mayBeHeldUpOnce is for the steps that every thread takes, which would otherwise multiply the schedules.
func (l *Loop) mayBeHeldUpOnce(when string) {
	if l.heldFor == 0 || l.Now() >= l.spellEnd {
		l.mayBeHeldUp(when)
	}
}

// meetOthers lets the other threads catch up before a poll phase. Their messages may overtake the loop's own work.
func (l *Loop) meetOthers() {
	if len(l.family.Members) == 0 {
		return
	}
	justPosted := slices.ContainsFunc(l.family.Members, func(w *Loop) bool {
		return w != l && w.wake == nil && w.communicated > l.communicated && w.communicated <= l.Now()
	})
	switch {
	case l.nextTimer() <= l.Now()+l.Jitter || len(l.requests)+len(l.queued) > 0 || l.mustNotSleep():
		l.mayBeHeldUpOnce("before it polls")
	case justPosted && l.heldFor == 0 && margin <= l.Jitter:
		// Ports are served by age, so a thread that wakes late may hear a later message first.
		l.communicated = l.Now()
		l.holdUp("before it polls", []time.Duration{margin})
	}
	l.Pause()
}

// ObserveStart says that a script listens for the start of this worker, whose time then matters.
func (l *Loop) ObserveStart() { l.startObserved = true }

// ObserveExit does the same for its exit.
func (l *Loop) ObserveExit() { l.exitObserved = true }

func (l *Loop) mayBeHeldUp(when string) {
	if l.Chooser == nil {
		return
	}
	if l.Now() >= l.spellEnd {
		l.holdUps = holdUps{spellEnd: l.Now() + 2*l.Jitter}
	}
	l.holdUp(when, l.delaysPastOthers(l.Jitter-l.heldFor))
}

func (l *Loop) holdUp(when string, delays []time.Duration) {
	if l.Chooser == nil || len(delays) == 0 {
		return
	}
	name := "the main thread"
	if l != l.family.main {
		name = fmt.Sprint("worker ", l.ID)
	}
	site := l.Site()
	candidates := []core.Candidate{{Label: name + " is not held up " + when, Site: site}}
	for _, delay := range delays {
		label := fmt.Sprintf("%s is held up for %v %s", name, delay, when)
		candidates = append(candidates, core.Candidate{Label: label, Site: site, Delay: delay})
	}
	delay := candidates[l.Choose(core.ClockTick, candidates)].Delay
	if delay == 0 {
		return
	}
	if l.heldFor == 0 {
		l.spellEnd = l.Now() + 2*l.Jitter
	}
	l.heldFor += delay
	l.SkipTo(l.Now() + delay)
	l.Pause()
}

// delaysPastOthers returns, in order, the delays that would let other threads go first. The longest is the limit.
func (l *Loop) delaysPastOthers(limit time.Duration) (delays []time.Duration) {
	past := func(t time.Duration) {
		if wait := max(t-l.Now(), 0); wait < limit {
			delays = append(delays, min(wait.Truncate(millisecond)+margin, limit), limit)
		}
	}
	for _, other := range append([]*Loop{l.family.main}, l.family.Members...) {
		if other == l {
			continue
		}
		past(other.nextActivity())
		for _, timer := range other.waitingTimers() {
			past(timer.since)
		}
	}
	slices.Sort(delays)
	return slices.Compact(delays)
}
