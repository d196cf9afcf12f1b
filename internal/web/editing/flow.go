package editing

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/infra"
)

type point = ranges.Point

type kind uint8

const (
	character kind = iota // a grapheme cluster
	space                 // a run of white space that has collapsed into one
	object                // an image, a control, or an island that cannot be edited
	lineBreak             // a br element, or a newline that is kept
	edge                  // where a block ends, or the next begins
)

// A unit is what one press of an arrow key goes over.
type unit struct {
	kind     kind
	char     rune      // the first, if it is text
	node     *dom.Node // for an edge, the block that begins, or nil
	from, to int       // in a text node
	block    *dom.Node
}

func (u unit) endsParagraph() bool { return u.kind >= lineBreak }

func (u unit) isIsland() bool { return u.kind == object && elements.ContentEditable(u.node) == "false" }

func (u unit) start() point {
	switch {
	case u.node == nil:
		return endOf(u.block)
	case isText(u.node):
		return point{Node: u.node, Offset: u.from}
	}
	return ranges.Before(u.node)
}

func (u unit) end() point {
	if isText(u.node) {
		return point{Node: u.node, Offset: u.to}
	}
	return ranges.After(u.node)
}

// A flow is an excerpt of an element's content as the user sees it. The caret can stop before each unit, so a stop is
// an index. Each paragraph has a unit that ends it. An edit outdates the flow, but not the stops before the edit.
type flow struct {
	root  *dom.Node
	units []unit
	view  *layout.View

	hasBlockInInline bool

	firstChild, lastChild map[*dom.Node]*dom.Node // the children at which the excerpt begins and ends, by parent
	pending               *unit                   // a space that shows only if more follows on the line
}

func newFlow(view *layout.View, root *dom.Node, part excerpt, expectedUnits int) *flow {
	f := &flow{root: root, view: view, firstChild: pathTo(part.first), lastChild: pathTo(part.last)}
	f.units = make([]unit, 0, expectedUnits)
	f.addChildren(root, root)
	f.closeParagraph(root, nil)
	if len(f.units) == 0 {
		f.units = []unit{{kind: edge, block: root}}
	}
	return f
}

func (f *flow) addChildren(parent, block *dom.Node) {
	around := f.view.Rendered(parent)
	last := f.lastChild[parent]
	for n := cmp.Or(f.firstChild[parent], parent.FirstChild()); n != nil; n = n.NextSibling() {
		if n.IsElement() {
			f.addElement(n, block)
		} else if isText(n) && around != nil && around.Visibility == keyword.Visible {
			f.addText(n, block, around.WhiteSpaceCollapse)
		}
		if n == last {
			break
		}
	}
}

func (f *flow) addElement(e, block *dom.Node) {
	switch s := f.view.Rendered(e); {
	case s == nil:
	case e.Is("br"):
		f.add(unit{kind: lineBreak, node: e, block: block})
	case isBlock(s):
		f.addBlock(e, block)
	case f.isObject(e):
		f.add(unit{kind: object, node: e, block: block})
	default:
		f.addChildren(e, block)
	}
}

func (f *flow) addBlock(e, around *dom.Node) {
	f.hasBlockInInline = f.hasBlockInInline || e.Parent() != around
	f.closeParagraph(around, e)
	before := len(f.units)
	if f.isObject(e) {
		f.add(unit{kind: object, node: e, block: e})
	} else {
		f.addChildren(e, e)
	}
	f.closeParagraph(e, nil)
	if len(f.units) == before && e.FirstChild() == nil && f.view.Peek(e).Bounds().Height > 0 {
		f.add(unit{kind: edge, block: e})
	}
}

func (f *flow) addText(n, block *dom.Node, mode keyword.Keyword) {
	offset := 0
	for rest := n.Data(); rest != ""; {
		var u unit
		u, rest = firstCharacter(rest, offset)
		u.node = n
		u.block = block
		offset = u.to
		switch collapses := mode == keyword.Collapse || mode == keyword.PreserveBreaks; {
		case u.char == '\n' && mode != keyword.Collapse:
			u.kind = lineBreak
			f.add(u)
		case !collapses || !strings.ContainsRune(infra.Whitespace, u.char):
			f.add(u)
		case f.pending == nil && !f.startsParagraph(len(f.units)):
			f.pending = &unit{kind: space, char: ' ', node: n, from: u.from, to: u.to, block: block}
		}
	}
}

func firstCharacter(text string, offset int) (u unit, rest string) {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return unit{char: rune(text[0]), from: offset, to: offset + 1}, text[1:]
	}
	cluster, rest, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	runes := []rune(cluster)
	return unit{char: runes[0], from: offset, to: offset + len(utf16.Encode(runes))}, rest
}

func (f *flow) add(u unit) {
	if f.pending != nil && !u.endsParagraph() {
		f.units = append(f.units, *f.pending)
	}
	f.pending = nil
	f.units = append(f.units, u)
}

func (f *flow) closeParagraph(block, next *dom.Node) {
	if !f.startsParagraph(len(f.units)) {
		f.add(unit{kind: edge, node: next, block: block})
	}
}

var replaced = []string{
	"audio", "canvas", "embed", "hr", "iframe", "img", "input", "meter", "object", "progress", "select", "svg",
	"textarea", "video",
}

func (f *flow) isObject(e *dom.Node) bool {
	isIsland := elements.ContentEditable(e) == "false" && elements.EditingHost(f.root) != nil
	return isIsland || slices.Contains(replaced, e.Name().Local)
}

func isBlock(s *style.Computed) bool {
	return s != nil && s.Display != keyword.Contents && !strings.HasPrefix(s.Display.String(), "inline")
}

// blockOf returns the block that a node is or is in, which is the root at the furthest.
func (f *flow) blockOf(n *dom.Node) *dom.Node {
	for n != f.root && n.Parent() != nil && (!n.IsElement() || !isBlock(f.view.Rendered(n))) {
		n = n.Parent()
	}
	return n
}

func (f *flow) last() int { return len(f.units) - 1 }

func (f *flow) startsParagraph(stop int) bool { return stop == 0 || f.units[stop-1].endsParagraph() }
func (f *flow) endsParagraph(stop int) bool   { return f.units[stop].endsParagraph() }
func (f *flow) isBlank(stop int) bool         { return f.startsParagraph(stop) && f.endsParagraph(stop) }

func (f *flow) startsBlock(stop int) bool {
	return stop == 0 || !f.units[stop].block.Contains(f.units[stop-1].block)
}

func (f *flow) endsBlock(stop int) bool {
	return stop == f.last() || f.endsParagraph(stop) && !f.units[stop].block.Contains(f.units[stop+1].block)
}

// paragraph returns the first and the last stop of the paragraph that has a stop.
func (f *flow) paragraph(stop int) (first, last int) {
	for first = stop; !f.startsParagraph(first); {
		first--
	}
	for last = stop; !f.endsParagraph(last); {
		last++
	}
	return first, last
}

// stopAt returns where the caret shows when the selection is at a point.
func (f *flow) stopAt(p point) int {
	stop := sort.Search(len(f.units), func(i int) bool { return f.units[i].start().Compare(p) >= 0 })
	if stop == 0 || !f.startsParagraph(stop) {
		return stop
	}
	// Between paragraphs, it stays in its block.
	block := f.blockOf(p.Node)
	if stop == len(f.units) || !block.Contains(f.units[stop].block) && block.Contains(f.units[stop-1].block) {
		return stop - 1
	}
	return stop
}

// caret returns the one point that Chromium takes for a stop: after what precedes it in the paragraph, if anything.
func (f *flow) caret(stop int) point {
	switch u := f.units[stop]; {
	case !f.startsParagraph(stop):
		if before := f.units[stop-1]; !before.isIsland() || !isText(u.node) {
			return before.end()
		}
	case u.kind == edge:
		return point{Node: u.block}
	}
	return f.units[stop].start()
}

// upstream returns the first of the points that show at a stop. A selection ends at one.
func (f *flow) upstream(stop int) point {
	u := f.units[stop]
	if stop > 0 && f.units[stop-1].kind != edge && f.units[stop-1].block == u.block {
		return f.units[stop-1].end()
	}
	if u.node == nil {
		return point{Node: u.block}
	}
	for n := u.node; n != u.block; n = n.Parent() {
		for before := n.PreviousSibling(); before != nil; before = before.PreviousSibling() {
			if before.IsElement() && isBlock(f.view.Rendered(before)) {
				return ranges.After(before)
			}
		}
	}
	return point{Node: u.block}
}

// downstream returns the last of them. A selection starts at one.
func (f *flow) downstream(stop int) point {
	u := f.units[stop]
	if u.kind != edge && !u.isIsland() {
		return u.start()
	}
	p := f.caret(stop)
	if u.kind == edge && isText(p.Node) {
		return endOf(p.Node)
	}
	return p
}

// between returns the range from one stop to a later one.
func (f *flow) between(from, to int) ranges.Range {
	if from == to {
		return *ranges.At(f.caret(from))
	}
	end := f.upstream(to)
	if f.units[to-1].isIsland() || !f.startsBlock(to) && f.units[to-1].block != f.units[to].block {
		end = f.caret(to)
	}
	return ranges.Range{Start: f.downstream(from), End: end}
}
