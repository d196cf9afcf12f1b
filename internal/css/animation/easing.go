package animation

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// An Easing bends an effect's progress. The zero value is linear.
//
// https://drafts.csswg.org/css-easing-2/
type Easing struct {
	text      string
	curve     func(float64) float64
	isStepped bool
}

func (e Easing) String() string { return cmp.Or(e.text, "linear") }

func (e Easing) at(progress float64) float64 {
	if e.curve == nil {
		return progress
	}
	return e.curve(progress)
}

// justBefore is [Easing.at] for an effect that has yet to reach a progress, and so has not taken a step that is there.
//
// https://drafts.csswg.org/css-easing-2/#before-flag
func (e Easing) justBefore(progress float64) float64 {
	if e.isStepped {
		return max(e.at(progress-1e-9), 0)
	}
	return e.at(progress)
}

var namedEasings = map[string]string{
	"linear":      "linear(0, 1)",
	"ease":        "cubic-bezier(0.25, 0.1, 0.25, 1)",
	"ease-in":     "cubic-bezier(0.42, 0, 1, 1)",
	"ease-out":    "cubic-bezier(0, 0, 0.58, 1)",
	"ease-in-out": "cubic-bezier(0.42, 0, 0.58, 1)",
	"step-start":  "steps(1, start)",
	"step-end":    "steps(1)",
}

// ParseEasing reads an easing function of CSS.
func ParseEasing(text string) (e Easing, ok bool) {
	e.text = strings.ToLower(strings.TrimSpace(text))
	name, list := values.Function(cmp.Or(namedEasings[e.text], e.text))
	switch arguments := values.Split(list, ','); {
	case name == "cubic-bezier" && len(arguments) == 4:
		e.curve = cubicBezier(arguments)
	case name == "steps" && len(arguments) > 0:
		e.curve = steps(arguments[0], strings.TrimPrefix(append(arguments, "end")[1], "jump-"))
		e.isStepped = true
	case name == "linear" && len(arguments) > 1:
		e.curve = piecewise(arguments)
	}
	return e, e.curve != nil
}

func cubicBezier(arguments []string) func(float64) float64 {
	var p [4]float64
	for i, argument := range arguments {
		p[i] = values.Evaluate(argument, 0)
	}
	if min(p[0], p[2]) < 0 || max(p[0], p[2]) > 1 {
		return nil
	}
	along := func(a, b, t float64) float64 {
		middle := lerp(a, b, t)
		return lerp(lerp(lerp(0, a, t), middle, t), lerp(middle, lerp(b, 1, t), t), t)
	}
	return func(x float64) float64 {
		if x <= 0 || x >= 1 {
			return x
		}
		t := 0.5
		for step := 0.25; step > 1e-8; step /= 2 {
			t += math.Copysign(step, x-along(p[0], p[2], t))
		}
		return along(p[1], p[3], t)
	}
}

func steps(count, jump string) func(float64) float64 {
	n, _ := strconv.Atoi(count)
	extra, known := map[string][2]float64{"end": {0, 0}, "start": {1, 0}, "both": {1, 1}, "none": {0, -1}}[jump]
	first := extra[0]
	jumps := float64(n) + extra[1]
	if !known || n < 1 || jumps < 1 {
		return nil
	}
	return func(x float64) float64 { return min(math.Floor(x*float64(n))+first, jumps) / jumps }
}

func piecewise(stops []string) func(float64) float64 {
	var inputs, outputs []float64
	for _, stop := range stops {
		parts := values.Split(stop, ' ')
		if len(parts) == 1 {
			inputs = append(inputs, Unresolved)
			outputs = append(outputs, values.Evaluate(stop, 0))
		}
		for _, input := range parts[1:] {
			inputs = append(inputs, values.Evaluate(input, 1))
			outputs = append(outputs, values.Evaluate(parts[0], 0))
		}
	}
	SpaceEvenly(inputs)
	return func(x float64) float64 {
		i := slices.IndexFunc(inputs[1:], func(input float64) bool { return input > x })
		if i < 0 {
			i = len(inputs) - 2 // the last piece goes on
		}
		if inputs[i+1] <= inputs[i] {
			return outputs[len(outputs)-1]
		}
		return lerp(outputs[i], outputs[i+1], (x-inputs[i])/(inputs[i+1]-inputs[i]))
	}
}

// SpaceEvenly fills in the offsets that are [Unresolved].
//
// https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets
func SpaceEvenly(offsets []float64) {
	if last := len(offsets) - 1; last >= 0 && !resolved(offsets[last]) {
		offsets[last] = 1
	}
	if len(offsets) > 0 && !resolved(offsets[0]) {
		offsets[0] = 0
	}
	for from, to := 0, 1; to < len(offsets); to++ {
		if resolved(offsets[to]) {
			for i := from + 1; i < to; i++ {
				offsets[i] = lerp(offsets[from], offsets[to], float64(i-from)/float64(to-from))
			}
			from = to
		}
	}
}

// lerp is written so that no processor fuses its operations, which would change the last bit.
func lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }
