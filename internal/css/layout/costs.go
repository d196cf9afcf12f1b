package layout

import (
	"iter"
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

// A debt is the work that changes to the document have made necessary. It is counted
// from the changes and their styles alone, so it is the same whether or not boxes are ever computed.
type debt struct {
	nodes     map[*dom.Node]work // since the last style
	unlaid    map[*dom.Node]work // from before that, since the last layout
	usual     int                // how many nodes there last were: a guess at the next number
	kinds     work               // all that any node owes
	painted   int                // boxes laid out since the last paint
	drawn     int                // calls that drew on a canvas since then
	lastPaint time.Duration
}

// work is what a node needs. With the bit above one of these, its whole subtree needs it.
type work uint8

const (
	restyle  work = 1
	relayout work = 4
)

func (w work) deep() work { return w | w<<1 }

func (d *debt) add(n *dom.Node, w work) {
	if d.nodes == nil {
		d.nodes = make(map[*dom.Node]work, d.usual)
	}
	d.nodes[n] |= w
	d.kinds |= w
}

func (v *View) owe(c dom.Change) {
	d := &v.owed
	n := c.Target
	switch {
	case c.Kind == dom.ChildList:
		for _, removed := range c.Removed {
			delete(d.nodes, removed)
		}
		for _, added := range c.Added {
			d.add(added, (restyle | relayout).deep())
		}
		d.add(n, relayout)
	case c.Kind == dom.CharacterData:
		d.add(n, relayout)
	case isStyleAttribute(c) && !movesBoxes(style.Former(n, c.OldValue), style.Inline(n)):
		d.add(n, restyle)
	case c.Kind == dom.Attributes:
		d.add(n, restyle|relayout)
	}
}

func isStyleAttribute(c dom.Change) bool {
	return c.Kind == dom.Attributes && c.Attribute.Local == "style"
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

// Animated tells the view that an animation has changed an element's style.
func (v *View) Animated(e *dom.Node, movesBoxes bool) {
	v.Styles.Invalidate(e)
	v.owed.add(e, restyle)
	if movesBoxes {
		v.owed.add(e, relayout)
	}
}

// oweRestyled covers the elements that a change has reached through selectors or inheritance.
func (v *View) oweRestyled(e *dom.Node, before, after *style.Computed) {
	switch {
	case !style.IsDisplayed(before) && style.IsDisplayed(after),
		before.ContentVisibility != keyword.Visible && after.ContentVisibility == keyword.Visible:
		v.owed.add(e, (restyle | relayout).deep())
	case before.LaysOutLike(after):
		v.owed.add(e, restyle)
	default:
		v.owed.add(e, restyle|relayout)
	}
}

// oweSheets asks for the frame in which new rules apply. What they restyle is counted then.
func (v *View) oweSheets() {
	v.owed.add(v.window.Document.Node, restyle)
	v.window.Rendering.Need(rendering.Layout)
}

func (v *View) oweAll() {
	v.owed.add(v.window.Document.Node, (restyle | relayout).deep())
	v.window.Rendering.Need(rendering.Layout)
}

// Force pays now for the pending style, and for layout too if asked, because a script wants the result.
func (v *View) Force(layout bool) {
	v.Size()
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
	d := &v.owed
	loop := v.window.Loop
	if v.BeforeStyle != nil {
		v.BeforeStyle()
	}
	start := loop.Now()
	v.StyleChange()
	inFrame := site == nil && !loop.InCallback()
	if d.kinds&restyle == 0 && (!layout || d.kinds == 0) && !inFrame {
		return
	}
	styled, _, _ := v.tally(d.nodes, restyle)
	loop.Work(cost.Style, styled)
	d.usual = len(d.nodes)
	// What is left waits in a map of its own, so that reading styles again and again does not pass it each time.
	if d.unlaid == nil {
		d.unlaid = d.nodes
	} else {
		for n, w := range d.nodes {
			d.unlaid[n] |= w
		}
	}
	d.nodes = nil
	d.kinds &= relayout
	if layout && d.kinds != 0 {
		elements, texts, passed := v.tally(d.unlaid, relayout)
		d.kinds = 0
		d.painted += elements + texts
		v.rearrangements++
		loop.Work(cost.LayoutPass, 1)
		loop.Work(cost.LayoutBox, elements)
		loop.Work(cost.LayoutText, texts)
		loop.Work(cost.LayoutSibling, passed)
	}
	if d.kinds == 0 {
		d.unlaid = nil
	}
	loop.Emit(site, trace.Layout{Start: start, Forced: !inFrame})
}

// tally counts the elements and pieces of text that are dirty, and the clean siblings that layout must pass on its way
// to them.
func (v *View) tally(dirty map[*dom.Node]work, kind work) (elements, texts, passed int) {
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
	for n, w := range dirty {
		if w&kind == 0 || !n.IsConnected() || isCovered(n, dirty, kind) || !isShown(n) || v.isSkipped(n) {
			continue
		}
		count(n)
		if w&(kind<<1) != 0 {
			for d := range v.worked(n) {
				if d != n && isShown(d) {
					count(d)
				}
			}
		}
		if kind != relayout {
			continue
		}
		// No other dirty node is inside a leaf or a new subtree, so those need not be remembered.
		if n.FirstChild() == nil || dirty[n]&(kind<<1) != 0 {
			passed += n.ChildCount()
			n = n.ParentOrHost()
		}
		for p := n; p != nil && !ancestors[p]; p = p.ParentOrHost() {
			ancestors[p] = true
			passed += p.ChildCount()
		}
	}
	return elements, texts, passed
}

// worked yields a node and those of its descendants that are not skipped.
func (v *View) worked(n *dom.Node) iter.Seq[*dom.Node] {
	if len(v.skipping) == 0 {
		return n.ShadowIncluding()
	}
	return func(yield func(*dom.Node) bool) {
		for pending := []*dom.Node{n}; len(pending) > 0 && yield(pending[0]); pending = pending[1:] {
			if !isFree(pending[0]) {
				pending = slices.AppendSeq(pending, traversal.FlatChildren(pending[0]))
			}
		}
	}
}

func (v *View) isSkipped(n *dom.Node) bool {
	for p := n.ParentOrHost(); p != nil && len(v.skipping) > 0; p = p.ParentOrHost() {
		if isFree(p) {
			return true
		}
	}
	return false
}

func isCovered(n *dom.Node, dirty map[*dom.Node]work, kind work) bool {
	for n = n.ParentOrHost(); n != nil && dirty[n]&(kind<<1) == 0; {
		n = n.ParentOrHost()
	}
	return n != nil
}

// Drew tells the view of a call that has drawn on a canvas in the document.
func (v *View) Drew() {
	v.owed.drawn++
	v.window.Rendering.Need(rendering.Paint)
}

// rest is how long without a frame leaves a browser's caches cold.
const rest = 200 * time.Millisecond

// Paint charges for what the frame shows.
func (v *View) Paint() {
	loop := v.window.Loop
	d := &v.owed
	if d.painted+d.drawn > 0 && loop.TaskStart()-d.lastPaint > rest {
		loop.Work(cost.ColdFrame, 1)
	}
	if v.window.ForceParent == nil {
		loop.Work(cost.Frame, 1)
	}
	loop.Work(cost.PaintBox, d.painted)
	loop.Work(cost.Raster, d.drawn)
	d.painted = 0
	d.drawn = 0
	d.lastPaint = loop.Now()
}
