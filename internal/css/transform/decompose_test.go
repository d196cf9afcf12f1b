package transform

import (
	"math"
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
)

func TestPartsMakeTheSameMatrix(t *testing.T) {
	for _, text := range []string{
		"none", "rotate(180deg)", "scale(-1, 2) skew(10deg, 20deg)", "scaleY(-1) translate(50%, 3px)",
		"perspective(100px) rotate3d(1, 2, 3, 200deg) translateZ(5px) scale3d(1, -2, 3) skewX(30deg)",
	} {
		want := Parse(text).Matrix(geom.Vector{10, 10})
		parts, ok := want.Decompose()
		for i, got := range parts.Matrix().Elements {
			if !ok || !(math.Abs(got-want.Elements[i]/want.Elements[15]) < 1e-9) {
				t.Fatalf("%s comes back as %v, want %v", text, parts.Matrix(), want)
			}
		}
	}
}

func TestAFlattenedBoxHasNoParts(t *testing.T) {
	if _, ok := Parse("scaleX(0)").Matrix(geom.Vector{}).Decompose(); ok {
		t.Error("a matrix with no inverse was taken apart")
	}
}
