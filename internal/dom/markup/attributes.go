package markup

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/internal/infra"
)

// https://html.spec.whatwg.org/multipage/parsing.html#formatting
var formattingElements = infra.Fields("a b big code em font i nobr s small strike strong tt u")

// restoreAttributeOrder undoes the sorting that package html does to the attributes of formatting elements.
func restoreAttributeOrder(tree *html.Node, source string) {
	var written map[string][][]html.Attribute
	for n := range tree.Descendants() {
		if len(n.Attr) < 2 || n.Namespace != "" || !slices.Contains(formattingElements, n.Data) {
			continue
		}
		if written == nil {
			written = formattingTags(source)
		}
		key := tagKey(n.Data, n.Attr)
		if orders := written[key]; len(orders) > 0 {
			n.Attr = slices.Clone(orders[0])
			// The last tag also serves the copies that the parser makes of its element.
			written[key] = orders[min(1, len(orders)-1):]
		}
	}
}

// formattingTags returns the attributes of such tags as they are written, by [tagKey].
func formattingTags(source string) map[string][][]html.Attribute {
	written := map[string][][]html.Attribute{}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for tokens.Next() != html.ErrorToken {
		if !mayStartFormatting(tokens.Raw()) {
			continue
		}
		if t := tokens.Token(); len(t.Attr) > 1 && slices.Contains(formattingElements, t.Data) {
			key := tagKey(t.Data, t.Attr)
			written[key] = append(written[key], t.Attr)
		}
	}
	return written
}

// mayStartFormatting spares other tokens the reading of their attributes.
func mayStartFormatting(raw []byte) bool {
	end := bytes.IndexAny(raw, infra.Whitespace+"/>")
	return end > 1 && raw[0] == '<' && slices.Contains(formattingElements, infra.Lower(string(raw[1:end])))
}

// tagKey is the same for tags that differ only in the order of their attributes.
func tagKey(name string, attributes []html.Attribute) string {
	var pairs []string
	for _, a := range attributes {
		pairs = append(pairs, a.Key+"="+a.Val)
	}
	slices.Sort(pairs)
	return name + "\x00" + strings.Join(pairs, "\x00")
}
