package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// A proximity is what is known of an element whose content-visibility is auto.
//
// https://drafts.csswg.org/css-contain-2/#cv-notes
type proximity struct {
	watched    bool
	determined bool
	near       bool // to the viewport, as of the last frame
	relevant   bool
	forced     bool // a script has measured its contents, and so has paid for them
}

var proximities dom.Key[proximity]

// nearMargin is how far beyond each side of the viewport Chromium takes an element to be near.
var nearMargin = [4]string{"150%", "150%", "150%", "150%"}

// skips reports whether an element skips its contents. It needs no boxes.
func skips(e *dom.Node) bool {
	s := style.Of(e)
	if s == nil || s.ContentVisibility == keyword.Visible || s.Display.In(keyword.Inline, keyword.Contents) {
		return false
	}
	return s.ContentVisibility == keyword.Hidden || !proximities.Of(e).relevant
}

// isFree reports whether the contents of an element cost nothing, because a browser does no work on them.
func isFree(e *dom.Node) bool { return skips(e) && !proximities.Of(e).forced }

func (v *View) isSkipped(n *dom.Node) bool {
	for p := n.ParentOrHost(); p != nil && len(v.skipping) > 0; p = p.ParentOrHost() {
		if isFree(p) {
			return true
		}
	}
	return false
}

// watchVisibility keeps track of the elements that skip their contents or remember their size.
func (v *View) watchVisibility(e *dom.Node, before, after *style.Computed) {
	if after == nil || after.ContentVisibility == keyword.Visible && !after.ContainIntrinsicSize[geom.Y].Auto {
		return
	}
	p := proximities.Of(e)
	if before == nil || before.ContentVisibility != after.ContentVisibility {
		*p = proximity{watched: p.watched}
	}
	if !p.watched {
		p.watched = true
		v.skipping = append(v.skipping, e)
	}
}

// reveal lays out the skipped contents that a node is in, because a script measures it.
func (v *View) reveal(n *dom.Node) {
	if v.tracked {
		v.updateStyles()
	}
	if len(v.skipping) == 0 {
		return
	}
	for p := traversal.FlatParent(n); p != nil; p = traversal.FlatParent(p) {
		if p.IsElement() && isFree(p) {
			proximities.Of(p).forced = true
			v.oweSubtree(p)
		}
	}
	for revealed := true; revealed; {
		revealed = v.Boxes().Reveal(n)
	}
}

// determineRelevance is content-visibility's part of step 16. It reports whether some contents are now shown that
// were not, which takes another layout.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model:content-visibility
func (v *View) determineRelevance() (changed bool) {
	v.skipping = slices.DeleteFunc(v.skipping, func(e *dom.Node) bool {
		proximities.Of(e).watched = style.Of(e) != nil
		return style.Of(e) == nil
	})
	if len(v.skipping) == 0 {
		return false
	}
	tree := v.Boxes()
	var shown []*box.Box
	for _, e := range v.skipping {
		if b := tree.Of(e); b != nil && b.CanContain() && !b.IsSkipped() {
			b.RememberSize()
			shown = append(shown, b)
		}
	}
	for _, b := range shown {
		if p := proximities.Of(b.Node); !p.determined {
			p.near = v.isNear(b)
		}
	}
	for _, b := range shown {
		if b.Style.ContentVisibility == keyword.Auto {
			changed = v.updateRelevance(b) || changed
		}
	}
	return changed
}

func (v *View) isNear(b *box.Box) bool {
	return Geometry{view: v, box: b}.exposure(nil, nearMargin, [4]string{}).touches
}

// https://drafts.csswg.org/css-contain-2/#relevant-to-the-user
func (v *View) updateRelevance(b *box.Box) (changed bool) {
	e := b.Node
	p := proximities.Of(e)
	relevant := p.near || traversal.FlatContains(e, elements.Focused(v.window.Document))
	if !p.determined || relevant != p.relevant {
		v.window.QueueTask(tasksources.DOMManipulation, "contentvisibilityautostatechange", func() {
			v.window.Fire(e, &dom.Event{
				Type:      "contentvisibilityautostatechange",
				Bubbles:   true,
				Interface: "ContentVisibilityAutoStateChangeEvent",
				Fields:    map[string]any{"skipped": !relevant},
			})
		})
	}
	if relevant && !p.relevant && !p.forced {
		v.oweSubtree(e)
	}
	*p = proximity{watched: true, determined: true, near: p.near, relevant: relevant, forced: p.forced && !relevant}
	return b.SetRelevant(relevant)
}

// updateProximity notes what has come near the viewport, or has left it. That takes effect in the next frame.
func (v *View) updateProximity() {
	for _, e := range v.skipping {
		p := proximities.Of(e)
		if b := v.Boxes().Of(e); b != nil && p.determined && v.isNear(b) != p.near {
			p.near = !p.near
			v.window.Rendering.Need(rendering.Layout)
		}
	}
}
