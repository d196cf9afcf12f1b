package traversal

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// FlatParent returns the parent in the flat tree, in which slots show their assigned nodes.
func FlatParent(n *dom.Node) *dom.Node {
	if slot := n.AssignedSlot(); slot != nil {
		return slot
	}
	if p := n.Parent(); p != nil && p.Shadow() != nil {
		return p.Owner()
	}
	return n.Parent()
}

// FlatChildren yields the children in the flat tree.
//
// https://drafts.csswg.org/css-scoping/#flat-tree
func FlatChildren(n *dom.Node) iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) { eachFlatChild(n, yield) } // which can be inlined, and allocates nothing
}

func eachFlatChild(n *dom.Node, yield func(*dom.Node) bool) {
	if shadow := n.ShadowRoot(); shadow != nil {
		n = shadow
	} else if n.Is("slot") {
		if assigned := n.AssignedNodes(); assigned != nil {
			slices.Values(assigned)(yield)
			return
		}
	}
	n.Children()(yield)
}

// FlatContains reports whether other, which may be nil, is n or is inside n in the flat tree.
func FlatContains(n, other *dom.Node) bool {
	for other != nil && other != n {
		other = FlatParent(other)
	}
	return other != nil
}

// FlattenedNodes returns what a slot shows, with each slot among that replaced by what it shows in turn.
//
// https://dom.spec.whatwg.org/#find-flattened-slotables
func FlattenedNodes(slot *dom.Node) (nodes []*dom.Node) {
	if slot.Root().Shadow() == nil {
		return nil
	}
	for n := range FlatChildren(slot) {
		if n.Is("slot") && n.Root().Shadow() != nil {
			nodes = append(nodes, FlattenedNodes(n)...)
		} else if n.IsElement() || n.Type() == dom.TextNode {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
