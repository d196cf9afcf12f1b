package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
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
		constraint.size[X] = rect.Width // which is less if a column has collapsed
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
