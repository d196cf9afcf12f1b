package grammar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// isOfType judges a component against a type that is defined in prose. isBasic is false for any other type.
func (c component) isOfType(t *Term) (fits, isBasic bool) {
	isName := c.token == css.IdentToken
	switch t.name {
	case "ident", "ident-token":
		return isName, true
	case "custom-ident":
		return isName && !IsWideKeyword(c.text) && c.text != "default", true
	case "dashed-ident", "custom-property-name":
		return isName && strings.HasPrefix(c.text, "--"), true
	case "string":
		return c.token == css.StringToken, true
	case "url-token":
		return c.token == css.URLToken, true
	case "hex-color":
		isHex := c.token == css.HashToken && strings.Trim(c.text[1:], "0123456789abcdef") == ""
		return isHex && slices.Contains([]int{3, 4, 6, 8}, len(c.text)-1), true
	case "zero":
		return c.token == css.NumberToken && c.number == 0, true
	case "integer":
		return c.text != fractional && c.isNumeric(t, number, false), true
	case "length-percentage", "angle-percentage", "time-percentage":
		return c.isNumeric(t, quantity(strings.TrimSuffix(t.name, "-percentage")), true), true
	case "number", "percentage", "length", "angle", "time", "frequency", "resolution", "flex":
		return c.isNumeric(t, quantity(t.name), false), true
	}
	return false, false
}

func (c component) isNumeric(t *Term, wanted quantity, orPercentage bool) bool {
	q := c.quantity()
	if c.token == css.FunctionToken { // whose result is clamped to the range
		return q == wanted || q == unknown || orPercentage && (q == percentage || q == wanted+orPercent)
	}
	isZeroLength := wanted == length && q == number && c.number == 0
	isInRange := c.number >= t.least && c.number <= t.most
	return c.token != css.LeftParenthesisToken && (q == wanted || orPercentage && q == percentage || isZeroLength) &&
		isInRange
}

// isLiteralNumber reports whether a component is a number that a grammar spells out, such as 90deg.
func isLiteralNumber(text string, c component) bool {
	return c.quantity() != invalid && text == strconv.FormatFloat(c.number, 'f', -1, 64)+c.text
}

// A quantity is the type of a numeric value, by the name that grammars have for it.
//
// https://drafts.csswg.org/css-values-4/#calc-type-checking
type quantity string

const (
	invalid    quantity = ""
	unknown    quantity = "?" // a product of units, which is not followed
	number     quantity = "number"
	percentage quantity = "percentage"
	length     quantity = "length"
	angle      quantity = "angle"
	orPercent  quantity = "-percentage" // after a type, for a sum that has both
)

func quantityOfUnit(unit string) quantity {
	switch unit {
	case "px", "em", "rem", "ex", "rex", "ch", "rch", "cap", "rcap", "ic", "ric", "lh", "rlh",
		"cm", "mm", "q", "in", "pt", "pc":
		return length
	case "deg", "grad", "rad", "turn":
		return angle
	case "s", "ms":
		return "time"
	case "hz", "khz":
		return "frequency"
	case "dpi", "dpcm", "dppx", "x":
		return "resolution"
	case "fr":
		return "flex"
	}
	for _, reference := range []string{"v", "sv", "lv", "dv", "cq"} {
		axis, found := strings.CutPrefix(unit, reference)
		if found && slices.Contains([]string{"w", "h", "i", "b", "min", "max"}, axis) {
			return length
		}
	}
	return invalid
}

func (c component) quantity() quantity {
	switch c.token {
	case css.NumberToken:
		return number
	case css.PercentageToken:
		return percentage
	case css.DimensionToken:
		return quantityOfUnit(c.text)
	}
	switch c.text {
	case "(", "calc(", "-webkit-calc(", "min(", "max(", "clamp(", "round(", "mod(", "rem(", "abs(", "hypot(":
		return c.inner.sum()
	case "sign(", "sin(", "cos(", "tan(", "pow(", "sqrt(", "log(", "exp(", "progress(":
		return c.inner.sum().yields(number)
	case "asin(", "acos(", "atan(", "atan2(":
		return c.inner.sum().yields(angle)
	case "sibling-index(", "sibling-count(":
		return number
	}
	return invalid
}

func (q quantity) yields(result quantity) quantity {
	if q == invalid {
		return invalid
	}
	return result
}

// sum returns the type of a calculation. The arguments of a function must agree as the terms of a sum do.
func (v Value) sum() quantity {
	total := unknown
	isDoubtful := false
	start := 0
	for i := 0; i <= len(v); i++ {
		if i < len(v) && v[i].text != "+" && v[i].text != "-" && v[i].text != "," {
			continue
		}
		term := v[start:i]
		start = i + 1
		if name, _ := term.Keyword(); slices.Contains([]string{"none", "nearest", "up", "down", "to-zero"}, name) {
			continue
		}
		q := term.product()
		isDoubtful = isDoubtful || q == unknown
		total = total.plus(q)
	}
	if total == unknown && !isDoubtful {
		return invalid
	}
	return total
}

func (q quantity) plus(other quantity) quantity {
	base := func(q quantity) quantity { return quantity(strings.TrimSuffix(string(q), string(orPercent))) }
	switch {
	case q == invalid || other == invalid:
		return invalid
	case q == other || other == unknown:
		return q
	case q == unknown:
		return other
	case q == number || other == number:
		return invalid
	case q == percentage:
		return base(other) + orPercent
	case other == percentage || base(q) == base(other):
		return base(q) + orPercent
	}
	return invalid
}

func (v Value) product() quantity {
	if len(v)%2 == 0 {
		return invalid
	}
	q := v[0].operand()
	for i := 1; i < len(v); i += 2 {
		operator, factor := v[i].text, v[i+1].operand()
		switch {
		case q == invalid || factor == invalid || operator != "*" && operator != "/":
			return invalid
		case factor == number:
		case operator == "*" && q == number:
			q = factor
		case operator == "/" && q == factor:
			q = number
		default:
			q = unknown
		}
	}
	return q
}

func (c component) operand() quantity {
	switch c.text {
	case "e", "pi", "infinity", "-infinity", "nan":
		return number
	case "size", "anchor(", "anchor-size(":
		return length
	}
	return c.quantity()
}
