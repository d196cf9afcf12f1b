package sweep

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/report"
)

// A figure is a column of numbers. One that a run does not have is NaN.
type figure struct {
	name, title string // it is plotted if it has a title
	of          func(Row) float64
}

var figures = []figure{
	{"durationMs", "", func(r Row) float64 { return report.Ms(r.Report.Duration) }},
	{"framesPresented", "", func(r Row) float64 { return float64(r.Report.Presented) }},
	{"framesDropped", "Frames dropped", func(r Row) float64 { return float64(r.Report.Dropped) }},
	{"framesPerSecond", "Frames a second", func(r Row) float64 { return r.rate(r.Report.Presented) }},
	{"longTasks", "Long tasks", func(r Row) float64 { return float64(len(r.Report.LongTasks)) }},
	{"longFrames", "", func(r Row) float64 { return float64(len(r.Report.LongFrames)) }},
	{"interactions", "", func(r Row) float64 { return float64(len(r.Report.Interactions)) }},
	{"inpMs", "Interaction to next paint (ms)", func(r Row) float64 {
		if worst, ok := r.Report.INP(); ok {
			return report.Ms(worst.Latency())
		}
		return math.NaN()
	}},
	{"totalBlockingMs", "Total blocking time (ms)", func(r Row) float64 { return report.Ms(r.Report.TotalBlocking) }},
	{"tasks", "", func(r Row) float64 { return float64(r.tasks) }},
	{"tasksPerSecond", "Tasks a second", func(r Row) float64 { return r.rate(r.tasks) }},
}

func (r Row) rate(count int) float64 {
	if r.Report.Duration == 0 {
		return math.NaN()
	}
	return math.Round(float64(count)*1e10/float64(r.Report.Duration)) / 10
}

// Failure returns why the row's figures cannot be trusted, or "".
func (r Row) Failure() string {
	switch failures := r.Report.Errors; {
	case r.err != nil:
		return r.err.Error()
	case len(failures) > 0:
		return report.Files{}.In(failures[0].Document, failures[0].Site, failures[0].Text)
	case r.Report.Empty:
		return report.EmptyWindow
	}
	return ""
}

func (g Grid) header() []string {
	names := []string{"run"}
	for _, axis := range g.Axes {
		names = append(names, axis.Name)
	}
	names = append(names, "status")
	for _, f := range figures {
		names = append(names, f.name)
	}
	return append(names, "gaps", "error")
}

func (r Row) cells() []string {
	status := "ok"
	if r.Failure() != "" {
		status = "failed"
	}
	cells := slices.Concat([]string{strconv.Itoa(r.number)}, r.Settings, []string{status})
	for _, f := range figures {
		cells = append(cells, strings.TrimSuffix(strconv.FormatFloat(f.of(r), 'f', -1, 64), "NaN"))
	}
	var gaps []string
	for _, gap := range r.Report.Gaps {
		gaps = append(gaps, gap.Name)
	}
	return append(cells, report.Brief(strings.Join(slices.Compact(gaps), " "), 500), report.Brief(r.Failure(), 500))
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
