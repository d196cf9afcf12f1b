package bindings

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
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

var interfaceOfSVGTag = map[string]string{}

// An animatedString is an attribute as SVG reflects it.
type animatedString struct {
	element node
	name    string
}

func (animatedString) interfaceName() string { return "SVGAnimatedString" }

// https://svgwg.org/svg2-draft/types.html
func init() {
	for _, row := range svgInterfaces {
		name, parent, _ := strings.Cut(row[0], " : ")
		interfaceOfSVGTag[row[1]] = "SVG" + name + "Element"
		declareNode("SVG"+name+"Element : SVG"+parent+"Element", node.IsElement, func(c class[node]) {
			for length := range strings.FieldsSeq(row[2]) {
				c.get(length, func(e node) any { return animated(dict{{"value", style.Evaluate(e.Attr(length), 0)}}) })
			}
		})
	}
	declare("SVGAnimatedString", inWindow, func(c class[animatedString]) {
		get := func(s animatedString) any { return s.element.Attr(s.name) }
		c.attribute("baseVal", get, func(s animatedString, v value) { s.element.SetAttr(s.name, v.String()) })
		c.get("animVal", get)
	})
	declareNode("SVGElement : Element", node.IsElement, func(c class[node]) {
		c.same("className", func(e node) any { return animatedString{e, "class"} }, nil)
		c.get("ownerSVGElement", func(e node) any {
			for e = e.Parent(); e != nil &&
				(!e.IsElement() || e.Name() != dom.Name{Namespace: dom.SVG, Local: "svg"}); {
				e = e.Parent()
			}
			return e
		})
	})
	extend("SVGSVGElement", func(c class[node]) {
		c.get("viewBox", func(e node) any { return animated(&domRect{layout.ViewBox(e), "DOMRect"}) })
		c.method("createSVGPoint", 0, func(node, call) any { return &domPoint{} })
		c.method("createSVGMatrix", 0, func(node, call) any { return &domMatrix{layout.Identity} })
		c.method("createSVGRect", 0, func(node, call) any { return &domRect{name: "DOMRect"} })
	})
	extend("SVGGraphicsElement", func(c class[node]) {
		c.method("getBBox", 0, func(e node, _ call) any { return &domRect{c.view.BoundingBox(e), "DOMRect"} })
		c.method("getScreenCTM", 0, func(e node, _ call) any { return &domMatrix{c.view.ScreenTransform(e)} })
		c.get("transform", func(e node) any {
			var whole any
			if text := e.Attr("transform"); text != "" {
				whole = dict{{"matrix", &domMatrix{layout.ParseTransform(text)}}}
			}
			return animated(dict{{"consolidate", c.operation("consolidate", 0, func(call) any { return whole })}})
		})
	})
	extend("SVGTextContentElement", func(c class[node]) {
		c.method("getComputedTextLength", 0, func(e node, _ call) any { return c.view.BoundingBox(e).Width })
	})
	extend("SVGGeometryElement", func(c class[node]) {
		c.method("getTotalLength", 0, func(node, call) any {
			c.agent.Gap("svg", "the page measured along an SVG path, which is not modelled")
			return 0
		})
	})
}

func animated(v any) dict { return dict{{"baseVal", v}, {"animVal", v}} }
