package interpolation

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
