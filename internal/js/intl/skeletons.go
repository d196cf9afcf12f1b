package intl

import (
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
	// isGuess says that the locale may have another for the skeleton.
	isGuess bool
}

// A catalogue is the patterns of a locale.
type catalogue struct {
	candidates    []candidate
	weekdayJoints []string // for 24 hours and for 12
	isExact       bool
}

var catalogues sync.Map

func catalogueOf(l *cldr.Locale) *catalogue {
	if c, ok := catalogues.Load(l); ok {
		return c.(*catalogue)
	}
	c := &catalogue{weekdayJoints: []string{"{1} {0}", "{1} {0}"}}
	styles := l.Calendar()
	s, isOwn := l.Supplement()
	c.isExact = isOwn
	if s != nil {
		c.addSupplement(s)
	}
	wide := styles.Dates[cldr.Full] + "|" + styles.Dates[cldr.Long]
	c.tailor("yMMMMEEEEd|yMMMMd", strings.ReplaceAll(wide, "dd", "d"), false)
	for _, text := range slices.Concat(styles.Dates[cldr.Medium:], styles.Times[:]) {
		p := parsePattern(text)
		c.candidates = append(c.candidates, candidate{pattern: p, skeleton: p.skeleton()})
	}
	c.tailor("MMM|E|m|s|ms", "LLL|ccc|m|s|mm"+separatorBefore(second, styles.Times[cldr.Medium])+"ss", false)
	if s == nil {
		c.addGuesses(styles)
	}
	catalogues.Store(l, c)
	return c
}

func separatorBefore(f field, text string) string {
	if p := parsePattern(text); p.index(f) > 0 && p[p.index(f)-1].text == "." {
		return "."
	}
	return ":"
}

// tailor adds a pattern for each skeleton of a list.
func (c *catalogue) tailor(skeletons, patterns string, isGuess bool) {
	for i, text := range strings.Split(skeletons, "|") {
		c.candidates = append(c.candidates,
			candidate{parsePattern(item(patterns, i)), parsePattern(text).skeleton(), true, isGuess})
	}
}

const timeSkeletons = "H|Hm|Hms|h|hm|hms"

func (c *catalogue) addSupplement(s *cldr.Supplement) {
	c.tailor("yMd|yMEd|yM|Md|MEd", s.NumericDates, !c.isExact)
	c.tailor("yMMMd|yMMMEd|yMMM|MMMd|MMMEd", s.AbbreviatedDates, !c.isExact)
	if s.WideDates != "" {
		c.tailor("yMMMMd|yMMMMEEEEd|yMMMM|MMMMd|MMMMEEEEd", s.WideDates, !c.isExact)
	}
	c.tailor("y|M|d|Ed", s.Alone, !c.isExact)
	c.tailor(timeSkeletons, s.Times, !c.isExact)
	c.weekdayJoints = strings.Split(s.Times, "|")[6:]
}

// addGuesses adds what is left of the locale's styles when fields are taken out.
func (c *catalogue) addGuesses(styles *cldr.Calendar) {
	full := parsePattern(styles.Dates[cldr.Full])
	short := parsePattern(styles.Dates[cldr.Short])
	joint := "{1}, {0}"
	if full.index(weekday) > full.index(day) {
		joint = "{0} {1}"
	}
	guess := func(p pattern) { c.candidates = append(c.candidates, candidate{p, p.skeleton(), false, true}) }
	for _, p := range []pattern{full, full.without(weekday), short, joinPatterns(joint, short, parsePattern("E"))} {
		guess(p)
		guess(p.without(year))
		guess(p.without(day))
	}
	guess(parsePattern(styles.Times[cldr.Short]).without(minute))
	c.tailor("y|M|d|Ed", "y|L|d|E d", true)
	c.tailor(timeSkeletons, englishSupplement().Times, true)
}

// distance is how ill a candidate fits a skeleton, or -1 if it has other fields.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Matching_Skeletons
func (c *candidate) distance(wanted *skeleton) (d int) {
	const otherKind = 256
	for f := range fieldCount {
		own, other := c.skeleton[f], wanted[f]
		switch {
		case f == dayPeriod:
		case (own.length == 0) != (other.length == 0) || own.isTwelveHour() != other.isTwelveHour():
			return -1
		case own.isWord() != other.isWord():
			d += otherKind
		default:
			d += max(rank(own)-rank(other), rank(other)-rank(own))
		}
	}
	return d
}

// rank orders the lengths of a field, from narrow to wide.
func rank(t token) int {
	switch {
	case !t.isWord():
		return t.length
	case t.length == 5:
		return 1
	}
	return max(t.length, 3)
}

// adjusted returns the candidate's pattern with its fields as long as a skeleton wants them.
func (c *candidate) adjusted(wanted *skeleton) pattern {
	p := slices.Clone(c.pattern)
	for i, t := range p {
		f := t.field()
		if f == fieldCount || f == minute || f == second || !wanted.has(f) {
			continue
		}
		own := c.skeleton[f]
		isMeant := c.isTailored && rank(own) == rank(wanted[f]) || own.isWord() != t.isWord()
		if !isMeant {
			p[i].length = wanted[f].length
		}
		if f >= dayPeriod {
			p[i].letter = wanted[f].letter
		}
	}
	return p
}

// best returns the nearest pattern for the fields of a date or for those of a time, or nil. isExact says whether it is
// the one that the locale has for them.
func (c *catalogue) best(wanted skeleton) (p pattern, isExact bool) {
	var best *candidate
	least := -1
	for i := range c.candidates {
		d := c.candidates[i].distance(&wanted)
		winsTie := !c.candidates[i].isTailored // as in ICU
		if d >= 0 && (best == nil || d < least || d == least && winsTie) {
			best = &c.candidates[i]
			least = d
		}
	}
	if best == nil {
		return nil, false
	}
	isOneName := len(best.pattern) == 1 && wanted[month].length != 3
	return best.adjusted(&wanted), c.isExact || !best.isGuess && (least == 0 || isOneName)
}

// part returns a pattern for the fields of a date or of a time. Those that no pattern has go at the end.
func (c *catalogue) part(wanted skeleton) (p pattern, isExact bool) {
	if wanted == (skeleton{}) {
		return nil, true
	}
	if p, isExact = c.best(wanted); p != nil {
		return p, isExact
	}
	order := []field{timeZoneName, era, weekday, dayPeriod, day, second, year, month, hour, minute}
	f := order[slices.IndexFunc(order, wanted.has)]
	extra := wanted[f]
	wanted[f] = token{}
	p, isExact = c.part(wanted)
	joint := "{0} {1}"
	if f == era && !wanted.has(year) {
		joint = "{1} {0}"
	}
	return joinPatterns(joint, p, pattern{extra}), isExact && (f == timeZoneName || f == era || len(p) == 0)
}

// patternFor returns the pattern of a locale for a skeleton, and whether it is known to be the one that browsers use.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Missing_Skeleton_Fields
func patternFor(l *cldr.Locale, wanted skeleton) (p pattern, isExact bool) {
	c := catalogueOf(l)
	fraction := wanted[fractionalSecond]
	wanted[fractionalSecond] = token{}
	isWeekdayAndTime := wanted.has(weekday) && !wanted.hasAny(era, month) && !wanted.has(day) &&
		(wanted.has(minute) || wanted[hour].isTwelveHour())
	if isWeekdayAndTime && wanted.has(minute) {
		wanted[minute].length = 1 // which no time style has
	}
	date, isExactDate := c.part(wanted.only(era, day))
	clock, isExactTime := c.part(wanted.only(dayPeriod, timeZoneName))
	if i := clock.index(second); fraction.length > 0 && i >= 0 {
		clock = slices.Insert(clock, i+1, token{text: l.Numbers().Decimal}, fraction)
	} else if fraction.length > 0 {
		clock = joinPatterns("{0} {1}", clock, pattern{fraction})
	}

	joint := l.Calendar().Joints[styleOf(&wanted)]
	if isWeekdayAndTime {
		joint = c.weekdayJoints[0]
		if wanted[hour].isTwelveHour() {
			joint = c.weekdayJoints[1]
		}
		date[0].letter = 'E'
	}
	isExactJoint := len(date) == 0 || len(clock) == 0 || c.isExact
	isExactEra := !wanted.has(era) || l.Language() == "en"
	return joinPatterns(joint, clock, date), isExactDate && isExactTime && isExactJoint && isExactEra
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
