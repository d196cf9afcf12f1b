package box

import (
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// guess returns the width of a column in one of the four guesses, each of which is wider than the one before.
func (c column) guess(which int, target float64) float64 {
	switch {
	case which == 0:
		return c.least
	case c.percent > 0:
		return max(c.least, values.Snap(c.percent*target/100))
	case which == 1 || which == 2 && !c.constrained:
		return c.least
	}
	return c.greatest
}

// distributeWidth returns widths for some columns that add up to a target, or to their least.
// Unless it must fill that, constrained columns keep their width.
//
// https://drafts.csswg.org/css-tables-3/#width-distribution-algorithm
func distributeWidth(columns []column, target float64, mustFill bool) []float64 {
	widths := make([]float64, len(columns))
	weights := make([]float64, len(columns))
	for which := range 4 {
		var total float64
		for i, c := range columns {
			weights[i] = c.guess(which, target) - widths[i]
			total += widths[i] + weights[i]
		}
		if total >= target && which > 0 {
			addShares(widths, weights, target)
			return widths
		}
		for i := range widths {
			widths[i] += weights[i]
		}
	}
	// https://drafts.csswg.org/css-tables-3/#distributing-width-to-columns
	isAuto := func(c column) bool { return c.used && !c.constrained && c.percent == 0 }
	isFixed := func(c column) bool { return c.used && c.constrained && c.percent == 0 && mustFill }
	for _, weight := range []func(column) float64{
		func(c column) float64 { return oneIf(isAuto(c)) * c.greatest },
		func(c column) float64 { return oneIf(isAuto(c)) },
		func(c column) float64 { return oneIf(isFixed(c)) * c.greatest },
		func(c column) float64 { return oneIf(isFixed(c)) },
		func(c column) float64 { return c.percent },
	} {
		if addShares(widths, sequences.Map(columns, weight), target) {
			break
		}
	}
	return widths
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// addShares adds to sizes by weight until they come to a target. It fails if nothing has any weight.
func addShares(sizes, weights []float64, target float64) bool {
	var total float64
	for i, weight := range weights {
		total += weight
		target -= sizes[i]
	}
	free := max(target, 0)
	left := free
	last := -1
	for i, weight := range weights {
		if weight > 0 {
			part := values.Snap(free * weight / total)
			sizes[i] += part
			left -= part
			last = i
		}
	}
	if last >= 0 {
		sizes[last] += left
	}
	return last >= 0
}

// https://drafts.csswg.org/css-tables-3/#width-distribution-in-fixed-mode
func distributeFixedWidth(columns []column, target float64) []float64 {
	widths := make([]float64, len(columns))
	relative := make([]float64, len(columns))
	for i, c := range columns {
		if c.percent == 0 {
			widths[i] = c.greatest
		} else {
			relative[i] = values.Snap(c.percent*target/100) + c.frame
		}
	}
	addShares(widths, relative, min(sum(widths)+sum(relative), target))
	for _, weight := range []func(column) float64{
		func(c column) float64 { return oneIf(!c.constrained && c.percent == 0) },
		func(c column) float64 { return oneIf(c.percent == 0) * c.greatest },
		func(c column) float64 { return c.percent },
		func(column) float64 { return 1 },
	} {
		if addShares(widths, sequences.Map(columns, weight), target) {
			break
		}
	}
	return widths
}
