package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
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
				c.Get(m.Name, func(e node) any { return animated(dict{{"value", style.Evaluate(e.Attr(m.Name), 0)}}) })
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
		c.Get("viewBox", func(e node) any { return animated(&domRect{layout.ViewBox(e), "DOMRect"}) })
		c.Method("createSVGPoint", func(node, call) any { return &domPoint{} })
		c.Method("createSVGMatrix", func(node, call) any { return &domMatrix{layout.Identity} })
		c.Method("createSVGRect", func(node, call) any { return &domRect{name: "DOMRect"} })
	})
	extend(s, "SVGGraphicsElement", func(c class[node]) {
		c.Method("getBBox", func(e node, _ call) any { return &domRect{c.window.View.BoundingBox(e), "DOMRect"} })
		c.Method("getScreenCTM", func(e node, _ call) any { return &domMatrix{c.window.View.ScreenTransform(e)} })
		c.Get("transform", func(e node) any {
			var whole any
			if text := e.Attr("transform"); text != "" {
				whole = dict{{"matrix", &domMatrix{layout.ParseTransform(text)}}}
			}
			return animated(dict{{"consolidate", c.Operation("consolidate", 0, func(call) any { return whole })}})
		})
	})
	extend(s, "SVGTextContentElement", func(c class[node]) {
		c.Method("getComputedTextLength", func(e node, _ call) any { return c.window.View.BoundingBox(e).Width })
	})
	extend(s, "SVGGeometryElement", func(c class[node]) {
		c.Method("getTotalLength", func(node, call) any {
			c.loop.Gap("svg", "the page measured along an SVG path, which is not modelled")
			return 0
		})
	})
}

func animated(v any) dict { return dict{{"baseVal", v}, {"animVal", v}} }
