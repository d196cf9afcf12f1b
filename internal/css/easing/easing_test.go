package easing

import (
	"math"
	"slices"
	"testing"
)

func TestEasing(t *testing.T) {
	for _, c := range []struct {
		text    string
		x, want float64
	}{
		{"linear", 0.3, 0.3},
		{"linear", 1.5, 1.5},
		{"ease", 0, 0},
		{"ease", 1, 1},
		// Halfway along its parameter, a curve is at (3·p1 + 3·p2 + 1) / 8.
		{"ease", 0.3125, 0.5375},
		{"ease-in", 0.6575, 0.5},
		{"EASE-OUT", 0.3425, 0.5},
		{"ease-in-out", 0.5, 0.5},
		{"cubic-bezier(0.5, 2, 0.5, 2)", 0.5, 1.625},
		{"cubic-bezier(0.5, 1, 0.5, 0)", -1, -2},
		{"cubic-bezier(0.5, 1, 0.5, 0)", 2, 3},
		{"steps(2)", 1.6, 1.5},
		{"step-start", 0, 1},
		{"step-end", 0.99, 0},
		{"steps(4)", 0.5, 0.5},
		{"steps(4)", 1, 1},
		{"steps(4, jump-start)", 0.3, 0.5},
		{"steps(3, jump-none)", 0.5, 0.5},
		{"steps(3, jump-both)", 0, 0.25},
		{"linear(0, 0.8, 1)", 0.25, 0.4},
		{"linear(0, 0.5 25% 75%, 1)", 0.6, 0.5},
		{"linear(0, 0.2 80%, 1)", 0.9, 0.6},
	} {
		easing, ok := Parse(c.text)
		if got := easing.At(c.x, false); !ok || math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s at %v is %v (%v), want %v", c.text, c.x, got, ok, c.want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{
		"", "bouncy", "steps(0)", "steps(1.5)", "steps(1, jump-none)", "steps(2, middle)", "linear(1)",
		"cubic-bezier(0, 0, 1)", "cubic-bezier(2, 0, 1, 1)",
	} {
		if _, ok := Parse(text); ok {
			t.Errorf("%q is taken for an easing function", text)
		}
	}
}

func TestSpaceEvenly(t *testing.T) {
	none := math.NaN()
	for _, c := range []struct{ offsets, want []float64 }{
		{[]float64{none}, []float64{1}},
		{[]float64{none, none, none}, []float64{0, 0.5, 1}},
		{[]float64{none, 0.5, none, none}, []float64{0, 0.5, 0.75, 1}},
	} {
		SpaceEvenly(c.offsets)
		if !slices.Equal(c.offsets, c.want) {
			t.Errorf("got %v, want %v", c.offsets, c.want)
		}
	}
}

func TestString(t *testing.T) {
	for text, want := range map[string]string{
		"step-end":                    "steps(1)",
		"step-start":                  "steps(1, start)",
		"steps(calc(1 + 1),jump-end)": "steps(2)",
		`Ease\2d in /**/`:             "ease-in",
		"cubic-bezier(0,0,1,1.50)":    "cubic-bezier(0, 0, 1, 1.5)",
		"linear(0, .5 25% 75%, 1)":    "linear(0 0%, 0.5 25%, 0.5 75%, 1 100%)",
	} {
		if got, _ := Parse(text); got.String() != want {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
	}
}
