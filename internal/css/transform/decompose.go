package transform

import (
	"math"

	"github.com/loopsim/loopsim/internal/elementary"
)

// Parts are a matrix taken apart, so that each can be interpolated by itself.
type Parts struct {
	Translation, Scale [3]float64
	Skew               [3]float64 // xy, xz and yz
	Perspective        Point
	Rotation           Quaternion
}

type vector [3]float64

func (v vector) dot(w vector) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2])
}

func (v vector) times(k float64) vector { return vector{v[0] * k, v[1] * k, v[2] * k} }

// without takes the part along a unit vector out of v, and returns how long that was.
func (v *vector) without(unit vector) float64 {
	length := v.dot(unit)
	for i := range v {
		v[i] -= float64(unit[i] * length)
	}
	return length
}

// normalize makes v a unit vector, and returns how long it was.
func (v *vector) normalize() float64 {
	length := math.Sqrt(v.dot(*v))
	*v = v.times(1 / length)
	return length
}

// Decompose fails for a matrix that has no inverse.
//
// https://drafts.csswg.org/css-transforms-2/#decomposing-a-3d-matrix
func (m Matrix) Decompose() (p Parts, ok bool) {
	isFlat := !m.HasDepth()
	w := m.Elements[15]
	for i := range m.Elements {
		m.Elements[i] /= w
	}
	bottom := Point{m.Elements[3], m.Elements[7], m.Elements[11], 1}
	m.Elements[3], m.Elements[7], m.Elements[11] = 0, 0, 0
	inverse := m.Inverse().Elements
	if math.IsNaN(inverse[0]) {
		return p, false
	}
	for i, element := range inverse {
		p.Perspective[i/4] += float64(bottom[i%4] * element)
	}
	p.Translation = [3]float64(m.Elements[12:])

	x, y, z := vector(m.Elements[0:]), vector(m.Elements[4:]), vector(m.Elements[8:])
	mirrored := m.cofactor(3, 3) < 0
	p.Scale[0] = x.normalize()
	// In a plane, one axis is flipped. Flipping all three would turn the box out of it.
	if mirrored && (!isFlat || m.Elements[0] < m.Elements[5]) {
		x = x.times(-1)
		p.Scale[0] *= -1
	}
	p.Skew[0] = y.without(x)
	p.Scale[1] = y.normalize()
	if mirrored && (!isFlat || p.Scale[0] > 0) {
		y = y.times(-1)
		p.Scale[1] *= -1
	}
	p.Skew[1] = z.without(x)
	p.Skew[2] = z.without(y)
	p.Scale[2] = z.normalize()
	if mirrored && !isFlat {
		z = z.times(-1)
		p.Scale[2] *= -1
	}
	p.Skew = [3]float64{p.Skew[0] / p.Scale[1], p.Skew[1] / p.Scale[2], p.Skew[2] / p.Scale[2]}
	p.Rotation = quaternionOf([3]vector{x, y, z})
	return p, true
}

// Matrix puts the parts together again.
//
// https://drafts.csswg.org/css-transforms-2/#recomposing-to-a-3d-matrix
func (p Parts) Matrix() Matrix {
	perspective := Identity()
	for i, element := range p.Perspective {
		perspective.Elements[i*4+3] = element
	}
	skew := Identity()
	skew.Elements[4], skew.Elements[8], skew.Elements[9] = p.Skew[0], p.Skew[1], p.Skew[2]
	axis, degrees := p.Rotation.AxisAndAngle()
	return perspective.
		Times(Translation(p.Translation[0], p.Translation[1], p.Translation[2])).
		Times(Rotation(axis[0], axis[1], axis[2], degrees)).
		Times(skew).
		Times(Scale(p.Scale[0], p.Scale[1], p.Scale[2], Point{}))
}

// A Quaternion is a rotation: x, y, z and w.
type Quaternion [4]float64

// quaternionOf returns the rotation that takes the axes to three unit vectors.
func quaternionOf(to [3]vector) (q Quaternion) {
	trace := to[0][0] + to[1][1] + to[2][2]
	if trace > 0 {
		s := 2 * math.Sqrt(1+trace)
		return Quaternion{(to[1][2] - to[2][1]) / s, (to[2][0] - to[0][2]) / s, (to[0][1] - to[1][0]) / s, s / 4}
	}
	// Near half a turn, the largest of x, y and z is the one that can be divided by.
	i := 0
	for other := range 3 {
		if to[other][other] > to[i][i] {
			i = other
		}
	}
	j, k := (i+1)%3, (i+2)%3
	s := 2 * math.Sqrt(1+to[i][i]-to[j][j]-to[k][k])
	q[i] = s / 4
	q[j] = (to[i][j] + to[j][i]) / s
	q[k] = (to[i][k] + to[k][i]) / s
	q[3] = (to[j][k] - to[k][j]) / s
	return q
}

// Turn returns the rotation about an axis.
func Turn(axis [3]float64, degrees float64) Quaternion {
	m := Rotation(axis[0], axis[1], axis[2], degrees).Elements
	return quaternionOf([3]vector{vector(m[0:]), vector(m[4:]), vector(m[8:])})
}

// AxisAndAngle returns a unit vector, and the degrees by which the rotation turns about it.
func (q Quaternion) AxisAndAngle() (axis [3]float64, degrees float64) {
	v := vector(q[:3])
	sine := v.normalize()
	if sine < 1e-9 {
		return [3]float64{0, 0, 1}, 0
	}
	return v, elementary.Atan2(sine, q[3]) * 360 / math.Pi
}

// Times returns the rotation that applies r and then q.
func (q Quaternion) Times(r Quaternion) (product Quaternion) {
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		product[i] = float64(q[3]*r[i]) + float64(q[i]*r[3]) + float64(q[j]*r[k]) - float64(q[k]*r[j])
	}
	product[3] = float64(q[3]*r[3]) - vector(q[:3]).dot(vector(r[:3]))
	return product
}

// Slerp returns the rotation at t on the shortest way from q to r.
//
// https://drafts.csswg.org/css-transforms-2/#interpolation-of-decomposed-3d-matrix-values
func (q Quaternion) Slerp(r Quaternion, t float64) (between Quaternion) {
	cosine := vector(q[:3]).dot(vector(r[:3])) + float64(q[3]*r[3])
	side := 1.0
	if cosine < -1e-9 {
		side = -1
	}
	angle := elementary.Acos(min(math.Abs(cosine), 1))
	if angle < 1e-6 {
		return q
	}
	fromWeight := side * elementary.Sin((1-t)*angle) / elementary.Sin(angle)
	toWeight := elementary.Sin(t*angle) / elementary.Sin(angle)
	for i := range between {
		between[i] = float64(q[i]*fromWeight) + float64(r[i]*toWeight)
	}
	return between
}
