package explore

import (
	"math"
	"math/rand/v2"

	"github.com/loopsim/loopsim/agent/core"
)

// Samples are drawn by probabilistic concurrency testing (PCT), with each task as a thread. Every task gets a random
// priority, the highest runs, and at depth-1 random turns the task that would run drops below all others. An order that
// takes depth constraints among n tasks then has a chance of at least 1/n^depth in each sample.
//
// Burckhardt, Kothari, Musuvathi and Nagarakatte, 2010: https://doi.org/10.1145/1736020.1736040

// maxDepth is how many depths the samples take in turn.
const maxDepth = 2

// An extent says how much is open in a run.
type extent struct {
	tasks         int // that raced
	turns, others int // the choices of a task, and of anything else
}

func (e extent) widen(by extent) extent {
	return extent{max(e.tasks, by.tasks), max(e.turns, by.turns), max(e.others, by.others)}
}

// missChance bounds the chance that the samples of depth 1 all miss one order of two tasks.
func missChance(tasks, samples int) float64 {
	chance := 1.0
	for range samples / maxDepth {
		chance *= 1 - 1/float64(max(tasks, 2))
	}
	return chance
}

// samplesFor returns how many samples bring that chance down to 1%. The least is for a run with few tasks but other
// choices, as Node's are.
func samplesFor(tasks int) int {
	const least = 200
	return max(maxDepth*int(math.Ceil(float64(tasks)*math.Log(100))), least)
}

// A sampler answers the choices of one sample.
type sampler struct {
	random     *rand.Rand
	priorities map[thread]int64
	changes    map[int]bool // the turns at which a priority drops
	turn       int
	others     int
}

type thread struct {
	key
	holdUp bool
}

func newSampler(number int, e extent) *sampler {
	s := &sampler{
		random:     rand.New(rand.NewPCG(uint64(number), 0)),
		priorities: map[thread]int64{},
		changes:    map[int]bool{},
		others:     e.others,
	}
	for range number % maxDepth {
		s.changes[s.random.IntN(e.turns+1)] = true
	}
	return s
}

func (s *sampler) Choose(c core.Choice) int {
	if c.Kind != core.NextTask {
		// About two of these depart in a run.
		if s.random.IntN(s.others+3) < 2 {
			return 1 + s.random.IntN(len(c.Candidates)-1)
		}
		return 0
	}
	if s.changes[s.turn] {
		s.priorities[threadOf(c, s.highest(c))] = -int64(s.turn) - 1
	}
	s.turn++
	return s.highest(c)
}

func (s *sampler) highest(c core.Choice) (best int) {
	for i := range c.Candidates {
		t := threadOf(c, i)
		if _, known := s.priorities[t]; !known {
			s.priorities[t] = s.random.Int64()
		}
		if s.priorities[t] > s.priorities[threadOf(c, best)] {
			best = i
		}
	}
	return best
}

func threadOf(c core.Choice, i int) thread {
	return thread{key{c.Agent, c.Candidates[i].Task}, !c.Candidates[i].RunsTask()}
}
