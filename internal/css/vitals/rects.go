package vitals

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
)

// union leaves out a rectangle that has no area.
func union(a, b geom.Rect) geom.Rect {
	switch {
	case b.Empty():
		return a
	case a.Empty():
		return b
	}
	return a.Union(b)
}

// intersection returns the zero value for rectangles that share no area.
func intersection(a, b geom.Rect) geom.Rect {
	if common, _ := a.Intersect(b); common.Width > 0 && common.Height > 0 {
		return common
	}
	return geom.Rect{}
}

func area(r geom.Rect) float64 { return float64(r.Width * r.Height) }

func encloses(outer, inner geom.Rect) bool {
	return inner.Empty() || outer.X <= inner.X && outer.Y <= inner.Y &&
		outer.High()[x] >= inner.High()[x] && outer.High()[y] >= inner.High()[y]
}

func snap(r geom.Rect, low, high func(float64) float64) geom.Rect {
	return geom.Between(geom.Vector{low(r.X), low(r.Y)}, geom.Vector{high(r.High()[x]), high(r.High()[y])})
}

func rounded(r geom.Rect) geom.Rect   { return snap(r, math.Round, math.Round) }
func enclosing(r geom.Rect) geom.Rect { return snap(r, math.Floor, math.Ceil) }

// coveredArea returns the area of the union of some rectangles, by sweeping a line down over them.
func coveredArea(rects []geom.Rect) (total float64) {
	type edge struct {
		at, left, right float64
		change          int
	}
	var edges []edge
	var columns []float64
	for _, r := range rects {
		end := r.High()
		edges = append(edges, edge{r.Y, r.X, end[x], 1}, edge{end[y], r.X, end[x], -1})
		columns = append(columns, r.X, end[x])
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.at, b.at) })
	slices.Sort(columns)
	columns = slices.Compact(columns)
	depths := make([]int, len(columns))
	var line, width float64
	for _, e := range edges {
		total += float64(width * (e.at - line))
		line = e.at
		for i, _ := slices.BinarySearch(columns, e.left); columns[i] < e.right; i++ {
			wasBare := depths[i] == 0
			depths[i] += e.change
			if wasBare {
				width += columns[i+1] - columns[i]
			} else if depths[i] == 0 {
				width -= columns[i+1] - columns[i]
			}
		}
	}
	return total
}
