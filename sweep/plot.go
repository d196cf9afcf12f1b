package sweep

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/report"
)

// WriteHTML writes one self-contained page with the rows, and a plot of each main figure. The grid's
// longest axis runs along the bottom, and each combination of the others is a line, which a failed run breaks.
func (g Grid) WriteHTML(w io.Writer, title string, rows []Row) error {
	page := report.Plots{Title: title, Header: g.header()}
	for _, row := range rows {
		page.Rows = append(page.Rows, row.cells())
		if row.Failure() != "" {
			page.Failed++
		} else if len(row.Report.Gaps) > 0 {
			page.WithGaps++
		}
	}
	if len(g.Axes) > 0 {
		g.plot(&page, rows)
	}
	return page.WriteHTML(w)
}

func (g Grid) plot(page *report.Plots, rows []Row) {
	bottom := 0
	for i, axis := range g.Axes {
		if len(axis.Values) >= len(g.Axes[bottom].Values) {
			bottom = i
		}
	}
	page.Axis = g.Axes[bottom].Name
	for _, value := range g.Axes[bottom].Values {
		page.Labels = append(page.Labels, value.Label)
	}
	for _, f := range figures {
		if f.title == "" {
			continue
		}
		plot := report.Plot{Title: f.title}
		for _, row := range rows {
			series := page.Series(g.others(row, bottom))
			column := slices.Index(page.Labels, row.Settings[bottom])
			if row.Failure() != "" {
				plot.Fail(series, column)
			} else if value := f.of(row); !math.IsNaN(value) {
				plot.Add(series, column, value)
			}
		}
		page.Add(plot)
	}
}

// others names a row's settings but one, and says which value of its axis each is.
func (g Grid) others(row Row, except int) (name string, values []int) {
	var settings []string
	for i, axis := range g.Axes {
		if i == except {
			continue
		}
		settings = append(settings, axis.Name+"="+row.Settings[i])
		if len(axis.Values) > 1 {
			isChosen := func(v Value) bool { return v.Label == row.Settings[i] }
			values = append(values, slices.IndexFunc(axis.Values, isChosen))
		}
	}
	return strings.Join(settings, " "), values
}
