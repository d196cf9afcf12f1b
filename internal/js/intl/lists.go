package intl

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// A ListFormat joins items.
//
// https://tc39.es/ecma402/#listformat-objects
type ListFormat struct {
	locale             *resolved
	kind, style        string
	last, pair, middle string // separators
}

// ListFormat makes one for the first of some locales that has data.
func (h *Host) ListFormat(locales []string, options Options) (*ListFormat, error) {
	const kinds, styles = "conjunction disjunction unit", "long short narrow"
	r := read("ListFormat", options)
	f := &ListFormat{locale: h.resolve(locales, r), kind: r.choice("type", kinds), style: r.choice("style", styles)}
	if r.err != nil {
		return nil, r.err
	}
	i := 3*slices.Index(strings.Fields(kinds), f.kind) + slices.Index(strings.Fields(styles), f.style)
	s, _ := f.locale.Supplement() // regions have the words of their language
	if s == nil {
		s = h.supplement(f.locale.Locale, "lists")
	}
	given := strings.Split(strings.ReplaceAll(item(s.Lists, i), "~", "\u00a0"), "/")
	separators := []string{given[0], given[0], ", "}
	copy(separators, given)
	f.last, f.pair, f.middle = separators[0], separators[1], separators[2]
	return f, nil
}

// Parts formats a list.
//
// https://tc39.es/ecma402/#sec-createpartsfromlist
func (f *ListFormat) Parts(items []string) (parts []Part) {
	for i, text := range items {
		parts = append(add(parts, literal, f.before(i, len(items), text)), Part{Type: "element", Value: text})
	}
	return parts
}

var (
	soundsLikeY = lazy.Regexp(`^(?i:i|hi$|hi[^ae])`)
	soundsLikeO = lazy.Regexp(`^(?i:o|ho|8|11$|11 )`)
)

// before returns the separator before one of n items.
func (f *ListFormat) before(i, n int, text string) string {
	separator := f.last
	switch {
	case i == 0:
		return ""
	case i < n-1:
		return f.middle
	case n == 2:
		separator = f.pair
	}
	// Spanish does not say the same vowel twice.
	switch isSpanish := f.locale.Language() == "es"; {
	case isSpanish && separator == " y " && soundsLikeY().MatchString(text):
		return " e "
	case isSpanish && separator == " o " && soundsLikeO().MatchString(text):
		return " u "
	}
	return separator
}

// Settings returns the resolved options.
func (f *ListFormat) Settings() []Setting {
	return []Setting{f.locale.setting(), {"type", f.kind}, {"style", f.style}}
}
