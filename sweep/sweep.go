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
	"strings"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/parallel"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/tasksources"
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

// A Grid is every combination of the values of its axes. The last axis varies fastest.
type Grid struct {
	Base loopsim.Options
	Axes []Axis
	// Shard, counted from 1, takes every Shards-th run. Zero takes all.
	Shard, Shards int
}

// A Row is one run.
type Row struct {
	Settings []string // a label for each axis
	Report   *jank.Report

	number int   // in the whole grid, from 1
	err    error // why the run failed; the figures then cover what it did
	tasks  int   // of the page's agent, other than frames and input: a measure of the work that got done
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
	return func(yield func(Row) bool) {
		for _, row := range parallel.Ordered(ctx, g.Len(), 0, func(i int) Row { return g.row(first+i*stride, run) }) {
			if ctx.Err() != nil || !yield(row) {
				return
			}
		}
	}
}

// isPagesOwn reports whether the tasks of a source are work that the page made for itself.
func isPagesOwn(source string) bool {
	return source != tasksources.Rendering.String() && source != tasksources.UserInteraction.String()
}

func (g Grid) row(index int, run func(loopsim.Options) error) Row {
	row := Row{number: index + 1, Settings: make([]string, len(g.Axes))}
	options := g.Base
	for i := len(g.Axes) - 1; i >= 0; i-- {
		values := g.Axes[i].Values
		value := values[index%len(values)]
		value.Set(&options)
		row.Settings[i] = value.Label
		index /= len(values)
	}
	var recorder jank.Recorder
	options.Trace = func(e trace.Event) {
		recorder.Read(e)
		switch data := e.Data.(type) {
		case trace.Mark:
			row.tasks = 0
		case trace.TaskEnd:
			if e.Agent == 0 && isPagesOwn(data.Source) {
				row.tasks++
			}
		}
	}
	row.err = run(options)
	row.Report = recorder.Report()
	return row
}
