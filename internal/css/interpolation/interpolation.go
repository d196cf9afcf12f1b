// Package interpolation combines two computed values of a property: it finds the values between them, and their sum.
//
// https://drafts.csswg.org/css-values-4/#combining-values
package interpolation

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// A Context is what an element's style says about the meaning of values.
type Context struct {
	// Colour is what currentcolor stands for.
	Colour string
	// SizeKeywords is set if a size such as auto interpolates with a length.
	SizeKeywords bool
	// Syntax is that of a custom property that is registered.
	Syntax string
}

// Interpolate returns the value at t between two others. If there are none between them, it flips halfway and smooth
// is false.
func (c Context) Interpolate(property, from, to string, t float64) (value string, smooth bool) {
	value, smooth = operation{c, interpolating, t}.combine(property, from, to)
	switch {
	case smooth:
		return value, true
	// These show their element for all of the way.
	case property == "display" && (from == "none" || to == "none"),
		property == "overlay",
		property == "content-visibility" && (from == "hidden" || to == "hidden"):
		return shownBetween(from, to, t, from != "none" && from != "hidden"), false
	case property == "visibility" && (from == "visible" || to == "visible"):
		return shownBetween(from, to, t, from == "visible"), true
	case t < 0.5:
		return from, false
	}
	return to, false
}

func shownBetween(from, to string, t float64, startsShown bool) string {
	if t <= 0 || t < 1 && startsShown {
		return from
	}
	return to
}

// Add puts a value on top of an underlying one. One that cannot be added replaces it.
func (c Context) Add(property, underlying, value string) string {
	return operation{c, adding, 1}.orLast(property, underlying, value)
}

// Accumulate is like [Context.Add], but takes the value as a change from one with no effect, and merges lists.
func (c Context) Accumulate(property, underlying, value string) string {
	return operation{c, accumulating, 1}.orLast(property, underlying, value)
}

type kind uint8

const (
	interpolating kind = iota
	adding
	accumulating
)

// An operation is one way to combine two values. Its methods report false for values that it cannot combine.
type operation struct {
	Context
	kind kind
	t    float64
}

func (o operation) orLast(property, a, b string) string {
	if sum, ok := o.combine(property, a, b); ok {
		return sum
	}
	return b
}

// numbers combines two numbers, of which neutral is the one with no effect.
func (o operation) numbers(a, b, neutral float64) float64 {
	switch {
	case o.kind != interpolating:
		return a + b - neutral
	case o.t == 1:
		return b
	}
	return values.Lerp(a, b, o.t)
}

// maxFunctions bounds the nesting of a value that is combined.
const maxFunctions = 256

// https://drafts.csswg.org/web-animations-1/#animation-type
func (o operation) combine(property, a, b string) (string, bool) {
	if isDiscrete(property) || a == "" || b == "" || strings.Count(a, "(")+strings.Count(b, "(") > maxFunctions {
		return "", false
	}
	switch {
	case strings.HasPrefix(property, "--"):
		return o.registered(a, b)
	case strings.HasSuffix(property, "-shadow"):
		return o.shadows(a, b, property == "box-shadow")
	case strings.HasSuffix(property, "-radius"):
		a, b = twice(a), twice(b)
	case isPosition(property):
		a, b = positions(property, a), positions(property, b)
	}
	switch property {
	case "transform":
		return o.transforms(a, b)
	case "translate":
		return o.translations(a, b)
	case "rotate":
		return o.rotations(a, b)
	case "scale":
		return o.scales(a, b)
	case "filter", "backdrop-filter":
		return o.filters(a, b)
	case "aspect-ratio":
		return o.ratios(a, b)
	case "letter-spacing", "word-spacing":
		a, b = strings.Replace(a, "normal", "0px", 1), strings.Replace(b, "normal", "0px", 1)
	case "font-style":
		a, b = strings.Replace(a, "normal", "oblique 0deg", 1), strings.Replace(b, "normal", "oblique 0deg", 1)
	case "line-height", "tab-size":
		if strings.HasSuffix(a, "px") != strings.HasSuffix(b, "px") {
			return "", false
		}
	}
	value, ok := o.lists(a, b, repeats(property))
	if !ok {
		return o.sizes(property, a, b)
	}
	return inRange(property, value), true
}

// https://drafts.css-houdini.org/css-properties-values-api/#animation-behavior-of-custom-properties
func (o operation) registered(a, b string) (string, bool) {
	switch {
	case o.Syntax == "" || o.Syntax == "*":
		return "", false
	case strings.Contains(o.Syntax, "<transform-"):
		return o.transforms(a, b)
	}
	value, ok := o.lists(a, b, false)
	if strings.Contains(o.Syntax, "<integer>") && !strings.Contains(o.Syntax, "<number>") {
		value = eachNumber(value, nearest)
	}
	return value, ok
}
