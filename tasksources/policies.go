package tasksources

import (
	"math/rand/v2"
	"slices"
	"time"
)

// A Turn is what a policy knows when more than one queue could run.
type Turn struct {
	Number uint64 // how many tasks have run
	Now    time.Duration
	Ready  []*Queue // the queues with a runnable task; a policy may reorder them
}

// A Policy decides which queue runs next.
type Policy interface {
	// Select returns the queues that may run, at least one, with the preferred
	// one first. A run with no chooser always takes the preferred one.
	Select(Turn) []*Queue
}

// OldestFirst prefers the task that has waited longest, and allows any queue.
type OldestFirst struct{}

// Select implements [Policy].
func (OldestFirst) Select(t Turn) []*Queue { return Prefer(t.Ready, older) }

// HighestFirst prefers the highest [Priority], then the oldest task, and allows
// any queue, as the HTML standard does.
type HighestFirst struct{}

// Select implements [Policy].
func (HighestFirst) Select(t Turn) []*Queue { return Prefer(t.Ready, outranks) }

// StrictPriority allows only the oldest task of the highest [Priority], so a
// busy level starves those below it.
type StrictPriority struct{}

// Select implements [Policy].
func (StrictPriority) Select(t Turn) []*Queue { return Prefer(t.Ready, outranks)[:1] }

// Ranked allows only the oldest task of the first source in its list that has one. Sources that are not listed come
// last, as equals. It ignores each queue's [Priority].
type Ranked []Source

// Select implements [Policy].
func (r Ranked) Select(t Turn) []*Queue {
	rank := func(q *Queue) uint { return uint(slices.Index(r, q.source)) } // -1 becomes the greatest
	return Prefer(t.Ready, func(a, b *Queue) bool { return rank(a) < rank(b) || rank(a) == rank(b) && older(a, b) })[:1]
}

// Weighted prefers a queue drawn at random by the weight of its source, and
// allows any.
type Weighted struct {
	Seed    uint64
	Weights map[Source]uint32 // a source that is not listed weighs 1
}

// Select implements [Policy].
func (w Weighted) Select(t Turn) []*Queue {
	var total uint64
	for _, q := range t.Ready {
		total += w.weight(q)
	}
	if total == 0 {
		return Prefer(t.Ready, older)
	}
	// The draw depends on the turn alone, so one policy can serve many runs at once.
	var random rand.PCG
	random.Seed(w.Seed, t.Number)
	draw := random.Uint64() % total
	i := 0
	for ; draw >= w.weight(t.Ready[i]); i++ {
		draw -= w.weight(t.Ready[i])
	}
	t.Ready[0], t.Ready[i] = t.Ready[i], t.Ready[0]
	return t.Ready
}

func (w Weighted) weight(q *Queue) uint64 {
	if weight, ok := w.Weights[q.source]; ok {
		return uint64(weight)
	}
	return 1
}

// Share prefers one source in a percentage of the turns, drawn at random, and the oldest task of
// the others in the rest. It allows any queue. The standard's example gives [UserInteraction] 75.
type Share struct {
	Seed    uint64
	Source  Source
	Percent int
}

// Select implements [Policy].
func (s Share) Select(t Turn) []*Queue {
	var random rand.PCG
	random.Seed(s.Seed, t.Number)
	favoured := int(random.Uint64()%100) < s.Percent
	return Prefer(t.Ready, func(a, b *Queue) bool {
		if (a.source == s.Source) != (b.source == s.Source) {
			return (a.source == s.Source) == favoured
		}
		return older(a, b)
	})
}

// Prefer moves the best of the queues to the front, and returns them all.
func Prefer(queues []*Queue, better func(a, b *Queue) bool) []*Queue {
	for i := 1; i < len(queues); i++ {
		if better(queues[i], queues[0]) {
			queues[0], queues[i] = queues[i], queues[0]
		}
	}
	return queues
}

func older(a, b *Queue) bool { return a.First().order < b.First().order }

func outranks(a, b *Queue) bool {
	return a.Priority > b.Priority || a.Priority == b.Priority && older(a, b)
}
