package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/rendering/style"
)

// A matrix is a 2D transform, with the six numbers of CSS's matrix().
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func translation(by vector) matrix { return matrix{1, 0, 0, 1, by[0], by[1]} }

// dot is written so that no processor fuses its operations, which would change the last bit.
func dot(a, b, c, d float64) float64 { return float64(a*b) + float64(c*d) }

// times returns the transform that applies n and then m.
func (m matrix) times(n matrix) matrix {
	return matrix{
		dot(m[0], n[0], m[2], n[1]), dot(m[1], n[0], m[3], n[1]), dot(m[0], n[2], m[2], n[3]), dot(m[1], n[2], m[3], n[3]),
		dot(m[0], n[4], m[2], n[5]) + m[4], dot(m[1], n[4], m[3], n[5]) + m[5],
	}
}

// bounds returns the smallest rectangle around a transformed one.
func (m matrix) bounds(r Rect) Rect {
	var xs, ys []float64
	for _, corner := range []vector{{r.X, r.Y}, {r.X + r.Width, r.Y}, {r.X, r.Y + r.Height}, {r.X + r.Width, r.Y + r.Height}} {
		moved := m.times(translation(corner))
		xs, ys = append(xs, moved[4]), append(ys, moved[5])
	}
	return Rect{slices.Min(xs), slices.Min(ys), slices.Max(xs) - slices.Min(xs), slices.Max(ys) - slices.Min(ys)}
}

func (b *box) isTransformed() bool {
	return !b.isText() && !b.isInlineFlow() && slices.ContainsFunc([]style.Property{style.Transform, style.Translate, style.Rotate, style.Scale},
		func(p style.Property) bool { return !b.is(p, "none") })
}

// toOrigin returns the transform from the box's own coordinates to those of what it is positioned in.
//
// https://drafts.csswg.org/css-transforms-2/#ctm
func (b *box) toOrigin() matrix {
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
	return translation(b.position.plus(origin)).times(parseTransform(list+b.style.Text("transform"), b.size)).times(translation(vector{}.minus(origin)))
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

// parseTransform multiplies out a list of transform functions, without their third dimension.
func parseTransform(list string, size vector) matrix {
	result := identity
	for _, function := range style.Split(strings.ReplaceAll(list, ")", ") "), ' ') {
		name, text := style.Function(function)
		arguments := style.Split(text, ',')
		if len(arguments) == 0 {
			continue
		}
		number := func(i int, base float64) float64 { return style.Evaluate(append(arguments, "0", "0")[i], base) }
		m := identity
		switch name {
		case "translate", "translate3d", "translatex":
			m = translation(vector{number(0, size[horizontal]), number(1, size[vertical])})
		case "translatey":
			m[5] = number(0, size[vertical])
		case "scale", "scale3d":
			m[0], m[3] = number(0, 1), number(min(1, len(arguments)-1), 1)
		case "scalex":
			m[0] = number(0, 1)
		case "scaley":
			m[3] = number(0, 1)
		case "rotate", "rotatez":
			sin, cos := math.Sincos(number(0, 0) * math.Pi / 180)
			const precision = 1e9
			sin, cos = math.Round(sin*precision)/precision, math.Round(cos*precision)/precision
			m = matrix{cos, sin, -sin, cos}
		case "matrix":
			for i := range min(len(m), len(arguments)) {
				m[i] = number(i, 0)
			}
		}
		result = result.times(m)
	}
	return result
}
