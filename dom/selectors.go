package dom

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/selectors"
)

// A Selector is a parsed selector list.
//
// https://drafts.csswg.org/selectors/
type Selector []ComplexSelector

// A ComplexSelector is compound selectors joined by combinators.
type ComplexSelector struct {
	// Specificity orders selectors as numbers: ids, then classes, then types.
	Specificity int
	// Key is an "#id", ".class" or lower-case type that a matching element must have, or "".
	Key string

	compounds []compound
	outline   selectors.Complex
	// The extent of a relative selector:
	siblings, depth int
}

type compound struct {
	combinator byte // what joins it to the compound before: ' ', '>', '+' or '~'
	tests      []test
	ownTests   int      // how many of the first tests read only the element's name and attributes
	anchor     bool     // it starts a relative selector, and stands for the element that :has() is asked of
	host       bool     // it has :host, which only the host of the scope's shadow tree matches
	slotted    Selector // the argument of ::slotted(), if it has that; the tests are then the slot's
}

// A test is a simple selector.
type test func(element, scope *Node) bool

// QuerySelector returns the first descendant that matches, or nil.
//
// https://dom.spec.whatwg.org/#dom-parentnode-queryselector
func (n *Node) QuerySelector(selectors string) (*Node, error) {
	s, err := ParseSelector(selectors)
	if err != nil {
		return nil, err
	}
	return Find(s.In(n), func(*Node) bool { return true }), nil
}

// QuerySelectorAll returns the descendants that match, in tree order.
func (n *Node) QuerySelectorAll(selectors string) ([]*Node, error) {
	s, err := ParseSelector(selectors)
	if err != nil {
		return nil, err
	}
	return slices.Collect(s.In(n)), nil
}

// In yields the descendants of root that match, in tree order.
func (s Selector) In(root *Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if key := s[0].Key; len(s) == 1 && root.connected && !root.doc.Quirks &&
			strings.HasPrefix(key, "#") && len(root.doc.ids[key[1:]]) < 2 {
			if only := root.ElementByID(key[1:]); only != nil && s.Matches(only, root) {
				yield(only)
			}
			return
		}
		doc := root.doc
		takesOnePass := sync.OnceValue(s.takesOnePass)
		doc.Matching(nil, func() {
			for d := range root.Descendants() {
				start := doc.compared
				matches := d.kind == ElementNode && s.Matches(d, root)
				steps := max(doc.compared-start, 1)
				if steps > longSearch && takesOnePass() {
					steps = 1
				}
				doc.searched += steps
				if matches && !yield(d) {
					return
				}
			}
		})
	}
}

// Matches reports whether element matches, with scope as :scope.
func (s Selector) Matches(element, scope *Node) bool {
	for i := range s {
		if s[i].Matches(element, scope) {
			return true
		}
	}
	return false
}

// Matches reports whether element matches, with scope as :scope.
func (c *ComplexSelector) Matches(element, scope *Node) bool {
	if slotted := c.compounds[len(c.compounds)-1].slotted; slotted != nil {
		// Only a shadow tree's own style sheet reaches out to what is in its slots.
		if scope.Shadow() == nil || element.parent != scope.outer || !slotted.Matches(element, element) ||
			element.AssignedSlot() == nil {
			return false
		}
		element = element.AssignedSlot()
	} else if scope.Shadow() != nil && element.parent == scope.outer {
		return false
	}
	return match(c.compounds, element, scope, nil) == matched
}

// An outcome says how far a failure reaches, which spares a match from trying every path.
type outcome uint8

const (
	matched outcome = iota
	failsHere
	failsForSiblings
	failsForAncestors
)

// match works from the last compound back to the first.
func match(compounds []compound, element, scope, anchor *Node) outcome {
	last := &compounds[len(compounds)-1]
	rest := compounds[:len(compounds)-1]
	if last.anchor && element != anchor || !last.matches(element, scope) {
		return failsHere
	}
	if len(rest) == 0 {
		return matched
	}
	if last.combinator == '+' || last.combinator == '~' {
		element.doc.depends(element.parent, selectors.OnSiblings)
	}
	switch last.combinator {
	case '~':
		return matchEarlier(rest, element, scope, anchor)
	case '+':
		if e := previousElement(element); e != nil {
			return match(rest, e, scope, anchor)
		}
		return failsForSiblings
	}
	for e := element.parent; e != nil; e = e.parent {
		switch result := match(rest, e, scope, anchor); {
		case result == matched || result == failsForAncestors:
			return result
		case last.combinator == '>':
			return failsForSiblings
		}
	}
	return failsForAncestors
}

func (c *compound) matches(n, scope *Node) bool {
	n.doc.compared++
	// Inside a shadow tree, the root stands for the host.
	if c.host != (n.kind != ElementNode) || c.host && n.Shadow() == nil {
		return false
	}
	if c.host {
		n = n.outer
	}
	for _, test := range c.tests {
		if !test(n, scope) {
			return false
		}
	}
	return true
}

func previousElement(n *Node) *Node {
	for n = n.prev; n != nil && n.kind != ElementNode; {
		n = n.prev
	}
	return n
}

func nextElement(n *Node) *Node {
	for n = n.next; n != nil && n.kind != ElementNode; {
		n = n.next
	}
	return n
}

func isScope(e, scope *Node) bool {
	return e == scope || scope.kind == DocumentNode && e.parent == scope
}

func isRoot(e, _ *Node) bool { return e.parent != nil && e.parent.kind == DocumentNode }

func isEmpty(e, _ *Node) bool {
	return Find(e.Children(), func(c *Node) bool {
		return c.kind == ElementNode || c.kind == TextNode && c.data != ""
	}) == nil
}

func isLink(e, _ *Node) bool { return (e.Is("a") || e.Is("area")) && e.HasAttr("href") }

func never(_, _ *Node) bool { return false }

// hostContext matches a host if it, or an element around it, does.
func hostContext(s Selector) test {
	return func(e, scope *Node) bool {
		for e != nil && (e.kind != ElementNode || !s.Matches(e, scope)) {
			e = e.ParentOrHost()
		}
		return e != nil
	}
}

func inState(pseudoClass string) test {
	return func(e, _ *Node) bool { return e.isInState(pseudoClass) }
}

func inLanguage(language string) test {
	return func(e, _ *Node) bool {
		actual := e.doc.Language
		for ; e != nil; e = e.ParentOrHost() {
			if e.HasAttr("lang") {
				actual = e.Attr("lang")
				break
			}
		}
		return actual != "" && attributeOperators["|="](infra.Lower(actual), infra.Lower(language))
	}
}

var attributeOperators = map[string]func(value, want string) bool{
	"":   func(_, _ string) bool { return true },
	"=":  func(v, want string) bool { return v == want },
	"~=": hasToken,
	"|=": func(v, want string) bool { return v == want || strings.HasPrefix(v, want+"-") },
	"^=": func(v, want string) bool { return want != "" && strings.HasPrefix(v, want) },
	"$=": func(v, want string) bool { return want != "" && strings.HasSuffix(v, want) },
	"*=": func(v, want string) bool { return want != "" && strings.Contains(v, want) },
}

// https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
var caseBlindAttributes = infra.Fields(`
	accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer
	dir direction disabled enctype face frame hreflang http-equiv lang language link media method multiple
	nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign
	valuetype vlink`)

func attributeTest(anyNamespace bool, name, operator, want, flag string) test {
	compare := attributeOperators[operator]
	lowerName := infra.Lower(name)
	lowerWant := infra.Lower(want)
	blindInHTML := flag == "" && slices.Contains(caseBlindAttributes, lowerName)
	return func(e, _ *Node) bool {
		name := name
		html := e.foldsCase()
		if html {
			name = lowerName
		}
		return slices.ContainsFunc(e.attrs, func(a Attr) bool {
			if a.Local != name || a.Namespace != "" && !anyNamespace {
				return false
			}
			if flag == "i" || html && blindInHTML {
				return compare(infra.Lower(a.Value), lowerWant)
			}
			return compare(a.Value, want)
		})
	}
}
