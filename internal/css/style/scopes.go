package style

import (
	"cmp"
	"math"
	"slices"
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

// A scopingRoot is an ancestor of an element, or the element itself, at which a scope starts.
type scopingRoot struct {
	*dom.Node
	generations int // between the two
}

// rootsAround returns the roots that have an element in scope, the nearest first.
func (s *scope) rootsAround(e, tree *dom.Node) (roots []scopingRoot) {
	if s == nil {
		return []scopingRoot{{tree, math.MaxInt}}
	}
	outer := s.outer.rootsAround(e, tree)
	for root := (scopingRoot{e, 0}); root.Node != nil; root = (scopingRoot{root.Parent(), root.generations + 1}) {
		startsWithin := func(around scopingRoot) bool {
			return around.generations >= root.generations && s.startsAt(root.Node, around.Node)
		}
		if slices.ContainsFunc(outer, startsWithin) && !s.endsAbove(e, root.Node) {
			roots = append(roots, root)
		}
	}
	return roots
}

func (s *scope) startsAt(n, outerRoot *dom.Node) bool {
	if s.start == nil {
		return n == cmp.Or(s.root, outerRoot)
	}
	return n.IsElement() && s.start.Matches(n, outerRoot)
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
	for _, root := range r.scope.rootsAround(e, tree) {
		if r.selector.Matches(e, root.Node) {
			scoped := *r
			scoped.proximity = 1 / float64(root.generations+1)
			return &scoped
		}
	}
	return nil
}
