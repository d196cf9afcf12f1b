package cldr

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Form is a category of the plural.
type Form string

// The forms that code asks for by name.
const (
	One   Form = "one"
	Other Form = "other"
)

// An Amount is a number as it is written: the digits on each side of its point, and the power of ten that a compact
// notation has taken out of them.
type Amount struct {
	Whole, Fraction string
	Power           int
}

// PluralRules pick the form that goes with an amount.
//
// https://unicode.org/reports/tr35/tr35-numbers.html#Language_Plural_Rules
type PluralRules []pluralRule

// A pluralRule holds if all the relations of one of its conditions do.
type pluralRule struct {
	form       Form
	conditions [][]relation
}

type relation struct {
	operand   byte
	modulus   int // or 0
	isNegated bool
	ranges    [][2]int
}

func (l *Locale) readPluralRules(kind string) (rules PluralRules) {
	for _, form := range []Form{"zero", One, "two", "few", "many"} {
		text := l.table("plurals")[kind+"/"+string(form)]
		if text == "" {
			continue
		}
		rule := pluralRule{form: form}
		for condition := range strings.SplitSeq(text, " or ") {
			var relations []relation
			for text := range strings.SplitSeq(condition, " and ") {
				relations = append(relations, parseRelation(text))
			}
			rule.conditions = append(rule.conditions, relations)
		}
		rules = append(rules, rule)
	}
	return rules
}

// parseRelation reads one such as "n % 100 != 3..10,13".
func parseRelation(text string) relation {
	words := strings.Fields(text)
	r := relation{operand: text[0], isNegated: words[len(words)-2] == "!="}
	if words[1] == "%" {
		r.modulus = must(strconv.Atoi(words[2]))
	}
	for span := range strings.SplitSeq(words[len(words)-1], ",") {
		low, high, _ := strings.Cut(span, "..")
		r.ranges = append(r.ranges, [2]int{must(strconv.Atoi(low)), must(strconv.Atoi(cmp.Or(high, low)))})
	}
	return r
}

// Forms returns those that the rules can pick.
func (rules PluralRules) Forms() (forms []Form) {
	for _, rule := range rules {
		forms = append(forms, rule.form)
	}
	return append(forms, Other)
}

// Select returns the form for an amount.
func (rules PluralRules) Select(a Amount) Form {
	if a.Power > 0 {
		padded := a.Fraction + strings.Repeat("0", max(a.Power-len(a.Fraction), 0))
		a.Whole, a.Fraction = a.Whole+padded[:a.Power], padded[a.Power:]
	}
	for _, rule := range rules {
		for _, relations := range rule.conditions {
			if !slices.ContainsFunc(relations, a.breaks) {
				return rule.form
			}
		}
	}
	return Other
}

func (a Amount) breaks(r relation) bool {
	x := a.operand(r.operand)
	if r.modulus != 0 {
		x %= r.modulus
	}
	isWhole := r.operand != 'n' || a.operand('t') == 0
	isIn := isWhole && slices.ContainsFunc(r.ranges, func(span [2]int) bool { return span[0] <= x && x <= span[1] })
	return isIn == r.isNegated
}

// https://unicode.org/reports/tr35/tr35-numbers.html#Operands
func (a Amount) operand(letter byte) int {
	switch letter {
	case 'n', 'i':
		return lastDigits(a.Whole)
	case 'v':
		return len(a.Fraction)
	case 'f':
		return lastDigits(a.Fraction)
	case 't':
		return lastDigits(strings.TrimRight(a.Fraction, "0"))
	}
	return a.Power
}

// lastDigits keeps of a long number what rules can ask: its end, and that it is large.
func lastDigits(digits string) int {
	const kept = 7
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > kept {
		digits = "1" + digits[len(digits)-kept:]
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// RangeForm returns the form of a range, from those of its ends.
func (l *Locale) RangeForm(start, end Form) Form {
	return cmp.Or(Form(l.table("plurals")["range/"+string(start)+"/"+string(end)]), Other)
}
