package nodeloop

import (
	"slices"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/node/footprint"
)

// A thread makes its system call at some time between a request and its callback. Only a call that conflicts with it
// can tell when. So an effect waits until its own callback or such a rival is due, and then their order is a choice.

// An Effect is a system call.
type Effect struct {
	Footprint func() footprint.Footprint
	Apply     func()
	// Unseen says that its callback only submits more work, so that no script can tell when that ran.
	Unseen bool
}

// maxRivals bounds the effects that are compared with one, so that time grows only with the number of requests.
// With more than that in flight, no search comes near to being complete.
const maxRivals = 32

// ApplyNow makes a system call on the loop's own thread, after those of the pool that get there first.
func (l *Loop) ApplyNow(name string, effect *Effect) {
	if len(l.unapplied) == 0 {
		effect.Apply()
		return
	}
	for len(l.unapplied) > maxRivals && l.unapplied[0].done <= l.Now() {
		l.apply(l.unapplied[0], nil)
	}
	own := &request{callback: callback{name: name}, effect: effect, serial: l.submitted + 1, done: l.Now()}
	l.letRivalsPass(own, nil)
	effect.Apply()
}

// apply makes the effect of a request happen, ahead of those that are known to be behind it.
func (l *Loop) apply(r *request, behind []*request) {
	l.letRivalsPass(r, behind)
	l.unapplied = without(l.unapplied, r)
	r.effect.Apply()
	r.effect = nil
}

// letRivalsPass applies the effects that come before that of a request. Each may change what the others touch.
func (l *Loop) letRivalsPass(r *request, behind []*request) {
	behind = append(slices.Clip(behind), r)
	for rival := l.rivalOf(r, behind); rival != nil; rival = l.rivalOf(r, behind) {
		if l.passes(rival, r, behind) {
			l.apply(rival, behind)
		} else {
			behind = append(behind, rival)
		}
	}
}

// rivalOf returns the oldest request that conflicts with one, and is not known to be behind it.
func (l *Loop) rivalOf(r *request, behind []*request) *request {
	var touched footprint.Footprint
	for _, other := range l.unapplied[:min(len(l.unapplied), maxRivals)] {
		if slices.Contains(behind, other) {
			continue
		}
		if touched == nil {
			touched = r.effect.Footprint()
		}
		if touched.Conflicts(other.effect.Footprint()) {
			return other
		}
	}
	return nil
}

// passes decides whether the effect of a rival comes before that of a request.
func (l *Loop) passes(rival, r *request, behind []*request) bool {
	// Work starts in the order of its submission, so older work that is behind holds a thread meanwhile.
	freeThreads := func(x *request) int {
		free := len(l.threads)
		for _, other := range behind {
			if other.serial < x.serial {
				free--
			}
		}
		return free
	}
	onPool := r.serial <= l.submitted
	switch {
	case freeThreads(rival) <= 0:
		return false
	case onPool && rival.serial < r.serial && freeThreads(r) <= 1:
		return true
	case onPool && rival.effect.Unseen && slices.Contains(l.passedOver, rival):
		return false // the schedule that calls the rival back first has the other order
	}
	usually := rival.endsBefore(r)
	if l.Chooser == nil || l.FirstRelease || (rival.done-r.done).Abs() > l.leeway(rival, r) {
		return usually
	}
	candidates := []core.Candidate{
		{Label: rival.name + " reaches the file before " + r.name, Site: rival.site},
		{Label: rival.name + " reaches the file after " + r.name, Site: rival.site},
	}
	if !usually {
		slices.Reverse(candidates)
	}
	return usually == (l.Choose(core.LateResult, candidates) == 0)
}
