// Package chardata edits text and comments. Offsets count UTF-16 code units, as in JavaScript.
package chardata

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// OfChildren returns the text of the node's own children.
//
// https://dom.spec.whatwg.org/#concept-child-text-content
func OfChildren(n *dom.Node) string {
	var text strings.Builder
	for c := range n.Children() {
		if c.Type() == dom.TextNode {
			text.WriteString(c.Data())
		}
	}
	return text.String()
}

// Substring returns count code units of the data, from offset.
//
// https://dom.spec.whatwg.org/#concept-cd-substring
func Substring(n *dom.Node, offset, count int) (string, error) {
	units, end, err := span(n, offset, count)
	if err != nil {
		return "", err
	}
	return infra.FromUTF16(units[offset:end]), nil
}

// Replace replaces count code units of the data, from offset.
//
// https://dom.spec.whatwg.org/#concept-cd-replace
func Replace(n *dom.Node, offset, count int, data string) error {
	units, end, err := span(n, offset, count)
	if err == nil {
		n.SetTextContent(infra.FromUTF16(append(append(units[:offset:offset], infra.UTF16(data)...), units[end:]...)))
	}
	return err
}

func span(n *dom.Node, offset, count int) (units []uint16, end int, err error) {
	units = infra.UTF16(n.Data())
	if offset < 0 || offset > len(units) {
		return nil, 0, dom.Errorf("IndexSizeError", "the offset %d is beyond the length %d", offset, len(units))
	}
	return units, offset + min(max(count, 0), len(units)-offset), nil
}

// Split moves the text from offset on into a new next sibling, which it returns.
//
// https://dom.spec.whatwg.org/#concept-text-split
func Split(n *dom.Node, offset int) (*dom.Node, error) {
	tail, err := Substring(n, offset, len(n.Data()))
	if err != nil {
		return nil, err
	}
	next := n.Document().CreateText(tail)
	if n.Parent() != nil {
		_ = n.Parent().InsertBefore(next, n.NextSibling()) // text fits beside text
	}
	return next, Replace(n, offset, len(n.Data()), "")
}

// Normalize removes empty text nodes below n, and joins those that are adjacent.
//
// https://dom.spec.whatwg.org/#dom-node-normalize
func Normalize(n *dom.Node) {
	for d := n.FirstChild(); d != nil; {
		if d.Type() == dom.TextNode && d.Data() == "" {
			empty := d
			d = d.Following(n)
			empty.Remove()
			continue
		}
		if d.Type() == dom.TextNode && d.NextSibling() != nil && d.NextSibling().Type() == dom.TextNode {
			d.SetTextContent(Run(d))
			for d.NextSibling() != nil && d.NextSibling().Type() == dom.TextNode {
				d.NextSibling().Remove()
			}
		}
		d = d.Following(n)
	}
}

// Run returns the data of n and of the text nodes that directly follow it.
func Run(n *dom.Node) string {
	var text strings.Builder
	for ; n != nil && n.Type() == dom.TextNode; n = n.NextSibling() {
		text.WriteString(n.Data())
	}
	return text.String()
}
