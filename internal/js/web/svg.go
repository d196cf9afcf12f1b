package web

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// svgInterfaces lists interfaces, without "SVG" and "Element", with their tags and the lengths that they reflect.
var svgInterfaces = [][3]string{
	{"Graphics : "}, {"Geometry : Graphics"}, {"TextContent : Graphics"},
	{"SVG : Graphics", "svg", "x y width height"}, {"G : Graphics", "g"}, {"Defs : Graphics", "defs"},
	{"A : Graphics", "a"},
	{"Use : Graphics", "use", "x y width height"}, {"Image : Graphics", "image", "x y width height"},
	{
		"ForeignObject : Graphics", "foreignObject", "x y width height",
	}, {"Text : TextContent", "text"}, {"TSpan : TextContent", "tspan"},
	{"Path : Geometry", "path"}, {
		"Rect : Geometry", "rect", "x y width height rx ry",
	}, {"Circle : Geometry", "circle", "cx cy r"},
	{"Ellipse : Geometry", "ellipse", "cx cy rx ry"}, {"Line : Geometry", "line", "x1 y1 x2 y2"},
	{"Polyline : Geometry", "polyline"}, {"Polygon : Geometry", "polygon"},
}

func interfaceOfSVGTag(tag string) string {
	for _, row := range svgInterfaces {
		name, _, _ := strings.Cut(row[0], " : ")
		if row[1] == tag {
			return "SVG" + name + "Element"
		}
	}
	return "SVGElement"
}

// An animatedString is an attribute as SVG reflects it.
type animatedString struct {
	element node
	name    string
}

func (animatedString) InterfaceName() string { return "SVGAnimatedString" }

// https://svgwg.org/svg2-draft/types.html
func declareSVG(s *webidl.Set) {
	for _, row := range svgInterfaces {
		name, parent, _ := strings.Cut(row[0], " : ")
		declareNode(s, "SVG"+name+"Element : SVG"+parent+"Element", node.IsElement, func(c class[node]) {
			for length := range strings.FieldsSeq(row[2]) {
				c.Get(length, func(e node) any { return animated(dict{{"value", style.Evaluate(e.Attr(length), 0)}}) })
			}
		})
	}
	declare(s, "SVGAnimatedString", webidl.InWindow, func(c class[animatedString]) {
		get := func(s animatedString) any { return s.element.Attr(s.name) }
		c.Attribute("baseVal", get, func(s animatedString, v value) { s.element.SetAttr(s.name, v.String()) })
		c.Get("animVal", get)
	})
	declareNode(s, "SVGElement : Element", node.IsElement, func(c class[node]) {
		c.Same("className", func(e node) any { return animatedString{e, "class"} }, nil)
		c.Get("ownerSVGElement", func(e node) any {
			for e = e.Parent(); e != nil &&
				(!e.IsElement() || e.Name() != dom.Name{Namespace: infra.SVGNamespace, Local: "svg"}); {
				e = e.Parent()
			}
			return e
		})
	})
	extend(s, "SVGSVGElement", func(c class[node]) {
		c.Get("viewBox", func(e node) any { return animated(&domRect{layout.ViewBox(e), "DOMRect"}) })
		c.Method("createSVGPoint", 0, func(node, call) any { return &domPoint{} })
		c.Method("createSVGMatrix", 0, func(node, call) any { return &domMatrix{layout.Identity} })
		c.Method("createSVGRect", 0, func(node, call) any { return &domRect{name: "DOMRect"} })
	})
	extend(s, "SVGGraphicsElement", func(c class[node]) {
		c.Method("getBBox", 0, func(e node, _ call) any { return &domRect{c.window.View.BoundingBox(e), "DOMRect"} })
		c.Method("getScreenCTM", 0, func(e node, _ call) any { return &domMatrix{c.window.View.ScreenTransform(e)} })
		c.Get("transform", func(e node) any {
			var whole any
			if text := e.Attr("transform"); text != "" {
				whole = dict{{"matrix", &domMatrix{layout.ParseTransform(text)}}}
			}
			return animated(dict{{"consolidate", c.Operation("consolidate", 0, func(call) any { return whole })}})
		})
	})
	extend(s, "SVGTextContentElement", func(c class[node]) {
		c.Method("getComputedTextLength", 0, func(e node, _ call) any { return c.window.View.BoundingBox(e).Width })
	})
	extend(s, "SVGGeometryElement", func(c class[node]) {
		c.Method("getTotalLength", 0, func(node, call) any {
			c.loop.Gap("svg", "the page measured along an SVG path, which is not modelled")
			return 0
		})
	})
}

func animated(v any) dict { return dict{{"baseVal", v}, {"animVal", v}} }
