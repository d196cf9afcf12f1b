// Package explore finds every outcome that a loop's open choices allow, each
// with a schedule that replays it.
//
// It needs only a function from a chooser to an outcome, so it serves a model in
// Go, a Node process and a page alike. Time moves only inside that function.
//
// Schedules with the fewest departures from the default come first. Two tasks
// are tried in both orders only if their effects overlap, so a task that runs
// no callback and changes nothing that one reads is no branch point.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/parallel"
)

// DefaultMaxRuns bounds a search unless the options give another number.
const DefaultMaxRuns = 5000

// Options configure a search. The bound on lateness is the loop's own Jitter.
type Options struct {
	MaxRuns int // [DefaultMaxRuns] if zero
	Workers int // runs at a time; one for each processor if zero. The report does not depend on it.
	// BruteForce tries every candidate of every choice, even one that cannot change the order.
	BruteForce bool
	// Progress, if set, is called after each run with the number of runs done and of schedules known.
	Progress func(done, known int)
}

// A Report lists the distinct outcomes in the order that they were found, the default first.
type Report[T comparable] struct {
	Outcomes []Outcome[T]
	Runs     int
	// Complete is false if the search stopped while it still had schedules to try.
	Complete bool
}

// An Outcome is a result, with the simplest schedule that was found to give it.
type Outcome[T comparable] struct {
	Value      T
	Schedule   string // for [NewReplay]
	Departures []Departure
}

// A Departure is a choice that a schedule does not answer with its default.
type Departure struct {
	Kind           core.ChoiceKind
	Time           time.Duration
	Taken, Default core.Candidate
}

// A schedule is a node in the tree of those that are known.
type schedule struct {
	parent *schedule
	step   step
	depth  int
}

func (s *schedule) steps() []step {
	steps := make([]step, s.depth)
	for ; s.parent != nil; s = s.parent {
		steps[s.depth-1] = s.step
	}
	return steps
}

// A frontier holds the schedules that are yet to run, by their number of departures.
type frontier struct {
	known   map[schedule]bool
	waiting [][]*schedule
	room    int
	dropped bool
}

func (f *frontier) add(from *schedule, b branch) {
	for from.depth > b.kept {
		from = from.parent
	}
	s := schedule{from, b.step, from.depth + 1}
	switch {
	case f.known[s]:
	case len(f.known) >= f.room:
		f.dropped = true
	default:
		f.known[s] = true
		if s.depth == len(f.waiting) {
			f.waiting = append(f.waiting, nil)
		}
		f.waiting[s.depth] = append(f.waiting[s.depth], &s)
	}
}

// next takes all the schedules that have the fewest departures.
func (f *frontier) next() (batch []*schedule) {
	if i := slices.IndexFunc(f.waiting, func(level []*schedule) bool { return len(level) > 0 }); i >= 0 {
		batch = f.waiting[i]
		f.waiting[i] = nil
	}
	return batch
}

type result[T any] struct {
	value      T
	departures []Departure
	branches   []branch
	overflowed bool
}

var recordings = sync.Pool{New: func() any { return new(recording) }}

// Search calls run once for each schedule, several at a time, and stops early if ctx ends.
// run must build a new loop with the chooser, run it, and return what it did.
func Search[T comparable](ctx context.Context, run func(core.Chooser) T, options Options) Report[T] {
	return SearchUntil(ctx, run, options, func(T) bool { return false })
}

// SearchUntil is like [Search], but ends with the first outcome for which stop returns true.
func SearchUntil[T comparable](
	ctx context.Context, run func(core.Chooser) T, options Options, stop func(T) bool,
) Report[T] {
	var report Report[T]
	f := frontier{
		known:   map[schedule]bool{},
		waiting: [][]*schedule{{{}}},
		room:    cmp.Or(options.MaxRuns, DefaultMaxRuns) - 1,
	}
	found := map[T]int{}
	for batch := f.next(); batch != nil; batch = f.next() {
		try := func(i int) result[T] {
			r := recordings.Get().(*recording)
			defer recordings.Put(r)
			r.reset(batch[i].steps())
			value := run(r)
			return result[T]{value, r.departures, r.branches(!options.BruteForce), r.overflowed}
		}
		for i, r := range parallel.Ordered(ctx, len(batch), options.Workers, try) {
			if ctx.Err() != nil {
				break // the run may have been cut short
			}
			if n, seen := found[r.value]; !seen {
				found[r.value] = len(report.Outcomes)
				report.Outcomes = append(report.Outcomes, Outcome[T]{r.value, format(batch[i].steps()), r.departures})
			} else if len(r.departures) < len(report.Outcomes[n].Departures) {
				report.Outcomes[n] = Outcome[T]{r.value, format(batch[i].steps()), r.departures}
			}
			report.Runs++
			if stop(r.value) {
				return report
			}
			for _, b := range r.branches {
				f.add(batch[i], b)
			}
			f.dropped = f.dropped || r.overflowed
			if options.Progress != nil {
				options.Progress(report.Runs, len(f.known)+1)
			}
		}
	}
	report.Complete = !f.dropped && ctx.Err() == nil
	return report
}

// ErrIncomplete is what [Check] returns if the invariant held in every run, but schedules were left to try.
var ErrIncomplete = errors.New("the search stopped before it had tried every schedule")

// Check is [Search] for a test: run returns an error if an invariant is broken. Check returns
// the first such error with its schedule, or [ErrIncomplete], or nil if the invariant always holds.
func Check(ctx context.Context, run func(core.Chooser) error, options Options) error {
	report := SearchUntil(ctx,
		func(c core.Chooser) bool { return run(c) == nil }, options,
		func(held bool) bool { return !held },
	)
	for _, o := range report.Outcomes {
		if !o.Value {
			replay, _ := NewReplay(o.Schedule)
			failure := cmp.Or(run(replay), errors.New("the failure did not repeat"))
			return fmt.Errorf("schedule %s: %w", o.Schedule, failure)
		}
	}
	if !report.Complete {
		return ErrIncomplete
	}
	return nil
}
