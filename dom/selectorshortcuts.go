package dom

import (
	"slices"

	"github.com/loopsim/loopsim/internal/selectors"
)

// The shortcuts of this file spare a match the long searches that it has made before. Each adds to
// [Document.Compared] just what the search would, since a browser does make it.

// longSearch is the number of elements from which a search is worth remembering.
const longSearch = 32

// A walk is a search along siblings.
type walk struct {
	start, stop *Node // stop is nil if it went to the end
	result      outcome
	cost        uint64
}

// walksAmong returns the last walk of each test, or nil if those along a parent's children are not kept.
func walksAmong(parent *Node) map[question]walk {
	if parent == nil || parent.children < longSearch || parent.doc.answers() == nil {
		return nil
	}
	m := parent.doc.matching
	if m.walks == nil {
		m.walks = map[question]walk{}
	}
	return m.walks
}

// matchEarlier matches what comes before a "~" with the siblings before an element. Elements are matched in order, so
// it soon comes to where it last started.
func matchEarlier(compounds []compound, element, scope, anchor *Node) outcome {
	doc := element.doc
	q := question{&compounds[len(compounds)-1], element.parent, scope}
	var walks map[question]walk
	if anchor == nil {
		walks = walksAmong(element.parent)
	}
	last := walks[q]
	compared, recalled := doc.compared, doc.recalled
	w := walk{start: previousElement(element), result: failsForSiblings}
	for e := w.start; e != nil; e = previousElement(e) {
		if e == last.start {
			doc.compared += last.cost
			w.result = last.result
			break
		}
		if result := match(compounds, e, scope, anchor); result != failsHere {
			w.result = result
			break
		}
	}
	if walks != nil && doc.recalled == recalled {
		w.cost = doc.compared - compared
		walks[q] = w
	}
	return w.result
}

// matchesLater is [ComplexSelector.matchesFrom] for a "~" and one compound. From a later anchor the last walk ends in
// the same way, without the siblings in between.
func (c *ComplexSelector) matchesLater(anchor, scope *Node) bool {
	doc := anchor.doc
	q := question{c, anchor.parent, scope}
	walks := walksAmong(anchor.parent)
	compared, recalled := doc.compared, doc.recalled
	w := walks[q]
	start := nextElement(anchor)
	for w.start != start && w.start != w.stop {
		c.subject().matches(w.start, scope)
		w.start = nextElement(w.start)
	}
	passed := doc.compared - compared
	doc.compared = compared
	if w.start == start && start != nil {
		doc.compared += w.cost - passed
	} else {
		w.stop = start
		for w.stop != nil && match(c.compounds, w.stop, scope, anchor) != matched {
			w.stop = nextElement(w.stop)
		}
	}
	if walks != nil && doc.recalled == recalled {
		walks[q] = walk{start: start, stop: w.stop, cost: doc.compared - compared}
	}
	return w.stop != nil
}

// A lack is the knowledge that nothing inside an element can be the subject of a relative selector, as in
// "body:has(.modal)" on most pages. It outlasts changes to the tree.
type lack struct {
	subject  *compound
	root     *Node
	quirks   bool
	elements int // inside root
	upkeep   int // the work on changes since it was last of use
}

// maxLacks bounds what each change must be shown to.
const maxLacks = 16

// lacksSubject reports whether a search of all that is inside an anchor is known to be in vain, and counts it if so.
func (c *ComplexSelector) lacksSubject(anchor *Node) bool {
	doc := anchor.doc
	for _, l := range doc.lacks {
		if l.root == anchor && l.subject == c.subject() && l.quirks == doc.Quirks {
			l.upkeep = 0
			doc.compared += uint64(l.elements)
			return true
		}
	}
	return false
}

// noteLack follows a long search that has failed.
func (c *ComplexSelector) noteLack(anchor *Node) {
	doc := anchor.doc
	if len(doc.lacks) == maxLacks || !anchor.connected {
		return
	}
	l := &lack{subject: c.subject(), root: anchor, quirks: doc.Quirks}
	for child := range anchor.Children() {
		elements, holds := l.check(child)
		if !holds {
			return
		}
		l.elements += elements
	}
	doc.lacks = append(doc.lacks, l)
}

func (c *ComplexSelector) subject() *compound { return &c.compounds[len(c.compounds)-1] }

// rulesOut reports whether the compound fails for an element before it looks at anything else.
func (c *compound) rulesOut(e *Node) bool {
	return slices.ContainsFunc(c.tests[:c.ownTests], func(t test) bool { return !t(e, nil) })
}

// check counts the elements of a subtree, and reports whether none can be the subject.
func (l *lack) check(top *Node) (elements int, holds bool) {
	for n := top; n != nil; n = n.Following(top) {
		if n.kind != ElementNode {
			continue
		}
		if !l.subject.rulesOut(n) {
			return 0, false
		}
		elements++
	}
	return elements, true
}

// outlasts takes in a change, and reports whether the lack still holds and is worth keeping.
func (l *lack) outlasts(c *Change) bool {
	n := c.Target
	holds := true
	var elements int
	switch {
	case c.Kind == Inserted && l.root.Contains(n.parent):
		elements, holds = l.check(n)
		l.elements += elements
	case c.Kind == Removed && l.root.Contains(c.Parent):
		elements, holds = l.check(n)
		l.elements -= elements
	case c.Kind == Attributes && l.root.Contains(n.parent):
		holds = l.subject.rulesOut(n)
	}
	l.upkeep += 1 + elements
	return holds && l.root.connected && l.upkeep < l.elements
}

// matchesInside is [ComplexSelector.matchesFrom] for a selector that may end at any depth inside the anchor.
func (c *ComplexSelector) matchesInside(anchor, scope *Node) bool {
	if c.lacksSubject(anchor) {
		return false
	}
	start := anchor.doc.compared
	if c.matchesBelow(anchor, selectors.Unlimited, scope, anchor) {
		return true
	}
	if anchor.doc.compared-start >= longSearch {
		c.noteLack(anchor)
	}
	return false
}

// takesOnePass reports whether Chromium answers a query without going back along siblings for a "~". It does for
// one selector with no pseudo-class.
func (s Selector) takesOnePass() bool {
	isPseudo := func(simple selectors.Simple) bool { return simple.Kind > selectors.ID }
	hasPseudo := func(c selectors.Compound) bool { return slices.ContainsFunc(c.Simples, isPseudo) }
	outline := s[0].Outline()
	return len(s) == 1 && slices.ContainsFunc(outline, selectors.Compound.FollowsSibling) &&
		!slices.ContainsFunc(outline, hasPseudo)
}
