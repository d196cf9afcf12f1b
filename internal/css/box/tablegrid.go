package box

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

// A tableGrid is the rows, the columns and the cells of a table.
//
// https://drafts.csswg.org/css-tables-3/#dimensioning-the-row-column-grid--step1
type tableGrid struct {
	*Box
	captions []*Box
	groups   []spanning // of rows
	rows     []*Box
	cells    []*cell
	count    int        // of columns
	declared []spanning // the column boxes and their groups, each group before its columns
	borders  *collapsedBorders
	measured []column
}

type spanning struct {
	*Box
	span
}

type cell struct {
	*Box
	area [2]span
}

// The limits of HTML, and of Chromium.
const (
	maxColumnSpan = 1000
	maxColumns    = 8190
)

func (b *Box) collapsesBorders() bool {
	return b.kind == table && b.Style.BorderCollapse == keyword.Collapse
}

func (b *Box) tableGrid() *tableGrid {
	if b.stale {
		b.reset()
	}
	if b.cells != nil {
		return b.cells
	}
	t := &tableGrid{Box: b}
	b.cells = t
	var groups []*Box
	for _, child := range b.list() {
		switch child.kind {
		case rowGroup:
			groups = append(groups, child)
		case tableColumn:
			t.declare(child)
		default:
			t.captions = append(t.captions, child)
		}
	}
	for _, group := range inDisplayOrder(groups) {
		t.addGroup(group)
	}
	if b.collapsesBorders() {
		t.collapseBorders()
	}
	return t
}

// inDisplayOrder puts the first header first, and the first footer last.
func inDisplayOrder(groups []*Box) []*Box {
	take := func(display keyword.Keyword) (taken []*Box) {
		if i := slices.IndexFunc(groups, func(b *Box) bool { return b.Style.Display == display }); i >= 0 {
			taken = []*Box{groups[i]}
			groups = slices.Delete(groups, i, i+1)
		}
		return taken
	}
	header := take(keyword.TableHeaderGroup)
	footer := take(keyword.TableFooterGroup)
	return slices.Concat(header, groups, footer)
}

func (b *Box) spanAttribute(name string, limit int) int {
	if b.Node == nil || !b.Node.Is("td") && !b.Node.Is("th") && b.kind != tableColumn {
		return 1
	}
	return min(int(attribute(b.Node, name, 1)), limit)
}

func (t *tableGrid) declare(b *Box) {
	i := len(t.declared)
	t.declared = append(t.declared, spanning{b, span{from: t.count}})
	for _, inner := range b.list() {
		t.declare(inner)
	}
	if len(b.list()) == 0 {
		t.count = min(t.count+max(b.spanAttribute("span", maxColumnSpan), 1), maxColumns)
	}
	t.declared[i].to = t.count
}

// https://html.spec.whatwg.org/multipage/tables.html#algorithm-for-processing-rows
func (t *tableGrid) addGroup(group *Box) {
	end := len(t.rows) + len(group.list())
	t.groups = append(t.groups, spanning{group, span{len(t.rows), end}})
	var takenUntil []int // for each column, the first row that no cell from above reaches
	for _, row := range group.list() {
		y := len(t.rows)
		t.rows = append(t.rows, row)
		x := 0
		for _, b := range row.list() {
			for x < len(takenUntil) && takenUntil[x] > y {
				x++
			}
			x = min(x, maxColumns-1)
			columns := span{x, min(x+max(b.spanAttribute("colspan", maxColumnSpan), 1), maxColumns)}
			rows := span{y, y + cmp.Or(b.spanAttribute("rowspan", end-y), end-y)}
			t.cells = append(t.cells, &cell{b, [2]span{columns, rows}})
			for len(takenUntil) < columns.to {
				takenUntil = append(takenUntil, 0)
			}
			for ; x < columns.to; x++ {
				takenUntil[x] = max(takenUntil[x], rows.to)
			}
			t.count = max(t.count, x)
		}
	}
}

// spacing returns the room between the cells, and around them.
func (t *tableGrid) spacing() vector {
	if t.borders != nil {
		return vector{}
	}
	return vector{math.Floor(t.Style.BorderSpacing[X].Of(0)), math.Floor(t.Style.BorderSpacing[Y].Of(0))}
}

// A cellConstraint is what only a table tells its cells.
type cellConstraint struct {
	collapses bool
	border    edges
	baseline  float64 // that of the row, for a cell that is aligned with it
	// restricted is set while a cell is measured whose height is given, or whose table's is.
	restricted bool
}

func (t *tableGrid) constraintOf(c *cell, base vector) constraint {
	result := within(base)
	if t.borders != nil {
		result.cell = cellConstraint{collapses: true, border: t.bordersOf(c.area)}
	}
	return result
}
