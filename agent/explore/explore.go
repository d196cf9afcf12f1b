// Package explore finds every outcome that a loop's open choices allow, each
// with a schedule that replays it.
//
// It needs only a function from a chooser to an outcome, so it serves a model in
// Go, a Node process and a page alike. Time moves only inside that function.
//
// Schedules with the fewest departures from the default come first. Two tasks
// are tried in both orders only if their effects overlap, and a run that comes
// to the state of an earlier one leads to no further schedules. If there are
// too many even so, the search goes on with samples.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// DefaultMaxRuns bounds a search unless the options give another number.
const DefaultMaxRuns = 5000

// Options configure a search. The bound on lateness is the loop's own Jitter.
type Options struct {
	MaxRuns int // [DefaultMaxRuns] if zero. A few more runs may follow, to shrink a failing schedule.
	Workers int // runs at a time; one for each processor if zero. The report does not depend on it.
	// Exhaustive spends every run on schedules in their order, and none on samples.
	Exhaustive bool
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
	// Coverage is zero if it is true.
	Coverage Coverage
}

// Coverage says how far an incomplete search has got.
type Coverage struct {
	// Departures is the most for which every schedule was run.
	Departures int
	// Samples is how many of the runs were drawn at random, and New how many outcomes only they found.
	Samples, New int
	// Tasks is the most that raced in one run.
	Tasks int
	// Miss bounds the chance that no sample put a given one of those tasks before another that it can precede.
	Miss float64
}

// Settled reports whether more runs are unlikely to find more: every single departure was tried, and enough samples to
// make Miss at most 1% found nothing new.
func (c Coverage) Settled() bool {
	return c.Departures > 0 && c.Samples >= samplesFor(c.Tasks) && c.New == 0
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

// A Failing value can say how its run went wrong, or "". If the values of a search are such, that of a heavy page ends
// sooner once it has a failure, and the schedule of each failure that only a sample has found is shrunk.
type Failing interface{ Failure() string }

// Search calls run once for each schedule, several at a time, and stops early if ctx ends.
// run must build a new loop with the chooser, run it, and return what it did. The default schedule runs first, alone.
func Search[T comparable](ctx context.Context, run func(core.Chooser) T, options Options) Report[T] {
	return SearchUntil(ctx, run, options, func(T) bool { return false })
}

// SearchUntil is like [Search], but ends with the first outcome for which stop returns true.
func SearchUntil[T comparable](
	ctx context.Context, run func(core.Chooser) T, options Options, stop func(T) bool,
) Report[T] {
	options.MaxRuns = cmp.Or(options.MaxRuns, DefaultMaxRuns)
	s := &search[T]{Options: options, ctx: ctx, run: run, stop: stop, found: map[T]int{}, failures: map[string]bool{}}
	s.enumerate()
	if !s.report.Complete && !s.over() {
		s.sample()
	}
	return s.report
}

// ErrIncomplete is what [Check] returns if the invariant held in every run, but schedules were left to try.
var ErrIncomplete = errors.New("the search stopped before it had tried every schedule")

// A verdict is whether a run of [Check] has broken its invariant.
type verdict bool

func (broken verdict) Failure() string {
	if broken {
		return "broken"
	}
	return ""
}

// Check is [Search] for a test: run returns an error if an invariant is broken. Check returns
// the first such error with its schedule, or [ErrIncomplete], or nil if the invariant always holds.
func Check(ctx context.Context, run func(core.Chooser) error, options Options) error {
	report := SearchUntil(ctx,
		func(c core.Chooser) verdict { return run(c) != nil }, options,
		func(broken verdict) bool { return bool(broken) },
	)
	for _, o := range report.Outcomes {
		if o.Value {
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
