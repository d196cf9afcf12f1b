package xml

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

// Serialize returns a node as XML, with the declarations that its namespaces need. It need not be well-formed.
//
// https://w3c.github.io/DOM-Parsing/#xml-serialization
func Serialize(n *dom.Node) string {
	var s serializer
	s.node(n, outermost())
	return s.String()
}

// SerializeChildren is [Serialize] for each child of a node.
func SerializeChildren(n *dom.Node) string {
	var s serializer
	s.children(n, outermost())
	return s.String()
}

type serializer struct {
	strings.Builder
	invented int // how many prefixes
}

// A scope has the namespace of each prefix, and under "" the default one.
type scope map[string]string

func outermost() scope { return scope{"xml": infra.XMLNamespace, "xmlns": infra.XMLNSNamespace} }

// prefixFor returns a prefix that stands for the namespace of a name, if possible its own, or "".
func (in scope) prefixFor(name dom.Name) string {
	for _, prefix := range append([]string{name.Prefix}, slices.Sorted(maps.Keys(in))...) {
		if prefix != "" && name.Namespace != "" && in[prefix] == name.Namespace {
			return prefix
		}
	}
	return ""
}

// escape writes each of some characters as a reference.
func escape(text, special string) string {
	for _, character := range special {
		reference := "&#" + strconv.Itoa(int(character)) + ";"
		if i := strings.IndexRune(`&<>"`, character); i >= 0 {
			reference = []string{"&amp;", "&lt;", "&gt;", "&quot;"}[i]
		}
		text = strings.ReplaceAll(text, string(character), reference)
	}
	return text
}

func escapeValue(text string) string { return escape(text, "&<>\"\t\n\r") }

func (s *serializer) children(n *dom.Node, in scope) {
	for child := range cmp.Or(n.Content(), n).Children() {
		s.node(child, in)
	}
}

func (s *serializer) node(n *dom.Node, in scope) {
	switch kind := n.Type(); {
	case kind == dom.ElementNode:
		s.element(n, maps.Clone(in))
	case n.IsCDATA():
		s.WriteString("<![CDATA[" + n.Data() + "]]>")
	case kind == dom.TextNode:
		s.WriteString(escape(n.Data(), "&<>"))
	case kind == dom.CommentNode:
		s.WriteString("<!--" + n.Data() + "-->")
	case kind == dom.ProcessingInstructionNode:
		s.WriteString("<?" + n.Name().Local + " " + n.Data() + "?>")
	case kind == dom.DoctypeNode:
		s.doctype(n)
	default:
		s.children(n, in)
	}
}

func (s *serializer) doctype(n *dom.Node) {
	s.WriteString("<!DOCTYPE " + n.Name().Local)
	if n.Attr("public") != "" {
		s.WriteString(` PUBLIC "` + n.Attr("public") + `"`)
	} else if n.Attr("system") != "" {
		s.WriteString(" SYSTEM")
	}
	if n.Attr("system") != "" {
		s.WriteString(` "` + n.Attr("system") + `"`)
	}
	s.WriteByte('>')
}

// https://w3c.github.io/DOM-Parsing/#xml-serializing-an-element-node
func (s *serializer) element(e *dom.Node, in scope) {
	inherited := in[""]
	for _, a := range e.Attrs() {
		if a.Namespace == infra.XMLNSNamespace && a.Prefix != "" {
			in[a.Local] = a.Value
		}
	}
	name := e.Name()
	declared := e.IndexAttrNS(infra.XMLNSNamespace, "xmlns") >= 0 || e.HasAttr("xmlns")
	if name.Namespace == inherited {
		name.Prefix = ""
	} else if prefix := in.prefixFor(name); prefix != "" && (name.Prefix != "" || !declared) {
		name.Prefix = prefix
	}
	if in[name.Prefix] != name.Namespace && name.Prefix != "" && e.IndexAttrNS(infra.XMLNSNamespace, name.Prefix) >= 0 {
		name.Prefix = s.invent()
	}
	s.WriteString("<" + name.String())
	if in[name.Prefix] != name.Namespace && (name.Prefix != "" || !declared) {
		s.declare(name.Prefix, name.Namespace, in)
	}
	for _, a := range e.Attrs() {
		switch {
		case a.String() != "xmlns":
			s.attribute(a, in)
		case name.Prefix != "":
			s.declare("", a.Value, in)
		case name.Namespace != inherited:
			s.declare("", name.Namespace, in)
		}
	}
	switch isEmpty := e.FirstChild() == nil; {
	case isEmpty && !e.IsHTML():
		s.WriteString("/>")
	case isEmpty && markup.IsVoid(name.Local):
		s.WriteString(" />")
	default:
		s.WriteByte('>')
		s.children(e, in)
		s.WriteString("</" + name.String() + ">")
	}
}

func (s *serializer) invent() string {
	s.invented++
	return "ns" + strconv.Itoa(s.invented)
}

func (s *serializer) declare(prefix, namespace string, in scope) {
	in[prefix] = namespace
	s.WriteString(" " + declaration(prefix, namespace))
}

func declaration(prefix, namespace string) string {
	return strings.TrimSuffix("xmlns:"+prefix, ":") + `="` + escapeValue(namespace) + `"`
}

func (s *serializer) attribute(a dom.Attr, in scope) {
	name := a.Name
	if known := in.prefixFor(name); known != "" {
		name.Prefix = known
	} else if name.Namespace != "" {
		if name.Prefix == "" || in[name.Prefix] != "" {
			name.Prefix = s.invent()
		}
		s.declare(name.Prefix, name.Namespace, in)
	}
	s.WriteString(" " + name.String() + `="` + escapeValue(a.Value) + `"`)
}
