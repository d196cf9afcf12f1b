package editing

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/infra"
)

// The changes here are made at points that were just read from the tree, so the DOM has no reason to refuse one.

func isText(n *dom.Node) bool { return n != nil && n.Type() == dom.TextNode }

func isOneOf(e *dom.Node, names string) bool {
	return e.IsHTML() && slices.Contains(strings.Fields(names), e.Name().Local)
}

func isHeading(e *dom.Node) bool { return isOneOf(e, "h1 h2 h3 h4 h5 h6") }

func length(text string) int { return len(infra.UTF16(text)) }

func endOf(n *dom.Node) point { return point{Node: n, Offset: ranges.Length(n)} }

func shallowCopy(e *dom.Node) *dom.Node { return e.Document().Clone(e, false) }

func splice(text *dom.Node, from, to int, data string) {
	if from < to || data != "" {
		_ = text.ReplaceData(from, to-from, data)
	}
}

func insertBefore(n, next *dom.Node) { _ = next.Parent().InsertBefore(n, next) }
func insertAfter(n, previous *dom.Node) {
	_ = previous.Parent().InsertBefore(n, previous.NextSibling())
}
func appendTo(parent, n *dom.Node) { _ = parent.AppendChild(n) }

func insertAt(n *dom.Node, p point) {
	parent, next := cut(p)
	_ = parent.InsertBefore(n, next)
}

// childAt returns the node after a point that is between nodes, or nil.
func childAt(p point) *dom.Node {
	next := p.Node.FirstChild()
	for i := 0; i < p.Offset && next != nil; i++ {
		next = next.NextSibling()
	}
	return next
}

// cut makes a point one between nodes, and returns their parent and the second of them, which may be nil.
func cut(p point) (parent, next *dom.Node) {
	n := p.Node
	switch {
	case !isText(n):
		return n, childAt(p)
	case p.Offset >= ranges.Length(n):
		return n.Parent(), n.NextSibling()
	case p.Offset > 0:
		// Unlike splitText, Chromium's editor gives the new node the first half.
		insertBefore(n.Document().CreateText(infra.FromUTF16(infra.UTF16(n.Data())[:p.Offset])), n)
		splice(n, 0, p.Offset, "")
	}
	return n.Parent(), n
}

// cutUpTo splits the elements around a point that are inside a block, and returns the block's child after the cut.
func cutUpTo(block *dom.Node, p point) *dom.Node {
	parent, next := cut(p)
	for ; parent != block && block.Contains(parent); parent = parent.Parent() {
		if next == nil {
			next = parent.NextSibling()
			continue
		}
		splitBefore(next)
		next = parent
	}
	return next
}

// splitBefore moves the siblings before a node, if it has any, into a copy of their parent.
func splitBefore(n *dom.Node) {
	if n.PreviousSibling() == nil {
		return
	}
	parent := n.Parent()
	first := shallowCopy(parent)
	insertBefore(first, parent)
	parent.RemoveAttr("id")
	for parent.FirstChild() != n {
		appendTo(first, parent.FirstChild())
	}
}

// siblings returns the nodes from first up to end, which is left out and may be nil.
func siblings(first, end *dom.Node) (nodes []*dom.Node) {
	for n := first; n != nil && n != end; n = n.NextSibling() {
		nodes = append(nodes, n)
	}
	return nodes
}

// joinTexts makes one node of a text and the one after it, if they are texts.
func joinTexts(first *dom.Node) {
	if isText(first) && isText(first.NextSibling()) {
		splice(first.NextSibling(), 0, 0, first.Data())
		first.Remove()
	}
}

func isEmpty(n *dom.Node) bool {
	return dom.Find(n.Children(), func(c *dom.Node) bool {
		return c.IsElement() || isText(c) && strings.Trim(c.Data(), infra.Whitespace) != ""
	}) == nil
}

// prune removes an element that has nothing to show, and those around it that then have nothing, short of root.
func prune(e, root *dom.Node) {
	if e == root || !root.Contains(e) || !isEmpty(e) {
		return
	}
	for e.Parent() != root && e.Parent().ChildCount() == 1 {
		e = e.Parent()
	}
	parent := e.Parent()
	e.Remove()
	prune(parent, root)
}

// around returns the nearest node that is or contains n and that matches, short of root, or nil.
func around(n, root *dom.Node, matches func(*dom.Node) bool) *dom.Node {
	for ; n != nil && n != root; n = n.Parent() {
		if matches(n) {
			return n
		}
	}
	return nil
}
