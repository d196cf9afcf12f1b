package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

func isStyleAttribute(c *dom.Change) bool {
	return c.Kind == dom.Attributes && c.Attribute.Local == "style"
}

// Animated tells the view that an animation has changed an element's style.
func (v *View) Animated(e *dom.Node, movesBoxes bool) {
	v.Styles.Invalidate(e)
	if movesBoxes {
		v.startCounting()
	}
}

// oweSubtree owes the style and the layout of all that is in a node.
func (v *View) oweSubtree(n *dom.Node) {
	v.Styles.Revisit(n)
	if v.estimate != nil {
		v.estimate.add(n, true)
	}
}

func (v *View) oweAll() {
	v.oweSubtree(v.window.Document.Node)
	v.window.Rendering.Need(rendering.Layout)
}

// Force pays now for the pending style, and for layout too if asked, because a script wants the result.
func (v *View) Force(layout bool) {
	v.Size()
	v.measured = true
	if layout {
		v.startCounting()
	}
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
	v.unpainted.restyled = v.unpainted.restyled || styled
	event := trace.Layout{Start: start, Forced: !inFrame}
	if layout {
		event.Boxes = v.payLayout()
		if cause, changedAt := v.takeCause(); event.Boxes > 0 {
			event.Cause = cause
			event.ChangedAt = changedAt
		}
	}
	if styled || event.Boxes > 0 || inFrame {
		loop.Emit(site, event)
	}
}

// warmUp charges for a kind of work once in each task. last is the task in which it was last charged.
func (v *View) warmUp(last *uint64, kind cost.Kind) {
	if task := v.window.Loop.Turns(); *last != task {
		*last = task
		v.window.Loop.Work(kind, 1)
	}
}
