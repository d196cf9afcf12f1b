package web

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/elementary"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type (
	domMatrix struct {
		transform.Matrix
		name string
	}
	domPoint struct {
		transform.Point
		name string
	}
)

func (m *domMatrix) InterfaceName() string { return m.name }
func (p *domPoint) InterfaceName() string  { return p.name }

func (m *domMatrix) clone() any { return new(*m) }
func (p *domPoint) clone() any  { return new(*p) }

func newMatrix(m transform.Matrix) *domMatrix { return &domMatrix{m, "DOMMatrix"} }
func newPoint(p transform.Point) *domPoint    { return &domPoint{p, "DOMPoint"} }

// elementName returns a name such as "m41".
func elementName(i int) string { return fmt.Sprintf("m%d%d", i/4+1, i%4+1) }

// https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup
func matrixFrom(init value) transform.Matrix {
	m := transform.Identity()
	for i, at := range transform.FlatElements {
		m.Elements[at] = numberOr(init.Get("abcdef"[i:i+1]), m.Elements[at])
	}
	for i := range m.Elements {
		m.Elements[i] = numberOr(init.Get(elementName(i)), m.Elements[i])
	}
	is2D := init.Get("is2D")
	m.Is3D = m.HasDepth() || !is2D.IsUndefined() && !is2D.Bool()
	if m.Is3D && is2D.Bool() {
		init.Context().ThrowTypeError("is2D is true, but the matrix has three dimensions")
	}
	return m
}

func pointFrom(init value) (p transform.Point) {
	for i := range p {
		p[i] = init.Get("xyzw"[i : i+1]).Float()
	}
	return p
}

// https://drafts.fxtf.org/geometry/
func declareMatrices(s *webidl.Set) {
	declare(s, "DOMMatrixReadOnly", defineMatrix)
	declare(s, "DOMMatrix", defineMutableMatrix).Accepts = isNamed("DOMMatrix")
	extend(s, "DOMMatrixReadOnly DOMMatrix", defineMatrixElements)

	declare(s, "DOMPointReadOnly", func(c class[*domPoint]) {
		c.Method("matrixTransform", func(p *domPoint, a call) any {
			return newPoint(matrixFrom(a.Arg(0)).Transform(p.Point))
		})
	})
	declare[*domPoint](s, "DOMPoint", nil).Accepts = isNamed("DOMPoint")
	extend(s, "DOMPointReadOnly DOMPoint", func(c class[*domPoint]) {
		c.Constructor(func(a call) *domPoint { return &domPoint{transform.Point(floats(a.Args)), c.Name} })
		c.Static("fromPoint", func(a call) any { return &domPoint{pointFrom(a.Arg(0)), c.Name} })
		for i, name := range []string{"x", "y", "z", "w"} {
			set := func(p *domPoint, v value) { p.Point[i] = v.Float() }
			if c.Name != "DOMPoint" {
				set = nil
			}
			c.Attribute(name, func(p *domPoint) any { return p.Point[i] }, set)
		}
	})
}

func floats(values []value) []float64 { return sequences.Map(values, value.Float) }

func defineMatrixElements(c class[*domMatrix]) {
	fromNumbers := func(a call) *domMatrix {
		return &domMatrix{must(transform.FromNumbers(floats(webidl.Items(a.Arg(0)))))(c.r), c.Name}
	}
	c.Constructor(func(a call) *domMatrix {
		if a.Arg(0).IsObject() {
			return fromNumbers(a)
		}
		return &domMatrix{c.r.parseMatrix(webidl.OrEmpty(a.Arg(0))), c.Name}
	})
	c.Static("fromMatrix", func(a call) any { return &domMatrix{matrixFrom(a.Arg(0)), c.Name} })
	c.Static("fromFloat32Array", func(a call) any { return fromNumbers(a) })
	c.Static("fromFloat64Array", func(a call) any { return fromNumbers(a) })

	define := func(name string, at int) {
		set := func(m *domMatrix, v value) {
			m.Elements[at] = v.Float()
			m.Is3D = m.Is3D || m.HasDepth()
		}
		if c.Name != "DOMMatrix" {
			set = nil
		}
		c.Attribute(name, func(m *domMatrix) any { return m.Elements[at] }, set)
	}
	for i, at := range transform.FlatElements {
		define("abcdef"[i:i+1], at)
	}
	for at := range 16 {
		define(elementName(at), at)
	}
}

// https://drafts.fxtf.org/geometry/#parse-a-string-into-an-abstract-matrix
func (r *Realm) parseMatrix(text string) transform.Matrix {
	if text != "" && !style.Supports("transform", text) {
		r.throw("SyntaxError", "the text is no list of transforms")
	}
	return transform.Parse(strings.ToLower(text)).Matrix(geom.Vector{})
}

func defineMatrix(c class[*domMatrix]) {
	c.Get("is2D", func(m *domMatrix) any { return !m.Is3D })
	c.Get("isIdentity", func(m *domMatrix) any { return m.Elements == transform.Identity().Elements })
	c.Method("inverse", func(m *domMatrix, _ call) any { return newMatrix(m.Inverse()) })
	c.Method("transformPoint", func(m *domMatrix, a call) any { return newPoint(m.Transform(pointFrom(a.Arg(0)))) })
	for name, operand := range matrixOperands.all() {
		c.Method(name, func(m *domMatrix, a call) any { return newMatrix(m.Times(operand(a))) })
	}
	for _, array := range []string{"Float32Array", "Float64Array"} {
		c.Method("to"+array, func(m *domMatrix, _ call) any {
			return c.r.rt.Global().Get(array).New(webidl.List(c.r, m.Elements[:]))
		})
	}
	c.Method("toString", func(m *domMatrix, _ call) any {
		name, numbers := "matrix3d", m.Elements[:]
		if flat := m.Flat(); !m.Is3D {
			name, numbers = "matrix", flat[:]
		}
		if slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
			c.r.throw("InvalidStateError", "the matrix has an element that is not finite")
		}
		texts := sequences.Map(numbers, func(x float64) string { return c.r.rt.Number(x).String() })
		return name + "(" + strings.Join(texts, ", ") + ")"
	})
}

func defineMutableMatrix(c class[*domMatrix]) {
	define := func(name string, change func(transform.Matrix, call) transform.Matrix) {
		c.Method(name, func(m *domMatrix, a call) any {
			m.Matrix = change(m.Matrix, a)
			return a.This
		})
	}
	for name, operand := range matrixOperands.all() {
		if c.Member(name+"Self", false) != nil {
			define(name+"Self", func(m transform.Matrix, a call) transform.Matrix { return m.Times(operand(a)) })
		}
	}
	define("invertSelf", func(m transform.Matrix, _ call) transform.Matrix { return m.Inverse() })
	define("preMultiplySelf", func(m transform.Matrix, a call) transform.Matrix {
		return matrixFrom(a.Arg(0)).Times(m)
	})
	define("setMatrixValue", func(_ transform.Matrix, a call) transform.Matrix {
		return c.r.parseMatrix(a.Arg(0).String())
	})
}

// matrixOperands are what each operation multiplies a matrix by.
var matrixOperands = sortedMap[func(call) transform.Matrix]{
	"multiply": func(a call) transform.Matrix { return matrixFrom(a.Arg(0)) },
	"flipX":    func(call) transform.Matrix { return transform.Scale(-1, 1, 1, transform.Point{}) },
	"flipY":    func(call) transform.Matrix { return transform.Scale(1, -1, 1, transform.Point{}) },
	"skewX":    func(a call) transform.Matrix { return transform.Skew(a.Arg(0).Float(), 0) },
	"skewY":    func(a call) transform.Matrix { return transform.Skew(0, a.Arg(0).Float()) },
	"translate": func(a call) transform.Matrix {
		n := floats(a.Args)
		return transform.Translation(n[0], n[1], n[2])
	},
	"scale": func(a call) transform.Matrix {
		n := floats(a.Args)
		return transform.Scale(n[0], numberOr(a.Arg(1), n[0]), n[2], transform.Point{n[3], n[4], n[5]})
	},
	"scale3d": func(a call) transform.Matrix {
		n := floats(a.Args)
		return transform.Scale(n[0], n[0], n[0], transform.Point{n[1], n[2], n[3]})
	},
	"scaleNonUniform": func(a call) transform.Matrix {
		return transform.Scale(a.Arg(0).Float(), a.Arg(1).Float(), 1, transform.Point{})
	},
	"rotate": func(a call) transform.Matrix {
		if a.Arg(1).IsUndefined() && a.Arg(2).IsUndefined() {
			return transform.Rotation(0, 0, 1, a.Arg(0).Float())
		}
		m := transform.Rotation(0, 0, 1, numberOr(a.Arg(2), 0))
		m = m.Times(transform.Rotation(0, 1, 0, numberOr(a.Arg(1), 0)))
		return m.Times(transform.Rotation(1, 0, 0, a.Arg(0).Float()))
	},
	"rotateAxisAngle": func(a call) transform.Matrix {
		n := floats(a.Args)
		return transform.Rotation(n[0], n[1], n[2], n[3])
	},
	"rotateFromVector": func(a call) transform.Matrix {
		return transform.Rotation(0, 0, 1, elementary.Atan2(a.Arg(1).Float(), a.Arg(0).Float()+0)*180/math.Pi)
	},
}
