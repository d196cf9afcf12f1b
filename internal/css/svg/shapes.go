package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
)

func isShape(kind string) bool {
	return slices.Contains([]string{"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}, kind)
}

// Outline returns the path of a shape.
//
// https://svgwg.org/svg2-draft/shapes.html
func (s *Scene) Outline(e *dom.Node) *Path {
	p := &Path{}
	switch kind := kindOf(e); kind {
	case "path":
		data := s.specified(e, "d")
		if function, quoted := values.Function(data); function == "path" {
			data = values.Unquote(strings.TrimSpace(quoted))
		}
		return parsePath(data)
	case "line":
		p.moveTo(s.point(e, "x1", "y1"))
		p.curveTo(s.point(e, "x2", "y2"))
	case "polyline", "polygon":
		for numbers := numbersIn(e.Attr("points")); len(numbers) > 1; numbers = numbers[2:] {
			if p.IsEmpty() {
				p.moveTo(geom.Vector(numbers))
			} else {
				p.curveTo(geom.Vector(numbers))
			}
		}
		if kind == "polygon" && !p.IsEmpty() {
			p.close()
		}
	default:
		p.addRoundedRect(s.rectOf(e), s.radii(e))
	}
	return p
}

func (s *Scene) point(e *dom.Node, x, y string) geom.Vector {
	return geom.Vector{s.Length(e, x), s.Length(e, y)}
}

// rectOf returns the rectangle of an element that is one, or that around an ellipse.
func (s *Scene) rectOf(e *dom.Node) geom.Rect {
	if kind := kindOf(e); kind == "circle" || kind == "ellipse" {
		radii := s.radii(e)
		return geom.RectOf(s.point(e, "cx", "cy").Minus(radii), scaled(radii, 2))
	}
	return geom.RectOf(s.point(e, "x", "y"), geom.Vector{max(s.Length(e, "width"), 0), max(s.Length(e, "height"), 0)})
}

// radii returns those of an ellipse or of a rectangle's corners. One that is not given is the same as the other.
func (s *Scene) radii(e *dom.Node) geom.Vector {
	if kindOf(e) == "circle" {
		return scaled(geom.Vector{1, 1}, max(s.Length(e, "r"), 0))
	}
	given := func(name string) string {
		if text := s.specified(e, name); text == "" || text == "auto" {
			return ""
		}
		return name
	}
	radii := s.point(e, cmp.Or(given("rx"), "ry"), cmp.Or(given("ry"), "rx"))
	return geom.Vector{max(radii[geom.X], 0), max(radii[geom.Y], 0)}
}

// addRoundedRect goes clockwise: from the top side's start, or from the rightmost point if it is an ellipse.
func (p *Path) addRoundedRect(r geom.Rect, radii geom.Vector) {
	if r.Size() == (geom.Vector{}) {
		return
	}
	rx := min(radii[geom.X], r.Width/2)
	ry := min(radii[geom.Y], r.Height/2)
	if rx == 0 || ry == 0 {
		rx, ry = 0, 0
	}
	left, top, right, bottom := r.X, r.Y, r.X+r.Width, r.Y+r.Height
	corners := [][2]geom.Vector{
		{{right - rx, top}, {right, top + ry}},
		{{right, bottom - ry}, {right - rx, bottom}},
		{{left + rx, bottom}, {left, bottom - ry}},
		{{left, top + ry}, {left + rx, top}},
	}
	if scaled(radii, 2) == r.Size() && !r.Empty() {
		corners = append(corners[1:], corners[0])
	}
	p.moveTo(corners[3][1])
	for _, corner := range corners {
		p.curveTo(corner[0])
		p.arcTo(geom.Vector{rx, ry}, 0, false, true, corner[1])
	}
}
