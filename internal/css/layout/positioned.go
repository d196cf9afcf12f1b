package layout

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/style"
)

// finishChildren moves the children that are relatively positioned, and lays
// out the out-of-flow descendants that this box is the containing block of.
//
// https://drafts.csswg.org/css-position-3/
func (b *box) finishChildren() {
	var waiting []*box
	for _, child := range b.children {
		if child.isOutOfFlow() {
			waiting = append(waiting, child)
			continue
		}
		waiting = append(waiting, child.outOfFlow...)
		for axis := range 2 {
			if child.traits.relative {
				start := style.Inset + startSide[axis]
				end := style.Inset + endSide[axis]
				base := child.last.container[axis]
				child.position[axis] += child.length(start, base, -child.length(end, base, 0))
			}
		}
	}
	b.outOfFlow = nil
	for i := 0; i < len(waiting); i++ {
		if descendant := waiting[i]; b.contains(descendant) {
			b.layoutOutOfFlow(descendant)
			waiting = append(waiting, descendant.outOfFlow...)
		} else {
			b.outOfFlow = append(b.outOfFlow, descendant)
		}
	}
}

// contains reports whether b can be the containing block of an out-of-flow box.
func (b *box) contains(descendant *box) bool {
	return b.parent == nil || b.isTransformed() ||
		!b.is(style.Position, "static") && descendant.is(style.Position, "absolute")
}

func (b *box) layoutOutOfFlow(child *box) {
	container := b.size.minus(b.border.total())
	child.resolveEdges(container[horizontal])
	var inset edges
	var room vector // between the insets, less the margins
	c := constraint{container: container, size: unconstrained, fit: true}
	_, replaced := child.naturalSize()
	for axis := range 2 {
		inset.start[axis] = child.inset(startSide[axis], container[axis])
		inset.end[axis] = child.inset(endSide[axis], container[axis])
		room[axis] = max(container[axis]-inset.total()[axis], 0) - child.margin.total()[axis]
		if !math.IsNaN(room[axis]) && !replaced && child.is(style.Width+style.Property(axis), "auto") &&
			!child.alignsItself(axis) {
			c.size[axis] = child.clamp(axis, room[axis], container)
		}
	}
	child.layout(c)

	static := child.staticPosition
	for p := child.parent; p != b && p != nil; p = p.origin {
		static = static.plus(p.position)
	}
	child.origin = b
	if child.parent == b && b.isGrid() {
		static = b.border.start // its grid area is the padding box
	}
	for axis := range 2 {
		at := b.border.start[axis] + inset.start[axis] + child.margin.start[axis]
		switch start, end := child.autoMargins(axis); {
		case math.IsNaN(inset.start[axis]) && math.IsNaN(inset.end[axis]):
			at = static[axis] + child.margin.start[axis] + child.staticAlignment(axis)
		case math.IsNaN(inset.start[axis]):
			at = b.border.start[axis] + container[axis] - inset.end[axis] - child.margin.end[axis] - child.size[axis]
		case start+end == 0 && axis == vertical && !child.is(style.AlignSelf, "auto", "normal") &&
			!math.IsNaN(room[axis]):
			// What overflows its insets stays inside the containing block as far as it can.
			at += align(child.style.Get(style.AlignSelf).Text, room[axis]-child.size[axis])
			first := min(inset.start[axis], 0)
			last := max(container[axis]-inset.end[axis], inset.start[axis], container[axis])
			if child.size[axis] > room[axis] {
				latest := b.border.start[axis] + last - child.margin.end[axis] - child.size[axis]
				earliest := b.border.start[axis] + first + child.margin.start[axis]
				at = max(min(at, latest), earliest)
			}
		case start > 0 && !math.IsNaN(room[axis]):
			if free := room[axis] - child.size[axis]; free > 0 || axis == vertical || end == 0 {
				at += snap(free / (start + end))
			}
		}
		child.position[axis] = at
	}
}

func (b *box) alignsItself(axis int) bool {
	return axis == vertical && !b.is(style.AlignSelf, "auto", "normal", "stretch")
}

// inset returns NaN for auto.
func (b *box) inset(side style.Property, base float64) float64 {
	return b.length(style.Inset+side, base, math.NaN())
}

// staticAlignment returns how far a flex or grid container's alignment moves an out-of-flow child along an axis.
func (b *box) staticAlignment(axis int) float64 {
	p := b.parent
	if !p.isFlex() && (!p.isGrid() || axis == horizontal) {
		return 0
	}
	free := p.size[axis] - p.frame().total()[axis] - b.size[axis] - b.margin.total()[axis]
	if p.isGrid() && b.origin == p {
		free += p.padding.total()[axis]
	}
	if p.isGrid() || p.isColumn() != (axis == vertical) {
		return align(p.alignmentOf(b), free)
	}
	if p.is(style.JustifyContent, "space-around", "space-evenly") {
		return align("center", free)
	}
	offset, _ := p.justify(free, 1)
	if p.isReversed() {
		return free - offset
	}
	return offset
}
