// Package svg measures what is inside an svg element: shapes, text and groups, with their transforms.
//
// Nothing is kept between measurements, since scripts seldom measure the same thing twice without changing it.
//
// https://svgwg.org/svg2-draft/coords.html
package svg

import (
	"cmp"
	"math"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Scene is the content of one outermost svg element, whose styles are up to date. It is good until the next change.
type Scene struct {
	Root   *dom.Node // or nil, for an element that is in none
	Styles *style.Engine
	// Size is that of the root's content box, and ToViewport places that box.
	Size       geom.Vector
	ToViewport geom.Matrix
	// Gap is told of what a measurement depends on, and is not modelled.
	Gap func(what string)

	uses  []*dom.Node // those whose content is being measured, outermost first
	spent int         // how many elements have been measured inside them
	known memory      // for the innermost of them
}

// A memory has the sizes that others are computed from more than once, which would take exponential time.
type memory struct {
	viewports map[*dom.Node]geom.Rect
	groups    map[*dom.Node]extent
}

type extent struct {
	geom.Rect
	counts bool
}

func recall[V any](known *map[*dom.Node]V, e *dom.Node, compute func(*dom.Node) V) V {
	v, found := (*known)[e]
	if !found {
		v = compute(e)
		if *known == nil {
			*known = map[*dom.Node]V{}
		}
		(*known)[e] = v
	}
	return v
}

// kindOf returns the name of an SVG element, or "" for any other node.
func kindOf(n *dom.Node) string {
	if n == nil || !n.IsElement() || n.Name().Namespace != infra.SVGNamespace {
		return ""
	}
	return n.Name().Local
}

// RootOf returns the outermost svg element that lays an element out, which may be itself, or nil.
func RootOf(e *dom.Node) *dom.Node {
	if kindOf(e) == "" {
		return nil
	}
	for parent := kindOf(e.Parent()); parent != "" && parent != "foreignObject"; parent = kindOf(e.Parent()) {
		e = e.Parent()
	}
	if kindOf(e) != "svg" {
		return nil
	}
	return e
}

// IsForeign reports whether a node is inside a foreignObject element.
func IsForeign(n *dom.Node) bool {
	for n = n.ParentOrHost(); n != nil && kindOf(n) != "foreignObject"; {
		n = n.ParentOrHost()
	}
	return n != nil
}

// ViewBox returns the viewBox attribute of an element, or the zero value.
func ViewBox(e *dom.Node) geom.Rect {
	if n := numbersIn(e.Attr("viewBox")); len(n) == 4 && n[2] >= 0 && n[3] >= 0 {
		return geom.RectOf(geom.Vector(n[:2]), geom.Vector(n[2:]))
	}
	return geom.Rect{}
}

// fit returns the transform from an element's view box to a viewport of some size.
//
// https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform
func fit(e *dom.Node, size geom.Vector) geom.Matrix {
	box := ViewBox(e)
	if box.Empty() || geom.Sized(size).Empty() {
		return geom.Identity
	}
	rule := e.Attr("preserveAspectRatio")
	scale := geom.Vector{size[geom.X] / box.Width, size[geom.Y] / box.Height}
	switch {
	case strings.Contains(rule, "none"):
	case strings.Contains(rule, "slice"):
		scale = scaled(geom.Vector{1, 1}, max(scale[geom.X], scale[geom.Y]))
	default:
		scale = scaled(geom.Vector{1, 1}, min(scale[geom.X], scale[geom.Y]))
	}
	m := geom.Matrix{scale[geom.X], 0, 0, scale[geom.Y]}
	spare := size.Minus(m.Apply(box.Size()))
	for axis, letter := range [...]string{"x", "Y"} {
		if strings.Contains(rule, letter+"Min") {
			spare[axis] = 0
		} else if !strings.Contains(rule, letter+"Max") {
			spare[axis] /= 2
		}
	}
	return geom.Translation(spare.Minus(m.Apply(box.Low()))).Times(m)
}

// viewportOf returns the rectangle of an svg or a symbol element, in its parent's coordinates.
func (s *Scene) viewportOf(e *dom.Node) geom.Rect {
	if e == s.Root {
		return geom.Sized(s.Size)
	}
	return recall(&s.known.viewports, e, s.nestedViewport)
}

func (s *Scene) nestedViewport(e *dom.Node) geom.Rect {
	r := geom.RectOf(s.point(e, "x", "y"), s.point(e, "width", "height"))
	if use := s.userOf(e); use != nil && use.HasAttr("width") {
		r.Width = s.Length(use, "width")
	}
	if use := s.userOf(e); use != nil && use.HasAttr("height") {
		r.Height = s.Length(use, "height")
	}
	return r
}

// userOf returns the use element that is showing e, or nil.
func (s *Scene) userOf(e *dom.Node) *dom.Node {
	for _, use := range s.uses {
		if targetOf(use) == e {
			return use
		}
	}
	return nil
}

// around returns the parent of an element, or the use element that is showing it.
func (s *Scene) around(e *dom.Node) *dom.Node {
	if use := s.userOf(e); use != nil {
		return use
	}
	return e.Parent()
}

func isViewport(e *dom.Node) bool { return kindOf(e) == "svg" || kindOf(e) == "symbol" }

// reference returns the size that an element's percentages are of.
func (s *Scene) reference(e *dom.Node) geom.Vector {
	if e == s.Root {
		return s.Size
	}
	for e = s.around(e); e != nil && !isViewport(e); {
		e = s.around(e)
	}
	if e == nil {
		return geom.Vector{}
	}
	if box := ViewBox(e); !box.Empty() {
		return box.Size()
	}
	return s.viewportOf(e).Size()
}

// styleOf returns an element's style. One that is not in the document has the initial one.
func (s *Scene) styleOf(e *dom.Node) *style.Computed {
	if known := style.Of(e); known != nil {
		return known
	}
	if !e.IsConnected() {
		e = e.Document().Node
	}
	return s.Styles.Compute(e)
}

// specified returns what the cascade gives a property that is not inherited, or else the attribute of that name. Those
// of geometry are kept out of the cascade.
func (s *Scene) specified(e *dom.Node, name string) string {
	if text, isSet := s.styleOf(e).Own(name); isSet {
		return text
	}
	return strings.TrimSpace(e.Attr(name))
}

// inherited returns a property that is inherited. What a use element shows inherits from that, and not from its parent.
func (s *Scene) inherited(e *dom.Node, name string) string {
	for len(s.uses) > 0 && kindOf(s.around(e)) != "" && !s.sets(e, name) {
		e = s.around(e)
	}
	return s.styleOf(e).Text(name)
}

// sets reports whether an element is seen to give an inherited property a value of its own.
func (s *Scene) sets(e *dom.Node, name string) bool {
	if own := strings.TrimSpace(e.Attr(name)); own != "" && own != "inherit" {
		return true
	}
	return s.styleOf(e.Parent()).Text(name) != s.styleOf(e).Text(name)
}

// Length returns a length of an element, such as its "x", in user units.
//
// https://svgwg.org/svg2-draft/coords.html#Units
func (s *Scene) Length(e *dom.Node, name string) float64 {
	text := strings.TrimSpace(e.Attr(name))
	if kind := kindOf(e); isShape(kind) || kind == "image" || kind == "foreignObject" {
		text = s.specified(e, name)
	}
	if text == "" && isViewport(e) && (name == "width" || name == "height") {
		text = "100%"
	}
	return s.resolve(e, name, text)
}

func (s *Scene) resolve(e *dom.Node, name, text string) float64 {
	var base float64
	if strings.Contains(text, "%") {
		switch size := s.reference(e); {
		case name == "width" || strings.Contains(name, "x"):
			base = size[geom.X]
		case name == "height" || strings.Contains(name, "y"):
			base = size[geom.Y]
		default:
			base = norm(size) / math.Sqrt2
		}
	}
	length := single(values.Evaluate(s.styleOf(e).InPixels(text), base))
	if math.IsInf(length, 0) || math.IsNaN(length) {
		return 0
	}
	return length
}

// toParent returns the transform from an element's coordinates, which are also those of its children.
func (s *Scene) toParent(e *dom.Node) geom.Matrix {
	switch kind := kindOf(e); {
	case e == s.Root:
		return fit(e, s.Size)
	case kind == "tspan" || kind == "textPath":
		return geom.Identity
	case isViewport(e):
		viewport := s.viewportOf(e)
		return s.ownTransform(e).Times(geom.Translation(viewport.Low())).Times(fit(e, viewport.Size()))
	}
	return s.ownTransform(e)
}

// https://drafts.csswg.org/css-transforms-1/#svg-transform
func (s *Scene) ownTransform(e *dom.Node) geom.Matrix {
	c := s.styleOf(e)
	m, hasAttribute := ParseTransform(e.Attr("transform"))
	list := c.Transforms()
	origin := string(c.TransformOrigin)
	if origin == "0px 0px" || !e.IsConnected() { // as the browser's own style sheet has it
		origin = e.Attr("transform-origin")
	}
	if list == nil && (!hasAttribute || origin == "" && !hasOwnBox(c)) {
		return m
	}
	box := geom.Sized(s.reference(e))
	if hasOwnBox(c) && !isViewport(e) {
		box, _ = s.bounds(e)
	}
	if c.Transform != "none" {
		m = geom.Identity
	}
	m = list.Matrix(box.Size()).Flat().Times(m)
	return about(box.Low().Plus(geom.ParseOrigin(cmp.Or(origin, "0 0"), box.Size())), m)
}

// hasOwnBox reports whether an element's transform refers to its bounding box.
func hasOwnBox(c *style.Computed) bool {
	box, isSet := c.Own("transform-box")
	return isSet && box != "view-box"
}

// toAncestor returns the transform from an element's coordinates to those that an ancestor is placed in.
func (s *Scene) toAncestor(e *dom.Node, isAncestor func(*dom.Node) bool) geom.Matrix {
	m := s.toParent(e)
	for p := s.around(e); e != s.Root && kindOf(p) != ""; p = s.around(p) {
		m = s.toParent(p).Times(m)
		if p == s.Root || isAncestor(p) {
			break
		}
	}
	return m
}

// ToNearestViewport returns the transform from an element's coordinates to those of the svg element around it.
//
// https://svgwg.org/svg2-draft/types.html#__svg__SVGGraphicsElement__getCTM
func (s *Scene) ToNearestViewport(e *dom.Node) geom.Matrix { return s.toAncestor(e, isViewport) }

// ToScreen returns the transform from an element's coordinates to the window's.
func (s *Scene) ToScreen(e *dom.Node) geom.Matrix {
	return s.ToViewport.Times(s.toAncestor(e, func(*dom.Node) bool { return false }))
}
