package interpolation

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/css/values"
)

// The properties that each stand for one transform function.
//
// https://drafts.csswg.org/css-transforms-2/#individual-transforms

// argumentsOf returns those of the primitive that a value stands for.
func argumentsOf(function, value, neutral string) []string {
	f := transform.Function{Name: function, Arguments: values.Split(strings.Replace(value, "none", neutral, 1), ' ')}
	return f.Primitive().Arguments
}

func (o operation) translations(a, b string) (string, bool) {
	if a == "none" && b == "none" {
		return a, true
	}
	parts, ok := pairwise(argumentsOf("translate", a, "0px"), argumentsOf("translate", b, "0px"), o.offsets)
	for len(parts) > 1 && parts[len(parts)-1] == "0px" {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, " "), ok
}

func (o operation) scales(a, b string) (string, bool) {
	if a == "none" && b == "none" {
		return a, true
	}
	combine := o.factors
	if o.kind != interpolating { // BROWSERS: Chromium multiplies them even to accumulate
		combine = func(a, b string) (string, bool) {
			return values.FormatNumber(values.Evaluate(a, 1) * values.Evaluate(b, 1)), true
		}
	}
	parts, _ := pairwise(argumentsOf("scale", a, "1"), argumentsOf("scale", b, "1"), combine)
	if parts[2] == "1" {
		parts = slices.Compact(parts[:2])
	}
	return strings.Join(parts, " "), true
}

func (o operation) rotations(a, b string) (string, bool) {
	if a == "none" && b == "none" {
		return a, true
	}
	parts := o.turns(parseRotation(a), parseRotation(b)).arguments()
	switch strings.Join(parts[:3], " ") {
	case "1 0 0":
		return "x " + parts[3], true
	case "0 1 0":
		return "y " + parts[3], true
	case "0 0 1":
		return parts[3], true
	}
	return strings.Join(parts, " "), true
}

func parseRotation(value string) turn {
	name := "rotate"
	angle := "0deg"
	var axis []string
	for _, word := range values.Split(value, ' ') {
		switch q, isQuantity := parseQuantity(word); {
		case word == "x" || word == "y":
			name += word
		case q.unit == "deg":
			angle = word
		case isQuantity:
			name = "rotate3d"
			axis = append(axis, word)
		}
	}
	return turnOf(transform.Function{Name: name, Arguments: append(axis, angle)}.Primitive().Arguments)
}
