// Package stats describes a sample of numbers. What a sample is too small for is NaN.
//
// Products are rounded before they are added, so that all processors give the same results.
package stats

import (
	"math"
	"slices"
	"strconv"
)

// A Sample is numbers in rising order.
type Sample []float64

// Of returns the sample of some numbers.
func Of(values []float64) Sample { return slices.Sorted(slices.Values(values)) }

// Percentile interpolates between the two nearest values, as R and NumPy do by default.
func (s Sample) Percentile(percent float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(percent * float64(len(s)-1) / 100)
	below, above := s[int(whole)], s[min(int(whole)+1, len(s)-1)]
	return below + float64(part*(above-below))
}

// Mean returns the arithmetic mean.
func (s Sample) Mean() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	// Counted from the least, equal values have exactly that mean.
	sum := 0.0
	for _, value := range s {
		sum += value - s[0]
	}
	return s[0] + sum/float64(len(s))
}

// Deviation returns the standard deviation, with Bessel's correction.
func (s Sample) Deviation() float64 {
	if len(s) < 2 {
		return math.NaN()
	}
	mean := s.Mean()
	sum := 0.0
	for _, value := range s {
		sum += float64((value - mean) * (value - mean))
	}
	return math.Sqrt(sum / float64(len(s)-1))
}

// MeanInterval returns Student's 95% confidence interval for the mean.
func (s Sample) MeanInterval() (low, high float64) {
	if len(s) < 2 {
		return math.NaN(), math.NaN()
	}
	margin := studentT(len(s)-1) * s.Deviation() / math.Sqrt(float64(len(s)))
	return s.Mean() - margin, s.Mean() + margin
}

// studentT returns the 97.5th percentile of Student's distribution, to within 0.001.
func studentT(freedom int) float64 {
	if few := [...]float64{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646}; freedom <= len(few) {
		return few[freedom-1]
	}
	// The Cornish-Fisher expansion around the normal distribution.
	n := float64(freedom)
	return 1.959964 + (2.372271+(2.822499+(2.555850+1.589534/n)/n)/n)/n
}

// MedianInterval returns two values that hold the median with a confidence of at least 95%, whatever the
// distribution. That takes a sample of six.
func (s Sample) MedianInterval() (low, high float64) {
	// The count of values below the median is binomial. Its weights are relative to the middle one, so none overflows.
	n := len(s)
	weights := make([]float64, n/2+1)
	weights[n/2] = 1
	total := float64(1 + n%2)
	for k := n / 2; k > 0; k-- {
		weights[k-1] = weights[k] * float64(k) / float64(n-k+1)
		total += weights[k-1] + weights[k-1]
	}
	outside := 0
	for tail := weights[0]; tail <= total/40; tail += weights[outside] {
		outside++
	}
	if outside == 0 {
		return math.NaN(), math.NaN()
	}
	return s[outside-1], s[n-outside]
}

// Rounded returns a number to two decimals, or to three digits if that is more.
func Rounded(number float64) float64 {
	text := strconv.FormatFloat(number, 'f', 2, 64)
	if math.Abs(number) < 1 {
		text = strconv.FormatFloat(number, 'g', 3, 64)
	}
	rounded, _ := strconv.ParseFloat(text, 64)
	return rounded
}
