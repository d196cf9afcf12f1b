package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/css/values"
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
					length := c.r.record("SVGLength", dict{{"value", values.Evaluate(e.Attr(m.Name), 0)}})
					return c.r.animated("Length", length)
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
		c.Get("viewBox", func(e node) any { return c.r.animated("Rect", &domRect{layout.ViewBox(e), "DOMRect"}) })
		c.Method("createSVGPoint", func(node, call) any { return newPoint(transform.Point{3: 1}) })
		c.Method("createSVGMatrix", func(node, call) any { return newMatrix(transform.Identity()) })
		c.Method("createSVGRect", func(node, call) any { return &domRect{name: "DOMRect"} })
	})
	extend(s, "SVGGraphicsElement", func(c class[node]) {
		c.Method("getBBox", func(e node, _ call) any { return &domRect{c.r.window.View.BoundingBox(e), "DOMRect"} })
		c.Method("getScreenCTM", func(e node, _ call) any {
			return newMatrix(transform.From2D(c.r.window.View.ScreenTransform(e)))
		})
		c.Get("transform", func(e node) any {
			return c.r.animated("TransformList", transformList(e.Attr("transform")))
		})
	})
	declare(s, "SVGTransformList", func(c class[transformList]) {
		c.Method("consolidate", func(l transformList, _ call) any {
			if l == "" {
				return nil
			}
			matrix := transform.From2D(geom.ParseTransform(string(l), geom.Vector{}))
			return c.r.record("SVGTransform", dict{{"matrix", newMatrix(matrix)}})
		})
	})
	declareRecord(s, "SVGTransform", "matrix")
	declareRecord(s, "SVGLength", "value")
	for _, kind := range []string{"Length", "Rect", "TransformList"} {
		declareRecord(s, "SVGAnimated"+kind, "baseVal animVal")
	}
	extend(s, "SVGTextContentElement", func(c class[node]) {
		c.Method("getComputedTextLength", func(e node, _ call) any { return c.r.window.View.BoundingBox(e).Width })
	})
	extend(s, "SVGGeometryElement", func(c class[node]) {
		c.Method("getTotalLength", func(node, call) any {
			c.r.loop.Gap("svg", "the page measured along an SVG path, which is not modelled")
			return 0
		})
	})
}

// A transformList is the text of a transform attribute.
type transformList string

func (transformList) InterfaceName() string { return "SVGTransformList" }

func (r *Realm) animated(kind string, v any) value {
	return r.record("SVGAnimated"+kind, dict{{"baseVal", v}, {"animVal", v}})
}
