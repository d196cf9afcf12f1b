package cldr

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// A Supplement has the everyday patterns that neither library has, as Chromium shows them.
// Each field is a list with "|" between its items. In lists and compact numbers, "~" is a no-break space.
type Supplement struct {
	locales string

	// Patterns of dates, for year, month and day; those and a weekday; year and month; month and day; and those and a
	// weekday. The month is a number, abbreviated or wide. Without WideDates, those of AbbreviatedDates serve.
	NumericDates, AbbreviatedDates, WideDates string
	// Alone are the patterns for a year, a month, a day, and a day with a weekday.
	Alone string
	// Times are the patterns for H, Hm, Hms, h, hm and hms, and the joints of a weekday, {1}, to a time, {0}, of 24
	// and of 12 hours.
	Times      string
	Joints     string // see [Calendar]
	DayPeriods string // if x/text's are out of date

	// Lists are the separators of conjunctions, disjunctions and units, each long, short and narrow. Each is that
	// between the last two items, then after a "/" that of a pair and that of the others, if they are not the same and
	// ", ".
	Lists string
	// The patterns of compact numbers, each after the least power of ten that takes it. One that depends on the plural
	// has the forms for one and for other amounts, with "/" between.
	ShortCompact, LongCompact string
	Range                     string // the separator of two numbers, and the sign for "about"
}

// Supplement returns that of the locale or of its nearest ancestor, or nil. isOwn says that the locale is known to
// agree with it.
func (l *Locale) Supplement() (s *Supplement, isOwn bool) { return l.supplement, l.ownsSupplement }

func (l *Locale) findSupplement() {
	for tag := l.Tag; tag != language.Und; tag = tag.Parent() {
		for i := range supplements {
			if names := strings.Fields(supplements[i].locales); slices.Contains(names, tag.String()) {
				l.supplement = &supplements[i]
				l.ownsSupplement = slices.Contains(names, l.Name)
				return
			}
		}
	}
}
