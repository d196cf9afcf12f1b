package cldr

import (
	"cmp"
	"strconv"
	"strings"
)

// styled returns the key of something in the style "long", "short" or "narrow".
func styled(key, style string) string { return strings.TrimSuffix(key+"-"+style, "-long") }

// A Field is a unit of the calendar in one style.
type Field struct {
	texts table
	key   string
}

// Field returns a unit, such as "day", in the style "long", "short" or "narrow".
//
// https://unicode.org/reports/tr35/tr35-dates.html#Calendar_Fields
func (l *Locale) Field(unit, style string) Field {
	switch unit {
	case "weekOfYear":
		unit = "week"
	case "timeZoneName":
		unit = "zone"
	}
	return Field{l.table("fields"), styled(strings.ToLower(unit), style)}
}

// Name returns what the field is called.
func (f Field) Name() string { return f.texts[f.key] }

// Phrase returns the words for some units from now, such as "yesterday", or "".
func (f Field) Phrase(offset int) string { return f.texts[f.key+"/"+strconv.Itoa(offset)] }

// Pattern returns the words for an amount from now.
func (f Field) Pattern(past bool, form Form) string {
	if past {
		return f.texts.counted(f.key+"/past", form)
	}
	return f.texts.counted(f.key+"/future", form)
}

// A List has the patterns that join an item to the rest.
type List struct{ Pair, Start, Middle, End string }

// List returns that of the kind "standard", "or" or "unit", in a style.
//
// https://unicode.org/reports/tr35/tr35-general.html#ListPatterns
func (l *Locale) List(kind, style string) List {
	t, key := l.table("lists"), styled(kind, style)
	return List{t[key+"/2"], t[key+"/start"], t[key+"/middle"], t[key+"/end"]}
}

// Units returns the simple units that have names, in order.
func Units() []string { return strings.Fields(load(shared, "numbers")["units"]) }

// Unit returns the pattern for an amount of one of the [Units], or of one "-per-" another.
//
// https://unicode.org/reports/tr35/tr35-general.html#compound-units
func (l *Locale) Unit(name, style string, form Form) string {
	t := l.table("units")
	if pattern := t.counted(style+"/"+name, form); pattern != "" {
		return pattern
	}
	dividend, divisor, _ := strings.Cut(name, "-per-")
	per := t[style+"/"+divisor+"/per"]
	if per == "" {
		word := strings.TrimSpace(strings.Replace(t.counted(style+"/"+divisor, One), "{0}", "", 1))
		per = strings.Replace(t[style+"/per"], "{1}", word, 1)
	}
	return strings.Replace(per, "{0}", t.counted(style+"/"+dividend, form), 1)
}

// NameOf returns that of a language, a script, a region or a variant, or "". The case of a code tells its kind.
func (l *Locale) NameOf(code string, short bool) string {
	t := l.table("names")
	if short {
		return cmp.Or(t[code+"/short"], t[code])
	}
	return t[code]
}

// NamePatterns returns the pattern that adds details to the name of a language, and that which joins two details.
func (l *Locale) NamePatterns() (qualifier, separator string) {
	t := l.table("names")
	return t["localePattern"], t["localeSeparator"]
}

// CalendarName returns that of a calendar, which is given as in a tag, or "".
func (l *Locale) CalendarName(key string) string {
	switch key {
	case "gregory":
		key = "gregorian"
	case "ethioaa":
		key = "ethiopic-amete-alem"
	}
	return l.table("names")["calendar/"+key]
}
