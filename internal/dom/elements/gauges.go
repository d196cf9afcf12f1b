package elements

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
)

func floatAttr(e *dom.Node, name string, otherwise float64) float64 {
	if number, ok := microsyntax.Float(e.Attr(name)); ok {
		return number
	}
	return otherwise
}

func progressMaximum(e *dom.Node) float64 {
	if maximum := floatAttr(e, "max", 1); maximum > 0 {
		return maximum
	}
	return 1
}

// Progress returns the current value of a progress element.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#concept-progress-value
func Progress(e *dom.Node) float64 { return max(0, min(floatAttr(e, "value", 0), progressMaximum(e))) }

// ProgressPosition returns that as a share of the maximum, or -1 if the element has none.
func ProgressPosition(e *dom.Node) float64 {
	if !e.HasAttr("value") {
		return -1
	}
	return Progress(e) / progressMaximum(e)
}

// Meter returns the point of a meter that an attribute gives: value, min, max, low, high or optimum.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#concept-meter-minimum
func Meter(e *dom.Node, attribute string) float64 {
	minimum := floatAttr(e, "min", 0)
	maximum := max(minimum, floatAttr(e, "max", 1))
	point := func(least, otherwise float64) float64 {
		return max(least, min(floatAttr(e, attribute, otherwise), maximum))
	}
	switch attribute {
	case "min":
		return minimum
	case "max":
		return maximum
	case "low":
		return point(minimum, minimum)
	case "high":
		return point(Meter(e, "low"), maximum)
	case "optimum":
		return point(minimum, float64(minimum/2)+float64(maximum/2))
	}
	return point(minimum, 0)
}
