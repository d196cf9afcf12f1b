package dom

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

var (
	voidElements = infra.Fields(`
		area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr`)
	rawTextElements = infra.Fields("style script xmp iframe noembed noframes plaintext noscript")

	escapeText  = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	escapeValue = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// InnerHTML returns the node's children as HTML.
//
// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
func (n *Node) InnerHTML() string {
	var b strings.Builder
	n.serializeChildren(&b)
	return b.String()
}

// OuterHTML returns the node with its children as HTML.
func (n *Node) OuterHTML() string {
	var b strings.Builder
	n.serialize(&b)
	return b.String()
}

func (n *Node) serializeChildren(b *strings.Builder) {
	if n.isOneOf(voidElements) {
		return
	}
	for c := range n.contentOrSelf().Children() {
		c.serialize(b)
	}
}

func (n *Node) serialize(b *strings.Builder) {
	switch n.kind {
	case ElementNode:
		b.WriteString("<" + n.name.String())
		for _, a := range n.attrs {
			b.WriteString(" " + a.String() + `="` + escapeValue.Replace(a.Value) + `"`)
		}
		b.WriteByte('>')
		if !n.isOneOf(voidElements) {
			n.serializeChildren(b)
			b.WriteString("</" + n.name.String() + ">")
		}
	case TextNode:
		if n.parent != nil && n.parent.isOneOf(rawTextElements) {
			b.WriteString(n.data)
		} else {
			b.WriteString(escapeText.Replace(n.data))
		}
	case CommentNode:
		b.WriteString("<!--" + n.data + "-->")
	case ProcessingInstructionNode:
		b.WriteString("<?" + n.name.Local + " " + n.data + ">")
	case DoctypeNode:
		b.WriteString("<!DOCTYPE " + n.name.Local + ">")
	default:
		n.serializeChildren(b)
	}
}

func (n *Node) isOneOf(names []string) bool {
	return n.IsHTML() && slices.Contains(names, n.name.Local)
}

// contentOrSelf returns the node that holds the children in n's markup.
func (n *Node) contentOrSelf() *Node {
	if content := n.Content(); content != nil {
		return content
	}
	return n
}
