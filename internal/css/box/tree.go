package box

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Tree is the boxes of a document. It is built as layout reaches its parts.
type Tree struct {
	// Changes, if set, is told of each box that is laid out, restyled or scrolled.
	Changes func(b *Box, isLaidOut bool)

	document *dom.Document
	viewport Box
	stale    []*Box
	ledger
	spares
}

// NewTree returns the tree of a document. It must be told of each change.
func NewTree(document *dom.Document) *Tree {
	t := &Tree{document: document, ledger: ledger{pass: 1, frame: 1}}
	t.viewport = Box{Node: document.Node, tree: t, kind: blockContainer}
	return t
}

// Viewport returns the box around the root element's.
func (t *Tree) Viewport() *Box { return &t.viewport }

// Update lays out what has changed, for a viewport of a size. initial is the style that the root element inherits.
// It reports whether anything has.
func (t *Tree) Update(initial *style.Computed, size geom.Vector) (changed bool) {
	v := &t.viewport
	direction := "ltr"
	if s := t.principalStyle(); s != nil {
		direction = s.Direction.String()
	}
	if v.Style == nil || v.Style.Direction.String() != direction {
		v.Style = initial.With(style.Declarations{
			{Property: "display", Value: "flow-root"},
			{Property: "direction", Value: direction},
		})
		v.reset()
	}
	changed = len(t.stale) > 0
	t.settle()
	c := within(size)
	c.size = size
	if f := v.layout(c); f != v.fragment {
		v.adopt(f)
		changed = true
	}
	t.endPass()
	return changed
}

// https://drafts.csswg.org/css-writing-modes-4/#principal-flow
func (t *Tree) principalStyle() *style.Computed {
	for _, e := range []*dom.Node{t.document.Body(), t.document.DocumentElement()} {
		if e != nil && style.Of(e) != nil {
			return style.Of(e)
		}
	}
	return nil
}

// Of returns the box of a node as of the last update, or nil.
func (t *Tree) Of(n *dom.Node) *Box {
	if b := t.known(n); b != nil && b.isShown() {
		return b
	}
	return nil
}

// known returns the box that was last made for a node, which may be in no tree by now, or nil.
func (t *Tree) known(n *dom.Node) *Box {
	if n == t.document.Node {
		return &t.viewport
	}
	if b := boxes.Peek(n); b != nil && *b != nil && (*b).tree == t {
		return *b
	}
	return nil
}

// renew gives an element a new box, which keeps only what the user has done to the old one.
func (t *Tree) renew(e *dom.Node, s *style.Computed) *Box {
	b := &Box{Node: e, tree: t, kind: kindOf(e, s)}
	b.setStyle(s)
	if s.Display != keyword.None {
		t.count(cost.BuiltBox, 1)
	}
	if old := t.known(e); old != nil {
		if s.Display != old.Style.Display && s.Display != keyword.None {
			old.countRebuilding()
		}
		old.parent = nil
		old.resetAll()
		b.Scroll = old.Scroll
		b.skipping = old.skipping
	}
	*boxes.Of(e) = b
	return b
}

func (b *Box) isShown() bool {
	if b.container == nil && !b.isViewport() {
		return false
	}
	for b.parent != nil {
		b = b.parent
	}
	return b.isViewport()
}

// list returns the children, which it makes if need be.
func (b *Box) list() []*Box {
	if b.listed {
		return b.children
	}
	b.listed = true
	b.orphan()
	children := b.appendContent(nil)
	switch {
	case b.kind == flexContainer || b.kind == gridContainer:
		children = b.asItems(children)
	case b.Node != nil:
		children = b.withTableParts(children)
	}
	old := b.children
	b.setChildren(children)
	b.follow(old)
	return b.children
}

// orphan lets go of the children, but for those that have another parent by now.
func (b *Box) orphan() {
	for _, child := range b.children {
		if child.parent != b {
			continue
		}
		child.parent = nil
		if child.Node == nil {
			child.orphan()
		}
	}
}

func (b *Box) setChildren(children []*Box) {
	b.children = children
	for i, child := range children {
		child.parent = b
		child.rank = i
	}
	b.numberItems()
}

func (b *Box) appendContent(children []*Box) []*Box {
	switch _, pseudo := style.Origin(b.Node); {
	case b.kind == replaced || b.kind == lineBreak || b.kind == textBox || b.Skips() && !b.revealed:
		return children
	case b.kind == control:
		return b.appendControlContent(children)
	case b.Node.Is("img"):
		return b.alternative()
	case pseudo != "":
		return append(children, b.tree.generatedText(b.Node, b.Style))
	}
	return b.tree.appendChildren(children, b.Node)
}

func (t *Tree) appendChildren(children []*Box, parent *dom.Node) []*Box {
	generated := style.PseudoElements(parent)
	isClosed := parent.Is("details") && !parent.HasAttr("open")
	children = t.appendElement(children, generated[style.Before])
	for n := range traversal.FlatChildren(parent) {
		if n.IsElement() {
			children = t.appendElement(children, n)
		} else if n.Type() == dom.TextNode && n.Data() != "" && !isClosed {
			children = append(children, t.renewText(n, parent))
		}
	}
	return t.appendElement(children, generated[style.After])
}

func (t *Tree) renewText(n, parent *dom.Node) *Box {
	b := &Box{Node: n, Style: style.Of(parent), tree: t, text: n.Data(), listed: true}
	b.owner = t.known(parent)
	if old := t.known(n); old != nil && old.owner == b.owner {
		b.account = old.account
	}
	*boxes.Of(n) = b
	return b
}

func (t *Tree) appendElement(children []*Box, e *dom.Node) []*Box {
	if e == nil || !style.IsDisplayed(style.Of(e)) {
		return children
	}
	s := style.Of(e)
	k := kindOf(e, s)
	if s.Display == keyword.Contents {
		if _, pseudo := style.Origin(e); pseudo != "" {
			return append(children, t.generatedText(e, s))
		}
		if k == replaced || k == control {
			return children
		}
		return t.appendChildren(children, e)
	}
	b := t.known(e)
	if b == nil || b.kind != k {
		b = t.renew(e, s)
	}
	return append(children, b)
}

// https://drafts.csswg.org/css-content-3/#content-property
func (t *Tree) generatedText(standIn *dom.Node, s *style.Computed) *Box {
	origin, _ := style.Origin(standIn)
	var text strings.Builder
	for _, part := range s.Content.Parts {
		text.WriteString(part.Text + origin.Attr(part.Attribute))
	}
	return t.anonymousText(text.String(), s)
}

func (t *Tree) anonymousText(text string, s *style.Computed) *Box {
	return &Box{Style: s, tree: t, text: text, listed: true}
}

// anonymous returns a box that is made to hold some of b's children.
func (b *Box) anonymous(display keyword.Keyword, children []*Box) *Box {
	wrapper := &Box{Style: b.Style.Anonymous(display), tree: b.tree, kind: kindOfDisplay(display), listed: true}
	wrapper.setChildren(wrapper.withTableParts(children))
	return wrapper
}

func (b *Box) isBlank() bool { return b.IsText() && strings.Trim(b.text, infra.Whitespace) == "" }

// wrapRuns puts each run of children that need it in an anonymous box. A run of white space alone is dropped.
func (b *Box) wrapRuns(children []*Box, display keyword.Keyword, needs func(*Box) bool) (wrapped []*Box) {
	for len(children) > 0 {
		end := 0
		for end < len(children) && needs(children[end]) {
			end++
		}
		if end == 0 {
			wrapped = append(wrapped, children[0])
			end = 1
		} else if slices.ContainsFunc(children[:end], func(c *Box) bool { return !c.isBlank() }) {
			wrapped = append(wrapped, b.anonymous(display, children[:end:end]))
		}
		children = children[end:]
	}
	return wrapped
}

// https://drafts.csswg.org/css-flexbox-1/#flex-items
func (b *Box) asItems(children []*Box) []*Box {
	items := b.wrapRuns(children, keyword.Block, (*Box).IsInline)
	order := func(item *Box) values.Number {
		if item.IsOutOfFlow() {
			return 0
		}
		return item.Style.Order
	}
	slices.SortStableFunc(items, func(a, b *Box) int { return cmp.Compare(order(a), order(b)) })
	return items
}

func (b *Box) isTableChild() bool {
	return b.kind == rowGroup || b.kind == tableRow || b.kind == tableColumn || b.isCaption()
}

// withTableParts gives the parts of a table the parents and the children that they lack.
//
// https://drafts.csswg.org/css-tables-3/#fixup-algorithm
func (b *Box) withTableParts(children []*Box) []*Box {
	switch b.kind {
	case table:
		return b.wrapRuns(children, keyword.TableRowGroup, func(c *Box) bool {
			return c.kind == tableRow || !c.isTableChild()
		})
	case rowGroup:
		return b.wrapRuns(children, keyword.TableRow, func(c *Box) bool { return c.kind != tableRow })
	case tableRow:
		return b.wrapRuns(children, keyword.TableCell, func(c *Box) bool { return !c.isCell() })
	case tableColumn:
		return slices.DeleteFunc(children, func(c *Box) bool {
			return c.Style.Display != keyword.TableColumn || c.IsText() || b.Style.Display == keyword.TableColumn
		})
	}
	isStray := func(c *Box) bool { return c.isTableChild() || c.isCell() }
	if !slices.ContainsFunc(children, isStray) {
		return children
	}
	var kept []*Box
	for i, c := range children {
		if !c.isBlank() || i == 0 || i == len(children)-1 || !isStray(children[i-1]) || !isStray(children[i+1]) {
			kept = append(kept, c)
		}
	}
	if b.kind == inlineBox {
		return b.wrapRuns(kept, keyword.InlineTable, isStray)
	}
	return b.wrapRuns(kept, keyword.Table, isStray)
}
