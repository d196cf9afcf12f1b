package main

import (
	"cmp"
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

// measureWorkload counts the work from the callback in which the page starts its clock, until it prints its figure.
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
	if r.CPU == 1 {
		w.weight = 4 // two machines differ by the kind of work, so a time that needs no scaling is worth more
	}

	var page *loopsim.Page
	var starts []moment
	var done bool
	read := func(e trace.Event) {
		line, _ := e.Output()
		if _, isCallback := e.Data.(trace.Callback); isCallback {
			starts = append(starts, moment{e.Time, page.Agent().Loop.Meter.Counts})
		} else if figure, found := strings.CutPrefix(line, "costMs="); found {
			took, _ := time.ParseDuration(figure + "ms")
			w.counts = since(nearest(starts, e.Time-took).counts, page.Agent().Loop.Meter.Counts)
			done = true
		}
	}
	options := loopsim.Options{Profile: agent.Chromium(), Trace: read, OneRun: true}
	page, err = loopsim.Load(context.Background(), os.DirFS(filepath.Dir(file)), filepath.Base(file), options)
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

type moment struct {
	at     time.Duration
	counts [cost.Kinds]int64
}

func nearest(moments []moment, to time.Duration) moment {
	return slices.MinFunc(moments, func(a, b moment) int { return cmp.Compare((a.at - to).Abs(), (b.at - to).Abs()) })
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
