package xpath

import (
	"github.com/antchfx/xpath"

	"github.com/loopsim/loopsim/dom"
)

type evaluation struct {
	step func()
	ids  map[*dom.Node]uint64
}

// A navigator is the library's cursor.
type navigator struct {
	*evaluation
	at *dom.Node
}

func parent(n *dom.Node) *dom.Node {
	if n.Type() == dom.AttributeNode {
		return n.Owner()
	}
	return n.Parent()
}

func (n *navigator) NodeType() xpath.NodeType {
	switch n.at.Type() {
	case dom.ElementNode:
		return xpath.ElementNode
	case dom.AttributeNode:
		return xpath.AttributeNode
	case dom.TextNode:
		return xpath.TextNode
	case dom.CommentNode:
		return xpath.CommentNode
	default:
		return xpath.RootNode
	}
}

func (n *navigator) LocalName() string         { return n.at.Name().Local }
func (n *navigator) Prefix() string            { return n.at.Name().Prefix }
func (n *navigator) NamespaceURL() string      { return n.at.Name().Namespace }
func (n *navigator) Value() string             { return n.at.TextContent() }
func (n *navigator) Copy() xpath.NodeNavigator { return new(*n) }

func (n *navigator) Identity() uint64 {
	if n.ids[n.at] == 0 {
		n.ids[n.at] = uint64(len(n.ids) + 1)
	}
	return n.ids[n.at]
}

// move goes to a node, or on from it past those that the library has no type for.
func (n *navigator) move(to *dom.Node, onwards func(*dom.Node) *dom.Node) bool {
	n.step()
	for to != nil && (to.Type() == dom.DoctypeNode || to.Type() == dom.ProcessingInstructionNode) {
		to = onwards(to)
	}
	if to != nil {
		n.at = to
	}
	return to != nil
}

func (n *navigator) MoveToRoot() {
	for parent(n.at) != nil {
		n.at = parent(n.at)
	}
}

func (n *navigator) MoveToParent() bool { return n.move(parent(n.at), parent) }
func (n *navigator) MoveToChild() bool  { return n.move(n.at.FirstChild(), (*dom.Node).NextSibling) }
func (n *navigator) MoveToNext() bool   { return n.move(n.at.NextSibling(), (*dom.Node).NextSibling) }
func (n *navigator) MoveToPrevious() bool {
	return n.move(n.at.PreviousSibling(), (*dom.Node).PreviousSibling)
}

func (n *navigator) MoveToFirst() bool {
	return n.at.PreviousSibling() != nil && n.move(n.at.Parent().FirstChild(), (*dom.Node).NextSibling)
}

func (n *navigator) MoveToNextAttribute() bool {
	if e := n.at.Owner(); e != nil && n.at.Type() == dom.AttributeNode {
		name := n.at.Name()
		return n.move(e.AttrNode(e.IndexAttrNS(name.Namespace, name.Local)+1), nil)
	}
	return n.at.IsElement() && n.move(n.at.AttrNode(0), nil)
}

func (n *navigator) MoveTo(other xpath.NodeNavigator) bool {
	n.at = other.(*navigator).at
	return true
}
