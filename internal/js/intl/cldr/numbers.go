package cldr

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Numbers is how a locale writes numbers in one numbering system.
type Numbers struct {
	System string
	Digits []rune

	Decimal, Group, Minus, Plus, Percent string
	CurrencyDecimal, CurrencyGroup       string

	MinGrouping int // how many digits must precede the first separator
	OuterGroup  int // the size of each group but the last, which is of three

	PercentPattern, CurrencyPattern, AccountingPattern Pattern
}

// A Pattern lays out a number: "0" stands for the digits, and "-", "%" and "¤" for their symbols.
type Pattern struct{ Positive, Negative string }

// Latin is the numbering system of the ASCII digits.
const Latin = "latn"

func (l *Locale) readNumbers() *Numbers { return l.numbersIn(l.usualSystem()) }

func (l *Locale) usualSystem() string {
	if l.Language() == "ar" { // for which x/text is out of date
		if slices.Contains(strings.Fields("ar ar-AE ar-DZ ar-EH ar-LY ar-MA ar-TN"), l.Name) {
			return Latin
		}
		return "arab"
	}
	if zero := message.NewPrinter(l.Tag).Sprint(number.Decimal(0)); zero != "0" {
		for _, system := range NumberingSystems() {
			if string(digitsOf(system)[0]) == zero {
				return system
			}
		}
	}
	return Latin
}

// NumbersIn is [Locale.Numbers] for one of the [NumberingSystems].
func (l *Locale) NumbersIn(system string) *Numbers {
	if usual := l.Numbers(); usual.System == system {
		return usual
	}
	return l.numbersIn(system)
}

func (l *Locale) numbersIn(system string) *Numbers {
	n := &Numbers{System: system, Digits: digitsOf(system), Percent: "%", MinGrouping: 1}
	symbols := strings.FieldsFunc(l.recent.FormatNumber(-1234567.5, 1), unicode.IsDigit)
	n.Minus = symbols[0]
	n.Group = symbols[1]
	n.Decimal = symbols[len(symbols)-1]
	for x := 1e3; x < 1e6 && !strings.Contains(l.recent.FormatNumber(x, 0), n.Group); x *= 10 {
		n.MinGrouping++
	}

	pattern := func(format func(float64) string) Pattern {
		marks := strings.NewReplacer("1", "0", n.Minus, "-")
		return Pattern{marks.Replace(format(1)), marks.Replace(format(-1))}
	}
	n.PercentPattern = pattern(func(x float64) string {
		return strings.Replace(l.recent.FormatPercent(x, 0), "٪", "%", 1)
	})
	n.CurrencyPattern = pattern(func(x float64) string { return l.recent.FormatCurrency(x, 0, "¤") })
	n.AccountingPattern = pattern(func(x float64) string { return l.recent.FormatAccounting(x, 0, "¤") })

	old := printerIn(l.Tag, system)
	sample := old.Sprint(number.Decimal(-1234567.5))
	n.OuterGroup = 3
	if groups := strings.FieldsFunc(sample, isNotDigit); len(groups) > 2 && len([]rune(groups[1])) == 2 {
		n.OuterGroup = 2
	}
	if strings.HasPrefix(system, "arab") { // these have symbols of their own
		old = printerIn(language.Make(l.Language()), system)
		symbols = strings.FieldsFunc(old.Sprint(number.Decimal(-1234567.5)), unicode.IsDigit)
		n.Minus = symbols[0]
		n.Group = symbols[1]
		n.Decimal = symbols[len(symbols)-1]
		n.AccountingPattern = n.CurrencyPattern
		n.Percent = strings.TrimFunc(old.Sprint(number.Percent(1)), isDigitOrSpace)
		marks := strings.NewReplacer("\u200e", "")
		n.PercentPattern = Pattern{marks.Replace(n.PercentPattern.Positive), marks.Replace(n.PercentPattern.Negative)}
	}
	n.Plus = strings.NewReplacer("-", "+", "−", "+").Replace(n.Minus)

	n.CurrencyDecimal = n.Decimal
	n.CurrencyGroup = n.Group
	switch l.Name {
	case "de-AT":
		n.CurrencyGroup = "."
	case "fr-CH":
		n.CurrencyDecimal = "."
	}
	return n
}

func isNotDigit(r rune) bool     { return !unicode.IsDigit(r) }
func isDigitOrSpace(r rune) bool { return unicode.IsDigit(r) || unicode.IsSpace(r) }

func printerIn(tag language.Tag, system string) *message.Printer {
	tag, _ = tag.SetTypeForKey("nu", system)
	return message.NewPrinter(tag)
}

// NumberingSystems returns those whose digits are known, in order.
func NumberingSystems() []string {
	return strings.Fields(`adlm ahom arab arabext bali beng bhks brah cakm cham deva fullwide gonm gujr guru hanidec
		hmng java kali khmr knda lana lanatham laoo latn lepc limb mathbold mathdbl mathmono mathsanb mathsans mlym
		modi mong mroo mtei mymr mymrshan mymrtlng newa nkoo olck orya osma saur shrd sind sinh sora sund takr talu
		tamldec telu thai tibt tirh vaii wara`)
}

func digitsOf(system string) []rune {
	switch system {
	case Latin:
		return []rune("0123456789")
	case "hanidec": // the one whose digits are not neighbours in Unicode
		return []rune("〇一二三四五六七八九")
	}
	digits := number.Decimal(123456789, number.NoSeparator(), number.MinIntegerDigits(10))
	return []rune(printerIn(language.English, system).Sprint(digits))
}

// Localize replaces the ASCII digits of a text.
func (n *Numbers) Localize(text string) string {
	if n.System == Latin {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return n.Digits[r-'0']
		}
		return r
	}, text)
}

// CurrencySymbol returns the symbol of a currency, or its code if it has none.
func (l *Locale) CurrencySymbol(code string, narrow bool) string {
	if unit, err := currency.ParseISO(code); narrow && err == nil {
		if symbol := message.NewPrinter(l.Tag).Sprint(currency.NarrowSymbol(unit)); symbol != code {
			return symbol
		}
	}
	before, after, _ := strings.Cut(l.recent.FormatCurrency(1, 0, "¤"), "¤")
	symbol := strings.TrimPrefix(l.recent.FormatCurrency(1, 0, code), before)
	return strings.Trim(strings.TrimSuffix(symbol, after), "\u00a0")
}

// CurrencyDigits returns how many digits a currency has after the decimal separator.
func CurrencyDigits(code string) int {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return 2
	}
	digits, _ := currency.Standard.Rounding(unit)
	return digits
}
