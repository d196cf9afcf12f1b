// Package sweep runs a page over a grid of settings, and gives the jank figures of each run.
//
// Time moves only inside each run. Runs share nothing and use all processors,
// and their rows come in the grid's order.
package sweep

import (
	"context"
	"iter"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/parallel"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

// An Axis is a setting with the values that it takes.
type Axis struct {
	Name   string
	Values []Value
}

// A Value changes the options of a run, as by giving them a profile or a policy of your own.
type Value struct {
	Label string
	Set   func(*loopsim.Options)
}

// Query returns the axis of one of the page's query parameters.
func Query(name string, values ...string) Axis {
	axis := Axis{Name: name}
	for _, value := range values {
		axis.Values = append(axis.Values, Value{value, func(o *loopsim.Options) {
			address, fragment, hasFragment := strings.Cut(o.URL, "#")
			path, query, _ := strings.Cut(address, "?")
			parameters, _ := url.ParseQuery(query)
			parameters.Set(name, value)
			o.URL = path + "?" + parameters.Encode()
			if hasFragment {
				o.URL += "#" + fragment
			}
		}})
	}
	return axis
}

// seedAxis is the name of the axis whose runs are samples of one distribution.
const seedAxis = "seed"

// Seeds returns the axis of the seeds from 1 to n. Summaries and plots take statistics over the axis named "seed".
func Seeds(n int) Axis {
	axis := Axis{Name: seedAxis}
	for seed := 1; seed <= n; seed++ {
		set := func(o *loopsim.Options) { o.Seed = uint64(seed) }
		axis.Values = append(axis.Values, Value{strconv.Itoa(seed), set})
	}
	return axis
}

// A Measure is a figure of your own, which is written, summarized and plotted as the others are.
type Measure struct {
	Name, Title string // of its column, and of its plot if it is to have one
	// Start is called for each run. It returns a reader for the events, and what then gives the figure, or NaN.
	Start func() (trace.Reader, func(*jank.Report) float64)
}

// A Grid is every combination of the values of its axes. The last axis varies fastest.
type Grid struct {
	Base     loopsim.Options
	Axes     []Axis
	Measures []Measure
	// Shard, counted from 1, takes every Shards-th run. Zero takes all.
	Shard, Shards int
}

// A Row is one run.
type Row struct {
	Settings []string // a label for each axis
	// Report may be set to nil to save memory. The row's methods and the grid's do not need it.
	Report *jank.Report

	number  int // in the whole grid, from 1
	figures []float64
	columns []figure
	gaps    string
	failure string // the figures then cover what the run did
}

// Len returns the number of runs in the shard, or [math.MaxInt] if there are more.
func (g Grid) Len() int {
	size := 1
	for _, axis := range g.Axes {
		if size > math.MaxInt/2/max(len(axis.Values), 1) {
			return math.MaxInt
		}
		size *= len(axis.Values)
	}
	first, stride := g.stride()
	return (size - first + stride - 1) / stride
}

func (g Grid) stride() (first, stride int) { return max(g.Shard-1, 0), max(g.Shards, 1) }

// Rows yields a row for each run of the shard, until ctx ends. It calls run several at a time; that
// must load the page with the options, give it its input, run it and close it.
func (g Grid) Rows(ctx context.Context, run func(loopsim.Options) error) iter.Seq[Row] {
	first, stride := g.stride()
	columns := g.figures()
	rowAt := func(i int) Row { return g.row(first+i*stride, columns, run) }
	return func(yield func(Row) bool) {
		for _, row := range parallel.Ordered(ctx, g.Len(), 0, rowAt) {
			if ctx.Err() != nil || !yield(row) {
				return
			}
		}
	}
}

func (g Grid) row(index int, columns []figure, run func(loopsim.Options) error) Row {
	row := Row{number: index + 1, Settings: make([]string, len(g.Axes)), columns: columns}
	options := g.Base
	for i := len(g.Axes) - 1; i >= 0; i-- {
		values := g.Axes[i].Values
		value := values[index%len(values)]
		value.Set(&options)
		row.Settings[i] = value.Label
		index /= len(values)
	}
	var recorder jank.Recorder
	var result result
	options.Trace = trace.Tee(recorder.Read, result.countTasks)
	for _, measure := range g.Measures {
		reader, value := measure.Start()
		options.Trace = trace.Tee(options.Trace, reader)
		result.measures = append(result.measures, value)
	}
	err := run(options)
	row.Report = recorder.Report()
	row.figures = result.take(row.Report, columns)
	row.gaps = gapsOf(row.Report)
	row.failure = failureOf(row.Report, err)
	return row
}
