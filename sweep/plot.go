package sweep

import (
	"io"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/report"
)

// WriteHTML writes one self-contained page with the rows, and a plot of each main figure. The grid's
// longest axis runs along the bottom, and each combination of the others is a line, which a failed run breaks.
// With several seeds, a point is their mean with its confidence interval, and each figure's distribution is drawn too.
func (g Grid) WriteHTML(w io.Writer, title string, rows []Row) error {
	page := report.Plots{Title: title, Header: g.header()}
	for _, row := range rows {
		page.Rows = append(page.Rows, row.cells())
		if row.Failure() != "" {
			page.Failed++
		} else if row.gaps != "" {
			page.WithGaps++
		}
	}
	seeds := slices.Index(axisNames(g.Axes), seedAxis)
	groups := g.groups(rows)
	axes := withoutSeed(g, g.Axes)
	if len(axes) > 0 {
		g.plot(&page, axes, groups)
	}
	if seeds >= 0 && len(g.Axes[seeds].Values) > 1 {
		g.plotDistributions(&page, axes, groups)
	}
	return page.WriteHTML(w)
}

func (g Grid) plot(page *report.Plots, axes []Axis, groups []group) {
	bottom := 0
	for i, axis := range axes {
		if len(axis.Values) >= len(axes[bottom].Values) {
			bottom = i
		}
	}
	page.Axis = axes[bottom].Name
	for _, value := range axes[bottom].Values {
		page.Labels = append(page.Labels, value.Label)
	}
	for i, f := range g.figures() {
		if f.title == "" {
			continue
		}
		plot := report.Plot{Title: f.title}
		for _, group := range groups {
			series := page.Series(others(axes, group.settings, bottom))
			column := slices.Index(page.Labels, group.settings[bottom])
			summary := group.summarize(i)
			if summary.Failed > 0 {
				plot.Fail(series, column)
			}
			if len(summary.Values) > 0 {
				plot.AddMean(series, column, summary.Values)
			}
		}
		page.Add(plot)
	}
}

func (g Grid) plotDistributions(page *report.Plots, axes []Axis, groups []group) {
	page.SummaryHeader = g.summaryHeader()
	for i, f := range g.figures() {
		distribution := report.Distribution{Title: f.title}
		for _, group := range groups {
			summary := group.summarize(i)
			summary.Figure = f.name
			page.Summary = append(page.Summary, summary.cells())
			name, _ := others(axes, group.settings, -1)
			distribution.Add(name, summary.Values)
		}
		if f.title != "" {
			page.AddDistribution(distribution)
		}
	}
}

// others names some settings but one, and says which value of its axis each is.
func others(axes []Axis, labels []string, except int) (name string, values []int) {
	var settings []string
	for i, axis := range axes {
		if i == except {
			continue
		}
		settings = append(settings, axis.Name+"="+labels[i])
		if len(axis.Values) > 1 {
			isChosen := func(v Value) bool { return v.Label == labels[i] }
			values = append(values, slices.IndexFunc(axis.Values, isChosen))
		}
	}
	return strings.Join(settings, " "), values
}
