// Package noise has the distributions by which a seed varies the time of a run. A run with no seed has no noise.
package noise

import "math"

// A Model says how times vary. Each draw is independent of the others.
type Model struct {
	// Cost is the factor by which the work of a task takes longer, drawn once for each task; that of [Default] if nil.
	// A draw is kept between 0.01 and 100.
	Cost Distribution
	// Lateness is how long the loop is held up, in milliseconds; that of [Default] if nil. It is drawn each time
	// that an idle loop wakes, and for each open choice that needs a hold-up. A draw is kept between 0 and the jitter.
	Lateness Distribution
}

// Default returns the noise of Chromium 156 on a quiet machine.
func Default() Model {
	return Model{Cost: LogNormal{Median: 1, Sigma: 0.11}, Lateness: LogNormal{Median: 0.09, Sigma: 0.45}}
}

// A Distribution is given by its inverse, as those of gonum's distuv are. Runs that are side by side may share one.
type Distribution interface {
	// Quantile returns the value below which a share p of the draws lie, for 0 < p < 1.
	Quantile(p float64) float64
}

// Constant is always its own value.
type Constant float64

// Quantile implements [Distribution].
func (c Constant) Quantile(float64) float64 { return float64(c) }

// Uniform is even between two values.
type Uniform struct{ Min, Max float64 }

// Quantile implements [Distribution].
func (u Uniform) Quantile(p float64) float64 { return u.Min + float64(p*(u.Max-u.Min)) }

// Exponential is the wait for an event that has no memory.
type Exponential struct{ Mean float64 }

// Quantile implements [Distribution].
func (e Exponential) Quantile(p float64) float64 { return -e.Mean * math.Log1p(-p) }

// LogNormal has a logarithm that is normal, with the standard deviation Sigma.
type LogNormal struct{ Median, Sigma float64 }

// Quantile implements [Distribution].
func (l LogNormal) Quantile(p float64) float64 {
	return l.Median * math.Exp(l.Sigma*math.Sqrt2*math.Erfinv(float64(2*p)-1))
}

// Pareto has a heavy tail: a share (Min/x)^Shape of its draws lie above x.
type Pareto struct{ Min, Shape float64 }

// Quantile implements [Distribution].
func (d Pareto) Quantile(p float64) float64 { return d.Min / math.Pow(1-p, 1/d.Shape) }

// Samples are measured values, in any order. Each is drawn equally often, and with none the draw is 0.
type Samples []float64

// Quantile implements [Distribution]. It is a true quantile only of sorted samples, which a draw does not need.
func (s Samples) Quantile(p float64) float64 {
	if len(s) == 0 {
		return 0
	}
	return s[min(int(p*float64(len(s))), len(s)-1)]
}
