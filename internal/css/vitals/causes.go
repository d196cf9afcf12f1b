package vitals

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
)

// A Cause is the change that is likely to have pushed a box. The zero value is none that is known.
type Cause struct {
	Element *dom.Node
	Change  string // such as "grew"
}

// causeOf returns the nearest change of height before a box, in the flow of its container or of one around that.
func (t *Tracker) causeOf(moved *box.Box) Cause {
	for b := moved; b.Container() != nil; b = b.Container() {
		r := recordOf(b)
		if t.old(r).at == r.now.at {
			continue
		}
		if b.IsOutOfFlow() {
			break
		}
		if cause := t.changeIn(recordOf(b.Container()), b); cause.Element != nil {
			return cause
		}
	}
	return Cause{}
}

// changeIn returns the innermost change of height among the children of a box that come before one, which may be nil.
func (t *Tracker) changeIn(container *record, before *box.Box) Cause {
	var last *record
	for child := range container.box.Children() {
		if child == before {
			break
		}
		r := recordOf(child)
		if !child.IsOutOfFlow() && (t.isNew(r) && r.now.size[y] > 0 || t.old(r).size[y] != r.now.size[y]) {
			last = r
		}
	}
	switch {
	case last == nil && container.now.children < t.old(container).children:
		return Cause{container.box.Element(), "lost a child"}
	case last == nil:
		return Cause{}
	case t.isNew(last) && last.box.Node != nil:
		return Cause{last.box.Element(), "appeared"}
	}
	switch inner := t.changeIn(last, nil); {
	case inner.Element != nil:
		return inner
	case last.now.size[y] > t.old(last).size[y]:
		return Cause{last.box.Element(), "grew"}
	}
	return Cause{last.box.Element(), "shrank"}
}

func (t *Tracker) isNew(r *record) bool { return t.movementOf(r).from.root == nil }
