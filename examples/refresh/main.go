// Refresh asks whether a variable refresh rate keeps a real page's animation smooth when a new API adds tasks of its
// own. It prints statistics over seeds as CSV, and writes plots to the HTML file that it is given, if any.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/sweep"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
	"github.com/loopsim/loopsim/trace/replay"
)

// Chromium's trace of a page that animates with 7 ms of script a frame, and is clicked three times.
//
//go:embed animation.trace.json.gz
var recorded []byte

var sensor = tasksources.NewSource("sensor")

// addReadings queues tasks of 3 ms, which come from 1 to 39 ms apart.
func addReadings(a *agent.Agent, seed uint64, until time.Duration) {
	random := rand.New(rand.NewPCG(seed, 0))
	reading := tasksources.Task{Name: "reading", Run: func() { a.Charge(3 * time.Millisecond) }}
	for at := time.Duration(0); at < until; at += time.Duration(1+random.IntN(39)) * time.Millisecond {
		a.Global.QueueAt(at, sensor, reading)
	}
}

var sensorWait = sweep.Measure{
	Name:  "sensorWaitMs",
	Title: "Mean wait of a reading (ms)",
	Start: func() (trace.Reader, func(*jank.Report) float64) {
		var waited time.Duration
		var readings float64
		read := func(e trace.Event) {
			if task, ok := e.Data.(trace.TaskStart); ok && task.Source == sensor.String() {
				waited += e.Time - task.Queued
				readings++
			}
		}
		return read, func(*jank.Report) float64 { return math.Round(float64(waited.Microseconds())/readings) / 1000 }
	},
}

func screen(name string, d display.Display) sweep.Value {
	return sweep.Value{Label: name, Set: func(o *loopsim.Options) { o.Display = display.Pipeline{Display: d} }}
}

func slower(factor float64) sweep.Value {
	return sweep.Value{Label: fmt.Sprint(factor), Set: func(o *loopsim.Options) { o.CPU = factor }}
}

var grid = sweep.Grid{
	Axes: []sweep.Axis{
		{Name: "display", Values: []sweep.Value{
			screen("60", display.Fixed{Period: display.Hz(60)}),
			screen("120", display.Fixed{Period: display.Hz(120)}),
			screen("48-120", display.Variable{Shortest: display.Hz(120), Longest: display.Hz(48)}),
		}},
		{Name: "cpu", Values: []sweep.Value{slower(1), slower(1.5), slower(2)}},
		sweep.Seeds(20),
	},
	Measures: []sweep.Measure{sensorWait},
}

func study() ([]sweep.Row, error) {
	recording, err := chrome.Read(bytes.NewReader(recorded))
	if err != nil {
		return nil, err
	}
	workload := replay.New(recording)
	run := func(o loopsim.Options) error {
		prepare := func(a *agent.Agent) { addReadings(a, o.Seed, workload.End()) }
		return workload.Run(replay.Question{CPU: o.CPU, Display: o.Display, Prepare: prepare}, o.Trace)
	}
	return slices.Collect(grid.Rows(context.Background(), run)), nil
}

func main() {
	rows, err := study()
	if err == nil {
		err = grid.WriteSummary(os.Stdout, rows)
	}
	if err == nil && len(os.Args) > 1 {
		var plots *os.File
		plots, err = os.Create(os.Args[1])
		if err == nil {
			err = errors.Join(grid.WriteHTML(plots, "Three displays under a real page", rows), plots.Close())
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}
