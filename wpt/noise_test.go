package wpt_test

import (
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
)

func TestDefaultNoiseIsChromiums(t *testing.T) {
	recorded := map[string][]float64{}
	for _, output := range recordings(t, "noise")[0].Observed["chromium"] {
		for name, value := range figuresIn(output.Lines) {
			recorded[name] = append(recorded[name], value)
		}
	}
	modelled := map[string][]float64{}
	for seed := range uint64(5) {
		// On this slower machine the work lasts as long as it did, and so the clock rounds it as coarsely.
		options := loopsim.Options{Profile: agent.Chromium(), Seed: seed + 1, CPU: 2}
		page, err := loopsim.Load(t.Context(), os.DirFS("testdata/noise"), "spread.html", options)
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
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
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
