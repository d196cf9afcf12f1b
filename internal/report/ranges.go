package report

import (
	"fmt"
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/rendering/jank"
)

// A Range is the least and the most that a figure is likely to be in Chromium.
type Range [2]float64

// AddRanges gives each figure that rests on prices its likely range. The report must have its Hz.
func (j *Jank) AddRanges(r *jank.Report) {
	j.Prices = cost.Version
	interval := time.Duration(float64(time.Second) / j.Hz)
	low := r.Scaled(cost.LikelyLeast, interval)
	high := r.Scaled(cost.LikelyMost, interval)
	j.Likely = map[string]Range{}
	for _, f := range j.figures() {
		if value := f.of(j); value != nil && f.scaled != nil {
			j.Likely[f.name] = Range{min(f.scaled(low), *value), max(f.scaled(high), *value)}
		}
	}
}

// likely returns the words that follow a figure, or "" if it leaves no doubt.
func (w *writer) likely(j *Jank, name, unit string) string {
	low, high := math.Round(j.Likely[name][0]), math.Round(j.Likely[name][1])
	if low == high {
		return ""
	}
	return w.Faint(fmt.Sprintf("  (likely %.0f to %.0f%s)", low, high, unit))
}
