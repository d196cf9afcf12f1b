package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/engine"
)

// nodeWrappers are the nodes that have an object. Go holds each object, because
// a script that has any node of a tree can walk to all the others.
type nodeWrappers struct {
	all       []*dom.Node
	survivors int // of the last collection
	churn     int // the budget's, at the last collection
}

// A collection passes over the whole heap, so it is worth its time only after a number of new objects for nodes that
// grows with the heap.
const collectFrom, bytesPerObject = 1000, 4096

// A holder is a native value through which a script can get at nodes.
type holder interface{ heldNodes() []*dom.Node }

// collectNodes frees the objects of trees that are out of the document and out of every script's reach.
func (r *Realm) collectNodes() {
	many := len(r.nodes.all) >= collectFrom+r.rt.HeapSize()/bytesPerObject+2*r.nodes.survivors
	// A single object can keep a large tree.
	large := len(r.nodes.all) > r.nodes.survivors && r.memory.Churn()-r.nodes.churn > r.MemoryLimit/4
	if !many && !large {
		return
	}
	r.nodes.churn = r.memory.Churn()
	r.rt.Collect(nil, nil) // or holders that are garbage themselves would keep their nodes, and put off the next one
	held := map[*dom.Node]bool{r.global.Document.Node: true}
	for o := range r.rt.Objects() {
		if h, ok := o.Native.(holder); ok {
			for _, n := range h.heldNodes() {
				held[outermost(n)] = true
			}
		}
	}
	groups := make([][]*wrapper, 0, len(r.nodes.all))
	groupOf := make(map[*dom.Node]int, len(r.nodes.all))
	for _, n := range r.nodes.all {
		root := outermost(n)
		i, seen := groupOf[root]
		if !seen {
			i = -1
			if !held[root] && dom.Find(root.ShadowIncluding(), elements.Retained) == nil {
				i = len(groups)
				groups = append(groups, nil)
			}
			groupOf[root] = i
		}
		if i >= 0 {
			groups[i] = append(groups[i], r.wrapperOf(n))
		}
	}
	r.rt.Collect(rings(groups))
	r.nodes.all = slices.DeleteFunc(r.nodes.all, func(n *dom.Node) bool {
		freed := r.wrapperOf(n).pin.Released()
		if freed {
			n.EventTarget = dom.EventTarget{}
		}
		return freed
	})
	r.nodes.survivors = len(r.nodes.all)
}

// rings joins the objects of each tree in a ring, so that they live or die together.
func rings(trees [][]*wrapper) (pins []*engine.Ref, edges [][2]*engine.Object) {
	for _, tree := range trees {
		for i, w := range tree {
			pins = append(pins, w.pin)
			edges = append(edges, [2]*engine.Object{w.object, tree[(i+1)%len(tree)].object})
		}
	}
	return pins, edges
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
