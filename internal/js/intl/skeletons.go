package intl

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// A candidate is one of a locale's patterns, with the skeleton that it answers.
type candidate struct {
	pattern  pattern
	skeleton skeleton
	// isTailored says that the pattern was written for the skeleton, so that where they differ it is meant.
	isTailored bool
}

// A catalogue is the patterns of a locale. Where the standard leaves a choice, it picks among them as ICU does.
type catalogue struct {
	locale     *cldr.Locale
	candidates []candidate
	intervals  []interval
	// keepsHours says that an hour is padded as the locale has it, whatever is asked.
	keepsHours bool
}

var catalogues sync.Map

func catalogueOf(l *cldr.Locale) *catalogue {
	if c, ok := catalogues.Load(l); ok {
		return c.(*catalogue)
	}
	c := &catalogue{locale: l}
	calendar := l.Calendar()
	for _, text := range slices.Concat(strings.Split("GyMEdaHmsSv", ""), calendar.Dates[:], calendar.Times[:]) {
		p := parsePattern(text)
		s := p.skeleton().completed()
		if !slices.ContainsFunc(c.candidates, func(other candidate) bool { return other.skeleton.base() == s.base() }) {
			c.candidates = append(c.candidates, candidate{p, s, false})
		}
	}
	for _, fields := range calendar.Skeletons() {
		tailored := candidate{parsePattern(calendar.Pattern(fields)), parsePattern(fields).skeleton().completed(), true}
		i := slices.IndexFunc(c.candidates, func(other candidate) bool { return other.skeleton == tailored.skeleton })
		if i >= 0 {
			c.candidates[i] = tailored
		} else {
			c.candidates = append(c.candidates, tailored)
		}
	}
	// Of two that fit as well, the earlier wins.
	initial := func(c candidate) byte { return c.skeleton[c.skeleton.fields().first()].letter }
	slices.SortStableFunc(c.candidates, func(a, b candidate) int { return cmp.Compare(initial(a), initial(b)) })
	for _, name := range calendar.Intervals() {
		c.intervals = append(c.intervals, interval{name, parsePattern(name).skeleton().completed()})
	}
	catalogues.Store(l, c)
	return c
}

// completed returns the skeleton with the fields that others imply, and without those that others rule out.
func (s skeleton) completed() skeleton {
	if s.has(minute) && s.has(fractionalSecond) && !s.has(second) {
		s[second] = token{letter: 's', length: 1}
	}
	if s[hour].isTwelveHour() {
		s[dayPeriod] = cmp.Or(s[dayPeriod], token{letter: 'a', length: 1})
	} else if s.has(hour) {
		s[dayPeriod] = token{}
	}
	return s
}

// base returns the skeleton without the padding of its numbers.
func (s skeleton) base() skeleton {
	for f, t := range s {
		if !t.isWord() {
			s[f].length = min(t.length, 1)
		}
	}
	return s
}

// position puts the forms of a field on a line, so that like ones are near: numbers above zero and words below.
func (t token) position() int {
	const kind, step = 0x100, 0x10
	variant := 0
	switch t.letter {
	case 'L', 'K', 'O':
		variant = step
	case 'c', 'v':
		variant = 2 * step
	case 'B':
		variant = 3 * step
	case 'H':
		variant = 10 * step
	case 'k':
		variant = 11 * step
	}
	if t.isWord() {
		return -(kind + variant + t.rank())
	}
	return kind + variant + t.length
}

// distance is how ill the skeleton fits another. It also returns the fields that it lacks.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Matching_Skeletons
func (s skeleton) distance(wanted *skeleton) (d int, missing fieldSet) {
	for f := range fieldCount {
		switch own := s.has(f); {
		case own && wanted.has(f):
			difference := s[f].position() - wanted[f].position()
			d += max(difference, -difference)
		case own:
			d += extraField
		case wanted.has(f):
			d += missingField
			missing |= 1 << f
		}
	}
	return d, missing
}

const missingField, extraField = 0x1000, 0x10000

// adjusted returns the candidate's pattern with its fields as long as a skeleton wants them.
func (c *candidate) adjusted(wanted *skeleton, keepsHours bool) pattern {
	p := slices.Clone(c.pattern)
	for i, t := range p {
		f := t.field()
		if f == fieldCount || f == minute || f == second || !wanted.has(f) {
			continue
		}
		own := c.skeleton[f]
		isMeant := c.isTailored && (own.length == wanted[f].length || own.isWord() != t.isWord())
		if !isMeant && (f != hour || !keepsHours) {
			p[i].length = wanted[f].length
		}
		if f >= dayPeriod {
			p[i].letter = wanted[f].letter
		}
	}
	return p
}

// nearest returns the pattern that best fits a skeleton, and the fields that it lacks.
func (c *catalogue) nearest(wanted skeleton) (p pattern, missing fieldSet) {
	var best *candidate
	var least int
	for i := range c.candidates {
		d, lacks := c.candidates[i].skeleton.distance(&wanted)
		if best == nil || d < least || d == least && lacks > missing {
			best, least, missing = &c.candidates[i], d, lacks
		}
	}
	return best.adjusted(&wanted, c.keepsHours), missing
}

// part returns a pattern for the fields of a date or of a time. Those that the nearest one lacks are appended.
func (c *catalogue) part(wanted skeleton) pattern {
	if wanted.fields() == 0 {
		return nil
	}
	p, missing := c.nearest(wanted)
	if i := p.index(second); i >= 0 && missing&(1<<fractionalSecond) != 0 {
		p = slices.Insert(p, i+1, token{text: c.locale.Numbers().Decimal}, wanted[fractionalSecond])
		missing &^= 1 << fractionalSecond
	}
	for missing != 0 {
		more, rest := c.nearest(wanted.only(missing))
		p = joinPatterns(c.appendix((missing &^ rest).last()), p, more)
		missing = rest
	}
	return p
}

// appendix returns the joint that adds a field to others.
func (c *catalogue) appendix(f field) string {
	items := [fieldCount]string{
		era: "Era", year: "Year", month: "Month", weekday: "Day-Of-Week", day: "Day", hour: "Hour", minute: "Minute",
		second: "Second", timeZoneName: "Timezone",
	}
	joint := c.locale.Calendar().Appendix(items[f])
	if !strings.Contains(joint, "{2}") {
		return joint
	}
	name := strings.ReplaceAll(c.locale.Field(fieldNames[f], "long").Name(), "'", "''")
	return strings.Replace(joint, "{2}", "'"+cmp.Or(name, "F14")+"'", 1) // ICU's name for fractions of a second
}

// patternFor returns the pattern for a skeleton.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Missing_Skeleton_Fields
func (c *catalogue) patternFor(wanted skeleton) pattern {
	if wanted.fields() == 0 {
		return nil
	}
	wanted = wanted.completed()
	if p, missing := c.nearest(wanted); missing == 0 {
		return p
	}
	date, clock := c.part(wanted.only(dateFields)), c.part(wanted.only(^dateFields))
	return joinPatterns(c.locale.Calendar().Joints[styleOf(&wanted)], clock, date)
}

// styleOf returns the style whose joint goes with a date.
func styleOf(s *skeleton) cldr.Style {
	switch {
	case s[month].length == 4 && s.has(weekday):
		return cldr.Full
	case s[month].length == 4:
		return cldr.Long
	case s[month].length == 3:
		return cldr.Medium
	}
	return cldr.Short
}
