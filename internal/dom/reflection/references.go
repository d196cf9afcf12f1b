package reflection

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// explicit holds the elements that a script has assigned, by attribute. They stand while the attribute is empty.
var explicit dom.Key[map[string][]*dom.Node]

// Elements returns those that an attribute refers to: by their ids, or because a script has assigned them.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#attr-associated-elements
func Elements(e *dom.Node, attribute string) []*dom.Node {
	if assigned := explicit.Peek(e); assigned != nil && e.HasAttr(attribute) && e.Attr(attribute) == "" {
		outOfScope := func(other *dom.Node) bool { return !inScope(e, other) }
		return slices.DeleteFunc(slices.Clone((*assigned)[attribute]), outOfScope)
	}
	var found []*dom.Node
	for _, id := range infra.Fields(e.Attr(attribute)) {
		if other := e.Root().ElementByID(id); other != nil {
			found = append(found, other)
		}
	}
	return found
}

// SetElements assigns the elements that an attribute refers to. nil removes the attribute.
func SetElements(e *dom.Node, attribute string, others []*dom.Node) {
	assigned := explicit.Of(e)
	if *assigned == nil {
		*assigned = map[string][]*dom.Node{}
	}
	(*assigned)[attribute] = others
	SetFlag(e, attribute, others != nil)
}

// inScope reports whether other is in the tree of e, or in one that holds it.
func inScope(e, other *dom.Node) bool {
	root := e.Root()
	for root != other.Root() && root.Shadow() != nil {
		root = root.Owner().Root()
	}
	return root == other.Root()
}
