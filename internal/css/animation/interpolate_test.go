package animation

import "testing"

func TestInterpolate(t *testing.T) {
	for _, c := range []struct {
		property, from, to string
		t                  float64
		want               string
	}{
		{"opacity", "0", "1", 0.25, "0.25"},
		{"left", "10px", "20px", 1.5, "25px"},
		{"left", "0px", "50%", 0.5, "25%"},
		{"left", "10px", "50%", 0.5, "calc(10px * 0.5 + 50% * 0.5)"},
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
		{"translate", "10px 20px", "none", 0.5, "5px 10px"},
	} {
		if got, smooth := interpolate(c.property, c.from, c.to, c.t); got != c.want || !smooth {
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
		early, smooth := interpolate(c.property, c.from, c.to, 0.49)
		late, _ := interpolate(c.property, c.from, c.to, 0.5)
		if smooth || early != c.from || late != c.to {
			t.Errorf("%s is %s, then %s (smooth: %v), want %s and %s", c.property, early, late, smooth, c.from, c.to)
		}
	}
}
