package intl

import (
	"math"
	"slices"
	"strings"
)

// A RelativeTimeFormat formats an amount of time from now.
//
// https://tc39.es/ecma402/#relativetimeformat-objects
type RelativeTimeFormat struct {
	number         *NumberFormat
	style, numeric string
}

// RelativeTimeFormat makes one for the first of some locales that has data.
func (h *Host) RelativeTimeFormat(locales []string, options Options) (*RelativeTimeFormat, error) {
	r := read("RelativeTimeFormat", options)
	f := &RelativeTimeFormat{number: h.plainNumbers(locales, r)}
	f.style = r.choice("style", "long short narrow")
	f.numeric = r.choice("numeric", "always auto")
	return f, r.err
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
	field := f.number.locale.Field(unit, f.style)
	if f.numeric == "auto" && x == math.Trunc(x) && math.Abs(x) <= 2 {
		if phrase := field.Phrase(int(x)); phrase != "" {
			return add(nil, literal, phrase), nil
		}
	}
	amount := f.number.digits.write(Float(math.Abs(x)))
	pattern := field.Pattern(math.Signbit(x), f.number.locale.Cardinal().Select(amount.amount(0)))
	return surround(pattern, literal, inUnit(unit, f.number.digitParts(amount))), nil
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
