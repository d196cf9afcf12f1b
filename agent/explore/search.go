package explore

import (
	"context"
	"sync"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/parallel"
)

// workPerRun is the priced work that a search plans for. One that cannot be complete makes fewer runs of a heavier
// page. Priced work follows real time closely enough, and unlike that it repeats.
const workPerRun = 2 * time.Millisecond

type search[T comparable] struct {
	Options
	ctx  context.Context
	run  func(core.Chooser) T
	stop func(T) bool

	report   Report[T]
	found    map[T]int // the index of each outcome
	failures map[string]bool
	stopped  bool
	work     time.Duration // of the present stage
	largest  extent
}

// A result is what is kept of a run.
type result[T any] struct {
	value      T
	steps      []step
	departures []Departure
	branches   []branch
	states     []state
	extent     extent
	work       time.Duration
	overflowed bool
}

var recordings = sync.Pool{New: func() any { return new(recording) }}

// try makes one run, with the answers of a chooser. Several can go on at a time.
func (s *search[T]) try(answers core.Chooser, branching bool) result[T] {
	r := recordings.Get().(*recording)
	defer recordings.Put(r)
	r.reset(answers, branching && !s.BruteForce)
	value := s.run(r)
	kept := result[T]{value, r.steps, r.departures, nil, r.states.reached, r.extent(), r.work, r.overflowed}
	if branching {
		kept.branches = r.branches(!s.BruteForce)
	}
	return kept
}

func (s *search[T]) over() bool { return s.stopped || s.ctx.Err() != nil }

func (s *search[T]) tired() bool { return s.work >= time.Duration(s.MaxRuns)*workPerRun }

// count adds a run to the report, and returns whether its outcome is new.
func (s *search[T]) count(r result[T], known int) (isNew bool) {
	s.report.Runs++
	s.work += r.work
	s.stopped = s.stop(r.value)
	if s.Progress != nil && !s.stopped {
		s.Progress(s.report.Runs, known)
	}
	return s.add(r)
}

func (s *search[T]) add(r result[T]) (isNew bool) {
	if failure := failureOf(r.value); failure != "" {
		s.failures[failure] = true
	}
	n, seen := s.found[r.value]
	if !seen {
		s.found[r.value] = len(s.report.Outcomes)
		s.report.Outcomes = append(s.report.Outcomes, Outcome[T]{r.value, format(r.steps), r.departures})
	} else if len(r.departures) < len(s.report.Outcomes[n].Departures) {
		s.report.Outcomes[n] = Outcome[T]{r.value, format(r.steps), r.departures}
	}
	return !seen
}

func failureOf(value any) string {
	if failing, ok := value.(Failing); ok {
		return failing.Failure()
	}
	return ""
}

// enumerate runs schedules by their number of departures, until it has run all or should give way to samples.
func (s *search[T]) enumerate() {
	f := newFrontier(s.MaxRuns)
	visited := map[uint64]bool{}
	for batch := f.next(); batch != nil; batch = f.next() {
		try := func(i int) result[T] { return s.try(&Replay{steps: batch[i].steps()}, true) }
		left := len(batch)
		for i, r := range parallel.Ordered(s.ctx, len(batch), s.Workers, try) {
			if s.ctx.Err() != nil || s.givesWay(f, batch[i]) {
				break // the run may have been cut short
			}
			left--
			s.largest = s.largest.widen(r.extent)
			for _, b := range unmerged(r.branches, r.states, visited) {
				f.add(batch[i], b)
			}
			if r.overflowed {
				f.drop(batch[i].depth + 1)
			}
			s.count(r, f.size())
			if s.stopped {
				break
			}
		}
		if left > 0 {
			f.drop(batch[0].depth)
		}
		if left > 0 || s.over() {
			break
		}
	}
	s.report.Complete = f.exhausted() && !s.over()
	if !s.report.Complete {
		s.report.Coverage = Coverage{Departures: f.covered(), Tasks: s.largest.tasks, Miss: 1}
	}
}

// givesWay reports whether the enumeration ends before a schedule. One that cannot be complete leaves half of the runs
// to samples.
func (s *search[T]) givesWay(f *frontier, next *schedule) bool {
	switch {
	case s.report.Runs == s.MaxRuns:
		return true
	case s.Exhaustive:
		return false
	case s.tired() && len(s.failures) > 0:
		return true
	case !f.hasDropped():
		return false
	}
	return s.report.Runs >= s.MaxRuns/2 || s.tired() && next.depth > 1
}

// sample spends the runs that are left on random schedules.
func (s *search[T]) sample() {
	if s.Exhaustive || s.tired() && len(s.failures) > 0 {
		return
	}
	s.work = 0
	c := &s.report.Coverage
	var toShrink []result[T]
	try := func(i int) result[T] { return s.try(newSampler(i, s.largest), false) }
	for _, r := range parallel.Ordered(s.ctx, s.MaxRuns-s.report.Runs, s.Workers, try) {
		if s.ctx.Err() != nil {
			break
		}
		if failure := failureOf(r.value); failure != "" && !s.failures[failure] {
			toShrink = append(toShrink, r)
		}
		c.Samples++
		if s.count(r, s.MaxRuns) {
			c.New++
		}
		if s.stopped || s.tired() && (len(s.failures) > 0 || c.Samples >= samplesFor(c.Tasks)) {
			break
		}
	}
	c.Miss = missChance(c.Tasks, c.Samples)
	s.work = 0
	for _, r := range toShrink[:min(len(toShrink), maxShrunk)] {
		s.add(s.shrink(r))
	}
}
