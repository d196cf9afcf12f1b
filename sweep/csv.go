package sweep

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/rendering/jank"
)

// Failure returns why the row's figures cannot be trusted, or "".
func (r Row) Failure() string { return r.failure }

func failureOf(r *jank.Report, err error) string {
	switch {
	case err != nil:
		return err.Error()
	case len(r.Errors) > 0:
		return report.Files{}.In(r.Errors[0].Document, r.Errors[0].Site, r.Errors[0].Text)
	case r.Empty:
		return report.EmptyWindow
	}
	return ""
}

func gapsOf(r *jank.Report) string {
	var names []string
	for _, gap := range r.Gaps {
		names = append(names, gap.Name)
	}
	return report.Brief(strings.Join(slices.Compact(names), " "), 500)
}

// record puts the cells of a line in order. Columns are only ever added at the end, so that scripts can count them.
func record(run string, settings []string, status string, values []string, gaps, failure string) []string {
	first, later := values[:len(firstFigures)], values[len(firstFigures):]
	return slices.Concat([]string{run}, settings, []string{status}, first, []string{gaps, failure}, later)
}

func (g Grid) header() []string {
	figures := sequences.Map(g.figures(), func(f figure) string { return f.name })
	return record("run", axisNames(g.Axes), "status", figures, "gaps", "error")
}

func axisNames(axes []Axis) []string {
	return sequences.Map(axes, func(a Axis) string { return a.Name })
}

func (r Row) cells() []string {
	status := "ok"
	if r.failure != "" {
		status = "failed"
	}
	values := sequences.Map(r.figures, cell)
	return record(strconv.Itoa(r.number), r.Settings, status, values, r.gaps, report.Brief(r.failure, 500))
}

func cell(value float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(value, 'f', -1, 64), "NaN")
}

// WriteHeader writes the first line of the grid's CSV.
func (g Grid) WriteHeader(w io.Writer) error { return writeRecord(w, g.header()) }

// WriteCSV writes the row as one line of CSV.
func (r Row) WriteCSV(w io.Writer) error { return writeRecord(w, r.cells()) }

var (
	formula = lazy.Regexp(`^\s*[-=+@＝＋－＠]`)
	number  = lazy.Regexp(`^-?\d+(\.\d+)?$`)
)

// writeRecord puts a quote before each cell that a spreadsheet would take for a formula.
func writeRecord(w io.Writer, cells []string) error {
	for i, cell := range cells {
		cells[i] = report.Inert(cell)
		if formula().MatchString(cell) && !number().MatchString(cell) {
			cells[i] = "'" + cells[i]
		}
	}
	return csv.NewWriter(w).WriteAll([][]string{cells})
}
