package intl

import (
	"slices"
	"time"
)

// RangeParts formats the span between two moments, and says once what they share. The rules are those of American
// English, which other locales borrow.
//
// https://tc39.es/ecma402/#sec-partitiondatetimerangepattern
func (f *DateTimeFormat) RangeParts(start, end time.Time) []Part {
	start, end = start.In(f.zone), end.In(f.zone)
	shown := f.pattern.skeleton()
	differs := largestDifference(start, end)
	if differs == fieldCount || !shown.hasAny(differs, fractionalSecond) ||
		differs > day && slices.Equal(f.Parts(start), f.Parts(end)) {
		return from("shared", nil, f.Parts(start))
	}
	if !f.locale.IsAmerican() {
		f.host.lacks("ranges of dates", f.locale.Locale)
	}
	p := f.pattern
	if wider := widened(shown, differs); wider != shown {
		p = f.patternFor(wider)
	}
	a, b := f.layOut(p, start), f.layOut(p, end)
	before, after := sharedParts(a, p.skeleton(), differs)
	return rangeOf(a, " – ", b, before, after)
}

func largestDifference(a, b time.Time) field {
	values := func(t time.Time) [fieldCount]int {
		return [fieldCount]int{
			year: t.Year(), month: int(t.Month()), day: t.Day(), dayPeriod: t.Hour() / 12, hour: t.Hour(),
			minute: t.Minute(), second: t.Second(), fractionalSecond: t.Nanosecond(),
		}
	}
	first, other := values(a), values(b)
	f := year
	for f < fieldCount && first[f] == other[f] {
		f++
	}
	return f
}

// widened adds the fields of the date without which two moments would look closer than they are.
func widened(s skeleton, differs field) skeleton {
	if differs <= day && !s.hasAny(year, day) {
		differs = year
	}
	for _, t := range parsePattern("yMd") {
		if f := t.field(); f >= differs && !s.has(f) && s.hasAny(f, fractionalSecond) {
			s[f] = t
		}
	}
	return s
}

// sharedParts returns how many parts at each end of a formatted moment serve for both.
func sharedParts(parts []Part, shown skeleton, differs field) (before, after int) {
	var first, last field // of those that are written twice
	switch hasTime := shown.hasAny(hour, second); {
	case hasTime && (differs == dayPeriod || differs > day && shown.has(second)):
		first, last = dayPeriod, fractionalSecond
	case hasTime && differs > day:
		first, last = hour, minute
	case hasTime || !shown[month].isWord() || differs == year:
		return 0, 0
	case differs == day && !shown.has(weekday):
		first, last = day, day
	default:
		first, last = month, day
	}
	isOwn := func(p Part) bool { return slices.Contains(fieldNames[first:last+1], p.Type) }
	reversed := slices.Clone(parts)
	slices.Reverse(reversed)
	return max(slices.IndexFunc(parts, isOwn), 0), max(slices.IndexFunc(reversed, isOwn), 0)
}
