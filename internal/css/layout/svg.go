package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/svg"
)

// Scene brings layout up to date, as measuring from a script does, and returns the scene that an SVG element is in.
func (v *View) Scene(e *dom.Node) *svg.Scene {
	v = v.showing(e)
	root := svg.RootOf(e)
	if root == nil || !root.IsConnected() || root.Document() != v.window.Document {
		return v.sceneOf(nil)
	}
	v.reveal(root)
	v.Force(true)
	return v.sceneOf(v.Peek(root).box)
}

// sceneOf returns the content of the box of an svg element. For nil, it is a scene in which nothing is rendered.
func (v *View) sceneOf(b *box.Box) *svg.Scene {
	s := &svg.Scene{Styles: v.Styles, ToViewport: geom.Identity, Gap: v.noteShape}
	if b != nil {
		s.Root = b.Node
		s.Size = b.ContentBox().Size()
		s.ToViewport = b.ToViewport().Times(geom.Translation(b.ContentBox().Low()))
	}
	return s
}

func (v *View) noteShape(what string) {
	v.window.Loop.Gap("svg", "the page measured "+what+" in an SVG image, which is not modelled")
}

// ScreenTransform returns the transform from an SVG element's coordinates to the viewport's.
//
// https://svgwg.org/svg2-draft/types.html#__svg__SVGGraphicsElement__getScreenCTM
func (v *View) ScreenTransform(e *dom.Node) geom.Matrix {
	if root := svg.RootOf(e); root != nil {
		v.Measure(root) // its place counts, and so do the doubts about that
	}
	return v.Scene(e).ToScreen(e)
}

// shapeGeometry returns that of a node with no box. If it is rendered inside an svg element, it has a rectangle.
func (v *View) shapeGeometry(n *dom.Node) Geometry {
	g := Geometry{view: v}
	if root := svg.RootOf(n); root != nil && v.tree.Of(root) != nil {
		if v.sceneOf(v.tree.Of(root)).IsRendered(n) {
			g.shape = n
			g.around = v.tree.Of(root)
		}
	}
	return g
}

// extent returns the box that an element has or is a shape in, which may be nil, and its rectangle there.
func (g Geometry) extent() (*box.Box, geom.Rect) {
	switch {
	case g.shape != nil:
		scene := g.view.sceneOf(g.around)
		toBox := g.around.ToViewport().Inverse().Times(scene.ToScreen(g.shape))
		return g.around, toBox.Bounds(scene.BoundingBox(g.shape))
	case g.box != nil:
		return g.box, g.box.BorderBox()
	}
	return nil, geom.Rect{}
}

// noteForeign reports the measuring of HTML inside an svg element, which has no boxes.
func (v *View) noteForeign(n *dom.Node) {
	if n != nil && style.IsDisplayed(style.Of(n)) && svg.IsForeign(n) {
		v.noteShape("what is inside a foreignObject element")
	}
}

// shapesAt returns what a point of the viewport hits inside a box, topmost first, if that is an svg element's.
func (v *View) shapesAt(b *box.Box, point geom.Vector) []*dom.Node {
	if b.Node == nil || svg.RootOf(b.Node) != b.Node {
		return nil
	}
	return v.sceneOf(b).Hits(point)
}
