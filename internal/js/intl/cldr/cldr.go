// Package cldr gives what the Unicode CLDR says of a locale, gathered from two libraries.
//
// golocales has release 48: number symbols and patterns, currency symbols, the names of months, days and zones, and
// the date and time styles. It shows them only as formatted text, so each pattern is read back from a sample.
// x/text has release 32, and fills in the rest that it can. What neither has is in [Supplement], for some locales.
//
// Nothing is read until a locale is asked for.
package cldr

import (
	"sync"

	"github.com/bep/golocales"
	"golang.org/x/text/language"
)

// A Locale is the data of one locale. It is safe for concurrent use.
type Locale struct {
	Name string
	Tag  language.Tag

	// These read their part of the data on the first call.
	Numbers  func() *Numbers
	Calendar func() *Calendar

	recent         golocales.Translator
	old            oldLocale
	supplement     *Supplement
	ownsSupplement bool
}

var locales sync.Map

// Find returns the locale that has just this name, which is a canonical tag with no extensions, or nil.
func Find(name string) *Locale {
	if l, ok := locales.Load(name); ok {
		return l.(*Locale)
	}
	tag, err := language.Raw.Parse(name)
	if err != nil || tag.IsRoot() {
		return nil
	}
	recent := golocales.New(name)
	if base, script, region := tag.Raw(); recent == nil && script == (language.Script{}) && len(tag.Variants()) == 0 {
		// zh-TW is filed as zh-Hant-TW.
		script, _ = tag.Script()
		recent = golocales.New(base.String() + "-" + script.String() + "-" + region.String())
		tag, _ = language.Raw.Compose(base, script, region)
	}
	if recent == nil {
		return nil
	}
	l := &Locale{Name: name, Tag: tag, recent: recent, old: oldLocaleOf(tag)}
	l.findSupplement()
	l.Numbers = sync.OnceValue(l.readNumbers)
	l.Calendar = sync.OnceValue(l.readCalendar)
	locales.Store(name, l)
	return l
}

// English returns the locale whose words stand in for those that another lacks.
func English() *Locale { return Find("en") }

// Language returns the subtag of the locale's language.
func (l *Locale) Language() string {
	base, _, _ := l.Tag.Raw()
	return base.String()
}

// IsAmerican reports whether the locale is English as the United States write it.
func (l *Locale) IsAmerican() bool { return l.Name == "en" || l.Name == "en-US" }

// HasOldData reports whether x/text knows the locale's language, for plurals, relative times and some names.
func (l *Locale) HasOldData() bool { return len(l.old) > 1 }
