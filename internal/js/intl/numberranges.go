package intl

import (
	"cmp"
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
	start, startForm := f.withoutName(x, false)
	end, endForm := f.withoutName(y, false)
	if slices.Equal(start, end) {
		return from("shared", nil, f.withName(f.withoutName(x, true))), nil
	}
	// What is around the digits is written once if it is the same, and longer than one character.
	before, after := affixes(start)
	otherBefore, otherAfter := affixes(end)
	around := slices.Concat(before, after)
	isShared := utf8.RuneCountInString(Join(around)) > 1 &&
		slices.Equal(before, otherBefore) && slices.Equal(after, otherAfter)
	separator := fill(f.symbols.Range, "", "")
	if !isShared {
		if len(around) > 0 && strings.TrimSpace(separator) == separator {
			separator = " " + separator + " "
		}
		before, after = nil, nil
	}
	parts := f.withName(rangeOf(start, separator, end, len(before), len(after)), f.locale.RangeForm(startForm, endForm))
	for i := range parts {
		parts[i].Source = cmp.Or(parts[i].Source, "shared")
	}
	return parts, nil
}

func isDigits(p Part) bool { return p.Type == "integer" || p.Type == "fraction" }

// affixes returns the parts before and after those of the number itself.
func affixes(parts []Part) (before, after []Part) {
	isNumber := func(p Part) bool {
		return isDigits(p) || p.Type == "infinity" || p.Type == "exponentInteger"
	}
	if !slices.ContainsFunc(parts, isNumber) { // as in French "mille"
		return parts, nil
	}
	end := len(parts)
	for !isNumber(parts[end-1]) {
		end--
	}
	return parts[:slices.IndexFunc(parts, isNumber)], parts[end:]
}
