package box

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

// collapsedBorders has the width of the widest border on each edge of a cell. A hidden one is infinite, and so wins.
//
// https://drafts.csswg.org/css-tables-3/#border-conflict-resolution-algorithm
type collapsedBorders struct {
	edges map[[3]int]float64 // by axis, line and place along that line
	whole [2]map[int]float64 // by axis and line, what runs along all of it
}

func (t *tableGrid) collapseBorders() {
	t.borders = &collapsedBorders{edges: map[[3]int]float64{}, whole: [2]map[int]float64{{}, {}}}
	all := [2]span{{0, t.count}, {0, len(t.rows)}}
	t.addBorders(t.Box, all)
	for _, group := range t.groups {
		t.addBorders(group.Box, [2]span{all[X], group.span})
	}
	for y, row := range t.rows {
		t.addBorders(row, [2]span{all[X], {y, y + 1}})
	}
	for _, column := range t.declared {
		t.addBorders(column.Box, [2]span{column.span, all[Y]})
	}
	for _, c := range t.cells {
		t.addBorders(c.Box, c.area)
	}
}

// lineAt returns the line of the grid that is at a side of an area.
func (t *tableGrid) lineAt(area [2]span, axis, side int) int {
	if side == t.startOf(axis) {
		return area[axis].from
	}
	return area[axis].to
}

func (t *tableGrid) addBorders(b *Box, area [2]span) {
	widths := b.Style.Border()
	for axis := range 2 {
		along := area[1-axis]
		for side, width := range widths[axis] {
			if b.Style.BorderStyle[axis][side] == keyword.Hidden {
				width = math.Inf(1)
			}
			line := t.lineAt(area, axis, side)
			if along.count() == [2]int{len(t.rows), t.count}[axis] {
				t.borders.whole[axis][line] = max(t.borders.whole[axis][line], width)
				continue
			}
			for i := along.from; i < along.to && width > 0; i++ {
				key := [3]int{axis, line, i}
				t.borders.edges[key] = max(t.borders.edges[key], width)
			}
		}
	}
}

// bordersOf returns the halves of the collapsed borders that lie inside an area.
func (t *tableGrid) bordersOf(area [2]span) (e edges) {
	for axis := range 2 {
		for side := range 2 {
			line := t.lineAt(area, axis, side)
			for i := area[1-axis].from; i < area[1-axis].to; i++ {
				width := max(t.borders.edges[[3]int{axis, line, i}], t.borders.whole[axis][line])
				if !math.IsInf(width, 1) {
					e[axis][side] = max(e[axis][side], width/2)
				}
			}
		}
	}
	return e
}

func (t *tableGrid) outerBorder() edges {
	return t.bordersOf([2]span{{0, t.count}, {0, len(t.rows)}})
}
