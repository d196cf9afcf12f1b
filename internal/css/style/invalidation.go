package style

import (
	"cmp"
	"iter"
	"slices"

	"github.com/loopsim/loopsim/dom"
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
func (en *Engine) Changed(c dom.Change) {
	n := c.Target
	if c.Kind == dom.Removed && !c.Moving && en.sets != nil {
		en.forget(n)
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
	switch {
	case !n.IsConnected():
	case c.Kind == dom.Attributes && c.Attribute.Local == "style":
		en.invalidate(n, false)
	case c.Kind == dom.Attributes || c.Kind == dom.StateChanged && (en.reach.states || showsByState(n)):
		en.invalidate(n, true)
		en.invalidateAround(n.PreviousSibling(), n.NextSibling())
	case c.Kind == dom.SlotChanged:
		en.invalidate(n, true)
	case c.Kind == dom.ChildList:
		en.invalidate(n, false)
		for _, added := range c.Added {
			en.invalidate(added, true)
		}
		en.invalidateAround(c.Previous, c.Next)
	}
}

// showsByState reports whether an element's state matters even if the page has no rule for it.
func showsByState(e *dom.Node) bool {
	return e.HasAttr("popover") || e.Is("dialog") || e.ShadowRoot() != nil
}

// Invalidate makes the engine compute an element's style again, as when an animation has moved on.
func (en *Engine) Invalidate(e *dom.Node) { en.invalidate(e, false) }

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

// invalidateAround covers the siblings that selectors such as "a + b" and :last-child can reach.
func (en *Engine) invalidateAround(previous, next *dom.Node) {
	if en.reach.everywhere {
		en.invalidate(en.doc.Node, true)
		return
	}
	walk := func(n *dom.Node, step func(*dom.Node) *dom.Node, all bool) {
		if !all && !en.reach.neighbours {
			return
		}
		for n = traversal.NearestElement(n, step); n != nil; n = traversal.NearestElement(step(n), step) {
			en.invalidate(n, true)
			if !all {
				return
			}
		}
	}
	walk(previous, (*dom.Node).PreviousSibling, en.reach.earlier)
	walk(next, (*dom.Node).NextSibling, en.reach.later)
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
			en.restyleGenerated(n, nil)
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
