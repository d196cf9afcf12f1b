package values

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A linear is a sum of multiples, by unit. A function that cannot be worked out yet counts as a unit.
type linear map[string]float64

// SerializeMath returns calc(), min(), max() or clamp() as a script reads it back. What is odder stays as it is.
//
// https://drafts.csswg.org/css-values-4/#calc-serialize
func SerializeMath(function string) string {
	sum := linearOf(strings.ToLower(function))
	if sum == nil {
		return function
	}
	text := sum.String()
	if sum[text] == 1 {
		return text // it is one function
	}
	return "calc(" + text + ")"
}

// linearOf returns nil for an operand that it does not know.
func linearOf(operand string) linear {
	if !strings.HasSuffix(operand, ")") {
		return linearOfDimension(operand)
	}
	name, list := Function(operand)
	switch name {
	case "", "calc":
		return linearOfSum(list)
	case "min", "max", "clamp":
		return linearOfComparison(name, Split(list, ','))
	}
	return nil
}

func linearOfDimension(text string) linear {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	unit := text[len(digits):]
	n, err := strconv.ParseFloat(digits, 64)
	n = cmp.Or(n, 0) // a written -0 is 0
	switch {
	case err != nil:
		return nil
	case slices.Contains([]string{"pt", "pc", "in", "cm", "mm", "q"}, unit):
		return linear{"px": n * Scale(unit)}
	case unit == "turn" || unit == "rad" || unit == "grad":
		return linear{"deg": n * Scale(unit)}
	case unit == "ms":
		return linear{"s": n / Scale("s")}
	}
	return linear{unit: n}
}

func linearOfSum(expression string) linear {
	total := linear{}
	var term linear
	for pair := range slices.Chunk(append([]string{"+"}, Split(spaceOperators.Replace(expression), ' ')...), 2) {
		next := linearOf(pair[len(pair)-1])
		switch operator := pair[0]; {
		case next == nil:
			return nil
		case operator == "+":
			total.add(term)
			term = next
		case operator == "-":
			total.add(term)
			term = next.times(-1)
		case operator == "*" && term.isNumber():
			term = next.times(term[""])
		case operator == "*" && next.isNumber():
			term = term.times(next[""])
		case operator == "/" && next.isNumber() && next[""] != 0:
			term = term.times(1 / next[""])
		default:
			return nil
		}
	}
	total.add(term)
	return total
}

func linearOfComparison(name string, arguments []string) linear {
	var texts, units []string
	var terms []float64
	for _, argument := range arguments {
		sum := linearOfSum(argument)
		if sum == nil {
			return nil
		}
		texts = append(texts, sum.String())
		units = slices.AppendSeq(units, maps.Keys(sum))
		terms = slices.AppendSeq(terms, maps.Values(sum))
	}
	// What percentages refer to may be negative, so they cannot be compared.
	if units = slices.Compact(units); len(units) == 1 && units[0] != "%" && !strings.HasSuffix(units[0], ")") {
		return linear{units[0]: apply(name, terms)}
	}
	return linear{name + "(" + strings.Join(texts, ", ") + ")": 1}
}

func (l linear) isNumber() bool {
	_, has := l[""]
	return has && len(l) == 1
}

func (l linear) add(other linear) {
	for unit, n := range other {
		if sum, has := l[unit]; has {
			n += sum // a lone -0 keeps its sign
		}
		l[unit] = n
	}
}

func (l linear) times(factor float64) linear {
	for unit := range l {
		l[unit] *= factor
	}
	return l
}

// String has the number first, then the percentage, the dimensions by their units, and the functions.
//
// https://drafts.csswg.org/css-values-4/#sort-a-calculations-children
func (l linear) String() string {
	functions := func(unit string) int { return min(strings.Count(unit, "("), 1) }
	order := func(a, b string) int { return cmp.Or(functions(a)-functions(b), strings.Compare(a, b)) }
	var text strings.Builder
	for i, unit := range slices.SortedFunc(maps.Keys(l), order) {
		n := l[unit]
		if i > 0 && math.Signbit(n) {
			text.WriteString(" - ")
			n = math.Abs(n)
		} else if i > 0 {
			text.WriteString(" + ")
		}
		switch {
		case functions(unit) == 0:
			text.WriteString(FormatNumber(n) + unit)
		case n == 1:
			text.WriteString(unit)
		default:
			text.WriteString(FormatNumber(n) + " * " + unit)
		}
	}
	return text.String()
}
