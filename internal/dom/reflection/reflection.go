// Package reflection reads content attributes as the values of the IDL attributes that reflect them.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
package reflection

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

var integerPrefix = lazy.Regexp(`^[-+]?\d+`)

// ParseInteger reads the integer at the start of a text. It is a float so that no number of digits overflows it.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers
func ParseInteger(text string) (n float64, ok bool) {
	digits := integerPrefix().FindString(strings.TrimLeft(text, infra.Whitespace))
	n, _ = strconv.ParseFloat(digits, 64)
	return n + 0, digits != "" // which turns -0 into 0
}

// An Integer is an attribute that reflects as a long or an unsigned long.
type Integer struct {
	Least   float64 // a smaller value gives the default
	Default float64
	Range   [2]float64 // unless it is zero, a value is clamped to it
}

// Of returns the value that an attribute's text stands for.
func (i Integer) Of(text string) float64 {
	n, ok := ParseInteger(text)
	switch {
	case !ok || n < i.Least:
		return i.Default
	case i.Range != [2]float64{}:
		return min(max(n, i.Range[0]), i.Range[1])
	case n > math.MaxInt32:
		return i.Default
	}
	return n
}

// An Enumerated attribute is limited to only known values. A state is named by its keyword, and "" is none.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#enumerated-attribute
type Enumerated struct {
	Keywords                []string
	Missing, Invalid, Empty string
}

// Of returns the state of an element's attribute.
func (a Enumerated) Of(e *dom.Node, attribute string) string {
	keyword := infra.Lower(e.Attr(attribute))
	switch {
	case !e.HasAttr(attribute):
		return a.Missing
	case keyword == "" && a.Empty != "":
		return a.Empty
	case slices.Contains(a.Keywords, keyword):
		return keyword
	}
	return a.Invalid
}

// SetFlag adds or removes a boolean attribute.
func SetFlag(e *dom.Node, attribute string, present bool) {
	if present {
		e.SetAttr(attribute, "")
	} else {
		e.RemoveAttr(attribute)
	}
}
