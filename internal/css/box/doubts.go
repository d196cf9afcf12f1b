package box

import (
	"iter"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// isDoubtful reports whether a browser would lay the box itself out in a way that is not modelled.
func (b *Box) isDoubtful() bool {
	if b.IsText() {
		return b.unmeasured != 0
	}
	return len(b.Style.Unmodelled) > 0 || b.HasUnreadableImage()
}

// noteDoubt lets a doubt inside the box go further only if the content can change its size.
func (x *context) noteDoubt() {
	isGiven := func(axis int) bool {
		return x.Style.Size[axis].Keyword == 0 && x.length(x.Style.Size[axis], axis) != unknown
	}
	x.fragment.firstDoubt = x.fragment.doubt
	if x.fragment.doubt != nil && (isGiven(X) && isGiven(Y) || x.containsSize(Y)) {
		x.fragment.doubt = nil
	}
	if x.isDoubtful() {
		x.fragment.doubt = x.Box
	}
}

// Doubts yields boxes that are not laid out as a browser would, and that can move or size this one: those around it,
// the first inside it, and the first beside each of those that can push it.
func (b *Box) Doubts() iter.Seq[*Box] {
	return func(yield func(*Box) bool) {
		if b.fragment != nil && b.fragment.doubt != nil && !yield(b.fragment.doubt) {
			return
		}
		for p := b; p != nil; p = p.parent {
			if p.isDoubtful() && !yield(p) {
				return
			}
		}
		for p := b; p.container != nil && !p.isPinned(); p = p.container {
			beside := p.container.fragment.firstDoubt
			isStacked := p.container.kind == blockContainer && !p.IsInline() // so only what is before it pushes it
			if beside != nil && (!isStacked || beside.precedes(p)) && !yield(beside) {
				return
			}
		}
	}
}

// isPinned reports whether the box is fixed to a place in the viewport.
func (b *Box) isPinned() bool {
	isGiven := func(insets [2]values.Length) bool { return !insets[low].IsAuto() || !insets[high].IsAuto() }
	return b.isFixedToViewport() && isGiven(b.Style.Inset[X]) && isGiven(b.Style.Inset[Y])
}

// Unmeasured returns the first character of a text that no font has, or 0.
func (b *Box) Unmeasured() rune { return b.unmeasured }

// MayWrapOtherwise reports whether the box is on one of several lines that text-wrap: pretty may break in other places.
// Chromium keeps their number, so no other box is in doubt.
func (b *Box) MayWrapOtherwise() bool {
	if !b.IsText() && !b.IsInline() && !b.isAtomic() {
		return false
	}
	block := b.container
	return block != nil && block.Style.TextWrapStyle == keyword.Pretty && len(block.fragment.lines) > 1
}
