package intl

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A ListFormat joins items.
//
// https://tc39.es/ecma402/#listformat-objects
type ListFormat struct {
	locale      *resolved
	kind, style string
	patterns    cldr.List
}

// ListFormat makes one for the first of some locales that has data.
func (h *Host) ListFormat(locales []string, options Options) (*ListFormat, error) {
	const kinds, styles = "conjunction disjunction unit", "long short narrow"
	r := read("ListFormat", options)
	f := &ListFormat{locale: h.resolve(locales, r), kind: r.choice("type", kinds), style: r.choice("style", styles)}
	if r.err != nil {
		return nil, r.err
	}
	key := map[string]string{"conjunction": "standard", "disjunction": "or", "unit": "unit"}[f.kind]
	f.patterns = f.locale.List(key, f.style)
	return f, nil
}

// Parts formats a list.
//
// https://tc39.es/ecma402/#sec-createpartsfromlist
func (f *ListFormat) Parts(items []string) []Part {
	return f.join(sequences.Map(items, func(text string) []Part { return []Part{{Type: "element", Value: text}} }))
}

func (f *ListFormat) join(items [][]Part) (parts []Part) {
	var closers []string // each pattern has the rest of the list inside it
	for i, item := range items {
		before, rest, _ := strings.Cut(f.patternAt(i, items), "{0}")
		between, after, _ := strings.Cut(rest, "{1}")
		parts = add(append(add(parts, literal, before), item...), literal, between)
		closers = append(closers, after)
	}
	slices.Reverse(closers)
	return add(parts, literal, strings.Join(closers, ""))
}

// patternAt returns that which joins an item to those after it.
func (f *ListFormat) patternAt(i int, items [][]Part) string {
	switch n := len(items); {
	case i == n-1:
		return "{0}"
	case n == 2:
		return f.beforeWord(f.patterns.Pair, Join(items[1]))
	case i == n-2:
		return f.beforeWord(f.patterns.End, Join(items[n-1]))
	case i == 0:
		return f.patterns.Start
	}
	return f.patterns.Middle
}

var (
	soundsLikeY = lazy.Regexp(`^(?i:i|hi$|hi[^ae])`)
	soundsLikeO = lazy.Regexp(`^(?i:o|ho|8|11$|11 )`)
	notHebrew   = lazy.Regexp(`^\P{Hebrew}`)
)

// beforeWord suits a conjunction to the last item: Spanish does not say a vowel twice, and Hebrew hyphenates.
func (f *ListFormat) beforeWord(pattern, word string) string {
	switch language := f.locale.Language(); {
	case language == "es" && pattern == "{0} y {1}" && soundsLikeY().MatchString(word):
		return "{0} e {1}"
	case language == "es" && pattern == "{0} o {1}" && soundsLikeO().MatchString(word):
		return "{0} u {1}"
	case language == "he" && pattern == "{0} ו{1}" && notHebrew().MatchString(word):
		return "{0} ו-{1}"
	}
	return pattern
}

// Settings returns the resolved options.
func (f *ListFormat) Settings() []Setting {
	return []Setting{f.locale.setting(), {"type", f.kind}, {"style", f.style}}
}
