package cldr

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/feature/plural"
)

// A Field is a unit of the calendar in one style.
type Field struct {
	locale *Locale
	unit   string
	style  string
	index  uint16
}

// Field returns a unit, such as "day", in the style "long", "short" or "narrow".
func (l *Locale) Field(unit, style string) (f Field, known bool) {
	const units = "era year quarter month week - day - weekday - - - - - - - - " +
		"dayPeriod hour minute second timeZoneName"
	i := slices.Index(strings.Fields(units), unit)
	width := slices.Index([]string{"long", "short", "narrow"}, style)
	if unit == "dayPeriod" && width < 2 {
		width = 1 - width
	}
	return Field{l, unit, style, uint16(3*i + width)}, i >= 0 && unit != "-"
}

// Name returns what the field is called.
func (f Field) Name() string { return f.locale.old.text(fields, f.index, fieldName, 0) }

// Phrase returns the words for some units from now, such as "yesterday", or "".
func (f Field) Phrase(offset int) string {
	i := slices.Index([]int{-1, 0, 1, -2, 2}, offset)
	if i < 0 {
		return ""
	}
	phrase := f.locale.old.text(fields, f.index, relative, uint16(i))
	if f.locale.Language() == "ja" {
		return strings.Replace(phrase, "翌", "来", 1) // as later releases have it
	}
	return phrase
}

// Pattern returns the words for an amount, {0}, from now.
func (f Field) Pattern(past bool, form plural.Form) string {
	if f.style == "narrow" && f.locale.IsAmerican() {
		return americanNarrow(f.unit, past)
	}
	var tense uint16
	if past {
		tense = 1
	}
	forms := []plural.Form{plural.Other, plural.One, plural.Zero, plural.Two, plural.Few, plural.Many}
	text := func(form int) string { return f.locale.old.text(fields, f.index, relativeTime, tense, uint16(form)) }
	pattern := cmp.Or(text(slices.Index(forms, form)), text(0))
	if amount, isOld := strings.CutSuffix(pattern, " atrás"); isOld && f.locale.Language() == "pt" {
		return "há " + amount // as later releases have it
	}
	return pattern
}

// HasRelativeTimes reports whether x/text has them in a style, and they are not known to have changed since.
// Abbreviations have changed in many languages.
func (l *Locale) HasRelativeTimes(style string) bool {
	in := func(names string) bool { return slices.Contains(strings.Fields(names), l.Language()) }
	if style == "long" {
		return l.HasOldData() && !in("bn fa he ur") && l.Name != "fr-CA"
	}
	isEnglish := l.IsAmerican() || l.Name == "en-GB"
	return l.ownsSupplement && (isEnglish || in("cs de fi fr it ja ko nl pl sv tr zh"))
}

// americanNarrow is newer than x/text's data.
func americanNarrow(unit string, past bool) string {
	symbol := unit[:1]
	if unit == "month" {
		symbol = "mo"
	}
	if past {
		return "{0}" + symbol + " ago"
	}
	return "in {0}" + symbol
}
