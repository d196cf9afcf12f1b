package eventloop

import (
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/trace"
)

// Choose returns the index of the candidate that the loop's chooser takes.
func (l *Loop) Choose(kind core.ChoiceKind, candidates []core.Candidate) int {
	if l.Chooser == nil || len(candidates) < 2 {
		return 0
	}
	i := l.Chooser.Choose(core.Choice{Kind: kind, Agent: l.ID, Time: l.now, Candidates: candidates})
	if i > 0 {
		l.Emit(candidates[i].Site, trace.Choice{Kind: string(kind), Answer: candidates[i].Label})
	}
	return i
}

// Effects are the parts of a page that a task has read or changed. Two tasks
// whose effects have nothing in common give the same result in either order.
type Effects uint8

// The effects.
const (
	ScriptState Effects = 1 << iota // anything that a callback can reach
	Lifecycle                       // how far the document has loaded, and who listens for that
)

// Ran describes a task that has ended.
type Ran struct {
	Agent   int
	ID      uint64 // as in a [core.Candidate], or 0
	Turn    uint64
	Cause   uint64 // the turn that asked for it
	Source  string
	Effects Effects
}

// A Watcher is a [core.Chooser] that is also told what each task did, so that it can skip orders that change nothing.
type Watcher interface{ Ran(Ran) }

// Affect adds to the effects of the running task. Every callback affects [ScriptState].
func (l *Loop) Affect(effects Effects) { l.effects |= effects }

// Ran tells the chooser about the running task, which is about to end.
func (l *Loop) Ran(r Ran) {
	if watcher, ok := l.Chooser.(Watcher); ok {
		r.Agent = l.ID
		r.Turn = l.task
		r.Effects = l.effects
		watcher.Ran(r)
	}
}
