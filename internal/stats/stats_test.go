package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func figures(s Sample) []float64 {
	meanLow, meanHigh := s.MeanInterval()
	low, high := s.MedianInterval()
	return []float64{s.Percentile(0), s.Percentile(50), s.Percentile(95), s.Deviation(), meanLow, meanHigh, low, high}
}

func TestFigures(t *testing.T) {
	none := math.NaN()
	for _, test := range []struct{ values, want []float64 }{
		{nil, []float64{none, none, none, none, none, none, none, none}},
		{[]float64{3}, []float64{3, 3, 3, none, none, none, none, none}},
		{[]float64{5, 1, 2, 4, 3}, []float64{1, 3, 4.8, 1.5811, 1.0368, 4.9632, none, none}},
		{[]float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, []float64{1, 5.5, 9.55, 3.0277, 3.3341, 7.6659, 2, 9}},
	} {
		got := figures(Of(test.values))
		if diff := cmp.Diff(test.want, got, cmpopts.EquateNaNs(), cmpopts.EquateApprox(0, 0.001)); diff != "" {
			t.Errorf("%v:\n%s", test.values, diff)
		}
	}
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	const trials = 4000
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{6, 9, 30, 201} {
		var means, medians float64
		for range trials {
			values := make([]float64, size)
			for i := range values {
				values[i] = random.NormFloat64()
			}
			if low, high := Of(values).MeanInterval(); low < 0 && high > 0 {
				means += 1.0 / trials
			}
			if low, high := Of(values).MedianInterval(); low < 0 && high > 0 {
				medians += 1.0 / trials
			}
		}
		if math.Abs(means-0.95) > 0.012 || medians < 0.94 || medians > 0.98 {
			t.Errorf("of %d values: the mean in %.3f of samples, the median in %.3f", size, means, medians)
		}
	}
}
