package geom

import "math"

// A Bezier is a cubic curve from (0, 0) to (1, 1), by the x and y of its two control points.
//
// https://drafts.csswg.org/css-easing-1/#cubic-bezier-algo
type Bezier [4]float64

// At returns the y of the curve at an x between 0 and 1.
func (b Bezier) At(x float64) float64 {
	if x <= 0 || x >= 1 {
		return x
	}
	t := 0.5
	for step := 0.25; step > 1e-8; step /= 2 {
		t += math.Copysign(step, x-along(b[0], b[2], t))
	}
	return along(b[1], b[3], t)
}

func along(first, second, t float64) float64 {
	mix := func(a, b float64) float64 { return dot(a, 1-t, b, t) }
	middle := mix(first, second)
	return mix(mix(mix(0, first), middle), mix(middle, mix(second, 1)))
}
