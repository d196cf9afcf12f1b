package animation

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// interpolate returns the value of a property at t between two others. If there
// are no values between them it flips halfway, and smooth is false.
//
// https://drafts.csswg.org/css-values-4/#combining-values
func interpolate(property, from, to string, t float64) (value string, smooth bool) {
	switch {
	case property == "visibility" && (from == "visible" || to == "visible"):
		value = "visible"
		smooth = true
	case slices.Contains([]string{"transform", "filter", "backdrop-filter"}, property):
		value, smooth = mixFunctions(functionsOf(from), functionsOf(to), t)
	case property == "z-index" || property == "order":
		value, smooth = mix(from, to, t)
		value = values.FormatNumber(math.Floor(values.Evaluate(value, 0) + 0.5)) // an integer, with halves rounded up
	case property == "scale":
		value, smooth = mix(strings.Replace(from, "none", "1", 1), strings.Replace(to, "none", "1", 1), t)
	case from == "none" && hasNeutral(property):
		value, smooth = mix(neutral(to, "0"), to, t)
	case to == "none" && hasNeutral(property):
		value, smooth = mix(from, neutral(from, "0"), t)
	default:
		value, smooth = mix(from, to, t)
	}
	switch {
	case t == 0 || !smooth && t < 0.5:
		return from, smooth
	case t == 1 || !smooth:
		return to, smooth
	}
	return value, true
}

func hasNeutral(property string) bool {
	return property == "translate" || property == "rotate" || strings.HasSuffix(property, "-shadow")
}

// maxDepth bounds the nesting of functions in a value that is interpolated.
const maxDepth = 32

// mix interpolates two values of the same shape.
func mix(from, to string, t float64) (string, bool) {
	if strings.Count(from, "(") > maxDepth {
		return "", false
	}
	for _, separator := range []string{", ", " "} {
		a := values.Split(from, separator[0])
		b := values.Split(to, separator[0])
		if len(a) > 1 || len(b) > 1 {
			return mixLists(a, b, separator, t)
		}
	}
	x, unit, isNumber := dimension(from)
	y, toUnit, toNumber := dimension(to)
	name, arguments := values.Function(from)
	toName, toArguments := values.Function(to)
	switch {
	case from == to:
		return from, true
	case isNumber && toNumber && (unit == toUnit || x == 0 || y == 0):
		if x == 0 {
			unit = cmp.Or(toUnit, unit)
		}
		return values.FormatNumber(lerp(x, y, t)) + unit, true
	case (isNumber || name == "calc") && (toNumber || toName == "calc"):
		return "calc(" + from + " * " + values.FormatNumber(1-t) + " + " + to + " * " + values.FormatNumber(t) + ")", true
	}
	isImage := name == "url" || strings.HasSuffix(name, "gradient")
	if colour, ok := style.MixColours(from, to, t); ok || name == "" || name != toName || isImage {
		return colour, ok
	}
	mixed, ok := mix(arguments, toArguments, t)
	return from[:len(name)] + "(" + mixed + ")", ok
}

// mixLists makes the shorter list as long as the other with neutral values.
func mixLists(a, b []string, separator string, t float64) (string, bool) {
	mixed := make([]string, max(len(a), len(b)))
	for i := range mixed {
		if i == len(a) {
			a = append(a, neutral(b[i], "0"))
		} else if i == len(b) {
			b = append(b, neutral(a[i], "0"))
		}
		var ok bool
		mixed[i], ok = mix(a[i], b[i], t)
		if !ok {
			return "", false
		}
	}
	return strings.Join(mixed, separator), true
}

func functionsOf(list string) []string {
	if list == "none" {
		return nil
	}
	return values.Split(strings.ReplaceAll(list, ")", ") "), ' ')
}

// mixFunctions interpolates lists of transforms or filters.
//
// NOT MODELLED: where the lists differ in kind, a browser interpolates their matrices. Here one fades out as the other
// fades in.
func mixFunctions(a, b []string, t float64) (string, bool) {
	if mixed, ok := mixLists(a, b, " ", t); ok {
		return mixed, true
	}
	out, fades := mixLists(a, nil, " ", t)
	in, appears := mixLists(nil, b, " ", t)
	return out + " " + in, fades && appears
}

// neutral returns the value of the same shape that has no effect, given the number that has none.
func neutral(value, number string) string {
	if strings.Count(value, "(") > maxDepth {
		return value
	}
	for _, separator := range []string{", ", " "} {
		if parts := values.Split(value, separator[0]); len(parts) > 1 {
			for i, part := range parts {
				parts[i] = neutral(part, number)
			}
			return strings.Join(parts, separator)
		}
	}
	name, arguments := values.Function(value)
	if _, _, isNumber := dimension(value); isNumber || name == "calc" {
		return number
	}
	if _, isColour := style.MixColours(value, value, 0); isColour {
		return "transparent"
	}
	switch {
	case name == "":
		return value
	case name == "matrix":
		return "matrix(1, 0, 0, 1, 0, 0)"
	case strings.HasPrefix(name, "scale") ||
		slices.Contains([]string{"brightness", "contrast", "opacity", "saturate"}, name):
		number = "1"
	}
	return value[:len(name)] + "(" + neutral(arguments, number) + ")"
}

func dimension(text string) (n float64, unit string, ok bool) {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	n, err := strconv.ParseFloat(digits, 64)
	return n, text[len(digits):], err == nil
}
