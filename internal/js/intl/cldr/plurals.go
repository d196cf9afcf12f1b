package cldr

import (
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
)

// Plural returns the form that goes with a number, which is given as the digits on each side of its point.
//
// https://unicode.org/reports/tr35/tr35-numbers.html#Language_Plural_Rules
func (l *Locale) Plural(whole, fraction string, ordinal bool) plural.Form {
	significant := strings.TrimRight(fraction, "0")
	i := operand(whole)
	rules := plural.Cardinal
	if ordinal {
		rules = plural.Ordinal
	}
	form := rules.MatchPlural(l.Tag, i, len(fraction), len(significant), operand(fraction), operand(significant))
	if ordinal {
		return form
	}
	// These rules changed after x/text's release.
	switch l.Language() {
	case "ca", "es", "fr", "it", "pt":
		if i != 0 && i%1e6 == 0 && fraction == "" {
			return plural.Many
		}
	case "he":
		if i == 0 && fraction != "" {
			return plural.One
		} else if form == plural.Many {
			return plural.Other
		}
	}
	return form
}

// operand keeps of a long number what rules can ask: its last digits, and that it is large.
func operand(digits string) int {
	const kept = 7
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > kept {
		digits = "1" + digits[len(digits)-kept:]
	}
	n, _ := strconv.Atoi(digits)
	return n
}
