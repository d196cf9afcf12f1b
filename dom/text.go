package dom

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

// IsCDATA reports whether n is a CDATA section.
func (n *Node) IsCDATA() bool { return n.kind == TextNode && n.name.Local != "" }

// https://dom.spec.whatwg.org/#exclusive-text-node
func (n *Node) isExclusiveText() bool { return n != nil && n.kind == TextNode && !n.IsCDATA() }

// IsCharacterData reports whether n is text, a comment or a processing instruction.
func (n *Node) IsCharacterData() bool {
	return n.kind == TextNode || n.kind == CommentNode || n.kind == ProcessingInstructionNode
}

// Data returns the data of character data, or the value of an attribute node.
func (n *Node) Data() string {
	if n.kind == AttributeNode && n.outer != nil {
		return n.outer.attrs[n.outer.IndexAttrNS(n.name.Namespace, n.name.Local)].Value
	}
	return n.data
}

// TextContent returns the node's data, or the text of all its descendants.
//
// https://dom.spec.whatwg.org/#dom-node-textcontent
func (n *Node) TextContent() string {
	if n.first == nil {
		return n.Data()
	}
	var text strings.Builder
	for d := range n.Descendants() {
		if d.kind == TextNode {
			text.WriteString(d.data)
		}
	}
	return text.String()
}

// SetTextContent sets the node's data, or replaces its children with text.
//
// https://dom.spec.whatwg.org/#set-text-content
func (n *Node) SetTextContent(text string) {
	switch {
	case n.kind == AttributeNode && n.outer != nil:
		n.outer.SetAttrNS(n.name, text)
	case n.kind == AttributeNode:
		n.data = text
	case n.IsCharacterData():
		n.setData(text, Splice{Removed: math.MaxInt32})
	case n.kind == ElementNode || n.kind == FragmentNode:
		var node *Node
		if text != "" {
			node = n.doc.CreateText(text)
		}
		_ = n.ReplaceChildren(node) // text fits any element or fragment
	}
}

func (n *Node) setData(data string, splice Splice) {
	old := n.data
	n.data = data
	n.doc.changed(Change{Kind: CharacterData, Target: n, OldValue: old, Splice: splice})
	if n.connected {
		n.doc.changed(Change{Kind: Settled, Target: n.parent})
	}
}

// ReplaceData replaces count UTF-16 code units of character data, from offset.
//
// https://dom.spec.whatwg.org/#concept-cd-replace
func (n *Node) ReplaceData(offset, count int, data string) error {
	units := infra.UTF16(n.data)
	if offset > len(units) {
		return errOffset()
	}
	count = min(count, len(units)-offset)
	added := infra.UTF16(data)
	units = slices.Replace(units, offset, offset+count, added...)
	n.setData(infra.FromUTF16(units), Splice{int32(offset), int32(count), int32(len(added))})
	return nil
}

// AppendData adds to the end of character data, which moves no range.
func (n *Node) AppendData(data string) { n.setData(n.data+data, Splice{}) }

func errOffset() error { return Errorf("IndexSizeError", "the offset is beyond the end of the data") }

// SplitText moves the text from offset on into a new next sibling, which it returns.
//
// https://dom.spec.whatwg.org/#concept-text-split
func (n *Node) SplitText(offset int) (*Node, error) {
	units := infra.UTF16(n.data)
	if offset > len(units) {
		return nil, errOffset()
	}
	next := &Node{kind: TextNode, doc: n.doc, name: n.name, data: infra.FromUTF16(units[offset:])}
	if n.parent != nil {
		_ = n.parent.InsertBefore(next, n.next) // text fits beside text
		n.doc.changed(Change{Kind: TextSplit, Target: n, Next: next, Splice: Splice{Offset: int32(offset)}})
	}
	return next, n.ReplaceData(offset, len(units), "")
}

// Normalize removes empty text nodes below n, and joins those that are adjacent.
//
// https://dom.spec.whatwg.org/#dom-node-normalize
func (n *Node) Normalize() {
	for d := n.first; d != nil; {
		if d.isExclusiveText() && d.data == "" {
			empty := d
			d = d.Following(n)
			empty.Remove()
			continue
		}
		if d.isExclusiveText() && d.next.isExclusiveText() {
			d.absorbText()
		}
		d = d.Following(n)
	}
}

// absorbText takes in the text nodes that directly follow n.
func (n *Node) absorbText() {
	var run []*Node
	var text strings.Builder
	for next := n.next; next.isExclusiveText(); next = next.next {
		run = append(run, next)
		text.WriteString(next.data)
	}
	offset := len(infra.UTF16(n.data))
	if text.Len() > 0 {
		n.AppendData(text.String())
	}
	for _, next := range run {
		n.doc.changed(Change{Kind: TextJoined, Target: n, Next: next, Splice: Splice{Offset: int32(offset)}})
		offset += len(infra.UTF16(next.data))
		next.Remove()
	}
}
