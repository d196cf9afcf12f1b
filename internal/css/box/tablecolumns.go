package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A column has what its cells ask for. So does each cell, before it is merged into its columns.
//
// https://drafts.csswg.org/css-tables-3/#computing-column-measures
type column struct {
	limits
	percent     float64 // or 0
	frame       float64 // in fixed layout, what a cell's borders and padding add to its percentage
	constrained bool    // it has a width in px
	used        bool    // some cell starts in it, or it has a width; or else it takes no room, nor any spacing
	collapsed   bool
}

func (b *Box) hasFixedLayout() bool {
	width := b.Style.Size[X]
	return b.Style.TableLayout == keyword.Fixed && !width.IsAuto() && width.Keyword != keyword.MaxContent
}

func (t *tableGrid) measureCell(c *cell) column {
	s := c.sizer(t.constraintOf(c, unsettled))
	width := s.Style.Size[X]
	measure := column{constrained: width.IsFixed(), used: true}
	if percent, given := width.Percentage(); given {
		measure.percent = percent
		measure.frame = s.outer(0, X) * oneIf(s.Style.BoxSizing != keyword.BorderBox)
	}
	if !t.hasFixedLayout() {
		measure.limits = c.contentWidths(unknown).plus(s.frame[X])
	}
	if measure.constrained {
		measure.greatest = s.outer(width.Of(0), X)
	}
	if !t.hasFixedLayout() {
		l := s.limits(X, unknown)
		measure.least = l.clamp(measure.least)
		measure.greatest = max(l.clamp(measure.greatest), measure.least)
	}
	return measure
}

func (c *column) merge(cell column) {
	switch {
	case c.constrained == cell.constrained:
		c.greatest = max(c.greatest, cell.greatest)
	case cell.constrained:
		c.greatest = cell.greatest
	}
	c.least = max(c.least, cell.least)
	c.greatest = max(c.greatest, c.least)
	c.percent = max(c.percent, cell.percent)
	c.frame = max(c.frame, cell.frame)
	c.constrained = c.constrained || cell.constrained
	c.used = true
}

func (t *tableGrid) columns() []column {
	if t.measured != nil {
		return t.measured
	}
	columns := t.declaredColumns()
	t.measured = columns
	var wide []*cell
	for _, c := range t.cells {
		own := &columns[c.area[X].from]
		own.used = true
		isSettled := c.area[X].count() == 1 && (own.constrained || own.percent > 0)
		switch {
		case t.hasFixedLayout() && (c.area[Y].from > 0 || isSettled):
		case c.area[X].count() > 1:
			wide = append(wide, c)
		default:
			own.merge(t.measureCell(c))
		}
	}
	slices.SortStableFunc(wide, func(a, b *cell) int { return a.area[X].count() - b.area[X].count() })
	for _, c := range wide {
		t.spread(t.measureCell(c), columns[c.area[X].from:c.area[X].to])
	}
	left := 100.0
	for i := range columns {
		if !t.hasFixedLayout() {
			columns[i].percent = min(columns[i].percent, left)
			left -= columns[i].percent
		}
	}
	return columns
}

func (t *tableGrid) declaredColumns() []column {
	columns := make([]column, t.count)
	for i := range columns {
		columns[i].used = t.hasFixedLayout()
	}
	for _, d := range t.declared {
		width := d.Style.Size[X]
		percent, isPercentage := width.Percentage()
		for i := d.from; i < d.to; i++ {
			c := &columns[i]
			c.collapsed = c.collapsed || d.Style.Visibility == keyword.Collapse
			c.least = d.Style.MinSize[X].Of(0)
			if width.IsFixed() {
				c.greatest = width.Of(0)
				c.constrained = true
			} else if isPercentage {
				c.percent = percent
			}
			c.greatest = max(c.greatest, c.least)
			c.used = c.used || c.greatest > 0 || c.percent > 0
		}
	}
	return columns
}

func countUsed(columns []column) (count float64) {
	for _, c := range columns {
		if c.used {
			count++
		}
	}
	return count
}

// spread shares what a cell asks for among the columns that it spans.
func (t *tableGrid) spread(cell column, columns []column) {
	cell.limits = cell.plus(-t.spacing()[X] * (countUsed(columns) - 1))
	if t.hasFixedLayout() {
		n := float64(len(columns))
		share := column{percent: cell.percent / n, constrained: cell.constrained}
		share.greatest = values.Snap(max(cell.greatest, 0) / n)
		for i, c := range columns {
			if !c.constrained && c.percent == 0 {
				columns[i].merge(share)
			}
		}
		return
	}
	spreadPercentage(cell.percent, columns)
	for i, width := range distributeWidth(columns, cell.least, true) {
		columns[i].least = max(columns[i].least, width)
		columns[i].greatest = max(columns[i].greatest, width)
	}
	for i, width := range distributeWidth(columns, cell.greatest, cell.constrained) {
		columns[i].greatest = max(columns[i].greatest, width)
	}
}

func spreadPercentage(percent float64, columns []column) {
	var total, count float64
	for _, c := range columns {
		percent -= c.percent
		if c.percent == 0 && c.used {
			total += c.greatest
			count++
		}
	}
	for i, c := range columns {
		switch {
		case percent <= 0 || c.percent > 0 || !c.used:
		case total > 0:
			columns[i].percent = percent * c.greatest / total
		default:
			columns[i].percent = percent / count
		}
	}
}

// letsPercentagesWiden reports whether a table asks for the width at which each column with a percentage has room.
func (b *Box) letsPercentagesWiden() bool {
	for p := b; p.parent != nil && !p.IsOutOfFlow(); p = p.parent {
		if p.parent.isCell() || p.isItem() {
			return false
		}
	}
	return b.Style.Size[X].Keyword != keyword.MaxContent
}

// tableWidths returns the widths of a table's content box.
//
// https://drafts.csswg.org/css-tables-3/#computing-the-table-width
func (b *Box) tableWidths(percentagesWiden bool) (w limits) {
	const widest = 1e6
	t := b.tableGrid()
	var percent, others, needed float64
	for _, c := range t.columns() {
		w = limits{w.least + c.least, w.greatest + c.greatest}
		if b.hasFixedLayout() && c.percent == 0 {
			w.least += c.greatest - c.least
		}
		percent += c.percent
		if c.percent > 0 {
			needed = max(needed, c.greatest*100/c.percent)
		} else {
			others += c.greatest
		}
	}
	if percent > 0 && others > 0 {
		needed = max(needed, others*100/max(100-percent, 0))
	}
	if percentagesWiden {
		w.greatest = max(w.greatest, values.Snap(min(needed, widest)))
	}
	w = w.plus(t.totalSpacing())
	if b.hasFixedLayout() && b.Style.Size[X].Relative {
		w.greatest = widest - b.measurer(unknown).frame[X]
	}
	for _, caption := range t.captions {
		w.least = max(w.least, caption.contribution(unknown).least-b.measurer(unknown).frame[X])
	}
	w.greatest = max(w.greatest, w.least)
	return w
}

func (t *tableGrid) totalSpacing() float64 {
	if count := countUsed(t.columns()); count > 0 {
		return t.spacing()[X] * (count + 1)
	}
	return 0
}

func (s *sizer) tableWidth() float64 {
	content := s.tableWidths(true).plus(s.frame[X])
	if s.c.size[X] != unknown {
		return max(s.c.size[X], content.least)
	}
	width := s.length(s.Style.Size[X], X)
	if width == unknown {
		width = content.fit(s.stretched(X))
	}
	return max(s.limits(X, unknown).clamp(width), content.least)
}
