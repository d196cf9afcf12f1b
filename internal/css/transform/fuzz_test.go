package transform_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/interpolation"
	"github.com/loopsim/loopsim/internal/css/transform"
)

func FuzzParse(f *testing.F) {
	f.Add("translate(1px, 50%) rotateX(1turn) skew(3deg)", "matrix(1, 0, 0, 1, 2, 3)")
	f.Add("perspective(none) scale3d(1, 2, calc(1 / 0))", "rotate3d(0, 0, 0, 9deg) scaleY(2)")
	f.Add("none", "matrix3d(1,0,0,0, 0,1,0,0, 0,0,1,1, 0,0,0,1)")
	f.Fuzz(func(t *testing.T, from, to string) {
		list := transform.Parse(from)
		matrix := list.Matrix(geom.Vector{100, 50})
		if parts, ok := matrix.Decompose(); ok {
			parts.Matrix()
		}
		text := matrix.Function().String()
		if again := transform.Parse(text); len(again) != 1 || len(again[0].Arguments) < 6 {
			t.Errorf("%q resolves to %q, which is read as %v", from, text, again)
		}
		var context interpolation.Context
		context.Interpolate("transform", list.String(), to, 0.3)
		context.Accumulate("transform", from, to)
	})
}
