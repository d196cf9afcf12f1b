package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A Rect is a rectangle in px.
type Rect struct{ X, Y, Width, Height float64 }

func rectOf(at, size vector) Rect { return Rect{at[0], at[1], size[0], size[1]} }

// Union returns the smallest rectangle around some others.
func Union(rects ...Rect) Rect {
	var corners []vector
	for _, r := range rects {
		corners = append(corners, vector{r.X, r.Y}, vector{r.X + r.Width, r.Y + r.Height})
	}
	return around(corners)
}

// intersect returns the common part, and whether the rectangles at least touch.
func (r Rect) intersect(other Rect) (Rect, bool) {
	x := max(r.X, other.X)
	y := max(r.Y, other.Y)
	common := Rect{x, y, min(r.X+r.Width, other.X+other.Width) - x, min(r.Y+r.Height, other.Y+other.Height) - y}
	return common, common.Width >= 0 && common.Height >= 0
}

// Geometry is what a script can read of an element's box. It is all zero if there is none.
//
// https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface
type Geometry struct {
	view *View
	box  *box
}

// Measure brings layout up to date, as reading geometry from a script does, and returns an element's.
func (v *View) Measure(e *dom.Node) Geometry {
	v = v.showing(e)
	v.Force(true)
	v.window.Loop.Work(cost.Measurement, 1)
	g := v.Peek(e)
	v.noteUnmodelled(g.box)
	return g
}

// Peek is [View.Measure] at no cost in virtual time, for the user's eyes rather than a script's.
func (v *View) Peek(e *dom.Node) Geometry {
	v = v.showing(e)
	v.update()
	b := boxes.Peek(e)
	s := style.Of(e)
	if e.Type() == dom.TextNode && e.IsConnected() {
		s = style.Of(traversal.FlatParent(e))
	}
	if b == nil || e.Document() != v.window.Document || s != b.style || s == nil || b.last == nil || !b.fresh {
		b = nil
	}
	return Geometry{v, b}
}

// Exists reports whether the element has a box.
func (g Geometry) Exists() bool { return g.box != nil }

// Bounds returns the border box in the viewport, with transforms and scrolling.
func (g Geometry) Bounds() Rect { return g.BoundsOfPart(0, 1) }

// BoundsOfPart is [Geometry.Bounds] for what lies between two fractions of the width, such as some letters of a text.
func (g Geometry) BoundsOfPart(from, to float64) Rect {
	if g.box == nil {
		return Rect{}
	}
	width := g.box.size[horizontal]
	return g.box.toViewport().bounds(Rect{float64(from * width), 0, float64((to - from) * width), g.box.size[vertical]})
}

func (b *box) toViewport() Matrix {
	m := Identity
	for ; b.origin != nil; b = b.origin {
		m = b.toOrigin().Times(m)
		if b.origin.origin != nil || !b.is(style.Position, "fixed") {
			m = translation(vector{}.minus(b.origin.scrollOffset())).Times(m)
		}
	}
	return m
}

// Offset returns the border box within the offset parent, without transforms or scrolling.
func (g Geometry) Offset() (rect Rect, parent *dom.Node) {
	b := g.box
	if b == nil {
		return Rect{}, nil
	}
	at := b.position
	for p := b.origin; p.origin != nil && !b.node.Is("body"); p = p.origin {
		isParent := !p.is(style.Position, "static") || p.isTransformed() ||
			b.is(style.Position, "static") && p.is(style.Display, "table", "table-cell")
		// An element does not learn of the shadow trees that it is slotted into.
		if isParent && p.node.Root().ShadowContains(b.node) {
			return rectOf(at.minus(p.border.start), b.size), p.node
		}
		at = at.plus(p.position)
		if p.is(style.Position, "fixed") {
			return rectOf(at, b.size), nil
		}
	}
	if b.node.Is("body") || b.node.Is("html") {
		return rectOf(vector{}, b.size), nil
	}
	if b.is(style.Position, "fixed") {
		return rectOf(at, b.size), nil
	}
	return rectOf(at, b.size), b.node.Document().Body()
}

// Client returns the padding box within the border box. For the root element it is the viewport.
func (g Geometry) Client() Rect {
	if g.box == nil || g.box.isInlineFlow() {
		return Rect{}
	}
	b := g.scroller()
	return rectOf(b.border.start, b.size.minus(b.border.total()))
}

// Content returns the content box within the padding box.
func (g Geometry) Content() Rect {
	if g.box == nil || g.box.isInlineFlow() {
		return Rect{}
	}
	return rectOf(g.box.padding.start, g.box.size.minus(g.box.frame().total()))
}

// Scroll returns the scroll position, with the size of all that can be scrolled to.
func (g Geometry) Scroll() Rect {
	if g.box == nil {
		return Rect{}
	}
	return rectOf(g.scroller().scrollOffset(), g.scroller().scrollSize())
}

func (g Geometry) scroller() *box {
	if g.box.node == g.view.ScrollingElement() {
		return g.view.viewport
	}
	return g.box
}

// used returns the value that layout has given a property, or "".
func (g Geometry) used(property string) string {
	b := g.box
	if b == nil {
		return ""
	}
	px := func(length float64) string { return style.FormatNumber(length) + "px" }
	kind, side, _ := strings.Cut(property, "-")
	sides := map[string]edges{"margin": b.margin, "padding": b.padding}[kind]
	switch axis := slices.Index([]string{"width", "height"}, property); {
	case property == "transform" && !b.is(style.Transform, "none"):
		return parseTransform(b.style.Text(property), b.size).String()
	case property == "transform-origin":
		return px(b.transformOrigin()[0]) + " " + px(b.transformOrigin()[1])
	case slices.Contains(insets, property) && !b.is(style.Position, "static", "sticky"):
		return px(b.usedInset(slices.Index(insets, property)))
	case axis >= 0 && b.is(style.BoxSizing, "border-box") && !b.isInlineFlow():
		return px(b.size[axis])
	case axis >= 0 && !b.isInlineFlow():
		return px(b.size[axis] - b.frame().total()[axis])
	case kind == "margin" && b.style.Text(property) == "auto" && (side == "left" || side == "right") &&
		!b.isOutOfFlow() && !b.isInlineLevel():
		start, end := b.autoMargins(horizontal)
		return px(max(b.last.container[horizontal]-b.size[horizontal]-b.margin.total()[horizontal], 0) / (start + end))
	case kind == "margin" || kind == "padding":
		return px(sides.on(side))
	}
	return ""
}

func (e edges) on(side string) float64 {
	switch side {
	case "left":
		return e.start[horizontal]
	case "top":
		return e.start[vertical]
	case "right":
		return e.end[horizontal]
	case "bottom":
		return e.end[vertical]
	}
	return 0
}

// insets are the start and then the end of each axis.
var insets = []string{"left", "top", "right", "bottom"}

func (b *box) usedInset(i int) float64 {
	axis := i % 2
	container := b.origin
	if !b.isOutOfFlow() {
		size := b.last.container[axis]
		offset := b.length(style.Inset+startSide[axis], size, -b.length(style.Inset+endSide[axis], size, 0))
		return []float64{offset, -offset}[i/2]
	}
	if i < 2 {
		return b.position[axis] - b.margin.start[axis] - container.border.start[axis]
	}
	return container.size[axis] - container.border.end[axis] - b.position[axis] - b.size[axis] - b.margin.end[axis]
}

func dependsOnLayout(property string) bool {
	kind, _, _ := strings.Cut(property, "-")
	return slices.Contains(strings.Fields("width height margin padding transform top right bottom left"), kind)
}

// Resolved returns the value that getComputedStyle gives for a property, and pays for what that forces.
//
// https://drafts.csswg.org/cssom/#resolved-values
func (v *View) Resolved(e *dom.Node, property string) string {
	v = v.showing(e)
	if !e.IsConnected() || e.Document() != v.window.Document {
		return ""
	}
	v.Force(false)
	v.updateStyles()
	s := v.Styles.Compute(e)
	return style.Collapse(property, func(longhand string) string {
		text := s.Resolved(longhand)
		if longhand == "line-height" && text != "normal" {
			_, line := s.Font()
			return style.FormatNumber(line) + "px"
		}
		// A margin or padding in px needs no layout.
		fixed := strings.HasSuffix(text, "px") && longhand != "width" && longhand != "height" || text == "none"
		if dependsOnLayout(longhand) && !fixed {
			return cmp.Or(v.Measure(e).used(longhand), text)
		}
		return text
	})
}

// visibleIn returns the part of the border box that its ancestors below root do not clip, within bounds.
//
// https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo
func (b *box) visibleIn(root *box, bounds Rect) (Rect, bool) {
	rect := b.toViewport().bounds(rectOf(vector{}, b.size))
	for p := b.origin; p != root; p = p.origin {
		if p == nil {
			return Rect{}, false
		}
		if p.isScrollContainer() {
			var touches bool
			rect, touches = rect.intersect(p.paddingBoxInViewport())
			if !touches {
				return Rect{}, false
			}
		}
	}
	return rect.intersect(bounds)
}

func (b *box) paddingBoxInViewport() Rect {
	return b.toViewport().bounds(rectOf(b.border.start, b.size.minus(b.border.total())))
}

// noteUnmodelled reports the declarations that a browser would have laid a measured box out by.
func (v *View) noteUnmodelled(b *box) {
	for ; b != nil && b.parent != nil; b = b.parent {
		for _, d := range b.style.Unmodelled {
			if v.noted[d] {
				continue
			}
			v.noted[d] = true
			what := d.Property + ": " + d.Value + " (" + whereWritten(d) + ")"
			v.window.Loop.Gap("css:"+d.Property, "a box was measured that has "+what+", which is not modelled")
		}
	}
}

func whereWritten(d style.Sourced) string {
	switch {
	case d.Site.URL != "":
		return fetch.Short(d.Site.URL) + ":" + strconv.Itoa(d.Site.Line)
	case d.Site.Column > 0:
		return "the browser's own style sheet"
	}
	return "a style attribute"
}
