package layout

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/sequences"
)

// Geometry is what a script can read of an element's box. It is all zero if there is none.
//
// https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface
type Geometry struct {
	view *View
	box  *box.Box
	// An element inside an svg element has no box, but a shape in the box around it.
	shape  *dom.Node
	around *box.Box
}

// Measure brings layout up to date, as reading geometry from a script does, and returns a node's.
func (v *View) Measure(n *dom.Node) Geometry {
	v = v.showing(n)
	if origin, _ := style.Origin(n); !origin.IsConnected() {
		return Geometry{view: v}
	}
	v.reveal(n)
	v.Force(true)
	v.window.Loop.Work(cost.Measurement, 1)
	g := v.Peek(n)
	v.noteDoubts(cmp.Or(g.box, g.around))
	if g.box == nil {
		v.noteForeign(n)
		v.noteFolded(n)
	}
	return g
}

// Peek is [View.Measure] at no cost in virtual time, for the user's eyes rather than a script's.
func (v *View) Peek(n *dom.Node) Geometry {
	v = v.showing(n)
	if b := v.Boxes().Of(n); b != nil {
		return Geometry{view: v, box: b}
	}
	return v.shapeGeometry(n)
}

// Exists reports whether the element has a box.
func (g Geometry) Exists() bool { return g.box != nil }

// Box returns the box, or nil.
func (g Geometry) Box() *box.Box { return g.box }

// Rects returns the border box in the viewport, or those of an inline element's pieces, with transforms and scrolling.
func (g Geometry) Rects() []geom.Rect {
	if g.shape != nil {
		return []geom.Rect{g.view.sceneOf(g.around).ScreenBounds(g.shape)}
	}
	if g.box == nil {
		return nil
	}
	return sequences.Map(g.box.Rects(), g.box.ToViewport().Bounds)
}

// Bounds returns the rectangle around [Geometry.Rects].
func (g Geometry) Bounds() geom.Rect { return geom.Bounding(g.Rects()) }

// RangeRects returns the rectangles of the elements and the text in a range, in the viewport.
//
// https://drafts.csswg.org/cssom-view/#dom-range-getclientrects
func (v *View) RangeRects(r *ranges.Range) (rects []geom.Rect) {
	for part := range r.Parts() {
		if part.IsElement() {
			rects = append(rects, v.Measure(part).Rects()...)
		}
		for n := range part.ShadowIncluding() {
			if n.Type() != dom.TextNode || n.Root() != part.Root() {
				continue
			}
			if b := v.Measure(n).box; b != nil {
				own := r.Within(n)
				inBox := b.TextRects(own.Start.Offset, own.End.Offset)
				rects = append(rects, sequences.Map(inBox, b.ToViewport().Bounds)...)
			}
		}
	}
	return rects
}

// Offset returns the border box within the offset parent, without transforms or scrolling.
//
// https://drafts.csswg.org/cssom-view/#extensions-to-the-htmlelement-interface
func (g Geometry) Offset() (rect geom.Rect, parent *dom.Node) {
	b := g.box
	if b == nil {
		return geom.Rect{}, nil
	}
	rect = geom.RectOf(cornerInPage(b), b.BorderBox().Size())
	if b.Node == b.Node.Document().Body() {
		return geom.Sized(rect.Size()), nil
	}
	p := offsetParent(b)
	if p == nil {
		return rect, nil
	}
	if !p.Node.Is("body") || p.IsPositioned() {
		_, border, _ := p.Edges()
		rect = rect.Moved(geom.Vector{}.Minus(cornerInPage(p).Plus(border.Low())))
	}
	return rect, p.Node
}

// InPage returns where the box is in the document, without transforms or scrolling.
func (g Geometry) InPage() geom.Vector {
	if g.box == nil {
		return geom.Vector{}
	}
	return cornerInPage(g.box)
}

// cornerInPage returns where the first piece of a box is, without transforms or scrolling.
func cornerInPage(b *box.Box) (at geom.Vector) {
	if rects := b.Rects(); len(rects) > 0 {
		at = rects[0].Low()
	}
	for ; b.Container() != nil; b = b.Container() {
		at = at.Plus(b.Position())
	}
	return at
}

func offsetParent(b *box.Box) *box.Box {
	if b.Style.Position == keyword.Fixed && b.IsOutOfFlow() && b.Container().Container() == nil {
		return nil
	}
	for p := b.Parent(); p.Parent() != nil; p = p.Parent() {
		isParent := p.IsPositioned() && b.Style.Position != keyword.Fixed || p.Node.Is("body") ||
			!p.IsInline() && p.Style.ContainsFixed() ||
			!b.IsPositioned() && (p.Node.Is("td") || p.Node.Is("th") || p.Node.Is("table"))
		switch {
		case !isParent:
		case p.Node.Root().ShadowContains(b.Node): // an element does not learn of the trees that it is slotted into
			return p
		case p.Style.Position == keyword.Fixed:
			return nil
		}
	}
	return nil
}

// Client returns the padding box within the border box. For the root element it is the viewport.
func (g Geometry) Client() geom.Rect {
	b := g.box
	if b == nil || b.IsInline() {
		return geom.Rect{}
	}
	d := g.view.window.Document
	switch {
	case d.Quirks && b.Node == d.Body() || !d.Quirks && b.Node == d.DocumentElement():
		return geom.RectOf(b.PaddingBox().Low(), g.view.tree.Viewport().BorderBox().Size())
	case b.Style.Display.In(keyword.Table, keyword.InlineTable): // whose borders are inside its wrapper box
		return b.BorderBox()
	}
	return b.PaddingBox()
}

// Content returns the content box within the padding box.
func (g Geometry) Content() geom.Rect {
	if g.box == nil || g.box.IsInline() {
		return geom.Rect{}
	}
	_, _, padding := g.box.Edges()
	return geom.RectOf(padding.Low(), g.box.ContentBox().Size())
}

// OffsetBox returns the box in the viewport that a mouse event's offsetX and offsetY count from: the padding box.
// BROWSERS: for an inline element, it is that of the block around it.
func (g Geometry) OffsetBox() geom.Rect {
	b := g.box
	if b == nil {
		return geom.Rect{}
	}
	if b.IsInline() {
		b = b.Container()
	}
	return b.ToViewport().Bounds(b.PaddingBox())
}

// Checks are the further reasons for which an element does not count as visible.
type Checks struct{ Opacity, Visibility, Skipping bool }

// IsVisible reports whether an element has a box that the user could see.
//
// https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility
func (v *View) IsVisible(e *dom.Node, checks Checks) bool {
	v = v.showing(e)
	v.Force(true)
	s := v.Rendered(e)
	if s == nil || s.Display == keyword.Contents || checks.Visibility && s.Visibility != keyword.Visible {
		return false
	}
	for p := e; p.IsElement(); p = traversal.FlatParent(p) {
		s := style.Of(p)
		hides := s.ContentVisibility == keyword.Hidden || checks.Skipping && skips(p)
		if checks.Opacity && s.Opacity == 0 || p != e && hides {
			return false
		}
	}
	return true
}
