// Package intl formats numbers, dates and lists as browsers do for en-US.
//
// https://tc39.es/ecma402/
package intl

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Part is a piece of a formatted value, as formatToParts gives it.
type Part struct{ Type, Value string }

// Join returns the text of a formatted value.
func Join(parts []Part) string {
	var text strings.Builder
	for _, p := range parts {
		text.WriteString(p.Value)
	}
	return text.String()
}

// Unmodelled is the error for a locale or an option that browsers have and the model lacks.
type Unmodelled string

func (u Unmodelled) Error() string { return "loopsim's Intl does not model " + string(u) }

// A NumberFormat has the options of Intl.NumberFormat. A count of digits is -1 if it is not given.
type NumberFormat struct {
	Style, Notation, SignDisplay, RoundingMode string
	Currency, CurrencyDisplay, CurrencySign    string
	Unit, UnitDisplay, CompactDisplay          string
	Grouping                                   string // "always", "auto", "min2" or "false"
	StripIfInteger                             bool

	MinInteger, MinFraction, MaxFraction, MinSignificant, MaxSignificant int

	symbol       string
	compactRound bool // whole numbers, but with at least two digits
}

// Resolve fills in the defaults. It fails if the options do not fit together.
//
// https://tc39.es/ecma402/#sec-setnfdigitoptions
func (f *NumberFormat) Resolve() error {
	least := 0
	most := 3
	switch f.Style {
	case "currency":
		if f.CurrencyDisplay == "name" {
			return Unmodelled("currencyDisplay: name")
		}
		f.Currency = strings.ToUpper(f.Currency)
		f.symbol = f.Currency
		least = 2
		if unit, err := currency.ParseISO(f.Currency); err == nil {
			least, _ = currency.Standard.Rounding(unit)
			form := map[string]currency.Formatter{
				"symbol":       currency.Symbol,
				"narrowSymbol": currency.NarrowSymbol,
				"code":         currency.ISO,
			}[f.CurrencyDisplay]
			f.symbol = message.NewPrinter(language.AmericanEnglish).Sprint(form(unit))
		}
		most = least
		if f.Notation != "standard" {
			least = 0
		}
	case "percent":
		most = 0
	case "unit":
		if _, known := units[f.Unit]; !known {
			return Unmodelled("the unit " + f.Unit)
		}
	}
	f.compactRound = f.Notation == "compact" &&
		max(f.MinFraction, f.MaxFraction, f.MinSignificant, f.MaxSignificant) < 0
	if f.MinFraction < 0 {
		f.MinFraction = least
		if f.MaxFraction >= 0 {
			f.MinFraction = min(least, f.MaxFraction)
		}
	}
	if f.MaxFraction < 0 {
		f.MaxFraction = max(most, f.MinFraction)
	}
	if f.MinSignificant > 0 && f.MaxSignificant < 0 {
		f.MaxSignificant = 21
	}
	if f.Grouping == "" && f.Notation == "compact" {
		f.Grouping = "min2"
	}
	f.Grouping = cmp.Or(f.Grouping, "auto")
	return nil
}

// A decimal is 0.digits times ten to the power of point. Rounding it avoids the errors of binary fractions.
type decimal struct {
	digits []byte // with no zero at the end
	point  int
}

func decimalOf(x float64) decimal {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return decimal{[]byte(strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0")), power + 1}
}

func (d decimal) digit(i int) byte {
	if i < 0 || i >= len(d.digits) {
		return '0'
	}
	return d.digits[i]
}

// round keeps a number of digits.
func (d decimal) round(keep int, mode string, negative bool) decimal {
	if keep >= len(d.digits) || len(d.digits) == 0 {
		return d
	}
	direction, isHalf := strings.CutPrefix(strings.ToLower(mode), "half")
	up := map[string]bool{
		"expand": true,
		"ceil":   !negative,
		"floor":  negative,
		"even":   d.digit(keep-1)%2 == 1,
	}[direction]
	if tie := d.digit(keep) == '5' && keep == len(d.digits)-1; isHalf && !tie {
		up = d.digit(keep) >= '5'
	}
	kept := string(d.digits[:max(keep, 0)])
	if !up {
		return decimal{[]byte(strings.TrimRight(kept, "0")), d.point}
	}
	kept = strings.TrimRight(kept, "9")
	if kept == "" {
		return decimal{[]byte("1"), d.point + 1 - min(keep, 0)}
	}
	digits := []byte(kept)
	digits[len(digits)-1]++
	return decimal{digits, d.point}
}

// scale rounds a number, and returns it with the power of ten that its notation takes out.
func (f *NumberFormat) scale(d decimal, negative bool) (rounded decimal, power int) {
	for {
		switch magnitude := d.point - 1; {
		case len(d.digits) == 0:
			return decimal{point: 1}, 0
		case f.Notation == "compact":
			power = min(max(magnitude, 0)/3*3, 12)
		case f.Notation == "scientific":
			power = magnitude
		case f.Notation == "engineering":
			power = magnitude - (magnitude%3+3)%3
		}
		keep := d.point - power + f.MaxFraction
		if f.compactRound {
			keep = max(d.point-power, 2)
		} else if f.MaxSignificant > 0 {
			keep = f.MaxSignificant
		}
		// If rounding adds a digit, as in 999,999, the power may be another.
		rounded = d.round(keep, f.RoundingMode, negative)
		if rounded.point == d.point {
			return decimal{rounded.digits, rounded.point - power}, power
		}
		d = rounded
	}
}

func (f *NumberFormat) digitParts(d decimal) (parts []Part) {
	whole := max(d.point, f.MinInteger)
	grouped := f.Grouping != "false" && (whole > 4 || f.Grouping != "min2")
	var run []byte
	for i := d.point - whole; i < d.point; i++ {
		run = append(run, d.digit(i))
		if grouped && (d.point-i)%3 == 1 && i < d.point-1 {
			parts = append(parts, Part{"integer", string(run)}, Part{"group", ","})
			run = nil
		}
	}
	parts = append(parts, Part{"integer", string(run)})
	run = nil
	end := d.point + f.MinFraction
	if f.compactRound || f.MaxSignificant > 0 {
		end = max(f.MinSignificant, d.point)
	}
	if len(d.digits) > 0 {
		end = max(end, len(d.digits))
	}
	for i := d.point; i < end; i++ {
		run = append(run, d.digit(i))
	}
	if run == nil || f.StripIfInteger && strings.Trim(string(run), "0") == "" {
		return parts
	}
	return append(parts, Part{"decimal", "."}, Part{"fraction", string(run)})
}

// Parts formats a number.
func (f *NumberFormat) Parts(x float64) []Part {
	negative := math.Signbit(x) && !math.IsNaN(x)
	zero := false
	parts := []Part{{"nan", "NaN"}}
	if math.IsInf(x, 0) {
		parts = []Part{{"infinity", "∞"}}
	} else if !math.IsNaN(x) {
		d := decimalOf(x)
		if f.Style == "percent" {
			d.point += 2
		}
		d, power := f.scale(d, negative)
		parts = append(f.digitParts(d), f.powerParts(power)...)
		zero = len(d.digits) == 0
	}
	return f.signed(f.styled(parts), negative, zero || math.IsNaN(x))
}

func (f *NumberFormat) powerParts(power int) []Part {
	switch {
	case f.Notation == "standard" || f.Notation == "compact" && power == 0:
		return nil
	case f.Notation == "compact" && f.CompactDisplay == "long":
		return []Part{{"literal", " "}, {"compact", []string{"thousand", "million", "billion", "trillion"}[power/3-1]}}
	case f.Notation == "compact":
		return []Part{{"compact", "KMBT"[power/3-1 : power/3]}}
	case power < 0:
		return []Part{{"exponentSeparator", "E"}, {"exponentMinusSign", "-"}, {"exponentInteger", strconv.Itoa(-power)}}
	}
	return []Part{{"exponentSeparator", "E"}, {"exponentInteger", strconv.Itoa(power)}}
}

// units give the narrow, short and long names, the last two each for one and for other amounts.
var units = map[string]string{
	"percent": "%|%|%| percent| percent", "celsius": "°C|°C|°C| degree Celsius| degrees Celsius",
	"byte":     "B| byte| byte| byte| bytes",
	"kilobyte": "kB| kB| kB| kilobyte| kilobytes", "megabyte": "MB| MB| MB| megabyte| megabytes",
	"gigabyte": "GB| GB| GB| gigabyte| gigabytes",
	"meter":    "m| m| m| meter| meters", "kilometer": "km| km| km| kilometer| kilometers",
	"mile": "mi| mi| mi| mile| miles",
	"gram": "g| g| g| gram| grams", "kilogram": "kg| kg| kg| kilogram| kilograms", "liter": "L| L| L| liter| liters",
	"millisecond": "ms| ms| ms| millisecond| milliseconds", "second": "s| sec| sec| second| seconds",
	"minute": "m| min| min| minute| minutes",
	"hour":   "h| hr| hr| hour| hours", "day": "d| day| days| day| days", "week": "w| wk| wks| week| weeks",
	"month": "m| mth| mths| month| months", "year": "y| yr| yrs| year| years",
}

func (f *NumberFormat) styled(parts []Part) []Part {
	switch f.Style {
	case "percent":
		return append(parts, Part{"percentSign", "%"})
	case "currency":
		if last := f.symbol[len(f.symbol)-1]; last >= 'A' && last <= 'z' && parts[0].Type == "integer" {
			parts = slices.Insert(parts, 0, Part{"literal", "\u00a0"})
		}
		return slices.Insert(parts, 0, Part{"currency", f.symbol})
	case "unit":
		i := map[string]int{"narrow": 0, "short": 1, "long": 3}[f.UnitDisplay]
		if i > 0 && Join(parts) != "1" {
			i++
		}
		name, spaced := strings.CutPrefix(strings.Split(units[f.Unit], "|")[i], " ")
		if spaced {
			parts = append(parts, Part{"literal", " "})
		}
		return append(parts, Part{"unit", name})
	}
	return parts
}

func (f *NumberFormat) signed(parts []Part, negative, zero bool) []Part {
	switch display := f.SignDisplay; {
	case display == "never" || zero && (display == "exceptZero" || display == "negative"):
	case negative && f.Style == "currency" && f.CurrencySign == "accounting":
		return slices.Concat([]Part{{"literal", "("}}, parts, []Part{{"literal", ")"}})
	case negative:
		return slices.Insert(parts, 0, Part{"minusSign", "-"})
	case display == "always" || display == "exceptZero":
		return slices.Insert(parts, 0, Part{"plusSign", "+"})
	}
	return parts
}
