package intl

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
)

// A Duration has an amount for each of [durationUnits].
type Duration [len(durationUnits)]float64

var durationUnits = [...]string{
	"years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds", "nanoseconds",
}

// The places of the units that a clock shows.
const hours, minutes, seconds = 4, 5, 6

// A DurationFormat formats amounts of several units of time.
//
// https://tc39.es/ecma402/#durationformat-objects
type DurationFormat struct {
	host             *Host
	number           *NumberFormat
	style            string
	styles, displays [len(durationUnits)]string
	fractionDigits   int
}

// DurationFormat makes one for the first of some locales that has data.
func (h *Host) DurationFormat(locales []string, options Options) (*DurationFormat, error) {
	r := read("DurationFormat", options)
	f := &DurationFormat{host: h, number: h.plainNumbers(locales, r)}
	f.style = r.choice("style", "short long narrow digital")
	for i := range durationUnits {
		f.readUnit(r, i)
	}
	f.fractionDigits = r.whole("fractionalDigits", 0, 9)
	return f, r.err
}

func (f *DurationFormat) isNumeric(i int) bool {
	return i >= 0 && i < len(f.styles) && (f.styles[i] == "numeric" || f.styles[i] == "2-digit")
}

// https://tc39.es/ecma402/#sec-getdurationunitoptions
func (f *DurationFormat) readUnit(r *reader, i int) {
	allowed := "- long short narrow"
	isOnClock := i >= hours && i <= seconds
	if isOnClock {
		allowed += " numeric 2-digit"
	} else if i > seconds {
		allowed += " numeric"
	}
	style := r.choice(durationUnits[i], allowed)
	isAlways := style != ""
	if style == "" && (f.style == "digital" && i >= hours || f.isNumeric(i-1)) {
		style = "numeric"
		isAlways = isOnClock
	}
	f.styles[i] = cmp.Or(style, strings.Replace(f.style, "digital", "short", 1))
	isFraction := i > seconds && f.isNumeric(i)
	f.displays[i] = r.choice(durationUnits[i]+"Display", "- auto always")
	if f.displays[i] == "" && isAlways && !isFraction {
		f.displays[i] = "always"
	}
	f.displays[i] = cmp.Or(f.displays[i], "auto")
	if f.isNumeric(i-1) && !f.isNumeric(i) || isFraction && f.displays[i] == "always" {
		r.fail(RangeError("Invalid " + durationUnits[i] + " : " + f.styles[i]))
	}
	if f.isNumeric(i-1) && isOnClock {
		f.styles[i] = "2-digit"
	}
}

// ReadDuration reads the amounts of an object.
//
// https://tc39.es/ecma402/#sec-todurationrecord
func ReadDuration(object Options) (d Duration, err error) {
	err = TypeError("Did not provide any valid Duration fields.")
	for i, unit := range durationUnits {
		amount, given := object.Number(unit)
		if given && (amount != math.Trunc(amount) || math.Abs(amount) >= 1<<83) {
			return d, RangeError("Invalid " + unit + " : not an integer in range")
		} else if given {
			d[i] = amount
			err = nil
		}
	}
	if slices.Min(d[:]) < 0 && slices.Max(d[:]) > 0 {
		return d, RangeError("Invalid duration : its signs differ")
	}
	return d, err
}

// Parts formats a duration.
//
// https://tc39.es/ecma402/#sec-partitiondurationformatpattern
func (f *DurationFormat) Parts(d Duration) []Part {
	var items [][]Part
	needsSign := slices.Min(d[:]) < 0
	for i, isOnClock := 0, false; i < len(d); i++ {
		hasFraction := i >= seconds && f.isNumeric(i+1)
		amount := f.amount(d, i, hasFraction)
		joinsClock := i == minutes && isOnClock &&
			(f.displays[seconds] == "always" || !f.amount(d, seconds, true).isZero())
		if !amount.isZero() || f.displays[i] == "always" || joinsClock {
			amount.negative = needsSign
			needsSign = false
			written := inUnit(strings.TrimSuffix(durationUnits[i], "s"), f.formatFor(i, hasFraction).Parts(amount))
			if last := len(items) - 1; isOnClock {
				items[last] = append(add(items[last], literal, f.number.symbols.TimeSeparator), written...)
			} else {
				items = append(items, written)
			}
			isOnClock = f.isNumeric(i)
		}
		if hasFraction {
			break
		}
	}
	if len(items) < 2 {
		return slices.Concat(items...)
	}
	style := strings.Replace(f.style, "digital", "short", 1)
	list, _ := f.host.ListFormat([]string{f.number.locale.Name}, Given{"type": "unit", "style": style})
	return list.join(items)
}

// amount returns the size of a unit, with the smaller ones as its fraction if it has one.
func (f *DurationFormat) amount(d Duration, i int, hasFraction bool) Number {
	if !hasFraction {
		return Float(math.Abs(d[i]))
	}
	sum := new(big.Int)
	for _, amount := range d[i:] {
		whole, _ := big.NewFloat(math.Abs(amount)).Int(nil)
		sum.Add(sum.Mul(sum, big.NewInt(1000)), whole)
	}
	digits := sum.String()
	return newNumber(false, digits, len(digits)-3*(len(d)-1-i))
}

func (f *DurationFormat) formatFor(i int, hasFraction bool) *NumberFormat {
	options := Given{"numberingSystem": f.number.symbols.System}
	if f.isNumeric(i) {
		options["useGrouping"] = false
	} else {
		options["style"] = "unit"
		options["unit"] = strings.TrimSuffix(durationUnits[i], "s")
		options["unitDisplay"] = f.styles[i]
	}
	if f.styles[i] == "2-digit" {
		options["minimumIntegerDigits"] = 2
	}
	if hasFraction {
		options["roundingMode"] = "trunc"
		options["maximumFractionDigits"] = 9
		if f.fractionDigits != unset {
			options["minimumFractionDigits"] = f.fractionDigits
			options["maximumFractionDigits"] = f.fractionDigits
		}
	}
	format, _ := f.host.NumberFormat([]string{f.number.locale.Name}, options)
	return format
}

// Settings returns the resolved options.
func (f *DurationFormat) Settings() []Setting {
	all := []Setting{f.number.locale.setting(), {"numberingSystem", f.number.symbols.System}, {"style", f.style}}
	for i, unit := range durationUnits {
		all = append(all, Setting{unit, f.styles[i]}, Setting{unit + "Display", f.displays[i]})
	}
	if f.fractionDigits != unset {
		all = append(all, Setting{"fractionalDigits", f.fractionDigits})
	}
	return all
}
