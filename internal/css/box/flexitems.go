package box

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/values"
)

// A flexItem has sizes along the main axis, of its border box.
type flexItem struct {
	sizer
	alignment values.Alignment

	main               int
	basis              float64
	isDefinite         bool // the basis does not come from the content
	bounds             limits
	hypothetical, size float64
	frozen             bool

	result *Fragment
	at     vector
	used   edges
}

// https://drafts.csswg.org/css-flexbox-1/#algo-main-item
func (f *flexbox) items() (items []*flexItem) {
	for _, child := range f.list() {
		if child.IsOutOfFlow() {
			continue
		}
		c := within(f.base)
		c.fit = true
		item := &flexItem{sizer: child.sizer(c), alignment: child.selfAlignment(Y, f.Box), main: f.main}
		// https://drafts.csswg.org/css-flexbox-1/#definite-sizes
		if room := f.base[f.cross]; room != unknown && !f.isMultiLine() && f.stretches(item) {
			item.c.size[f.cross] = item.limits(f.cross, unknown).clamp(room - item.margin.Along(f.cross))
		}
		item.findBasis()
		item.findBounds()
		item.hypothetical = item.bounds.clamp(item.basis)
		item.c.indefinite = f.main == Y && f.base[Y] == unknown && !item.isDefinite && item.ratio() == 0
		items = append(items, item)
	}
	return items
}

// content returns the min-content and the max-content size along the main axis.
func (item *flexItem) content() limits {
	if item.main == X {
		return item.widths()
	}
	c := item.c
	c.ignoresHeight = true
	height := item.layout(c).size[Y]
	if item.Style.Size[X].IsAuto() {
		height = min(height, item.transferredLimits(X).greatest)
	}
	return limits{height, height}
}

func (item *flexItem) findBasis() {
	basis := item.Style.FlexBasis
	if basis.IsAuto() {
		basis = item.Style.Size[item.main]
	}
	item.basis = item.length(basis, item.main)
	item.isDefinite = item.basis != unknown
	if !item.isDefinite {
		item.basis = item.content().greatest
	}
}

// https://drafts.csswg.org/css-flexbox-1/#min-size-auto
func (item *flexItem) findBounds() {
	axis := item.main
	s := item.Style
	content := float64(unknown)
	if axis == Y && (isIntrinsic(s.MinSize[Y]) || isIntrinsic(s.MaxSize[Y])) {
		content = item.content().least
	}
	item.bounds = item.limits(axis, content)
	if item.kind == table {
		item.bounds.least = max(item.bounds.least, item.content().least)
	}
	if !s.MinSize[axis].IsAuto() || item.IsScrollContainer() {
		return
	}
	specified := item.length(s.Size[axis], axis)
	if axis == X && item.kind == control && item.isCompressible() {
		specified = item.outer(s.Size[X].Of(0), X)
	}
	// What cannot shrink below a size that is given need not be measured.
	if specified != unknown && s.FlexShrink == 0 && item.basis >= specified {
		return
	}
	least := item.content().least
	if specified != unknown {
		least = min(least, specified)
	}
	item.bounds.least = max(item.bounds.least, min(least, item.bounds.greatest))
}

// reachable returns an outer size, or the item's own if it cannot flex that way.
func (item *flexItem) reachable(outer float64) float64 {
	margin := item.margin.Along(item.main)
	size := outer - margin
	isStuck := item.Style.FlexShrink == 0 && item.basis > size || item.Style.FlexGrow == 0 && item.basis < size
	if isStuck && item.isDefinite {
		return item.hypothetical + margin
	}
	return outer
}

// resolveFlexibleLengths sets the sizes of the items of a line.
//
// https://drafts.csswg.org/css-flexbox-1/#resolve-flexible-lengths
func resolveFlexibleLengths(items []*flexItem, room float64) {
	var needed float64
	for _, item := range items {
		room -= item.margin.Along(item.main)
		needed += item.hypothetical
	}
	grows := needed < room
	for _, item := range items {
		item.size = item.hypothetical
		item.frozen = item.factor(grows) == 0 || grows && item.basis > item.size || !grows && item.basis < item.size
	}
	initial, _, _ := freeSpace(items, room, grows)
	for slices.ContainsFunc(items, func(item *flexItem) bool { return !item.frozen }) {
		free, factors, weights := freeSpace(items, room, grows)
		if scaled := values.Snap(initial * factors); factors < 1 && math.Abs(scaled) < math.Abs(free) {
			free = scaled
		}
		var violation, carried float64
		for _, item := range items {
			if item.frozen {
				continue
			}
			var share float64
			if weights > 0 && (free > 0) == grows {
				exact := carried + free*item.weight(grows)/weights
				share = math.Round(exact/values.Unit) * values.Unit
				carried = exact - share
			}
			item.size = item.basis + share
			violation += item.bounds.clamp(item.size) - item.size
		}
		for _, item := range items {
			clamped := item.bounds.clamp(item.size)
			item.frozen = item.frozen || violation == 0 || (clamped-item.size)*violation > 0
			item.size = clamped
		}
	}
}

func (item *flexItem) factor(grows bool) float64 {
	if grows {
		return float64(item.Style.FlexGrow)
	}
	return float64(item.Style.FlexShrink)
}

// weight is the factor, which for shrinking is scaled by the size of the content box.
func (item *flexItem) weight(grows bool) float64 {
	if grows {
		return item.factor(grows)
	}
	return float64(item.factor(grows) * (item.basis - item.frame[item.main]))
}

// freeSpace also returns the sums of the factors and of the weights of the items that can still flex.
func freeSpace(items []*flexItem, room float64, grows bool) (free, factors, weights float64) {
	for _, item := range items {
		if item.frozen {
			room -= item.size
		} else {
			room -= item.basis
			factors += item.factor(grows)
			weights += item.weight(grows)
		}
	}
	return room, factors, weights
}
