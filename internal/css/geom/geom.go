// Package geom has the points, rectangles and transforms of a page, in px.
package geom

// The axes. Most of layout is the same along both, so vectors and edges are indexed by one.
const (
	X = iota
	Y
)

// The sides of an axis: left or top, and right or bottom.
const (
	Low = iota
	High
)

// A Vector is a point or a size.
type Vector [2]float64

// Plus returns the sum.
func (a Vector) Plus(b Vector) Vector { return Vector{a[X] + b[X], a[Y] + b[Y]} }

// Minus returns the difference.
func (a Vector) Minus(b Vector) Vector { return Vector{a[X] - b[X], a[Y] - b[Y]} }

// Edges are the thicknesses around a box, by axis and side.
type Edges [2][2]float64

// Low returns the left and the top.
func (e Edges) Low() Vector { return Vector{e[X][Low], e[Y][Low]} }

// Along returns both sides of an axis together.
func (e Edges) Along(axis int) float64 { return e[axis][Low] + e[axis][High] }

// Total returns both sides of each axis together.
func (e Edges) Total() Vector { return Vector{e.Along(X), e.Along(Y)} }

// Plus returns the edges with others around them.
func (e Edges) Plus(other Edges) Edges {
	return Edges{Vector(e[X]).Plus(other[X]), Vector(e[Y]).Plus(other[Y])}
}

// A Rect is a rectangle.
type Rect struct{ X, Y, Width, Height float64 }

// RectOf returns the rectangle of a size whose top left corner is at a point.
func RectOf(at, size Vector) Rect { return Rect{at[X], at[Y], size[X], size[Y]} }

// Sized returns the rectangle of a size at the origin.
func Sized(size Vector) Rect { return RectOf(Vector{}, size) }

// Between returns the rectangle from a top left corner to a bottom right one.
func Between(low, high Vector) Rect { return RectOf(low, high.Minus(low)) }

// Low returns the top left corner.
func (r Rect) Low() Vector { return Vector{r.X, r.Y} }

// High returns the bottom right corner.
func (r Rect) High() Vector { return r.Low().Plus(r.Size()) }

// Size returns the width and the height.
func (r Rect) Size() Vector { return Vector{r.Width, r.Height} }

// Empty reports whether the rectangle has no area.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// Moved returns the rectangle in another place.
func (r Rect) Moved(by Vector) Rect { return RectOf(r.Low().Plus(by), r.Size()) }

// Inset returns what is inside some edges.
func (r Rect) Inset(e Edges) Rect {
	size := r.Size().Minus(e.Total())
	return RectOf(r.Low().Plus(e.Low()), Vector{max(size[X], 0), max(size[Y], 0)})
}

// Outset returns the rectangle with edges around it.
func (r Rect) Outset(e Edges) Rect { return RectOf(r.Low().Minus(e.Low()), r.Size().Plus(e.Total())) }

// Contains reports whether a point is inside, or on the left or the top edge.
func (r Rect) Contains(p Vector) bool {
	return p[X] >= r.X && p[Y] >= r.Y && p[X] < r.X+r.Width && p[Y] < r.Y+r.Height
}

// Intersect returns the common part, and whether the rectangles at least touch.
func (r Rect) Intersect(other Rect) (Rect, bool) {
	common := Between(greatest(r.Low(), other.Low()), least(r.High(), other.High()))
	return common, common.Width >= 0 && common.Height >= 0
}

// Union returns the smallest rectangle around both.
func (r Rect) Union(other Rect) Rect {
	return Between(least(r.Low(), other.Low()), greatest(r.High(), other.High()))
}

// Bounding returns the smallest rectangle around those that have an area, or else, as in Chromium, the last.
//
// https://drafts.csswg.org/cssom-view/#element-get-the-bounding-box
func Bounding(rects []Rect) (bounds Rect) {
	for _, r := range rects {
		switch {
		case bounds.Empty():
			bounds = r
		case !r.Empty():
			bounds = bounds.Union(r)
		}
	}
	return bounds
}

// Around returns the smallest rectangle around some points.
func Around(points ...Vector) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	low := points[0]
	high := points[0]
	for _, p := range points {
		low = least(low, p)
		high = greatest(high, p)
	}
	return Between(low, high)
}

func least(a, b Vector) Vector    { return Vector{min(a[X], b[X]), min(a[Y], b[Y])} }
func greatest(a, b Vector) Vector { return Vector{max(a[X], b[X]), max(a[Y], b[Y])} }
