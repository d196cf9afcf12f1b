package web

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/transform"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/svg"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// An animatedString is an attribute as SVG reflects it.
type animatedString struct {
	element node
	name    string
}

func (animatedString) InterfaceName() string { return "SVGAnimatedString" }

// https://svgwg.org/svg2-draft/types.html
func declareSVG(s *webidl.Set) {
	declareTags(s, idl.SVGElements, infra.SVGNamespace, "SVGElement", func(c class[node]) {
		for m := range c.Remaining() {
			if m.Type != nil && m.Type.Name == "SVGAnimatedLength" {
				c.Get(m.Name, func(e node) any {
					return c.r.animated("Length", svgLength{e, m.Name})
				})
			}
		}
	})
	declare(s, "SVGAnimatedString", func(c class[animatedString]) {
		get := func(s animatedString) any { return s.element.Attr(s.name) }
		c.Attribute("baseVal", get, func(s animatedString, v value) { s.element.SetAttr(s.name, v.String()) })
		c.Get("animVal", get)
	})
	declareNode(s, "SVGElement", node.IsElement, func(c class[node]) {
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
		c.Get("viewBox", func(e node) any { return c.r.animated("Rect", &domRect{svg.ViewBox(e), "DOMRect"}) })
		c.Method("createSVGPoint", func(node, call) any { return newPoint(transform.Point{3: 1}) })
		c.Method("createSVGMatrix", func(node, call) any { return newMatrix(transform.Identity()) })
		c.Method("createSVGRect", func(node, call) any { return &domRect{name: "DOMRect"} })
	})
	extend(s, "SVGGraphicsElement", func(c class[node]) {
		c.Method("getBBox", func(e node, _ call) any {
			return &domRect{c.r.window.View.Scene(e).BoundingBox(e), "DOMRect"}
		})
		c.Method("getCTM", func(e node, _ call) any {
			return newMatrix(transform.From2D(c.r.window.View.Scene(e).ToNearestViewport(e)))
		})
		c.Method("getScreenCTM", func(e node, _ call) any {
			return newMatrix(transform.From2D(c.r.window.View.ScreenTransform(e)))
		})
		c.Get("transform", func(e node) any {
			return c.r.animated("TransformList", transformList(e.Attr("transform")))
		})
	})
	declare(s, "SVGTransformList", func(c class[transformList]) {
		c.Method("consolidate", func(l transformList, _ call) any {
			m, given := svg.ParseTransform(string(l))
			if !given {
				return nil
			}
			matrix := transform.From2D(m)
			return c.r.record("SVGTransform", dict{{"matrix", newMatrix(matrix)}})
		})
	})
	declareRecord(s, "SVGTransform", "matrix")
	declare(s, "SVGLength", defineSVGLength)
	for _, kind := range []string{"Length", "Rect", "TransformList"} {
		declareRecord(s, "SVGAnimated"+kind, "baseVal animVal")
	}
	extend(s, "SVGTextContentElement", defineSVGText)
	extend(s, "SVGGeometryElement", defineSVGShape)
}

// An svgLength is an attribute of an element.
type svgLength animatedString

func (svgLength) InterfaceName() string { return "SVGLength" }
func (l svgLength) heldNodes() []node   { return []node{l.element} }

// https://svgwg.org/svg2-draft/types.html#InterfaceSVGLength
func defineSVGLength(c class[svgLength]) {
	set := func(l svgLength, v value) { l.element.SetAttr(l.name, v.String()) }
	c.Attribute("valueAsString", func(l svgLength) any { return cmp.Or(l.element.Attr(l.name), "0") }, set)
	c.Attribute("value", func(l svgLength) any {
		if px, err := strconv.ParseFloat(strings.TrimSuffix(l.element.Attr(l.name), "px"), 32); err == nil {
			return px // which needs no layout
		}
		return c.r.window.View.Scene(l.element).Length(l.element, l.name)
	}, set)
}

func pointAt(at geom.Vector) *domPoint {
	return newPoint(transform.Point{at[geom.X], at[geom.Y], 0, 1})
}

func vectorFrom(init value) geom.Vector {
	p := pointFrom(init)
	return geom.Vector{p[0], p[1]}
}

// https://svgwg.org/svg2-draft/types.html#InterfaceSVGGeometryElement
func defineSVGShape(c class[node]) {
	scene := func(e node) *svg.Scene { return c.r.window.View.Scene(e) }
	c.Method("getTotalLength", func(e node, _ call) any { return scene(e).Outline(e).Length() })
	c.Method("getPointAtLength", func(e node, a call) any {
		outline := scene(e).Outline(e)
		if outline.IsEmpty() {
			c.r.throw("InvalidStateError", "The element's path is empty.")
		}
		return pointAt(outline.PointAt(a.Arg(0).Float()))
	})
	c.Method("isPointInFill", func(e node, a call) any { return scene(e).InFill(e, vectorFrom(a.Arg(0))) })
	c.Method("isPointInStroke", func(e node, a call) any { return scene(e).InStroke(e, vectorFrom(a.Arg(0))) })
}

// https://svgwg.org/svg2-draft/text.html#InterfaceSVGTextContentElement
func defineSVGText(c class[node]) {
	text := func(e node) svg.Text { return c.r.window.View.Scene(e).Text(e) }
	from := func(e node, a call) svg.Text { return must(text(e).From(a.Arg(0).Uint()))(c.r) }
	c.Method("getNumberOfChars", func(e node, _ call) any { return len(text(e)) })
	c.Method("getComputedTextLength", func(e node, _ call) any { return text(e).Length() })
	c.Method("getSubStringLength", func(e node, a call) any {
		rest := from(e, a)
		return rest[:min(a.Arg(1).Uint(), len(rest))].Length()
	})
	c.Method("getExtentOfChar", func(e node, a call) any { return &domRect{from(e, a)[0].Cell(), "DOMRect"} })
	c.Method("getStartPositionOfChar", func(e node, a call) any { return pointAt(from(e, a)[0].Start) })
	c.Method("getEndPositionOfChar", func(e node, a call) any {
		char := from(e, a)[0]
		return pointAt(char.Start.Plus(geom.Vector{char.Advance, 0}))
	})
	c.Method("getCharNumAtPosition", func(e node, a call) any { return text(e).IndexAt(vectorFrom(a.Arg(0))) })
}

// A transformList is the text of a transform attribute.
type transformList string

func (transformList) InterfaceName() string { return "SVGTransformList" }

func (r *Realm) animated(kind string, v any) value {
	return r.record("SVGAnimated"+kind, dict{{"baseVal", v}, {"animVal", v}})
}
