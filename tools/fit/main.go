// Command fit finds the prices of package cost that best match Chromium's recorded times.
//
//	go run ./tools/fit [-write internal/cost/prices.go] FOLDER...
//
// A folder holds pages named cost-*.html that print "costMs=", each with a record
// of the same name. A record marked "holdout" is kept out of the fit, and one
// with "cpu" was recorded on a machine that is slower by that factor.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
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

type workload struct {
	name     string
	holdout  bool
	recorded float64             // in ms on the reference machine
	counts   [cost.Kinds]float64 // of the work that the page timed
}

func main() {
	output := flag.String("write", "", "write the prices to this Go file")
	flag.Parse()
	var all []workload
	for _, folder := range flag.Args() {
		pages, _ := filepath.Glob(filepath.Join(folder, "cost-*.html"))
		for _, page := range pages {
			w, err := measure(page)
			if err != nil {
				log.Fatalf("%s: %v", page, err)
			}
			all = append(all, w)
		}
	}
	if len(all) == 0 {
		log.Fatal("no cost-*.html pages were given")
	}
	prices := fit(slices.DeleteFunc(slices.Clone(all), func(w workload) bool { return w.holdout }))
	summarize(all, prices)
	if *output != "" {
		if err := os.WriteFile(*output, source(prices), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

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

// measure counts the work from the start of the task that the page times, or of the last input, until it prints its
// figure.
func measure(file string) (w workload, err error) {
	r := record{CPU: 1}
	data, err := os.ReadFile(strings.TrimSuffix(file, "html") + "json")
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return w, err
	}
	w = workload{
		name:     strings.TrimSuffix(filepath.Base(file), ".html"),
		holdout:  r.Holdout,
		recorded: r.median() / r.CPU,
	}

	var page *loopsim.Page
	var start [cost.Kinds]int64
	var done bool
	page, err = loopsim.Load(context.Background(), os.DirFS(filepath.Dir(file)), filepath.Base(file), loopsim.Options{
		Profile: agent.Chromium(),
		Trace: func(e trace.Event) {
			task, starts := e.Data.(trace.TaskStart)
			line, _ := e.Output()
			if starts && (r.Input == nil || strings.HasSuffix(task.Name, "(down)")) {
				start = page.Agent().Loop.Meter.Counts
			} else if strings.HasPrefix(line, "costMs=") {
				for kind, count := range page.Agent().Loop.Meter.Counts {
					w.counts[kind] = float64(count - start[kind])
					done = true
				}
			}
		},
	})
	if err != nil {
		return w, err
	}
	defer page.Close()
	if err := page.Input(r.Input...); err != nil {
		return w, err
	}
	return w, page.WaitFor(func() bool { return done }, time.Minute)
}

func (w workload) modelled(p prices) (ms float64) {
	for kind, count := range w.counts {
		ms += count * p[kind] / 1e6
	}
	return ms
}

func summarize(all []workload, p prices) {
	for _, holdout := range []bool{false, true} {
		var sum, worst, n float64
		for _, w := range all {
			if w.holdout == holdout {
				miss := math.Abs(math.Log(w.modelled(p) / w.recorded))
				sum += miss
				worst = max(worst, miss)
				n++
				fmt.Printf("%-28s recorded %7.1f ms, modelled %7.1f ms\n", w.name, w.recorded, w.modelled(p))
			}
		}
		set := "fitted"
		if holdout {
			set = "held out"
		}
		fmt.Printf("%.0f %s: typical error x%.2f, worst x%.2f\n\n", n, set, math.Exp(sum/n), math.Exp(worst))
	}
}
