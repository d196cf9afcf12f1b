package cldr

import (
	"cmp"
	"strconv"
	"strings"
)

// Numbers is how a locale writes numbers in one numbering system.
//
// https://unicode.org/reports/tr35/tr35-numbers.html#Number_Elements
type Numbers struct {
	System string
	Digits []rune

	Decimal, Group, Minus, Plus, Percent          string
	Exponent, Approximately, Infinity, NaN        string
	CurrencyDecimal, CurrencyGroup, TimeSeparator string
	Range                                         string // a pattern of two numbers

	MinGrouping int // how many digits must precede the first separator

	DecimalPattern, PercentPattern, CurrencyPattern, AccountingPattern Pattern

	texts table
}

// A Pattern lays out a number: "0" stands for the digits, and "-", "%" and "¤" for their symbols.
type Pattern struct {
	Positive, Negative string
	OuterGroup         int // the size of each group of digits but the last, which is of three
}

// https://unicode.org/reports/tr35/tr35-numbers.html#Number_Format_Patterns
func parsePattern(text string) Pattern {
	positive, negative, _ := strings.Cut(text, ";")
	p := Pattern{Positive: outline(positive), OuterGroup: 3}
	p.Negative = cmp.Or(outline(negative), "-"+p.Positive)
	if strings.Contains(positive, ",##,") {
		p.OuterGroup = 2
	}
	return p
}

// outline puts one "0" for the digits of a pattern, and drops its quotes.
func outline(text string) string {
	if first := strings.IndexAny(text, "#0"); first >= 0 {
		text = text[:first] + "0" + text[strings.LastIndexAny(text, "#0")+1:]
	}
	return strings.ReplaceAll(text, "'", "")
}

// Latin is the numbering system of the ASCII digits.
const Latin = "latn"

// NumberingSystems returns those that have ten digits, in order.
func NumberingSystems() []string { return load(shared, "numbers").under("digits/") }

// NumbersIn is [Locale.Numbers] for one of the [NumberingSystems].
func (l *Locale) NumbersIn(system string) *Numbers {
	if usual := l.Numbers(); usual.System == system {
		return usual
	}
	return l.readNumbers(system)
}

func (l *Locale) readNumbers(system string) *Numbers {
	t := l.table("numbers")
	text := func(key string) string { return cmp.Or(t[system+"/"+key], t[Latin+"/"+key]) }
	return &Numbers{
		System:            system,
		Digits:            []rune(load(shared, "numbers")["digits/"+system]),
		Decimal:           text("decimal"),
		Group:             text("group"),
		Minus:             text("minusSign"),
		Plus:              text("plusSign"),
		Percent:           text("percentSign"),
		Exponent:          text("exponential"),
		Approximately:     text("approximatelySign"),
		Infinity:          text("infinity"),
		NaN:               text("nan"),
		CurrencyDecimal:   cmp.Or(t[system+"/currencyDecimal"], text("decimal")),
		CurrencyGroup:     cmp.Or(t[system+"/currencyGroup"], text("group")),
		TimeSeparator:     text("timeSeparator"),
		Range:             text("range"),
		MinGrouping:       must(strconv.Atoi(t["minimumGroupingDigits"])),
		DecimalPattern:    parsePattern(text("decimalPattern")),
		PercentPattern:    parsePattern(text("percentPattern")),
		CurrencyPattern:   parsePattern(text("currencyPattern")),
		AccountingPattern: parsePattern(text("accountingPattern")),
		texts:             t,
	}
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

// A Compact is how the numbers of one magnitude are shortened.
type Compact struct {
	Power int // of ten, which it takes out

	texts table
	path  string
}

// Compact returns that of the kind "short", "long" or "currency" for the numbers from a power of ten.
//
// https://unicode.org/reports/tr35/tr35-numbers.html#Compact_Number_Formats
func (n *Numbers) Compact(kind string, magnitude int) Compact {
	const largest = 20 // no locale goes further
	for m := min(magnitude, largest); m >= 3; m-- {
		for _, system := range [...]string{n.System, Latin} {
			path := system + "/" + kind + "/" + strings.Repeat("0", m)
			if text, _, _ := strings.Cut(n.texts.counted(path, Other), ";"); text == "0" {
				return Compact{}
			} else if text != "" {
				return Compact{m + 1 - strings.Count(text, "0"), n.texts, path}
			}
		}
	}
	return Compact{}
}

// Pattern returns that for a plural form, unless the number is written as usual. isOne is for the amount 1 itself.
func (c Compact) Pattern(form Form, isOne bool) (p Pattern, ok bool) {
	text := c.texts.counted(c.path, form)
	if isOne {
		text = cmp.Or(c.texts[c.path+"/1"], text)
	}
	return parsePattern(text), text != "" && text != "0"
}
