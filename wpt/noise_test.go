package wpt_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/cost"
)

func TestDefaultNoiseIsChromiums(t *testing.T) {
	recorded := map[string][]float64{}
	for _, output := range recordings(t, "noise")[0].Observed["chromium"] {
		for name, value := range figuresIn(output.Lines) {
			recorded[name] = append(recorded[name], value)
		}
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	// One call stands for the page's work. It lasts as long as that did, so the clock rounds it as coarsely.
	const standIn = `<script>work = () => String(new Date())</script>`
	prices := cost.Default()
	markup, err := os.ReadFile("testdata/noise/spread.html")
	if err := errors.Join(err, prices.Set("formattedDate", median(recorded["workMs"])*1e6)); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"spread.html": {Data: append(markup, standIn...)}}
	modelled := map[string][]float64{}
	for seed := range uint64(5) {
		options := loopsim.Options{Profile: agent.Chromium(), Seed: seed + 1, Prices: &prices}
		page, err := loopsim.Load(t.Context(), files, "spread.html", options)
		if err != nil {
			t.Fatal(err)
		}
		if err := page.Run(time.Minute); err != nil {
			t.Error(err)
		}
		for name, value := range figuresIn(page.Console()) {
			modelled[name] = append(modelled[name], value)
		}
		page.Close()
	}
	const tick = 0.101 // of the page's clock, in milliseconds or as a share of the work
	for _, name := range []string{
		"timerLateMsP10", "timerLateMsP50", "timerLateMsP90", "timerLateMsP99",
		"costRatioP10", "costRatioP90", "costRatioP99", "dropped",
	} {
		got, want := median(modelled[name]), median(recorded[name])
		t.Log(name, got, want)
		if math.Abs(got-want) > tick {
			t.Errorf("%s is %v, and %v in Chromium", name, got, want)
		}
	}
}
