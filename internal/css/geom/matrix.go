package geom

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// A Matrix is a 2D transform, with the six numbers of CSS's matrix().
type Matrix [6]float64

// Identity leaves all as it is.
var Identity = Matrix{1, 0, 0, 1, 0, 0}

// Translation returns the transform that only moves.
func Translation(by Vector) Matrix { return Matrix{1, 0, 0, 1, by[0], by[1]} }

// dot is written so that no processor fuses its operations, which would change the last bit.
func dot(a, b, c, d float64) float64 { return float64(a*b) + float64(c*d) }

// Times returns the transform that applies n and then m.
func (m Matrix) Times(n Matrix) Matrix {
	return Matrix{
		dot(m[0], n[0], m[2], n[1]),
		dot(m[1], n[0], m[3], n[1]),
		dot(m[0], n[2], m[2], n[3]),
		dot(m[1], n[2], m[3], n[3]),
		dot(m[0], n[4], m[2], n[5]) + m[4],
		dot(m[1], n[4], m[3], n[5]) + m[5],
	}
}

// Inverse returns the transform that undoes m.
func (m Matrix) Inverse() Matrix {
	d := dot(m[0], m[3], -m[1], m[2])
	return Matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d}.Times(Translation(Vector{-m[4], -m[5]}))
}

// String returns the transform as CSS.
func (m Matrix) String() string {
	var numbers []string
	for _, n := range m {
		numbers = append(numbers, values.FormatNumber(n))
	}
	return "matrix(" + strings.Join(numbers, ", ") + ")"
}

// Rotation returns the transform that turns clockwise. It is rounded, so that all processors agree on it.
func Rotation(degrees float64) Matrix {
	const precision = 1e9
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	sin = math.Round(sin*precision) / precision
	cos = math.Round(cos*precision) / precision
	return Matrix{cos, sin, -sin, cos}
}

// Apply returns where a point goes.
func (m Matrix) Apply(p Vector) Vector {
	return Vector{dot(m[0], p[X], m[2], p[Y]) + m[4], dot(m[1], p[X], m[3], p[Y]) + m[5]}
}

// Bounds returns the smallest rectangle around a transformed one.
func (m Matrix) Bounds(r Rect) Rect {
	if [4]float64(m[:4]) == [4]float64(Identity[:4]) {
		return r.Moved(Vector{m[4], m[5]})
	}
	low := r.Low()
	high := r.High()
	return Around(m.Apply(low), m.Apply(Vector{high[X], low[Y]}), m.Apply(Vector{low[X], high[Y]}), m.Apply(high))
}

// ParseOrigin returns the point of a box that a value of transform-origin stands for.
func ParseOrigin(text string, box Vector) (origin Vector) {
	parts := append(values.Split(text, ' '), "center", "center")
	if parts[X] == "top" || parts[X] == "bottom" || parts[Y] == "left" || parts[Y] == "right" {
		parts[X], parts[Y] = parts[Y], parts[X]
	}
	for axis := range origin {
		size := box[axis]
		switch parts[axis] {
		case "center":
			origin[axis] = size / 2
		case "right", "bottom":
			origin[axis] = size
		default:
			origin[axis] = values.Evaluate(parts[axis], size)
		}
	}
	return origin
}
