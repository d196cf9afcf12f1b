package layout

import (
	"time"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/rendering/style"
	"github.com/loopsim/loopsim/trace"
)

// A debt is the work that changes to the document have made necessary. It is counted
// from the changes and their styles alone, so it is the same whether or not boxes are ever computed.
type debt struct {
	restyle   map[*dom.Node]bool // true if the subtree must be too
	relayout  map[*dom.Node]bool // true if the subtree is new
	painted   int                // boxes laid out since the last paint
	drawn     int                // on canvases since then
	lastPaint time.Duration
}

func (d *debt) add(to *map[*dom.Node]bool, n *dom.Node, subtree bool) {
	if *to == nil {
		*to = map[*dom.Node]bool{}
	}
	(*to)[n] = (*to)[n] || subtree
}

func (v *View) owe(c dom.Change) {
	d, n := &v.owed, c.Target
	switch {
	case c.Kind == dom.ChildList:
		for _, removed := range c.Removed {
			delete(d.restyle, removed)
			delete(d.relayout, removed)
		}
		for _, added := range c.Added {
			d.add(&d.restyle, added, true)
			d.add(&d.relayout, added, true)
		}
		d.add(&d.relayout, n, false)
	case c.Kind == dom.CharacterData:
		d.add(&d.relayout, n, false)
	case c.Kind == dom.Attributes && c.Attribute.Local == "style":
		if d.add(&d.restyle, n, false); movesBoxes(style.ParseDeclarations(c.OldValue), style.Inline(n)) {
			d.add(&d.relayout, n, false)
		}
	case c.Kind == dom.Attributes:
		d.add(&d.restyle, n, false)
		d.add(&d.relayout, n, false)
	}
}

// movesBoxes reports whether a change of inline style needs layout, as against only paint.
func movesBoxes(before, after style.Declarations) (moves bool) {
	// A first transform makes the box a containing block.
	moves = (before.Get("transform").Value == "") != (after.Get("transform").Value == "")
	for _, d := range append(before, after...) {
		if before.Get(d.Property) != after.Get(d.Property) {
			style.Expand(d.Property, d.Value, func(longhand, _ string) { moves = moves || style.AffectsLayout(longhand) })
		}
	}
	return moves
}

// Animated tells the view that an animation has changed an element's style.
func (v *View) Animated(e *dom.Node, movesBoxes bool) {
	v.Styles.Invalidate(e)
	if v.owed.add(&v.owed.restyle, e, false); movesBoxes {
		v.owed.add(&v.owed.relayout, e, false)
	}
}

// oweRestyled covers the elements that a change has reached through selectors or inheritance.
func (v *View) oweRestyled(e *dom.Node, before, after *style.Computed) {
	d := &v.owed
	shown := before.Is(style.Display, "none") && !after.Is(style.Display, "none")
	if d.add(&d.restyle, e, shown); !before.LaysOutLike(after) {
		d.add(&d.relayout, e, shown)
	}
}

// oweSheets asks for the frame in which new rules apply. What they restyle is counted then.
func (v *View) oweSheets() {
	v.owed.add(&v.owed.restyle, v.agent.Document.Node, false)
	v.agent.Rendering.Need(rendering.Layout)
}

func (v *View) oweAll() {
	v.owed.add(&v.owed.restyle, v.agent.Document.Node, true)
	v.owed.add(&v.owed.relayout, v.agent.Document.Node, true)
	v.agent.Rendering.Need(rendering.Layout)
}

// Force pays now for the pending style, and for layout too if asked, because a script wants the result.
func (v *View) Force(layout bool) { v.pay(layout, v.agent.Site()) }

// pay charges what is owed. site is the script that forced it, or nil in a frame.
func (v *View) pay(layout bool, site *trace.Site) {
	d, a := &v.owed, v.agent
	if v.BeforeStyle != nil {
		v.BeforeStyle()
	}
	start := a.Now()
	v.styleChange()
	inFrame := site == nil && !a.InCallback()
	if len(d.restyle) == 0 && (!layout || len(d.relayout) == 0) && !inFrame {
		return
	}
	styled, _, _ := v.tally(d.restyle)
	d.restyle = nil
	a.Work(cost.Style, styled)
	if layout && len(d.relayout) > 0 {
		elements, texts, passed := v.tally(d.relayout)
		d.relayout, d.painted = nil, d.painted+elements+texts
		a.Work(cost.LayoutPass, 1)
		a.Work(cost.LayoutBox, elements)
		a.Work(cost.LayoutText, texts)
		a.Work(cost.LayoutSibling, passed)
	}
	name := trace.ForcedLayout
	if inFrame {
		name = "style and layout"
	}
	a.Emit(trace.Event{Kind: trace.Layout, Name: name, Site: site, Since: start})
}

// tally counts the elements and pieces of text that are dirty, and the clean siblings that layout must pass on its way to them.
func (v *View) tally(dirty map[*dom.Node]bool) (elements, texts, passed int) {
	isShown := func(n *dom.Node) bool {
		if n.IsCharacterData() {
			n = n.Parent()
		}
		return !v.tracked || !n.IsElement() || style.Of(n) != nil
	}
	count := func(n *dom.Node) {
		if n.IsElement() {
			elements++
		} else if n.Type() == dom.TextNode && !n.Parent().Is("script") && !n.Parent().Is("style") {
			texts++
		}
	}
	ancestors := map[*dom.Node]bool{}
	for n, subtree := range dirty {
		if !n.IsConnected() || isCovered(n, dirty) || !isShown(n) {
			continue
		}
		if count(n); subtree {
			for d := range n.ShadowIncluding() {
				if d != n && isShown(d) {
					count(d)
				}
			}
		}
		for p := n; p != nil && !ancestors[p]; p = p.ParentOrHost() {
			ancestors[p], passed = true, passed+p.ChildNodes(nil).Len()
		}
	}
	return elements, texts, passed
}

func isCovered(n *dom.Node, dirty map[*dom.Node]bool) bool {
	for n = n.ParentOrHost(); n != nil && !dirty[n]; {
		n = n.ParentOrHost()
	}
	return n != nil
}

// Drew tells the view of a call that has drawn on a canvas in the document.
func (v *View) Drew() {
	v.owed.drawn++
	v.agent.Rendering.Need(rendering.Paint)
}

// rest is how long without a frame leaves a browser's caches cold.
const rest = 200 * time.Millisecond

func (v *View) paint() {
	a, d := v.agent, &v.owed
	if d.painted+d.drawn > 0 && a.TaskStart()-d.lastPaint > rest {
		a.Work(cost.ColdFrame, 1)
	}
	a.Work(cost.Frame, 1)
	a.Work(cost.PaintBox, d.painted)
	a.Work(cost.Raster, d.drawn)
	d.painted, d.drawn, d.lastPaint = 0, 0, a.Now()
}
