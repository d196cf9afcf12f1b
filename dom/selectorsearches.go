package dom

import (
	"math"

	"github.com/loopsim/loopsim/internal/selectors"
)

// A numbering counts some siblings from one end.
type numbering struct {
	step   func(*Node) *Node
	counts func(sibling, e, scope *Node) bool
	on     selectors.Dependency
}

func anySibling(_, _, _ *Node) bool { return true }

func sameType(sibling, e, _ *Node) bool {
	return sibling.name.Local == e.name.Local && sibling.name.Namespace == e.name.Namespace
}

// nth matches the elements at positions a*k + b.
func (n *numbering) nth(a, b int) test {
	// A browser keeps an index of long lists, so each position costs about the same.
	const lookupCost = 3
	return func(e, scope *Node) bool {
		e.doc.depends(e.parent, n.on)
		if !n.counts(e, e, scope) {
			return false
		}
		limit := math.MaxInt
		if a <= 0 {
			limit = b
		}
		compared := e.doc.compared
		position := n.position(e, scope, limit)
		e.doc.compared = compared + lookupCost
		if a == 0 {
			return position == b
		}
		return (position-b)%a == 0 && (position-b)/a >= 0
	}
}

// position returns an element's number, or any number above the limit if it is one of those.
func (n *numbering) position(e, scope *Node, limit int) int {
	position := 1
	steps := 0
	for s := n.step(e); s != nil && position <= limit; s = n.step(s) {
		if steps++; steps > longSearch && e.doc.matching != nil {
			if !n.isFirstAmong(e.parent, scope) {
				return n.remembered(e, scope)
			}
			return n.counted(e, scope)
		}
		if n.counts(s, e, scope) {
			position++
		}
	}
	return position
}

// isFirstAmong reports whether no other child of a parent has been numbered. One is not worth a memory of all.
func (n *numbering) isFirstAmong(parent, scope *Node) bool {
	walks := walksAmong(parent)
	_, exists := walks[question{n, parent, scope}]
	walks[question{n, parent, scope}] = walk{}
	return !exists
}

func (n *numbering) counted(e, scope *Node) (position int) {
	for s := e; s != nil; s = n.step(s) {
		if n.counts(s, e, scope) {
			position++
		}
	}
	return position
}

// remembered numbers the siblings between an element and the nearest one whose number is known.
func (n *numbering) remembered(e, scope *Node) int {
	answers := e.doc.answers()
	var unknown []*Node
	known := 0
	for s := e; s != nil && known == 0; s = n.step(s) {
		if !n.counts(s, e, scope) {
			continue
		}
		if known = answers[question{n, s, scope}].position; known == 0 {
			unknown = append(unknown, s)
		}
	}
	for i, s := range unknown {
		answers[question{n, s, scope}] = answer{position: known + len(unknown) - i}
	}
	return known + len(unknown)
}

// atEdge matches an element that has no sibling on one side.
func atEdge(step func(*Node) *Node) test {
	return func(e, _ *Node) bool {
		e.doc.depends(e.parent, selectors.OnEdges)
		return step(e) == nil
	}
}

// has matches if a relative selector, which starts with its anchor, matches from the element.
func has(relative Selector) test {
	return func(e, scope *Node) bool {
		e.doc.depends(e, selectors.OnRelatives)
		for i := range relative {
			if relative[i].recallFrom(e, scope) {
				return true
			}
		}
		return false
	}
}

// recallFrom is [ComplexSelector.matchesFrom] with a memory. Its cost is that in Chromium, which has a slow cache for
// the searches that have no limit, and does the others again each time.
func (c *ComplexSelector) recallFrom(anchor, scope *Node) bool {
	const worthKeeping, cacheCost = 8, 200
	doc := anchor.doc
	isCached := max(c.siblings, c.depth) == selectors.Unlimited
	if isCached {
		doc.compared += cacheCost
		doc.recalled++
	}
	answers := doc.answers()
	q := question{c, anchor, scope}
	a, known := answers[q]
	if known && !isCached {
		doc.compared += a.cost
	}
	if known {
		return a.matches
	}
	start := doc.compared
	a.matches = c.matchesFrom(anchor, scope)
	a.cost = doc.compared - start
	if answers != nil && a.cost > worthKeeping {
		answers[q] = a
	}
	return a.matches
}

// matchesFrom tries a relative selector on the elements that its combinators can lead to.
func (c *ComplexSelector) matchesFrom(anchor, scope *Node) bool {
	switch {
	case c.siblings == 0 && c.depth == selectors.Unlimited:
		return c.matchesInside(anchor, scope)
	case c.siblings == 0:
		return c.matchesBelow(anchor, c.depth, scope, anchor)
	case c.siblings == selectors.Unlimited && len(c.compounds) == 2:
		return c.matchesLater(anchor, scope)
	}
	left := c.siblings
	for s := nextElement(anchor); s != nil && left > 0; s = nextElement(s) {
		isSubject := c.depth == 0 && match(c.compounds, s, scope, anchor) == matched
		if isSubject || c.matchesBelow(s, c.depth, scope, anchor) {
			return true
		}
		left--
	}
	return false
}

// matchesBelow tries a relative selector on the elements inside a parent, down to a depth.
func (c *ComplexSelector) matchesBelow(parent *Node, depth int, scope, anchor *Node) bool {
	for e := parent.first; e != nil && depth > 0; e = e.next {
		if e.kind == ElementNode &&
			(match(c.compounds, e, scope, anchor) == matched || c.matchesBelow(e, depth-1, scope, anchor)) {
			return true
		}
	}
	return false
}
