package cldr

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A Style is one of a locale's own ways to write a date or a time, from 0 for full to 3 for short.
type Style int

// The styles.
const (
	Full Style = iota
	Long
	Medium
	Short
)

// A Calendar is how a locale writes Gregorian dates. Its patterns are in CLDR's syntax.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Date_Format_Patterns
type Calendar struct {
	Dates, Times [Short + 1]string
	// Joints put a date, {1}, and a time, {0}, together. They have no quotes.
	Joints [Short + 1]string

	locale     *Locale
	dayPeriods [2]string
}

// sample is a moment whose fields can be told apart.
var sample = time.Date(2033, time.September, 7, 16, 5, 6, 0, time.FixedZone(sampleZone, 0))

const sampleZone = "\ue000"

func (l *Locale) readCalendar() *Calendar {
	c := &Calendar{locale: l}
	r := l.recent
	dates := [...]func(time.Time) string{r.FormatDateFull, r.FormatDateLong, r.FormatDateMedium, r.FormatDateShort}
	times := [...]func(time.Time) string{r.FormatTimeFull, r.FormatTimeLong, r.FormatTimeMedium, r.FormatTimeShort}
	for style := range Short + 1 {
		length := [...]uint16{Full: 2, Long: 1, Medium: 3, Short: 0}[style]
		c.Dates[style] = patternOf(dates[style](sample), l.dateFields(style))
		if !strings.ContainsAny(c.Dates[style], "ML") {
			// golocales lacks the month's name.
			c.Dates[style] = l.old.text(calendars, gregorian, dateFormats, length, 0)
		}
		c.Times[style] = patternOf(times[style](sample), timeFields(style, times[style](sample.Add(-12*time.Hour))))
		joint := l.old.text(calendars, gregorian, dateTimeFormats, length, 0)
		c.Joints[style] = cmp.Or(strings.ReplaceAll(joint, "'", ""), "{1} {0}")
	}
	if l.writesYearsInFull() { // golocales cuts each to two digits
		c.Dates[Short] = strings.Replace(c.Dates[Short], "yy", "y", 1)
	}
	for i := range c.dayPeriods {
		c.dayPeriods[i] = l.old.text(calendars, gregorian, dayPeriods, 0, uint16(Abbreviated), uint16(i), 0)
	}
	if s, _ := l.Supplement(); s != nil {
		copy(c.Joints[:], strings.Split(s.Joints, "|"))
		copy(c.dayPeriods[:], strings.FieldsFunc(s.DayPeriods, func(r rune) bool { return r == '|' }))
	}
	return c
}

// writesYearsInFull reports whether the short style does. Some locales began to after x/text's release.
func (l *Locale) writesYearsInFull() bool {
	recent := strings.Fields("nl sl sr en-NZ fr-CA")
	return !strings.Contains(l.old.text(calendars, gregorian, dateFormats, 0, 0), "yy") ||
		slices.Contains(recent, l.Name) || slices.Contains(recent, l.Language())
}

// A shown is a field of a pattern, with its text for the sample.
type shown struct{ field, text string }

func (l *Locale) dateFields(style Style) []shown {
	wide := shown{"MMMM", l.recent.MonthsWide()[sample.Month()-1]}
	abbreviated := shown{"MMM", l.recent.MonthsAbbreviated()[sample.Month()-1]}
	all := []shown{wide, abbreviated}
	if style >= Medium {
		slices.Reverse(all) // for when the two are alike
	}
	// A name such as 9月 is a number and a word.
	all = slices.DeleteFunc(all, func(s shown) bool { return strings.HasPrefix(s.text, "9") })
	return append(all,
		shown{"EEEE", l.recent.WeekdaysWide()[sample.Weekday()]},
		shown{"E", l.recent.WeekdaysAbbreviated()[sample.Weekday()]},
		shown{"y", "2033"}, shown{"yy", "33"}, shown{"MM", "09"}, shown{"M", "9"}, shown{"dd", "07"}, shown{"d", "7"},
		// golocales prints the letters that it does not know.
		shown{"cccc", "cccc"}, shown{"LLLL", "LLLL"}, shown{"G", "G"},
	)
}

func timeFields(style Style, morning string) []shown {
	hour := "H"
	if strings.Contains(morning, "04") {
		hour = "HH"
	}
	zone := "z"
	if style == Full {
		zone = "zzzz"
	}
	return []shown{
		{hour, "16"}, {"hh", "04"}, {"h", "4"}, {"mm", "05"}, {"m", "5"}, {"ss", "06"}, {"s", "6"},
		{"a", "pm"}, {"B", "B"}, {zone, sampleZone},
	}
}

// patternOf returns the pattern that gave a text for the sample.
func patternOf(text string, fields []shown) string {
	var pattern, literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			pattern.WriteString("'" + strings.ReplaceAll(literal.String(), "'", "''") + "'")
			literal.Reset()
		}
	}
	for text != "" {
		var longest shown
		for _, f := range fields {
			if len(f.text) > len(longest.text) && strings.HasPrefix(text, f.text) {
				longest = f
			}
		}
		if longest.text == "" {
			_, size := utf8.DecodeRuneInString(text)
			longest.text = text[:size]
			literal.WriteString(longest.text)
		} else {
			flush()
			pattern.WriteString(longest.field)
		}
		text = text[len(longest.text):]
	}
	flush()
	return pattern.String()
}

// Month returns the name of a month, as part of a date or on its own.
func (c *Calendar) Month(m time.Month, w Width, alone bool) string {
	recent := [...]func() []string{Abbreviated: c.locale.recent.MonthsAbbreviated, Wide: c.locale.recent.MonthsWide}
	return c.name(months, uint16(m), w, alone, func() string { return recent[w]()[m-1] })
}

// Weekday returns the name of a day, as part of a date or on its own.
func (c *Calendar) Weekday(d time.Weekday, w Width, alone bool) string {
	recent := [...]func() []string{Abbreviated: c.locale.recent.WeekdaysAbbreviated, Wide: c.locale.recent.WeekdaysWide}
	return c.name(days, uint16(d), w, alone, func() string { return recent[w]()[d] })
}

// name prefers the recent name, unless only the old data has the form that is asked for.
func (c *Calendar) name(kind, index uint16, w Width, alone bool, recent func() string) string {
	old := func(context uint16) string {
		return c.locale.old.text(calendars, gregorian, kind, context, uint16(w), index)
	}
	switch {
	case alone && (w == Narrow || old(1) != old(0)):
		return old(1)
	case w == Narrow:
		return old(0)
	}
	return cmp.Or(recent(), old(0))
}

// DayPeriod returns the word for before or after noon.
func (c *Calendar) DayPeriod(hour int) string {
	return c.dayPeriods[hour/12]
}

// Era returns the name of era 0, before the year 1, or of era 1.
func (c *Calendar) Era(era int, w Width) string {
	return c.locale.old.text(calendars, gregorian, eras, uint16(w), 0, uint16(era))
}

// UsesTwelveHours reports whether the locale's clocks do.
func (c *Calendar) UsesTwelveHours() bool {
	for i, piece := range strings.Split(c.Times[Short], "'") {
		if i%2 == 0 && strings.ContainsFunc(piece, func(r rune) bool { return unicode.ToLower(r) == 'h' }) {
			return strings.Contains(piece, "h")
		}
	}
	return false
}
