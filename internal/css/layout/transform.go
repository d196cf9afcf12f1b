package layout

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
)

// A Matrix is a 2D transform, with the six numbers of CSS's matrix().
type Matrix [6]float64

// Identity leaves all as it is.
var Identity = Matrix{1, 0, 0, 1, 0, 0}

func translation(by vector) Matrix { return Matrix{1, 0, 0, 1, by[0], by[1]} }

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
	return Matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d}.Times(translation(vector{-m[4], -m[5]}))
}

// String returns the transform as CSS.
func (m Matrix) String() string {
	var numbers []string
	for _, n := range m {
		numbers = append(numbers, style.FormatNumber(n))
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

// bounds returns the smallest rectangle around a transformed one.
func (m Matrix) bounds(r Rect) Rect {
	corners := []vector{{r.X, r.Y}, {r.X + r.Width, r.Y}, {r.X, r.Y + r.Height}, {r.X + r.Width, r.Y + r.Height}}
	for i, corner := range corners {
		moved := m.Times(translation(corner))
		corners[i] = vector(moved[4:])
	}
	return around(corners)
}

func around(points []vector) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	least := points[0]
	most := points[0]
	for _, p := range points {
		least = vector{min(least[0], p[0]), min(least[1], p[1])}
		most = vector{max(most[0], p[0]), max(most[1], p[1])}
	}
	return rectOf(least, most.minus(least))
}

func (b *box) isTransformed() bool {
	return !b.isText() && b.style.IsTransformed() && !b.isInlineFlow()
}

// toOrigin returns the transform from the box's own coordinates to those of what it is positioned in.
//
// https://drafts.csswg.org/css-transforms-2/#ctm
func (b *box) toOrigin() Matrix {
	if !b.isTransformed() {
		return translation(b.position)
	}
	var list string
	for _, name := range []string{"translate", "rotate", "scale"} {
		if value := b.style.Text(name); value != "none" {
			list += name + "(" + strings.Join(style.Split(value, ' '), ",") + ") "
		}
	}
	origin := b.transformOrigin()
	transform := parseTransform(list+b.style.Text("transform"), b.size)
	return translation(b.position.plus(origin)).Times(transform).Times(translation(vector{}.minus(origin)))
}

func (b *box) transformOrigin() (origin vector) {
	parts := append(style.Split(b.style.Get(style.TransformOrigin).Text, ' '), "center", "center")
	if parts[0] == "top" || parts[0] == "bottom" || parts[1] == "left" || parts[1] == "right" {
		parts[0], parts[1] = parts[1], parts[0]
	}
	keywords := strings.NewReplacer("left", "0%", "top", "0%", "center", "50%", "right", "100%", "bottom", "100%")
	for axis := range origin {
		origin[axis] = style.Evaluate(keywords.Replace(parts[axis]), b.size[axis])
	}
	return origin
}

func tangent(degrees float64) float64 {
	m := Rotation(degrees)
	return m[1] / m[0]
}

// ParseTransform reads a transform of CSS or SVG. Percentages count as 0.
func ParseTransform(list string) Matrix { return parseTransform(list, vector{}) }

// parseTransform multiplies out a list of transform functions, without their third dimension.
func parseTransform(list string, size vector) Matrix {
	result := Identity
	for _, function := range style.Split(strings.ReplaceAll(list, ")", ") "), ' ') {
		name, text := style.Function(function)
		arguments := style.Split(strings.Join(style.Split(text, ','), " "), ' ')
		if len(arguments) == 0 {
			continue
		}
		number := func(i int, base float64) float64 { return style.Evaluate(append(arguments, "0", "0")[i], base) }
		m := Identity
		switch name {
		case "translate", "translate3d", "translatex":
			m = translation(vector{number(0, size[horizontal]), number(1, size[vertical])})
		case "translatey":
			m[5] = number(0, size[vertical])
		case "scale", "scale3d":
			m[0] = number(0, 1)
			m[3] = number(min(1, len(arguments)-1), 1)
		case "scalex":
			m[0] = number(0, 1)
		case "scaley":
			m[3] = number(0, 1)
		case "rotate", "rotatez":
			about := translation(vector{number(1, 0), number(2, 0)}) // in SVG
			m = about.Times(Rotation(number(0, 0))).Times(about.Inverse())
		case "skewx", "skew":
			m[2] = tangent(number(0, 0))
			m[1] = tangent(number(1, 0))
		case "skewy":
			m[1] = tangent(number(0, 0))
		case "matrix":
			for i := range min(len(m), len(arguments)) {
				m[i] = number(i, 0)
			}
		}
		result = result.Times(m)
	}
	return result
}
