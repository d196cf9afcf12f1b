package values

import (
	"math"
	"testing"
)

func TestEvaluate(t *testing.T) {
	const base = 200
	for _, c := range []struct {
		text string
		want float64
	}{
		{"-.5px", -0.5},
		{"1e2px", 100},
		{"1in", 96},
		{"72pt", 96},
		{"2.54cm", 96},
		{"1.5s", 1500},
		{".25turn", 90},
		{"25%", 50},
		{"calc(1px + 2px * 3)", 7},
		{"calc((1px + 2px)*3)", 9},
		{"calc(10px - 2px - 3px)", 5},
		{"calc(12px / 2 / 3)", 2},
		{"calc(100% - -10px)", 210},
		{"min(10%, 30px, 1in)", 20},
		{"max(1px + 1px, calc(1px))", 2},
		{"clamp(10px, 50%, 40px)", 40},
		{"clamp(50px, 1px, 40px)", 50},
	} {
		if got, ok := Calculate(c.text, base); !ok || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s = %v, %v, want %v", c.text, got, ok, c.want)
		}
	}
}

func TestEvaluateRefuses(t *testing.T) {
	for _, text := range []string{"", "auto", "px", "1furlong", "calc()", "calc(1px+2px)", "calc(1px +)", "f(1)"} {
		if got, ok := Calculate(text, 0); ok {
			t.Errorf("%q = %v, want no number", text, got)
		}
	}
}

// Chromium 156 gave these.
func TestSerializeMathKeepsTheSignOfZero(t *testing.T) {
	for text, want := range map[string]string{
		"calc(100% - 0px)":       "calc(100% - 0px)",
		"calc(100% + 0px * -1)":  "calc(100% - 0px)",
		"calc(-0px + 100%)":      "calc(100% + 0px)",
		"calc(100% - 5px + 5px)": "calc(100% + 0px)",
	} {
		if got := SerializeMath(text); got != want {
			t.Errorf("%s is serialized as %s, want %s", text, got, want)
		}
	}
}
