package layout

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// A debt is the nodes that need some work, each with whether all inside it does too.
type debt struct {
	nodes map[*dom.Node]bool
	usual int // how many nodes there last were: a guess at the next number
}

func (d *debt) add(n *dom.Node, deep bool) {
	if d.nodes == nil {
		d.nodes = make(map[*dom.Node]bool, d.usual)
	}
	d.nodes[n] = d.nodes[n] || deep
}

// replace follows a change to a list of children.
func (d *debt) replace(c dom.Change) {
	for _, removed := range c.Removed {
		delete(d.nodes, removed)
	}
	for _, added := range c.Added {
		d.add(added, true)
	}
}

func (d *debt) take() map[*dom.Node]bool {
	nodes := d.nodes
	*d = debt{usual: len(nodes)}
	return nodes
}

// tally counts the elements and pieces of text that are dirty, and the clean siblings that layout must pass on its way
// to them.
func (v *View) tally(dirty map[*dom.Node]bool, passes bool) (elements, texts, passed int) {
	isShown := func(n *dom.Node) bool {
		if n.IsCharacterData() {
			n = n.Parent()
		}
		return !v.tracked || !n.IsElement() || style.Of(n) != nil
	}
	count := func(n *dom.Node) {
		if n.IsElement() {
			elements++
		} else if n.Type() == dom.TextNode && !n.Parent().Is("script") && !n.Parent().Is("style") {
			texts++
		}
	}
	ancestors := map[*dom.Node]bool{}
	for n, deep := range dirty {
		if !n.IsConnected() || isCovered(n, dirty) || !isShown(n) || v.isSkipped(n) {
			continue
		}
		count(n)
		if deep {
			for d := range v.worked(n) {
				if d != n && isShown(d) {
					count(d)
				}
			}
		}
		if !passes {
			continue
		}
		// No other dirty node is inside a leaf or a new subtree, so those need not be remembered.
		if n.FirstChild() == nil || deep {
			passed += n.ChildCount()
			n = n.ParentOrHost()
		}
		for p := n; p != nil && !ancestors[p]; p = p.ParentOrHost() {
			ancestors[p] = true
			passed += p.ChildCount()
		}
	}
	return elements, texts, passed
}

// worked yields a node and those of its descendants that are not skipped.
func (v *View) worked(n *dom.Node) iter.Seq[*dom.Node] {
	if len(v.skipping) == 0 {
		return n.ShadowIncluding()
	}
	return func(yield func(*dom.Node) bool) {
		for pending := []*dom.Node{n}; len(pending) > 0 && yield(pending[0]); pending = pending[1:] {
			if !isFree(pending[0]) {
				pending = slices.AppendSeq(pending, traversal.FlatChildren(pending[0]))
			}
		}
	}
}

func (v *View) isSkipped(n *dom.Node) bool {
	for p := n.ParentOrHost(); p != nil && len(v.skipping) > 0; p = p.ParentOrHost() {
		if isFree(p) {
			return true
		}
	}
	return false
}

func isCovered(n *dom.Node, dirty map[*dom.Node]bool) bool {
	for n = n.ParentOrHost(); n != nil && !dirty[n]; {
		n = n.ParentOrHost()
	}
	return n != nil
}
