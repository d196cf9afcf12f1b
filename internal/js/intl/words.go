package intl

import (
	"math"
	"strings"
)

// Plural returns the category of a number, as a count or as a rank.
func Plural(n float64, ordinal bool) string {
	n = math.Abs(n)
	if last := math.Mod(n, 10); ordinal && n == math.Trunc(n) && last >= 1 && last <= 3 && math.Mod(n, 100)-last != 10 {
		return []string{"one", "two", "few"}[int(last)-1]
	}
	if n == 1 {
		return "one"
	}
	return "other"
}

// relativeUnits give the narrow name, and the short names for one and for other amounts.
var relativeUnits = map[string][3]string{
	"second": {"s", "sec.", "sec."},
	"minute": {"m", "min.", "min."},
	"hour":   {"h", "hr.", "hr."},
	"day":    {"d", "day", "days"},
	"week":   {"w", "wk.", "wk."}, "month": {"mo", "mo.", "mo."}, "quarter": {"q", "qtr.", "qtrs."}, "year": {
		"y", "yr.", "yr.",
	},
}

// Relative formats an amount of time from now. With phrases it says "yesterday" for "1 day ago". It returns nil for an
// unknown unit.
func Relative(n float64, unit, style string, phrases bool) []Part {
	unit = strings.TrimSuffix(unit, "s")
	names, known := relativeUnits[unit]
	if !known {
		return nil
	}
	if style == "long" {
		names[1] = unit
		names[2] = unit + "s"
	}
	if phrase := phraseFor(n, unit, names[1]); phrases && phrase != "" {
		return []Part{{"literal", phrase}}
	}
	plain := NumberFormat{Notation: "standard", RoundingMode: "halfExpand", MinInteger: 1, MaxFraction: 3}
	parts := plain.Parts(math.Abs(n))
	name := " " + names[2]
	if style == "narrow" {
		name = names[0]
	} else if math.Abs(n) == 1 {
		name = " " + names[1]
	}
	if math.Signbit(n) {
		return append(parts, Part{"literal", name + " ago"})
	}
	return append(append([]Part{{"literal", "in "}}, parts...), Part{"literal", name})
}

func phraseFor(n float64, unit, name string) string {
	switch unit {
	case "second":
		return map[float64]string{0: "now"}[n]
	case "minute", "hour":
		return map[float64]string{0: "this " + unit}[n]
	case "day":
		return map[float64]string{-1: "yesterday", 0: "today", 1: "tomorrow"}[n]
	}
	return map[float64]string{-1: "last " + name, 0: "this " + name, 1: "next " + name}[n]
}

// List formats items as a conjunction, a disjunction or a unit.
func List(items []string, kind, style string) (parts []Part) {
	comma := ", "
	word := map[string]string{"long": "and ", "short": "& "}[style]
	switch kind {
	case "disjunction":
		word = "or "
	case "unit":
		word = ""
		if style == "narrow" {
			comma = " "
		}
	}
	for i, item := range items {
		switch {
		case i == 1 && len(items) == 2 && word != "":
			parts = append(parts, Part{"literal", " " + word})
		case i > 0 && i == len(items)-1:
			parts = append(parts, Part{"literal", comma + word})
		case i > 0:
			parts = append(parts, Part{"literal", comma})
		}
		parts = append(parts, Part{"element", item})
	}
	return parts
}
