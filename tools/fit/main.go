// Command fit finds the prices of package cost that best match Chromium's recorded times.
//
//	go run ./tools/fit [-write internal/cost/prices.go] [-holdout] [-apps FOLDER] FOLDER...
//
// Each FOLDER holds small workloads: pages named cost-*.html that print "costMs=", each with a record of the same name.
// That of -apps comes from tools/journeys/prepare. What is marked "holdout" is kept out of the fit, and its errors are
// shown only with -holdout, so that they cannot guide the model.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/parallel"
)

// An observation is a time that Chromium took, with the work that the model counts for it.
type observation struct {
	name, group string
	holdout     bool
	weight      float64
	recorded    float64 // in ms on the reference machine
	counts      [cost.Kinds]float64
}

func main() {
	output := flag.String("write", "", "write the prices to this Go file")
	apps := flag.String("apps", "", "the folder of the journeys' apps")
	holdout := flag.Bool("holdout", false, "show the errors of what is held out too")
	keep := flag.Bool("keep", false, "show the errors of the present prices, and fit none")
	flag.Parse()
	var all []observation
	for _, folder := range flag.Args() {
		pages, _ := filepath.Glob(filepath.Join(folder, "cost-*.html"))
		all = append(all, inParallel(pages, measureWorkload)...)
	}
	if *apps != "" {
		all = append(all, measureJourneys(*apps)...)
	}
	if len(all) == 0 {
		log.Fatal("there is nothing to fit to")
	}
	fitted := slices.DeleteFunc(slices.Clone(all), func(o observation) bool { return o.holdout })
	prices := present()
	if !*keep {
		prices = fit(fitted)
	}
	if !*holdout {
		all = fitted
	}
	summarize(all, prices)
	if *output != "" {
		if err := os.WriteFile(*output, source(prices), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// inParallel measures each named thing, and returns the observations in their order.
func inParallel(names []string, measure func(string) ([]observation, error)) []observation {
	results := make([][]observation, len(names))
	run := func(i int) (err error) {
		results[i], err = measure(names[i])
		return err
	}
	for i, err := range parallel.Ordered(context.Background(), len(names), 0, run) {
		if err != nil {
			log.Fatalf("%s: %v", names[i], err)
		}
	}
	return slices.Concat(results...)
}
