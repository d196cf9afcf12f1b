package cldr

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Currencies returns the codes of those that have names, in order.
func Currencies() []string {
	return slices.DeleteFunc(English().table("currencyNames").under(""), func(path string) bool {
		return strings.Contains(path, "/")
	})
}

// CurrencyDigits returns how many digits a currency has after the decimal separator.
func CurrencyDigits(code string) int {
	return must(strconv.Atoi(cmp.Or(load(shared, "numbers")["fractions/"+code], "2")))
}

// CurrencySymbol returns the symbol of a currency, or its code if it has none.
func (l *Locale) CurrencySymbol(code string, narrow bool) string {
	t := l.table("currencies")
	if narrow {
		return cmp.Or(t[code+"/narrow"], t[code+"/symbol"], code)
	}
	return cmp.Or(t[code+"/symbol"], code)
}

// ForCurrency returns how to write amounts of a currency, which may have a pattern and separators of its own.
func (l *Locale) ForCurrency(n Numbers, code string) *Numbers {
	t := l.table("currencies")
	n.Decimal = cmp.Or(t[code+"/decimal"], n.CurrencyDecimal)
	n.Group = cmp.Or(t[code+"/group"], n.CurrencyGroup)
	if text := t[code+"/pattern"]; text != "" {
		n.CurrencyPattern = parsePattern(text)
		n.AccountingPattern = n.CurrencyPattern
	}
	return &n
}

// CurrencyName returns that of a currency, or "".
func (l *Locale) CurrencyName(code string) string { return l.table("currencyNames")[code] }

// CurrencyAmount returns the pattern for an amount with the name of its currency.
func (l *Locale) CurrencyAmount(code string, form Form) string {
	name := cmp.Or(l.table("currencyNames").counted(code, form), l.CurrencyName(code), code)
	return strings.Replace(l.table("numbers").counted("currencyName", form), "{1}", name, 1)
}
