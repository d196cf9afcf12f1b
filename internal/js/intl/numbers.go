package intl

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A NumberFormat formats numbers.
//
// https://tc39.es/ecma402/#numberformat-objects
type NumberFormat struct {
	locale  *resolved
	symbols *cldr.Numbers
	digits  digitOptions

	style, notation, compactDisplay, signDisplay string
	currency, currencyDisplay, currencySign      string
	unit, unitDisplay                            string
	grouping                                     string // "always", "auto", "min2" or ""

	currencySymbol string
}

var currencyCode = lazy.Regexp(`^[A-Za-z]{3}$`)

// NumberFormat makes one for the first of some locales that has data.
//
// https://tc39.es/ecma402/#sec-intl.numberformat
func (h *Host) NumberFormat(locales []string, options Options) (*NumberFormat, error) {
	r := read("NumberFormat", options)
	f := &NumberFormat{locale: h.resolve(locales, r)}
	f.symbols = f.locale.numbers(r)
	f.readStyle(r)
	f.notation = r.choice("notation", notations)
	least, most := 0, 3
	if f.style == "currency" && f.notation == "standard" {
		least = cldr.CurrencyDigits(f.currency)
		most = least
	} else if f.style == "percent" {
		most = 0
	}
	f.digits = readDigitOptions(r, least, most, f.notation == "compact")
	f.compactDisplay = r.choice("compactDisplay", "short long")
	f.grouping = readGrouping(r, f.notation)
	f.signDisplay = r.choice("signDisplay", "auto never always exceptZero negative")
	if r.err != nil {
		return nil, r.err
	}
	if f.style == "currency" {
		f.loadCurrency()
	}
	return f, nil
}

const notations = "standard compact scientific engineering"

// https://tc39.es/ecma402/#sec-setnumberformatunitoptions
func (f *NumberFormat) readStyle(r *reader) {
	f.style = r.choice("style", "decimal percent currency unit")
	currency, given := r.Text("currency")
	if given && !currencyCode().MatchString(currency) {
		r.fail(RangeError("Invalid currency code : " + currency))
	} else if !given && f.style == "currency" {
		r.fail(TypeError("Currency code is required with currency style."))
	}
	currencyDisplay := r.choice("currencyDisplay", "symbol narrowSymbol code name")
	currencySign := r.choice("currencySign", "standard accounting")
	unit, given := r.Text("unit")
	if given && !isUnit(unit) {
		r.fail(RangeError("Invalid unit argument for Intl.NumberFormat() '" + unit + "'"))
	} else if !given && f.style == "unit" {
		r.fail(TypeError("Unit is required with unit style."))
	}
	unitDisplay := r.choice("unitDisplay", "short narrow long")
	switch f.style {
	case "currency":
		f.currency = strings.ToUpper(currency)
		f.currencyDisplay = currencyDisplay
		f.currencySign = currencySign
	case "unit":
		f.unit = unit
		f.unitDisplay = unitDisplay
	}
}

// https://tc39.es/ecma402/#sec-iswellformedunitidentifier
func isUnit(name string) bool {
	units := cldr.Units()
	dividend, divisor, isCompound := strings.Cut(name, "-per-")
	return slices.Contains(units, dividend) && (!isCompound || slices.Contains(units, divisor))
}

// https://tc39.es/ecma402/#sec-getbooleanorstringnumberformatoption
func readGrouping(r *reader, notation string) string {
	switch r.flag("useGrouping") {
	case "false":
		return ""
	case "true":
		if text := r.choice("useGrouping", "always auto min2 true false"); text != "false" {
			return strings.Replace(text, "true", "always", 1)
		}
	}
	if notation == "compact" {
		return "min2"
	}
	return "auto"
}

func (f *NumberFormat) loadCurrency() {
	f.symbols = f.locale.ForCurrency(*f.symbols, f.currency)
	switch f.currencyDisplay {
	case "symbol", "narrowSymbol":
		f.currencySymbol = f.locale.CurrencySymbol(f.currency, f.currencyDisplay == "narrowSymbol")
	case "code":
		f.currencySymbol = f.currency
	}
}

// Settings returns the resolved options.
func (f *NumberFormat) Settings() []Setting {
	var grouping any = f.grouping
	if f.grouping == "" {
		grouping = false
	}
	compactDisplay := ""
	if f.notation == "compact" {
		compactDisplay = f.compactDisplay
	}
	return slices.Concat([]Setting{
		f.locale.setting(),
		{"numberingSystem", f.symbols.System},
		{"style", f.style},
		{"currency", f.currency},
		{"currencyDisplay", f.currencyDisplay},
		{"currencySign", f.currencySign},
		{"unit", f.unit},
		{"unitDisplay", f.unitDisplay},
	}, f.digits.counts(), []Setting{
		{"useGrouping", grouping},
		{"notation", f.notation},
		{"compactDisplay", compactDisplay},
		{"signDisplay", f.signDisplay},
	}, f.digits.rounding())
}
