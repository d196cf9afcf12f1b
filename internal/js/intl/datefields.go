package intl

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// Parts formats a moment.
//
// https://tc39.es/ecma402/#sec-formatdatetimepattern
func (f *DateTimeFormat) Parts(t time.Time) []Part { return f.layOut(f.pattern, t.In(f.zone)) }

func (f *DateTimeFormat) layOut(p pattern, t time.Time) []Part {
	parts := make([]Part, 0, len(p))
	for _, token := range p {
		if token.letter == 0 {
			parts = add(parts, literal, withPlainSpaces(token.text))
		} else {
			parts = add(parts, fieldNames[token.field()], withPlainSpaces(f.fieldText(token, t)))
		}
	}
	return parts
}

// BROWSERS: Chromium writes no narrow spaces, since pages take dates apart.
func withPlainSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u202f", " "), "\u2009", " ")
}

func (f *DateTimeFormat) fieldText(field token, t time.Time) string {
	names := f.locale.Calendar()
	width := cmp.Or([...]cldr.Width{4: cldr.Wide, 5: cldr.Narrow}[field.length], cldr.Abbreviated)
	switch field.field() {
	case era:
		return names.Era(min(max(t.Year(), 0), 1), width)
	case weekday:
		return names.Weekday(t.Weekday(), width, field.letter == 'c')
	case month:
		if field.isWord() {
			return names.Month(t.Month(), width, field.letter == 'L')
		}
	case dayPeriod:
		if field.letter == 'B' {
			shown := f.pattern.skeleton()
			isSharp := (t.Minute() == 0 || !shown.has(minute)) && (t.Second() == 0 || !shown.has(second))
			return names.DayPeriod(t.Hour(), isSharp, width)
		}
		return names.HalfDay(t.Hour(), width)
	case timeZoneName:
		return f.zoneName(field, t)
	}
	digits := strconv.Itoa(fieldValue(field, t))
	return f.numbers.Localize(strings.Repeat("0", max(field.length-len(digits), 0)) + digits)
}

func fieldValue(field token, t time.Time) int {
	switch field.letter {
	case 'y':
		inEra := max(t.Year(), 1-t.Year())
		if field.length == 2 {
			return inEra % 100
		}
		return inEra
	case 'M', 'L':
		return int(t.Month())
	case 'd':
		return t.Day()
	case 'H':
		return t.Hour()
	case 'K':
		return t.Hour() % 12
	case 'h':
		return cmp.Or(t.Hour()%12, 12)
	case 'k':
		return cmp.Or(t.Hour(), 24)
	case 'm':
		return t.Minute()
	case 's':
		return t.Second()
	}
	return t.Nanosecond() / [...]int{1: 1e8, 2: 1e7, 3: 1e6}[field.length]
}

// https://unicode.org/reports/tr35/tr35-dates.html#Using_Time_Zone_Names
func (f *DateTimeFormat) zoneName(field token, t time.Time) string {
	long := field.length == 4
	var name string
	switch field.letter {
	case 'z':
		name = f.locale.ZoneName(f.zone.String(), t, long, seasonOf(t))
	case 'v':
		name = f.locale.ZoneName(f.zone.String(), t, long, cldr.AllYear)
		if name == "" {
			f.host.lacks("generic name of "+f.zone.String(), f.locale.Locale)
		}
	}
	if name == "" {
		_, offset := t.Zone()
		return f.numbers.Localize(f.locale.Offset(offset, long))
	}
	return name
}

// seasonOf goes by the offsets, since the database calls Ireland's winter its saving time.
func seasonOf(t time.Time) cldr.Season {
	_, offset := t.Zone()
	_, next := t.AddDate(0, 6, 0).Zone()
	_, previous := t.AddDate(0, -6, 0).Zone()
	if t.Location().String() == "Europe/Dublin" && offset == 3600 || t.IsDST() && offset >= max(next, previous) {
		return cldr.Daylight
	}
	return cldr.Standard
}
