package box

import (
	"iter"
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A flexbox is one layout of a flex container.
//
// https://drafts.csswg.org/css-flexbox-1/#layout-algorithm
type flexbox struct {
	*context
	main, cross int
	gap         vector
	lines       []*flexLine
}

type flexLine struct {
	items []*flexItem
	size  float64 // across
	// aligned is how far the items that share the first baseline, and the last, reach above and below it.
	aligned [2]extent
}

func (b *Box) mainAxis() int {
	if b.Style.FlexDirection.In(keyword.Column, keyword.ColumnReverse) {
		return Y
	}
	return X
}

// reverses reports whether a flex container fills an axis from its end.
func (b *Box) reverses(axis int) bool {
	if axis == b.mainAxis() {
		return b.Style.FlexDirection.In(keyword.RowReverse, keyword.ColumnReverse)
	}
	return b.Style.FlexWrap == keyword.WrapReverse
}

func (b *Box) isMultiLine() bool { return b.Style.FlexWrap != keyword.Nowrap }

// gaps returns the gaps between the columns and the rows of a flex or grid container.
func (b *Box) gaps(base vector) vector {
	return vector{max(b.Style.Gap[X].Of(base[X]), 0), max(b.Style.Gap[Y].Of(base[Y]), 0)}
}

func (x *context) flexbox() *flexbox {
	return &flexbox{context: x, main: x.mainAxis(), cross: 1 - x.mainAxis(), gap: x.gaps(x.base)}
}

func (x *context) layoutFlex() {
	f := x.flexbox()
	room := x.inner[f.main]
	if room == unknown {
		room = x.limits(Y, unknown).greatest - x.frame[Y]
	}
	longest := f.collectLines(f.items(), room)
	if f.main == Y {
		x.inner[Y] = x.settle(longest)
	}
	total := f.gap[f.cross] * float64(max(len(f.lines)-1, 0))
	for _, l := range f.lines {
		resolveFlexibleLengths(l.items, x.inner[f.main]-f.gap[f.main]*float64(len(l.items)-1))
		f.measureAcross(l)
		total += l.size
	}
	if f.main == X {
		x.inner[Y] = x.settle(total)
	}
	f.placeLines(x.inner[f.cross] - total)
	f.postponeOutOfFlow()
}

// collectLines returns the length of the longest.
//
// https://drafts.csswg.org/css-flexbox-1/#algo-line-break
func (f *flexbox) collectLines(items []*flexItem, room float64) (longest float64) {
	var length float64
	for _, item := range items {
		outer := item.hypothetical + item.margin.Along(f.main)
		length += f.gap[f.main] + outer
		if len(f.lines) == 0 || f.isMultiLine() && length > room {
			f.lines = append(f.lines, &flexLine{})
			length = outer
		}
		l := f.lines[len(f.lines)-1]
		l.items = append(l.items, item)
		if f.isMultiLine() {
			longest = max(longest, length)
		} else {
			longest = max(length, 0)
		}
	}
	return longest
}

// https://drafts.csswg.org/css-flexbox-1/#algo-cross-line
func (f *flexbox) measureAcross(l *flexLine) {
	l.aligned = [2]extent{noExtent, noExtent}
	for _, item := range l.items {
		item.c.size[f.main] = item.size
		item.result = item.layout(item.c)
		outer := item.result.outerSize()[f.cross]
		if which, shares := f.sharedBaseline(item); shares {
			above := item.margin[f.cross][low] + f.baselineAcross(item, which)
			l.aligned[which] = l.aligned[which].with(extent{-above, outer - above})
			outer = l.aligned[which].bottom - l.aligned[which].top
		}
		l.size = max(l.size, outer)
	}
}

// sharedBaseline returns the baseline that an item is aligned by, if any.
func (f *flexbox) sharedBaseline(item *flexItem) (which int, shares bool) {
	if item.alignment.Last {
		which = lastBaseline
	}
	return which, item.alignment.Keyword == keyword.Baseline && item.autoMargins(f.cross) == 0
}

// baselineAcross returns an item's baseline. In a column its text has none that way, so that is its left edge.
func (f *flexbox) baselineAcross(item *flexItem, which int) float64 {
	if f.cross == X {
		return 0
	}
	return item.result.baseline(which)
}

// fromLow yields things from the left or the top.
func fromLow[T any](things []T, o orientation) iter.Seq2[int, T] {
	if o.flexStart == 1 {
		return slices.Backward(things)
	}
	return slices.All(things)
}

// https://drafts.csswg.org/css-flexbox-1/#algo-line-align
func (f *flexbox) placeLines(free float64) {
	alignment := f.Style.PlaceContent[Y]
	if !f.isMultiLine() || free > 0 && alignment.In(keyword.Normal, keyword.Stretch) {
		for i, l := range f.lines {
			share := values.Snap(free / float64(len(f.lines)-i))
			l.size += share
			free -= share
		}
	}
	o := f.orientation(f.cross, f.Box)
	at, between := o.distribute(alignment, free, len(f.lines))
	for _, l := range fromLow(f.lines, o) {
		f.placeItems(l, values.Snap(at))
		at += l.size + f.gap[f.cross] + between
	}
	for _, l := range f.lines {
		for _, item := range l.items {
			f.place(item.result, item.at, f.base, item.used)
		}
	}
	if len(f.lines) > 0 {
		f.takeBaselines(o)
	}
}

// https://drafts.csswg.org/css-flexbox-1/#main-alignment
func (f *flexbox) placeItems(l *flexLine, across float64) {
	free := f.inner[f.main] - f.gap[f.main]*float64(len(l.items)-1)
	var autos float64
	for _, item := range l.items {
		f.stretch(item, l.size)
		free -= item.result.outerSize()[f.main]
		autos += item.autoMargins(f.main)
	}
	var each float64
	if autos > 0 && free > 0 {
		each = free / autos
		free = 0
	}
	o := f.orientation(f.main, f.Box)
	at, between := o.distribute(f.Style.PlaceContent[X], free, len(l.items))
	for _, item := range fromLow(l.items, o) {
		item.used = item.withAutoMargins(item.margin, f.main, each)
		item.at[f.main] = values.Snap(at) + item.used[f.main][low]
		item.at[f.cross] = across + f.alignAcross(item, l)
		at += item.result.size[f.main] + item.used.Along(f.main) + f.gap[f.main] + between
	}
}

// https://drafts.csswg.org/css-flexbox-1/#algo-stretch
func (f *flexbox) stretch(item *flexItem, size float64) {
	if item.ratio() > 0 && item.result.outerSize()[f.cross] == size {
		return // and percentages inside still refer to the height that the ratio gave
	}
	if f.stretches(item) {
		item.c.size[f.cross] = item.limits(f.cross, item.result.contentHeight).clamp(size - item.margin.Along(f.cross))
	} else if f.cross == X && f.isMultiLine() {
		item.c.room[X] = size
	}
	item.result = item.layout(item.c)
}

func (f *flexbox) stretches(item *flexItem) bool {
	return item.alignment.In(keyword.Normal, keyword.Stretch) && item.Style.Size[f.cross].IsAuto() &&
		item.autoMargins(f.cross) == 0
}

// https://drafts.csswg.org/css-flexbox-1/#algo-cross-align
func (f *flexbox) alignAcross(item *flexItem, l *flexLine) float64 {
	o := f.orientation(f.cross, item.Box)
	which, shares := f.sharedBaseline(item)
	alignment := item.alignment
	if alignment.Keyword == keyword.Baseline {
		alignment.Keyword = [...]keyword.Keyword{keyword.FlexStart, keyword.FlexEnd}[which]
	}
	if !shares {
		return o.align(alignment, item.result, l.size, &item.used)
	}
	group := l.aligned[which]
	return o.offset(alignment, l.size-(group.bottom-group.top)) - group.top - f.baselineAcross(item, which)
}

// https://drafts.csswg.org/css-flexbox-1/#flex-baselines
func (f *flexbox) takeBaselines(across orientation) {
	for which := range 2 {
		l := f.lines[(which^int(across.flexStart-across.start)&1)*(len(f.lines)-1)]
		end := which
		if f.reverses(f.main) {
			end = 1 - which
		}
		item := l.items[end*(len(l.items)-1)]
		for _, other := range l.items {
			if own, shares := f.sharedBaseline(other); shares && own == which && f.main == X {
				item = other
			}
		}
		f.fragment.baselines[which] = f.corner()[Y] + item.at[Y] + item.result.baseline(which)
	}
	f.fragment.baselines[inlineBaseline] = f.fragment.baselines[firstBaseline]
}

// https://drafts.csswg.org/css-flexbox-1/#abspos-items
func (f *flexbox) postponeOutOfFlow() {
	for _, child := range f.list() {
		if child.IsOutOfFlow() {
			var biases [2]bias
			biases[f.main] = f.orientation(f.main, child).bias(f.Style.PlaceContent[X])
			biases[f.cross] = f.orientation(f.cross, child).bias(child.selfAlignment(Y, f.Box))
			f.postpone(child, geom.Sized(f.inner), biases)
		}
	}
}

// flexWidths follows Chromium, which keeps to the sum of the items' contributions where they can flex that far.
//
// https://drafts.csswg.org/css-flexbox-1/#intrinsic-sizes
func (b *Box) flexWidths(height float64) (w limits) {
	x := b.measurer(unknown).beginSized(unsettled)
	x.inner = vector{unknown, height}
	x.base = x.inner
	f := x.flexbox()
	if f.main == Y {
		return f.columnWidths()
	}
	for i, item := range f.items() {
		gap := f.gap[X] * float64(min(i, 1))
		own := item.contribution()
		w.greatest += gap + item.reachable(own.greatest)
		if b.isMultiLine() {
			w.least = max(w.least, own.least)
		} else {
			w.least += gap + item.reachable(own.least)
		}
	}
	return limits{max(w.least, 0), max(w.least, w.greatest, 0)}
}

func (f *flexbox) columnWidths() (w limits) {
	for _, child := range f.list() {
		if !child.IsOutOfFlow() {
			own := child.contribution(f.base[Y])
			w = limits{max(w.least, own.least), max(w.greatest, own.greatest)}
		}
	}
	room := f.inner[Y]
	if room == unknown {
		room = f.limits(Y, unknown).greatest - f.frame[Y]
	}
	if !f.isMultiLine() || math.IsInf(room, 1) {
		return w
	}
	f.inner[X] = w.greatest
	f.base[X] = w.greatest
	f.collectLines(f.items(), room)
	total := -f.gap[X]
	for _, l := range f.lines {
		var widest float64
		for _, item := range l.items {
			widest = max(widest, item.Box.contribution(f.base[Y]).greatest)
		}
		total += f.gap[X] + widest
	}
	return limits{w.least, max(total, w.least)}
}
