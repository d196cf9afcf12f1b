package box

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
)

// skipping is the state of an element that may skip its contents.
//
// https://drafts.csswg.org/css-contain-2/#content-visibility
type skipping struct {
	relevant   bool    // to the user, which matters if content-visibility is auto
	revealed   bool    // a script has measured what it skips, so that is laid out all the same
	remembered *vector // the size that the content last had
}

// Skips reports whether the box skips its contents.
func (b *Box) Skips() bool {
	visibility := b.Style.ContentVisibility
	return b.CanContain() && (visibility == keyword.Hidden || visibility == keyword.Auto && !b.relevant)
}

// CanContain reports whether containment applies to the box.
func (b *Box) CanContain() bool { return !b.isPart() && b.kind != table }

// IsSkipped reports whether the box is in one that skips its contents.
func (b *Box) IsSkipped() bool {
	for p := b.parent; p != nil; p = p.parent {
		if p.Skips() {
			return true
		}
	}
	return false
}

// SetRelevant says whether the box is relevant to the user, and reports whether that is news.
func (b *Box) SetRelevant(relevant bool) bool {
	if b.relevant == relevant {
		return false
	}
	b.relevant = relevant
	b.revealed = false
	b.mark(needsAll)
	b.tree.resized(b.Node)
	return true
}

// Reveal asks for the layout of the outermost skipped contents that a node is in, and reports whether there are
// any. The tree must then be updated.
func (t *Tree) Reveal(n *dom.Node) bool {
	for n = parentOf(n); n != nil; n = parentOf(n) {
		b := t.Of(n)
		if b == nil {
			continue
		}
		if !b.Skips() || b.revealed {
			return false
		}
		b.revealed = true
		b.mark(needsAll)
		t.resized(n)
		return true
	}
	return false
}

// RememberSize keeps the size of the content, for when that is skipped.
//
// https://drafts.csswg.org/css-sizing-4/#last-remembered
func (b *Box) RememberSize() {
	if b.CanContain() && !b.Skips() {
		b.remembered = new(b.ContentBox().Size())
	}
}

// https://drafts.csswg.org/css-contain-2/#containment-size
func (b *Box) containsSize(axis int) bool {
	return b.CanContain() && !b.isCell() &&
		(b.Skips() || b.Style.Contains(keyword.Size) || axis == X && b.Style.Contains(keyword.InlineSize))
}

// standInSize returns the size of content that is contained.
func (b *Box) standInSize(axis int) float64 {
	given := b.Style.ContainIntrinsicSize[axis]
	if b.remembered != nil && b.Skips() && (given.Auto || b.Style.ContentVisibility == keyword.Auto) {
		return b.remembered[axis]
	}
	return given.Of(0)
}
