package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A staticPosition is where an out-of-flow box would have been in the flow.
//
// https://drafts.csswg.org/css-position-3/#staticpos-rect
type staticPosition struct {
	box  *Box
	at   vector
	bias [2]bias // which point of its margin box that is
	via  *Box    // the child that it has come up through, or itself
}

// postpone leaves an out-of-flow child to its containing block. It would have been at some point of an area of the
// content box.
func (x *context) postpone(child *Box, area geom.Rect, biases [2]bias) {
	at := area.Low().Plus(x.corner()).Plus(vector{biases[X].of(area.Width), biases[Y].of(area.Height)})
	at = at.Plus(child.relativeOffset(x.base))
	x.fragment.outOfFlow = append(x.fragment.outOfFlow, staticPosition{child, at, biases, child})
}

// relativeOffset returns how far the box is moved by its relative position, and by those of the inline boxes around it.
//
// https://drafts.csswg.org/css-position-3/#relpos-insets
func (b *Box) relativeOffset(base vector) (offset vector) {
	if b.parent != nil && b.parent.kind == inlineBox {
		offset = b.parent.relativeOffset(base)
	}
	if b.IsText() || b.Style.Position != keyword.Relative {
		return offset
	}
	for axis := range 2 {
		start := b.parent.startOf(axis)
		for _, side := range []int{start, 1 - start} {
			if inset, given := b.Style.Inset[axis][side].Resolve(base[axis]); given {
				offset[axis] += inset * float64(1-2*side)
				break
			}
		}
	}
	return offset
}

// contains reports whether b can be the containing block of an out-of-flow box.
//
// https://drafts.csswg.org/css-position-3/#def-cb
func (b *Box) contains(descendant *Box) bool {
	switch {
	case b.isViewport():
		return true
	case descendant.topLayerRank() >= 0:
		return false
	case descendant.Style.Position == keyword.Absolute && (b.IsPositioned() || b.Style.WillChangeAny("position")):
		return true
	}
	return !b.IsInline() && !b.isRoot() && b.Style.ContainsFixed() || b.isRoot() && b.IsTransformed()
}

// topLayerRank returns the place of the box in the top layer, or -1.
func (b *Box) topLayerRank() int {
	if !b.IsOutOfFlow() || !b.Node.Is("dialog") && !b.Node.HasAttr("popover") {
		return -1
	}
	return slices.Index(elements.TopLayer(b.tree.document), b.Node)
}

// layoutOutOfFlow lays out the descendants that the box, or an inline box on its lines, is the containing block of.
func (x *context) layoutOutOfFlow() {
	f := x.fragment
	var further []staticPosition
	var inlines map[*Box]geom.Rect
	for i := 0; i < len(f.outOfFlow); i++ { // the list grows with what is inside each
		waiting := f.outOfFlow[i]
		container := waiting.via.parent
		for container != nil && container.kind == inlineBox && !container.contains(waiting.box) {
			container = container.parent
		}
		switch {
		case container != nil && container.kind == inlineBox:
			if inlines == nil {
				inlines = f.inlineAreas()
			}
			x.position(waiting, container, inlines[container])
		case !x.contains(waiting.box):
			further = append(further, waiting)
		case x.areaOf != nil:
			x.position(waiting, x.Box, x.areaOf(waiting.box))
		default:
			x.position(waiting, x.Box, geom.Sized(f.size).Inset(f.border))
		}
	}
	f.outOfFlow = further
}

// inlineAreas returns the containing block that each positioned inline box makes, from its first and its last piece.
func (f *Fragment) inlineAreas() map[*Box]geom.Rect {
	firsts := map[*Box]geom.Rect{}
	areas := map[*Box]geom.Rect{}
	for _, l := range f.lines {
		for _, p := range l.pieces {
			if !p.box.IsPositioned() {
				continue
			}
			last := p.Inset(p.box.Style.Border())
			first, seen := firsts[p.box]
			if !seen {
				first = last
				firsts[p.box] = first
			}
			area := geom.Between(first.Low(), last.High())
			if p.box.isRTL() {
				area.X = min(last.X, first.High()[X])
				area.Width = first.High()[X] - area.X
			}
			areas[p.box] = area.Inset(edges{})
		}
	}
	return areas
}

// An insetRange is the inset-modified containing block along one axis.
//
// https://drafts.csswg.org/css-position-3/#inset-modified-containing-block
type insetRange struct {
	from, to float64
	bias     bias
	pinned   bool // by both insets
}

func (w staticPosition) insetRange(axis int, area geom.Rect, start int) insetRange {
	size := area.Size()[axis]
	insets := w.box.Style.Inset[axis]
	r := insetRange{from: insets[low].Of(size), to: size - insets[high].Of(size)}
	switch static := w.at[axis] - area.Low()[axis]; {
	case insets[low].Keyword == 0 && insets[high].Keyword == 0:
		r.bias = bias(start)
		r.pinned = true
	case insets[low].Keyword == 0:
	case insets[high].Keyword == 0:
		r.bias = 1
	case w.bias[axis] == 0:
		r.from = static
	case w.bias[axis] == 1:
		r = insetRange{to: static, bias: 1}
	default:
		half := min(static, size-static)
		r = insetRange{from: static - half, to: static + half, bias: 0.5}
	}
	if shortfall := r.from - r.to; shortfall > 0 {
		r.from -= r.bias.of(shortfall)
		r.to = r.from
	}
	return r
}

// https://drafts.csswg.org/css-position-3/#abspos-layout
func (x *context) position(w staticPosition, container *Box, area geom.Rect) {
	b := w.box
	if container.kind == gridContainer && b.parent == container {
		w.at = area.Low().Plus(vector{w.bias[X].of(area.Width), w.bias[Y].of(area.Height)})
	}
	c := within(area.Size())
	c.fit = true
	var ranges [2]insetRange
	for axis := range 2 {
		ranges[axis] = w.insetRange(axis, area, container.startOf(axis))
		c.room[axis] = ranges[axis].to - ranges[axis].from
	}
	s := b.sizer(c)
	for axis := range 2 {
		if ranges[axis].pinned && s.stretchesBetweenInsets(axis) {
			s.c.size[axis] = s.stretchedWithin(axis)
		}
	}
	// With a ratio, the room between the top and the bottom gives the width, which then gives the height.
	if s.ratio() > 0 && s.c.size[Y] != unknown && s.Style.PlaceSelf[Y].Keyword != keyword.Stretch {
		s.c.size = vector{s.width(), unknown}
	}
	child := b.layout(s.c)
	used := child.margin
	var at vector
	for axis, r := range ranges {
		o := container.orientation(axis, b)
		o.flexStart = o.start
		at[axis] = r.place(child, o, area.Size()[axis], &used)
	}
	x.hold(child, area.Low().Plus(at), used)
}

func (s *sizer) stretchesBetweenInsets(axis int) bool {
	alignment := s.Style.PlaceSelf[axis].Keyword
	if !s.Style.Size[axis].IsAuto() || alignment == keyword.Stretch {
		return s.Style.Size[axis].IsAuto()
	}
	return alignment.In(keyword.Auto, keyword.Normal) && s.kind != replaced && s.kind != table &&
		(axis == Y || !s.followsRatio(X))
}

// place returns where a child's border box starts in a containing block of a size.
func (r insetRange) place(child *Fragment, o orientation, size float64, used *edges) float64 {
	axis := o.axis
	outer := child.outerSize()[axis]
	free := r.to - r.from - outer
	autos := child.box.autoMargins(axis)
	alignment := child.box.Style.PlaceSelf[axis]
	switch {
	case r.pinned && autos > 0 && (free >= 0 || axis == Y || autos == 1):
		*used = child.box.withAutoMargins(*used, axis, free/autos)
		return r.from + used[axis][low]
	case !r.pinned || autos > 0 || alignment.In(keyword.Auto, keyword.Normal):
		return r.from + r.bias.of(free) + used[axis][low]
	}
	at := r.from + o.offset(alignment, free)
	// https://drafts.csswg.org/css-align-3/#auto-safety-position
	if free < 0 && !alignment.Safe && !alignment.Unsafe {
		first := min(r.from, 0)
		last := max(r.to, size) - outer
		at = max(min(at, last), first)
		if last < first {
			at = first + o.start.of(last-first)
		}
	}
	return at + used[axis][low]
}
