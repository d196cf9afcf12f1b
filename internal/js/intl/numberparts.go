package intl

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// Parts formats a number.
//
// https://tc39.es/ecma402/#sec-partitionnumberpattern
func (f *NumberFormat) Parts(n Number) []Part {
	parts, form := f.withoutName(n, false)
	return f.withName(parts, form)
}

// withoutName formats a number but for the name of its unit or currency, and returns the form that the name takes.
func (f *NumberFormat) withoutName(n Number, isRough bool) ([]Part, cldr.Form) {
	if f.style == "percent" {
		n = n.shift(2)
	}
	switch {
	case n.nan:
		return f.layOut(f.signed(f.pattern(), n, isRough), add(nil, "nan", f.symbols.NaN)), cldr.Other
	case n.infinite:
		return f.layOut(f.signed(f.pattern(), n, isRough), add(nil, "infinity", f.symbols.Infinity)), cldr.Other
	}
	written, power := f.scale(n)
	p := f.pattern()
	if f.notation == "compact" {
		form := f.locale.Cardinal().Select(written.amount(0))
		isOne := written.whole+written.fraction == "1" && !written.negative
		if short, ok := f.compact(written.point+power-1).Pattern(form, isOne); ok {
			p = short
		}
	}
	parts := f.layOut(f.signed(p, written.Number, isRough), f.withExponent(f.digitParts(written), power))
	switch {
	case !f.hasName():
		return parts, cldr.Other
	case f.notation == "compact": // BROWSERS: Chromium goes by the amount before it is shortened.
		return parts, f.locale.Cardinal().Select(f.digits.write(n).amount(0))
	}
	return parts, f.locale.Cardinal().Select(written.amount(power))
}

// hasPercentSign reports whether the pattern has one. Compact patterns have none, so there it is written as a unit.
func (f *NumberFormat) hasPercentSign() bool {
	return (f.style == "percent" || f.unit == "percent" && f.unitDisplay != "long") && f.notation != "compact"
}

func (f *NumberFormat) hasName() bool {
	return f.currencyDisplay == "name" || (f.style == "unit" || f.style == "percent") && !f.hasPercentSign()
}

func (f *NumberFormat) withName(parts []Part, form cldr.Form) []Part {
	switch {
	case !f.hasName():
		return parts
	case f.style == "currency":
		return surround(f.locale.CurrencyAmount(f.currency, form), "currency", parts)
	}
	return surround(f.locale.Unit(cmp.Or(f.unit, "percent"), cmp.Or(f.unitDisplay, "short"), form), "unit", parts)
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
	case "compact":
		return f.compact(magnitude).Power
	}
	return 0
}

func (f *NumberFormat) compact(magnitude int) cldr.Compact {
	if f.currencySymbol != "" {
		return f.symbols.Compact("currency", magnitude)
	}
	return f.symbols.Compact(f.compactDisplay, magnitude)
}

// https://tc39.es/ecma402/#sec-partitionnotationsubpattern
func (f *NumberFormat) withExponent(parts []Part, power int) []Part {
	if f.notation == "standard" || f.notation == "compact" {
		return parts
	}
	parts = add(parts, "exponentSeparator", f.symbols.Exponent)
	if power < 0 {
		parts = addWord(parts, "exponentMinusSign", f.symbols.Minus)
	}
	return add(parts, "exponentInteger", f.symbols.Localize(strconv.Itoa(max(power, -power))))
}

func (f *NumberFormat) digitParts(n numeral) (parts []Part) {
	s := f.symbols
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
			size := (len(rest)-4)%f.pattern().OuterGroup + 1
			parts = add(add(parts, "integer", s.Localize(rest[:size])), "group", s.Group)
			rest = rest[size:]
		}
	}
	parts = add(parts, "integer", s.Localize(rest))
	if n.fraction == "" {
		return parts
	}
	return add(add(parts, "decimal", s.Decimal), "fraction", s.Localize(n.fraction))
}

func (f *NumberFormat) pattern() cldr.Pattern {
	switch {
	case f.hasPercentSign():
		return f.symbols.PercentPattern
	case f.currencySymbol != "" && f.currencySign == "accounting":
		return f.symbols.AccountingPattern
	case f.currencySymbol != "":
		return f.symbols.CurrencyPattern
	}
	return f.symbols.DecimalPattern
}

// signed returns the side of a pattern for a rounded number, with "+" or "-" for its sign, and "~" if it is rough.
//
// https://tc39.es/ecma402/#sec-getnumberformatpattern
func (f *NumberFormat) signed(p cldr.Pattern, n Number, isRough bool) string {
	sign := f.sign(n)
	marks := sign
	if isRough {
		marks = "~" + sign
	}
	if sign == "-" || marks != "" && strings.Contains(p.Negative, "-") {
		return strings.Replace(p.Negative, "-", marks, 1)
	}
	return marks + p.Positive
}

func (f *NumberFormat) sign(n Number) string {
	switch display := f.signDisplay; {
	case display == "never" || (n.isZero() || n.nan) && (display == "exceptZero" || display == "negative"):
	case n.negative:
		return "-"
	case display == "always" || display == "exceptZero":
		return "+"
	}
	return ""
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
	kindOfPercent := "percentSign"
	if f.style == "unit" {
		kindOfPercent = "unit"
	}
	parts := make([]Part, 0, len(body)+3)
	for {
		i := strings.IndexAny(pattern, "0-+~%¤")
		if i < 0 {
			return f.addText(parts, pattern)
		}
		parts = f.addText(parts, pattern[:i])
		symbol, size := utf8.DecodeRuneInString(pattern[i:])
		pattern = pattern[i+size:]
		switch symbol {
		case '0':
			parts = append(parts, body...)
		case '-':
			parts = addWord(parts, "minusSign", f.symbols.Minus)
		case '+':
			parts = addWord(parts, "plusSign", f.symbols.Plus)
		case '%':
			parts = addWord(parts, kindOfPercent, f.symbols.Percent)
		case '~':
			parts = addWord(parts, "approximatelySign", f.symbols.Approximately)
		case '¤':
			parts = addWord(parts, "currency", f.currencySymbol)
		}
	}
}

// addText appends what a pattern has between its symbols.
func (f *NumberFormat) addText(parts []Part, text string) []Part {
	if f.notation == "compact" && strings.ContainsFunc(text, unicode.IsLetter) {
		return addWord(parts, "compact", text)
	}
	return add(parts, literal, text)
}
