package layout

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// An anchor is the node that a scroll container keeps in place when what is above it changes size.
//
// https://drafts.csswg.org/css-scroll-anchoring-1/
type anchor struct {
	node *dom.Node
	top  float64 // in the scroller's content
}

// pickAnchors comes before a change reaches the boxes, since the choice is made on what the user has last seen.
func (v *View) pickAnchors() {
	if !v.anchorsDue {
		return
	}
	v.anchorsDue = false
	for _, s := range v.scrollers {
		b := v.tree.Of(s.node)
		if s.anchor != nil || b == nil || b.Scroll[geom.Y] == 0 || v.scrollStyle(b).OverflowAnchor == keyword.None {
			continue
		}
		port := b.PaddingBox()
		port = port.Inset(edgesOf(v.scrollStyle(b).ScrollPadding, port.Size()))
		if chosen := v.selectAnchor(b, b, port); chosen != nil {
			s.anchor = &anchor{chosen.Node, rectIn(chosen, b).Y + b.ScrollOffset()[geom.Y]}
		}
	}
}

// rectIn returns a box's border box in the coordinates of one around it.
func rectIn(b, outer *box.Box) geom.Rect {
	r := b.BorderBox()
	for ; b != outer && b.Container() != nil; b = b.Container() {
		r = b.ToContainer().Bounds(r)
	}
	return r
}

// selectAnchor returns the first box inside parent that is wholly in view, or else the deepest that is partly so.
//
// https://drafts.csswg.org/css-scroll-anchoring-1/#anchor-node-selection
func (v *View) selectAnchor(parent, scroller *box.Box, port geom.Rect) *box.Box {
	const toil = 300 * time.Nanosecond
	for b := range parent.Shown() {
		v.window.Loop.Toil(toil)
		staysPut := b.Style.Position.In(keyword.Fixed, keyword.Sticky)
		if !b.IsText() && (b.Style.OverflowAnchor == keyword.None || staysPut) {
			continue
		}
		rect := rectIn(b, scroller)
		visible, _ := rect.Intersect(port)
		isCandidate := b.Node != nil && b.Element() != nil && !visible.Empty()
		if isCandidate && (visible == rect || b.IsScrollContainer()) {
			return b
		}
		if !visible.Empty() || rect.Empty() {
			if inner := v.selectAnchor(b, scroller, port); inner != nil {
				return inner
			}
		}
		if isCandidate {
			return b
		}
	}
	return nil
}

// drift returns how far a layout has moved the anchor of a scroller.
func (v *View) drift(s *scroller, b *box.Box) geom.Vector {
	if s.anchor == nil {
		v.anchorsDue = true
		return geom.Vector{}
	}
	chosen := v.tree.Of(s.anchor.node)
	if chosen == nil {
		s.anchor = nil
		v.anchorsDue = true
		return geom.Vector{}
	}
	return geom.Vector{0, math.Round(rectIn(chosen, b).Y + b.ScrollOffset()[geom.Y] - s.anchor.top)}
}

// suppressAnchoring lets go of the anchors that a change of an element's style is meant to move.
//
// https://drafts.csswg.org/css-scroll-anchoring-1/#suppression-triggers
func (v *View) suppressAnchoring(e *dom.Node, before, after *style.Computed) {
	if len(v.scrollers) == 0 {
		return
	}
	moves := before.OverflowAnchor != after.OverflowAnchor || before.Inset != after.Inset ||
		before.Margin != after.Margin || before.Padding != after.Padding ||
		before.Size != after.Size || before.MinSize != after.MinSize || before.MaxSize != after.MaxSize ||
		before.Position != after.Position || before.Transform != after.Transform || before.Translate != after.Translate
	for _, s := range v.scrollers {
		if s.anchor != nil && traversal.FlatContains(s.node, e) &&
			(before.IsOutOfFlow() != after.IsOutOfFlow() || moves && traversal.FlatContains(e, s.anchor.node)) {
			s.anchor = nil
		}
	}
}
