package intl

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// Options are the last argument of a constructor. Each method reads one member, and converts it.
type Options interface {
	Text(name string) (value string, given bool)
	Number(name string) (value float64, given bool)
	Flag(name string) (value, given bool)
}

// A reader checks options as it reads them, and keeps the first error.
type reader struct {
	Options
	class string
	err   error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// choice returns an option that is one of some words, the first of which is the default. "-" stands for none.
//
// https://tc39.es/ecma402/#sec-getoption
func (r *reader) choice(name, words string) string {
	text, given := r.Text(name)
	if given && text != "-" && slices.Contains(strings.Fields(words), text) {
		return text
	}
	if given {
		r.fail(RangeError("Value " + text + " out of range for Intl." + r.class + " options property " + name))
	}
	first, _, _ := strings.Cut(words, " ")
	return strings.TrimPrefix(first, "-")
}

// unset is a whole-number option that is not given.
const unset = -1

// https://tc39.es/ecma402/#sec-getnumberoption
func (r *reader) whole(name string, least, most float64) int {
	n, given := r.Number(name)
	if !given {
		return unset
	}
	if math.IsNaN(n) || n < least || n > most {
		r.fail(RangeError(name + " value is out of range."))
		return unset
	}
	return int(n)
}

// flag returns "true", "false" or "".
func (r *reader) flag(name string) string {
	switch value, given := r.Flag(name); {
	case !given:
		return ""
	case value:
		return "true"
	}
	return "false"
}

var keywordType = lazy.Regexp(`^(?i:[a-z\d]{3,8}(?:-[a-z\d]{3,8})*)$`)

// keyword returns an option that could also be given in the locale's tag, or "".
func (r *reader) keyword(name string) string {
	text, given := r.Text(name)
	if given && !keywordType().MatchString(text) {
		r.fail(RangeError("Invalid " + name + " : " + text))
		return ""
	}
	return strings.ToLower(text)
}

// read starts on the options of a class. Both ways to match locales are the same here.
func read(class string, options Options) *reader {
	r := &reader{Options: options, class: class}
	if matcher, given := r.Text("localeMatcher"); given && matcher != "lookup" && matcher != "best fit" {
		r.fail(RangeError("Value " + matcher + " out of range for Intl." + class + " options property localeMatcher"))
	}
	return r
}

// Given are options that the model itself passes on: strings, ints and bools.
type Given map[string]any

// Text implements [Options].
func (g Given) Text(name string) (string, bool) {
	text, _ := g[name].(string)
	return text, g[name] != nil
}

// Number implements [Options].
func (g Given) Number(name string) (float64, bool) {
	n, given := g[name].(int)
	return float64(n), given
}

// Flag implements [Options].
func (g Given) Flag(name string) (value, given bool) { return g[name] != false, g[name] != nil }
