// Package chardata reads text and comments. Offsets count UTF-16 code units, as in JavaScript.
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
	units := infra.UTF16(n.Data())
	if offset > len(units) {
		return "", dom.Errorf("IndexSizeError", "the offset %d is beyond the length %d", offset, len(units))
	}
	return infra.FromUTF16(units[offset:min(offset+count, len(units))]), nil
}

// Run returns the data of n and of the text nodes that directly follow it.
func Run(n *dom.Node) string {
	var text strings.Builder
	for ; n != nil && n.Type() == dom.TextNode; n = n.NextSibling() {
		text.WriteString(n.Data())
	}
	return text.String()
}
