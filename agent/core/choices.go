package core

import (
	"math/rand/v2"

	"github.com/loopsim/loopsim/trace"
)

// ChoiceKind names something that the standard or a profile leaves open.
type ChoiceKind string

// The open choices.
const (
	NextQueue    ChoiceKind = "next queue"     // which task queue runs next
	FramePhase   ChoiceKind = "frame phase"    // where the grid of rendering opportunities starts
	SkipFrame    ChoiceKind = "skip frame"     // whether a rendering opportunity is used
	WaitForFrame ChoiceKind = "wait for frame" // whether tasks wait for the frame that answers an input
)

// A Choice is one open question with at least two answers. The first is the default.
type Choice struct {
	Kind       ChoiceKind
	Candidates []string
}

// A Chooser answers every open choice of a run. Nothing else can make two runs differ.
type Chooser interface {
	// Choose returns an index into c.Candidates, which it must not keep.
	Choose(c Choice) int
}

// Choose returns the index of the candidate that the loop's chooser takes.
func (l *Loop) Choose(kind ChoiceKind, candidates []string) int {
	if l.Chooser == nil || len(candidates) < 2 {
		return 0
	}
	i := l.Chooser.Choose(Choice{kind, candidates})
	l.Emit(trace.Event{Kind: trace.Choice, Name: string(kind), Text: candidates[i]})
	return i
}

// Seeded returns a chooser for one run, which answers at random. Equal seeds give equal answers.
func Seeded(seed uint64) Chooser { return seeded{rand.New(rand.NewPCG(seed, 0))} }

type seeded struct{ *rand.Rand }

func (s seeded) Choose(c Choice) int { return s.IntN(len(c.Candidates)) }
