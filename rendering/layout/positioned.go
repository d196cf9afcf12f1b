package layout

import (
	"math"

	"github.com/loopsim/loopsim/rendering/style"
)

// finishChildren moves the children that are relatively positioned, and lays
// out the out-of-flow descendants that this box is the containing block of.
//
// https://drafts.csswg.org/css-position-3/
func (b *box) finishChildren(inner vector) {
	var waiting []*box
	for _, child := range b.children {
		if child.isOutOfFlow() {
			waiting = append(waiting, child)
			continue
		}
		waiting = append(waiting, child.outOfFlow...)
		for axis := range 2 {
			if child.is(style.Position, "relative") {
				start, end := style.Inset+startSide[axis], style.Inset+endSide[axis]
				child.position[axis] += child.length(start, inner[axis], -child.length(end, inner[axis], 0))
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
	return b.parent == nil || b.isTransformed() || !b.is(style.Position, "static") && descendant.is(style.Position, "absolute")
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
		room[axis] = container[axis] - inset.total()[axis] - child.margin.total()[axis]
		if !math.IsNaN(room[axis]) && !replaced && child.is(style.Width+style.Property(axis), "auto") {
			c.size[axis] = child.clamp(axis, room[axis], container)
		}
	}
	child.layout(c)

	static := child.staticPosition
	for p := child.parent; p != b && p != nil; p = p.origin {
		static = static.plus(p.position)
	}
	child.origin = b
	for axis := range 2 {
		at := b.border.start[axis] + inset.start[axis] + child.margin.start[axis]
		switch start, end := child.autoMargins(axis); {
		case math.IsNaN(inset.start[axis]) && math.IsNaN(inset.end[axis]):
			at = static[axis] + child.margin.start[axis] + child.staticAlignment(axis)
		case math.IsNaN(inset.start[axis]):
			at = b.border.start[axis] + container[axis] - inset.end[axis] - child.margin.end[axis] - child.size[axis]
		case start > 0 && !math.IsNaN(room[axis]):
			if free := room[axis] - child.size[axis]; free > 0 || axis == vertical || end == 0 {
				at += snap(free / (start + end))
			}
		}
		child.position[axis] = at
	}
}

// inset returns NaN for auto.
func (b *box) inset(side style.Property, base float64) float64 {
	return b.length(style.Inset+side, base, math.NaN())
}

// staticAlignment returns how far a flex container's alignment moves an out-of-flow child along an axis.
func (b *box) staticAlignment(axis int) float64 {
	p := b.parent
	if !p.isFlex() {
		return 0
	}
	free := p.size[axis] - p.frame().total()[axis] - b.size[axis] - b.margin.total()[axis]
	if p.isColumn() != (axis == vertical) {
		return align(p.alignmentOf(b), free)
	}
	offset, _ := distribute(p.style.Get(style.JustifyContent).Text, free, 1)
	if p.is(style.FlexDirection, "row-reverse", "column-reverse") {
		return free - offset
	}
	return offset
}
