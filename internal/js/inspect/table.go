package inspect

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// A column holds its heading, and then a cell for each row.
type column []string

// Table returns what console.table prints for an object. Properties, unless nil, are the columns to show.
//
// https://nodejs.org/api/console.html#consoletabletabulardata-properties
func (p Printer) Table(data engine.Value, properties []engine.Value) string {
	if data.Kind() != engine.Map && data.Kind() != engine.Set {
		return p.draw(p.propertyColumns(data, properties))
	}
	index := column{"(iteration index)"}
	keys := column{"Key"}
	values := column{"Values"}
	data.Each(func(item engine.Value) {
		index = append(index, p.cell(data.Context().Number(float64(len(index)-1))))
		if data.Kind() == engine.Map {
			keys = append(keys, p.cell(item.Index(0)))
			item = item.Index(1)
		}
		values = append(values, p.cell(item))
	})
	if data.Kind() == engine.Map {
		return p.draw([]column{index, keys, values})
	}
	return p.draw([]column{index, values})
}

func (p Printer) propertyColumns(data engine.Value, properties []engine.Value) []column {
	rows := data.Keys(false)
	newColumn := func(heading string) column { return append(column{heading}, make(column, len(rows))...) }
	index := newColumn("(index)")
	var values column
	named := map[string]column{}
	headings := data.Context().Object() // an object, for the order that it gives its keys
	for i, row := range rows {
		index[i+1] = row.String()
		item := data.GetKey(row)
		keys := properties
		switch {
		case properties == nil && item.IsObject():
			keys = item.Keys(false)
		case properties == nil:
			if values == nil {
				values = newColumn("Values")
			}
			values[i+1] = p.cell(item)
		}
		for _, key := range keys {
			name := key.String()
			if named[name] == nil {
				named[name] = newColumn(name)
				headings.Define(name, key, engine.Plain)
			}
			if !item.IsObject() {
				continue
			}
			if _, has := item.Own(data.Context().String(name)); has {
				named[name][i+1] = p.cell(item.Get(name))
			}
		}
	}
	columns := []column{index}
	for _, heading := range headings.Keys(false) {
		columns = append(columns, named[heading.String()])
	}
	if values != nil {
		columns = append(columns, values)
	}
	return columns
}

// cell shows a value briefly, on one line.
func (p Printer) cell(v engine.Value) string {
	p.MaxArrayLength = new(3)
	p.BreakLength = new(math.MaxInt32)
	if v.IsObject() && v.Kind() != engine.Array && v.Kind() != engine.TypedArray && len(v.Keys(false)) > 2 {
		return p.Value(v, -1)
	}
	return p.Value(v, 0)
}

func (p Printer) draw(columns []column) string {
	rules := make([]string, len(columns))
	lines := slices.Repeat([]string{"│"}, len(columns[0]))
	for i, cells := range columns {
		widest := 0
		for _, cell := range cells {
			widest = max(widest, p.width(cell))
		}
		rules[i] = strings.Repeat("─", widest+2)
		for row, cell := range cells {
			spare := widest - p.width(cell)
			before := 0
			if p.Old { // Node 10 centres its cells
				before = spare / 2
			}
			lines[row] += strings.Repeat(" ", before+1) + cell + strings.Repeat(" ", spare-before+1) + "│"
		}
	}
	top := "┌" + strings.Join(rules, "┬") + "┐"
	middle := "├" + strings.Join(rules, "┼") + "┤"
	bottom := "└" + strings.Join(rules, "┴") + "┘"
	return strings.Join(slices.Concat([]string{top, lines[0], middle}, lines[1:], []string{bottom}), "\n")
}
