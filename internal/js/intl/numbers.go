package intl

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A NumberFormat formats numbers.
//
// https://tc39.es/ecma402/#numberformat-objects
type NumberFormat struct {
	host    *Host
	locale  *resolved
	symbols *cldr.Numbers
	digits  digitOptions

	style, notation, compactDisplay, signDisplay string
	currency, currencyDisplay, currencySign      string
	unit, unitDisplay                            string
	grouping                                     string // "always", "auto", "min2" or ""

	currencySymbol string
	compacts       []compact
}

var currencyCode = lazy.Regexp(`^[A-Za-z]{3}$`)

// NumberFormat makes one for the first of some locales that has data.
//
// https://tc39.es/ecma402/#sec-intl.numberformat
func (h *Host) NumberFormat(locales []string, options Options) (*NumberFormat, error) {
	r := read("NumberFormat", options)
	f := &NumberFormat{host: h, locale: h.resolve(locales, r)}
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
	f.loadWords()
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

func (f *NumberFormat) loadWords() {
	l := f.locale.Locale
	switch f.currencyDisplay {
	case "symbol", "narrowSymbol":
		f.currencySymbol = l.CurrencySymbol(f.currency, f.currencyDisplay == "narrowSymbol")
	case "name":
		f.host.lacks("names of currencies", l)
	case "code":
		f.currencySymbol = f.currency
	}
	if f.style == "unit" && !l.IsAmerican() {
		f.host.lacks("names of units", l)
	}
	if f.notation == "compact" {
		f.compacts = f.host.compacts(l, f.compactDisplay == "long" && f.currencySymbol == "")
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

// Parts formats a number.
//
// https://tc39.es/ecma402/#sec-partitionnumberpattern
func (f *NumberFormat) Parts(n Number) []Part {
	if f.style == "percent" {
		n = n.shift(2)
	}
	var body []Part
	isOne := false
	switch {
	case n.nan:
		body = add(nil, "nan", "NaN")
	case n.infinite:
		body = add(nil, "infinity", "∞")
	default:
		written, power := f.scale(n)
		n = written.Number
		body = f.withPower(written, power)
		isOne = power == 0 && written.whole+written.fraction == "1"
	}
	parts := f.layOut(f.pattern(n), body)
	switch {
	case f.style == "unit":
		return withWord(parts, "unit", unitName(f.unit, f.unitDisplay, isOne))
	case f.currencyDisplay == "name":
		return withWord(parts, "currency", " "+f.currency)
	}
	return parts
}

// withWord appends a word, which may start with a space.
func withWord(parts []Part, kind, word string) []Part {
	bare := strings.TrimLeftFunc(word, unicode.IsSpace)
	return add(add(parts, literal, word[:len(word)-len(bare)]), kind, bare)
}

// scale rounds a number, and returns it with the power of ten that its notation takes out.
//
// https://tc39.es/ecma402/#sec-computeexponent
func (f *NumberFormat) scale(n Number) (written numeral, power int) {
	power = f.powerFor(n.point - 1)
	written = f.digits.write(n.shift(-power))
	// If rounding adds a digit, as in 999,999, the power may be another.
	if next := f.powerFor(written.point + power - 1); next != power && !written.isZero() {
		return f.digits.write(n.shift(-next)), next
	}
	return written, power
}

func (f *NumberFormat) powerFor(magnitude int) int {
	switch f.notation {
	case "scientific":
		return magnitude
	case "engineering":
		return magnitude - (magnitude%3+3)%3
	}
	return compactFor(f.compacts, magnitude).power
}

// https://tc39.es/ecma402/#sec-partitionnotationsubpattern
func (f *NumberFormat) withPower(n numeral, power int) []Part {
	parts := f.digitParts(n)
	switch {
	case f.notation == "standard" || f.notation == "compact" && power == 0:
		return parts
	case f.notation == "compact":
		form := f.locale.Plural(n.whole, n.fraction, false)
		before, word, hasDigits := strings.Cut(compactFor(f.compacts, n.point+power-1).pattern(form), "0")
		if !hasDigits {
			return add(nil, "compact", before)
		}
		return withWord(parts, "compact", strings.TrimLeft(word, "0"))
	}
	parts = add(parts, "exponentSeparator", exponentSign(f.locale.Language()))
	if power < 0 {
		parts = addSign(parts, "exponentMinusSign", f.symbols.Minus)
	}
	return add(parts, "exponentInteger", f.symbols.Localize(strconv.Itoa(max(power, -power))))
}

func exponentSign(language string) string {
	switch language {
	case "sv", "et", "lt":
		return "×10^"
	case "el", "sk", "sl":
		return "e"
	case "uk":
		return "Е"
	}
	return "E"
}

func (f *NumberFormat) digitParts(n numeral) (parts []Part) {
	s := f.symbols
	group, decimal := s.Group, s.Decimal
	if f.style == "currency" {
		group, decimal = s.CurrencyGroup, s.CurrencyDecimal
	}
	least := s.MinGrouping
	switch f.grouping {
	case "always":
		least = 1
	case "min2":
		least = max(least, 2)
	}
	rest := n.whole
	if f.grouping != "" && len(rest) >= 3+least {
		for len(rest) > 3 {
			size := (len(rest)-4)%s.OuterGroup + 1
			parts = add(add(parts, "integer", s.Localize(rest[:size])), "group", group)
			rest = rest[size:]
		}
	}
	parts = add(parts, "integer", s.Localize(rest))
	if n.fraction == "" {
		return parts
	}
	return add(add(parts, "decimal", decimal), "fraction", s.Localize(n.fraction))
}

// pattern returns that of a rounded number, with "+" or "-" for its sign.
//
// https://tc39.es/ecma402/#sec-getnumberformatpattern
func (f *NumberFormat) pattern(n Number) string {
	p := cldr.Pattern{Positive: "0", Negative: "-0"}
	switch {
	case f.style == "percent":
		p = f.symbols.PercentPattern
	case f.currencySymbol != "" && f.currencySign == "accounting":
		p = f.symbols.AccountingPattern
	case f.currencySymbol != "":
		p = f.symbols.CurrencyPattern
	}
	switch display := f.signDisplay; {
	case display == "never" || (n.isZero() || n.nan) && (display == "exceptZero" || display == "negative"):
	case n.negative:
		return p.Negative
	case display == "auto" || display == "negative":
	case strings.Contains(p.Negative, "-"):
		return strings.Replace(p.Negative, "-", "+", 1)
	default:
		return "+" + p.Positive
	}
	return p.Positive
}

func (f *NumberFormat) layOut(pattern string, body []Part) []Part {
	// A symbol of letters is kept apart from the digits.
	first, _ := utf8.DecodeRuneInString(f.currencySymbol)
	last, _ := utf8.DecodeLastRuneInString(f.currencySymbol)
	if body[0].Type == "integer" && !unicode.IsSymbol(last) {
		pattern = strings.Replace(pattern, "¤0", "¤\u00a00", 1)
	}
	if body[0].Type == "integer" && !unicode.IsSymbol(first) {
		pattern = strings.Replace(pattern, "0¤", "0\u00a0¤", 1)
	}
	parts := make([]Part, 0, len(body)+3)
	for _, r := range pattern {
		switch r {
		case '0':
			parts = append(parts, body...)
		case '-':
			parts = addSign(parts, "minusSign", f.symbols.Minus)
		case '+':
			parts = addSign(parts, "plusSign", f.symbols.Plus)
		case '%':
			parts = addSign(parts, "percentSign", f.symbols.Percent)
		case '¤':
			parts = addSign(parts, "currency", f.currencySymbol)
		default:
			parts = add(parts, literal, string(r))
		}
	}
	return parts
}

// addSign appends a symbol, with the marks of direction around it as literals.
func addSign(parts []Part, kind, symbol string) []Part {
	bare := strings.Trim(symbol, "\u200e\u200f\u061c")
	before, after, _ := strings.Cut(symbol, bare)
	return add(add(add(parts, literal, before), kind, bare), literal, after)
}
