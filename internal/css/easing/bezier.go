package easing

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// https://drafts.csswg.org/css-easing-2/#cubic-bezier-easing-functions
type bezier struct{ x1, y1, x2, y2 float64 }

func parseBezier(arguments []string) curve {
	number := func(i int) float64 { return values.Evaluate(arguments[i], 0) }
	return bezier{min(max(number(0), 0), 1), number(1), min(max(number(2), 0), 1), number(3)}
}

func (b bezier) at(x float64, _ bool) float64 {
	switch {
	case x == 0 || x == 1:
		return x
	case x < 0:
		return float64(x * tangent(b.x1, b.y1, b.x2, b.y2))
	case x > 1:
		return 1 + float64((x-1)*tangent(1-b.x2, 1-b.y2, 1-b.x1, 1-b.y1))
	}
	t := 0.5
	for step := 0.25; step > 1e-10; step /= 2 {
		t += math.Copysign(step, x-along(b.x1, b.x2, t))
	}
	return along(b.y1, b.y2, t)
}

// tangent returns the slope at the origin of a curve with two control points.
func tangent(x1, y1, x2, y2 float64) float64 {
	switch {
	case x1 > 0:
		return y1 / x1
	case y1 == 0 && x2 > 0:
		return y2 / x2
	case y1 == 0 && y2 == 0:
		return 1
	}
	return 0
}

// along returns one coordinate of the curve, given that of its control points.
func along(a, b, t float64) float64 {
	lerp := values.Lerp
	middle := lerp(a, b, t)
	return lerp(lerp(lerp(0, a, t), middle, t), lerp(middle, lerp(b, 1, t), t), t)
}

func (b bezier) String() string {
	numbers := sequences.Map([]float64{b.x1, b.y1, b.x2, b.y2}, values.FormatNumber)
	return "cubic-bezier(" + strings.Join(numbers, ", ") + ")"
}
