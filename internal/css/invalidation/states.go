package invalidation

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/selectors"
)

// notes are what matches have depended on. Only that can change their results.
type notes struct {
	on     selectors.Dependency
	states []answer
}

type answer struct {
	state string
	holds bool
}

var noted dom.Key[notes]

func dependenciesOf(n *dom.Node) selectors.Dependency {
	if known := noted.Peek(n); known != nil {
		return known.on
	}
	return 0
}

// Depends is part of [dom.MatchObserver].
func (*Invalidator) Depends(n *dom.Node, on selectors.Dependency) { noted.Of(n).on |= on }

// Asked is part of [dom.MatchObserver].
func (in *Invalidator) Asked(e *dom.Node, state string, holds bool) {
	in.hasStates = true
	known := noted.Of(e)
	if i := slices.IndexFunc(known.states, func(a answer) bool { return a.state == state }); i >= 0 {
		known.states[i].holds = holds
	} else {
		known.states = append(known.states, answer{state, holds})
	}
}

// StateChanged follows a change to some state of an element. Those around and in it can follow, as a form does
// with :invalid and the controls of a fieldset do with :disabled.
func (in *Invalidator) StateChanged(e *dom.Node) { in.recheck(e, true) }

func (in *Invalidator) recheck(e *dom.Node, inside bool) {
	if in.hasStates && !slices.Contains(in.rechecks.work[e], inside) {
		in.rechecks.add(e, inside)
	}
}

func (in *Invalidator) flushStates() {
	if len(in.rechecks.nodes) == 0 {
		return
	}
	climbed := map[*dom.Node]bool{}
	insides := in.rechecks.work
	in.rechecks.drain(func(start *dom.Node, inside []bool) {
		for e := start; e != nil && !climbed[e]; e = e.ParentOrHost() {
			climbed[e] = true
			in.askAgain(e)
		}
		if !slices.Contains(inside, true) {
			return
		}
		// A pointer enters a whole line of ancestors, and the outermost covers the others.
		if parent := start.ParentOrHost(); !slices.Contains(insides[parent], true) {
			for e := range start.ShadowIncluding() {
				in.askAgain(e)
			}
		}
	})
}

func (in *Invalidator) askAgain(e *dom.Node) {
	known := noted.Peek(e)
	if known == nil {
		return
	}
	for i, a := range known.states {
		if e.Document().Host().InState(e, a.state) != a.holds {
			known.states[i].holds = !a.holds
			name, _, _ := strings.Cut(a.state, " ")
			in.featureChanged(e, selectors.State, "state", name)
		}
	}
}
