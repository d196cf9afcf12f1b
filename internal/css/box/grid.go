package box

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A grid is one layout of a grid container.
//
// https://drafts.csswg.org/css-grid-2/#layout-algorithm
type grid struct {
	*context
	items    []*gridItem
	explicit [2]explicitLines
	first    [2]int // the line at which the explicit grid starts
	tracks   [2][]track
	gap      vector
}

// A gridResult is what is read from a grid after its layout.
type gridResult struct {
	sizes       [2][]float64
	names       [2][][]string // of the lines
	stickyAreas map[*Box]geom.Rect
}

type gridItem struct {
	*Box
	area      [2]span
	definite  [2]bool
	alignment [2]values.Alignment
	shim      float64 // what it is moved by to share a baseline
}

func (x *context) grid() *grid {
	g := &grid{context: x}
	for _, child := range x.list() {
		if !child.IsOutOfFlow() {
			alignment := [2]values.Alignment{child.selfAlignment(X, x.Box), child.selfAlignment(Y, x.Box)}
			g.items = append(g.items, &gridItem{Box: child, alignment: alignment})
		}
	}
	g.explicit = [2]explicitLines{g.explicitLines(X), g.explicitLines(Y)}
	for axis, count := range g.placeItems() {
		g.makeTracks(axis, count)
		g.initializeTracks(axis)
	}
	return g
}

// https://drafts.csswg.org/css-grid-2/#auto-tracks
func (g *grid) makeTracks(axis, count int) {
	explicit := g.explicit[axis]
	implicit := g.Style.GridAuto[axis].Before.Tracks
	g.tracks[axis] = make([]track, count)
	for i := range count {
		t := &g.tracks[axis][i]
		n := i - g.first[axis]
		switch {
		case n < 0:
			t.given = implicit[(n%len(implicit)+len(implicit))%len(implicit)]
		case n < len(explicit.Tracks):
			t.given = explicit.Tracks[n]
		default:
			t.given = implicit[(n-len(explicit.Tracks))%len(implicit)]
		}
		t.collapsed = g.Style.GridTemplate[axis].Collapses && n >= explicit.repeated[low] && n < explicit.repeated[high]
	}
	for _, item := range g.items {
		spanned := g.spanned(item, axis)
		for i := range spanned {
			spanned[i].collapsed = false
		}
	}
}

func (g *grid) spanned(item *gridItem, axis int) []track {
	return g.tracks[axis][item.area[axis].from:item.area[axis].to]
}

// innerLimits returns the least and the greatest size of the content box, as far as they are given as lengths.
func (g *grid) innerLimits(axis int) limits {
	l := limits{0, math.Inf(1)}
	if least := g.Style.MinSize[axis]; least.Keyword == 0 {
		l.least = max(g.length(least, axis)-g.frame[axis], 0)
	}
	if greatest := g.Style.MaxSize[axis]; greatest.Keyword == 0 && g.length(greatest, axis) != unknown {
		l.greatest = g.length(greatest, axis) - g.frame[axis]
	}
	return l
}

func (b *Box) gridWidths(height float64) limits {
	x := b.measurer(unknown).beginSized(unsettled)
	x.inner = vector{unknown, height}
	g := x.grid()
	return limits{g.sizeTracks(X, minContent), g.sizeTracks(X, maxContent)}
}

// https://drafts.csswg.org/css-grid-2/#algo-grid-sizing
func (x *context) layoutGrid() {
	g := x.grid()
	g.sizeTracks(X, definite)
	g.positionTracks(X)
	g.shimBaselines()
	wasUnknown := x.inner[Y] == unknown
	height := g.sizeTracks(Y, maxContent)
	x.inner[Y] = x.settle(height)
	dependsOnSize := func(t track) bool {
		return t.given.Min.Relative || t.given.Max.Relative || t.Flexible && x.inner[Y] != height
	}
	if wasUnknown && (x.Style.Gap[Y].Relative || slices.ContainsFunc(g.tracks[Y], dependsOnSize)) {
		g.sizeTracks(Y, definite)
	} else if wasUnknown {
		g.stretchAuto(Y)
	}
	g.positionTracks(Y)
	if slices.ContainsFunc(g.items, func(item *gridItem) bool { return item.ratio() > 0 }) {
		first := slices.Clone(g.tracks[X])
		g.sizeTracks(X, definite) // their widths may follow from their heights
		g.positionTracks(X)
		if !slices.EqualFunc(first, g.tracks[X], func(a, b track) bool { return a.base == b.base }) {
			g.sizeTracks(Y, definite)
			g.positionTracks(Y)
		}
	}
	g.placeAll()
}

// positionTracks sets where each track starts, counted from the start of the axis.
//
// https://drafts.csswg.org/css-grid-2/#grid-align
func (g *grid) positionTracks(axis int) {
	tracks := g.tracks[axis]
	free := g.inner[axis] - g.extent(tracks, axis)
	o := g.orientation(axis, g.Box)
	count := countShown(tracks)
	at, between := o.distribute(g.Style.PlaceContent[axis], free, count)
	if o.start == 1 {
		at = free - at - float64(between*float64(max(count-1, 0)))
	}
	for i := range tracks {
		tracks[i].at = values.Snap(at)
		tracks[i].placed = true
		if !tracks[i].collapsed {
			count--
			at += tracks[i].base + (g.gap[axis]+between)*float64(min(count, 1))
		}
	}
}

// areaSize returns the size of an item's area along an axis, or unknown if that depends on the content.
func (g *grid) areaSize(item *gridItem, axis int) float64 {
	tracks := g.spanned(item, axis)
	if last := tracks[len(tracks)-1]; last.placed {
		return last.at + last.base - tracks[0].at
	}
	size := g.gap[axis] * float64(len(tracks)-1)
	for _, t := range tracks {
		if t.Max.Keyword != 0 || t.Fits {
			return unknown
		}
		size += t.limit
	}
	return size
}

// sizerOf returns that of an item in an area, stretched where it should be.
//
// https://drafts.csswg.org/css-grid-2/#grid-item-sizing
func (g *grid) sizerOf(item *gridItem, area vector) sizer {
	c := within(area)
	c.fit = true
	s := item.sizer(c)
	for _, how := range []keyword.Keyword{keyword.Stretch, keyword.Normal} {
		for axis := range 2 {
			switch {
			case item.alignment[axis].Keyword != how || area[axis] == unknown:
			case !s.Style.Size[axis].IsAuto() || item.autoMargins(axis) > 0:
			case how == keyword.Stretch:
				s.c.size[axis] = s.limits(axis, unknown).clamp(s.stretched(axis))
			case item.kind != replaced && !s.followsRatio(axis):
				s.c.size[axis] = s.stretchedWithin(axis)
			}
		}
	}
	return s
}

func (g *grid) measureHeight(item *gridItem) *Fragment {
	return item.layout(g.sizerOf(item, vector{g.areaSize(item, X), unknown}).c)
}

// baselineRow returns the row in which an item shares a baseline, and which that is.
func (g *grid) baselineRow(item *gridItem) (key [2]int, shares bool) {
	isCyclic := item.dependsOnHeight() && !item.inQuirks() && slices.ContainsFunc(g.spanned(item, Y), track.isIntrinsic)
	shares = item.alignment[Y].Keyword == keyword.Baseline && item.autoMargins(Y) == 0 && !isCyclic
	if item.alignment[Y].Last {
		return [2]int{item.area[Y].to - 1, lastBaseline}, shares
	}
	return [2]int{item.area[Y].from, firstBaseline}, shares
}

// https://drafts.csswg.org/css-grid-2/#algo-baseline-shims
func (g *grid) shimBaselines() {
	reach := func(item *gridItem, which int) float64 {
		f := item.layout(g.sizerOf(item, vector{g.areaSize(item, X), g.areaSize(item, Y)}).c)
		if which == lastBaseline {
			return f.size[Y] - f.baseline(which) + f.margin[Y][high]
		}
		return f.margin[Y][low] + f.baseline(which)
	}
	furthest := map[[2]int]float64{}
	for _, item := range g.items {
		if key, shares := g.baselineRow(item); shares {
			furthest[key] = max(furthest[key], reach(item, key[1]))
		}
	}
	for _, item := range g.items {
		if key, shares := g.baselineRow(item); shares {
			item.shim = furthest[key] - reach(item, key[1])
		}
	}
}

// physical returns a part of the content box that is counted from the start of each axis.
func (g *grid) physical(r geom.Rect) geom.Rect {
	if g.isRTL() {
		r.X = g.inner[X] - r.X - r.Width
	}
	return r
}

func (g *grid) placeAll() {
	g.fragment.grid = &gridResult{stickyAreas: map[*Box]geom.Rect{}}
	var tops []float64
	for _, item := range g.items {
		corner := vector{g.spanned(item, X)[0].at, g.spanned(item, Y)[0].at}
		area := g.physical(geom.RectOf(corner, vector{g.areaSize(item, X), g.areaSize(item, Y)}))
		child := item.layout(g.sizerOf(item, area.Size()).c)
		used := child.margin
		at := area.Low()
		for axis := range 2 {
			at[axis] += g.orientation(axis, item.Box).align(item.alignment[axis], child, area.Size()[axis], &used)
		}
		if item.alignment[Y].Last {
			at[Y] -= item.shim
		} else {
			at[Y] += item.shim
		}
		g.place(child, at, area.Size(), used)
		tops = append(tops, at[Y])
		if item.Style.Position == keyword.Sticky {
			g.fragment.grid.stickyAreas[item.Box] = area.Moved(g.corner())
		}
	}
	g.takeBaselines(tops)
	g.recordTracks()
	for _, child := range g.list() {
		if child.IsOutOfFlow() {
			across := g.orientation(X, child).bias(child.selfAlignment(X, g.Box))
			down := g.orientation(Y, child).bias(child.selfAlignment(Y, g.Box))
			g.postpone(child, geom.Sized(g.inner), [2]bias{across, down})
		}
	}
	g.areaOf = g.containingArea
}

// https://drafts.csswg.org/css-grid-2/#grid-baselines
func (g *grid) takeBaselines(tops []float64) {
	if len(g.items) == 0 {
		return
	}
	for which := range 2 {
		// The item in the outermost row counts: one that shares that baseline, or else the outermost.
		rank := func(item *gridItem) []int {
			ranks := []int{item.area[Y].from, 1, item.area[X].from}
			if which == lastBaseline {
				ranks = []int{-item.area[Y].to, 1, -item.area[X].to}
			}
			if key, shares := g.baselineRow(item); shares && key[1] == which {
				ranks[1] = 0
			}
			return ranks
		}
		i := slices.Index(g.items, slices.MinFunc(g.items, func(a, b *gridItem) int {
			return slices.Compare(rank(a), rank(b))
		}))
		g.fragment.baselines[which] = g.corner()[Y] + tops[i] + g.fragment.children[i].baseline(which)
	}
	g.fragment.baselines[inlineBaseline] = g.fragment.baselines[firstBaseline]
}

func (g *grid) recordTracks() {
	result := g.fragment.grid
	var from, to vector
	for axis, tracks := range g.tracks {
		result.names[axis] = append(make([][]string, g.first[axis]), g.explicit[axis].Names...)
		for _, t := range tracks {
			result.sizes[axis] = append(result.sizes[axis], t.base)
			from[axis] = tracks[0].at
			to[axis] = t.at + t.base
		}
	}
	g.fragment.flowed = g.physical(geom.Between(from, to)).Moved(g.corner())
}

// containingArea returns the part of the padding box between the lines that an out-of-flow box names.
//
// https://drafts.csswg.org/css-grid-2/#abspos-items
func (g *grid) containingArea(b *Box) geom.Rect {
	var from, to vector
	for axis, tracks := range g.tracks {
		start := g.startOf(axis)
		from[axis] = -g.padding[axis][start]
		to[axis] = g.inner[axis] + g.padding[axis][1-start]
		lines := b.Style.GridArea[axis]
		s, isDefinite := g.explicit[axis].resolve(lines)
		s = span{s.from + g.first[axis], s.to + g.first[axis]}
		names := func(side, line int) bool {
			return isDefinite && lines[side] != values.GridLine{} && line >= 0 && line <= len(tracks)
		}
		if names(low, s.from) {
			from[axis] = linePosition(tracks, s.from, low)
		}
		if names(high, s.to) {
			to[axis] = linePosition(tracks, s.to, high)
		}
	}
	return g.physical(geom.Between(from, to).Inset(edges{})).Moved(g.corner())
}

// linePosition returns where an area starts or ends at a line, which is as thick as the gap.
func linePosition(tracks []track, line, side int) float64 {
	if line < len(tracks) && (side == low || line == 0) {
		return tracks[line].at
	}
	for _, t := range slices.Backward(tracks[:line]) {
		if !t.collapsed {
			return t.at + t.base
		}
	}
	if len(tracks) == 0 {
		return 0
	}
	return tracks[0].at
}
