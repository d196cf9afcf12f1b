package intl

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// lookUp returns the data of a tag, or of the longest start of it that has any, or nil.
//
// https://tc39.es/ecma402/#sec-lookupmatchinglocalebyprefix
func lookUp(t Tag) *cldr.Locale {
	for name := t.BaseName(); name != ""; name = name[:max(strings.LastIndexByte(name, '-'), 0)] {
		if l := cldr.Find(name); l != nil {
			return l
		}
	}
	return nil
}

// isLanguage reports whether a subtag is registered for a language, which a browser may then have data for.
func isLanguage(subtag string) bool {
	base, err := language.ParseBase(subtag)
	return err == nil && subtag != "und" && !base.IsPrivateUse()
}

// A match is a tag with its data, which may be nil.
type match struct {
	Tag
	data *cldr.Locale
}

func (h *Host) match(text string) (match, error) {
	const most = 1000
	if m, ok := h.matches[text]; ok {
		return m, nil
	}
	t, err := ParseTag(text)
	if err != nil {
		return match{}, err
	}
	if h.matches == nil || len(h.matches) > most {
		h.matches = map[string]match{}
	}
	h.matches[text] = match{t, lookUp(t)}
	return h.matches[text], nil
}

// Canonical returns tags in canonical form, each once.
//
// https://tc39.es/ecma402/#sec-canonicalizelocalelist
func Canonical(tags []string) ([]string, error) {
	all := []string{}
	seen := map[string]bool{}
	for _, text := range tags {
		t, err := ParseTag(text)
		if err != nil {
			return nil, err
		}
		if text = t.String(); !seen[text] {
			seen[text] = true
			all = append(all, text)
		}
	}
	return all, nil
}

// Supported returns those of some tags that have data.
//
// https://tc39.es/ecma402/#sec-filterlocales
func (h *Host) Supported(tags []string) ([]string, error) {
	all, err := Canonical(tags)
	return slices.DeleteFunc(all, func(text string) bool {
		m, _ := h.match(text)
		return m.data == nil
	}), err
}

// A resolved locale is the one that a formatter uses.
type resolved struct {
	*cldr.Locale
	asked, used map[string]string // keywords
}

// resolve picks the first of some tags that has data, or else the user's.
//
// https://tc39.es/ecma402/#sec-resolvelocale
func (h *Host) resolve(tags []string, r *reader) *resolved {
	var best match
	for _, text := range append(slices.Clip(tags), h.Locale) {
		m, err := h.match(text)
		if err != nil {
			r.err = err // which comes before any of an option
			break
		}
		if best.data != nil {
			continue
		}
		best = m
		if m.data == nil && isLanguage(m.Language) {
			h.Gap("the page used Intl in " + m.BaseName() + ", for which the next locale's data stands in")
		}
	}
	return &resolved{Locale: cmp.Or(best.data, cldr.English()), asked: best.Keywords}
}

// keyword returns the value for a key: that of the option, or of the tag, or "" if neither is among those allowed.
func (l *resolved) keyword(key, option string, allowed func() []string) string {
	asked, isAsked := l.asked[key]
	asked = cmp.Or(asked, "true")
	if option != "" && (option != asked || !isAsked) && slices.Contains(allowed(), option) {
		return option
	}
	if !isAsked || !slices.Contains(allowed(), asked) {
		return ""
	}
	if l.used == nil {
		l.used = map[string]string{}
	}
	l.used[key] = l.asked[key]
	return asked
}

func words(list string) func() []string { return func() []string { return strings.Fields(list) } }

// numbers returns how to write numbers, in the system that is asked for.
func (l *resolved) numbers(r *reader) *cldr.Numbers {
	if system := l.keyword("nu", r.keyword("numberingSystem"), cldr.NumberingSystems); system != "" {
		return l.NumbersIn(system)
	}
	return l.Numbers()
}

// setting returns the locale with the keywords that were used.
func (l *resolved) setting() Setting {
	return Setting{Name: "locale", Value: Tag{Language: l.Name, Keywords: maps.Clone(l.used)}.String()}
}
