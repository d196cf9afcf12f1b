package sweep

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/report"
)

// WriteHTML writes one self-contained page with the rows, and a plot of each main figure. The grid's
// longest axis runs along the bottom, and each combination of the others is a line. Failed runs are not plotted.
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
			if value := f.of(row); row.Failure() == "" && !math.IsNaN(value) {
				plot.Add(page.Series(g.others(row, bottom)), slices.Index(page.Labels, row.Settings[bottom]), value)
			}
		}
		page.Add(plot)
	}
}

// others names a row's settings but one.
func (g Grid) others(row Row, except int) string {
	var settings []string
	for i, axis := range g.Axes {
		if i != except {
			settings = append(settings, axis.Name+"="+row.Settings[i])
		}
	}
	return strings.Join(settings, " ")
}
