package inspect

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The widths and counts that decide where Node breaks lines.
const (
	groupFrom  = 7 // a list this long is set in columns
	maxColumns = 15
)

func (in *inspector) layOut(entries []string, s shape, level int) string {
	if in.Old || in.Dense {
		return in.layOutOld(entries, s)
	}
	lines := entries
	if s.isList && len(entries) >= groupFrom && in.compactLevels() > 0 {
		lines = in.inColumns(entries)
	}
	joined := strings.Join(lines, ", ")
	width := utf8.RuneCountInString(in.unpainted(joined)) + 2 + in.indent + len(s.open) + 10
	fits := width <= in.lineWidth() && !strings.Contains(s.open+joined, "\n")
	if fits && len(lines) == len(entries) && in.deepest-level < in.compactLevels() {
		return s.open + " " + joined + " " + s.close
	}
	newLine := "\n" + strings.Repeat(" ", in.indent)
	return s.open + newLine + "  " + strings.Join(lines, ","+newLine+"  ") + newLine + s.close
}

// layOutOld is Node 10's form, which keeps the brackets on the lines of the entries.
func (in *inspector) layOutOld(entries []string, s shape) string {
	oldWidth := in.lineWidth()
	if in.Old {
		oldWidth = orDefault(in.BreakLength, 60)
	}
	if joined := strings.Join(entries, ", "); len(joined)-len(entries)+2 <= oldWidth {
		return s.open + " " + joined + " " + s.close
	}
	newLine := "\n" + strings.Repeat(" ", in.indent+2)
	if len(s.open) == 1 {
		return s.open + " " + strings.Join(entries, ","+newLine) + " " + s.close
	}
	return s.open + newLine + strings.Join(entries, ","+newLine) + " " + s.close
}

// inColumns sets short entries in a block that is roughly square.
func (in *inspector) inColumns(entries []string) []string {
	items := entries
	rest := []string(nil)
	if len(entries) > in.maxItems() {
		items = entries[:len(entries)-1]
		rest = entries[len(entries)-1:]
	}
	widths := make([]int, len(items))
	total := 0
	for i, item := range items {
		widths[i] = in.width(item) + len(", ")
		total += widths[i]
	}
	widest := slices.Max(widths)
	if 3*widest+in.indent >= in.lineWidth() || total <= 5*widest && widest > 8 {
		return entries
	}
	// A character is about 2.5 times as tall as it is wide.
	cell := max(float64(widest)-3-math.Sqrt(float64(widest)-float64(total)/float64(len(entries))), 1)
	square := int(math.Round(math.Sqrt(2.5*cell*float64(len(items))) / cell))
	columns := min(square, (in.lineWidth()-in.indent)/widest, 4*in.compactLevels(), maxColumns)
	if columns <= 1 {
		return entries
	}
	columnWidths := make([]int, columns)
	for i, width := range widths {
		columnWidths[i%columns] = max(columnWidths[i%columns], width)
	}
	numeric := !slices.ContainsFunc(items, func(item string) bool {
		return strings.Trim(in.unpainted(item), "0123456789.-+enNaIfity") != ""
	})
	var lines []string
	for row := range slices.Chunk(items, columns) {
		var line strings.Builder
		for column, item := range row {
			padding := strings.Repeat(" ", columnWidths[column]-len(", ")-in.width(item))
			if numeric {
				item = padding + item
				padding = ""
			}
			line.WriteString(item)
			if column < len(row)-1 {
				line.WriteString(", " + padding)
			}
		}
		lines = append(lines, line.String())
	}
	return append(lines, rest...)
}
