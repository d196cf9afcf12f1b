package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// ElementsAt returns the elements at a point of the viewport, topmost first, as a document or a shadow root sees them.
//
// NOT MODELLED: z-index and stacking. What comes later in the flat tree is on top.
//
// https://drafts.csswg.org/cssom-view/#dom-document-elementsfrompoint
func (v *View) ElementsAt(root *dom.Node, x, y float64) []*dom.Node {
	v = v.showing(root)
	if root.Document() != v.window.Document {
		return nil
	}
	v.Force(true)
	hits := v.hitsAt(x, y)
	for i, e := range hits {
		hits[i] = dom.Retarget(e, root).(*dom.Node)
	}
	return slices.Compact(hits)
}

// PeekAt returns the topmost element at a point, or nil, at no cost in virtual time.
func (v *View) PeekAt(x, y float64) *dom.Node {
	return dom.Find(slices.Values(v.hitsAt(x, y)), (*dom.Node).IsElement)
}

func (v *View) hitsAt(x, y float64) []*dom.Node {
	v.update()
	d := v.window.Document
	root := d.DocumentElement()
	if root == nil || !rectOf(vector{}, v.viewport.size).contains(x, y) {
		return nil
	}
	hits := []*dom.Node{root}
	if v.Covered {
		return hits
	}
	// A modal dialog's backdrop covers all else.
	if blocker := elements.Blocker(d); blocker != nil {
		hits = append(hits, blocker)
	}
	hits = v.appendHits(hits, hits[len(hits)-1], x, y)
	slices.Reverse(hits)
	return hits
}

func (v *View) appendHits(hits []*dom.Node, parent *dom.Node, x, y float64) []*dom.Node {
	for n := range traversal.FlatChildren(parent) {
		if n.HasAttr("inert") {
			continue
		}
		if g := v.Peek(n); g.Exists() && g.box.takesPointer() {
			visible, _ := g.box.visibleIn(v.viewport, rectOf(vector{}, v.viewport.size))
			if visible.contains(x, y) && n.IsElement() {
				hits = append(hits, n)
			}
		}
		hits = v.appendHits(hits, n, x, y)
	}
	return hits
}

func (r Rect) contains(x, y float64) bool {
	return x >= r.X && y >= r.Y && x < r.X+r.Width && y < r.Y+r.Height
}

func (b *box) takesPointer() bool {
	return !b.is(style.PointerEvents, "none") && b.is(style.Visibility, "visible")
}

// OffsetBox returns the box in the viewport that a mouse event's offsetX and offsetY count from: the padding box.
// BROWSERS: for an inline element, it is that of the block around it.
func (g Geometry) OffsetBox() Rect {
	b := g.box
	for b != nil && b.origin != nil && b.is(style.Display, "inline") && !b.node.Is("img") {
		b = b.origin
	}
	if b == nil {
		return Rect{}
	}
	return b.paddingBoxInViewport()
}
