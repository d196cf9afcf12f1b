package box

import (
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A bias is the share of the free space that goes on the left or the top: 0, 1/2 or 1.
type bias float64

func (b bias) of(free float64) float64 { return values.Snap(float64(b) * free) }

// An orientation says where the keywords of alignment point along one axis.
//
// https://drafts.csswg.org/css-align-3/#positional-values
type orientation struct {
	axis                        int
	start, flexStart, selfStart bias
}

// orientation returns that of a child in the box, or with the box itself that of its content.
func (b *Box) orientation(axis int, child *Box) orientation {
	start := bias(b.startOf(axis))
	o := orientation{axis, start, start, bias(child.startOf(axis))}
	if b.kind == flexContainer && b.reverses(axis) {
		o.flexStart = 1 - start
	}
	return o
}

func (o orientation) bias(a values.Alignment) bias {
	switch {
	case a.In(keyword.Center, keyword.SpaceAround, keyword.SpaceEvenly, keyword.AnchorCenter):
		return 0.5
	case a.Keyword == keyword.End || a.Keyword == keyword.Baseline && a.Last:
		return 1 - o.start
	case a.Keyword == keyword.FlexEnd:
		return 1 - o.flexStart
	case a.Keyword == keyword.SelfStart:
		return o.selfStart
	case a.Keyword == keyword.SelfEnd:
		return 1 - o.selfStart
	case a.Keyword == keyword.Left && o.axis == X:
		return 0
	case a.Keyword == keyword.Right && o.axis == X:
		return 1
	case a.In(keyword.Start, keyword.Baseline, keyword.Left, keyword.Right):
		return o.start
	}
	return o.flexStart
}

// offset returns how much of the free space goes on the left or the top.
func (o orientation) offset(a values.Alignment, free float64) float64 {
	if free < 0 && a.Safe {
		return o.start.of(free)
	}
	return o.bias(a).of(free)
}

// distribute is [orientation.offset] for several things, with how much goes between each two.
//
// https://drafts.csswg.org/css-align-3/#distribution-values
func (o orientation) distribute(a values.Alignment, free float64, count int) (offset, between float64) {
	n := float64(count)
	switch {
	case free < 0 && a.In(keyword.SpaceAround, keyword.SpaceEvenly):
		return o.start.of(free), 0
	case a.Keyword == keyword.SpaceBetween && free > 0 && count > 1:
		return 0, free / (n - 1)
	case a.Keyword == keyword.SpaceAround && count > 0:
		return values.Snap(free / n / 2), free / n
	case a.Keyword == keyword.SpaceEvenly:
		return values.Snap(free / (n + 1)), free / (n + 1)
	}
	return o.offset(a, free), 0
}

// selfAlignment returns align-self or justify-self, with what auto stands for in a container.
func (b *Box) selfAlignment(axis int, container *Box) values.Alignment {
	if own := b.Style.PlaceSelf[axis]; own.Keyword != keyword.Auto {
		return own
	}
	return container.Style.PlaceItems[axis]
}

// autoMargins returns how many of the margins of an axis are auto.
func (b *Box) autoMargins(axis int) (count float64) {
	for _, margin := range b.Style.Margin[axis] {
		if margin.IsAuto() {
			count++
		}
	}
	return count
}

// withAutoMargins returns margins in which each auto one along an axis has a size.
func (b *Box) withAutoMargins(used edges, axis int, each float64) edges {
	for side, margin := range b.Style.Margin[axis] {
		if margin.IsAuto() {
			used[axis][side] = values.Snap(each)
		}
	}
	return used
}

// align returns where a child's border box starts in some room. Its auto margins, which it adds to used, come first.
func (o orientation) align(a values.Alignment, child *Fragment, room float64, used *edges) float64 {
	free := room - child.outerSize()[o.axis]
	autos := child.box.autoMargins(o.axis)
	switch {
	case autos == 0:
		return o.offset(a, free) + child.margin[o.axis][low]
	case free < 0:
		return o.start.of(free) + child.margin[o.axis][low]
	}
	*used = child.box.withAutoMargins(*used, o.axis, free/autos)
	return used[o.axis][low]
}
