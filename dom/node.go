// Package dom is a small DOM: the node tree with its mutation algorithms,
// event dispatch, selectors, and parsing and serializing HTML.
//
// Time never moves here, and nothing is queued. A document tells its [Host] of
// each change and calls listeners through it; the host decides what that costs
// and when microtasks run. Strings are UTF-8 that may hold lone surrogates
// (WTF-8), as JavaScript's do.
package dom

import (
	"iter"

	"github.com/loopsim/loopsim/internal/infra"
)

// NodeType has the values of JavaScript's nodeType.
type NodeType uint8

// The types of node. A shadow root is a fragment, and a CDATA section is text.
const (
	ElementNode               NodeType = 1
	AttributeNode             NodeType = 2
	TextNode                  NodeType = 3
	ProcessingInstructionNode NodeType = 7
	CommentNode               NodeType = 8
	DocumentNode              NodeType = 9
	DoctypeNode               NodeType = 10
	FragmentNode              NodeType = 11
)

// A Name is the name of an element or attribute. An empty Namespace or Prefix is null.
type Name struct{ Namespace, Prefix, Local string }

// String returns the qualified name.
func (n Name) String() string {
	if n.Prefix == "" {
		return n.Local
	}
	return n.Prefix + ":" + n.Local
}

// A Node is a node of any type. Its links change only through the mutation
// algorithms, so that no change goes unobserved.
//
// https://dom.spec.whatwg.org/#concept-node
type Node struct {
	EventTarget

	kind      NodeType
	connected bool
	children  int32
	doc       *Document

	parent, first, last, prev, next *Node

	name  Name
	data  string
	attrs []Attr
	inner *Node // an element's shadow root, or a template's contents
	outer *Node // the element that has this node as its inner fragment or attribute
	extra []extension
}

// Type returns the node's type.
func (n *Node) Type() NodeType { return n.kind }

// Name returns the name of an element, attribute, doctype or processing instruction.
func (n *Node) Name() Name { return n.name }

// Is reports whether n is an HTML element with the given local name. n may be nil.
func (n *Node) Is(local string) bool { return n != nil && n.name.Local == local && n.IsHTML() }

// IsHTML reports whether n is an element in the HTML namespace.
func (n *Node) IsHTML() bool { return n.kind == ElementNode && n.name.Namespace == infra.HTMLNamespace }

// IsElement reports whether n is an element. n may be nil.
func (n *Node) IsElement() bool { return n != nil && n.kind == ElementNode }

// NodeName returns JavaScript's nodeName.
//
// https://dom.spec.whatwg.org/#dom-node-nodename
func (n *Node) NodeName() string {
	switch {
	case n.kind == TextNode && !n.IsCDATA():
		return "#text"
	case n.kind == CommentNode:
		return "#comment"
	case n.kind == DocumentNode:
		return "#document"
	case n.kind == FragmentNode:
		return "#document-fragment"
	case n.foldsCase():
		return infra.Upper(n.name.String())
	}
	return n.name.String()
}

// Describe names the node for people, as the long animation frames standard does: "BUTTON#save".
func (n *Node) Describe() string {
	if id := n.Attr("id"); id != "" {
		return n.NodeName() + "#" + id
	}
	return n.NodeName()
}

// foldsCase reports whether n is an HTML element in an HTML document, whose names ignore case.
func (n *Node) foldsCase() bool { return n.IsHTML() && !n.doc.XML }

// Document returns the node document.
func (n *Node) Document() *Document { return n.doc }

// Parent returns the parent, or nil.
func (n *Node) Parent() *Node { return n.parent }

// FirstChild returns the first child, or nil.
func (n *Node) FirstChild() *Node { return n.first }

// LastChild returns the last child, or nil.
func (n *Node) LastChild() *Node { return n.last }

// ChildCount returns the number of children.
func (n *Node) ChildCount() int { return int(n.children) }

// PreviousSibling returns the sibling before n, or nil.
func (n *Node) PreviousSibling() *Node { return n.prev }

// NextSibling returns the sibling after n, or nil.
func (n *Node) NextSibling() *Node { return n.next }

// IsConnected reports whether n is in a document, through shadow roots too.
func (n *Node) IsConnected() bool { return n.connected }

// Root returns the topmost inclusive ancestor.
func (n *Node) Root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// Owner returns the element that a shadow root, a template's contents or an attribute belongs to, or nil.
func (n *Node) Owner() *Node { return n.outer }

// Contains reports whether other is n or a descendant of n.
func (n *Node) Contains(other *Node) bool {
	for other != nil && other != n {
		other = other.parent
	}
	return other != nil
}

// Children yields the children in order.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for c := n.first; c != nil && yield(c); {
			c = c.next
		}
	}
}

// Descendants yields the descendants in tree order.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.first; d != nil && yield(d); {
			d = d.Following(n)
		}
	}
}

// Following returns the node after n in tree order, without leaving root, or nil.
func (n *Node) Following(root *Node) *Node {
	if n.first != nil {
		return n.first
	}
	for ; n != root && n != nil; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
}

// Find returns the first of the nodes for which match is true, or nil.
func Find(nodes iter.Seq[*Node], match func(*Node) bool) *Node {
	for n := range nodes {
		if match(n) {
			return n
		}
	}
	return nil
}

// A Key attaches a value of another package's type to nodes, for as long as each node lives.
// Declare one as a package variable.
type Key[T any] struct{ id byte }

type extension struct {
	key   *byte
	value any
}

// Peek returns the node's value, or nil if it has none.
func (k *Key[T]) Peek(n *Node) *T {
	for _, e := range n.extra {
		if e.key == &k.id {
			return e.value.(*T)
		}
	}
	return nil
}

// Of returns the node's value, which starts as the zero value.
func (k *Key[T]) Of(n *Node) *T {
	v := k.Peek(n)
	if v == nil {
		v = new(T)
		n.extra = append(n.extra, extension{&k.id, v})
	}
	return v
}
