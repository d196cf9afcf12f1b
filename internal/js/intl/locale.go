package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

var weekdayKeywords = [...]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"}

// NewLocale returns a tag with the changes that options ask for.
//
// https://tc39.es/ecma402/#sec-Intl.Locale
func NewLocale(text string, options Options) (Tag, error) {
	const invalid = RangeError("Incorrect locale information provided")
	t, err := ParseTag(text)
	if err != nil {
		return t, invalid
	}
	r := &reader{Options: options, class: "Locale"}
	// A subtag is valid if it is read back from its place in a tag.
	replace := func(name, before string, pick func(Tag) string, set func(Tag)) {
		if text, given := r.Text(name); given {
			part, err := ParseTag(before + text)
			if err != nil || before+pick(part) != part.String() {
				r.fail(invalid)
			}
			set(part)
		}
	}
	replace("language", "", func(p Tag) string { return p.Language }, func(p Tag) { t.Language = p.Language })
	replace("script", "und-", func(p Tag) string { return p.Script }, func(p Tag) { t.Script = p.Script })
	replace("region", "und-", func(p Tag) string { return p.Region }, func(p Tag) { t.Region = p.Region })
	replace("variants", "und-", Tag.VariantList, func(p Tag) { t.Variants = p.Variants })

	set := func(key, value string) {
		if value != "" {
			t.setKeyword(key, value)
		}
	}
	set("ca", r.keyword("calendar"))
	set("co", r.keyword("collation"))
	if day, given := r.Number("firstDayOfWeek"); given && slices.Contains([]float64{0, 1, 2, 3, 4, 5, 6, 7}, day) {
		set("fw", weekdayKeywords[int(day)])
	} else if given {
		set("fw", r.keyword("firstDayOfWeek"))
	}
	set("hc", r.choice("hourCycle", "- "+hourCycles))
	set("kf", r.choice("caseFirst", "- upper lower false"))
	set("kn", r.flag("numeric"))
	set("nu", r.keyword("numberingSystem"))
	return t, r.err
}

// VariantList returns the variants as they are written in the tag.
func (t Tag) VariantList() string { return strings.Join(t.Variants, "-") }

// Week returns the day that starts the week and those of the weekend, from 1 for Monday.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Week_Data
func (t Tag) Week() (first int, weekend []int) {
	region := t.Maximize().Region
	in := func(regions string) bool { return slices.Contains(strings.Fields(regions), region) }
	switch chosen := slices.Index(weekdayKeywords[1:], t.Keywords["fw"]); {
	case chosen >= 0:
		first = chosen + 1
	case in("MV"):
		first = 5
	case in("AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY"):
		first = 6
	case in(`AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE KH KR LA MH MM MO MT MX MZ NI NP
		PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW`):
		first = 7
	default:
		first = 1
	}
	switch {
	case in("AF"):
		return first, []int{4, 5}
	case in("IR"):
		return first, []int{5}
	case in("BH DZ EG IL IQ JO KW LY OM QA SA SD SY YE"):
		return first, []int{5, 6}
	case in("IN UG"):
		return first, []int{7}
	}
	return first, []int{6, 7}
}

// Direction returns "ltr" or "rtl": that of the letters in which the locale names a month.
func (t Tag) Direction() string {
	if l := lookUp(t); l != nil {
		for _, r := range l.Calendar().Month(1, cldr.Wide, false) {
			if p, _ := bidi.LookupRune(r); p.Class() == bidi.R || p.Class() == bidi.AL {
				return "rtl"
			}
		}
	}
	return "ltr"
}

// Preferences returns the values that a locale uses for a key, "ca", "co", "hc" or "nu", the usual one first.
func (h *Host) Preferences(t Tag, key string) []string {
	l := cmp.Or(lookUp(t), cldr.English())
	switch {
	case t.Keywords[key] != "":
		return []string{t.Keywords[key]}
	case key == "hc":
		return []string{usualHourCycle(l)}
	case key == "nu":
		return []string{l.Numbers().System}
	case key == "ca":
		return []string{usualCalendar(l)}
	}
	return slices.Sorted(slices.Values(append(collationsOf(l), "emoji", "eor")))
}

// ZonesOf stands in for the time zones of a locale's region, which are not known.
func (h *Host) ZonesOf(t Tag) []string {
	h.Gap("the page asked Intl for the time zones of " + strconv.Quote(t.Region) + ", which are not modelled")
	return []string{}
}
