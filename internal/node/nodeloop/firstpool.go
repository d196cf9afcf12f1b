package nodeloop

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// A schedule of the first release counts that release's choices about the pool: as a poll phase starts, each request
// in turn is done or not. They are offered only to replay one.

// runResultsAsFirst is [Loop.runResults] with those choices.
func (l *Loop) runResultsAsFirst() (woken bool) {
	byEnd := func(a, b *request) int { return cmp.Compare(a.done, b.done) }
	var results []*request
	for _, r := range slices.SortedStableFunc(slices.Values(l.requests), byEnd) {
		if l.isDoneAsFirst(r) {
			results = append(results, r)
		}
	}
	for _, r := range results {
		if l.Err() == nil {
			l.callBack(r)
		}
	}
	return len(results) > 0
}

func (l *Loop) isDoneAsFirst(r *request) bool {
	done := core.Candidate{Label: r.name + " is done by this poll phase", Site: r.site}
	late := core.Candidate{Label: r.name + " is not done by this poll phase", Site: r.site}
	if r.done > l.Now() {
		mayBeEarly := r.misses == 0 && r.done-l.Now() <= l.Jitter
		return mayBeEarly && l.Choose(core.LateResult, []core.Candidate{late, done}) == 1
	}
	if !l.mustNotSleep() && len(l.batch.rest) == 0 && len(l.requests) == 1 {
		late.Delay = max(l.nextTimer()-l.Now(), 0)
	}
	mayMiss := r.misses < maxMisses && late.Delay <= l.Jitter
	if !mayMiss || l.Choose(core.LateResult, []core.Candidate{done, late}) == 0 {
		return true
	}
	r.misses++
	r.done = l.Now() + late.Delay + time.Nanosecond
	return false
}
