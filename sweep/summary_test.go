package sweep_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/sweep"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

func TestStatisticsOverSeeds(t *testing.T) {
	// A run works for as many milliseconds as its seed, and the last fails.
	run := func(o loopsim.Options) error {
		if o.Seed == 11 {
			return errors.New("broken")
		}
		a := agent.New(agent.Options{Trace: o.Trace})
		a.QueueTask(tasksources.Networking, "work", func() { a.Charge(time.Duration(o.Seed) * time.Millisecond) })
		return a.Run()
	}
	slack := sweep.Measure{Name: "slack", Title: "Slack", Start: func() (trace.Reader, func(*jank.Report) float64) {
		return nil, func(r *jank.Report) float64 { return float64(3 - r.Work.Milliseconds()) }
	}}
	grid := sweep.Grid{Axes: []sweep.Axis{sweep.Seeds(11), sweep.Query("q", "<b>")}, Measures: []sweep.Measure{slack}}
	rows := slices.Collect(grid.Rows(t.Context(), run))
	if rows[4].Figure("slack") != -2 || !math.IsNaN(rows[4].Figure("inpMs")) {
		t.Errorf("the fifth row is %+v", rows[4])
	}

	var csv, page strings.Builder
	if err := errors.Join(grid.WriteSummary(&csv, rows), grid.WriteHTML(&page, "", rows)); err != nil {
		t.Fatal(err)
	}
	const want = "<b>,slack,10,1,0,-2.5,-4.67,-0.334,3.03,-2.5,-6,1,-7,-6.55,-4.75,-0.25,1.55,1.91,2\n"
	if !strings.HasSuffix(csv.String(), want) {
		t.Errorf("the summary is\n%s", &csv)
	}
	for text, want := range map[string]bool{"-2.5 ± 2.17": true, "[-7 -4.75 -2.5 -0.25 2]": true, "<b>": false} {
		if strings.Contains(page.String(), text) != want {
			t.Errorf("whether the page has %q is not %v", text, want)
		}
	}
}
