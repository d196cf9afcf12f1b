package dom

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

var (
	rawTextElements = infra.Fields("style script xmp iframe noembed noframes plaintext noscript")

	escapeText  = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	escapeValue = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// InnerHTML returns the node's children as HTML.
//
// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
func (n *Node) InnerHTML() string { return n.GetHTML(nil) }

// GetHTML is [Node.InnerHTML] with the shadow roots for which include, which may be nil, is true.
func (n *Node) GetHTML(include func(shadowRoot *Node) bool) string {
	s := serializer{include: include}
	s.children(n)
	return s.String()
}

// OuterHTML returns the node with its children as HTML.
func (n *Node) OuterHTML() string {
	var s serializer
	s.node(n)
	return s.String()
}

type serializer struct {
	strings.Builder
	include func(shadowRoot *Node) bool
}

func (s *serializer) children(n *Node) {
	if n.isVoid() {
		return
	}
	if root := n.ShadowRoot(); root != nil && s.include != nil && s.include(root) {
		s.shadowRoot(root)
	}
	for c := range n.contentOrSelf().Children() {
		s.node(c)
	}
}

func (s *serializer) shadowRoot(root *Node) {
	options := root.Shadow()
	mode := "open"
	if options.Closed {
		mode = "closed"
	}
	s.WriteString("<template")
	s.attribute("shadowrootmode", mode)
	if options.DelegatesFocus {
		s.attribute("shadowrootdelegatesfocus", "")
	}
	if options.Serializable {
		s.attribute("shadowrootserializable", "")
	}
	if options.ManualSlots {
		s.attribute("shadowrootslotassignment", "manual")
	}
	if options.Clonable {
		s.attribute("shadowrootclonable", "")
	}
	s.WriteByte('>')
	s.children(root)
	s.WriteString("</template>")
}

func (s *serializer) attribute(name, value string) {
	s.WriteString(" " + name + `="` + escapeValue.Replace(value) + `"`)
}

func (s *serializer) node(n *Node) {
	switch n.kind {
	case ElementNode:
		s.WriteString("<" + n.name.String())
		if is := n.IsValue(); is != "" && !n.HasAttr("is") {
			s.attribute("is", is)
		}
		for _, a := range n.attrs {
			s.attribute(a.String(), a.Value)
		}
		s.WriteByte('>')
		if !n.isVoid() {
			s.children(n)
			s.WriteString("</" + n.name.String() + ">")
		}
	case TextNode:
		if n.parent != nil && n.parent.isOneOf(rawTextElements) {
			s.WriteString(n.data)
		} else {
			s.WriteString(escapeText.Replace(n.data))
		}
	case CommentNode:
		s.WriteString("<!--" + n.data + "-->")
	case ProcessingInstructionNode:
		s.WriteString("<?" + n.name.Local + " " + n.data + ">")
	case DoctypeNode:
		s.WriteString("<!DOCTYPE " + n.name.Local + ">")
	default:
		s.children(n)
	}
}

func (n *Node) isVoid() bool { return n.IsHTML() && markup.IsVoid(n.name.Local) }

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
