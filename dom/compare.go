package dom

import "slices"

// Equal reports whether two nodes have the same type, names, data, attributes and children.
//
// https://dom.spec.whatwg.org/#concept-node-equals
func (n *Node) Equal(other *Node) bool {
	if other == nil || n.kind != other.kind || n.name != other.name || n.Data() != other.Data() ||
		len(n.attrs) != len(other.attrs) || n.children != other.children {
		return false
	}
	for _, a := range n.attrs {
		if i := other.IndexAttrNS(a.Namespace, a.Local); i < 0 || other.attrs[i].Value != a.Value {
			return false
		}
	}
	for a, b := n.first, other.first; a != nil; a, b = a.next, b.next {
		if !a.Equal(b) {
			return false
		}
	}
	return true
}

// The bits of [Node.ComparePosition].
const (
	Disconnected = 1 << iota
	Precedes
	Follows
	Contains
	ContainedBy
)

// ComparePosition says where other lies, seen from n.
//
// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
func (n *Node) ComparePosition(other *Node) int {
	a := n.fromRoot()
	b := other.fromRoot()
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
	}
	for sibling := a[shared]; sibling != nil; sibling = sibling.next {
		if sibling == b[shared] {
			return Follows
		}
	}
	return Precedes
}

func (n *Node) fromRoot() (path []*Node) {
	for ; n != nil; n = n.parent {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}
