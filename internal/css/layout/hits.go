package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/trace"
)

// ElementsAt returns the elements at a point of the viewport, topmost first, as a document or a shadow root sees them.
//
// https://drafts.csswg.org/cssom-view/#dom-document-elementsfrompoint
func (v *View) ElementsAt(root *dom.Node, x, y float64) []*dom.Node {
	v = v.showing(root)
	if root.Document() != v.window.Document {
		return nil
	}
	v.Force(true)
	hits := v.hitTest(geom.Vector{x, y})
	if len(hits) > 0 {
		v.noteDoubts(v.tree.Of(hits[0]))
	}
	for i, e := range hits {
		hits[i] = dom.Retarget(e, root).(*dom.Node)
	}
	return slices.Compact(hits)
}

// PeekAt returns the topmost element at a point, or nil, at no cost in virtual time.
func (v *View) PeekAt(x, y float64) *dom.Node {
	return topmost(v.hitsAt(geom.Vector{x, y}, &box.Work{}))
}

func topmost(hits []*dom.Node) *dom.Node { return dom.Find(slices.Values(hits), (*dom.Node).IsElement) }

// hitTest pays for finding what is at a point.
func (v *View) hitTest(point geom.Vector) []*dom.Node {
	var work box.Work
	hits := v.hitsAt(point, &work)
	v.window.Loop.Work(cost.Measurement, 1)
	v.charge(&work)
	return hits
}

// Rearrangements counts the layouts and the scrolls, after each of which a browser looks under a resting mouse.
func (v *View) Rearrangements() int { return v.rearrangements }

func (v *View) hitsAt(point geom.Vector, work *box.Work) (hits []*dom.Node) {
	tree := v.Boxes()
	d := v.window.Document
	root := d.DocumentElement()
	if root == nil || !tree.Viewport().BorderBox().Contains(point) {
		return nil
	}
	if v.Covered {
		return []*dom.Node{root}
	}
	for _, b := range tree.Hits(point, work) {
		clipped, doubt := b.ClippedAt(point)
		if clipped {
			continue
		}
		if doubt != nil && len(hits) == 0 && takesPointer(b) {
			v.noteGap(trace.Gap{Name: "css:clip-path", Text: "a hit depends on a clip-path that is not modelled"})
		}
		hits = append(hits, v.shapesAt(b, point)...)
		isExtra := b.IsText() && len(hits) > 0 // text counts only if it is on top
		if e := b.Element(); e != root && !isExtra && takesPointer(b) && !elements.Inert(e) {
			hits = append(hits, e)
		}
	}
	// A modal dialog's backdrop covers all else.
	if blocker := elements.Blocker(d); blocker != nil {
		hits = append(hits, blocker)
	}
	return append(hits, root)
}

func takesPointer(b *box.Box) bool {
	for b.Node == nil {
		b = b.Parent()
	}
	s := b.Style
	if b.IsText() {
		s = style.Of(b.Element())
	}
	return s.PointerEvents != keyword.None && s.Visibility == keyword.Visible
}

// CaretAt returns the place in the document where a click at a point would put the caret. Its node may be nil.
//
// https://drafts.csswg.org/cssom-view/#dom-document-caretpositionfrompoint
func (v *View) CaretAt(document *dom.Node, x, y float64) (caret ranges.Point) {
	v = v.showing(document)
	if document != v.window.Document.Node {
		return caret
	}
	v.Force(true)
	e := topmost(v.hitTest(geom.Vector{x, y}))
	for e != nil && v.tree.Of(e) == nil {
		e = traversal.FlatParent(e)
	}
	if e != nil {
		v.noteDoubts(v.tree.Of(e))
		caret.Node, caret.Offset = v.tree.Of(e).Caret(geom.Vector{x, y})
	}
	return caret
}
