package transform

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A Function is one item of a transform list.
//
// https://drafts.csswg.org/css-transforms-2/#transform-functions
type Function struct {
	Name      string // in lower case
	Arguments []string
}

// A List is the value of the transform property, with its lengths in px.
type List []Function

// Parse reads a valid list, or none.
func Parse(text string) (list List) {
	for _, item := range values.Split(text, ' ') {
		if name, arguments := values.Function(item); name != "" {
			list = append(list, Function{name, values.Split(arguments, ',')})
		}
	}
	return list
}

func (f Function) String() string {
	name := f.Name
	if last := len(name) - 1; name != "matrix" && strings.ContainsAny(name[last:], "xyz") {
		name = name[:last] + strings.ToUpper(name[last:])
	}
	return name + "(" + strings.Join(f.Arguments, ", ") + ")"
}

func (l List) String() string {
	if len(l) == 0 {
		return "none"
	}
	return strings.Join(sequences.Map(l, Function.String), " ")
}

// Primitive returns the most general function of the same kind, with all its arguments.
//
// https://drafts.csswg.org/css-transforms-2/#transform-primitives
func (f Function) Primitive() Function {
	argument := func(i int, otherwise string) string {
		if i < len(f.Arguments) {
			return f.Arguments[i]
		}
		return otherwise
	}
	first := argument(0, "0")
	onAxis := func(others string) []string {
		all := []string{others, others, others}
		all[f.Name[len(f.Name)-1]-'x'] = first
		return all
	}
	switch f.Name {
	case "translate", "translate3d":
		return Function{"translate3d", []string{first, argument(1, "0px"), argument(2, "0px")}}
	case "translatex", "translatey", "translatez":
		return Function{"translate3d", onAxis("0px")}
	case "scale", "scale3d":
		return Function{"scale3d", []string{first, argument(1, first), argument(2, "1")}}
	case "scalex", "scaley", "scalez":
		return Function{"scale3d", onAxis("1")}
	case "rotatex":
		return Function{"rotate3d", []string{"1", "0", "0", first}}
	case "rotatey":
		return Function{"rotate3d", []string{"0", "1", "0", first}}
	case "rotate", "rotatez":
		return Function{"rotate3d", []string{"0", "0", "1", first}}
	case "rotate3d":
		return Function{f.Name, []string{first, argument(1, "0"), argument(2, "0"), argument(3, "0deg")}}
	case "skew", "skewx":
		return Function{"skew", []string{first, argument(1, "0deg")}}
	case "skewy":
		return Function{"skew", []string{"0deg", first}}
	}
	return Function{f.Name, append([]string{first}, f.Arguments[min(1, len(f.Arguments)):]...)}
}

// Matrix multiplies out the list. Percentages of translations are of a size.
func (l List) Matrix(size geom.Vector) Matrix {
	product := Identity()
	for _, f := range l {
		product = product.Times(f.matrix(size))
	}
	return product
}

func (f Function) matrix(size geom.Vector) Matrix {
	f = f.Primitive()
	n := sequences.Map(f.Arguments, func(text string) float64 { return values.Evaluate(text, 1) })
	m := Identity()
	switch f.Name {
	case "translate3d":
		x := values.Evaluate(f.Arguments[0], size[geom.X])
		return Translation(x, values.Evaluate(f.Arguments[1], size[geom.Y]), n[2])
	case "scale3d":
		return Scale(n[0], n[1], n[2], Point{})
	case "rotate3d":
		return Rotation(n[0], n[1], n[2], n[3])
	case "skew":
		return Skew(n[0], n[1])
	case "perspective":
		if f.Arguments[0] != "none" {
			m.Elements[11] = -1 / max(n[0], 1)
			m.Is3D = true
		}
	default:
		if given, err := FromNumbers(n); err == nil {
			return given
		}
	}
	return m
}

// Function returns the matrix as matrix(), or as matrix3d() if it has depth.
//
// https://drafts.csswg.org/css-transforms-2/#serialization-of-the-computed-value
func (m Matrix) Function() Function {
	// Rounding has left traces, which must not count as depth.
	for i, n := range m.Elements {
		m.Elements[i] = math.Round(n*1e12) / 1e12
	}
	if m.HasDepth() {
		return Function{"matrix3d", sequences.Map(m.Elements[:], values.FormatNumber)}
	}
	flat := m.Flat()
	return Function{"matrix", sequences.Map(flat[:], values.FormatNumber)}
}
