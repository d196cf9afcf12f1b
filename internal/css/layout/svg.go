package layout

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

func numbersIn(text string) (numbers []float64) {
	for _, field := range infra.Fields(strings.ReplaceAll(text, ",", " ")) {
		numbers = append(numbers, values.Evaluate(field, 0))
	}
	return numbers
}

// ViewBox returns the viewBox attribute of an svg element, or the zero value.
func ViewBox(e *dom.Node) geom.Rect {
	if n := numbersIn(e.Attr("viewBox")); len(n) == 4 {
		return geom.RectOf(geom.Vector(n), geom.Vector(n[2:]))
	}
	return geom.Rect{}
}

func isInsideSVG(e *dom.Node) bool {
	return e.IsElement() && e.Name().Namespace == infra.SVGNamespace && e.Parent() != nil && e.Parent().IsElement() &&
		e.Parent().Name().Namespace == infra.SVGNamespace
}

// Bounds measures an element's border box in the viewport, or the extent of a shape in an svg element.
func (v *View) Bounds(e *dom.Node) geom.Rect {
	if isInsideSVG(e) && e.IsConnected() {
		return v.ScreenTransform(e).Bounds(v.BoundingBox(e))
	}
	return v.Measure(e).Bounds()
}

// ScreenTransform returns the transform from an SVG element's coordinates to the viewport's.
//
// https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform
func (v *View) ScreenTransform(e *dom.Node) geom.Matrix {
	m := geom.Identity
	for ; isInsideSVG(e); e = e.Parent() {
		m = geom.ParseTransform(e.Attr("transform"), geom.Vector{}).Times(m)
	}
	outer := v.Measure(e).Bounds()
	if inner := ViewBox(e); inner.Width > 0 && inner.Height > 0 {
		scale := min(outer.Width/inner.Width, outer.Height/inner.Height)
		toCentre := geom.Translation(geom.Vector{-inner.X - inner.Width/2, -inner.Y - inner.Height/2})
		fitted := geom.Matrix{scale, 0, 0, scale, outer.Width / 2, outer.Height / 2}
		m = fitted.Times(toCentre).Times(m)
	}
	return geom.Translation(geom.Vector{outer.X, outer.Y}).Times(m)
}

// BoundingBox returns the extent of an SVG element in its own coordinates. That of a path is a gap.
//
// https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
func (v *View) BoundingBox(e *dom.Node) geom.Rect {
	v.Force(true)
	n := func(name string) float64 { return values.Evaluate(e.Attr(name), 0) }
	var corners []geom.Vector
	switch e.Name().Local {
	case "rect", "image", "foreignObject":
		return geom.Rect{X: n("x"), Y: n("y"), Width: n("width"), Height: n("height")}
	case "circle", "ellipse":
		rx := n("r") + n("rx")
		ry := n("r") + n("ry")
		return geom.Rect{X: n("cx") - rx, Y: n("cy") - ry, Width: 2 * rx, Height: 2 * ry}
	case "text", "tspan":
		size := n("font-size")
		if size == 0 && e.IsConnected() {
			size = v.Styles.Compute(e).Em()
		}
		return geom.RectOf(geom.Vector{n("x"), n("y") - float64(0.9*size)}, geom.Vector{v.TextWidth(e.TextContent(), size), 1.15 * size})
	case "line":
		corners = []geom.Vector{{n("x1"), n("y1")}, {n("x2"), n("y2")}}
	case "polyline", "polygon":
		for points := numbersIn(e.Attr("points")); len(points) > 1; points = points[2:] {
			corners = append(corners, geom.Vector(points))
		}
	case "path":
		v.window.Loop.Gap("svg", "the page measured an SVG path, which is not modelled")
	case "g", "svg", "a":
		for child := range e.Children() {
			if !child.IsElement() {
				continue
			}
			if r := v.BoundingBox(child); r != (geom.Rect{}) {
				r = geom.ParseTransform(child.Attr("transform"), geom.Vector{}).Bounds(r)
				corners = append(corners, geom.Vector{r.X, r.Y}, geom.Vector{r.X + r.Width, r.Y + r.Height})
			}
		}
	}
	return geom.Around(corners...)
}

// TextWidth returns the width of one line in a sans-serif font.
func (v *View) TextWidth(line string, size float64) float64 {
	return v.Styles.Fonts.Font(font.Description{Families: "sans-serif", Size: size, Weight: 400}).Width(line)
}
