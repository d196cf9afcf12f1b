package core

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/trace"
)

// ChoiceKind names something that the standard or a profile leaves open.
type ChoiceKind string

// The open choices.
const (
	// NextTask picks among the tasks that are ready, and those that would be if the ready ones were late.
	// A frame that is passed over in this way is a skipped frame.
	NextTask     ChoiceKind = "next task"
	FramePhase   ChoiceKind = "frame phase"    // where the grid of rendering opportunities starts
	WaitForFrame ChoiceKind = "wait for frame" // whether tasks wait for the frame that answers an input
	WorkersAhead ChoiceKind = "workers"        // whether workers get ahead of a window that has tasks to run
	NextObserver ChoiceKind = "observer"       // which intersection observer is told first
	ClockTick    ChoiceKind = "clock"          // whether Node is held up before it reads the clock
	LateResult   ChoiceKind = "thread pool"    // whether a result misses one of Node's poll phases
)

// The open choices that only a search takes. A seed has distributions for them instead.
const (
	Speed        ChoiceKind = "speed"         // whether all priced work takes longer, or less long, by [SpeedFactor]
	Stall        ChoiceKind = "stall"         // whether a script is held up before it sets a timer
	SlowResponse ChoiceKind = "slow response" // whether the answer to a script's request takes [Slowness] longer
)

// SpeedFactor is how far a search takes the prices to be out.
const SpeedFactor = 2

// Slowness returns how much longer a slow response takes, for a bound on lateness. That spans several keys of a typist.
func Slowness(jitter time.Duration) time.Duration { return 10 * min(jitter, 50*time.Millisecond) }

// The Source of a [NextTask] candidate is one of these if it is not its task's own.
const (
	HoldUp = "pause" // it runs no task, but lets time pass until one is due
	Wait   = "wait"  // likewise, until something happens that may lead to a task
	Hop    = "hop"   // it can run only because a trip through another process, or the pace of a script, is open
)

// RunsTask reports whether a [NextTask] candidate runs a task, rather than letting time pass.
func (c Candidate) RunsTask() bool { return c.Source != HoldUp && c.Source != Wait }

// A Candidate is one answer to a [Choice].
type Candidate struct {
	Label string
	Site  *trace.Site   // the script that it is about, if any
	Delay time.Duration // how far it moves the clock, or for [SlowResponse] how long the response may take

	// For [NextTask], the task's id and its source.
	Task   uint64
	Source string
	// Blocks says that the task cannot be late, and that some other is no candidate until it has run.
	Blocks bool
}

// A Choice is one open question with at least two answers. The first is the default.
type Choice struct {
	Kind       ChoiceKind
	Agent      int
	Time       time.Duration
	Candidates []Candidate
}

// A Chooser answers every open choice of a run. Nothing else can make two runs differ.
type Chooser interface {
	// Choose returns an index into c.Candidates.
	Choose(c Choice) int
}

// Seeded returns a chooser for one run, which answers at random. Equal seeds give equal answers.
// It holds the loop up as [noise.Default] says.
func Seeded(seed uint64) Chooser { return SeededWith(seed, noise.Default().Lateness) }

// SeededWith is like [Seeded], for a loop that is held up by some other distribution of milliseconds.
func SeededWith(seed uint64, lateness noise.Distribution) Chooser {
	return seeded{rand.New(rand.NewPCG(seed, 0)), lateness}
}

type seeded struct {
	*rand.Rand
	lateness noise.Distribution
}

// Choose picks evenly, but takes the default instead if the pick needs a longer hold-up than is drawn.
func (s seeded) Choose(c Choice) int {
	if c.Kind == Speed || c.Kind == Stall || c.Kind == SlowResponse {
		return 0
	}
	i := s.IntN(len(c.Candidates))
	if delay := c.Candidates[i].Delay; delay > 0 {
		heldUp := s.lateness.Quantile(max(s.Float64(), math.SmallestNonzeroFloat64))
		if !(heldUp >= float64(delay)/float64(time.Millisecond)) {
			return 0
		}
	}
	return i
}
