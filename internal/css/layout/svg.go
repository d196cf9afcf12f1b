package layout

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

func numbersIn(text string) (numbers []float64) {
	for _, field := range infra.Fields(strings.ReplaceAll(text, ",", " ")) {
		numbers = append(numbers, style.Evaluate(field, 0))
	}
	return numbers
}

// ViewBox returns the viewBox attribute of an svg element, or the zero value.
func ViewBox(e *dom.Node) Rect {
	if n := numbersIn(e.Attr("viewBox")); len(n) == 4 {
		return Rect{n[0], n[1], n[2], n[3]}
	}
	return Rect{}
}

func isInsideSVG(e *dom.Node) bool {
	return e.IsElement() && e.Name().Namespace == infra.SVGNamespace && e.Parent() != nil && e.Parent().IsElement() &&
		e.Parent().Name().Namespace == infra.SVGNamespace
}

// Bounds measures an element's border box in the viewport, or the extent of a shape in an svg element.
func (v *View) Bounds(e *dom.Node) Rect {
	if isInsideSVG(e) && e.IsConnected() {
		return v.ScreenTransform(e).bounds(v.BoundingBox(e))
	}
	return v.Measure(e).Bounds()
}

// ScreenTransform returns the transform from an SVG element's coordinates to the viewport's.
//
// https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform
func (v *View) ScreenTransform(e *dom.Node) Matrix {
	m := Identity
	for ; isInsideSVG(e); e = e.Parent() {
		m = ParseTransform(e.Attr("transform")).Times(m)
	}
	outer := v.Measure(e).Bounds()
	if inner := ViewBox(e); inner.Width > 0 && inner.Height > 0 {
		scale := min(outer.Width/inner.Width, outer.Height/inner.Height)
		toCentre := translation(vector{-inner.X - inner.Width/2, -inner.Y - inner.Height/2})
		fitted := Matrix{scale, 0, 0, scale, outer.Width / 2, outer.Height / 2}
		m = fitted.Times(toCentre).Times(m)
	}
	return translation(vector{outer.X, outer.Y}).Times(m)
}

// BoundingBox returns the extent of an SVG element in its own coordinates. That of a path is a gap.
//
// https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
func (v *View) BoundingBox(e *dom.Node) Rect {
	v.Force(true)
	n := func(name string) float64 { return style.Evaluate(e.Attr(name), 0) }
	var corners []vector
	switch e.Name().Local {
	case "rect", "image", "foreignObject":
		return Rect{n("x"), n("y"), n("width"), n("height")}
	case "circle", "ellipse":
		rx := n("r") + n("rx")
		ry := n("r") + n("ry")
		return Rect{n("cx") - rx, n("cy") - ry, 2 * rx, 2 * ry}
	case "text", "tspan":
		size := n("font-size")
		if size == 0 && e.IsConnected() {
			size, _ = v.Styles.Compute(e).Font()
		}
		return Rect{n("x"), n("y") - float64(0.9*size), TextWidth(e.TextContent(), size), 1.15 * size}
	case "line":
		corners = []vector{{n("x1"), n("y1")}, {n("x2"), n("y2")}}
	case "polyline", "polygon":
		for points := numbersIn(e.Attr("points")); len(points) > 1; points = points[2:] {
			corners = append(corners, vector(points))
		}
	case "path":
		v.window.Loop.Gap("svg", "the page measured an SVG path, which is not modelled")
	case "g", "svg", "a":
		for child := range e.Children() {
			if !child.IsElement() {
				continue
			}
			if r := v.BoundingBox(child); r != (Rect{}) {
				r = ParseTransform(child.Attr("transform")).bounds(r)
				corners = append(corners, vector{r.X, r.Y}, vector{r.X + r.Width, r.Y + r.Height})
			}
		}
	}
	return around(corners)
}
