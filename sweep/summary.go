package sweep

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/stats"
)

// A Summary is the distribution of one figure over the seeds of one setting. What there are too few runs for is NaN.
type Summary struct {
	Settings []string // a label for each axis but "seed"
	Figure   string
	// Values are in rising order. They leave out the runs that failed, and those that lack the figure.
	Values           []float64
	Failed, WithGaps int
}

// Mean returns the mean, with Student's 95% confidence interval.
func (s Summary) Mean() (mean, low, high float64) {
	low, high = stats.Sample(s.Values).MeanInterval()
	return stats.Sample(s.Values).Mean(), low, high
}

// Median returns the median, with a confidence interval of at least 95% that assumes no distribution.
func (s Summary) Median() (median, low, high float64) {
	low, high = stats.Sample(s.Values).MedianInterval()
	return s.Percentile(50), low, high
}

// Percentile returns one from 0 to 100, interpolated between the two nearest values.
func (s Summary) Percentile(percent float64) float64 {
	return stats.Sample(s.Values).Percentile(percent)
}

// Summarize returns a summary of each figure for each setting, in the order of the rows.
func (g Grid) Summarize(rows []Row) (summaries []Summary) {
	figures := g.figures()
	for _, group := range g.groups(rows) {
		for i, f := range figures {
			summary := group.summarize(i)
			summary.Figure = f.name
			summaries = append(summaries, summary)
		}
	}
	return summaries
}

// A group is the runs that differ only in their seed.
type group struct {
	settings []string
	rows     []Row
}

// withoutSeed leaves the seed's item out of a list that has one for each axis.
func withoutSeed[T any](g Grid, items []T) []T {
	i := slices.Index(axisNames(g.Axes), seedAxis)
	if i < 0 {
		return items
	}
	return slices.Concat(items[:i], items[i+1:])
}

func (g Grid) groups(rows []Row) (groups []group) {
	places := map[string]int{}
	for _, row := range rows {
		settings := withoutSeed(g, row.Settings)
		key := fmt.Sprintf("%q", settings)
		if _, known := places[key]; !known {
			places[key] = len(groups)
			groups = append(groups, group{settings: settings})
		}
		groups[places[key]].rows = append(groups[places[key]].rows, row)
	}
	return groups
}

func (g group) summarize(figure int) Summary {
	s := Summary{Settings: g.settings}
	for _, row := range g.rows {
		if row.failure != "" {
			s.Failed++
			continue
		}
		if row.gaps != "" {
			s.WithGaps++
		}
		if value := row.figures[figure]; !math.IsNaN(value) {
			s.Values = append(s.Values, value)
		}
	}
	slices.Sort(s.Values)
	return s
}

func (g Grid) summaryHeader() []string {
	return slices.Concat(axisNames(withoutSeed(g, g.Axes)), []string{
		"figure", "runs", "failed", "withGaps", "mean", "meanLow", "meanHigh", "deviation",
		"median", "medianLow", "medianHigh", "min", "p5", "p25", "p75", "p95", "p99", "max",
	})
}

func (s Summary) cells() []string {
	mean, meanLow, meanHigh := s.Mean()
	median, medianLow, medianHigh := s.Median()
	numbers := []float64{mean, meanLow, meanHigh, stats.Sample(s.Values).Deviation(), median, medianLow, medianHigh}
	numbers = append(numbers, sequences.Map([]float64{0, 5, 25, 75, 95, 99, 100}, s.Percentile)...)
	counts := sequences.Map([]int{len(s.Values), s.Failed, s.WithGaps}, strconv.Itoa)
	text := sequences.Map(numbers, func(number float64) string { return cell(stats.Rounded(number)) })
	return slices.Concat(s.Settings, []string{s.Figure}, counts, text)
}

// WriteSummary writes the result of [Grid.Summarize] as CSV, with a header.
func (g Grid) WriteSummary(w io.Writer, rows []Row) error {
	err := writeRecord(w, g.summaryHeader())
	for _, summary := range g.Summarize(rows) {
		if err == nil {
			err = writeRecord(w, summary.cells())
		}
	}
	return err
}
