package animation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// HasPendingActivity reports whether the animation may yet get an event without a call from a script.
func (a *Animation) HasPendingActivity() bool { return a.Watched() || a.notifying }

// Reaches visits the animation's element.
func (a *Animation) Reaches(visit func(dom.Target)) {
	if e := a.Effect.Target; e != nil {
		visit(e)
	}
}

// ReachedFrom visits the element, if that still lists the animation.
func (a *Animation) ReachedFrom(visit func(dom.Target)) {
	if e := a.Effect.Target; e != nil && stacks.Peek(e) != nil {
		if _, listed := slices.BinarySearchFunc(*stacks.Peek(e), a, compositeOrder); listed {
			visit(e)
		}
	}
}
