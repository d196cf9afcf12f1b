package dom

import "cmp"

// LookupNamespace returns the namespace that a prefix has at n, or "".
//
// https://dom.spec.whatwg.org/#locate-a-namespace
func (n *Node) LookupNamespace(prefix string) string {
	for e := n.namespaceScope(); e.IsElement(); e = e.parent {
		declaration := e.IndexAttrNS(XMLNS, cmp.Or(prefix, "xmlns"))
		switch {
		case prefix == "xml" || prefix == "xmlns":
			return namespaces[prefix]
		case e.name.Namespace != "" && e.name.Prefix == prefix:
			return e.name.Namespace
		case declaration >= 0:
			return e.attrs[declaration].Value
		}
	}
	return ""
}

// LookupPrefix returns a prefix that a namespace has at n, or "".
//
// https://dom.spec.whatwg.org/#locate-a-namespace-prefix
func (n *Node) LookupPrefix(namespace string) string {
	for e := n.namespaceScope(); e.IsElement() && namespace != ""; e = e.parent {
		if e.name.Namespace == namespace && e.name.Prefix != "" {
			return e.name.Prefix
		}
		for _, a := range e.attrs {
			if a.Prefix == "xmlns" && a.Value == namespace {
				return a.Local
			}
		}
	}
	return ""
}

func (n *Node) namespaceScope() *Node {
	switch n.kind {
	case ElementNode:
		return n
	case DocumentNode:
		return n.doc.DocumentElement()
	case AttributeNode:
		return n.outer
	default:
		return n.parent
	}
}
