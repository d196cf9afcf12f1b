package box

import (
	"cmp"
	"math"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A sizer works out the size of a box under a constraint. Sizes are those of the border box.
//
// https://drafts.csswg.org/css-sizing-3/
type sizer struct {
	*Box
	c                       constraint
	margin, border, padding edges
	frame                   vector // the borders and the padding together
}

func (b *Box) sizer(c constraint) sizer {
	s := sizer{Box: b, c: c, border: b.Style.Border()}
	for axis := range 2 {
		for side := range 2 {
			s.margin[axis][side] = b.Style.Margin[axis][side].Of(c.base[X])
			s.padding[axis][side] = max(b.Style.Padding[axis][side].Of(c.base[X]), 0)
		}
	}
	switch {
	case b.isCell():
		s.margin = edges{}
		if c.cell.collapses {
			s.border = c.cell.border
		}
	case b.collapsesBorders():
		s.border = b.tableGrid().outerBorder()
		s.padding = edges{}
	}
	s.frame = s.border.Plus(s.padding).Total()
	return s
}

// outer returns the size that a length such as the width stands for.
func (s *sizer) outer(length float64, axis int) float64 {
	if s.Style.BoxSizing == keyword.BorderBox {
		return max(length, s.frame[axis])
	}
	return max(length, 0) + s.frame[axis]
}

// stretched returns the size that fills the room, or unknown.
func (s *sizer) stretched(axis int) float64 {
	if s.c.room[axis] == unknown {
		return unknown
	}
	return max(s.c.room[axis]-s.margin.Along(axis), s.frame[axis])
}

// stretchedWithin is [sizer.stretched] within the box's limits, and those that its ratio carries over.
func (s *sizer) stretchedWithin(axis int) float64 {
	return s.limits(axis, unknown).clamp(s.transferredLimits(1 - axis).clamp(s.stretched(axis)))
}

// followsRatio reports whether the size along an axis can be had from that along the other.
func (s *sizer) followsRatio(axis int) bool {
	other := 1 - axis
	return s.ratio() > 0 && (s.c.size[other] != unknown || s.length(s.Style.Size[other], other) != unknown)
}

// length returns the size that a property gives, or unknown. So is a height that the content decides.
func (s *sizer) length(l values.Length, axis int) float64 {
	switch {
	case l.Keyword == keyword.Stretch:
		return s.stretched(axis)
	case axis == X && l.Keyword == keyword.MinContent:
		return s.widths().least
	case axis == X && l.Keyword == keyword.MaxContent:
		return s.widths().greatest
	case axis == X && l.Keyword == keyword.FitContent && s.c.room[X] != unknown:
		return s.widths().fit(s.stretched(X))
	}
	if px, ok := l.Resolve(s.c.base[axis]); ok {
		return s.outer(px, axis)
	}
	return unknown
}

func isIntrinsic(l values.Length) bool {
	return l.Keyword.In(keyword.MinContent, keyword.MaxContent, keyword.FitContent)
}

// limits are the least and the greatest that a size may be.
type limits struct{ least, greatest float64 }

func (l limits) clamp(size float64) float64 { return max(l.least, min(size, l.greatest)) }

// fit is the fit-content size in some room, given the min-content and the max-content size.
func (l limits) fit(room float64) float64 {
	if room == unknown {
		return l.greatest
	}
	return l.clamp(room)
}

func (l limits) plus(size float64) limits { return limits{l.least + size, l.greatest + size} }

// limits returns those of the min and max properties. content is the height that keywords stand for, or unknown.
func (s *sizer) limits(axis int, content float64) limits {
	resolve := func(l values.Length) float64 {
		if axis == Y && isIntrinsic(l) {
			return content
		}
		return s.length(l, axis)
	}
	l := limits{max(resolve(s.Style.MinSize[axis]), s.frame[axis]), resolve(s.Style.MaxSize[axis])}
	if least := s.Style.MinSize[axis]; least.Relative && s.c.base[axis] == unknown {
		l.least = s.outer(least.Of(0), axis)
	}
	if l.greatest == unknown {
		l.greatest = math.Inf(1)
	}
	return l
}

// shrinks reports whether an automatic width is that of the content, even in normal flow.
func (b *Box) shrinks() bool {
	return b.kind == table || b.kind == control || b.kind == replaced || b.Node.Is("button")
}

// https://drafts.csswg.org/css2/#Computing_widths_and_margins
func (s *sizer) width() float64 {
	switch {
	case s.c.size[X] != unknown && s.kind != table:
		return s.c.size[X]
	case s.kind == replaced:
		return s.replacedSize()[X]
	case s.kind == table:
		return s.tableWidth()
	}
	width := s.length(s.Style.Size[X], X)
	switch {
	case width != unknown && s.IsOutOfFlow() && s.ratio() > 0 && s.givenHeight() != unknown && s.hasAutomaticMinimum():
		width = max(width, s.contentWidths(unknown).least+s.frame[X]) // BROWSERS: only out of flow
	case width != unknown:
	case s.c.fit || s.shrinks() || s.ratio() > 0 && s.givenHeight() != unknown:
		width = s.widths().fit(s.stretched(X))
	default:
		width = s.transferredLimits(Y).clamp(s.stretched(X))
	}
	return s.limits(X, unknown).clamp(width)
}

func (b *Box) hasAutomaticMinimum() bool {
	return b.Style.MinSize[X].IsAuto() && !b.IsScrollContainer()
}

// givenHeight returns the height that the parent or the height property has settled, or unknown.
func (s *sizer) givenHeight() float64 {
	if s.c.size[Y] != unknown || s.c.ignoresHeight {
		return s.c.size[Y]
	}
	height := s.length(s.Style.Size[Y], Y)
	if height == unknown {
		return unknown
	}
	return s.limits(Y, unknown).clamp(height)
}

// definiteHeight returns the height if it is known before the content is laid out.
func (s *sizer) definiteHeight(width float64) float64 {
	height := s.givenHeight()
	switch {
	case height != unknown || s.ratio() == 0:
		return height
	case s.c.ignoresHeight:
		return s.transfer(width, X)
	}
	return s.limits(Y, unknown).clamp(s.transfer(width, X))
}

// height returns the height, given that which the content asks for.
func (s *sizer) height(width, content float64) float64 {
	if s.c.size[Y] != unknown {
		return s.c.size[Y]
	}
	height := s.length(s.Style.Size[Y], Y)
	if height == unknown || s.c.ignoresHeight {
		height = s.automaticHeight(width, content)
	}
	if s.c.ignoresHeight {
		return height
	}
	return s.limits(Y, content).clamp(height)
}

// https://drafts.csswg.org/css-sizing-4/#aspect-ratio-minimum
func (s *sizer) automaticHeight(width, content float64) float64 {
	switch {
	case s.ratio() == 0:
		return max(content, s.quirkyHeight())
	case !s.Style.Size[Y].Relative && s.Style.MinSize[Y].IsAuto() && !s.IsScrollContainer():
		return max(s.transfer(width, X), content)
	}
	return s.transfer(width, X)
}

// https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk
func (s *sizer) quirkyHeight() float64 {
	fills := s.isRoot() || s.Node.Is("body") && s.parent.isRoot()
	if s.inQuirks() && fills && !s.IsOutOfFlow() && !s.isFloat() && !s.isAtomic() {
		return s.stretched(Y)
	}
	return 0
}

// ratio returns the preferred ratio of width to height, or 0.
func (b *Box) ratio() float64 {
	given := b.Style.AspectRatio
	if b.kind == replaced && (given.Auto || given.Ratio == 0) {
		return cmp.Or(b.naturalSize().ratio, given.Ratio)
	}
	if b.kind == table || b.isCell() {
		return 0
	}
	return given.Ratio
}

// transfer returns the size along the other axis that goes with a size along one.
func (s *sizer) transfer(size float64, from int) float64 {
	scale := func(length float64) float64 {
		// The nudge keeps a ratio such as 1/3 from losing a unit.
		if from == X {
			return values.Snap(min(length/s.ratio(), maxLength) + 1e-6)
		}
		return values.Snap(min(float64(length*s.ratio()), maxLength) + 1e-6)
	}
	if given := s.Style.AspectRatio; s.Style.BoxSizing == keyword.BorderBox && !given.Auto && given.Ratio > 0 {
		return max(scale(size), s.frame[1-from])
	}
	return scale(max(size-s.frame[from], 0)) + s.frame[1-from]
}

const maxLength = 1 << 25

// transferredLimits returns what the limits along one axis mean for the other.
//
// https://drafts.csswg.org/css-sizing-4/#aspect-ratio-size-transfers
func (s *sizer) transferredLimits(from int) limits {
	if s.ratio() == 0 {
		return limits{0, math.Inf(1)}
	}
	l := s.limits(from, unknown)
	return limits{s.transfer(l.least, from), s.transfer(l.greatest, from)}
}
