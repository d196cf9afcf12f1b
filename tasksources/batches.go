package tasksources

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// Batches is WebKit's policy, whose event loop is run by a timer. That timer is set when a task or a microtask is
// queued, takes its turn among the page's timers, and runs all the tasks that are queued by then. Frames, input and
// any higher [Priority] stand outside. A chooser may still pick the oldest task.
type Batches struct{}

// Select implements [Policy].
func (Batches) Select(t Turn) []*Queue {
	return Prefer(t.Ready, func(a, b *Queue) bool {
		state := a.set.batch
		if a.Priority != b.Priority || state == nil || state.placeOf(a) == state.placeOf(b) {
			return outranks(a, b)
		}
		return state.placeOf(a).compare(state.placeOf(b)) < 0
	})[:1]
}

// A place is one among the timers: by time, and then by when it was taken.
type place struct {
	at time.Duration
	id uint64
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.at, other.at), cmp.Compare(p.id, other.id))
}

// batch is the state behind [Batches]. A pass runs the timers that are due as it starts, the loop's own among them.
// Before the next pass, a drain runs the tasks of [Queue.BetweenPasses] that are queued as it starts.
type batch struct {
	next  place // of the loop's timer
	isSet bool  // whether that is set

	passEnd       place
	end, drainEnd uint64 // the order of the last task of the running batch, and of the running drain
	drained       bool   // whether no pass has started since that drain
}

func (q *Queue) isBatched() bool {
	return q.Priority == Normal && q.source != Timer && q.source != Rendering && !q.BetweenPasses
}

func (b *batch) placeOf(q *Queue) place {
	switch t := q.First(); {
	case t.timer != nil:
		return place{t.timer.At(), t.id}
	case q.BetweenPasses && t.order <= b.drainEnd, q.isBatched() && t.order <= b.end:
		return place{}
	case q.BetweenPasses && b.drained:
		return place{at: core.Forever}
	case q.BetweenPasses:
		return b.passEnd
	case q.isBatched() && b.isSet:
		return b.next
	default:
		return place{t.queued, t.id}
	}
}

func (s *Set) present() place { return place{s.loop.Now(), s.count} }

// schedule sets the loop's timer, unless it is set.
func (b *batch) schedule(s *Set) {
	if !b.isSet {
		b.next = s.present()
		b.isSet = true
	}
}

// take notes that the first task of a queue is about to run.
func (b *batch) take(q *Queue) {
	own := b.placeOf(q)
	order := q.First().order
	if (q.isBatched() || q.source == Timer) && own.compare(b.passEnd) > 0 {
		b.passEnd = q.set.present()
		b.drained = false
	}
	switch {
	case q.BetweenPasses && order > b.drainEnd:
		b.drainEnd = q.set.count
		b.drained = true
	case q.isBatched() && order > b.end:
		b.end = q.set.count
		b.isSet = false
	case q.source == Timer && own.compare(b.next) > 0:
		b.isSet = false // the loop's timer has fired, and found no task
	}
}
