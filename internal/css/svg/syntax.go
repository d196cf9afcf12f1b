package svg

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
)

const space = " \t\n\r\f"

// A scanner reads the numbers of an attribute, which need no separator where a sign or a point starts the next.
//
// https://svgwg.org/svg2-draft/paths.html#PathDataBNF
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) skipSeparator() {
	s.rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(s.rest, space), ","), space)
}

func (s *scanner) atNumber() bool {
	s.rest = strings.TrimLeft(s.rest, space)
	return s.rest != "" && strings.IndexByte("0123456789+-.", s.rest[0]) >= 0
}

func (s *scanner) number() float64 {
	s.rest = strings.TrimLeft(s.rest, space)
	end := 0
	take := func(set string, most int) bool {
		start := end
		for end < len(s.rest) && end-start < most && strings.IndexByte(set, s.rest[end]) >= 0 {
			end++
		}
		return end > start
	}
	const digits = "0123456789"
	take("+-", 1)
	take(digits, len(s.rest))
	if take(".", 1) {
		take(digits, len(s.rest))
	}
	if take("eE", 1) {
		take("+-", 1)
		take(digits, len(s.rest))
	}
	n, err := strconv.ParseFloat(s.rest[:end], 32)
	if err != nil {
		s.failed = true
		return 0
	}
	s.rest = s.rest[end:]
	s.skipSeparator()
	return n
}

func (s *scanner) point() geom.Vector { return geom.Vector{s.number(), s.number()} }

func (s *scanner) flag() bool {
	isSet := strings.HasPrefix(s.rest, "1")
	if !isSet && !strings.HasPrefix(s.rest, "0") {
		s.failed = true
		return false
	}
	s.rest = s.rest[1:]
	s.skipSeparator()
	return isSet
}

// numbers reads a list up to its first error.
func (s *scanner) numbers() (list []float64) {
	for s.atNumber() {
		n := s.number()
		if s.failed {
			break
		}
		list = append(list, n)
	}
	return list
}

func numbersIn(text string) []float64 { return (&scanner{rest: text}).numbers() }

// ParseTransform multiplies out a transform attribute. One that has an error is ignored, and ok is then false, as it
// is for an empty one.
//
// https://drafts.csswg.org/css-transforms-1/#svg-syntax
func ParseTransform(list string) (m geom.Matrix, ok bool) {
	m = geom.Identity
	s := &scanner{rest: strings.TrimLeft(list, space)}
	for s.rest != "" {
		var name string
		name, s.rest, _ = strings.Cut(s.rest, "(")
		next, valid := transformOf(strings.TrimRight(name, space), s.numbers())
		if s.rest, ok = strings.CutPrefix(s.rest, ")"); !ok || !valid {
			return geom.Identity, false
		}
		m = m.Times(next)
		s.skipSeparator()
	}
	return m, ok
}

func transformOf(name string, n []float64) (m geom.Matrix, valid bool) {
	tangent := func() float64 { return geom.Rotation(n[0])[1] / geom.Rotation(n[0])[0] }
	switch name + strconv.Itoa(len(n)) {
	case "matrix6":
		return geom.Matrix(n), true
	case "translate1":
		return geom.Translation(geom.Vector{n[0], 0}), true
	case "translate2":
		return geom.Translation(geom.Vector(n)), true
	case "scale1", "scale2":
		return geom.Matrix{n[0], 0, 0, n[len(n)-1]}, true
	case "rotate1":
		return geom.Rotation(n[0]), true
	case "rotate3":
		return about(geom.Vector{n[1], n[2]}, geom.Rotation(n[0])), true
	case "skewX1":
		return geom.Matrix{1, 0, tangent(), 1}, !math.IsInf(tangent(), 0)
	case "skewY1":
		return geom.Matrix{1, tangent(), 0, 1}, !math.IsInf(tangent(), 0)
	}
	return m, false
}

func about(origin geom.Vector, m geom.Matrix) geom.Matrix {
	return geom.Translation(origin).Times(m).Times(geom.Translation(geom.Vector{}.Minus(origin)))
}

// parsePath reads path data up to its first error.
//
// https://svgwg.org/svg2-draft/paths.html#PathData
func parsePath(data string) *Path {
	r := pathReader{scanner: scanner{rest: data}, path: &Path{}}
	for command := byte(0); !r.failed; {
		switch {
		case r.atNumber() && command != 0 && command|0x20 != 'z':
			if command|0x20 == 'm' {
				command -= 'm' - 'l' // further pairs are lines
			}
		case r.rest == "" || command == 0 && r.rest[0]|0x20 != 'm':
			return r.path
		default:
			command = r.rest[0]
			r.rest = r.rest[1:]
		}
		r.read(command)
	}
	return r.path
}

type pathReader struct {
	scanner
	path *Path
	// The last control point is mirrored by a smooth curve of the same degree.
	control geom.Vector
	degree  int
}

func (r *pathReader) read(command byte) {
	p := r.path
	var origin geom.Vector
	if command >= 'a' {
		origin = p.at
	}
	point := func() geom.Vector { return origin.Plus(r.point()) }
	mirrored := func(degree int) geom.Vector {
		if r.degree != degree {
			return p.at
		}
		return p.at.Plus(p.at.Minus(r.control))
	}
	var points []geom.Vector
	switch command | 0x20 {
	case 'm':
		if to := point(); !r.failed {
			p.moveTo(to)
		}
	case 'z':
		p.close()
	case 'l':
		points = append(points, point())
	case 'h':
		points = append(points, geom.Vector{origin[geom.X] + r.number(), p.at[geom.Y]})
	case 'v':
		points = append(points, geom.Vector{p.at[geom.X], origin[geom.Y] + r.number()})
	case 'q':
		points = append(points, point(), point())
	case 't':
		points = append(points, mirrored(2), point())
	case 'c':
		points = append(points, point(), point(), point())
	case 's':
		points = append(points, mirrored(3), point(), point())
	case 'a':
		radii, angle, isLarge, isClockwise, to := r.point(), r.number(), r.flag(), r.flag(), point()
		if !r.failed {
			p.arcTo(radii, angle, isLarge, isClockwise, to)
		}
	default:
		r.failed = true
	}
	r.degree = len(points)
	if r.failed || points == nil {
		return
	}
	r.control = points[max(len(points)-2, 0)]
	p.curveTo(points...)
}
