package xml

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// ParseFragment returns a fragment of what some XML would be as the content of context.
//
// https://html.spec.whatwg.org/multipage/xhtml.html#xml-fragment-parsing-algorithm
func ParseFragment(context *dom.Node, text string) (*dom.Node, error) {
	opening := "<fragment"
	in := scopeOf(context)
	for _, prefix := range slices.Sorted(maps.Keys(in)) {
		opening += " " + declaration(prefix, in[prefix])
	}
	d := dom.NewDocument(nil)
	if !Parse(d, opening+">"+text+"</fragment>") {
		return nil, dom.Errorf("SyntaxError", "the markup is not well-formed XML")
	}
	into := context.Document()
	fragment := into.CreateFragment()
	for child := range d.DocumentElement().Children() {
		_ = fragment.AppendChild(into.Clone(child, true)) // a fragment takes whatever an element has
	}
	return fragment, nil
}

// SetChildren replaces the children of an element or a shadow root with parsed XML.
func SetChildren(n *dom.Node, text string) error {
	fragment, err := ParseFragment(n, text)
	if err != nil {
		return err
	}
	return cmp.Or(n.Content(), n).ReplaceChildren(fragment)
}

func scopeOf(n *dom.Node) scope {
	in := scope{}
	note := func(prefix, namespace string) {
		if _, hidden := in[prefix]; !hidden {
			in[prefix] = namespace
		}
	}
	for ; n != nil; n = n.ParentOrHost() {
		if n.IsElement() {
			note(n.Name().Prefix, n.Name().Namespace)
		}
		for _, a := range n.Attrs() {
			if a.Namespace == infra.XMLNSNamespace && a.Prefix != "" {
				note(a.Local, a.Value)
			}
		}
	}
	return in
}
