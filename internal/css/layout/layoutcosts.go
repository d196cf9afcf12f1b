package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
)

// oweLayout notes what a change to the DOM makes a browser lay out.
func (v *View) oweLayout(c dom.Change) {
	n := c.Target
	switch {
	case c.Kind == dom.ChildList:
		v.unlaid.replace(c)
		v.unlaid.add(n, false)
	case isStyleAttribute(c) && !movesBoxes(style.Former(n, c.OldValue), style.Inline(n)):
	case c.Kind == dom.CharacterData || c.Kind == dom.Attributes:
		v.unlaid.add(n, false)
	}
}

// oweRelayout does so for a change of style.
func (v *View) oweRelayout(e *dom.Node, before, after *style.Computed) {
	if isRevealed(before, after) || !before.LaysOutLike(after) {
		v.unlaid.add(e, isRevealed(before, after))
	}
}

// payLayout charges for the layout that is owed, and reports whether any was.
func (v *View) payLayout() bool {
	if len(v.unlaid.nodes) == 0 {
		return false
	}
	loop := v.window.Loop
	elements, texts, passed := v.tally(v.unlaid.take(), true)
	v.unpainted.boxes += elements + texts
	v.rearrangements++
	loop.Work(cost.LayoutPass, 1)
	loop.Work(cost.LayoutBox, elements)
	loop.Work(cost.LayoutText, texts)
	loop.Work(cost.LayoutSibling, passed)
	return true
}

// movesBoxes reports whether a change of inline style needs layout, as against only paint.
func movesBoxes(before, after style.Declarations) bool {
	// A first transform makes the box a containing block.
	moves := (before.Get("transform").Value == "") != (after.Get("transform").Value == "")
	differs := func(d style.Declaration) bool {
		return before.Get(d.Property) != after.Get(d.Property) && style.AffectsLayout(d.Property)
	}
	return moves || slices.ContainsFunc(before, differs) || slices.ContainsFunc(after, differs)
}
