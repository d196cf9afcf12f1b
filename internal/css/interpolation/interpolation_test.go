package interpolation

import (
	"strings"
	"testing"
)

func TestInterpolate(t *testing.T) {
	for _, c := range []struct {
		property, from, to string
		t                  float64
		want               string
	}{
		{"opacity", "0", "1", 0.25, "0.25"},
		{"left", "10px", "20px", 1.5, "25px"},
		{"left", "0px", "50%", 0.5, "25%"},
		{"left", "10px", "50%", 0.5, "calc(25% + 5px)"},
		{"z-index", "0", "3", 0.5, "2"},
		{"order", "0", "-3", 0.5, "-1"},
		{"color", "rgb(0, 0, 0)", "rgb(200, 100, 0)", 0.5, "rgb(100, 50, 0)"},
		{"color", "rgba(0, 0, 0, 0)", "rgb(255, 0, 0)", 0.5, "rgba(255, 0, 0, 0.5)"},
		{"visibility", "hidden", "visible", 0.01, "visible"},
		{"visibility", "visible", "hidden", 1, "hidden"},
		{"transform", "none", "translateX(10px) scale(3)", 0.5, "translateX(5px) scale(2)"},
		{"transform", "rotate(0deg)", "rotate(720deg)", 0.25, "rotate(180deg)"},
		{"filter", "blur(4px)", "blur(0px) brightness(3)", 0.5, "blur(2px) brightness(2)"},
		{"scale", "none", "3", 0.5, "2"},
		{"width", "10px", "20px", -2, "0px"},
		{"opacity", "0", "1", 1.5, "1"},
		{"transform", "translateX(10px)", "scale(3)", 0.5, "matrix(2, 0, 0, 2, 5, 0)"},
		{"transform", "translateX(100%)", "scale(3)", 0.5, "translate(50%, 0%) matrix(2, 0, 0, 2, 0, 0)"},
		{"box-shadow", "none", "2px 4px red", 0.5, "rgba(255, 0, 0, 0.5) 1px 2px 0px 0px"},
		{"object-position", "top", "right 10px bottom", 0.5, "calc(75% - 5px) 50%"},
		{"color", "rgb(0, 0, 0)", "color-mix(in oklab, black 50%, transparent)", 0.5, "oklab(0 0 0 / 0.75)"},
		{"color", "rgb(0, 0, 0)", "color(display-p3 1 0 0)", 0.25, "rgb(0, 0, 0)"},
		{"grid-template-rows", "0fr", "1fr", 0.25, "0.25fr"},
		{"rotate", "none", "y 1turn", 0.25, "y 90deg"},
		{"translate", "10px 20px", "none", 0.5, "5px 10px"},
	} {
		if got, smooth := (Context{}).Interpolate(c.property, c.from, c.to, c.t); got != c.want || !smooth {
			t.Errorf("%s from %s to %s at %v is %s (%v), want %s", c.property, c.from, c.to, c.t, got, smooth, c.want)
		}
	}
}

func TestDiscreteValuesFlipHalfway(t *testing.T) {
	for _, c := range []struct{ property, from, to string }{
		{"height", "auto", "10px"},
		{"position", "static", "absolute"},
		{"background-image", "url(1.png)", "url(3.png)"},
	} {
		early, smooth := (Context{}).Interpolate(c.property, c.from, c.to, 0.49)
		late, _ := (Context{}).Interpolate(c.property, c.from, c.to, 0.5)
		if smooth || early != c.from || late != c.to {
			t.Errorf("%s is %s, then %s (smooth: %v), want %s and %s", c.property, early, late, smooth, c.from, c.to)
		}
	}
}

func TestSums(t *testing.T) {
	for _, c := range []struct{ property, underlying, value, added, accumulated string }{
		{"left", "10px", "5%", "calc(5% + 10px)", "calc(5% + 10px)"},
		{"left", "auto", "5px", "5px", "5px"},
		{"transform", "scale(2)", "scale(3)", "scale(2) scale(3)", "scale(4)"},
		{"filter", "blur(2px)", "blur(3px)", "blur(2px) blur(3px)", "blur(5px)"},
		{"scale", "2", "3", "6", "6"},
	} {
		added := Context{}.Add(c.property, c.underlying, c.value)
		accumulated := Context{}.Accumulate(c.property, c.underlying, c.value)
		if added != c.added || accumulated != c.accumulated {
			t.Errorf("%s: got %s and %s, want %s and %s", c.property, added, accumulated, c.added, c.accumulated)
		}
	}
}

// A registered property, or a mistake in a grammar, can bring any value to any of these.
func TestNoPairOfValuesPanics(t *testing.T) {
	properties := strings.Fields(`transform translate rotate scale filter box-shadow aspect-ratio width --x
		object-position transform-origin background-position-x stroke-dasharray border-top-left-radius`)
	texts := []string{
		"", " ", ",", "none", "0", "1 2 3 4 5 6", "x", "top", "right 1px", "1px, 2px", "()", "x()", "(", "rotate3d(1)",
		"matrix(1)", "matrix(0, 0, 0, 0, 0, 0)", "perspective()", "translate()", "scalez(1e300)",
		"drop-shadow()", "a/b", "color-mix()", "color-mix(in srgb, red 0%, 0% blue)",
		"calc(1px / 0)", "rgb()", "NaNfr", "inset", strings.Repeat("a(", 1000) + strings.Repeat(")", 1000),
	}
	context := Context{SizeKeywords: true, Syntax: "<length>#"}
	for _, property := range properties {
		for _, a := range texts {
			for _, b := range texts {
				if value, smooth := context.Interpolate(property, a, b, 0.7); !smooth && value != b {
					t.Errorf("%s from %q to %q flips to %q", property, a, b, value)
				}
				context.Add(property, a, b)
				context.Accumulate(property, a, b)
			}
		}
	}
}
