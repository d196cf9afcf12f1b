package box

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
)

// Hits returns the boxes at a point of the viewport, topmost first. It adds to work what finding them takes.
//
// It leaves clip-path to [Box.ClippedAt].
//
// NOT MODELLED: the rounded corners of inline boxes.
func (t *Tree) Hits(point geom.Vector, work *Work) []*Box {
	hits := t.viewport.appendHits(nil, point, work)
	paths := map[*Box][]paintStep{}
	for _, b := range hits {
		paths[b] = b.paintPath()
	}
	slices.SortStableFunc(hits, func(a, b *Box) int {
		return slices.CompareFunc(paths[b], paths[a], paintStep.compare)
	})
	return slices.Compact(hits)
}

// appendHits adds what is inside the box at a point of its own coordinates.
func (b *Box) appendHits(hits []*Box, point vector, work *Work) []*Box {
	if clip, clips := b.Clip(); clips && (!clip.Contains(point) || b.roundsOffContent(point)) || b.Skips() {
		return hits
	}
	for _, l := range b.fragment.lines {
		for _, p := range l.pieces {
			inContent := point.Plus(b.ScrollOffset()).Minus(p.box.Position())
			if !p.holdsBlock && p.Contains(inContent) {
				hits = append(hits, p.box)
			}
		}
	}
	isInside := b.BorderBox().Contains(point)
	for _, p := range b.fragment.children {
		child := p.box
		inChild := child.ToContainer().Inverse().Apply(point)
		// Chromium goes to each layer, but to other boxes only if the point is in the box around them.
		if child.IsLayer() {
			work.Counts[cost.HitLayer]++
		} else if isInside {
			work.Counts[cost.VisitedBox]++
		}
		if child.BorderBox().Contains(inChild) && !child.isPart() && !child.roundsOff(inChild, edges{}) {
			hits = append(hits, child)
		}
		hits = child.appendHits(hits, inChild, work)
	}
	return hits
}

// A paintStep is a place in the painting of a stacking context, or of a box that is painted as if it were one.
//
// https://drafts.csswg.org/css2/#painting-order
type paintStep struct {
	layer layer
	z     int
	box   *Box
}

type layer uint8

const (
	ownBackground layer = iota
	belowZero
	blocks
	floats
	inlines
	positioned
	topLayer
)

func (s paintStep) compare(other paintStep) int {
	if order := cmp.Or(cmp.Compare(s.layer, other.layer), cmp.Compare(s.z, other.z)); order != 0 || s.box == other.box {
		return order
	}
	return slices.Compare(s.box.treePath(), other.box.treePath())
}

func (b *Box) treePath() (ranks []int) {
	for ; b.parent != nil; b = b.parent {
		ranks = append(ranks, b.rank)
	}
	slices.Reverse(ranks)
	return ranks
}

// precedes reports whether the box starts before another in the tree.
func (b *Box) precedes(other *Box) bool { return slices.Compare(b.treePath(), other.treePath()) < 0 }

// paintPath returns the steps that lead to the painting of the box, from the outside in.
func (b *Box) paintPath() []paintStep {
	path := []paintStep{{layer: blocks, box: b}}
	if b.IsInline() {
		path[0].layer = inlines
	}
	escapes := false // it belongs to the nearest real stacking context
	for p := b; p.parent != nil; p = p.parent {
		step, isGroup := p.paintGroup()
		if !isGroup || escapes && !p.isStackingContext() {
			continue
		}
		if p == b {
			path[0].layer = ownBackground
		}
		path = append(path, step)
		escapes = step.layer != floats && step.layer != inlines
		if step.layer == topLayer {
			break
		}
	}
	slices.Reverse(path)
	return path
}

// paintGroup returns when the box is painted, if it is painted in one go with what is in it.
func (b *Box) paintGroup() (step paintStep, isGroup bool) {
	step = paintStep{layer: positioned, box: b}
	if b.hasZIndex() {
		step.z = b.Style.ZIndex.N
	}
	switch {
	case b.topLayerRank() >= 0:
		step = paintStep{topLayer, b.topLayerRank(), b}
	case step.z < 0:
		step.layer = belowZero
	case b.isStackingContext() || b.IsPositioned():
	case b.isFloat():
		step.layer = floats
	case b.isAtomic() || b.isItem():
		step.layer = inlines
	default:
		return step, false
	}
	return step, true
}

func (b *Box) hasZIndex() bool {
	return b.Style.ZIndex.Given && (b.IsPositioned() || !b.IsText() && b.isItem())
}

// https://drafts.csswg.org/css2/#stacking-context
func (b *Box) isStackingContext() bool {
	s := b.Style
	isPlaced := b.isRoot() || b.hasZIndex() || s.Position.In(keyword.Fixed, keyword.Sticky) || b.topLayerRank() >= 0
	hasEffect := s.Opacity < 1 || s.Isolation == keyword.Isolate || s.MixBlendMode != keyword.Normal ||
		s.ClipPath != "none" || s.WillChangeAny("opacity")
	return !b.IsText() && (isPlaced || hasEffect || !b.IsInline() && s.ContainsFixed())
}
