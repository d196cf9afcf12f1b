package interpolation

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/elementary"
)

// lists combines two values of the same shape, part by part.
//
// https://drafts.csswg.org/web-animations-1/#by-computed-value
func (o operation) lists(a, b string, repeat bool) (string, bool) {
	for _, separator := range []string{", ", " / ", " "} {
		at := (strings.TrimSpace(separator) + " ")[0]
		from, to := values.Split(a, at), values.Split(b, at)
		if len(from) < 2 && len(to) < 2 {
			continue
		}
		if repeat && at == ',' {
			from, to = repeated(from, to)
		}
		parts, ok := pairwise(from, to, func(a, b string) (string, bool) { return o.lists(a, b, false) })
		return strings.Join(parts, separator), ok
	}
	return o.single(a, b)
}

func pairwise(from, to []string, combine func(a, b string) (string, bool)) (parts []string, ok bool) {
	if len(from) != len(to) {
		return nil, false
	}
	parts = make([]string, len(from))
	for i := range parts {
		if parts[i], ok = combine(from[i], to[i]); !ok {
			return nil, false
		}
	}
	return parts, true
}

// repeated makes two lists as long as the least common multiple of their lengths.
func repeated(from, to []string) (a, b []string) {
	const longest = 1000
	for len(from) > 0 && len(to) > 0 && (a == nil || len(a) != len(b)) && len(a) < longest {
		if len(a) <= len(b) {
			a = append(a, from...)
		} else {
			b = append(b, to...)
		}
	}
	return a, b
}

func (o operation) single(a, b string) (string, bool) {
	if value, ok := o.quantities(a, b, 0); ok {
		return value, true
	}
	if value, ok := o.colours(a, b); ok {
		return value, true
	}
	name, from := values.Function(a)
	toName, to := values.Function(b)
	if a == b || name == "" || name != toName || name == "url" || name == "repeat" && !sameCount(from, to) {
		return a, a == b
	}
	arguments, ok := o.lists(from, to, false)
	return name + "(" + arguments + ")", ok
}

func sameCount(a, b string) bool {
	count, _, _ := strings.Cut(a, ",")
	return strings.HasPrefix(b, count+",")
}

// A quantity is a number of some unit, plus a percentage.
type quantity struct {
	amount, percentage float64
	unit               string // "px", "deg", "s", "fr", or "" for a plain number
	relative           bool   // it has a percentage, even one of 0
	curved             bool   // that is inside a function such as min()
}

func parseQuantity(text string) (q quantity, ok bool) {
	if digits, isFlex := strings.CutSuffix(text, "fr"); isFlex {
		n, err := strconv.ParseFloat(digits, 64)
		return quantity{amount: n, unit: "fr"}, err == nil
	}
	if q.amount, ok = values.Calculate(text, 0); !ok {
		return q, false
	}
	q.relative = strings.Contains(text, "%")
	if q.relative {
		q.percentage = values.Evaluate(text, 100) - q.amount
		q.curved = strings.Count(text, "(") > strings.Count(text, "calc(")
	}
	switch {
	case q.relative || strings.Contains(text, "px"):
		q.unit = "px"
	case strings.Contains(text, "deg") || strings.Contains(text, "rad") || strings.Contains(text, "turn"):
		q.unit = "deg"
	case strings.HasSuffix(strings.TrimRight(text, ")"), "s"):
		q.unit = "s"
		q.amount /= values.Scale("s")
	}
	return q, true
}

func (q quantity) String() string {
	percentage := values.FormatNumber(q.percentage) + "%"
	switch {
	case !q.relative:
		return values.FormatNumber(q.amount) + q.unit
	case q.amount == 0:
		return percentage
	case q.amount < 0:
		return "calc(" + percentage + " - " + values.Pixels(-q.amount) + ")"
	}
	return "calc(" + percentage + " + " + values.Pixels(q.amount) + ")"
}

// https://drafts.csswg.org/css-values-4/#combine-mixed
func (o operation) quantities(a, b string, neutral float64) (string, bool) {
	from, isQuantity := parseQuantity(a)
	to, toQuantity := parseQuantity(b)
	switch {
	case !isQuantity || !toQuantity || from.unit != to.unit && a != "0" && b != "0":
		return "", false
	case from.curved || to.curved:
		term := func(text string, weight float64) string {
			if text == "0" {
				text = "0px"
			}
			return text + " * " + values.FormatNumber(weight)
		}
		return "calc(" + term(a, o.numbers(1, 0, 0)) + " + " + term(b, o.numbers(0, 1, 0)) + ")", true
	}
	return quantity{
		amount:     o.numbers(from.amount, to.amount, neutral),
		percentage: o.numbers(from.percentage, to.percentage, 0),
		unit:       cmp.Or(from.unit, to.unit),
		relative:   from.relative || to.relative,
	}.String(), true
}

// https://drafts.csswg.org/css-values-4/#combine-ratio
func (o operation) ratios(a, b string) (string, bool) {
	var from, to values.Ratio
	from.Parse(a)
	to.Parse(b)
	if o.kind != interpolating || from.Auto != to.Auto || from.Ratio <= 0 || to.Ratio <= 0 {
		return "", false
	}
	ratio := values.FormatNumber(elementary.Exp(o.numbers(elementary.Log(from.Ratio), elementary.Log(to.Ratio), 0)))
	if from.Auto {
		ratio = "auto " + ratio
	}
	return ratio + " / 1", true
}

// sizes interpolates between a keyword and a length.
//
// https://drafts.csswg.org/css-values-5/#interpolate-size
func (o operation) sizes(property, a, b string) (string, bool) {
	isSize := property == "flex-basis" || hasAnyPrefix(property, "width", "height", "min-", "max-")
	if !o.SizeKeywords || !isSize || o.kind != interpolating {
		return "", false
	}
	keyword, length, share := a, b, 1-o.t
	if _, isLength := parseQuantity(a); isLength {
		keyword, length, share = b, a, o.t
	}
	rest, ok := operation{t: share}.quantities(length, "0px", 0)
	if !ok || keyword == "none" {
		return "", false
	}
	return "calc-size(" + keyword + ", " + rest + " + (" + values.FormatNumber(share) + " * size))", true
}
