package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// A DateTimeFormat formats moments, in the Gregorian calendar.
//
// https://tc39.es/ecma402/#datetimeformat-objects
type DateTimeFormat struct {
	host    *Host
	locale  *resolved
	numbers *cldr.Numbers
	zone    *time.Location
	pattern pattern

	calendar, hourCycle  string
	dateStyle, timeStyle string
}

// Fields are those of a date, those of a time, or both.
type Fields uint8

// The sets of fields.
const (
	Date Fields = 1 << iota
	Time
)

const (
	hourCycles  = "h11 h12 h23 h24"
	hourLetters = "KhHk"
	styleNames  = "full long medium short"
	calendars   = `buddhist chinese coptic dangi ethioaa ethiopic gregory hebrew indian islamic islamic-civil
		islamic-rgsa islamic-tbla islamic-umalqura iso8601 japanese persian roc`
)

// A component is an option that asks for a field. Each of its values stands for a token.
type component struct{ name, values, tokens string }

// https://tc39.es/ecma402/#table-datetimeformat-components
var components = [...]component{
	{"weekday", "short long narrow", "EEE EEEE EEEEE"},
	{"era", "short long narrow", "GGG GGGG GGGGG"},
	{"year", "numeric 2-digit", "y yy"},
	{"month", "numeric 2-digit short long narrow", "M MM MMM MMMM MMMMM"},
	{"day", "numeric 2-digit", "d dd"},
	{"dayPeriod", "short long narrow", "B BBBB BBBBB"},
	{"hour", "numeric 2-digit", "H HH"},
	{"minute", "numeric 2-digit", "m mm"},
	{"second", "numeric 2-digit", "s ss"},
	{"fractionalSecondDigits", "1 2 3", "S SS SSS"},
	{"timeZoneName", "short long shortOffset longOffset shortGeneric longGeneric", "z zzzz O OOOO v vvvv"},
}

// DateTimeFormat makes one for the first of some locales that has data. If the options ask for none of the required
// fields, it shows the defaults.
//
// https://tc39.es/ecma402/#sec-createdatetimeformat
func (h *Host) DateTimeFormat(locales []string, options Options, required, defaults Fields) (*DateTimeFormat, error) {
	r := read("DateTimeFormat", options)
	l := h.resolve(locales, r)
	f := &DateTimeFormat{host: h, locale: l, zone: h.Zone}
	f.calendar = cmp.Or(l.keyword("ca", r.keyword("calendar"), words(calendars)), usualCalendar(l.Locale))
	f.numbers = l.numbers(r)
	f.readHourCycle(r)
	if name, given := r.Text("timeZone"); given {
		var err error
		if f.zone, err = LoadZone(name); err != nil {
			r.fail(RangeError("Invalid time zone specified: " + name))
		}
	}
	wanted := readComponents(r)
	f.dateStyle = r.choice("dateStyle", "- "+styleNames)
	f.timeStyle = r.choice("timeStyle", "- "+styleNames)
	hasStyle := f.dateStyle+f.timeStyle != ""
	isMisplaced := f.dateStyle != "" && required == Time || f.timeStyle != "" && required == Date
	if hasStyle && wanted != (skeleton{}) || isMisplaced {
		r.fail(TypeError("Invalid option : option"))
	}
	if r.err != nil {
		return nil, r.err
	}

	if hasStyle {
		f.pattern = f.styledPattern()
	} else {
		f.pattern = f.patternFor(withDefaults(wanted, required, defaults))
	}
	if f.calendar != "gregory" {
		h.lacks(f.calendar+" calendar", l.Locale)
	}
	// BROWSERS: Chromium's data marks such an hour in many languages, as in "09h UTC", and this release does not.
	if f.hourCycle >= "h23" && wanted.has(hour) && wanted.has(timeZoneName) && !wanted.has(minute) {
		h.lacks("pattern of an hour with a zone", l.Locale)
	}
	return f, nil
}

func usualCalendar(l *cldr.Locale) string {
	switch region, _ := l.Tag.Region(); region.String() {
	case "TH":
		return "buddhist"
	case "IR", "AF":
		return "persian"
	}
	return "gregory"
}

func usualHourCycle(l *cldr.Locale) string {
	if l.Calendar().UsesTwelveHours {
		return "h12"
	}
	return "h23"
}

func (f *DateTimeFormat) readHourCycle(r *reader) {
	twelve := r.flag("hour12")
	option := r.choice("hourCycle", "- "+hourCycles)
	switch {
	case twelve == "false":
		f.hourCycle = "h23"
	case twelve == "true" && f.locale.Name == "ja-JP":
		f.hourCycle = "h11"
	case twelve == "true":
		f.hourCycle = "h12"
	default:
		f.hourCycle = cmp.Or(f.locale.keyword("hc", option, words(hourCycles)), usualHourCycle(f.locale.Locale))
	}
}

func readComponents(r *reader) (s skeleton) {
	for _, c := range components {
		var value string
		if c.name != "fractionalSecondDigits" {
			value = r.choice(c.name, "- "+c.values)
		} else if digits := r.whole(c.name, 1, 3); digits != unset {
			value = strconv.Itoa(digits)
		}
		if value != "" {
			t := parsePattern(strings.Fields(c.tokens)[slices.Index(strings.Fields(c.values), value)])[0]
			s[t.field()] = t
		}
	}
	return s
}

func withDefaults(s skeleton, required, defaults Fields) skeleton {
	if required&Date != 0 && s.hasAny(year, day) || required&Time != 0 && s.hasAny(dayPeriod, fractionalSecond) {
		return s
	}
	for _, t := range parsePattern([...]string{Date: "yMd", Time: "Hms", Date | Time: "yMdHms"}[defaults]) {
		s[t.field()] = t
	}
	return s
}

func (f *DateTimeFormat) hourLetter() byte {
	return hourLetters[slices.Index(strings.Fields(hourCycles), f.hourCycle)]
}

func (f *DateTimeFormat) patternFor(wanted skeleton) pattern {
	if wanted.has(hour) {
		wanted[hour].letter = f.hourLetter()
	}
	return catalogueOf(f.locale.Locale).patternFor(wanted)
}

// https://tc39.es/ecma402/#sec-date-time-style-format
func (f *DateTimeFormat) styledPattern() pattern {
	styles := f.locale.Calendar()
	var date, clock pattern
	var joint string
	if i := slices.Index(strings.Fields(styleNames), f.dateStyle); i >= 0 {
		date = parsePattern(styles.Dates[i])
		joint = styles.Joints[i]
	}
	if i := slices.Index(strings.Fields(styleNames), f.timeStyle); i >= 0 {
		clock = parsePattern(styles.Times[i])
	}
	p := joinPatterns(joint, clock, date)
	if i := p.index(hour); i >= 0 && p[i].letter != f.hourLetter() {
		wanted := p.skeleton()
		wanted[dayPeriod] = token{}
		return f.patternFor(wanted)
	}
	return p
}

// Settings returns the resolved options.
func (f *DateTimeFormat) Settings() []Setting {
	all := []Setting{
		f.locale.setting(),
		{"calendar", f.calendar},
		{"numberingSystem", f.numbers.System},
		{"timeZone", f.zone.String()},
	}
	shown := f.pattern.skeleton()
	if shown.has(hour) {
		all = append(all, Setting{"hourCycle", f.hourCycle}, Setting{"hour12", shown[hour].isTwelveHour()})
	}
	if f.dateStyle+f.timeStyle != "" {
		return append(all, Setting{"dateStyle", f.dateStyle}, Setting{"timeStyle", f.timeStyle})
	}
	for _, c := range components {
		for i, text := range strings.Fields(c.tokens) {
			t := parsePattern(text)[0]
			own := shown[t.field()]
			isSameKind := own.letter == t.letter || t.field() <= day || t.field() == hour
			isAlike := isSameKind && own.rank() == t.rank() && own.isWord() == t.isWord()
			if isAlike && t.field() == fractionalSecond {
				all = append(all, Setting{c.name, t.length})
			} else if isAlike {
				all = append(all, Setting{c.name, strings.Fields(c.values)[i]})
			}
		}
	}
	return all
}
