package box

import (
	"math"
	"slices"
	"unicode/utf16"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
)

// xOf returns where a character of a piece of text starts, or with the index past the last, where that ends.
func (p piece) xOf(index int32) float64 {
	offsets := p.paragraph.offsets
	x := p.Width * oneIf(index == p.to)
	if whole := offsets[p.to] - offsets[p.from]; whole > 0 && index < p.to {
		x = offsets[index] - offsets[p.from]
		if p.Width > whole+1 { // it is justified
			x = x * p.Width / whole
		}
	}
	if p.isRTL {
		return p.X + p.Width - x
	}
	return p.X + x
}

// indexOf returns the first character of a piece that is at or after an offset in its node.
func (p piece) indexOf(offset int) int32 {
	i, _ := slices.BinarySearch(p.paragraph.source[p.from:p.to], int32(offset))
	return p.from + int32(i)
}

// offsetOf returns the offset in its node of a character of a piece, or of the end of the piece.
func (p piece) offsetOf(index int32) int {
	if index == p.to {
		return int(p.paragraph.source[index-1]) + utf16.RuneLen(p.paragraph.text[index-1])
	}
	return int(p.paragraph.source[index])
}

// TextRects returns the rectangles of a text between two offsets in UTF-16 units, in the box's own coordinates.
//
// https://drafts.csswg.org/cssom-view/#dom-range-getclientrects
func (b *Box) TextRects(from, to int) (rects []geom.Rect) {
	var touched []geom.Rect
	for _, p := range b.pieces {
		if from > p.offsetOf(p.to) || to < p.offsetOf(p.from) {
			continue
		}
		first := p.indexOf(from)
		last := p.indexOf(to)
		left := values.Snap(min(p.xOf(first), p.xOf(last)))
		right := values.SnapUp(max(p.xOf(first), p.xOf(last)))
		rect := geom.Rect{X: left, Y: p.Y, Width: (right - left) * oneIf(first < last), Height: p.Height}
		if first < last {
			rects = append(rects, rect)
		} else {
			touched = append(touched, rect)
		}
	}
	if rects == nil {
		return touched
	}
	return rects
}

// Caret returns the place in the document that is nearest to a point of the viewport, among what is in the box.
//
// https://drafts.csswg.org/cssom-view/#dom-document-caretpositionfrompoint
func (b *Box) Caret(point geom.Vector) (node *dom.Node, offset int) {
	for b.IsInline() {
		b = b.container
	}
	local := b.ToViewport().Inverse().Apply(point).Plus(b.ScrollOffset())
	var best struct {
		distance vector
		piece    *piece
		child    *Box
	}
	best.distance = vector{math.Inf(1), math.Inf(1)}
	isNearer := func(across, down geom.Rect) bool {
		distance := vector{
			max(down.Y-local[Y], local[Y]-down.High()[Y]+values.Unit, 0),
			max(across.X-local[X], local[X]-across.High()[X], 0),
		}
		nearer := slices.Compare(distance[:], best.distance[:]) < 0
		if nearer {
			best.distance = distance
		}
		return nearer
	}
	for _, l := range b.fragment.lines {
		for i, p := range l.pieces {
			if p.paragraph != nil && p.box.Node != nil && isNearer(p.Rect, l.Rect) {
				best.piece = &l.pieces[i]
			}
		}
	}
	for _, p := range b.fragment.children {
		if r := geom.RectOf(p.at, p.size); !p.box.IsOutOfFlow() && !r.Empty() && isNearer(r, r) {
			best.child = p.box
		}
	}
	switch {
	case best.child != nil:
		return best.child.Caret(point)
	case best.piece == nil:
		return b.Element(), 0
	}
	return best.piece.caret(local[X])
}

func (p piece) caret(x float64) (node *dom.Node, offset int) {
	if !p.box.IsText() {
		return p.box.Node.Parent(), slices.Index(slices.Collect(p.box.Node.Parent().Children()), p.box.Node)
	}
	nearest := p.from
	for i := p.from + 1; i <= p.to; i++ {
		if math.Abs(p.xOf(i)-x) < math.Abs(p.xOf(nearest)-x) {
			nearest = i
		}
	}
	return p.box.Node, p.offsetOf(nearest)
}
