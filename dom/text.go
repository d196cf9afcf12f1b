package dom

import "strings"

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
		old := n.data
		n.data = text
		n.doc.changed(Change{Kind: CharacterData, Target: n, OldValue: old})
		if n.connected {
			n.doc.changed(Change{Kind: Settled, Target: n.parent})
		}
	case n.kind == ElementNode || n.kind == FragmentNode:
		var node *Node
		if text != "" {
			node = n.doc.CreateText(text)
		}
		_ = n.ReplaceChildren(node) // text fits any element or fragment
	}
}
