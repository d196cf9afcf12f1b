// Package compare says whether two nodes are equal, and which comes first.
package compare

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// Equal reports whether two nodes have the same type, names, data, attributes and children.
//
// https://dom.spec.whatwg.org/#concept-node-equals
func Equal(n, other *dom.Node) bool {
	if other == nil || n.Type() != other.Type() || n.Name() != other.Name() || n.Data() != other.Data() ||
		len(n.Attrs()) != len(other.Attrs()) || n.ChildCount() != other.ChildCount() {
		return false
	}
	for _, a := range n.Attrs() {
		if i := other.IndexAttrNS(a.Namespace, a.Local); i < 0 || other.Attrs()[i].Value != a.Value {
			return false
		}
	}
	for a, b := n.FirstChild(), other.FirstChild(); a != nil; a, b = a.NextSibling(), b.NextSibling() {
		if !Equal(a, b) {
			return false
		}
	}
	return true
}

// The bits of [Position].
const (
	Disconnected = 1 << iota
	Precedes
	Follows
	Contains
	ContainedBy
	ImplementationSpecific
)

// Position says where other lies, seen from n.
//
// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
func Position(n, other *dom.Node) int {
	if position := amongAttributes(n, other); position != 0 {
		return position
	}
	a := fromRoot(n)
	b := fromRoot(other)
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	switch {
	case n == other:
		return 0
	case shared == 0:
		return Disconnected
	case shared == len(a):
		return ContainedBy | Follows
	case shared == len(b):
		return Contains | Precedes
	case a[shared].Type() == dom.AttributeNode:
		return Follows
	case b[shared].Type() == dom.AttributeNode:
		return Precedes
	}
	return amongSiblings(a[shared], b[shared])
}

// amongSiblings goes forward from both, and so takes no longer than they are apart.
func amongSiblings(n, other *dom.Node) int {
	for a, b := n, other; ; a, b = a.NextSibling(), b.NextSibling() {
		switch {
		case a == other || b == nil:
			return Follows
		case b == n || a == nil:
			return Precedes
		}
	}
}

// amongAttributes orders two attributes of one element, and returns 0 for any other nodes.
func amongAttributes(n, other *dom.Node) int {
	e := n.Owner()
	if n == other || n.Type() != dom.AttributeNode || other.Type() != n.Type() || e == nil || other.Owner() != e {
		return 0
	}
	index := func(attr *dom.Node) int { return e.IndexAttrNS(attr.Name().Namespace, attr.Name().Local) }
	if index(other) < index(n) {
		return ImplementationSpecific | Precedes
	}
	return ImplementationSpecific | Follows
}

// fromRoot takes an attribute for a child of its element.
func fromRoot(n *dom.Node) (path []*dom.Node) {
	if n.Type() == dom.AttributeNode {
		path = append(path, n)
		n = n.Owner()
	}
	for ; n != nil; n = n.Parent() {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}
