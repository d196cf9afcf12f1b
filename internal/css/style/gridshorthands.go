package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// expandGrid takes the parts between the slashes of a shorthand of grid layout.
func expandGrid(name string, parts []string, given map[string]string) {
	switch {
	case name != "grid" && name != "grid-template":
		expandPlacement(property.LonghandsOf(name), parts, given)
	case strings.ContainsAny(parts[0], `"'`):
		expandAreas(parts[0], given)
		given["grid-template-columns"] = append(parts, "none")[1]
	case len(parts) == 2:
		expandAxis("row", parts[0], given)
		expandAxis("column", parts[1], given)
	}
}

// https://drafts.csswg.org/css-grid-2/#placement-shorthands
func expandPlacement(longhands, parts []string, given map[string]string) {
	for i, longhand := range longhands {
		if i < len(parts) {
			given[longhand] = parts[i]
			continue
		}
		// A line that is left out is the opposite one, if that is a name.
		opposite := given[longhands[max(i-len(longhands)/2, 0)]]
		var line values.GridLine
		line.Parse(opposite)
		if line == (values.GridLine{Name: opposite}) {
			given[longhand] = opposite
		}
	}
}

// https://drafts.csswg.org/css-grid-2/#explicit-grid-shorthand
func expandAreas(text string, given map[string]string) {
	var areas, rows []string
	for _, part := range values.Split(text, ' ') {
		switch part[0] {
		case '"', '\'':
			areas = append(areas, part)
			rows = append(rows, "auto")
		case '[':
			rows = append(rows, part)
		default:
			rows = append(rows[:max(len(rows)-1, 0)], part)
		}
	}
	given["grid-template-areas"] = strings.Join(areas, " ")
	given["grid-template-rows"] = strings.ReplaceAll(strings.Join(rows, " "), "] [", " ")
}

// https://drafts.csswg.org/css-grid-2/#grid-shorthand
func expandAxis(axis, text string, given map[string]string) {
	parts := values.Split(text, ' ')
	if !slices.Contains(parts, "auto-flow") {
		given["grid-template-"+axis+"s"] = text
		return
	}
	given["grid-auto-flow"] = axis
	if slices.Contains(parts, "dense") {
		given["grid-auto-flow"] += " dense"
	}
	sizes := slices.DeleteFunc(parts, func(part string) bool { return part == "auto-flow" || part == "dense" })
	given["grid-auto-"+axis+"s"] = cmp.Or(strings.Join(sizes, " "), "auto")
}

// https://drafts.csswg.org/css-grid-2/#serialize-template
func tidyAreas(text string) string {
	quoted := func(row []string) string { return `"` + strings.Join(row, " ") + `"` }
	rows := sequences.Map(values.AreaCells(text), quoted)
	return cmp.Or(strings.Join(rows, " "), "none")
}
