package naming

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// LookupNamespace returns the namespace that a prefix has at n, or "".
//
// https://dom.spec.whatwg.org/#locate-a-namespace
func LookupNamespace(n *dom.Node, prefix string) string {
	for e := namespaceScope(n); e.IsElement(); e = e.Parent() {
		declaration := e.IndexAttrNS(infra.XMLNSNamespace, cmp.Or(prefix, "xmlns"))
		switch {
		case prefix == "xml":
			return infra.XMLNamespace
		case prefix == "xmlns":
			return infra.XMLNSNamespace
		case e.Name().Namespace != "" && e.Name().Prefix == prefix:
			return e.Name().Namespace
		case declaration >= 0:
			return e.Attrs()[declaration].Value
		}
	}
	return ""
}

// LookupPrefix returns a prefix that a namespace has at n, or "".
//
// https://dom.spec.whatwg.org/#locate-a-namespace-prefix
func LookupPrefix(n *dom.Node, namespace string) string {
	for e := namespaceScope(n); e.IsElement() && namespace != ""; e = e.Parent() {
		if e.Name().Namespace == namespace && e.Name().Prefix != "" {
			return e.Name().Prefix
		}
		for _, a := range e.Attrs() {
			if a.Prefix == "xmlns" && a.Value == namespace {
				return a.Local
			}
		}
	}
	return ""
}

func namespaceScope(n *dom.Node) *dom.Node {
	switch n.Type() {
	case dom.ElementNode:
		return n
	case dom.DocumentNode:
		return n.Document().DocumentElement()
	case dom.AttributeNode:
		return n.Owner()
	default:
		return n.Parent()
	}
}
