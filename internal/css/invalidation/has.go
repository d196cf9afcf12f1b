package invalidation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/selectors"
)

func (s *Sets) isInHas(f selectors.Feature) bool { return s.effects[f] != nil && s.effects[f].inHas }

// mattersToHas reports whether some subtrees that have come or gone can change the result of a :has().
func (in *Invalidator) mattersToHas(sets *Sets, moved []*dom.Node) bool {
	if sets.anchors == (effect{}) {
		return false
	}
	if sets.hasAnything {
		return true
	}
	isMentioned := func(n *dom.Node) bool { return slices.ContainsFunc(in.featuresOf(n), sets.isInHas) }
	return slices.ContainsFunc(moved, func(root *dom.Node) bool {
		return isMentioned(root) || dom.Find(root.Descendants(), isMentioned) != nil
	})
}

// relativeChanged covers the anchors of :has() that can see an element.
func (in *Invalidator) relativeChanged(e *dom.Node, change *Change) {
	in.anchorsChanged(e.Parent(), previousElement(e), change)
}

// anchorsChanged covers those that can see a place in a parent, after a child that may be nil.
func (in *Invalidator) anchorsChanged(parent, previous *dom.Node, change *Change) {
	if in.relatives.work[parent] == nil {
		in.relatives.add(parent, change)
	}
	if previous != nil && in.siblingReach() > 0 && in.relatives.work[previous] == nil {
		in.relatives.add(previous, change)
	}
}

func (in *Invalidator) siblingReach() (reach int) {
	for _, sets := range in.Sets {
		reach = max(reach, sets.hasSiblings)
	}
	return reach
}

// flushRelatives goes up from each changed place, and at each level back along the siblings.
func (in *Invalidator) flushRelatives() {
	if len(in.relatives.nodes) == 0 {
		return
	}
	reach := in.siblingReach()
	climbed := map[*dom.Node]bool{}
	tried := map[*dom.Node]bool{}
	try := func(e *dom.Node, change *Change) {
		isDue := !tried[e] && dependenciesOf(e)&selectors.OnRelatives != 0
		tried[e] = true
		if !isDue {
			return
		}
		for _, sets := range in.Sets {
			in.apply(&sets.anchors, e, change)
		}
	}
	in.relatives.drain(func(start *dom.Node, changes []*Change) {
		for e := start; e != nil && !climbed[e]; e = e.ParentOrHost() {
			climbed[e] = true
			try(e, changes[0])
			left := reach
			for s := previousElement(e); s != nil && left > 0; s = previousElement(s) {
				if reach == selectors.Unlimited && tried[s] {
					break
				}
				try(s, changes[0])
				left--
			}
		}
	})
}

// losesPlace reports whether a search was to start from one of some nodes that have been removed.
func (in *Invalidator) losesPlace(removed []*dom.Node) bool {
	if len(in.relatives.nodes) == 0 {
		return false
	}
	isStart := func(n *dom.Node) bool { return in.relatives.work[n] != nil }
	return slices.ContainsFunc(removed, func(root *dom.Node) bool {
		return dom.Find(root.ShadowIncluding(), isStart) != nil
	})
}
