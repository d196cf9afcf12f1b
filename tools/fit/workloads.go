package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/trace"
)

// A record is what Chromium printed for a workload. With "cpu", its machine was slower by that factor.
type record struct {
	Holdout  bool
	CPU      float64
	Input    []string
	Observed struct {
		Chromium []struct {
			Runs  int
			Lines []string
		}
	}
}

func (r record) median() float64 {
	var times []float64
	for _, output := range r.Observed.Chromium {
		ms, _ := strconv.ParseFloat(strings.TrimPrefix(output.Lines[0], "costMs="), 64)
		times = append(times, slices.Repeat([]float64{ms}, output.Runs)...)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// measureWorkload counts the work from the first callback of the task that the page times, or of the last click, until
// it prints its figure.
func measureWorkload(file string) (_ []observation, err error) {
	r := record{CPU: 1}
	if err := readJSON(strings.TrimSuffix(file, "html")+"json", &r); err != nil {
		return nil, err
	}
	w := observation{
		name:     strings.TrimSuffix(filepath.Base(file), ".html"),
		group:    "workload",
		holdout:  r.Holdout,
		weight:   1,
		recorded: r.median() / r.CPU,
	}

	var page *loopsim.Page
	var start [cost.Kinds]int64
	var waiting, done bool
	page, err = loopsim.Load(context.Background(), os.DirFS(filepath.Dir(file)), filepath.Base(file), loopsim.Options{
		Profile: agent.Chromium(),
		Trace: func(e trace.Event) {
			task, starts := e.Data.(trace.TaskStart)
			line, _ := e.Output()
			_, calls := e.Data.(trace.Callback)
			if starts && (r.Input == nil || strings.HasSuffix(task.Name, "(up)")) {
				waiting = true
			} else if calls && waiting {
				start = page.Agent().Loop.Meter.Counts
				waiting = false
			} else if strings.HasPrefix(line, "costMs=") {
				w.counts = since(start, page.Agent().Loop.Meter.Counts)
				done = true
			}
		},
	})
	if err != nil {
		return nil, err
	}
	defer page.Close()
	if err := page.Input(r.Input...); err != nil {
		return nil, err
	}
	err = page.WaitFor(func() bool { return done }, time.Minute)
	return []observation{w}, err
}

func readJSON(file string, value any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

func since(before, now [cost.Kinds]int64) (counts [cost.Kinds]float64) {
	for kind := range counts {
		counts[kind] = float64(now[kind] - before[kind])
	}
	return counts
}
