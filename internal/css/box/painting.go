package box

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
)

// Children yields the boxes whose container this one is, but for those that are made of pieces of its lines.
func (b *Box) Children() iter.Seq[*Box] {
	return func(yield func(*Box) bool) {
		for _, p := range b.fragment.children {
			if !yield(p.box) {
				return
			}
		}
	}
}

// Texts yields each piece of text on the box's lines, with its place before any scrolling.
func (b *Box) Texts() iter.Seq2[*Box, geom.Rect] {
	return func(yield func(*Box, geom.Rect) bool) {
		for _, l := range b.fragment.lines {
			for _, p := range l.pieces {
				if p.box.IsText() && !yield(p.box, p.Rect) {
					return
				}
			}
		}
	}
}

// IsBlank reports whether the box is a text of white space alone.
func (b *Box) IsBlank() bool { return b.isBlank() }

// IsShown reports whether the box is in the tree as of the last update.
func (b *Box) IsShown() bool { return b.tree != nil && (b.isViewport() || b.isShown()) }

// IsEmpty reports whether the box is a container with nothing in it.
func (b *Box) IsEmpty() bool {
	isContent := func(child *Box) bool { return !child.isBlank() }
	return b.kind != replaced && b.kind != control && !slices.ContainsFunc(b.children, isContent)
}

// IsLayer reports whether the box is painted apart from what is around it.
func (b *Box) IsLayer() bool { return b.IsPositioned() || b.isStackingContext() }

// IsBlockLevel reports whether the box is in flow, and not on a line.
func (b *Box) IsBlockLevel() bool {
	return !b.IsInline() && !b.isAtomic() && !b.isFloat() && !b.IsOutOfFlow()
}

// Reach returns the rectangle around the box and all that shows of its content, after its transform.
func (b *Box) Reach() geom.Rect { return b.reach() }

// Offset returns where layout has put the box in its container. Sticking is no part of that.
func (b *Box) Offset() geom.Vector { return b.position }

// Repaint tells the tree's watcher that the box looks different, or has scrolled.
func (b *Box) Repaint() { b.announce(false) }

func (b *Box) announce(isLaidOut bool) {
	if b.tree.Changes != nil {
		b.tree.Changes(b, isLaidOut)
	}
}
