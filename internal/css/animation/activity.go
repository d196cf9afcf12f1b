package animation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// HasPendingActivity reports whether the animation may yet get an event without a call from a script.
func (a *Animation) HasPendingActivity() bool { return a.release != nil || a.notifying || a.queued > 0 }

// Reaches visits the animation's element, the one that gets its events, and the document of its timeline.
func (a *Animation) Reaches(visit func(dom.Target)) {
	if a.effect != nil && a.effect.element != nil {
		visit(a.effect.element)
	}
	visitOrigin(a.owner, visit)
	if a.timeline != nil {
		visit(a.timeline.Document.Node)
	}
}

// ReachedFrom visits the elements that still list the animation.
func (a *Animation) ReachedFrom(visit func(dom.Target)) {
	visitOrigin(a.listedOn, visit)
	if a.owner != nil && slices.Contains(ownedBy(a.owner, a.Kind), a) {
		visitOrigin(a.owner, visit)
	}
}

func visitOrigin(n *dom.Node, visit func(dom.Target)) {
	if element, _ := style.Origin(n); element != nil {
		visit(element)
	}
}
