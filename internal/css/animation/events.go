package animation

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
)

// An event waits for the next frame.
type event struct {
	*dom.Event
	target    dom.Target
	scheduled float64 // on the default timeline
	rank
	owner *dom.Node // if its place in the tree goes before the rank
	path  []int
}

func (an *Animator) queue(a *Animation, e event) {
	an.events = append(an.events, e)
	an.hold(a)
	if !an.window.Rendering.Running(rendering.Animations) {
		an.needFrame()
	}
}

// sendEvents sends them by when they were due, and then in composite order.
func (an *Animator) sendEvents() {
	events := an.events
	an.events = nil
	if len(events) > 1 {
		indices := childIndices{}
		for i := range events {
			events[i].path = indices.pathTo(events[i].owner)
		}
	}
	slices.SortStableFunc(events, func(a, b event) int {
		return cmp.Or(
			cmp.Compare(a.scheduled, b.scheduled),
			cmp.Compare(a.class, b.class),
			slices.Compare(a.path, b.path),
			cmp.Compare(a.order, b.order),
		)
	})
	for _, e := range events {
		an.window.Fire(e.target, e.Event)
	}
}

// childIndices remember where nodes are among their siblings, so that a long list is passed only once.
type childIndices map[*dom.Node]int

// pathTo returns numbers that sort elements in tree order, each with its pseudo-elements before its children.
func (indices childIndices) pathTo(n *dom.Node) (path []int) {
	n, selector := style.Origin(n)
	if selector != "" {
		path = append(path, placeOfPseudoElement(selector))
	}
	for ; n != nil; n = n.ParentOrHost() {
		if _, known := indices[n]; !known && n.Parent() != nil {
			for sibling := range n.Parent().Children() {
				indices[sibling] = len(indices) + 1
			}
		}
		path = append(path, indices[n])
	}
	slices.Reverse(path)
	return path
}
