package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
)

// oweStyle notes what a change to the DOM makes a browser restyle.
func (v *View) oweStyle(c dom.Change) {
	switch c.Kind {
	case dom.ChildList:
		v.unstyled.replace(c)
	case dom.Attributes:
		v.unstyled.add(c.Target, false)
	default:
	}
}

// oweRestyled covers the elements that a change has reached through selectors or inheritance.
func (v *View) oweRestyled(e *dom.Node, before, after *style.Computed) {
	v.unstyled.add(e, isRevealed(before, after))
}

// oweSheets asks for the frame in which new rules apply. What they restyle is counted then.
func (v *View) oweSheets() {
	v.unstyled.add(v.window.Document.Node, false)
	v.window.Rendering.Need(rendering.Layout)
}

// payStyle charges for the styles that are owed, and reports whether any were.
func (v *View) payStyle() bool {
	owed := len(v.unstyled.nodes) > 0
	styled, _, _ := v.tally(v.unstyled.take(), false)
	v.window.Loop.Work(cost.Style, styled)
	return owed
}
