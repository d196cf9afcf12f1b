package dom

import "github.com/loopsim/loopsim/internal/selectors"

// A MatchObserver learns what matches depend on, so that a style engine can tell which changes matter.
type MatchObserver interface {
	Depends(n *Node, on selectors.Dependency)
	Asked(element *Node, state string, holds bool)
}

// A matchContext keeps the answers that take a search, while many elements are matched in a row.
type matchContext struct {
	observer MatchObserver // or nil
	version  uint64
	answers  map[question]answer
	walks    map[question]walk // by parent
}

// A question is a test, known by the address of something of its own, that is put to an element.
type question struct {
	test           any
	element, scope *Node
}

type answer struct {
	position int    // among siblings
	matches  bool   // a relative selector
	cost     uint64 // of finding that out
}

// Matching runs steps that match many selectors and change no state of an element. observer may be nil.
func (d *Document) Matching(observer MatchObserver, steps func()) {
	outer := d.matching
	defer func() { d.matching = outer }()
	d.matching = &matchContext{observer: observer}
	steps()
}

// Compared returns how many times an element has been compared with a compound selector, which is what matches cost.
func (d *Document) Compared() uint64 { return d.compared }

// Outline returns what the selector asks of elements.
func (c *ComplexSelector) Outline() selectors.Complex { return c.outline }

func (s Selector) outlines() []selectors.Complex {
	all := make([]selectors.Complex, len(s))
	for i := range s {
		all[i] = s[i].outline
	}
	return all
}

// answers returns the answers that still hold, or nil outside [Document.Matching].
func (d *Document) answers() map[question]answer {
	m := d.matching
	if m == nil {
		return nil
	}
	if m.answers == nil || m.version != d.version {
		m.answers = map[question]answer{}
		m.walks = nil
		m.version = d.version
	}
	return m.answers
}

func (d *Document) depends(n *Node, on selectors.Dependency) {
	if m := d.matching; m != nil && m.observer != nil && n != nil {
		m.observer.Depends(n, on)
	}
}

// isInState asks the host, which knows what elements do.
func (n *Node) isInState(state string) bool {
	holds := n.doc.host.InState(n, state)
	if m := n.doc.matching; m != nil && m.observer != nil {
		m.observer.Asked(n, state, holds)
	}
	return holds
}
