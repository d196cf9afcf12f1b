package dom

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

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

// ChildText returns the text of the node's own children.
//
// https://dom.spec.whatwg.org/#concept-child-text-content
func (n *Node) ChildText() string {
	var text strings.Builder
	for c := range n.Children() {
		if c.kind == TextNode {
			text.WriteString(c.data)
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

// Substring returns count code units of the data, from offset.
//
// https://dom.spec.whatwg.org/#concept-cd-substring
func (n *Node) Substring(offset, count int) (string, error) {
	units, end, err := n.span(offset, count)
	if err != nil {
		return "", err
	}
	return FromUTF16(units[offset:end]), nil
}

// ReplaceData replaces count code units of the data, from offset.
//
// https://dom.spec.whatwg.org/#concept-cd-replace
func (n *Node) ReplaceData(offset, count int, data string) error {
	units, end, err := n.span(offset, count)
	if err == nil {
		n.SetTextContent(FromUTF16(append(append(units[:offset:offset], UTF16(data)...), units[end:]...)))
	}
	return err
}

func (n *Node) span(offset, count int) (units []uint16, end int, err error) {
	units = UTF16(n.data)
	if offset < 0 || offset > len(units) {
		return nil, 0, Errorf("IndexSizeError", "the offset %d is beyond the length %d", offset, len(units))
	}
	return units, offset + min(max(count, 0), len(units)-offset), nil
}

// SplitText moves the text from offset on into a new next sibling, which it returns.
//
// https://dom.spec.whatwg.org/#concept-text-split
func (n *Node) SplitText(offset int) (*Node, error) {
	tail, err := n.Substring(offset, len(n.data))
	if err != nil {
		return nil, err
	}
	next := n.doc.CreateText(tail)
	if n.parent != nil {
		_ = n.parent.InsertBefore(next, n.next) // text fits beside text
	}
	return next, n.ReplaceData(offset, len(n.data), "")
}

// Normalize removes empty text nodes below n, and joins those that are adjacent.
//
// https://dom.spec.whatwg.org/#dom-node-normalize
func (n *Node) Normalize() {
	for d := n.first; d != nil; {
		if d.kind == TextNode && d.data == "" {
			empty := d
			d = d.Following(n)
			empty.Remove()
			continue
		}
		if d.kind == TextNode && d.next != nil && d.next.kind == TextNode {
			d.SetTextContent(d.TextRun())
			for d.next != nil && d.next.kind == TextNode {
				d.next.Remove()
			}
		}
		d = d.Following(n)
	}
}

// TextRun returns the data of n and of the text nodes that directly follow it.
func (n *Node) TextRun() string {
	var text strings.Builder
	for ; n != nil && n.kind == TextNode; n = n.next {
		text.WriteString(n.data)
	}
	return text.String()
}

// UTF16 returns the code units of s. Unlike package utf16, it keeps lone surrogates.
func UTF16(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if size == 1 && len(s) >= 3 && s[0] == 0xED {
			units = append(units, 0xD000|uint16(s[1]&0x3F)<<6|uint16(s[2]&0x3F))
			size = 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		s = s[size:]
	}
	return units
}

// FromUTF16 is the inverse of [UTF16].
func FromUTF16(units []uint16) string {
	s := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		if utf16.IsSurrogate(r) {
			s = append(s, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			s = utf8.AppendRune(s, r)
		}
	}
	return string(s)
}
