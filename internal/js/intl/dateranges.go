package intl

import (
	"slices"
	"strings"
	"time"
)

// RangeParts formats the span between two moments, and says once what they share.
//
// https://tc39.es/ecma402/#sec-partitiondatetimerangepattern
func (f *DateTimeFormat) RangeParts(start, end time.Time) []Part {
	start, end = start.In(f.zone), end.In(f.zone)
	p := f.rangePattern(largestDifference(start, end))

	// Each end of the range runs from the first to the last of the fields that are written twice.
	var first, other []int
	for i, t := range p {
		if earlier := p.index(t.field()); t.letter != 0 && earlier < i {
			first = append(first, earlier)
			other = append(other, i)
		}
	}
	if len(first) == 0 {
		return from("shared", nil, f.Parts(start))
	}
	a, b := slices.Min(first), slices.Max(first)+1
	c, d := max(other[0], b), other[len(other)-1]+1
	parts := from("shared", nil, f.layOut(p[:a], start))
	parts = from("startRange", parts, f.layOut(p[a:b], start))
	parts = from("shared", parts, f.layOut(p[b:c], start))
	parts = from("endRange", parts, f.layOut(p[c:d], end))
	return from("shared", parts, f.layOut(p[d:], end))
}

func largestDifference(a, b time.Time) field {
	values := func(t time.Time) [fieldCount]int {
		return [fieldCount]int{
			era: min(max(t.Year(), 0), 1), year: t.Year(), month: int(t.Month()), day: t.Day(),
			dayPeriod: t.Hour() / 12, hour: t.Hour(), minute: t.Minute(), second: t.Second(),
			fractionalSecond: t.Nanosecond(),
		}
	}
	first, other := values(a), values(b)
	f := era
	for f < fieldCount && first[f] == other[f] {
		f++
	}
	return f
}

// rangePattern returns the pattern for two moments that differ in a field, or nil if they look the same.
// Where the standard leaves a choice, it follows ICU.
//
// https://unicode.org/reports/tr35/tr35-dates.html#intervalFormats
func (f *DateTimeFormat) rangePattern(differs field) pattern {
	shown := f.pattern.skeleton()
	if differs == fieldCount || !shown.hasAny(differs, fractionalSecond) && (differs != day || !shown.has(weekday)) {
		return nil
	}
	if strings.HasPrefix(f.locale.Calendar().Span, "{1}") {
		f.host.lacks("ranges of dates that begin with their end", f.locale.Locale)
	}
	c := *catalogueOf(f.locale.Locale)
	c.keepsHours = true
	date, clock := shown.only(dateFields), shown.only(^dateFields)
	switch {
	case clock.fields() == 0:
		if p := c.dateInterval(date, differs); p != nil {
			return p
		}
	case differs > day:
		p := c.interval(clock, differs)
		if p == nil {
			p = c.twice(clock)
		}
		return joinPatterns(f.locale.Calendar().RangeJoint, p, c.patternFor(date))
	case date.fields() == 0:
		shown = shown.withDate(min(differs, year))
	case c.nearestInterval(clock) != nil:
		shown = shown.withDate(differs)
	}
	return c.twice(shown)
}

// withDate adds what a skeleton lacks of the fields of a date, from one down to the day.
func (s skeleton) withDate(largest field) skeleton {
	for _, t := range parsePattern("GyMd") {
		if f := t.field(); f >= largest && !s.has(f) {
			s[f] = t
		}
	}
	return s
}

// twice returns the pattern that writes both ends of a range in full.
func (c *catalogue) twice(s skeleton) pattern {
	p := c.patternFor(s)
	texts := strings.Split(fill(c.locale.Calendar().Span, "{}", "{}"), "{}")
	return slices.Concat(pattern{}.withText(texts[0]), p.withText(texts[1]), p.withText(texts[2]))
}

// dateInterval is [catalogue.interval], with the fields added without which two dates would look closer than they are.
func (c *catalogue) dateInterval(s skeleton, differs field) pattern {
	if c.nearestInterval(s) == nil {
		return nil
	}
	for _, t := range parsePattern("dMyG") {
		if p := c.interval(s, differs); p != nil {
			return p
		}
		if f := t.field(); !s.has(f) && (f == differs || f == month && f > differs && s.has(day)) {
			s[f] = t
		}
	}
	return c.interval(s, differs)
}

// An interval is a skeleton for which a locale has patterns of ranges.
type interval struct {
	name     string
	skeleton skeleton
}

// nearestInterval returns the one that best fits a skeleton, or nil if none has just its fields.
func (c *catalogue) nearestInterval(wanted skeleton) (best *interval) {
	if wanted[month].letter == 'L' || wanted[weekday].letter == 'c' { // which ICU takes for other fields
		return nil
	}
	wanted = wanted.completed().base()
	least := missingField
	for i, own := range c.intervals {
		d, _ := own.skeleton.distance(&wanted)
		isSameClock := own.skeleton[hour].isTwelveHour() == wanted[hour].isTwelveHour()
		if d < least && isSameClock {
			best, least = &c.intervals[i], d
		}
	}
	return best
}

// interval returns the locale's own pattern for a range of dates or of times, or nil.
func (c *catalogue) interval(wanted skeleton, differs field) pattern {
	best := c.nearestInterval(wanted)
	if best == nil {
		return nil
	}
	letters := fieldLetters[differs]
	if differs == dayPeriod {
		letters += fieldLetters[hour]
	}
	p := parsePattern(c.locale.Calendar().Interval(best.name, letters))
	for i, t := range p {
		switch f := t.field(); {
		case f == hour || f == timeZoneName:
			p[i].letter = wanted[f].letter
		case f < day && t.length == best.skeleton[f].length && (f == year || wanted[f].isWord()):
			p[i].length = max(t.length, wanted[f].length)
		}
	}
	return p
}
