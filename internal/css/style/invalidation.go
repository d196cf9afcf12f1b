package style

import (
	"cmp"
	"iter"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

func (en *Engine) forgetSheets() {
	if en.sets != nil {
		clear(en.sets)
		en.sheetsAreNew = true
		en.invalidate(en.doc.Node, true)
	}
}

// SheetsChanged makes the engine read a shadow root's style sheets again, or all sheets if it is given the document.
func (en *Engine) SheetsChanged(root *dom.Node) {
	if root.Shadow() == nil {
		en.forgetSheets()
		return
	}
	delete(en.sets, root)
	if en.sets != nil && root.IsConnected() {
		en.invalidate(root, true)
	}
}

// Changed takes note of a change to the document.
func (en *Engine) Changed(c *dom.Change) {
	n := c.Target
	if c.Kind == dom.Removed && !c.Moving && en.sets != nil {
		en.forget(n)
	}
	if !en.counting && n.IsConnected() && n.Document() == en.doc {
		en.sketchChange(c)
	}
	if en.sets == nil || n.Document() != en.doc {
		return
	}
	en.noteText(c)
	// A shadow tree that comes or goes brings its own sheets, and changes nobody else's.
	moved := c.Kind == dom.Inserted || c.Kind == dom.Removed
	if ChangesSheets(c) && (!moved || ownsSheet(n) || dom.Find(n.Descendants(), ownsSheet) != nil) {
		en.SheetsChanged(cmp.Or(c.Parent, n).Root())
	}
	if !n.IsConnected() {
		return
	}
	switch c.Kind {
	case dom.Attributes:
		en.attributeChanged(c)
	case dom.StateChanged:
		en.invalidator.StateChanged(n)
		if n.ShadowRoot() != nil {
			en.invalidate(n, false) // the shadow root may be new
		}
	case dom.SlotChanged:
		en.invalidate(n, true)
	case dom.CharacterData:
		en.invalidator.ContentChanged(n.Parent(), 1)
	case dom.ChildList:
		for _, added := range c.Added {
			if added.IsElement() {
				en.owe(added, due{rematchesSubtree, en.because(Insertion, "", n)})
			}
		}
		if root := n.Root(); len(c.Removed) > 0 && root.Shadow() != nil {
			en.invalidate(root, false) // the host's children may have lost their slot
		}
		en.invalidator.ChildrenChanged(c)
	default:
		return
	}
	if en.invalidator.IsOpaque() && c.Attribute.Local != "style" {
		en.invalidate(en.doc.Node, true)
	}
}

func (en *Engine) attributeChanged(c *dom.Change) {
	e := c.Target
	en.invalidator.AttributeChanged(c)
	switch name := c.Attribute.Local; {
	case invalidation.IsOnlyForSelectors(name):
	case name == "style":
		if c.OldValue != e.Attr(name) {
			en.owe(e, due{levelOfEdit(c), en.because(styleChange, "", e)})
		}
	case restylesSubtree(name):
		en.owe(e, due{rematchesSubtree, en.because("attribute", name, e)})
	default:
		// It may be a hint, and those of a table style its cells.
		en.otherCause = en.because("attribute", name, e)
		en.invalidate(e, e.Is("table") || name == "exportparts")
	}
}

// restylesSubtree reports whether an attribute holds for all that is in its element.
func restylesSubtree(attribute string) bool {
	return attribute == "inert" || attribute == "lang" || attribute == "dir"
}

// Invalidate makes the engine compute an element's style again, because an animation has moved on.
func (en *Engine) Invalidate(e *dom.Node) {
	e, _ = Origin(e)
	d := due{adjusts, en.because("animation", "", e)}
	if !en.counting {
		en.sketch.add(e, d)
	}
	en.owe(e, d)
}

// Revisit makes the next update look at all that is in a node, whose contents may no longer be skipped.
func (en *Engine) Revisit(n *dom.Node) {
	en.otherCause = en.because("content-visibility", "", n)
	en.invalidate(n, true)
}

// owe invalidates an element that a browser would restyle too.
func (en *Engine) owe(e *dom.Node, d due) {
	en.invalidate(e, d.level == rematchesSubtree)
	if s := states.Of(e); en.counting {
		s.due = s.due.or(d)
	}
}

// A client is the engine as its invalidator sees it.
type client struct{ en *Engine }

func (client) IsStyled(e *dom.Node) bool { return Of(e) != nil }

func (c client) Restyle(e *dom.Node, subtree bool, why invalidation.Cause) {
	d := due{rematches, why}
	if subtree {
		d.level = rematchesSubtree
	}
	if c.en.catchingUp {
		d = due{} // the sketch has what is due
	}
	c.en.invalidate(e, subtree)
	c.en.owe(e, d)
}

func (c client) Visited(count int, why invalidation.Cause) {
	if c.en.counting && !c.en.catchingUp {
		c.en.ledger.of(why).add(cost.InvalidationStep, count)
	}
}

func (c client) Describe(what, name string, n *dom.Node, reachesFar bool) *invalidation.Change {
	if reachesFar {
		return c.en.ledger.describe(what, name, n, c.en.Where)
	}
	return c.en.ledger.describe(what, name, n, nil)
}

func (en *Engine) invalidate(n *dom.Node, subtree bool) {
	if n.Shadow() != nil {
		n = n.Owner()
	}
	if n.IsCharacterData() {
		return
	}
	n, _ = Origin(n)
	s := states.Of(n)
	s.dirty = true
	s.subtreeDirty = s.subtreeDirty || subtree
	for parent := traversal.FlatParent(n); parent != nil; n, parent = parent, traversal.FlatParent(parent) {
		s = states.Of(parent)
		if len(s.leads) < 3 && !slices.Contains(s.leads, n) {
			s.leads = append(s.leads, n)
		}
		if s.childDirty {
			return
		}
		s.childDirty = true
	}
}

// inTreeOrder returns the leads of a parent if their order is plain, and otherwise all its children.
func inTreeOrder(parent *dom.Node, leads []*dom.Node) iter.Seq[*dom.Node] {
	follows := func(a, b *dom.Node) bool {
		return traversal.NearestElement(a.NextSibling(), (*dom.Node).NextSibling) == b
	}
	switch {
	case len(leads) > 2 || parent.ShadowRoot() != nil || parent.Is("slot") ||
		slices.ContainsFunc(leads, func(n *dom.Node) bool { return n.Parent() != parent }):
	case len(leads) < 2 || follows(leads[0], leads[1]):
		return slices.Values(leads)
	case follows(leads[1], leads[0]):
		return slices.Values([]*dom.Node{leads[1], leads[0]})
	}
	return traversal.FlatChildren(parent)
}

// forgetUnshown drops the styles of a host's children that have no slot, or one that is not displayed.
func (en *Engine) forgetUnshown(host *dom.Node) {
	for c := range host.Children() {
		if slot := c.AssignedSlot(); Of(c) != nil && (slot == nil || !IsDisplayed(Of(slot))) {
			en.forget(c)
		}
	}
}

// forget drops the styles of a subtree that is no longer shown.
func (en *Engine) forget(root *dom.Node) {
	for n := range root.ShadowIncluding() {
		if shadow := n.ShadowRoot(); shadow != nil {
			delete(en.sets, shadow)
		}
		if Of(n) != nil {
			en.restyleGenerated(n, nil, descent{})
		}
		en.drop(n)
	}
}

// drop takes away the style of one element.
func (en *Engine) drop(e *dom.Node) {
	s := states.Peek(e)
	if s == nil {
		return
	}
	was := *s
	*s = state{}
	if was.base != nil && en.Animate != nil {
		en.Animate(e, Change{Before: was.base})
	}
	if was.animated != nil && en.Restyled != nil {
		en.Restyled(e, was.animated, nil)
	}
}
