package box

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// memory is what a box keeps of earlier layouts.
type memory struct {
	// stale is set if something inside has changed. The results then serve only to be compared with new ones.
	stale   bool
	results []result
	widths  []knownWidths
	runs    []run      // of a block container
	cells   *tableGrid // of a table
}

type result struct {
	constraint
	fragment *Fragment
	pass     int  // the last that asked for it
	evicted  bool // Chromium would no longer have it
}

// maxResults is enough for the trial layouts of nested flex and grid containers, which would otherwise take time
// exponential in their depth.
const maxResults = 8

func (b *Box) reset() {
	b.stale = false
	b.results = nil
	b.widths = nil
	b.cells = nil
}

// resetAll also drops what is known inside, since some rules look at the boxes around.
func (b *Box) resetAll() {
	b.reset()
	for _, child := range b.children {
		if child.parent == b {
			child.resetAll()
		}
	}
}

// Changed takes note that the children, the text or the natural size of a node have changed.
func (t *Tree) Changed(n *dom.Node) {
	for ; n != nil; n = parentOf(n) {
		// Text, and an element with no box of its own, are the business of the nearest one that has a box.
		b := t.known(n)
		if b == nil || b.IsText() {
			continue
		}
		b.listed = false
		t.touch(b, true)
		if b.Style != nil && b.Style.Display != keyword.Contents {
			return
		}
	}
}

// StateChanged takes note of a change to an attribute of an element, or with "" to its state. Some boxes depend on it.
func (t *Tree) StateChanged(e *dom.Node, attribute string) {
	b := t.known(e)
	switch {
	case b == nil:
		if !paintsOnly(attribute) && !isInert(attribute) {
			t.shapeChanged(e)
		}
	case b.kind != kindOf(e, cmp.Or(style.Of(e), b.Style)) || e.Is("dialog") || e.HasAttr("popover"):
		t.resized(e)
		t.Changed(parentOf(e))
	case b.kind == replaced || b.kind == control || b.kind == tableColumn || b.isCell() || e.Is("img") ||
		e.Is("details") || e.Is("ol"):
		t.resized(e)
		if attribute != "" && attribute != "value" && !isInert(attribute) {
			b.mark(needsAll)
		}
	}
	for _, standIn := range style.PseudoElements(e) {
		if s := style.Of(standIn); s != nil && slices.ContainsFunc(s.Content.Parts, isAttribute) {
			t.Changed(standIn)
		}
	}
}

// isInert reports whether an attribute can matter to layout only through a style sheet.
func isInert(attribute string) bool {
	return strings.HasPrefix(attribute, "data-") || strings.HasPrefix(attribute, "aria-") ||
		slices.Contains([]string{"id", "name", "title", "role", "tabindex", "disabled", "checked"}, attribute)
}

func isAttribute(part values.ContentPart) bool { return part.Attribute != "" }

// resized takes note of a change that the parent of an element lays it out by, such as its colspan.
func (t *Tree) resized(e *dom.Node) {
	if b := t.known(e); b != nil {
		b.listed = false
		b.runs = nil
		b.reset()
		t.touch(b.parent, b.IsInline())
	}
}

func parentOf(n *dom.Node) *dom.Node {
	if origin, pseudo := style.Origin(n); pseudo != "" {
		return origin
	}
	return traversal.FlatParent(n)
}

// Restyled takes note of an element's new style. Either may be nil.
func (t *Tree) Restyled(e *dom.Node, before, after *style.Computed) {
	b := t.known(e)
	if b == nil && isSVG(e) {
		t.shapeRestyled(e, before, after)
	}
	switch {
	case after == nil:
		if b != nil {
			b.countDestruction()
			b.parent = nil
			*boxes.Of(e) = nil
		}
		t.Changed(parentOf(e))
	case b == nil && after.Display == keyword.None && !style.IsDisplayed(before):
	case b == nil || before == nil || !hasSamePlace(before, after) || b.kind != kindOf(e, after):
		if b != nil {
			t.renew(e, after)
		}
		t.Changed(parentOf(e))
	case after.Display == keyword.Contents:
		t.Changed(parentOf(e)) // whose text has this style
	case !before.LaysOutLike(after) || !before.HasFontOf(after):
		b.setStyle(after)
		b.relevant = b.relevant && before.ContentVisibility == after.ContentVisibility
		b.markRestyled(before)
		t.resized(e)
		if e == t.document.DocumentElement() && t.document.Body() != nil {
			t.resized(t.document.Body()) // whose overflow may now be its own
		}
	default:
		b.setStyle(after)
		if before.Transform != after.Transform || before.Translate != after.Translate {
			t.transformed = append(t.transformed, b)
		}
		b.forgetOverflow()
		b.Repaint()
	}
}

// hasSamePlace reports whether two styles give an element the same place in the box tree.
func hasSamePlace(a, b *style.Computed) bool {
	return a.Display == b.Display && a.IsOutOfFlow() == b.IsOutOfFlow() && a.Float == b.Float && a.Order == b.Order &&
		a.WasInline == b.WasInline
}

// touch makes stale the nearest box that is laid out by itself. With content, its lines are made anew too.
func (t *Tree) touch(b *Box, content bool) {
	for b != nil && b.isPart() {
		b = b.parent
	}
	if b == nil {
		return
	}
	if content {
		b.runs = nil
	}
	if !b.stale {
		b.stale = true
		t.stale = append(t.stale, b)
	}
}

// settle lays each stale box out again in place. Only if its outside has changed does its parent become stale in turn.
func (t *Tree) settle() {
	for len(t.stale) > 0 {
		stale := t.stale
		t.stale = nil
		var outermost, inner []*Box
		for _, b := range stale {
			if !b.stale {
				continue
			}
			if b.hasStaleAncestor() {
				inner = append(inner, b)
			} else {
				outermost = append(outermost, b)
			}
		}
		// What lies between two stale boxes is laid out with the outer one.
		for _, b := range inner {
			for p := b.parent; !p.stale; p = p.parent {
				p.reset()
			}
		}
		for _, b := range inner {
			b.reset()
		}
		for _, b := range outermost {
			if !b.redo() {
				t.touch(b.parent, false)
			}
		}
	}
}

func (b *Box) hasStaleAncestor() bool {
	for b = b.parent; b != nil && !b.stale; {
		b = b.parent
	}
	return b != nil
}

// redo reports whether all that the parent has asked of the box has the same answer as before.
func (b *Box) redo() bool {
	results := b.results
	widths := b.widths
	b.reset()
	if len(results) > maxResults/2 || len(widths) > maxResults/2 || !b.isShown() {
		return false
	}
	// Trying a constraint that is out of date would count as work.
	if slices.ContainsFunc(results, func(r result) bool { return r.evicted }) {
		return false
	}
	for _, old := range widths {
		if b.contentWidths(old.height) != old.widths {
			return false
		}
	}
	for _, old := range results {
		if !b.layout(old.constraint).looksLike(old.fragment) {
			return false
		}
	}
	for _, old := range results {
		*old.fragment = *b.layout(old.constraint)
	}
	b.results = results
	b.adopt(b.fragment)
	b.forgetOverflow()
	return true
}
