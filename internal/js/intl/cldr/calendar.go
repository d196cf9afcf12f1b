package cldr

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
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

// A Width is how much of a name is written.
type Width string

// The widths.
const (
	Abbreviated Width = "abbreviated"
	Wide        Width = "wide"
	Narrow      Width = "narrow"
)

// A Calendar is how a locale writes Gregorian dates. Its patterns are in CLDR's syntax.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Date_Format_Patterns
type Calendar struct {
	Dates, Times [Short + 1]string
	// Joints put a date, {1}, and a time, {0}, together. RangeJoint does so for a range of times.
	Joints     [Short + 1]string
	RangeJoint string
	// Span joins two moments for which there is no [Calendar.Interval].
	Span            string
	UsesTwelveHours bool

	locale  string
	texts   table
	periods []string
}

func (l *Locale) readCalendar() *Calendar {
	t := l.table("calendar")
	c := &Calendar{
		RangeJoint:      t["rangeJoint"],
		Span:            t["interval"],
		UsesTwelveHours: t["hour"] == "h",
		locale:          l.Name,
		texts:           t,
		periods:         t.under("periodRules/"),
	}
	for style, name := range [...]string{"full", "long", "medium", "short"} {
		c.Dates[style] = t["date/"+name]
		c.Times[style] = t["time/"+name]
		c.Joints[style] = t["joint/"+name]
	}
	return c
}

// Skeletons returns the sets of fields that have a [Calendar.Pattern]: the locale's own, then those that it inherits.
func (c *Calendar) Skeletons() []string {
	skeletons := c.texts.under("skeletons/")
	slices.SortStableFunc(skeletons, func(a, b string) int { return c.age("skeletons/"+a) - c.age("skeletons/"+b) })
	return skeletons
}

// age returns how many of the locale's ancestors have its text for a path.
func (c *Calendar) age(path string) (n int) {
	for l := parentOf(c.locale); l != "" && load(l, "calendar")[path] == c.texts[path]; l = parentOf(l) {
		n++
	}
	return n
}

// Pattern returns that of one of the [Calendar.Skeletons].
func (c *Calendar) Pattern(skeleton string) string { return c.texts["skeletons/"+skeleton] }

// Intervals returns the sets of fields that have patterns of ranges.
func (c *Calendar) Intervals() (skeletons []string) {
	for _, path := range c.texts.under("intervals/") {
		skeleton, _, _ := strings.Cut(path, "/")
		skeletons = append(skeletons, skeleton)
	}
	return slices.Compact(skeletons)
}

// Interval returns the pattern of a range whose ends differ in a field, or "". It tries each letter for the field.
func (c *Calendar) Interval(skeleton, letters string) (pattern string) {
	for _, letter := range letters {
		pattern = cmp.Or(pattern, c.texts["intervals/"+skeleton+"/"+string(letter)])
	}
	return pattern
}

// Appendix returns the pattern that adds a field, {1}, to others, {0}. The field's name is {2}.
func (c *Calendar) Appendix(field string) string {
	return cmp.Or(c.texts["append/"+field], "{0} ├{2}: {1}┤")
}

// Month returns the name of a month, as part of a date or on its own.
func (c *Calendar) Month(m time.Month, w Width, alone bool) string {
	return c.texts["months/"+context(alone)+string(w)+"/"+strconv.Itoa(int(m))]
}

// Weekday returns the name of a day, as part of a date or on its own.
func (c *Calendar) Weekday(d time.Weekday, w Width, alone bool) string {
	return c.texts["days/"+context(alone)+string(w)+"/"+strings.ToLower(d.String()[:3])]
}

func context(alone bool) string {
	if alone {
		return "stand-alone/"
	}
	return "format/"
}

// Era returns the name of era 0, before the year 1, or of era 1.
func (c *Calendar) Era(era int, w Width) string {
	return c.texts["eras/"+string(w)+"/"+strconv.Itoa(era)]
}

// HalfDay returns the word for before or after noon.
func (c *Calendar) HalfDay(hour int, w Width) string {
	return c.period([...]string{"am", "pm"}[hour/12], w)
}

// DayPeriod returns words such as "in the evening". isSharp says that the time is shown as a whole hour.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Day_Period_Rule_Sets
func (c *Calendar) DayPeriod(hour int, isSharp bool, w Width) string {
	if noon := c.period("noon", w); hour == 12 && isSharp && noon != "" && c.texts["periodRules/noon"] != "" {
		return noon
	}
	now := time.Time{}.Add(time.Duration(hour) * time.Hour).Format("15:04")
	for _, name := range c.periods {
		from, before, isSpan := strings.Cut(c.texts["periodRules/"+name], " ")
		if isSpan && (from <= now && now < before || before < from && (from <= now || now < before)) {
			return cmp.Or(c.period(name, w), c.HalfDay(hour, w))
		}
	}
	return c.HalfDay(hour, w)
}

func (c *Calendar) period(name string, w Width) string {
	return c.texts["periods/"+string(w)+"/"+name]
}
