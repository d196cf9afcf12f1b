package layout

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// keyScrollDuration is how long Chromium takes over the scroll that a key asks for.
const keyScrollDuration = 150 * time.Millisecond

func letsUserScroll(overflow keyword.Keyword) bool {
	return style.Scrolls(overflow) && overflow != keyword.Hidden
}

// UserCanScroll reports whether an element has more content than it shows, and lets the user scroll to it.
func (v *View) UserCanScroll(e *dom.Node) bool {
	if !e.IsElement() {
		return false
	}
	// Most elements are ruled out with no layout.
	if s := v.Rendered(e); s == nil || !letsUserScroll(s.Overflow[geom.X]) && !letsUserScroll(s.Overflow[geom.Y]) {
		return false
	}
	b := v.Peek(e).box
	if b == nil || b.IsInline() {
		return false
	}
	excess := b.ScrollableArea().Size().Minus(b.PaddingBox().Size())
	overflows := func(axis int) bool { return letsUserScroll(b.Overflow(axis)) && excess[axis] >= 1 }
	return overflows(geom.X) || overflows(geom.Y)
}

// ScrollByKey scrolls the nearest box around a node that can go some way along an axis, which depends on how much the
// box shows. It reports whether there is one.
func (v *View) ScrollByKey(from *dom.Node, axis int, way func(shown float64) float64) bool {
	b := v.Boxes().Viewport()
	for ; from != nil; from = from.ParentOrHost() {
		if own := v.Peek(from).box; own != nil {
			b = own
			break
		}
	}
	for ; b != nil; b = b.Container() {
		scrolls := !b.IsInline() && letsUserScroll(v.overflowOf(b, axis))
		if scrolls && v.glide(b, axis, way(b.PaddingBox().Size()[axis])) {
			return true
		}
	}
	return false
}

// overflowOf is [box.Box.Overflow] with the value that the viewport takes from the root or the body.
func (v *View) overflowOf(b *box.Box, axis int) keyword.Keyword {
	if b == v.tree.Viewport() {
		d := v.window.Document
		for _, e := range []*dom.Node{d.DocumentElement(), cmp.Or(d.Body(), d.DocumentElement())} {
			if e != nil && style.Of(e) != nil && style.Of(e).Overflow[axis] != keyword.Visible {
				return style.Of(e).Overflow[axis]
			}
		}
	}
	return b.Overflow(axis)
}

// glide scrolls smoothly, on from where a scroll that is under way would end.
func (v *View) glide(b *box.Box, axis int, distance float64) bool {
	s := v.scrollerOf(b.Node)
	from := b.ScrollOffset()
	if s.smooth != nil {
		from = s.smooth.to
	}
	to := from
	to[axis] += distance
	if b.LimitScroll(to) == from {
		return s.smooth != nil
	}
	v.performScroll(b, to, "smooth")
	if s.smooth != nil {
		s.smooth.duration = keyScrollDuration
	}
	return true
}
