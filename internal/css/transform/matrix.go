// Package transform has the matrices of three dimensions, which both CSS and scripts compute with.
//
// https://drafts.fxtf.org/geometry/
package transform

import (
	"errors"
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/elementary"
)

// A Point is x, y, z and w.
type Point [4]float64

// A Matrix is a transform in three dimensions.
type Matrix struct {
	Elements [16]float64 // m11, m12, and so on: column by column
	Is3D     bool
}

// FlatElements are the places in [Matrix.Elements] of a, b, c, d, e and f.
var FlatElements = [6]int{0, 1, 4, 5, 12, 13}

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{Elements: [16]float64{0: 1, 5: 1, 10: 1, 15: 1}} }

// From2D returns the matrix of a, b, c, d, e and f.
func From2D(flat geom.Matrix) Matrix {
	m := Identity()
	for i, at := range FlatElements {
		m.Elements[at] = flat[i]
	}
	return m
}

// FromNumbers returns the matrix of 6 or 16 elements.
func FromNumbers(numbers []float64) (Matrix, error) {
	switch len(numbers) {
	case 6:
		return From2D(geom.Matrix(numbers)), nil
	case 16:
		return Matrix{[16]float64(numbers), true}, nil
	}
	return Matrix{}, errors.New("a matrix has 6 or 16 elements")
}

// Flat returns a, b, c, d, e and f.
func (m Matrix) Flat() (flat geom.Matrix) {
	for i, at := range FlatElements {
		flat[i] = m.Elements[at]
	}
	return flat
}

// HasDepth reports whether any element but those differs from the identity's.
func (m Matrix) HasDepth() bool {
	flattened := From2D(m.Flat())
	for _, at := range FlatElements {
		flattened.Elements[at] = 0
		m.Elements[at] = 0
	}
	return flattened.Elements != m.Elements
}

// Transform returns where the matrix takes a point.
func (m Matrix) Transform(p Point) (moved Point) {
	for i, element := range m.Elements {
		moved[i%4] += float64(element * p[i/4])
	}
	return moved
}

// Times returns m post-multiplied by n.
func (m Matrix) Times(n Matrix) Matrix {
	product := Matrix{Is3D: m.Is3D || n.Is3D}
	for i := 0; i < 16; i += 4 {
		column := m.Transform(Point(n.Elements[i:]))
		copy(product.Elements[i:], column[:])
	}
	return product
}

// Inverse returns a matrix of NaN if there is none.
//
// https://drafts.fxtf.org/geometry/#dom-dommatrix-invertself
func (m Matrix) Inverse() Matrix {
	inverse := Matrix{Is3D: m.Is3D}
	determinant := 0.0
	for i := range 4 {
		determinant += float64(m.Elements[i] * m.cofactor(0, i))
	}
	for i := range inverse.Elements {
		inverse.Elements[i] = m.cofactor(i%4, i/4)/determinant + 0
		if determinant == 0 {
			inverse.Elements[i] = math.NaN()
			inverse.Is3D = true
		}
	}
	return inverse
}

func (m Matrix) cofactor(column, row int) float64 {
	at := func(c, r int) float64 { return m.Elements[(column+1+c%3)%4*4+(row+1+r%3)%4] }
	minor := 0.0
	for i := range 3 {
		minor += float64(at(0, i) * (float64(at(1, i+1)*at(2, i+2)) - float64(at(1, i+2)*at(2, i+1))))
	}
	if (column+row)%2 == 1 {
		return -minor
	}
	return minor
}

// Translation returns the matrix that moves by x, y and z.
func Translation(x, y, z float64) Matrix {
	m := Identity()
	copy(m.Elements[12:], []float64{x, y, z})
	m.Is3D = z != 0
	return m
}

// Scale returns the matrix that scales about an origin.
func Scale(x, y, z float64, origin Point) Matrix {
	scale := Matrix{[16]float64{0: x, 5: y, 10: z, 15: 1}, z != 1}
	there := Translation(origin[0], origin[1], origin[2])
	return there.Times(scale).Times(Translation(-origin[0], -origin[1], -origin[2]))
}

// Rotation returns the matrix that turns about an axis.
//
// https://drafts.csswg.org/css-transforms-2/#Rotate3dDefined
func Rotation(x, y, z, degrees float64) Matrix {
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	m := Identity()
	if length == 0 || degrees == 0 {
		return m
	}
	m.Is3D = x != 0 || y != 0
	axis := [3]float64{x / length, y / length, z / length}
	cos := elementary.Cos(radians(degrees))
	sin := elementary.Sin(radians(degrees))
	if math.Mod(degrees, 90) == 0 {
		cos = math.Round(cos) + 0
		sin = math.Round(sin) + 0
	}
	for i := range 3 {
		next, last := (i+1)%3, (i+2)%3
		square := float64(axis[i] * axis[i])
		along := float64(axis[i] * axis[next] * (1 - cos))
		m.Elements[i*4+i] = square + float64((1-square)*cos)
		m.Elements[i*4+next] = along + float64(axis[last]*sin)
		m.Elements[next*4+i] = along - float64(axis[last]*sin)
	}
	return m
}

// Skew returns the matrix that slants along x and along y.
func Skew(xDegrees, yDegrees float64) Matrix {
	return From2D(geom.Matrix{1, elementary.Tan(radians(yDegrees)), elementary.Tan(radians(xDegrees)), 1})
}

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }
