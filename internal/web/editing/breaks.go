package editing

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

func (ed *Editor) newBreak() *dom.Node { return ed.document.CreateElement("br") }

func (ed *Editor) insertLineBreak(host *dom.Node, stop int) {
	typing := ed.recall().typing
	f := ed.reread(host)
	at := ed.outsideLink(f, stop)
	read := ed.reread
	if at != f.caret(stop) {
		read = ed.readAll // the link may end paragraphs away
	}
	mark := ed.newBreak()
	if ed.keepsNewlines(at.Node) {
		mark = ed.document.CreateText("\n")
	}
	u := f.units[stop]
	if u.isIsland() || stop > 0 && f.units[stop-1].isIsland() {
		ed.gap("a line break beside what cannot be edited")
	}
	if u.node == at.Node && u.from > 0 && f.startsParagraph(stop) && !ed.keepsNewlines(at.Node) {
		// The white space that the paragraph starts with comes to show.
		splice(u.node, 0, u.from, noBreakSpace)
		at.Offset = 0
	} else if u.node == at.Node {
		f.hardenForBreak(stop)
	}
	if u.kind == edge && at == f.caret(stop) {
		at = f.downstream(stop)
	}
	insertAt(mark, at)
	// A break at the end of a block starts no line, so it takes two.
	if u.kind == edge {
		insertAfter(shallowCopy(mark), mark)
	}
	if typing != nil {
		ed.gap("a line break in a format that has no text yet")
	}
	ed.settle(host, slices.IndexFunc(read(host).units, func(u unit) bool { return u.node == mark })+1)
}

func (ed *Editor) insertParagraph(host *dom.Node, stop int) {
	typing := ed.recall().typing
	f := ed.reread(host)
	block := f.units[stop].block
	if typing != nil && !f.endsBlock(stop) {
		ed.gap("splitting a paragraph in a format that has no text yet")
	}
	switch {
	case isOneOf(block, "td th form"):
		ed.insertLineBreak(host, stop)
		return
	case f.isObject(block):
		ed.gap("editing beside a block that cannot be edited")
		return
	case ed.leaveList(f, stop):
		return
	case block != f.root && block.Parent().Is("li") && block.Parent() != f.root:
		ed.splitItem(f, stop)
	default:
		ed.splitBlock(f, stop)
	}
	ed.memory.typing = typing
}

func (ed *Editor) splitBlock(f *flow, stop int) {
	switch {
	case f.endsBlock(stop):
		ed.addParagraphAfter(f, stop)
	case f.startsBlock(stop) || f.units[stop-1].block != f.units[stop].block:
		ed.addParagraphBefore(f, stop)
	default:
		ed.splitParagraph(f, stop)
	}
}

// blockLike returns an empty block for a paragraph that is split off from another.
func (ed *Editor) blockLike(f *flow, block *dom.Node) *dom.Node {
	if block == f.root {
		return ed.document.CreateElement("div")
	}
	return shallowCopy(block)
}

// holdOpen gives a new block a placeholder, inside copies of the inline elements that are around a stop.
func (ed *Editor) holdOpen(block *dom.Node, f *flow, stop int) {
	content := ed.newBreak()
	for n := f.caret(stop).Node; n != f.units[stop].block; n = n.Parent() {
		if n.IsElement() && !n.Is("a") {
			wrapper := shallowCopy(n)
			wrapper.RemoveAttr("id")
			appendTo(wrapper, content)
			content = wrapper
		}
	}
	appendTo(block, content)
}

func (ed *Editor) addParagraphAfter(f *flow, stop int) {
	block := f.units[stop].block
	added := ed.blockLike(f, block)
	if isOneOf(block, "h1 h2 h3 h4 h5") {
		added = ed.document.CreateElement("div")
	}
	if block != f.root {
		insertAfter(added, block)
	} else {
		if stop == 0 && f.units[stop].kind == edge {
			first := shallowCopy(added)
			appendTo(block, first)
			appendTo(first, ed.newBreak())
		}
		appendTo(block, added)
	}
	ed.holdOpen(added, f, stop)
	ed.settle(f.root, stop+1)
}

// splitItem starts a new item of a list from a block that is in one.
func (ed *Editor) splitItem(f *flow, stop int) {
	block := f.units[stop].block
	item := block.Parent()
	if !f.endsBlock(stop) || stop < f.last() && item.Contains(f.units[stop+1].block) || isHeading(block) {
		ed.gap("splitting a block in the middle of a list's item")
		ed.splitBlock(f, stop)
		return
	}
	added := shallowCopy(item)
	appendTo(added, shallowCopy(block))
	insertAfter(added, item)
	ed.holdOpen(added.FirstChild(), f, stop)
	ed.settle(f.root, stop+1)
}

func (ed *Editor) addParagraphBefore(f *flow, stop int) {
	block := f.units[stop].block
	added := ed.blockLike(f, block)
	switch {
	case !f.startsBlock(stop):
		ed.gap("a new paragraph before text that follows a block")
		insertAt(added, f.upstream(stop))
	case block == f.root:
		insertBefore(added, block.FirstChild())
	default:
		insertBefore(added, block)
	}
	ed.holdOpen(added, f, stop)
	ed.settle(f.root, stop+1)
}

func (ed *Editor) splitParagraph(f *flow, stop int) {
	u := f.units[stop]
	at := f.downstream(stop)
	if f.startsParagraph(stop) {
		// The line that the caret leaves stays open.
		mark := ed.newBreak()
		insertAt(mark, at)
		if u.node.Is("br") {
			ed.settle(f.root, stop+1)
			return
		}
		at = point{Node: u.node}
	} else {
		f.hardenForBreak(stop)
		if before := f.units[stop-1]; before.kind == space {
			splice(before.node, before.from, before.to, noBreakSpace)
		}
	}
	first := cutUpTo(u.block, at)
	moved := siblings(first, nil)
	added := ed.blockLike(f, u.block)
	if u.block == f.root {
		appendTo(u.block, added)
	} else {
		insertAfter(added, u.block)
	}
	if u.kind == edge {
		appendTo(added, ed.newBreak())
	}
	for _, n := range moved {
		appendTo(added, n)
	}
	ed.settle(f.root, stop+1)
}

// leaveList turns an empty item of a list into a paragraph outside it, and reports whether the stop is in one.
func (ed *Editor) leaveList(f *flow, stop int) bool {
	item := f.units[stop].block
	list := item.Parent()
	if !f.isBlank(stop) || !f.startsBlock(stop) || !f.endsBlock(stop) || item == f.root || list == f.root {
		return false
	}
	if !isOneOf(list, "ul ol") {
		if list.Is("li") {
			ed.gap("leaving a list from a block in an item")
		}
		return false
	}
	added := ed.document.CreateElement("div")
	switch outer := list.Parent(); {
	case outer == f.root:
	case isOneOf(outer, "ul ol"):
		added = ed.document.CreateElement("li")
	case outer.Is("li"):
		ed.gap("leaving a list that is in an item of another")
	}
	isFirst := stop == 0 || !list.Contains(f.units[stop-1].block)
	isLast := stop == f.last() || !list.Contains(f.units[stop+1].block)
	if isLast {
		insertAfter(added, list)
	} else {
		if !isFirst {
			splitBefore(item)
		}
		insertBefore(added, list)
	}
	if isFirst && isLast {
		list.Remove()
	} else {
		item.Remove()
	}
	ed.holdOpen(added, f, stop)
	ed.settle(f.root, stop)
	return true
}
