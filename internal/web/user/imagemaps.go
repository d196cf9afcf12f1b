package user

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/infra"
)

// mapOf returns the map element that an image uses, or nil.
//
// https://html.spec.whatwg.org/multipage/image-maps.html#image-map-processing-model
func mapOf(image *dom.Node) *dom.Node {
	_, name, _ := strings.Cut(image.Attr("usemap"), "#")
	if !image.Is("img") || name == "" {
		return nil
	}
	return dom.Find(image.Root().Descendants(), func(e *dom.Node) bool {
		return e.Is("map") && (e.Attr("name") == name || e.Attr("id") == name)
	})
}

// imageOf returns the first image that has an area on it, or nil.
func imageOf(area *dom.Node) *dom.Node {
	return dom.Find(area.Root().Descendants(), func(e *dom.Node) bool {
		return e.Is("img") && mapOf(e) != nil && mapOf(e).Contains(area)
	})
}

// areaOn returns the area of an image's map that is at the position, or nil.
func (p position) areaOn(image *dom.Node) *dom.Node {
	m := mapOf(image)
	if m == nil || !p.view.Peek(image).Exists() {
		return nil
	}
	b := p.view.Peek(image).Box()
	at := b.ToViewport().Inverse().Apply(p.at).Minus(b.ContentBox().Low())
	return dom.Find(m.Descendants(), func(e *dom.Node) bool {
		if !e.Is("area") {
			return false
		}
		bounds, contains := shapeOf(e, b.ContentBox().Size())
		return bounds.Contains(at) && contains(at)
	})
}

// boundsOfArea returns the rectangle around an area in the viewport, which is empty if no image shows it.
func (w *window) boundsOfArea(area *dom.Node) geom.Rect {
	image := imageOf(area)
	if image == nil || !w.view.Peek(image).Exists() {
		return geom.Rect{}
	}
	b := w.view.Peek(image).Box()
	bounds, _ := shapeOf(area, b.ContentBox().Size())
	return b.ToViewport().Bounds(bounds.Moved(b.ContentBox().Low()))
}

// shapeOf returns the rectangle around an area on an image of some size, and a test for the points within that.
func shapeOf(area *dom.Node, size geom.Vector) (bounds geom.Rect, contains func(geom.Vector) bool) {
	var numbers []float64
	isSeparator := func(c rune) bool { return c == ',' || c == ';' || c <= ' ' }
	for text := range strings.FieldsFuncSeq(area.Attr("coords"), isSeparator) {
		number, _ := strconv.ParseFloat(text, 32)
		numbers = append(numbers, number)
	}
	var points []geom.Vector
	for pair := range slices.Chunk(numbers[:len(numbers)/2*2], 2) {
		points = append(points, geom.Vector(pair))
	}
	all := func(geom.Vector) bool { return true }
	switch shape := infra.Lower(area.Attr("shape")); {
	case shape == "default":
		return geom.Sized(size), all
	case strings.HasPrefix(shape, "circ") && len(numbers) >= 3:
		centre, radius := points[0], geom.Vector{numbers[2], numbers[2]}
		return geom.Around(centre.Minus(radius), centre.Plus(radius)), func(p geom.Vector) bool {
			return math.Hypot(p[geom.X]-centre[geom.X], p[geom.Y]-centre[geom.Y]) <= numbers[2]
		}
	case len(points) < 2:
		return geom.Rect{}, all
	case strings.HasPrefix(shape, "poly"):
		return geom.Around(points...), func(p geom.Vector) bool { return inPolygon(p, points) }
	}
	return geom.Around(points[:2]...), all
}

// inPolygon counts the edges that a ray to the right crosses.
func inPolygon(p geom.Vector, corners []geom.Vector) (inside bool) {
	for i, corner := range corners {
		a, b := corner.Minus(p), corners[(i+1)%len(corners)].Minus(p)
		isRight := a[geom.X]*b[geom.Y] > b[geom.X]*a[geom.Y] == (b[geom.Y] > 0)
		if (a[geom.Y] > 0) != (b[geom.Y] > 0) && isRight {
			inside = !inside
		}
	}
	return inside
}
