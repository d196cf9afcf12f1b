package box

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// Overflow returns the overflow that applies to the box along an axis. That of the root or the body is the viewport's.
//
// https://drafts.csswg.org/css-overflow-3/#overflow-propagation
func (b *Box) Overflow(axis int) keyword.Keyword {
	own := b.Style.Overflow[axis]
	switch {
	case b.isViewport():
		return keyword.Auto
	case own == keyword.Visible || b.isPart() || b.parent == nil || b.isRoot():
		return keyword.Visible
	case b.Node.Is("body") && b.parent.isRoot() && b.parent.Style.Overflow == noOverflow:
		return keyword.Visible
	case b.kind == replaced || b.kind == table && own == keyword.Hidden:
		return keyword.Clip
	case b.kind == table:
		return keyword.Visible
	}
	return own
}

var noOverflow = [2]keyword.Keyword{keyword.Visible, keyword.Visible}

// IsScrollContainer reports whether the box can be scrolled, if only by a script.
func (b *Box) IsScrollContainer() bool { return style.Scrolls(b.Overflow(X)) }

// Clip returns what can be seen of the box's content, in its own coordinates, and whether that is less than all.
func (b *Box) Clip() (geom.Rect, bool) {
	const far = maxLength * 4
	var margin edges
	clips := false
	for axis := range 2 {
		if b.Overflow(axis) != keyword.Visible || b.CanContain() && b.Style.Contains(keyword.Paint) {
			clips = true
		} else {
			margin[axis] = [2]float64{far, far}
		}
	}
	if !clips {
		return geom.Rect{}, false
	}
	return b.PaddingBox().Outset(margin), true
}

func (b *Box) forgetOverflow() {
	for ; b != nil; b = b.container {
		b.overflow = nil
	}
}

// contentReach returns the rectangle around the padding box and all that is in the box, before that is scrolled.
//
// https://drafts.csswg.org/css-overflow-3/#scrollable
func (b *Box) contentReach() geom.Rect {
	if b.overflow != nil {
		return *b.overflow
	}
	f := b.fragment
	reach := b.PaddingBox()
	for _, child := range f.children {
		if r := child.box.reach(); !r.Empty() && child.box.ScrollsWith() {
			reach = reach.Union(r.Moved(child.at))
		}
	}
	for _, l := range f.lines {
		for _, p := range l.pieces {
			if !p.Empty() && !p.hangs() {
				reach = reach.Union(p.Rect)
			}
		}
	}
	if b.IsScrollContainer() && !b.isViewport() && (f.hasContent() || f.grid != nil) {
		reach = reach.Union(f.flowed.Outset(f.padding))
	} else if b.isViewport() && f.hasContent() {
		reach = reach.Union(f.flowed)
	}
	b.overflow = &reach
	return reach
}

// hangs reports whether a piece of text ends in preserved spaces, which never make a box scroll.
// Its line covers the rest.
func (p piece) hangs() bool {
	return p.paragraph != nil && p.paragraph.text[p.to-1] == ' ' && wraps(p.box.Style)
}

// reach returns the rectangle around the box and all that shows of its content, after its transform.
func (b *Box) reach() geom.Rect {
	r := b.BorderBox()
	if !b.IsScrollContainer() && !b.Style.Contains(keyword.Layout) {
		content := b.contentReach()
		if clip, clips := b.Clip(); clips {
			content, _ = content.Intersect(clip)
		}
		if !content.Empty() {
			r = r.Union(content)
		}
	}
	if b.IsTransformed() {
		return b.Transform().Bounds(r)
	}
	return r
}

// scrollsBackwards reports whether the box starts scrolled to the right or the bottom, with negative offsets.
func (b *Box) scrollsBackwards(axis int) bool {
	if b.IsScrollContainer() {
		return b.orientation(axis, b).flexStart == 1
	}
	return b.startOf(axis) == high
}

// ScrollableArea returns all that can be scrolled into the padding box.
func (b *Box) ScrollableArea() geom.Rect {
	port := b.PaddingBox()
	reach := b.contentReach()
	from := port.Low()
	to := port.High()
	for axis := range 2 {
		if b.scrollsBackwards(axis) {
			from[axis] = reach.Low()[axis]
		} else {
			to[axis] = reach.High()[axis]
		}
	}
	return geom.Between(from, to)
}

// LimitScroll returns the offset nearest to one that the box can be scrolled to. Offsets are whole px.
func (b *Box) LimitScroll(to geom.Vector) geom.Vector {
	if to == (vector{}) || !b.IsScrollContainer() {
		return vector{}
	}
	port := b.PaddingBox()
	area := b.ScrollableArea()
	for axis := range to {
		least := math.Round(area.Low()[axis] - port.Low()[axis])
		greatest := math.Round(area.High()[axis] - port.High()[axis])
		to[axis] = max(min(math.Round(to[axis]), greatest), least) + 0 // which turns -0 into 0
	}
	return to
}

// ScrollOffset returns how far the box is scrolled.
func (b *Box) ScrollOffset() geom.Vector { return b.LimitScroll(b.Scroll) }
