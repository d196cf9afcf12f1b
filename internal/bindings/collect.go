package bindings

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/dom/elements"
	"github.com/loopsim/loopsim/internal/engine"
)

// nodeWrappers are the nodes that have an object. Go holds each object, because
// a script that has any node of a tree can walk to all the others.
type nodeWrappers struct {
	all       []*dom.Node
	survivors int // of the last collection
}

// collectFrom is how many objects for nodes make a collection worth its time.
const collectFrom = 20_000

// A holder is a native value through which a script can get at nodes.
type holder interface{ heldNodes() []*dom.Node }

// collectNodes frees the objects of trees that are out of the document and out of every script's reach.
func (r *Realm) collectNodes() {
	if len(r.nodes.all) < collectFrom+2*r.nodes.survivors {
		return
	}
	held := map[*dom.Node]bool{r.agent.Document.Node: true}
	for o := range r.rt.Objects() {
		if h, ok := o.Native.(holder); ok {
			for _, n := range h.heldNodes() {
				held[outermost(n)] = true
			}
		}
	}
	var groups [][]*engine.Ref
	groupOf := map[*dom.Node]int{}
	for _, n := range r.nodes.all {
		if n.IsConnected() && n.Document() == r.agent.Document {
			continue
		}
		root := outermost(n)
		if _, seen := groupOf[root]; !seen && !held[root] {
			if held[root] = dom.Find(root.ShadowIncluding(), elements.Retained) != nil; !held[root] {
				groupOf[root], groups = len(groups), append(groups, nil)
			}
		}
		if !held[root] {
			groups[groupOf[root]] = append(groups[groupOf[root]], r.wrapperOf(n).pin)
		}
	}
	r.rt.Collect(groups)
	r.nodes.all = slices.DeleteFunc(r.nodes.all, func(n *dom.Node) bool {
		freed := r.wrapperOf(n).pin.Released()
		if freed {
			n.EventTarget = dom.EventTarget{}
		}
		return freed
	})
	r.nodes.survivors = len(r.nodes.all)
}

// outermost returns the node that stands for all that can be reached from n.
func outermost(n *dom.Node) *dom.Node {
	for n != nil && n.Root().Owner() != nil {
		n = n.Root().Owner()
	}
	if n == nil {
		return nil
	}
	return n.Root()
}
