package style

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A scope is the prelude of an @scope rule.
//
// https://drafts.csswg.org/css-cascade-6/#scoped-styles
type scope struct {
	start, end dom.Selector
	root       *dom.Node // if there is no start: the parent of the element that has the sheet
	outer      *scope
}

// scopeRoot is what the selectors in a scope are nested in.
const scopeRoot = ":where(:scope)"

// parseScope returns nil for a prelude that is not valid.
func parseScope(prelude string, c ruleContext) *scope {
	s := &scope{outer: c.scope}
	parse := func(bracketed, parent string) (dom.Selector, bool) {
		_, text := values.Function(bracketed)
		selector, err := dom.ParseSelector(nest(text, parent))
		return selector, err == nil && text != ""
	}
	parts := values.Split(prelude, ' ')
	valid := true
	if len(parts) > 0 && strings.HasPrefix(parts[0], "(") {
		s.start, valid = parse(parts[0], c.selector)
		parts = parts[1:]
	} else if c.owner != nil {
		s.root = c.owner.Parent()
	}
	if valid && len(parts) == 2 && strings.EqualFold(parts[0], "to") {
		s.end, valid = parse(parts[1], scopeRoot)
		parts = nil
	}
	if !valid || len(parts) > 0 {
		return nil
	}
	return s
}

// distance returns how many generations lie between an element and the nearest root that has it in scope, and that
// the caller accepts. It is -1 if there is none.
func (s *scope) distance(e, tree *dom.Node, accepts func(root *dom.Node) bool) int {
	generations := 0
	for root := e; root != nil; root = root.Parent() {
		if s.startsAt(root, e, tree) && !s.endsAbove(e, root) && accepts(root) {
			return generations
		}
		generations++
	}
	return -1
}

func (s *scope) startsAt(root, e, tree *dom.Node) bool {
	matches := func(outerRoot *dom.Node) bool {
		if s.start == nil {
			return root == s.root || s.root == nil && root == tree
		}
		return root.IsElement() && s.start.Matches(root, outerRoot)
	}
	if s.outer == nil {
		return matches(tree)
	}
	return s.outer.distance(e, tree, func(outerRoot *dom.Node) bool {
		return outerRoot.Contains(root) && matches(outerRoot)
	}) >= 0
}

// endsAbove reports whether an element is a limit of the scope at a root, or inside one.
func (s *scope) endsAbove(e, root *dom.Node) bool {
	for n := e; s.end != nil && n != root.Parent(); n = n.Parent() {
		if n.IsElement() && s.end.Matches(n, root) {
			return true
		}
	}
	return false
}

// match returns the rule as it applies to an element, or nil.
func (r *rule) match(e, tree *dom.Node) *rule {
	if r.scope == nil {
		if r.selector.Matches(e, tree) {
			return r
		}
		return nil
	}
	distance := r.scope.distance(e, tree, func(root *dom.Node) bool { return r.selector.Matches(e, root) })
	if distance < 0 {
		return nil
	}
	scoped := *r
	scoped.proximity = 1 / float64(distance+1)
	return &scoped
}
