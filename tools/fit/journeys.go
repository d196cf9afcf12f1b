package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/trace"
)

type journey struct {
	Root, Page string
	Input      []string
	Holdout    bool
}

// A step is the load or one action: its time in each part, and the model's counts.
type step struct {
	ms     [len(parts)]float64
	counts [cost.Kinds]float64
}

var parts = [...]string{"script", "style", "layout", "rest"}

// partOf returns the part of Chromium's time that a kind of work is in.
func partOf(kind cost.Kind) int {
	switch {
	case kind == cost.Task || kind >= cost.Navigation:
		return 3
	case kind >= cost.LayoutPass:
		return 2
	case kind >= cost.StylePass:
		return 1
	}
	return 0
}

func measureJourneys(folder string) []observation {
	var journeys map[string]journey
	var recorded map[string]struct{ Steps [][len(parts)]float64 }
	err := errors.Join(
		readJSON("tools/journeys/journeys.json", &journeys),
		readJSON("tools/journeys/recorded.json", &recorded),
	)
	if err != nil {
		log.Fatal(err)
	}
	return inParallel(slices.Sorted(maps.Keys(recorded)), func(name string) ([]observation, error) {
		j := journeys[name]
		steps, err := j.play(filepath.Join(folder, j.Root))
		if err != nil || len(steps) != len(recorded[name].Steps) {
			return nil, cmp.Or(err, errors.New("it has other steps than its recording"))
		}
		for i := range steps {
			steps[i].ms = recorded[name].Steps[i]
		}
		return j.observations(name, steps), nil
	})
}

// play counts the work of each step. It waits as long as the recorder does.
func (j journey) play(root string) (steps []step, err error) {
	var page *loopsim.Page
	var before [cost.Kinds]int64
	read := func(e trace.Event) {
		if _, isMark := e.Data.(trace.Mark); isMark {
			now := page.Agent().Loop.Meter.Counts
			steps = append(steps, step{counts: since(before, now)})
			before = now
		}
	}
	options := loopsim.Options{Profile: agent.Chromium(), Trace: read, OneRun: true}
	page, err = loopsim.Load(context.Background(), os.DirFS(root), cmp.Or(j.Page, "index.html"), options)
	if err != nil {
		return nil, err
	}
	defer page.Close()
	lines := []string{"0s wait html", "+1200ms mark"}
	for _, action := range j.Input {
		lines = append(lines, "+0s "+action, "+500ms mark")
	}
	if err := page.Input(lines...); err != nil {
		return nil, err
	}
	err = page.WaitFor(func() bool { return len(steps) > len(j.Input) }, time.Minute)
	return steps, cmp.Or(err, errors.Join(page.Errors()...))
}

// observations weighs a journey as about four workloads, however many steps it has.
func (j journey) observations(name string, steps []step) (all []observation) {
	add := func(label, group string, weight float64, steps []step, isIn func(part int) bool) {
		o := observation{name: label, group: group, holdout: j.Holdout, weight: weight}
		for _, s := range steps {
			for part, ms := range s.ms {
				if isIn(part) {
					o.recorded += ms
				}
			}
			for kind, count := range s.counts {
				if isIn(partOf(cost.Kind(kind))) {
					o.counts[kind] += count
				}
			}
		}
		// Less is mostly noise.
		if o.recorded >= 1 {
			all = append(all, o)
		}
	}
	whole := func(int) bool { return true }
	add(name, "load", 1, steps[:1], whole)
	add(name, "input", 1, steps[1:], whole)
	for i, action := range j.Input {
		add(fmt.Sprintf("%s: %s", name, action), "one action", 1/float64(len(j.Input)), steps[i+1:i+2], whole)
	}
	for part, label := range parts {
		isIn := func(other int) bool { return other == part }
		add(name, "load: "+label, 0.15, steps[:1], isIn)
		add(name, "input: "+label, 0.15, steps[1:], isIn)
	}
	return all
}
