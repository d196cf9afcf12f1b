// Package box lays a document out: from the box tree, through formatting contexts, to fragments.
//
// A fragment is the result of laying a box out under one constraint. A box keeps its last few, so a change costs only
// the boxes whose results it alters. Each box is then linked to the fragment that is shown, which is what geometry is
// read from. Nothing is painted, and scroll bars take no room. No time passes, but the [Work] is counted.
//
// NOT MODELLED: what the property table says that layout ignores. See [Box.Doubts].
package box

import (
	"iter"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// Short names for what every formula here uses.
const (
	X    = geom.X
	Y    = geom.Y
	low  = geom.Low
	high = geom.High
)

type (
	vector = geom.Vector
	edges  = geom.Edges
)

// A kind says how a box lays out what is in it.
type kind uint8

const (
	textBox kind = iota
	inlineBox
	lineBreak
	blockContainer
	flexContainer
	gridContainer
	table
	rowGroup
	tableRow
	tableColumn
	replaced
	control
)

// A Box is a node of the box tree.
//
// https://drafts.csswg.org/css-display-3/#intro
type Box struct {
	// Node is an element, the stand-in of a pseudo-element or a text node. It is nil for an anonymous box.
	Node *dom.Node
	// Style is the parent's for text.
	Style *style.Computed
	// Scroll is where the box was last scrolled to.
	Scroll geom.Vector
	// Anchored is how much of that scroll anchoring has added.
	Anchored geom.Vector
	// Record belongs to the watcher of [Tree.Changes].
	Record any

	tree *Tree
	kind kind
	text string
	// unmeasured is the first character of a text that no font has, or 0.
	unmeasured rune
	parent     *Box
	rank       int // among the parent's children
	ordinal    int // of a list item
	children   []*Box
	listed     bool // whether children is valid
	skipping

	memory
	link
	account
}

var boxes dom.Key[*Box]

func kindOf(e *dom.Node, s *style.Computed) kind {
	switch {
	case showsAlternative(e, s):
		return blockContainer
	case isReplaced(e):
		return replaced
	case isControl(e):
		return control
	case e.Is("br") || e.Is("wbr"):
		return lineBreak
	}
	k := kindOfDisplay(s.Display)
	// https://html.spec.whatwg.org/multipage/rendering.html#button-layout
	if (e.Is("button") || e.Is("fieldset")) && k != flexContainer && k != gridContainer {
		return blockContainer
	}
	return k
}

func kindOfDisplay(display keyword.Keyword) kind {
	switch display {
	case keyword.Inline, keyword.Ruby, keyword.RubyText, keyword.Math:
		return inlineBox
	case keyword.Flex, keyword.InlineFlex:
		return flexContainer
	case keyword.Grid, keyword.InlineGrid:
		return gridContainer
	case keyword.Table, keyword.InlineTable:
		return table
	case keyword.TableRowGroup, keyword.TableHeaderGroup, keyword.TableFooterGroup:
		return rowGroup
	case keyword.TableRow:
		return tableRow
	case keyword.TableColumn, keyword.TableColumnGroup:
		return tableColumn
	}
	return blockContainer
}

// Parent returns the box that this one is in, or nil for the viewport.
func (b *Box) Parent() *Box { return b.parent }

// Shown yields the children that have been laid out.
func (b *Box) Shown() iter.Seq[*Box] {
	return func(yield func(*Box) bool) {
		for _, child := range b.children {
			if child.parent == b && child.container != nil && !yield(child) {
				return
			}
		}
	}
}

// IsInline reports whether the box is made of pieces of lines, as text is. Such a box has no size of its own.
func (b *Box) IsInline() bool { return b.kind <= lineBreak }

// IsText reports whether the box is a text.
func (b *Box) IsText() bool { return b.kind == textBox }

// Element returns the element that the box is, or is a part of. For the viewport it is the document.
func (b *Box) Element() *dom.Node {
	for b.Node == nil {
		b = b.parent
	}
	if b.IsText() {
		return traversal.FlatParent(b.Node)
	}
	origin, _ := style.Origin(b.Node)
	return origin
}

func (b *Box) isViewport() bool { return b == &b.tree.viewport }
func (b *Box) isRoot() bool     { return b.parent == &b.tree.viewport }
func (b *Box) isRTL() bool      { return b.Style.Direction == keyword.Rtl }
func (b *Box) inQuirks() bool   { return b.tree.document.Quirks }

// IsOutOfFlow reports whether the box is absolutely positioned.
func (b *Box) IsOutOfFlow() bool { return !b.IsInline() && b.Style.IsOutOfFlow() }

// IsPositioned reports whether the position is other than static.
func (b *Box) IsPositioned() bool { return !b.IsText() && b.Style.Position != keyword.Static }

// isItem reports whether the box is a flex or a grid item.
func (b *Box) isItem() bool {
	return b.parent != nil && (b.parent.kind == flexContainer || b.parent.kind == gridContainer) && !b.IsOutOfFlow()
}

func (b *Box) isFloat() bool { return !b.IsInline() && b.Style.Float != keyword.None && !b.isItem() }
func (b *Box) isCell() bool  { return b.kind == blockContainer && b.Style.Display == keyword.TableCell }

func (b *Box) isCaption() bool {
	return b.kind == blockContainer && b.Style.Display == keyword.TableCaption
}

// isAtomic reports whether the box goes on a line whole, as an inline block or an image does.
func (b *Box) isAtomic() bool {
	switch b.Style.Display {
	case keyword.Inline, keyword.InlineBlock, keyword.InlineFlex, keyword.InlineGrid, keyword.InlineTable,
		keyword.WebkitInlineBox:
		return !b.IsInline()
	}
	return false
}

// isPart reports whether the box is laid out only together with one around it.
func (b *Box) isPart() bool {
	return b.IsInline() || b.kind == rowGroup || b.kind == tableRow || b.kind == tableColumn
}

// isFormattingRoot reports whether the margins and the floats inside the box are its own business.
//
// https://drafts.csswg.org/css-display-3/#establish-an-independent-formatting-context
func (b *Box) isFormattingRoot() bool {
	s := b.Style
	return b.kind != blockContainer || s.Display != keyword.Block && s.Display != keyword.ListItem ||
		b.IsOutOfFlow() || b.isFloat() || b.isItem() || b.isRoot() || b.IsScrollContainer() ||
		s.Contains(keyword.Layout) || s.Contains(keyword.Paint) || !s.ContainerType.Has(keyword.Normal) ||
		s.PlaceContent[Y].Keyword != keyword.Normal || b.Node.Is("button") || b.Node.Is("fieldset") ||
		b.Node.Is("img") || b.isLegend()
}

// startOf returns the side of an axis at which the box's content starts.
func (b *Box) startOf(axis int) int {
	if axis == X && b.isRTL() {
		return high
	}
	return low
}
