package intl

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// digitOptions say how a number is rounded and padded. A count that does not apply is unset.
type digitOptions struct {
	minInteger                     int
	minFraction, maxFraction       int
	minSignificant, maxSignificant int
	increment                      int
	mode, priority, trailingZeros  string
}

// https://tc39.es/ecma402/#sec-setnfdigitoptions
func readDigitOptions(r *reader, leastFraction, mostFraction int, compact bool) digitOptions {
	const modes = "halfExpand halfEven halfTrunc halfCeil halfFloor ceil floor expand trunc"
	d := digitOptions{
		minInteger:     max(r.whole("minimumIntegerDigits", 1, 21), 1),
		minFraction:    r.whole("minimumFractionDigits", 0, 100),
		maxFraction:    r.whole("maximumFractionDigits", 0, 100),
		minSignificant: r.whole("minimumSignificantDigits", 1, 21),
		maxSignificant: r.whole("maximumSignificantDigits", 1, 21),
		increment:      max(r.whole("roundingIncrement", 1, 5000), 1),
		mode:           r.choice("roundingMode", modes),
		priority:       r.choice("roundingPriority", "auto morePrecision lessPrecision"),
		trailingZeros:  r.choice("trailingZeroDisplay", "auto stripIfInteger"),
	}
	if !slices.Contains([]int{1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, d.increment) {
		r.fail(RangeError("roundingIncrement value is out of range."))
	}
	if d.increment != 1 {
		mostFraction = leastFraction
	}
	hasSignificant := max(d.minSignificant, d.maxSignificant) != unset
	hasFraction := max(d.minFraction, d.maxFraction) != unset
	switch {
	case d.priority != "auto":
		d.fillSignificant(r)
		d.fillFraction(r, leastFraction, mostFraction)
	case hasSignificant:
		d.fillSignificant(r)
		d.minFraction, d.maxFraction = unset, unset
	case compact && !hasFraction: // whole numbers, but with at least two digits
		d.minFraction, d.maxFraction = 0, 0
		d.minSignificant, d.maxSignificant = 1, 2
		d.priority = "morePrecision"
	default:
		d.fillFraction(r, leastFraction, mostFraction)
	}
	if d.increment != 1 && d.maxSignificant != unset {
		r.fail(TypeError("RoundingType is not fractionDigits"))
	} else if d.increment != 1 && d.minFraction != d.maxFraction {
		r.fail(RangeError("maximumFractionDigits value is out of range."))
	}
	return d
}

func (d *digitOptions) fillSignificant(r *reader) {
	d.minSignificant = max(d.minSignificant, 1)
	if d.maxSignificant == unset {
		d.maxSignificant = 21
	}
	if d.minSignificant > d.maxSignificant {
		r.fail(RangeError("maximumSignificantDigits value is out of range."))
	}
}

func (d *digitOptions) fillFraction(r *reader, least, most int) {
	switch {
	case d.minFraction == unset && d.maxFraction == unset:
		d.minFraction, d.maxFraction = least, most
	case d.minFraction == unset:
		d.minFraction = min(least, d.maxFraction)
	case d.maxFraction == unset:
		d.maxFraction = max(most, d.minFraction)
	case d.minFraction > d.maxFraction:
		r.fail(RangeError("maximumFractionDigits value is out of range."))
	}
}

// A numeral is a number that is rounded, with the ASCII digits on each side of its point.
type numeral struct {
	Number
	whole, fraction string
}

// amount returns the numeral for plural rules, as written with a power of ten taken out.
func (n numeral) amount(power int) cldr.Amount {
	return cldr.Amount{Whole: n.whole, Fraction: n.fraction, Power: power}
}

// https://tc39.es/ecma402/#sec-formatnumberstring
func (d *digitOptions) write(n Number) numeral {
	bySignificance := d.maxFraction == unset
	if d.priority != "auto" {
		isFiner := n.point-d.maxSignificant <= -d.maxFraction
		bySignificance = isFiner == (d.priority == "morePrecision")
	}
	var end int
	if bySignificance {
		n = n.round(d.maxSignificant, 1, d.mode)
		end = d.minSignificant
	} else {
		n = n.round(n.point+d.maxFraction, d.increment, d.mode)
		end = n.point + d.minFraction
	}
	fraction := n.slice(n.point, max(end, len(n.digits)))
	if d.trailingZeros != "auto" && strings.Trim(fraction, "0") == "" {
		fraction = ""
	}
	return numeral{n, n.slice(min(0, n.point-d.minInteger), n.point), fraction}
}

func (d *digitOptions) counts() []Setting {
	return slices.DeleteFunc([]Setting{
		{"minimumIntegerDigits", d.minInteger},
		{"minimumFractionDigits", d.minFraction},
		{"maximumFractionDigits", d.maxFraction},
		{"minimumSignificantDigits", d.minSignificant},
		{"maximumSignificantDigits", d.maxSignificant},
	}, func(s Setting) bool { return s.Value == unset })
}

func (d *digitOptions) rounding() []Setting {
	return []Setting{
		{"roundingIncrement", d.increment},
		{"roundingMode", d.mode},
		{"roundingPriority", d.priority},
		{"trailingZeroDisplay", d.trailingZeros},
	}
}
