package web

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type (
	// A domMatrix has two dimensions only.
	domMatrix struct{ layout.Matrix }
	domPoint  struct{ xy [2]float64 }
)

func (*domMatrix) InterfaceName() string { return "DOMMatrix" }
func (*domPoint) InterfaceName() string  { return "DOMPoint" }

func (m *domMatrix) clone() any { return new(*m) }
func (p *domPoint) clone() any  { return new(*p) }

func matrixFrom(init value) layout.Matrix {
	m := layout.Identity
	for i := range m {
		long := []string{"m11", "m12", "m21", "m22", "m41", "m42"}[i]
		m[i] = numberOr(webidl.Option(init, "abcdef"[i:i+1]), numberOr(webidl.Option(init, long), m[i]))
	}
	return m
}

func pointThrough(m layout.Matrix, x, y float64) *domPoint {
	moved := m.Times(layout.Matrix{1, 0, 0, 1, x, y})
	return &domPoint{[2]float64(moved[4:])}
}

// https://drafts.fxtf.org/geometry/
func declareMatrices(s *webidl.Set) {
	declare(s, "DOMMatrixReadOnly", defineMatrix)
	declare(s, "DOMMatrix", defineMutableMatrix)
	extend(s, "DOMMatrixReadOnly DOMMatrix", func(c class[*domMatrix]) {
		c.Static("fromMatrix", func(a call) any { return &domMatrix{matrixFrom(a.Arg(0))} })
		c.Constructor(func(a call) *domMatrix {
			if a.Arg(0).Kind() == engine.String {
				return &domMatrix{layout.ParseTransform(a.Arg(0).String())}
			}
			switch n := webidl.Sequence(a.Arg(0), value.Float); len(n) {
			case 6:
				return &domMatrix{layout.Matrix(n)}
			case 16:
				return &domMatrix{layout.Matrix{n[0], n[1], n[4], n[5], n[12], n[13]}}
			}
			return &domMatrix{layout.Identity}
		})
	})
	s.Declare("DOMPointReadOnly")
	declare(s, "DOMPoint", func(c class[*domPoint]) {
		c.Constructor(func(a call) *domPoint {
			return &domPoint{[2]float64{numberOr(a.Arg(0), 0), numberOr(a.Arg(1), 0)}}
		})
		for i, name := range []string{"x", "y"} {
			c.Attribute(name,
				func(p *domPoint) any { return p.xy[i] },
				func(p *domPoint, v value) { p.xy[i] = v.Float() },
			)
		}
		c.Fixed(dict{{"z", 0}, {"w", 1}})
		c.Method("matrixTransform", func(p *domPoint, a call) any {
			return pointThrough(matrixFrom(a.Arg(0)), p.xy[0], p.xy[1])
		})
	})
}

func defineMatrix(c class[*domMatrix]) {
	for i, name := range strings.Fields("a b c d e f m11 m12 m21 m22 m41 m42") {
		c.Attribute(name,
			func(m *domMatrix) any { return m.Matrix[i%6] },
			func(m *domMatrix, v value) { m.Matrix[i%6] = v.Float() },
		)
	}
	c.Fixed(dict{{"is2D", true}, {"m33", 1}, {"m44", 1}})
	for name := range strings.FieldsSeq("m13 m14 m23 m24 m31 m32 m34 m43") {
		c.Fixed(dict{{name, 0}})
	}
	c.Get("isIdentity", func(m *domMatrix) any { return m.Matrix == layout.Identity })
	c.Method("toString", func(m *domMatrix, _ call) any { return m.String() })
	c.Method("inverse", func(m *domMatrix, _ call) any { return &domMatrix{m.Inverse()} })
	c.Method("transformPoint", func(m *domMatrix, a call) any {
		x := numberOr(webidl.Option(a.Arg(0), "x"), 0)
		y := numberOr(webidl.Option(a.Arg(0), "y"), 0)
		return pointThrough(m.Matrix, x, y)
	})
	for name, operand := range matrixOperands.all() {
		c.Method(name, func(m *domMatrix, a call) any { return &domMatrix{m.Times(operand(a))} })
	}
}

func defineMutableMatrix(c class[*domMatrix]) {
	for name, operand := range matrixOperands.all() {
		c.Method(name+"Self", func(m *domMatrix, a call) any {
			m.Matrix = m.Times(operand(a))
			return a.This
		})
	}
}

// matrixOperands are what each operation multiplies a matrix by.
var matrixOperands = sortedMap[func(call) layout.Matrix]{
	"multiply":  func(a call) layout.Matrix { return matrixFrom(a.Arg(0)) },
	"rotate":    func(a call) layout.Matrix { return layout.Rotation(a.Arg(0).Float()) },
	"translate": func(a call) layout.Matrix { return layout.Matrix{1, 0, 0, 1, a.Arg(0).Float(), a.Arg(1).Float()} },
	"scale": func(a call) layout.Matrix {
		return layout.Matrix{a.Arg(0).Float(), 0, 0, numberOr(a.Arg(1), a.Arg(0).Float())}
	},
}
