// Package microsyntax reads and writes the numbers, dates and times of HTML's attributes.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html
package microsyntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

// Integer reads the 32-bit integer at the start of text, and reports whether there is one.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers
func Integer(text string) (int, bool) {
	text = strings.TrimLeft(text, infra.Whitespace)
	if text == "" {
		return 0, false
	}
	rest := strings.TrimLeft(text[1:], "0123456789")
	n, err := strconv.ParseInt(text[:len(text)-len(rest)], 10, 32)
	if err != nil {
		return 0, false
	}
	return int(n), true
}

var leadingFloat = lazy.Regexp(`^[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?`)

// Float reads the finite number at the start of text, and reports whether there is one.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-floating-point-number-values
func Float(text string) (float64, bool) {
	n, err := strconv.ParseFloat(leadingFloat().FindString(strings.TrimLeft(text, infra.Whitespace)), 64)
	if err != nil || n == 0 { // there is no negative zero
		return 0, err == nil
	}
	return n, true
}

// ValidFloat is [Float] for text that must be a number and nothing else.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#valid-floating-point-number
func ValidFloat(text string) (float64, bool) {
	if text == "" || text[0] == '+' || leadingFloat().FindString(text) != text {
		return 0, false
	}
	return Float(text)
}

// FormatFloat writes a finite number as JavaScript does.
func FormatFloat(n float64) string {
	switch size := math.Abs(n); {
	case size == 0:
		return "0"
	case size >= 1e-6 && size < 1e21:
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
}
