// Package traversal implements TreeWalker and NodeIterator. Time never moves here.
package traversal

import "github.com/loopsim/loopsim/dom"

// A Verdict is a filter's answer for a node.
type Verdict int

// Reject passes over a node with all that is in it, where Skip still looks inside.
const (
	Accept Verdict = iota + 1
	Reject
	Skip
)

// A Walker moves through the nodes below Root that Filter accepts. Each move returns nil if there is nowhere to go.
//
// https://dom.spec.whatwg.org/#interface-treewalker
type Walker struct {
	Root, Current *dom.Node
	Filter        func(*dom.Node) Verdict
	// Passed is for [Walker.Iterate]: whether the position is after Current, rather than before it.
	Passed bool

	candidate *Walker // the position that [Walker.Iterate] is trying, which a filter may remove
}

// A direction is the way to a node's first child and to its next sibling, or the mirror of that.
type direction struct{ child, sibling func(*dom.Node) *dom.Node }

func towards(end bool) direction {
	if end {
		return direction{(*dom.Node).FirstChild, (*dom.Node).NextSibling}
	}
	return direction{(*dom.Node).LastChild, (*dom.Node).PreviousSibling}
}

func (w *Walker) moveTo(n *dom.Node) *dom.Node {
	w.Current = n
	return n
}

// Parent moves to the nearest accepted ancestor.
func (w *Walker) Parent() *dom.Node {
	for n := w.Current; n != nil && n != w.Root; {
		n = n.Parent()
		if n != nil && w.Filter(n) == Accept {
			return w.moveTo(n)
		}
	}
	return nil
}

// Child moves to the first child, or the last.
//
// https://dom.spec.whatwg.org/#concept-traverse-children
func (w *Walker) Child(first bool) *dom.Node {
	d := towards(first)
	return w.search(d.child(w.Current), d)
}

// search finds the first accepted node among n and its siblings, looking into those that are skipped.
func (w *Walker) search(n *dom.Node, d direction) *dom.Node {
	for ; n != nil; n = d.sibling(n) {
		if verdict := w.Filter(n); verdict == Accept {
			return w.moveTo(n)
		} else if verdict != Reject && w.search(d.child(n), d) != nil {
			return w.Current
		}
	}
	return nil
}

// Sibling moves to the next sibling, or the previous.
//
// https://dom.spec.whatwg.org/#concept-traverse-siblings
func (w *Walker) Sibling(next bool) *dom.Node {
	d := towards(next)
	for n := w.Current; n != w.Root; {
		if w.search(d.sibling(n), d) != nil {
			return w.Current
		}
		n = n.Parent()
		if n == nil || n == w.Root || w.Filter(n) == Accept {
			break
		}
	}
	return nil
}

// Next moves on in tree order.
//
// https://dom.spec.whatwg.org/#dom-treewalker-nextnode
func (w *Walker) Next() *dom.Node {
	found := w.Child(true)
	for n := w.Current; found == nil && n != nil && n != w.Root; n = n.Parent() {
		found = w.search(n.NextSibling(), towards(true))
	}
	return found
}

// Previous moves back in tree order.
//
// https://dom.spec.whatwg.org/#dom-treewalker-previousnode
func (w *Walker) Previous() *dom.Node {
	for n := w.Current; n != w.Root; {
		if w.searchBack(n.PreviousSibling()) != nil {
			return w.Current
		}
		n = n.Parent()
		if n == nil {
			break
		}
		if w.Filter(n) == Accept {
			return w.moveTo(n)
		}
	}
	return nil
}

func (w *Walker) searchBack(n *dom.Node) *dom.Node {
	for ; n != nil; n = n.PreviousSibling() {
		if verdict := w.Filter(n); verdict != Reject && w.searchBack(n.LastChild()) != nil {
			return w.Current
		} else if verdict == Accept {
			return w.moveTo(n)
		}
	}
	return nil
}

// Iterate moves as a NodeIterator does, to which the tree is a flat list.
//
// https://dom.spec.whatwg.org/#concept-nodeiterator-traverse
func (w *Walker) Iterate(forward bool) *dom.Node {
	at := &Walker{Root: w.Root, Current: w.Current, Passed: w.Passed}
	outer := w.candidate
	w.candidate = at
	defer func() { w.candidate = outer }()
	for n := at.advance(forward); n != nil; n = at.advance(forward) {
		if w.Filter(n) == Accept {
			w.Current = at.Current
			w.Passed = at.Passed
			return n
		}
	}
	return nil
}

// advance passes one node, and returns it.
func (w *Walker) advance(forward bool) *dom.Node {
	n := w.Current
	switch {
	case w.Passed && forward:
		n = n.Following(w.Root)
	case !w.Passed && !forward && n == w.Root:
		n = nil
	case !w.Passed && !forward:
		n = Preceding(n)
	}
	w.Passed = forward
	return w.moveTo(n)
}

// Changed keeps a NodeIterator in the tree when its node is removed.
//
// https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
func (w *Walker) Changed(c *dom.Change) {
	if w.candidate != nil {
		w.candidate.Changed(c)
	}
	if c.Kind != dom.Removed || !c.Target.Contains(w.Current) || c.Target.Contains(w.Root) {
		return
	}
	previous := c.Parent
	for n := c.Previous; n != nil; n = n.LastChild() {
		previous = n
	}
	next := previous.Following(w.Root)
	w.Passed = w.Passed || next == nil
	if w.Passed {
		w.Current = previous
	} else {
		w.Current = next
	}
}
