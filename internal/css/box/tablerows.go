package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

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
