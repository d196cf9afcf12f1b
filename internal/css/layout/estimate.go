package layout

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

// An estimate is the layout that a bare page owes: one with no style sheet, whose content is all in normal flow, and
// which nothing has measured. It is counted from the DOM, since computing the boxes would double the real time.
type estimate struct {
	dirty     map[*dom.Node]bool // true for a subtree that is new
	ancestors map[*dom.Node]bool // empty between counts
	// outgrown is set once the page is no longer bare.
	outgrown bool
	hasFont  bool
}

func (e *estimate) add(n *dom.Node, isNew bool) {
	if e.dirty == nil {
		e.dirty = map[*dom.Node]bool{}
		e.ancestors = map[*dom.Node]bool{}
	}
	if isNew {
		e.dirty[n] = true
	} else if _, known := e.dirty[n]; !known {
		e.dirty[n] = false
	}
}

func (e *estimate) changed(c *dom.Change) {
	switch n := c.Target; {
	case c.Kind == dom.ChildList:
		for _, removed := range c.Removed {
			delete(e.dirty, removed)
		}
		for _, added := range c.Added {
			e.add(added, true)
		}
		e.add(n, false)
	case c.Kind == dom.CharacterData:
		e.add(n, true)
	case isStyleAttribute(c) && movesBoxes(style.Former(n, c.OldValue), style.Inline(n)):
		// What that does to the children depends on their boxes.
		hasChildren := n.FirstChild() != n.LastChild() || n.FirstChild().IsElement()
		e.outgrown = e.outgrown || hasChildren
		e.add(n, hasChildren)
	case c.Kind == dom.Attributes && c.Attribute.Local == "hidden":
		e.add(n, true)
	}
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

// take returns the work that is owed. It is only a guess if the page turns out to have outgrown the estimate.
func (e *estimate) take() (work box.Work) {
	var lastParent *dom.Node // most have the same
	var isCovered bool
	for n, isNew := range e.dirty {
		if parent := n.ParentOrHost(); parent != lastParent {
			lastParent = parent
			isCovered = e.covers(parent)
		}
		if !n.IsConnected() || isCovered || isUnshown(n) {
			continue
		}
		if isNew {
			e.countNew(n, &work)
			n = n.ParentOrHost()
		}
		for ; n != nil && !e.ancestors[n]; n = n.ParentOrHost() {
			e.ancestors[n] = true
			e.check(n)
			work.Shown++
			work.Counts[cost.LayoutBox]++
			work.Counts[cost.LayoutSibling] += n.ChildCount()
		}
	}
	if work.Counts[cost.LayoutText] > 0 && !e.hasFont {
		e.hasFont = true
		work.Counts[cost.FontFace]++
		work.Counts[cost.FontSize]++
	}
	clear(e.dirty)
	clear(e.ancestors)
	return work
}

// covers reports whether the children of a node are counted with it or one around it, or not at all.
func (e *estimate) covers(n *dom.Node) bool {
	for ; n != nil; n = n.ParentOrHost() {
		if e.dirty[n] || isUnshown(n) {
			return true
		}
	}
	return false
}

func isUnshown(n *dom.Node) bool { return n.Is("head") || n.Is("script") || n.Is("template") }

// lineLength is how many characters of the default font fill a line of the default window.
const lineLength = 120

func (e *estimate) countNew(n *dom.Node, work *box.Work) {
	switch {
	case isUnshown(n):
		return
	case n.IsElement():
		e.check(n)
		work.Shown++
		work.Counts[cost.BuiltBox]++
		work.Counts[cost.LayoutBox]++
		work.Counts[cost.LayoutSibling] += n.ChildCount()
	case n.Type() == dom.TextNode && strings.Trim(n.Data(), infra.Whitespace) != "":
		lines := 1 + len(n.Data())/lineLength
		work.Shown++
		work.Counts[cost.BuiltBox]++
		work.Counts[cost.LayoutText]++
		work.Counts[cost.ShapedCharacter] += len(n.Data())
		work.Counts[cost.LayoutParagraph]++
		work.Counts[cost.LayoutLine] += lines
		work.Counts[cost.LayoutPiece] += lines
	}
	for child := range n.Children() {
		e.countNew(child, work)
	}
}

// check notes an element that is not simply in flow.
func (e *estimate) check(n *dom.Node) {
	if !n.IsElement() || e.outgrown {
		return
	}
	switch n.Name().Local {
	case "table", "input", "textarea", "select", "svg", "details", "dialog":
		e.outgrown = true
	default:
		inStyle := func(d style.Declaration) bool {
			return d.Property == "display" || d.Property == "position" || d.Property == "contain"
		}
		e.outgrown = n.ShadowRoot() != nil || n.HasAttr("hidden") || n.HasAttr("popover") ||
			slices.ContainsFunc(style.Inline(n), inStyle)
	}
}
