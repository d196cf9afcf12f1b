// Package intl is the ECMAScript Internationalization API, without an engine.
//
// Where package cldr lacks what a locale or an option needs, the nearest data stands in and the [Host] is told.
//
// https://tc39.es/ecma402/
package intl

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/collate"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// A Host is the user's settings, from which formatters are made. It is not safe for concurrent use.
type Host struct {
	Locale string // a canonical tag
	Zone   *time.Location
	// Gap is told when a result may not be a browser's.
	Gap func(text string)

	// Each collator has large buffers, and a page may ask for one in every comparison.
	collators map[string]*collate.Collator
	// A page may also make a formatter for every value.
	matches map[string]match
}

// Settings checks a user's locale and time zone, which are en-US and UTC if they are empty.
func Settings(locale, zoneName string) (tag string, zone *time.Location, err error) {
	tag = "en-US"
	if locale != "" && locale != tag {
		t, err := ParseTag(locale)
		if err != nil {
			return "", nil, fmt.Errorf("the locale %q is not a language tag, such as de-DE", locale)
		}
		if lookUp(t) == nil && !isLanguage(t.Language) {
			return "", nil, fmt.Errorf("the locale %q is of no known language", locale)
		}
		tag = t.String()
	}
	zone, err = LoadZone(cmp.Or(zoneName, "UTC"))
	if err != nil {
		return "", nil, fmt.Errorf("the time zone %q is not a name such as Europe/Berlin, or an offset", zoneName)
	}
	return tag, zone, nil
}

// lacks reports that there is no data for something in a locale.
func (h *Host) lacks(what string, l *cldr.Locale) {
	h.Gap("the page used Intl's " + what + " in " + l.Name + ", for which only the nearest data is modelled")
}

// A Part is a piece of a formatted value, as formatToParts gives it.
type Part struct {
	Type, Value string
	Unit        string // of a relative time or a duration
	Source      string // in a range
}

const literal = "literal"

// Join returns the text of a formatted value.
func Join(parts []Part) string {
	var text strings.Builder
	for _, p := range parts {
		text.WriteString(p.Value)
	}
	return text.String()
}

// add appends a part unless it is empty, and merges a literal into one before it.
func add(parts []Part, kind, text string) []Part {
	switch last := len(parts) - 1; {
	case text == "":
		return parts
	case kind == literal && last >= 0 && parts[last].Type == literal && parts[last].Unit == "":
		parts[last].Value += text
		return parts
	}
	return append(parts, Part{Type: kind, Value: text})
}

// addWord appends a word or a symbol, with the spaces and the marks of direction around it as literals.
func addWord(parts []Part, kind, text string) []Part {
	bare := strings.TrimFunc(text, func(r rune) bool { return unicode.In(r, unicode.Zs, unicode.Bidi_Control) })
	before, after, _ := strings.Cut(text, bare)
	return add(add(add(parts, literal, before), kind, bare), literal, after)
}

// surround puts parts in the place {0} of a pattern, whose words are of some kind. A pattern may have no such place.
func surround(pattern, kind string, inner []Part) []Part {
	before, after, hasPlace := strings.Cut(pattern, "{0}")
	parts := addWord(nil, kind, before)
	if hasPlace {
		parts = append(parts, inner...)
	}
	return addWord(parts, kind, after)
}

// rangeOf joins the two ends of a range, of which the first `before` and the last `after` parts are written once.
func rangeOf(start []Part, separator string, end []Part, before, after int) []Part {
	parts := from("shared", nil, start[:before])
	parts = from("startRange", parts, start[before:len(start)-after])
	parts = append(parts, Part{Type: literal, Value: separator, Source: "shared"})
	parts = from("endRange", parts, end[before:len(end)-after])
	return from("shared", parts, end[len(end)-after:])
}

func from(source string, parts, more []Part) []Part {
	for _, p := range more {
		p.Source = source
		parts = append(parts, p)
	}
	return parts
}

// A Setting is a member of what resolvedOptions returns. One whose value is "" is left out.
type Setting = struct {
	Name  string
	Value any
}

type (
	// A RangeError is for a value that is not allowed.
	RangeError string
	// A TypeError is for a value that is missing, or that cannot go with another.
	TypeError string
)

func (e RangeError) Error() string { return string(e) }
func (e TypeError) Error() string  { return string(e) }
