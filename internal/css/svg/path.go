package svg

import (
	"iter"
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
)

// A Path is the outline of a shape.
//
// https://svgwg.org/svg2-draft/paths.html
type Path struct {
	segments  []segment
	start, at geom.Vector // of the last subpath
	hasMoved  bool
}

// A segment is a cubic Bézier curve, which may be a straight line.
type segment struct {
	points     [4]geom.Vector
	isStraight bool
	isFirst    bool // of its subpath
}

func (p *Path) moveTo(to geom.Vector) {
	p.start = to
	p.at = to
	p.hasMoved = true
}

// curveTo adds a line, a quadratic curve or a cubic one, by its control points and its end.
func (p *Path) curveTo(points ...geom.Vector) {
	first := points[0]
	to := points[len(points)-1]
	s := segment{points: [4]geom.Vector{p.at, p.at, to, to}, isStraight: len(points) == 1, isFirst: p.hasMoved}
	switch len(points) {
	case 2:
		s.points[1] = between(p.at, first, 2.0/3)
		s.points[2] = between(to, first, 2.0/3)
	case 3:
		s.points[1] = first
		s.points[2] = points[1]
	}
	p.segments = append(p.segments, s)
	p.at = to
	p.hasMoved = false
}

func (p *Path) close() {
	p.curveTo(p.start)
	p.hasMoved = true
}

// single rounds to the precision of a browser. That also hides the last bits, in which processors differ.
func single(n float64) float64 { return float64(float32(n)) }

func scaled(v geom.Vector, by float64) geom.Vector {
	return geom.Vector{float64(v[geom.X] * by), float64(v[geom.Y] * by)}
}

func between(a, b geom.Vector, share float64) geom.Vector { return a.Plus(scaled(b.Minus(a), share)) }
func dot(a, b geom.Vector) float64                        { return float64(a[0]*b[0]) + float64(a[1]*b[1]) }
func norm(v geom.Vector) float64                          { return math.Sqrt(dot(v, v)) }

// arcTo adds a part of an ellipse, as curves that are within a few millionths of its radius.
//
// https://svgwg.org/svg2-draft/implnote.html#ArcImplementationNotes
func (p *Path) arcTo(radii geom.Vector, degrees float64, isLarge, isClockwise bool, to geom.Vector) {
	if to == p.at {
		return
	}
	if radii[geom.X] == 0 || radii[geom.Y] == 0 {
		p.curveTo(to)
		return
	}
	// In these coordinates the ellipse is a circle, whose radius is 1 unless it must grow to span the chord.
	fromCircle := geom.Rotation(degrees).Times(geom.Matrix{math.Abs(radii[geom.X]), 0, 0, math.Abs(radii[geom.Y])})
	a := fromCircle.Inverse().Apply(p.at)
	b := fromCircle.Inverse().Apply(to)
	chord := b.Minus(a)
	half := norm(chord) / 2
	radius := max(1, half)
	rise := math.Sqrt(float64((radius-half)*(radius+half))) / (2 * half)
	if isLarge == isClockwise {
		rise = -rise
	}
	centre := between(a, b, 0.5).Plus(scaled(geom.Vector{-chord[geom.Y], chord[geom.X]}, rise))
	sweep := 2 * math.Asin(half/radius)
	if isLarge {
		sweep = 2*math.Pi - sweep
	}
	if !(sweep > 0) || math.IsInf(rise, 0) {
		p.curveTo(to)
		return
	}
	pieces := math.Ceil(sweep / (math.Pi / 4))
	step := sweep / pieces
	if !isClockwise {
		step = -step
	}
	handle := 4.0 / 3 * math.Tan(step/4)
	turn := geom.Rotation(step * 180 / math.Pi)
	spoke := a.Minus(centre)
	along := func(spoke geom.Vector, by float64) geom.Vector {
		return fromCircle.Apply(centre.Plus(spoke).Plus(scaled(geom.Vector{-spoke[geom.Y], spoke[geom.X]}, by)))
	}
	for range int(pieces) {
		next := turn.Apply(spoke)
		p.curveTo(along(spoke, handle), along(next, -handle), along(next, 0))
		spoke = next
	}
	p.segments[len(p.segments)-1].points[3] = to
	p.at = to
}

func (s *segment) at(t float64) geom.Vector {
	points := s.points
	for n := len(points) - 1; n > 0; n-- {
		for i := range n {
			points[i] = between(points[i], points[i+1], t)
		}
	}
	return points[0]
}

// extremes returns the points at which a segment ends, or turns back along an axis.
func (s *segment) extremes() []geom.Vector {
	p := &s.points
	found := []geom.Vector{p[0], p[3]}
	if s.isStraight {
		return found
	}
	for axis := range p[0] {
		// These are of the derivative, at² + 2bt + c.
		c := p[1][axis] - p[0][axis]
		b := p[2][axis] - p[1][axis] - c
		a := p[3][axis] - p[2][axis] - b - b - c
		q := -(b + math.Copysign(math.Sqrt(float64(b*b)-float64(a*c)), b))
		for _, t := range [...]float64{q / a, c / q} {
			if t > 0 && t < 1 {
				found = append(found, s.at(t))
			}
		}
	}
	return found
}

// Bounds returns the smallest rectangle around the path.
func (p *Path) Bounds() geom.Rect {
	if len(p.segments) == 0 {
		return geom.Rect{X: p.at[geom.X], Y: p.at[geom.Y]}
	}
	bounds := geom.Around(p.segments[0].points[0])
	for i := range p.segments {
		bounds = bounds.Union(geom.Around(p.segments[i].extremes()...))
	}
	return bounds
}

// lines yields short lines that follow the path. If closed is set, a line also closes each subpath.
func (p *Path) lines(closed bool) iter.Seq2[geom.Vector, geom.Vector] {
	const linesPerCurve = 32
	return func(yield func(from, to geom.Vector) bool) {
		var start geom.Vector
		for i := range p.segments {
			s := &p.segments[i]
			if s.isFirst {
				start = s.points[0]
			}
			count := linesPerCurve
			if s.isStraight {
				count = 1
			}
			from := s.points[0]
			for step := range count {
				to := s.at(float64(step+1) / float64(count))
				if !yield(from, to) {
					return
				}
				from = to
			}
			if isLast := i == len(p.segments)-1 || p.segments[i+1].isFirst; closed && isLast && !yield(from, start) {
				return
			}
		}
	}
}

// Length returns the distance along the path.
//
// https://svgwg.org/svg2-draft/types.html#__svg__SVGGeometryElement__getTotalLength
func (p *Path) Length() (total float64) {
	for from, to := range p.lines(false) {
		total += norm(to.Minus(from))
	}
	return single(total)
}

// IsEmpty reports whether the path has not even a starting point.
func (p *Path) IsEmpty() bool { return p.segments == nil && !p.hasMoved }

// PointAt returns the point at a distance along the path, or its nearer end.
func (p *Path) PointAt(distance float64) geom.Vector {
	point := p.at
	for from, to := range p.lines(false) {
		length := norm(to.Minus(from))
		point = to
		if distance <= length && length > 0 {
			point = between(from, to, max(distance, 0)/length)
			break
		}
		distance -= length
	}
	return geom.Vector{single(point[geom.X]), single(point[geom.Y])}
}

// winding returns how many times the path goes around a point.
//
// https://svgwg.org/svg2-draft/painting.html#WindingRule
func (p *Path) winding(point geom.Vector) (turns int) {
	for from, to := range p.lines(true) {
		isDownward := from[geom.Y] <= point[geom.Y]
		if isDownward == (to[geom.Y] <= point[geom.Y]) {
			continue
		}
		crossing := between(from, to, (point[geom.Y]-from[geom.Y])/(to[geom.Y]-from[geom.Y]))
		switch {
		case crossing[geom.X] <= point[geom.X]:
		case isDownward:
			turns++
		default:
			turns--
		}
	}
	return turns
}

// isNear reports whether a point is within a distance of the path.
func (p *Path) isNear(point geom.Vector, distance float64) bool {
	for from, to := range p.lines(false) {
		line := to.Minus(from)
		share := 0.0
		if line != (geom.Vector{}) {
			share = max(0, min(dot(point.Minus(from), line)/dot(line, line), 1))
		}
		if norm(point.Minus(between(from, to, share))) <= distance {
			return true
		}
	}
	return false
}
