package interpolation

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

func itemsOf(list string, separator byte) []string {
	if list == "none" {
		return nil
	}
	return values.Split(list, separator)
}

func listOf(items []string, separator string) string {
	if len(items) == 0 {
		return "none"
	}
	return strings.Join(items, separator)
}

// padded combines two lists. Where one is shorter, combine gets "" for its item. Lists are added end to end.
func (o operation) padded(from, to []string, combine func(a, b string) (string, bool)) ([]string, bool) {
	if o.kind == adding {
		return slices.Concat(from, to), true
	}
	length := max(len(from), len(to))
	pad := func(items []string) []string { return append(items, make([]string, length-len(items))...) }
	return pairwise(pad(from), pad(to), combine)
}

// https://drafts.csswg.org/web-animations-1/#animating-shadow-lists
func (o operation) shadows(a, b string, spread bool) (string, bool) {
	items, ok := o.padded(itemsOf(a, ','), itemsOf(b, ','), func(a, b string) (string, bool) {
		return o.shadow(a, b, spread)
	})
	return listOf(items, ", "), ok
}

type shadow struct {
	colour  string
	lengths [4]float64 // x, y, blur and spread
	inset   bool
}

// parseShadow takes "" for a shadow that cannot be seen.
func parseShadow(text string) shadow {
	s := shadow{colour: "currentcolor"}
	if text == "" {
		s.colour = "transparent"
	}
	count := 0
	for _, word := range values.Split(text, ' ') {
		switch px, isLength := values.Calculate(word, 0); {
		case isLength && count < len(s.lengths):
			s.lengths[count] = px
			count++
		case word == "inset":
			s.inset = true
		default:
			s.colour = word
		}
	}
	return s
}

func (o operation) shadow(a, b string, spread bool) (string, bool) {
	from, to := parseShadow(a), parseShadow(b)
	text, ok := o.colours(from.colour, to.colour)
	for i := range from.lengths {
		px := o.numbers(from.lengths[i], to.lengths[i], 0)
		if i == 2 {
			px = max(px, 0)
		}
		if i < 3 || spread {
			text += " " + values.Pixels(px)
		}
	}
	if from.inset || to.inset {
		text += " inset"
	}
	return text, ok && (from.inset == to.inset || a == "" || b == "")
}

// https://drafts.fxtf.org/filter-effects-1/#animation-of-filters
func (o operation) filters(a, b string) (string, bool) {
	items, ok := o.padded(itemsOf(a, ' '), itemsOf(b, ' '), o.filter)
	return listOf(items, " "), ok
}

func (o operation) filter(a, b string) (string, bool) {
	name, from := values.Function(a)
	toName, to := values.Function(b)
	if a == "" {
		name = toName
	}
	if name == "url" || b != "" && name != toName {
		return "", false
	}
	if name == "drop-shadow" {
		text, ok := o.shadow(from, to, false)
		return name + "(" + text + ")", ok
	}
	neutral, omitted, unit := 0.0, 1.0, ""
	switch name {
	case "blur":
		omitted, unit = 0, "px"
	case "hue-rotate":
		omitted, unit = 0, "deg"
	case "brightness", "contrast", "opacity", "saturate":
		neutral = 1
	}
	amount := func(function, argument string) float64 {
		switch {
		case function == "":
			return neutral
		case argument == "":
			return omitted
		}
		return values.Evaluate(argument, 1)
	}
	n := o.numbers(amount(a, from), amount(b, to), neutral)
	switch name {
	case "grayscale", "invert", "opacity", "sepia":
		n = min(max(n, 0), 1)
	case "blur", "brightness", "contrast", "saturate":
		n = max(n, 0)
	}
	return name + "(" + values.FormatNumber(n) + unit + ")", true
}
