package svg

import (
	"math"
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
)

func near(a, b float64) bool { return math.Abs(a-b) < 0.02 }

func TestPaths(t *testing.T) {
	for _, c := range []struct {
		data   string
		bounds [4]float64
		length float64
	}{
		{"M1 2 4 6", [4]float64{1, 2, 3, 4}, 5},
		{"m1,1h3v4z m10 0 l0-1", [4]float64{1, 0, 10, 5}, 13},
		{"M0 0L.5.5-1e1.5", [4]float64{-10, 0, 10.5, 0.5}, 10.5 + math.Sqrt(0.5)},
		{"M0 0A10 10 0 0 1 20 0", [4]float64{0, -10, 20, 10}, 10 * math.Pi},
		{"M0 0a1 1 0 0020 0", [4]float64{0, 0, 20, 10}, 10 * math.Pi},
		{"M10 0A10 10 0 1 0 0 10", [4]float64{-10, -10, 20, 20}, 15 * math.Pi},
		{"M0 0Q5 10 10 0T20 0", [4]float64{0, -5, 20, 10}, 29.58},
		{"M0 0L3 4L5 wrong L9 9", [4]float64{0, 0, 3, 4}, 5},
		{"M0 0A0 5 0 0 0 3 4Z5", [4]float64{0, 0, 3, 4}, 10},
		{"L3 4", [4]float64{}, 0},
	} {
		p := parsePath(c.data)
		r := p.Bounds()
		if !near(r.X, c.bounds[0]) || !near(r.Y, c.bounds[1]) || !near(r.Width, c.bounds[2]) ||
			!near(r.Height, c.bounds[3]) || !near(p.Length(), c.length) {
			t.Errorf("%s: got %v and %v", c.data, r, p.Length())
		}
	}
}

func TestWinding(t *testing.T) {
	twice := parsePath("M0 0H10V10H0Z M2 2H8V8H2")
	for point, want := range map[geom.Vector]int{{5, 5}: 2, {1, 5}: 1, {11, 5}: 0, {-1, 5}: 0} {
		if got := twice.winding(point); got != want {
			t.Errorf("%v: got %d, want %d", point, got, want)
		}
	}
}

func TestTransforms(t *testing.T) {
	for list, want := range map[string]geom.Matrix{
		"translate (1-2) ,scale(2)": {2, 0, 0, 2, 1, -2},
		"rotate(90,1,1)":            {0, 1, -1, 0, 2, 0},
		"scale(2) translate(1px)":   geom.Identity,
		"rotate(1 2)":               geom.Identity,
		"scale(2":                   geom.Identity,
	} {
		if got, _ := ParseTransform(list); got != want {
			t.Errorf("%s: got %v", list, got)
		}
	}
}

func FuzzPath(f *testing.F) {
	f.Add("M10 10C20-20 40 40 50 10s20 5 20-5q10 30 20 0t10 0a1e38 1e-38 30 1110 5z")
	f.Fuzz(func(t *testing.T, data string) {
		p := parsePath(data)
		if len(p.segments) > 8*len(data) {
			t.Errorf("%d segments", len(p.segments))
		}
		p.Bounds()
		p.PointAt(p.Length() / 2)
		ParseTransform(data)
	})
}
