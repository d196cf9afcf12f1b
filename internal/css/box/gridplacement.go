package box

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// explicitLines are the lines of the explicit grid along one axis. The first is number 0.
//
// https://drafts.csswg.org/css-grid-2/#explicit-grids
type explicitLines struct {
	values.TrackList
	count    int    // of tracks, with those that only named areas ask for
	repeated [2]int // the tracks from auto-fill or auto-fit
	named    map[string][]int
}

func (g *grid) explicitLines(axis int) explicitLines {
	template := g.Style.GridTemplate[axis]
	e := explicitLines{named: map[string][]int{}}
	e.Append(template.Before)
	e.repeated[low] = len(e.Tracks)
	for range g.repetitions(axis) {
		e.Append(template.Repeated)
	}
	e.repeated[high] = len(e.Tracks)
	e.Append(template.After)
	e.count = max(len(e.Tracks), g.Style.GridTemplateAreas.Count[axis])
	for i, names := range e.Names {
		for _, name := range names {
			e.named[name] = append(e.named[name], i)
		}
	}
	for name, lines := range g.Style.GridTemplateAreas.Lines {
		for side, suffix := range lineSuffixes {
			e.named[name+suffix] = append(e.named[name+suffix], lines[axis][side])
		}
	}
	for name, lines := range e.named {
		slices.Sort(lines)
		e.named[name] = slices.Compact(lines)
	}
	return e
}

var lineSuffixes = [2]string{"-start", "-end"}

// https://drafts.csswg.org/css-grid-2/#auto-repeat
func (g *grid) repetitions(axis int) int {
	template := g.Style.GridTemplate[axis]
	if len(template.Repeated.Tracks) == 0 {
		return 0
	}
	room := g.inner[axis]
	round := math.Floor
	if room == unknown {
		l := g.innerLimits(axis)
		room = max(l.greatest, l.least)
		if math.IsInf(room, 1) {
			room = l.least
			round = math.Ceil
		}
	}
	gap := g.gaps(vector{room, room})[axis]
	length := func(tracks []values.Track, least float64) (total float64) {
		for _, t := range tracks {
			total += max(t.Min.Of(room), t.Max.Of(room), least) + gap
		}
		return total
	}
	free := room + gap - length(template.Before.Tracks, 0) - length(template.After.Tracks, 0)
	count := round(free / length(template.Repeated.Tracks, 1))
	return int(max(min(count, float64(values.MaxTracks/len(template.Repeated.Tracks))), 1))
}

// find returns the line that is so many lines of a name from another, forwards or backwards.
// Beyond the explicit grid, every line has the name.
func (e *explicitLines) find(name string, from, count int) int {
	if name == "" {
		return from + count
	}
	lines := e.named[name]
	i, isNamed := slices.BinarySearch(lines, from)
	if count < 0 {
		if i+count >= 0 {
			return lines[i+count]
		}
		return min(from, 0) + i + count
	}
	if isNamed {
		i++
	}
	if i+count <= len(lines) {
		return lines[i+count-1]
	}
	return max(from, e.count) + i + count - len(lines)
}

func isDefiniteLine(l values.GridLine) bool { return !l.Span && l != values.GridLine{} }

func (e *explicitLines) line(l values.GridLine, side int) int {
	if edges := e.named[l.Name+lineSuffixes[side]]; l.Count == 0 && edges != nil {
		return edges[0]
	}
	if l.Count < 0 {
		return e.find(l.Name, e.count+1, l.Count)
	}
	return e.find(l.Name, -1, max(l.Count, 1))
}

// A span is the tracks between two lines.
type span struct{ from, to int }

func (s span) count() int { return s.to - s.from }

// resolve returns the lines that an item's properties give. If they are not definite, only their distance counts.
//
// https://drafts.csswg.org/css-grid-2/#line-placement
func (e *explicitLines) resolve(lines [2]values.GridLine) (s span, definite bool) {
	start := lines[low]
	end := lines[high]
	switch {
	case isDefiniteLine(start) && isDefiniteLine(end):
		a := e.line(start, low)
		b := e.line(end, high)
		return span{min(a, b), max(a, b, min(a, b)+1)}, true
	case isDefiniteLine(start):
		s.from = e.line(start, low)
		return span{s.from, e.find(end.Name, s.from, max(end.Count, 1))}, true
	case isDefiniteLine(end):
		s.to = e.line(end, high)
		return span{e.find(start.Name, s.to, -max(start.Count, 1)), s.to}, true
	}
	if !start.Span {
		start = end
	}
	if start.Name != "" {
		return span{0, 1}, false
	}
	return span{0, max(start.Count, 1)}, false
}

// occupancy has, for each row of the flow, the spans across it that are taken.
type occupancy map[int][]span

// firstFree returns the first place from a column on where an item overlaps nothing in its rows.
func (o occupancy) firstFree(rows span, column, width int) int {
	for row := rows.from; row < rows.to; row++ {
		for _, taken := range o[row] {
			if taken.from < column+width && column < taken.to {
				return o.firstFree(rows, taken.to, width)
			}
		}
	}
	return column
}

func (o occupancy) take(rows, columns span) {
	for row := rows.from; row < rows.to; row++ {
		if last := len(o[row]) - 1; last >= 0 && o[row][last].to == columns.from {
			o[row][last].to = columns.to
		} else {
			o[row] = append(o[row], columns)
		}
	}
}

// placeItems gives each item its area, and returns how many tracks there are. Line 0 is then the first of all.
// It speaks of rows and columns as they are when the flow is by rows.
//
// https://drafts.csswg.org/css-grid-2/#auto-placement-algo
func (g *grid) placeItems() (counts [2]int) {
	down := Y
	if g.Style.GridAutoFlow.Has(keyword.Column) {
		down = X
	}
	across := 1 - down
	isDense := g.Style.GridAutoFlow.Has(keyword.Dense)
	counts = g.resolveAreas()
	taken := occupancy{}
	take := func(item *gridItem) {
		taken.take(item.area[down], item.area[across])
		counts = [2]int{max(counts[X], item.area[X].to), max(counts[Y], item.area[Y].to)}
	}
	for _, item := range g.items {
		if item.definite[down] && item.definite[across] {
			take(item)
		}
	}
	cursors := map[int]int{}
	for _, item := range g.items {
		if rows := item.area[down]; item.definite[down] && !item.definite[across] {
			item.moveTo(across, taken.firstFree(rows, cursors[rows.from], item.area[across].count()))
			take(item)
			if !isDense {
				cursors[rows.from] = item.area[across].to
			}
		}
	}
	// A dense grid has a cursor for each shape, since what had no room before has none later.
	type shapeOf struct {
		area     [2]span
		definite bool
	}
	places := map[shapeOf][2]int{}
	for _, item := range g.items {
		if item.definite[down] {
			continue
		}
		var shape shapeOf
		if isDense {
			shape = shapeOf{item.area, item.definite[across]}
		}
		// Beyond so many rows items overlap, so that a few vast spans cannot use up the memory.
		if counts[down] < 2*values.MaxTracks+maxRowsPerItem*len(g.items) {
			row, column := item.findPlace(taken, down, places[shape][0], places[shape][1], counts[across])
			places[shape] = [2]int{row, column}
			take(item)
		}
	}
	return counts
}

const maxRowsPerItem = 100

// findPlace moves an item to the first free place from a cursor on, and returns the new cursor.
func (item *gridItem) findPlace(taken occupancy, down, row, column, columns int) (int, int) {
	across := 1 - down
	own := item.area[across]
	if item.definite[across] && own.from < column {
		row++
	}
	fit := func(rows span, from int) (free int, fits bool) {
		if item.definite[across] {
			return own.from, taken.firstFree(rows, own.from, own.count()) == own.from
		}
		free = taken.firstFree(rows, from, own.count())
		return free, free+own.count() <= columns
	}
	for ; ; row++ {
		item.moveTo(down, row)
		if free, fits := fit(item.area[down], column); fits {
			item.moveTo(across, free)
			return row, item.area[across].to
		}
		column = 0
		// No place includes a row that has no room by itself, so a tall item goes past the last such row at once.
		for last := item.area[down].to - 1; last > row; last-- {
			if _, fits := fit(span{last, last + 1}, 0); !fits {
				row = last
			}
		}
	}
}

func (item *gridItem) moveTo(axis, line int) {
	item.area[axis] = span{line, line + item.area[axis].count()}
}

// resolveAreas reads the items' lines, and returns how many tracks those and the explicit grid need.
func (g *grid) resolveAreas() (counts [2]int) {
	for axis := range 2 {
		for _, item := range g.items {
			item.area[axis], item.definite[axis] = g.explicit[axis].resolve(item.Style.GridArea[axis])
			g.first[axis] = max(g.first[axis], -item.area[axis].from)
		}
		counts[axis] = g.first[axis] + g.explicit[axis].count
		for _, item := range g.items {
			if item.definite[axis] {
				item.moveTo(axis, item.area[axis].from+g.first[axis])
			}
			counts[axis] = max(counts[axis], item.area[axis].to)
		}
	}
	return counts
}
