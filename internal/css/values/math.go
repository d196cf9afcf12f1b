package values

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxMagnitude keeps every sum of lengths finite. Browsers clamp at about the same size.
const maxMagnitude = 1 << 25

func limit(n float64) float64 { return max(min(n, maxMagnitude), -maxMagnitude) }

// Scale returns how many px, ms, degrees or dppx an absolute unit is, or 0.
func Scale(unit string) float64 {
	switch unit {
	case "", "px", "ms", "deg", "dppx", "x":
		return 1
	case "pt":
		return 96.0 / 72
	case "pc":
		return 16
	case "in":
		return 96
	case "cm":
		return 96 / 2.54
	case "mm":
		return 96 / 25.4
	case "q":
		return 96 / 101.6
	case "s":
		return 1000
	case "turn":
		return 360
	case "grad":
		return 0.9
	case "rad":
		return 180 / math.Pi
	case "dpi":
		return 1.0 / 96
	}
	return 0
}

// Evaluate is [Calculate] for what is known to be a number. It gives 0 for anything else.
func Evaluate(text string, base float64) float64 {
	n, _ := Calculate(text, base)
	return n
}

// Calculate computes a number with an absolute unit, or a math function. Percentages are of base.
//
// https://drafts.csswg.org/css-values-4/#math
func Calculate(text string, base float64) (float64, bool) {
	if !strings.HasSuffix(text, ")") {
		return dimension(text, base)
	}
	if strings.Count(text, "(") > MaxNesting {
		return 0, false
	}
	name, list := Function(text)
	arguments := Split(list, ',')
	if name == "round" && len(arguments) > 1 && rounding(arguments[0]) != nil {
		name = arguments[0]
		arguments = arguments[1:]
	}
	var terms []float64
	for _, argument := range arguments {
		n, ok := Sum(argument, base)
		if !ok {
			return 0, false
		}
		terms = append(terms, n)
	}
	result := apply(name, terms)
	if math.IsNaN(result) {
		return 0, false
	}
	return limit(result), true
}

func dimension(text string, base float64) (float64, bool) {
	digits, unit := CutUnit(text)
	scale := Scale(unit)
	if digits == "" || scale == 0 && unit != "%" {
		return 0, false
	}
	if unit == "%" {
		scale = base / 100
	}
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsNaN(n*scale) {
		return 0, false
	}
	return limit(n * scale), true
}

func rounding(strategy string) func(float64) float64 {
	switch strategy {
	case "round", "nearest":
		return func(n float64) float64 { return math.Floor(n + 0.5) }
	case "up":
		return math.Ceil
	case "down":
		return math.Floor
	case "to-zero":
		return math.Trunc
	}
	return nil
}

// apply returns NaN for a function that it does not know.
func apply(name string, terms []float64) float64 {
	switch count := len(terms); {
	case count == 0:
	case count == 1 && (name == "" || name == "calc" || name == "-webkit-calc"):
		return terms[0]
	case name == "min":
		return slices.Min(terms)
	case name == "max":
		return slices.Max(terms)
	case name == "clamp" && count == 3:
		return max(terms[0], min(terms[1], terms[2]))
	case name == "abs":
		return math.Abs(terms[0])
	case name == "sqrt":
		return math.Sqrt(terms[0])
	case name == "rem" && count == 2:
		return math.Mod(terms[0], terms[1])
	case name == "mod" && count == 2:
		return terms[0] - float64(terms[1]*math.Floor(terms[0]/terms[1]))
	case rounding(name) != nil:
		step := append(terms, 1)[1]
		return rounding(name)(terms[0]/step) * step
	}
	return math.NaN()
}

var spaceOperators = strings.NewReplacer("*", " * ", "/", " / ")

// Sum computes what may stand inside calc().
func Sum(expression string, base float64) (total float64, ok bool) {
	tokens := append([]string{"+"}, Split(spaceOperators.Replace(expression), ' ')...)
	var term float64
	for pair := range slices.Chunk(tokens, 2) {
		n, ok := operand(pair[len(pair)-1], base)
		switch operator := pair[0]; {
		case !ok || operator == "/" && n == 0:
			return 0, false
		case operator == "*":
			term = float64(term * n) // the conversion rules out a fused multiply-add, which only some processors have
		case operator == "/":
			term /= n
		case operator == "+":
			total += term
			term = n
		case operator == "-":
			total += term
			term = -n
		default:
			return 0, false
		}
	}
	return limit(total + term), !math.IsNaN(total + term)
}

func operand(text string, base float64) (float64, bool) {
	switch text {
	case "infinity":
		return maxMagnitude, true
	case "pi":
		return math.Pi, true
	}
	return Calculate(text, base)
}
