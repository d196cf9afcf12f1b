package report

import (
	"fmt"
	"io"
	"math"
	"strconv"
)

// Plots is a page of line plots over one axis, with the table that they come from.
type Plots struct {
	Title            string
	Axis             string
	Labels           []string // along the bottom, evenly spaced
	Header           []string
	Rows             [][]string
	Failed, WithGaps int

	names  []string
	series map[string]int
	plots  []Plot
}

// A Plot is one figure.
type Plot struct {
	Title  string
	points []point
}

type point struct {
	series, column int
	value          float64
}

// Series returns the number of the line with a name, which is the same in every plot.
func (p *Plots) Series(name string) int {
	if _, known := p.series[name]; !known {
		if p.series == nil {
			p.series = map[string]int{}
		}
		p.series[name] = len(p.names)
		p.names = append(p.names, name)
	}
	return p.series[name]
}

// Add adds a point to a line.
func (p *Plot) Add(series, column int, value float64) {
	p.points = append(p.points, point{series, column, value})
}

// Add adds a plot, unless it has nothing to show.
func (p *Plots) Add(plot Plot) {
	if plot.highest() > 0 {
		p.plots = append(p.plots, plot)
	}
}

func (p *Plot) highest() (value float64) {
	for _, point := range p.points {
		value = max(value, point.value)
	}
	return value
}

// The plotting area, within the viewBox of pages/sweep.html.
const plotLeft, plotTop, plotWidth, plotHeight = 46, 10, 304, 180

// palette is Okabe and Ito's, which suits colour-blind readers.
var palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}

type (
	drawing struct {
		Title         string
		Ticks, Labels []mark
		Lines         []line
	}
	line struct {
		Name, Colour, Dashes, Path string
		Dots                       []mark
	}
	mark struct {
		X, Y int
		Text string
	}
)

// WriteHTML writes one page that needs no other file.
func (p *Plots) WriteHTML(w io.Writer) error {
	return writePage(w, "sweep", map[string]any{"Page": p, "Legend": p.lines(), "Drawings": each(p.plots, p.draw)})
}

func (p *Plots) lines() (lines []line) {
	for i, name := range p.names {
		lines = append(lines, line{
			Name:   name,
			Colour: palette[i%len(palette)],
			Dashes: []string{"none", "6 3", "2 3"}[i%3],
		})
	}
	return lines
}

func (p *Plots) draw(plot Plot) drawing {
	const maxLabels = 8
	d := drawing{Title: plot.Title, Lines: p.lines()}
	step := tickStep(plot.highest())
	ticks := math.Ceil(plot.highest() / step)
	x := func(column int) int { return plotLeft + (2*column+1)*plotWidth/(2*len(p.Labels)) }
	y := func(value float64) int { return plotTop + plotHeight - int(math.Round(value*plotHeight/(ticks*step))) }
	for i := 0.0; i <= ticks; i++ {
		d.Ticks = append(d.Ticks, mark{Y: y(i * step), Text: strconv.FormatFloat(i*step, 'f', -1, 32)})
	}
	for i := 0; i < len(p.Labels); i += (len(p.Labels) + maxLabels - 1) / maxLabels {
		d.Labels = append(d.Labels, mark{X: x(i), Text: Brief(p.Labels[i], 14)})
	}
	for _, point := range plot.points {
		l := &d.Lines[point.series]
		text := fmt.Sprintf("%s %s=%s: %v", l.Name, p.Axis, p.Labels[point.column], point.value)
		dot := mark{x(point.column), y(point.value), text}
		l.Path += fmt.Sprintf("%d,%d ", dot.X, dot.Y)
		l.Dots = append(l.Dots, dot)
	}
	return d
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
