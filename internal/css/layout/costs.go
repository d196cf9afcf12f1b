package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

func isStyleAttribute(c dom.Change) bool {
	return c.Kind == dom.Attributes && c.Attribute.Local == "style"
}

// isRevealed reports whether a change of style shows an element's contents.
func isRevealed(before, after *style.Computed) bool {
	return !style.IsDisplayed(before) && style.IsDisplayed(after) ||
		before.ContentVisibility != keyword.Visible && after.ContentVisibility == keyword.Visible
}

// Animated tells the view that an animation has changed an element's style.
func (v *View) Animated(e *dom.Node, movesBoxes bool) {
	v.Styles.Invalidate(e)
	if movesBoxes {
		v.unlaid.add(e, false)
	}
}

// oweSubtree owes the style and the layout of all that is in a node.
func (v *View) oweSubtree(n *dom.Node) {
	v.Styles.Revisit(n)
	v.unlaid.add(n, true)
}

func (v *View) oweAll() {
	v.oweSubtree(v.window.Document.Node)
	v.window.Rendering.Need(rendering.Layout)
}

// Force pays now for the pending style, and for layout too if asked, because a script wants the result.
func (v *View) Force(layout bool) {
	v.Size()
	v.measured = true
	v.pay(layout, v.window.Loop.Site())
}

// Size returns the size of the window, for a script. That of a frame depends on the layout around it.
func (v *View) Size() style.Viewport {
	if v.window.ForceParent != nil {
		v.window.ForceParent()
	}
	return v.Styles.Viewport()
}

// pay charges what is owed. site is the script that forced it, or nil in a frame.
func (v *View) pay(layout bool, site *trace.Site) {
	loop := v.window.Loop
	if v.BeforeStyle != nil {
		v.BeforeStyle()
	}
	start := loop.Now()
	v.StyleChange()
	inFrame := site == nil && !loop.InCallback()
	styled := v.payStyle(site)
	laidOut := layout && v.payLayout()
	if styled || laidOut || inFrame {
		loop.Emit(site, trace.Layout{Start: start, Forced: !inFrame})
	}
}
