package explore

import (
	"hash/maphash"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// Two runs are in the same state if they were so before a stretch of confined tasks, have run the same ones in it, and
// have the same heap and the same time to the millisecond. Such tasks change nothing else, so the rest of the model
// need not be looked at. Only the first run to reach a state goes on to branch.

// A state is where a run has come to after some number of tasks.
type state struct {
	hash uint64
	at   int
}

// states follows one run.
type states struct {
	before  uint64 // a hash of all that came before the stretch, and of the quiet tasks in it
	set     uint64 // the sum of the hashes of its confined tasks
	order   uint64
	length  int
	reached []state
}

var seed = maphash.MakeSeed() // hashes are only compared, so no output depends on it

func hash[T comparable](earlier uint64, then T) uint64 {
	return maphash.Comparable(seed, struct {
		earlier uint64
		then    T
	}{earlier, then})
}

// endStretch notes something that is not confined.
func (s *states) endStretch(what uint64) {
	*s = states{before: hash(s.before, [2]uint64{s.order, what}), reached: s.reached}
}

func (s *states) depart(c core.Choice, taken int) {
	if c.Kind != core.NextTask || !c.Candidates[taken].RunsTask() {
		s.endStretch(hash(hash(uint64(taken), c.Kind), c.Time))
	}
}

// after notes a task, and the state that it has left if that is wanted and could be another run's too.
func (s *states) after(ran eventloop.Ran, at int, wanted bool) {
	switch {
	case ran.Agent == 0 && ran.Key != 0:
		s.set += hash(0, ran.Key)
		s.order = hash(s.order, ran.Key)
		s.length++
	case ran.Agent == 0 && ran.Effects&eventloop.ScriptState == 0:
		s.before = hash(s.before, ran.Name) // it changes nothing that a confined task reads
	default:
		s.endStretch(hash(hash(ran.ID, ran.Agent), ran.Start))
	}
	if wanted && s.length > 1 && ran.Heap != nil {
		if heap, ok := ran.Heap.Fingerprint(); ok {
			now := uint64(ran.End / time.Millisecond)
			s.reached = append(s.reached, state{hash(s.before, [3]uint64{s.set, heap, now}), at})
		}
	}
}

// unmerged returns the branches that a run passed before it came to a visited state, and visits those on its way there.
func unmerged(branches []branch, reached []state, visited map[uint64]bool) []branch {
	for _, s := range reached {
		if visited[s.hash] {
			return slices.DeleteFunc(branches, func(b branch) bool { return b.at >= s.at })
		}
		visited[s.hash] = true
	}
	return branches
}
