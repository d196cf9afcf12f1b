package easing

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// https://drafts.csswg.org/css-easing-2/#the-linear-easing-function
type linear struct{ inputs, outputs []float64 }

func parseLinear(stops []string) curve {
	if len(stops) < 2 {
		return nil
	}
	var l linear
	largest := math.Inf(-1)
	for i, stop := range stops {
		var output float64
		var inputs []float64
		for _, part := range values.Split(stop, ' ') {
			if strings.Contains(part, "%") {
				inputs = append(inputs, values.Evaluate(part, 1))
			} else {
				output = values.Evaluate(part, 0)
			}
		}
		switch {
		case inputs != nil:
		case i == 0:
			inputs = []float64{0}
		case i == len(stops)-1:
			inputs = []float64{1}
		default:
			l.inputs = append(l.inputs, math.NaN())
			l.outputs = append(l.outputs, output)
		}
		for _, input := range inputs {
			largest = max(largest, input)
			l.inputs = append(l.inputs, largest)
			l.outputs = append(l.outputs, output)
		}
	}
	SpaceEvenly(l.inputs)
	return &l
}

func (l *linear) at(x float64, _ bool) float64 {
	i := slices.IndexFunc(l.inputs[1:], func(input float64) bool { return input > x })
	if i < 0 {
		i = len(l.inputs) - 2 // the last piece goes on
	}
	if l.inputs[i+1] == l.inputs[i] {
		return l.outputs[i+1]
	}
	return values.Lerp(l.outputs[i], l.outputs[i+1], (x-l.inputs[i])/(l.inputs[i+1]-l.inputs[i]))
}

func (l *linear) String() string {
	points := make([]string, len(l.inputs))
	for i, input := range l.inputs {
		points[i] = values.FormatNumber(l.outputs[i]) + " " + values.FormatNumber(input*100) + "%"
	}
	return "linear(" + strings.Join(points, ", ") + ")"
}

// SpaceEvenly fills in the offsets that are NaN. The last is then 1, and the first 0.
//
// https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets
func SpaceEvenly(offsets []float64) {
	if last := len(offsets) - 1; last >= 0 && math.IsNaN(offsets[last]) {
		offsets[last] = 1
	}
	if len(offsets) > 0 && math.IsNaN(offsets[0]) {
		offsets[0] = 0
	}
	for from, to := 0, 1; to < len(offsets); to++ {
		if math.IsNaN(offsets[to]) {
			continue
		}
		for i := from + 1; i < to; i++ {
			offsets[i] = values.Lerp(offsets[from], offsets[to], float64(i-from)/float64(to-from))
		}
		from = to
	}
}
