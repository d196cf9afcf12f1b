package interpolation

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// transforms combines two lists function by function as far as they match, and the rest as matrices.
//
// https://drafts.csswg.org/css-transforms-1/#interpolation-of-transforms
func (o operation) transforms(a, b string) (string, bool) {
	from, to := transform.Parse(a), transform.Parse(b)
	if o.kind == adding {
		return slices.Concat(from, to).String(), true
	}
	var list transform.List
	for i := range max(len(from), len(to)) {
		if i == len(from) {
			from = append(from, identityLike(to[i]))
		} else if i == len(to) {
			to = append(to, identityLike(from[i]))
		}
		if from[i].Primitive().Name != to[i].Primitive().Name {
			rest, ok := o.matrices(from[i:], to[i:])
			return append(list, rest...).String(), ok
		}
		combined, ok := o.functions(from[i], to[i])
		if !ok {
			return "", false
		}
		list = append(list, combined...)
	}
	return list.String(), true
}

func identityLike(f transform.Function) transform.Function {
	neutral := "0"
	switch {
	case strings.HasPrefix(f.Name, "matrix"):
		return transform.Function{Name: f.Name, Arguments: transform.Identity().Function().Arguments}
	case f.Name == "perspective":
		neutral = "none"
	case strings.HasPrefix(f.Name, "scale"):
		neutral = "1"
	}
	return transform.Function{Name: f.Name, Arguments: slices.Repeat([]string{neutral}, len(f.Arguments))}
}

// functions combines two that have the same primitive.
//
// https://drafts.csswg.org/css-transforms-2/#interpolation-of-transform-functions
func (o operation) functions(a, b transform.Function) (transform.List, bool) {
	if a.Name != b.Name || len(a.Arguments) != len(b.Arguments) || a.Name == "rotate3d" || a.Name == "perspective" {
		a, b = a.Primitive(), b.Primitive()
	}
	var arguments []string
	ok := true
	switch {
	case strings.HasPrefix(a.Name, "matrix"):
		return o.matrices(transform.List{a}, transform.List{b})
	case a.Name == "rotate3d":
		arguments = o.turns(turnOf(a.Arguments), turnOf(b.Arguments)).arguments()
	case a.Name == "perspective":
		arguments = []string{o.perspectives(a.Arguments[0], b.Arguments[0])}
	case strings.HasPrefix(a.Name, "scale"):
		arguments, ok = pairwise(a.Arguments, b.Arguments, o.factors)
	default:
		arguments, ok = pairwise(a.Arguments, b.Arguments, o.offsets)
	}
	return transform.List{{Name: a.Name, Arguments: arguments}}, ok
}

func (o operation) offsets(a, b string) (string, bool) { return o.quantities(a, b, 0) }

func (o operation) factors(a, b string) (string, bool) {
	return values.FormatNumber(o.numbers(values.Evaluate(a, 1), values.Evaluate(b, 1), 1)), true
}

// perspectives combines the reciprocals of two distances.
func (o operation) perspectives(a, b string) string {
	reciprocal := func(distance string) float64 {
		if distance == "none" {
			return 0
		}
		return 1 / max(values.Evaluate(distance, 0), 1)
	}
	if n := o.numbers(reciprocal(a), reciprocal(b), 0); n > 0 {
		return values.Pixels(1 / n)
	}
	return "none"
}

// matrices combines two lists by the parts of their matrices.
//
// https://drafts.csswg.org/css-transforms-2/#matrix-interpolation
func (o operation) matrices(a, b transform.List) (list transform.List, ok bool) {
	from, isRegular := a.Matrix(geom.Vector{}).Decompose()
	to, toRegular := b.Matrix(geom.Vector{}).Decompose()
	if !isRegular || !toRegular {
		return nil, false
	}
	var parts transform.Parts
	for i := range 3 {
		parts.Translation[i] = o.numbers(from.Translation[i], to.Translation[i], 0)
		parts.Scale[i] = o.numbers(from.Scale[i], to.Scale[i], 1)
		parts.Skew[i] = o.numbers(from.Skew[i], to.Skew[i], 0)
		parts.Perspective[i] = o.numbers(from.Perspective[i], to.Perspective[i], 0)
	}
	parts.Perspective[3] = o.numbers(from.Perspective[3], to.Perspective[3], 1)
	parts.Rotation = o.quaternions(from.Rotation, to.Rotation)
	return append(o.percentages(a, b), parts.Matrix().Function()), true
}

// percentages returns what the size of the box adds to the translation of combined matrices. That size is not known
// before layout, but the translation is linear in it.
func (o operation) percentages(a, b transform.List) (list transform.List) {
	share := func(size geom.Vector, axis int) string {
		added := func(l transform.List) float64 {
			return l.Matrix(size).Elements[12+axis] - l.Matrix(geom.Vector{}).Elements[12+axis]
		}
		return values.FormatNumber(math.Round(o.numbers(added(a), added(b), 0)*1e6)/1e6) + "%"
	}
	if !strings.Contains(a.String()+b.String(), "%") {
		return nil
	}
	width, height := geom.Vector{100, 0}, geom.Vector{0, 100}
	text := "translate(" + share(width, geom.X) + ", " + share(height, geom.Y) + ")"
	if across := share(width, geom.Y) + ", " + share(height, geom.X); across != "0%, 0%" {
		const swapAxes = " matrix(0, 1, 1, 0, 0, 0) "
		text += swapAxes + "translate(" + across + ")" + swapAxes
	}
	return transform.Parse(text)
}

func (o operation) quaternions(a, b transform.Quaternion) transform.Quaternion {
	if o.kind == interpolating {
		return a.Slerp(b, o.t)
	}
	return a.Times(b)
}

// A turn is a rotation about a unit vector, which may go round more than once.
type turn struct {
	axis    [3]float64
	degrees float64
}

// turnOf reads the four arguments of rotate3d().
func turnOf(arguments []string) turn {
	n := sequences.Map(arguments, func(text string) float64 { return values.Evaluate(text, 0) })
	length := math.Sqrt(float64(n[0]*n[0]) + float64(n[1]*n[1]) + float64(n[2]*n[2]))
	if length == 0 {
		return turn{axis: [3]float64{0, 0, 1}}
	}
	return turn{[3]float64{n[0] / length, n[1] / length, n[2] / length}, n[3]}
}

func (t turn) arguments() []string {
	format := func(n float64) string { return values.FormatNumber(math.Round(n*1e9) / 1e9) }
	return append(sequences.Map(t.axis[:], format), format(t.degrees)+"deg")
}

func (o operation) turns(a, b turn) turn {
	switch {
	case a.degrees == 0:
		a.axis = b.axis
	case b.degrees != 0 && !slices.Equal(a.arguments()[:3], b.arguments()[:3]):
		q := o.quaternions(transform.Turn(a.axis, a.degrees), transform.Turn(b.axis, b.degrees))
		axis, degrees := q.AxisAndAngle()
		return turn{axis, degrees}
	}
	return turn{a.axis, o.numbers(a.degrees, b.degrees, 0)}
}
