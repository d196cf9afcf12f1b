package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/stats"
)

// A Distribution is one figure over the seeds of each setting, drawn as a histogram above a box plot.
type Distribution struct {
	Title   string
	names   []string
	samples []stats.Sample
}

// Add adds the sample of a setting, unless that is empty.
func (d *Distribution) Add(name string, sample stats.Sample) {
	if len(sample) > 0 {
		d.names = append(d.names, name)
		d.samples = append(d.samples, sample)
	}
}

// AddDistribution adds one, unless it has nothing to show.
func (p *Plots) AddDistribution(d Distribution) {
	if low, high := d.extent(); len(d.samples) > 0 && (low != 0 || high != 0) {
		p.distributions = append(p.distributions, d)
	}
}

func (d Distribution) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, sample := range d.samples {
		low = min(low, sample[0])
		high = max(high, sample[len(sample)-1])
	}
	return low, high
}

// Sizes within the viewBox of pages/sweep.html. A setting's histogram stands on its 0.
const (
	spreadLeft, spreadWidth, spreadHeight = 20, 320, 52
	binWidth, binHeight                   = 4, 18
)

type (
	spreads struct {
		Title  string
		Height int
		Ticks  []mark
		Rows   []spread
	}
	spread struct {
		Y          int
		Name, Text string
		Bins, Box  string // paths
	}
)

func (d Distribution) draw() spreads {
	low, high := d.extent()
	scale := newScale(low, high, tickStep(high-low))
	x := func(value float64) int { return spreadLeft + scale.place(value, spreadWidth) }
	drawn := spreads{Title: d.Title, Height: len(d.samples)*spreadHeight + 20}
	for _, tick := range scale.ticks() {
		drawn.Ticks = append(drawn.Ticks, mark{X: x(tick), Text: tickText(tick)})
	}
	for i, sample := range d.samples {
		five := each([]float64{0, 25, 50, 75, 100}, sample.Percentile)
		drawn.Rows = append(drawn.Rows, spread{
			Y:    i*spreadHeight + 34,
			Name: Brief(d.names[i], 56),
			Text: fmt.Sprint(d.names[i], " least, quartiles and most: ", each(five, stats.Rounded)),
			Bins: histogram(each(sample, x)),
			Box:  boxPlot(each(five, x)),
		})
	}
	return drawn
}

func histogram(places []int) (path string) {
	counts := make([]int, spreadWidth/binWidth+1)
	for _, x := range places {
		counts[(x-spreadLeft+binWidth/2)/binWidth]++
	}
	most := slices.Max(counts)
	for bin, count := range counts {
		if count > 0 {
			path += fmt.Sprintf("M%d 0v-%d", spreadLeft+bin*binWidth, max(count*binHeight/most, 1))
		}
	}
	return path
}

func boxPlot(five []int) string {
	least, lower, median, upper, most := five[0], five[1], five[2], five[3], five[4]
	whiskers := fmt.Sprintf("M%d 8H%dM%d 8H%d", least, lower, upper, most)
	return whiskers + fmt.Sprintf("M%d 4H%dv8H%dzM%d 2v12", lower, upper, lower, median)
}
