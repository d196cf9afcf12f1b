package traversal

import "github.com/loopsim/loopsim/dom"

// Preceding returns the node before n in tree order, or nil.
func Preceding(n *dom.Node) *dom.Node {
	if n.PreviousSibling() == nil {
		return n.Parent()
	}
	for n = n.PreviousSibling(); n.LastChild() != nil; {
		n = n.LastChild()
	}
	return n
}

// NearestElement returns n if it is an element or nil, and otherwise repeats step until it is.
func NearestElement(n *dom.Node, step func(*dom.Node) *dom.Node) *dom.Node {
	for n != nil && n.Type() != dom.ElementNode {
		n = step(n)
	}
	return n
}
