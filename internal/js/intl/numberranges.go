package intl

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// RangeParts formats the span between two numbers.
//
// https://tc39.es/ecma402/#sec-partitionnumberrangepattern
func (f *NumberFormat) RangeParts(x, y Number) ([]Part, error) {
	if x.nan || y.nan {
		return nil, RangeError("Invalid range : NaN")
	}
	signs := f.host.supplement(f.locale.Locale, "ranges of numbers").Range
	start, end := f.Parts(x), f.Parts(y)
	if slices.Equal(start, end) {
		return from("shared", nil, append(add(nil, "approximatelySign", item(signs, 1)), start...)), nil
	}
	// What is around the digits is written once if it is the same, and is a unit or longer than one character.
	before, after := affixes(start)
	otherBefore, otherAfter := affixes(end)
	if f.style == "unit" { // in the plural of the end
		start = slices.Concat(start[:len(start)-len(after)], otherAfter)
		after = otherAfter
	}
	isLong := f.style == "unit" || utf8.RuneCountInString(Join(before)+Join(after)) > 1
	if !isLong || !slices.Equal(before, otherBefore) || !slices.Equal(after, otherAfter) {
		before, after = nil, nil
	}
	separator := item(signs, 0)
	isDecorated := start[len(before)].Type != "integer" || !isDigits(start[len(start)-len(after)-1])
	if isDecorated && !strings.HasPrefix(separator, " ") {
		separator = " " + separator + " "
	}
	return rangeOf(start, separator, end, len(before), len(after)), nil
}

func isDigits(p Part) bool { return p.Type == "integer" || p.Type == "fraction" }

// affixes returns the parts before and after those of the number itself.
func affixes(parts []Part) (before, after []Part) {
	isNumber := func(p Part) bool {
		return isDigits(p) || slices.Contains([]string{"infinity", "compact", "exponentInteger"}, p.Type)
	}
	end := len(parts)
	for !isNumber(parts[end-1]) {
		end--
	}
	return parts[:slices.IndexFunc(parts, isNumber)], parts[end:]
}
