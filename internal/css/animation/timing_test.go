package animation

import (
	"cmp"
	"math"
	"testing"

	"github.com/loopsim/loopsim/internal/css/easing"
)

func TestSample(t *testing.T) {
	type place struct {
		Progress, Iteration float64
		phase               phase
	}
	none := Unresolved
	plain := Timing{Delay: 10, Duration: 100, Iterations: 2}
	filled := Timing{Delay: 10, Duration: 100, Iterations: 2, Fill: "both"}
	directed := func(direction string) Timing { return Timing{Duration: 100, Iterations: 2, Direction: direction} }
	for _, c := range []struct {
		name      string
		timing    Timing
		local     float64
		backwards bool
		want      place
	}{
		{"idle", filled, none, false, place{none, none, idle}},
		{"in the delay", plain, 5, false, place{none, none, before}},
		{"at the start", plain, 10, false, place{0, 0, active}},
		{"at the start, backwards", plain, 10, true, place{none, none, before}},
		{"between iterations", plain, 110, false, place{0, 1, active}},
		{"at the end", plain, 210, false, place{none, none, after}},
		{"at the end, backwards", plain, 210, true, place{1, 1, active}},
		{"filling backwards", filled, 5, false, place{0, 0, before}},
		{"filling forwards", filled, 999, false, place{1, 1, after}},
		{"reverse", directed("reverse"), 25, false, place{0.75, 0, active}},
		{"alternate", directed("alternate"), 125, false, place{0.75, 1, active}},
		{"alternate-reverse", directed("alternate-reverse"), 125, false, place{0.25, 1, active}},
		{"a negative delay", Timing{Delay: -50, Duration: 100, Iterations: 1}, 0, false, place{0.5, 0, active}},
		{"a late start", Timing{Duration: 100, Iterations: 1, IterationStart: 0.5}, 75, false, place{0.25, 1, active}},
		{"half an iteration", Timing{Duration: 100, Iterations: 0.5, Fill: "both"}, 99, false, place{0.5, 0, after}},
		{"no iterations", Timing{Duration: 100, Fill: "both"}, 0, false, place{0, 0, after}},
		{"no duration", Timing{Iterations: 3, Fill: "both"}, 0, false, place{1, 2, after}},
		{"endless", Timing{Duration: 100, Iterations: math.Inf(1)}, 1050, false, place{0.5, 10, active}},
	} {
		got := c.timing.sample(c.local, c.backwards)
		// Unlike ==, cmp.Compare holds NaN equal to itself.
		same := cmp.Compare(got.Progress, c.want.Progress) == 0 && cmp.Compare(got.Iteration, c.want.Iteration) == 0
		if !same || got.phase != c.want.phase {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestStepWaitsForTheDelay(t *testing.T) {
	steps, _ := easing.Parse("steps(2, start)")
	timing := Timing{Delay: 10, Duration: 100, Iterations: 1, Fill: "both", Easing: steps}
	for local, want := range map[float64]float64{5: 0, 10: 0.5, 60: 1, 200: 1} {
		if got := timing.sample(local, false).Progress; got != want {
			t.Errorf("progress at %v is %v, want %v", local, got, want)
		}
	}
}
