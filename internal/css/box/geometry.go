package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/sequences"
)

// Container returns the box whose coordinates this one is placed in, or nil for the viewport.
func (b *Box) Container() *Box { return b.container }

// Rects returns the border box, or those of an inline box's pieces, in the box's own coordinates.
// The coordinates of an inline box are those of its container's content, which scrolls.
func (b *Box) Rects() []geom.Rect {
	if !b.IsInline() {
		return []geom.Rect{geom.Sized(b.fragment.size)}
	}
	return sequences.Map(b.pieces, func(p piece) geom.Rect { return p.Rect })
}

// BorderBox returns the rectangle around [Box.Rects].
func (b *Box) BorderBox() geom.Rect {
	if !b.IsInline() {
		return geom.Sized(b.fragment.size)
	}
	return geom.Bounding(b.Rects())
}

// Edges returns the margins, the borders and the padding that layout has used.
func (b *Box) Edges() (margin, border, padding geom.Edges) {
	if b.IsInline() {
		s := b.sizer(within(b.container.ContentBox().Size()))
		return s.margin, s.border, s.padding
	}
	return b.used, b.fragment.border, b.fragment.padding
}

// PaddingBox returns the padding box in the box's own coordinates.
func (b *Box) PaddingBox() geom.Rect {
	_, border, _ := b.Edges()
	return b.BorderBox().Inset(border)
}

// ContentBox returns the content box in the box's own coordinates.
func (b *Box) ContentBox() geom.Rect {
	_, border, padding := b.Edges()
	return b.BorderBox().Inset(border.Plus(padding))
}

// Tracks returns the sizes of a grid's columns or rows, and the names of the lines around them.
func (b *Box) Tracks(axis int) (sizes []float64, names [][]string) {
	if b.kind != gridContainer {
		return nil, nil
	}
	sizes = b.fragment.grid.sizes[axis]
	names = slices.Clone(b.fragment.grid.names[axis])
	return sizes, append(names, make([][]string, len(sizes)+1)...)
}

// Position returns where the box is in its container, without transforms or scrolling.
func (b *Box) Position() geom.Vector {
	if b.IsInline() {
		return b.stickyOffset()
	}
	return b.position.Plus(b.stickyOffset())
}

// IsTransformed reports whether a transform applies to the box.
func (b *Box) IsTransformed() bool {
	return !b.IsInline() && b.kind != tableColumn && b.Style.IsTransformed()
}

// Transform returns the box's own transform, in its own coordinates.
//
// https://drafts.csswg.org/css-transforms-2/#ctm
func (b *Box) Transform() geom.Matrix {
	if !b.IsTransformed() {
		return geom.Identity
	}
	origin := b.TransformOrigin()
	own := b.Style.Transforms().Matrix(b.fragment.size).Flat()
	return geom.Translation(origin).Times(own).Times(geom.Translation(vector{}.Minus(origin)))
}

// TransformOrigin returns the point that the box is transformed about.
func (b *Box) TransformOrigin() geom.Vector {
	return geom.ParseOrigin(string(b.Style.TransformOrigin), b.BorderBox().Size())
}

func (b *Box) isFixedToViewport() bool {
	return b.IsOutOfFlow() && b.Style.Position == keyword.Fixed && b.container.isViewport()
}

// ScrollsWith reports whether scrolling the box's container moves it.
func (b *Box) ScrollsWith() bool { return !b.isFixedToViewport() }

// ToContainer returns the transform from the box's own coordinates to its container's.
func (b *Box) ToContainer() geom.Matrix {
	at := b.Position()
	if b.ScrollsWith() {
		at = at.Minus(b.container.ScrollOffset())
	}
	if !b.IsTransformed() {
		return geom.Translation(at)
	}
	return geom.Translation(at).Times(b.Transform())
}

// ToViewport returns the transform from the box's own coordinates to the viewport's.
func (b *Box) ToViewport() geom.Matrix {
	m := geom.Identity
	for ; b.container != nil; b = b.container {
		m = b.ToContainer().Times(m)
	}
	return m
}

// stickyOffset returns how far a sticky box is moved to stay in view.
//
// https://drafts.csswg.org/css-position-3/#stickypos-insets
func (b *Box) stickyOffset() (offset vector) {
	if b.IsText() || b.Style.Position != keyword.Sticky {
		return offset
	}
	at, scroller := b.container.inScroller()
	return b.stick(at, scroller)
}

// inScroller returns the nearest scroll container, which may be the box itself, and where the box is in its content.
// If the box is fixed to the viewport, there is none.
func (b *Box) inScroller() (at vector, scroller *Box) {
	if b.IsScrollContainer() {
		return at, b
	}
	if !b.ScrollsWith() {
		return at, nil
	}
	at, scroller = b.container.inScroller()
	return at.Plus(b.position).Plus(b.stick(at, scroller)), scroller
}

// stick returns the sticky offset of a box whose container is at a point of a scroller's content.
func (b *Box) stick(at vector, scroller *Box) (offset vector) {
	if b.Style.Position != keyword.Sticky || scroller == nil {
		return offset
	}
	own := b.BorderBox().Moved(b.position).Moved(at)
	block := b.container
	for block.kind == tableRow || block.kind == rowGroup {
		at = at.Minus(block.Position())
		block = block.container
	}
	area := block.stickyArea(b).Moved(at)
	port := scroller.ContentBox().Moved(scroller.ScrollOffset())
	for axis := range 2 {
		size := port.Size()[axis]
		if inset, given := b.Style.Inset[axis][high].Resolve(size); given {
			offset[axis] = min(max(port.High()[axis]-inset-own.High()[axis], area.Low()[axis]-own.Low()[axis]), 0)
		}
		if inset, given := b.Style.Inset[axis][low].Resolve(size); given {
			short := port.Low()[axis] + inset - own.Low()[axis] - offset[axis]
			offset[axis] += max(min(short, area.High()[axis]-own.High()[axis]-offset[axis]), 0)
		}
	}
	return offset
}

// stickyArea returns the part of the box that a sticky one inside cannot leave.
func (b *Box) stickyArea(sticky *Box) geom.Rect {
	area := b.ContentBox()
	switch {
	case sticky.parent == b && b.kind == gridContainer:
		area = b.fragment.grid.stickyAreas[sticky]
	case b.IsScrollContainer():
		area = b.ScrollableArea().Inset(b.fragment.padding)
	}
	if sticky.IsInline() {
		return area
	}
	return area.Inset(sticky.fragment.margin)
}
