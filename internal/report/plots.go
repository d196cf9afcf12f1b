package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/loopsim/loopsim/internal/stats"
)

// Plots is a page of line plots over one axis, with the table that they come from.
type Plots struct {
	Title            string
	Axis             string
	Labels           []string // along the bottom, evenly spaced
	Header           []string
	Rows             [][]string
	Failed, WithGaps int
	// Summary is a table of statistics over seeds, if there are several.
	SummaryHeader []string
	Summary       [][]string

	lines  []line
	series map[string]int // by name
	shapes map[string]int // by what colour and dashes leave unsaid
	plots  []Plot

	distributions []Distribution
}

// A Plot is one figure.
type Plot struct {
	Title  string
	points []point
	failed []point
}

type point struct {
	series, column int
	value          float64
	margin         float64 // of its confidence interval, or 0
}

// Series returns the number of the line with a name, which is the same in every plot. Its values say which value of
// each other axis it has. The first gives its colour, the second its dashes, and the rest the shape of its points.
func (p *Plots) Series(name string, values []int) int {
	if number, known := p.series[name]; known {
		return number
	}
	if p.series == nil {
		p.series = map[string]int{}
		p.shapes = map[string]int{}
	}
	values = append(slices.Clone(values), 0, 0)
	rest := fmt.Sprint(values[0]/colours, values[1]/len(dashes), values[2:])
	if _, known := p.shapes[rest]; !known {
		p.shapes[rest] = len(p.shapes)
	}
	p.series[name] = len(p.lines)
	p.lines = append(p.lines, line{
		Name:   name,
		Colour: values[0] % colours,
		Dashes: dashes[values[1]%len(dashes)],
		Shape:  shapes[p.shapes[rest]%len(shapes)],
	})
	return p.series[name]
}

// Fail says that a line's run at a column has failed.
func (p *Plot) Fail(series, column int) {
	p.failed = append(p.failed, point{series: series, column: column})
}

// Add adds a point to a line.
func (p *Plot) Add(series, column int, value float64) {
	p.points = append(p.points, point{series: series, column: column, value: value})
}

// AddMean adds the mean of a sample as a point, with its confidence interval if it has one.
func (p *Plot) AddMean(series, column int, sample stats.Sample) {
	if len(sample) == 1 {
		p.Add(series, column, sample[0])
		return
	}
	low, high := sample.MeanInterval()
	p.points = append(p.points, point{series, column, stats.Rounded(sample.Mean()), stats.Rounded((high - low) / 2)})
}

// Add adds a plot, unless it has nothing to show.
func (p *Plots) Add(plot Plot) {
	if low, high := plot.extent(); low < high {
		p.plots = append(p.plots, plot)
	}
}

// extent returns the range that the plot must show, which includes 0. No figure that is never negative dips below it.
func (p *Plot) extent() (low, high float64) {
	for _, point := range p.points {
		high = max(high, point.value+point.margin)
		if point.value < 0 {
			low = min(low, point.value-point.margin)
		}
	}
	return low, high
}

// The plotting area within the viewBox of pages/sweep.html, and the most that a character of a label takes there.
const (
	plotLeft, plotTop, plotWidth, plotHeight = 46, 18, 304, 170
	characterWidth                           = 7
)

// What tells lines apart. pages/sweep.html has the colours.
const colours = 7

var (
	dashes = []string{"none", "7 4", "2 3", "9 3 2 3", "14 4"}
	shapes = []string{
		"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-3-3h6v6h-6z", "m0-4l4 7h-8z", "m0-4l4 4-4 4-4-4z", "m0 4l4-7h-8z",
	}
)

type (
	drawing struct {
		Title         string
		Height        int
		Slanted       bool // its labels, which would not fit side by side
		Ticks, Labels []mark
		Failures      []mark
		Lines         []line
	}
	line struct {
		Name                string
		Colour              int
		Dashes, Shape, Path string
		Margins             string // a path
		Dots                []mark
	}
	mark struct {
		X, Y int
		Text string
	}
)

// WriteHTML writes one page that needs no other file.
func (p *Plots) WriteHTML(w io.Writer) error {
	return writePage(w, "sweep", map[string]any{
		"Page":          p,
		"Legend":        p.lines,
		"Drawings":      each(p.plots, p.draw),
		"Distributions": each(p.distributions, Distribution.draw),
	})
}

func (p *Plots) x(column int) int { return plotLeft + (2*column+1)*plotWidth/(2*len(p.Labels)) }

func (p *Plots) draw(plot Plot) drawing {
	d := drawing{Title: plot.Title, Lines: slices.Clone(p.lines)}
	low, high := plot.extent()
	step := tickStep(high - low)
	if !slices.ContainsFunc(plot.points, func(at point) bool { return at.value != math.Trunc(at.value) }) {
		step = max(step, 1)
	}
	scale := newScale(low, high, step)
	y := func(value float64) int { return plotTop + plotHeight - scale.place(value, plotHeight) }
	for _, tick := range scale.ticks() {
		d.Ticks = append(d.Ticks, mark{Y: y(tick), Text: tickText(tick)})
	}
	p.label(&d)
	points := slices.SortedStableFunc(slices.Values(plot.points), func(a, b point) int { return a.column - b.column })
	dots := each(points, func(at point) mark {
		text := fmt.Sprintf("%s: %v", p.describe(at), at.value)
		if at.margin > 0 {
			text += fmt.Sprint(" ± ", at.margin)
		}
		return mark{p.x(at.column), y(at.value), text}
	})
	separate(dots)
	next := map[int]int{} // the column at which each line would go on
	for i, at := range points {
		l := &d.Lines[at.series]
		pen := "M"
		if len(l.Dots) > 0 && next[at.series] == at.column {
			pen = "L"
		}
		l.Path += fmt.Sprintf("%s%d %d", pen, dots[i].X, dots[i].Y)
		l.Dots = append(l.Dots, dots[i])
		if at.margin > 0 {
			top, bottom := y(at.value+at.margin), y(at.value-at.margin)
			l.Margins += fmt.Sprintf("M%d %dh8m-4 0V%dm-4 0h8", dots[i].X-4, top, bottom)
		}
		next[at.series] = at.column + 1
	}
	for _, at := range plot.failed {
		d.Failures = append(d.Failures, mark{X: p.x(at.column), Text: p.describe(at) + " failed"})
	}
	return d
}

func (p *Plots) describe(at point) string {
	return strings.TrimSpace(p.lines[at.series].Name + " " + p.Axis + "=" + p.Labels[at.column])
}

// label writes along the bottom as many labels as have room.
func (p *Plots) label(d *drawing) {
	const longest, shortest, lineHeight, gap = 14, 5, 20, 6
	labels := each(p.Labels, func(label string) string { return Brief(label, longest) })
	length := slices.Max(each(labels, utf8.RuneCountInString))
	width := length*characterWidth + gap
	d.Height = 236
	d.Slanted = length > shortest && width*len(labels) > plotWidth
	if d.Slanted {
		d.Height += width*3/4 - 10
		width = lineHeight
	}
	stride := (width*len(labels) + plotWidth - 1) / plotWidth
	for i := 0; i < len(labels); i += stride {
		d.Labels = append(d.Labels, mark{X: p.x(i), Text: labels[i]})
	}
}

// separate moves apart the dots of a column that would cover each other, so that tied lines run side by side.
func separate(dots []mark) {
	const step, widest = 4, 16
	sorted := make([]*mark, len(dots))
	for i := range dots {
		sorted[i] = &dots[i]
	}
	slices.SortStableFunc(sorted, func(a, b *mark) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	// A cluster is spread evenly around the middle of its dots.
	extent := func(cluster []*mark) (top, spread int) {
		first, last := cluster[0].Y, cluster[len(cluster)-1].Y
		spread = max(min(step*(len(cluster)-1), widest), last-first)
		return (first + last - spread) / 2, spread
	}
	touch := func(above, below []*mark) bool {
		top, spread := extent(above)
		next, _ := extent(below)
		return above[0].X == below[0].X && next < top+spread+step && below[len(below)-1].Y-above[0].Y <= widest
	}
	var clusters [][]*mark
	for i := range sorted {
		cluster := sorted[i : i+1]
		for len(clusters) > 0 && touch(clusters[len(clusters)-1], cluster) {
			cluster = sorted[i+1-len(cluster)-len(clusters[len(clusters)-1]) : i+1]
			clusters = clusters[:len(clusters)-1]
		}
		clusters = append(clusters, cluster)
	}
	for _, cluster := range clusters {
		top, spread := extent(cluster)
		for i, dot := range cluster {
			dot.Y = top + i*spread/max(len(cluster)-1, 1)
		}
	}
}

// A scale runs between two multiples of a step.
type scale struct{ first, last, step float64 }

func newScale(low, high, step float64) scale {
	first := math.Floor(low / step)
	return scale{first, max(math.Ceil(high/step), first+1), step}
}

func (s scale) ticks() (values []float64) {
	for i := range int(s.last-s.first) + 1 {
		values = append(values, (s.first+float64(i))*s.step)
	}
	return values
}

// place returns how far along a length a value is, and keeps it within that.
func (s scale) place(value float64, length int) int {
	share := (value/s.step - s.first) / (s.last - s.first)
	return min(max(int(math.Round(share*float64(length))), 0), length)
}

func tickText(value float64) string {
	unit := ""
	switch {
	case value >= 1e6:
		value, unit = value/1e6, "M"
	case value >= 1e4:
		value, unit = value/1e3, "k"
	}
	return strconv.FormatFloat(value, 'f', -1, 32) + unit
}

// tickStep returns the round step that reaches a value in five or fewer.
func tickStep(value float64) float64 {
	for tenths := 1.0; ; tenths *= 10 {
		for _, step := range []float64{tenths / 10, tenths / 5, tenths / 2} {
			if value <= 5*step {
				return step
			}
		}
	}
}
