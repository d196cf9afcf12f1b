package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A tableLayout is one layout of a table. Its box holds its captions too.
//
// https://drafts.csswg.org/css-tables-3/#table-layout-algorithm
type tableLayout struct {
	*context
	grid    *tableGrid
	spacing vector
	// The sizes of the columns and the rows, and where they start in the content box. Those that collapse have no size.
	sizes, starts [2][]float64
	// Of each row:
	baselines               []float64
	constrained, startsSpan []bool
}

func (x *context) layoutTable() {
	t := &tableLayout{context: x, grid: x.tableGrid()}
	t.spacing = t.grid.spacing()
	widths := t.sizeColumns()
	top := t.placeCaptions(keyword.Top, 0)
	captions := top
	for _, caption := range t.captionsAt(keyword.Bottom) {
		captions += caption.outerSize()[Y]
	}
	t.classifyRows()
	t.sizeRows(widths)
	content := t.rowsHeight() + x.frame[Y]
	x.fragment.contentHeight = content + captions
	wanted := x.height(x.fragment.size[X], content)
	if x.c.size[Y] != unknown {
		wanted -= captions
	}
	t.stretchRows(wanted - content)
	height := max(wanted, content) - t.collapseRows(top)
	t.placeGroups(widths)
	t.placeColumns()
	x.fragment.size[Y] = t.placeCaptions(keyword.Bottom, top+height)
}

// sizeColumns returns the widths that the cells are laid out in, which a column keeps even if it collapses.
func (t *tableLayout) sizeColumns() (widths []float64) {
	columns := t.grid.columns()
	target := t.inner[X] - t.grid.totalSpacing()
	if t.hasFixedLayout() {
		widths = distributeFixedWidth(columns, target)
	} else {
		widths = distributeWidth(columns, target, true)
	}
	t.sizes[X] = slices.Clone(widths)
	x := t.spacing[X]
	for i, c := range columns {
		t.starts[X] = append(t.starts[X], x)
		switch {
		case !c.used:
		case c.collapsed:
			t.sizes[X][i] = 0
			t.inner[X] -= widths[i] + t.spacing[X]
			t.fragment.size[X] -= widths[i] + t.spacing[X]
		default:
			x += widths[i] + t.spacing[X]
		}
	}
	return widths
}

func (t *tableLayout) captionsAt(side keyword.Keyword) (captions []*Fragment) {
	for _, b := range t.grid.captions {
		if b.Style.CaptionSide == side {
			captions = append(captions, b.layout(within(vector{t.fragment.size[X], unknown})))
		}
	}
	return captions
}

// placeCaptions stacks those of a side from a height in the border box, and returns where they end.
func (t *tableLayout) placeCaptions(side keyword.Keyword, y float64) float64 {
	for _, caption := range t.captionsAt(side) {
		used := caption.margin
		left := t.orientation(X, caption.box).align(values.Alignment{}, caption, t.fragment.size[X], &used)
		t.place(caption, vector{left, y + used[Y][low]}.Minus(t.corner()), t.base, used)
		y += caption.outerSize()[Y]
	}
	return y
}

// extent returns where some columns or rows start, and their size with the spacing between them.
func (t *tableLayout) extent(axis int, s span) (start, size float64) {
	if s.count() == 0 {
		return 0, 0
	}
	start = t.starts[axis][s.from]
	for i := s.from; i < s.to; i++ {
		if t.sizes[axis][i] > 0 || i+1 < len(t.starts[axis]) && t.starts[axis][i+1] > t.starts[axis][i] {
			size = t.starts[axis][i] + t.sizes[axis][i] - start
		}
	}
	if axis == X && t.isRTL() {
		start = t.inner[X] - start - size
	}
	return start, size
}

func (t *tableLayout) rectOf(area [2]span) geom.Rect {
	x, width := t.extent(X, area[X])
	y, height := t.extent(Y, area[Y])
	return geom.Rect{X: x, Y: y, Width: width, Height: height}
}

func (t *tableLayout) constraintOf(c *cell, widths []float64) constraint {
	result := t.grid.constraintOf(c, vector{max(t.inner[X]-2*t.spacing[X], 0), unknown})
	columns := c.area[X]
	result.size[X] = t.spacing[X] * (countUsed(t.grid.columns()[columns.from:columns.to]) - 1)
	for _, width := range widths[columns.from:columns.to] {
		result.size[X] += width
	}
	return result
}

func (b *Box) alignsWithBaseline() bool {
	return !b.Style.VerticalAlign.Keyword.In(keyword.Top, keyword.Middle, keyword.Bottom) &&
		b.Style.PlaceContent[Y].Keyword == keyword.Normal
}

// cellBaseline returns the first baseline, or else the bottom of the content.
func (f *Fragment) cellBaseline() float64 {
	if f.baselines[firstBaseline] != noBaseline {
		return f.baselines[firstBaseline]
	}
	return f.contentHeight - f.border[Y][high] - f.padding[Y][high]
}

// cellOffset returns how far down vertical-align puts the content of a cell.
func (x *context) cellOffset(free float64) float64 {
	switch x.Style.VerticalAlign.Keyword {
	case keyword.Middle:
		return values.Snap(max(free, 0) / 2)
	case keyword.Bottom:
		return max(free, 0)
	}
	if x.c.cell.baseline == 0 {
		return 0
	}
	return x.c.cell.baseline - x.fragment.cellBaseline()
}

// https://drafts.csswg.org/css-tables-3/#row-layout
func (t *tableLayout) sizeRows(widths []float64) {
	heights := sequences.Map(t.grid.rows, func(row *Box) float64 { return max(row.Style.Size[Y].Of(0), 0) })
	t.sizes[Y] = heights
	t.baselines = make([]float64, len(heights))
	fragments := make([]*Fragment, len(t.grid.cells))
	for i, c := range t.grid.cells {
		constraint := t.constraintOf(c, widths)
		constraint.ignoresHeight = true
		constraint.cell.restricted = c.Style.Size[Y].IsFixed() || t.inner[Y] != unknown
		fragments[i] = c.layout(constraint)
		if row := c.area[Y].from; c.alignsWithBaseline() && fragments[i].hasContent() {
			t.baselines[row] = max(t.baselines[row], fragments[i].cellBaseline())
			heights[row] = max(heights[row], t.baselines[row])
		}
	}
	type tall struct {
		span
		height float64
	}
	var all []tall
	for i, c := range t.grid.cells {
		f := fragments[i]
		height := f.size[Y]
		if c.alignsWithBaseline() && f.hasContent() && c.area[Y].count() == 1 {
			height += t.baselines[c.area[Y].from] - f.cellBaseline()
		}
		s := c.sizer(t.constraintOf(c, widths))
		all = append(all, tall{c.area[Y], max(height, s.length(s.Style.Size[Y], Y))})
	}
	slices.SortStableFunc(all, func(a, b tall) int { return a.count() - b.count() })
	for _, each := range all {
		t.growRows(each.span, each.height-t.spacing[Y]*float64(each.count()-1), true)
	}
	for _, group := range t.grid.groups {
		t.growRows(group.span, group.Style.Size[Y].Of(0)-t.spacing[Y]*float64(group.count()-1), false)
	}
}

func (f *Fragment) hasContent() bool { return len(f.children)+len(f.lines) > 0 }

// growRows makes some rows add up to a height. Rows with no height of their own take what is added.
//
// https://drafts.csswg.org/css-tables-3/#distributing-height-to-rows
func (t *tableLayout) growRows(rows span, target float64, forCell bool) {
	heights := t.sizes[Y][rows.from:rows.to]
	if len(heights) == 1 {
		heights[0] = max(heights[0], target)
		return
	}
	isFree := func(i int) bool { return !t.constrained[rows.from+i] }
	for _, weight := range []func(i int) float64{
		func(i int) float64 { return oneIf(forCell && i > 0 && t.startsSpan[rows.from+i]) },
		func(i int) float64 { return oneIf(isFree(i)) * heights[i] },
		func(i int) float64 { return oneIf(isFree(i) && !forCell) },
		func(i int) float64 { return heights[i] },
		func(i int) float64 { return oneIf(!forCell || i == len(heights)-1) },
	} {
		weights := make([]float64, len(heights))
		for i := range weights {
			weights[i] = weight(i)
		}
		if addShares(heights, weights, target) {
			return
		}
	}
}

// classifyRows notes which rows have a height of their own, and in which a cell starts that spans several.
func (t *tableLayout) classifyRows() {
	hasHeight := func(b *Box) bool { return b.Style.Size[Y].Keyword == 0 }
	t.constrained = sequences.Map(t.grid.rows, hasHeight)
	t.startsSpan = make([]bool, len(t.grid.rows))
	for _, c := range t.grid.cells {
		if rows := c.area[Y]; rows.count() > 1 {
			t.startsSpan[rows.from] = true
		} else if hasHeight(c.Box) {
			t.constrained[rows.from] = true
		}
	}
}

func sum(sizes []float64) (total float64) {
	for _, size := range sizes {
		total += size
	}
	return total
}

func (t *tableLayout) rowsHeight() float64 {
	if len(t.grid.cells) == 0 && sum(t.sizes[Y]) == 0 {
		return 0
	}
	return sum(t.sizes[Y]) + t.spacing[Y]*float64(len(t.grid.rows)+1)
}

// stretchRows shares the height that the table has beyond its content: first among the rows that have a percentage,
// and then among the bodies.
func (t *tableLayout) stretchRows(extra float64) {
	if extra <= 0 {
		return
	}
	whole := sum(t.sizes[Y]) + extra
	for i, row := range t.grid.rows {
		if height := row.Style.Size[Y]; height.Relative {
			added := max(min(height.Of(whole)-t.sizes[Y][i], extra), 0)
			t.sizes[Y][i] += added
			extra -= added
		}
	}
	groups := slices.DeleteFunc(slices.Clone(t.grid.groups), func(g spanning) bool { return g.count() == 0 })
	isBody := func(g spanning) bool { return g.Style.Display == keyword.TableRowGroup }
	if slices.ContainsFunc(groups, isBody) {
		groups = slices.DeleteFunc(groups, func(g spanning) bool { return !isBody(g) })
	}
	heights := sequences.Map(groups, func(g spanning) float64 { return sum(t.sizes[Y][g.from:g.to]) })
	if target := sum(heights) + extra; !addShares(heights, slices.Clone(heights), target) {
		addShares(heights, slices.Repeat([]float64{1}, len(heights)), target)
	}
	for i, g := range groups {
		t.growRows(g.span, heights[i], false)
	}
}

// collapseRows sets where the rows start, and returns the height of those that visibility takes away.
func (t *tableLayout) collapseRows(top float64) (removed float64) {
	y := top + t.spacing[Y]
	for i, row := range t.grid.rows {
		t.starts[Y] = append(t.starts[Y], y)
		if row.Style.Visibility == keyword.Collapse || row.parent.Style.Visibility == keyword.Collapse {
			removed += t.sizes[Y][i] + t.spacing[Y]
			t.sizes[Y][i] = 0
		} else {
			y += t.sizes[Y][i] + t.spacing[Y]
		}
	}
	return removed
}

// beginPart begins the layout of a row, a column or a group, which has no edges of its own.
func beginPart(b *Box, size vector) *context { return sizer{Box: b}.beginSized(size) }

func (t *tableLayout) placeGroups(widths []float64) {
	across := geom.Rect{X: min(t.spacing[X], t.inner[X]), Width: max(t.inner[X]-2*t.spacing[X], 0)}
	cells := t.grid.cells
	for _, g := range t.grid.groups {
		area := across
		area.Y, area.Height = t.extent(Y, g.span)
		group := beginPart(g.Box, area.Size())
		for y := g.from; y < g.to; y++ {
			count := len(t.grid.rows[y].children)
			row := t.layoutRow(y, across, cells[:count], widths)
			cells = cells[count:]
			group.place(row, vector{0, t.starts[Y][y] - area.Y}, group.base, edges{})
			if t.fragment.baselines[firstBaseline] == noBaseline {
				t.takeBaseline(firstBaseline, row, t.starts[Y][y])
			}
			t.takeBaseline(lastBaseline, row, t.starts[Y][y])
		}
		group.finish()
		t.place(group.fragment, area.Low(), t.base, edges{})
	}
}

func (t *tableLayout) layoutRow(y int, area geom.Rect, cells []*cell, widths []float64) *Fragment {
	area.Y = t.starts[Y][y]
	area.Height = t.sizes[Y][y]
	row := beginPart(t.grid.rows[y], area.Size())
	baseline := t.baselines[y]
	for _, c := range cells {
		rect := t.rectOf(c.area)
		constraint := t.constraintOf(c, widths)
		constraint.size[Y] = rect.Height
		constraint.indefinite = !c.Style.Size[Y].IsFixed() && t.inner[Y] == unknown && !row.Style.Size[Y].IsFixed()
		if c.alignsWithBaseline() {
			constraint.cell.baseline = t.baselines[y]
		}
		if t.grid.columns()[c.area[X].from].collapsed || t.grid.columns()[c.area[X].to-1].collapsed || c.area[X].count() > 2 {
			constraint.size[X] = rect.Width
		}
		child := c.layout(constraint)
		row.place(child, rect.Low().Minus(area.Low()), area.Size(), edges{})
		if t.baselines[y] == 0 {
			baseline = max(baseline, area.Height-child.border[Y][high]-child.padding[Y][high])
		}
	}
	row.fragment.baselines = [3]float64{baseline, baseline, noBaseline}
	row.finish()
	return row.fragment
}

func (t *tableLayout) placeColumns() {
	for _, d := range t.grid.declared {
		area := t.rectOf([2]span{d.span, {0, len(t.grid.rows)}})
		t.hold(beginPart(d.Box, area.Size()).fragment, area.Low().Plus(t.corner()), edges{})
	}
}
