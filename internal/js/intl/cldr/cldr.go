// Package cldr gives what the Unicode CLDR says of a locale. Each part of a locale is unpacked when it is first used.
//
// Patterns have the places {0} and {1} for their arguments.
//
// https://unicode.org/reports/tr35/
package cldr

import (
	"sync"

	"golang.org/x/text/language"
)

// A Locale is the data of one locale. It is safe for concurrent use.
type Locale struct {
	Name string
	Tag  language.Tag

	// These read their part of the data on the first call.
	Numbers  func() *Numbers
	Calendar func() *Calendar
	Cardinal func() PluralRules
	Ordinal  func() PluralRules
}

var locales sync.Map

// Find returns the locale that has just this name, which is a canonical tag with no extensions, or nil.
func Find(name string) *Locale {
	if l, ok := locales.Load(name); ok {
		return l.(*Locale)
	}
	if parentOf(name) == "" {
		return nil
	}
	l := &Locale{Name: name, Tag: language.Raw.Make(name)}
	l.Numbers = sync.OnceValue(func() *Numbers { return l.readNumbers(l.table("numbers")["defaultNumberingSystem"]) })
	l.Calendar = sync.OnceValue(l.readCalendar)
	l.Cardinal = sync.OnceValue(func() PluralRules { return l.readPluralRules("cardinal") })
	l.Ordinal = sync.OnceValue(func() PluralRules { return l.readPluralRules("ordinal") })
	first, _ := locales.LoadOrStore(name, l)
	return first.(*Locale)
}

// Names returns those of all locales, in order.
func Names() []string { return load(shared, "locales").under("") }

// English returns the locale that stands in for one that is not known.
func English() *Locale { return Find("en") }

// Language returns the subtag of the locale's language.
func (l *Locale) Language() string {
	base, _, _ := l.Tag.Raw()
	return base.String()
}

func (l *Locale) table(part string) table { return load(l.Name, part) }
