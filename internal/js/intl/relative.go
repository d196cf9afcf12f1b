package intl

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// A RelativeTimeFormat formats an amount of time from now.
//
// https://tc39.es/ecma402/#relativetimeformat-objects
type RelativeTimeFormat struct {
	number         *NumberFormat
	words          *cldr.Locale
	style, numeric string
}

// RelativeTimeFormat makes one for the first of some locales that has data.
func (h *Host) RelativeTimeFormat(locales []string, options Options) (*RelativeTimeFormat, error) {
	r := read("RelativeTimeFormat", options)
	f := &RelativeTimeFormat{number: h.plainNumbers(locales, r)}
	f.style = r.choice("style", "long short narrow")
	f.numeric = r.choice("numeric", "always auto")
	if r.err != nil {
		return nil, r.err
	}
	f.words = f.number.locale.Locale
	if !f.words.HasRelativeTimes(f.style) {
		h.lacks("relative times", f.words)
	}
	if !f.words.HasOldData() {
		f.words = cldr.English()
	}
	return f, nil
}

// plainNumbers returns the default format of numbers, for another class to use.
func (h *Host) plainNumbers(locales []string, r *reader) *NumberFormat {
	f, _ := h.NumberFormat(nil, Given{})
	f.locale = h.resolve(locales, r)
	f.symbols = f.locale.numbers(r)
	return f
}

// Parts formats a number of units, such as "day" or "days".
//
// https://tc39.es/ecma402/#sec-PartitionRelativeTimePattern
func (f *RelativeTimeFormat) Parts(x float64, units string) ([]Part, error) {
	unit := strings.TrimSuffix(units, "s")
	if !Float(x).isFinite() {
		return nil, RangeError("Invalid argument for Intl.RelativeTimeFormat.prototype.format(): not a finite number")
	}
	if !slices.Contains([]string{"second", "minute", "hour", "day", "week", "month", "quarter", "year"}, unit) {
		return nil, RangeError("Invalid unit argument for Intl.RelativeTimeFormat.prototype.format() '" + units + "'")
	}
	field, _ := f.words.Field(unit, f.style)
	if f.numeric == "auto" && x == math.Trunc(x) && math.Abs(x) <= 2 {
		if phrase := field.Phrase(int(x)); phrase != "" {
			return add(nil, literal, phrase), nil
		}
	}
	amount := f.number.digits.write(Float(math.Abs(x)))
	pattern := field.Pattern(math.Signbit(x), f.words.Plural(amount.whole, amount.fraction, false))
	before, after, hasAmount := strings.Cut(pattern, "{0}")
	parts := add(nil, literal, before)
	if hasAmount {
		parts = append(parts, inUnit(unit, f.number.digitParts(amount))...)
	}
	return add(parts, literal, after), nil
}

func inUnit(unit string, parts []Part) []Part {
	for i := range parts {
		parts[i].Unit = unit
	}
	return parts
}

// Settings returns the resolved options.
func (f *RelativeTimeFormat) Settings() []Setting {
	return []Setting{
		f.number.locale.setting(),
		{"style", f.style},
		{"numeric", f.numeric},
		{"numberingSystem", f.number.symbols.System},
	}
}
