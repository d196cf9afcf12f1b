package layout

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
)

// scrolling is the state of a view's scroll containers.
type scrolling struct {
	scrollers   []*scroller // those that are not at their start, or are on their way
	stopGliding func()      // ends the compositor's part in their smooth scrolls
	// The pending scroll event targets, and those whose scrolling has ended.
	scrolled, ended []*dom.Node
	holdsScrollEnd  bool
	anchorsDue      bool
}

// A scroller is a scroll container, known by its element or its document.
type scroller struct {
	node   *dom.Node
	anchor *anchor
	smooth *smoothScroll
}

// ScrollingElement returns the element whose scroll position is the viewport's, or nil.
//
// https://drafts.csswg.org/cssom-view/#dom-document-scrollingelement
func (v *View) ScrollingElement() *dom.Node {
	d := v.window.Document
	if !d.Quirks {
		return d.DocumentElement()
	}
	if d.Body() == nil || !d.Body().Is("body") {
		return nil
	}
	if v.tracked || d.Body().HasAttr("style") {
		body := v.Rendered(d.Body())
		if body != nil && style.Scrolls(body.Overflow[geom.X]) &&
			style.Of(d.DocumentElement()).Overflow[geom.X] != keyword.Visible {
			return nil
		}
	}
	return d.Body()
}

// ScrollingElementOf is [View.ScrollingElement] for any document.
func (v *View) ScrollingElementOf(d *dom.Document) *dom.Node {
	switch {
	case d.FullyActive():
		return v.showing(d.Node).ScrollingElement()
	case d.Quirks:
		return d.Body()
	}
	return d.DocumentElement()
}

// LastScroll returns where the viewport was last scrolled to. It computes no boxes.
func (v *View) LastScroll() (x, y float64) {
	if v.tree == nil {
		return 0, 0
	}
	return v.tree.Viewport().Scroll[geom.X], v.tree.Viewport().Scroll[geom.Y]
}

func (g Geometry) scrollingBox() *box.Box {
	if (g.box.Node.Is("body") || g.box.Parent() == g.view.tree.Viewport()) && g.box.Node == g.view.ScrollingElement() {
		return g.view.tree.Viewport()
	}
	return g.box
}

// Scroll returns the scroll position, with the size of all that can be scrolled to.
func (g Geometry) Scroll() geom.Rect {
	if g.box == nil || g.box.IsInline() {
		return geom.Rect{}
	}
	b := g.scrollingBox()
	return geom.RectOf(b.ScrollOffset(), b.ScrollableArea().Size())
}

// A Behavior is "instant", "smooth", or "auto" for what the style says.
type Behavior string

// Instant is how the user scrolls.
const Instant Behavior = "instant"

// ScrollTo scrolls an element, as far as it can go. The event comes in the next frame.
func (g Geometry) ScrollTo(to geom.Vector, behavior Behavior) {
	if g.box != nil {
		g.view.performScroll(g.scrollingBox(), to, behavior)
	}
}

// https://drafts.csswg.org/cssom-view/#perform-a-scroll
func (v *View) performScroll(b *box.Box, to geom.Vector, behavior Behavior) {
	if !b.IsScrollContainer() {
		return
	}
	to = b.LimitScroll(to)
	s := v.scrollerOf(b.Node)
	s.smooth = nil
	if to == b.Scroll {
		return
	}
	if v.scrollStyle(b).Text("scroll-snap-type") != "none" {
		v.window.Loop.Gap("css:scroll-snap-type", "a box was scrolled that snaps, which is not modelled")
	}
	if behavior == "smooth" || behavior == "auto" && v.scrollStyle(b).ScrollBehavior == keyword.Smooth {
		s.smooth = &smoothScroll{from: b.Scroll, to: to}
		v.window.Rendering.Need(rendering.Input)
		return
	}
	v.scroll(b, to)
	v.ended = appendOnce(v.ended, b.Node)
}

// scrollStyle returns the style that says how a box scrolls. The viewport has the root element's.
func (v *View) scrollStyle(b *box.Box) *style.Computed {
	if root := v.window.Document.DocumentElement(); b == v.tree.Viewport() && root != nil {
		return cmp.Or(style.Of(root), b.Style)
	}
	return b.Style
}

func (v *View) scrollerOf(n *dom.Node) *scroller {
	i := slices.IndexFunc(v.scrollers, func(s *scroller) bool { return s.node == n })
	if i < 0 {
		i = len(v.scrollers)
		v.scrollers = append(v.scrollers, &scroller{node: n})
	}
	return v.scrollers[i]
}

func appendOnce(nodes []*dom.Node, n *dom.Node) []*dom.Node {
	if slices.Contains(nodes, n) {
		return nodes
	}
	return append(nodes, n)
}

// scroll moves a box's content at once.
func (v *View) scroll(b *box.Box, to geom.Vector) {
	if to == b.Scroll {
		return
	}
	b.Scroll = to
	b.Repaint()
	v.rearrangements++
	v.scrollerOf(b.Node).anchor = nil
	v.anchorsDue = true
	v.scrolled = appendOnce(v.scrolled, b.Node)
	v.window.Rendering.Need(rendering.Scroll)
}

// adjustScrollers follows a layout: each keeps its anchor in place, and none stays beyond content that has shrunk.
func (v *View) adjustScrollers() {
	v.scrollers = slices.DeleteFunc(v.scrollers, func(s *scroller) bool {
		b := v.tree.Of(s.node)
		return !s.node.IsConnected() || b != nil && b.Scroll == geom.Vector{} && s.smooth == nil
	})
	for _, s := range v.scrollers {
		if b := v.tree.Of(s.node); b != nil && !b.Skips() {
			drift := v.drift(s, b)
			b.Anchored = b.Anchored.Plus(drift)
			v.scroll(b, b.LimitScroll(b.Scroll.Plus(drift)))
		}
	}
}

// HoldScrollEnd keeps scrollend events back while a finger pans, or lets them go.
func (v *View) HoldScrollEnd(hold bool) {
	v.holdsScrollEnd = hold
	if !hold && len(v.ended) > 0 {
		v.window.Rendering.Need(rendering.Scroll)
	}
}

// RunScrollSteps fires the events of what has scrolled since the last frame.
//
// https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps
func (v *View) RunScrollSteps() {
	v.advanceSmoothScrolls()
	scrolled := v.scrolled
	v.scrolled = nil
	var ended []*dom.Node
	if !v.holdsScrollEnd {
		ended = v.ended
		v.ended = nil
	}
	fire := func(eventType string, targets []*dom.Node) {
		for _, target := range targets {
			v.window.Fire(target, &dom.Event{Type: eventType, Bubbles: target.Type() == dom.DocumentNode})
		}
	}
	fire("scroll", scrolled)
	fire("scrollend", ended)
}
