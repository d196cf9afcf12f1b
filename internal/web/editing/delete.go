package editing

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/infra"
)

// deletions says how far each type of deletion reaches from a caret.
var deletions = map[string]Motion{
	"deleteContentBackward": {By: Character},
	"deleteContentForward":  {By: Character, Forward: true},
	"deleteWordBackward":    {By: Word},
	"deleteWordForward":     {By: Word, Forward: true},
	"deleteByCut":           {By: Character},
}

// reach returns the stops at the ends of what an edit replaces.
func (ed *Editor) reach(f *flow, edit Edit) (from, to int) {
	from, to = ed.selected(f)
	if m, deletes := deletions[edit.Type]; deletes && from == to {
		other := ed.destination(f, from, m)
		return min(from, other), max(from, other)
	}
	return from, to
}

func (ed *Editor) delete(host *dom.Node, edit Edit) (changed bool) {
	f := ed.readNearby(host)
	from, to := ed.reach(f, edit)
	isBackspace := !deletions[edit.Type].Forward && ed.selection.Range().Collapsed()
	switch {
	case from == to && isBackspace:
		return ed.leaveList(f, from) || ed.emptyOut(f)
	case from == to:
		return false
	case isBackspace && to == from+1 && ed.dropAccent(f.units[from]):
		ed.settle(host, to)
	default:
		ed.deleteBetween(f, from, to)
		if from == 0 && to == f.last() && f.units[from].block != f.units[to].block && !f.isBlank(to) {
			ed.unwrapOnlyDiv(host)
		}
	}
	return true
}

// unwrapOnlyDiv removes a bare div from around the placeholder of a host that has been emptied.
func (ed *Editor) unwrapOnlyDiv(host *dom.Node) {
	if div := host.FirstChild(); div.Is("div") && div == host.LastChild() && len(div.Attrs()) == 0 {
		for _, n := range siblings(div.FirstChild(), nil) {
			insertBefore(n, div)
		}
		div.Remove()
		ed.settle(host, 0)
	}
}

// emptyOut removes the last empty block of a host.
func (ed *Editor) emptyOut(f *flow) bool {
	if f.last() > 0 || f.root.FirstChild() == nil {
		return false
	}
	if only := f.root.FirstChild(); only == f.root.LastChild() && only.Is("br") {
		return false
	}
	for _, n := range siblings(f.root.FirstChild(), nil) {
		n.Remove()
	}
	ed.settle(f.root, 0)
	return true
}

// dropAccent removes the last combining mark of a letter, which Backspace takes by itself.
func (ed *Editor) dropAccent(u unit) bool {
	if u.kind != character || u.to-u.from < 2 || !unicode.IsLetter(u.char) {
		return false
	}
	runes := utf16.Decode(infra.UTF16(u.node.Data())[u.from:u.to])
	if len(runes) > 1 {
		splice(u.node, u.to-utf16.RuneLen(runes[len(runes)-1]), u.to, "")
	}
	return len(runes) > 1
}

// clear deletes what is selected, and returns the stop that is left.
func (ed *Editor) clear(host *dom.Node) int {
	f := ed.readNearby(host)
	from, to := ed.selected(f)
	if from < to {
		return ed.deleteBetween(f, from, to)
	}
	return from
}

func (ed *Editor) deleteBetween(f *flow, from, to int) (stop int) {
	first := f.units[from]
	if u := f.units[to]; u.kind == space && f.startsParagraph(from) && u.node == first.node {
		if next := f.units[to+1]; next.node != u.node && !isText(u.node.NextSibling()) {
			to++ // a text of only that space shows nothing, and goes too
		}
	}
	last := f.units[to]
	if !ed.canDelete(f, from, to) {
		return from
	}
	was := ed.formatAt(f.downstream(from))
	keepsFormat := first.kind < object && around(first.node, f.root, isLink) == nil
	staysBelow := first.block != last.block && f.staysBelow(from, to)

	start := f.upstream(from)
	f.keepSpacesApart(from, to)
	switch {
	case staysBelow:
		ed.removeContents(f, start, f.upstream(to))
		prune(first.block, f.root)
	case first.block == last.block:
		ed.removeContents(f, start, f.downstream(to))
		if f.startsParagraph(from) && last.kind == edge {
			insertAt(ed.newBreak(), start)
		}
	default:
		ed.deleteAcrossBlocks(f, from, to)
	}
	ed.settle(f.root, from)
	caret := ed.selection.Focus()
	if isText(first.node) && first.node == last.node {
		at := point{Node: first.node}
		if start.Node == at.Node {
			at = start
		}
		ed.rebalance(at)
	} else {
		ed.rebalance(caret)
	}
	ed.place(caret, caret)
	now := ed.formatAt(caret)
	for m, on := range now.marks {
		was.marks[m] = was.marks[m] || on
	}
	if keepsFormat && was != now && around(caret.Node, f.root, isLink) == nil {
		ed.memory.typing = &was
	}
	return ed.reread(f.root).stopAt(caret)
}

// canDelete notes a deletion for which Chromium has rules of its own, and reports whether to come near them.
func (ed *Editor) canDelete(f *flow, from, to int) bool {
	units := f.units[from : to+1]
	isAcross := slices.ContainsFunc(units, func(u unit) bool { return u.block != units[0].block })
	isSpecial := func(u unit) bool { return f.isObject(u.block) || isAcross && f.isInTable(u) }
	switch {
	case isSpecial(units[0]) || isSpecial(f.units[to]):
		ed.gap("deleting into a table, or a block that cannot be edited,")
		return false
	case !isAcross:
	case isPlain(f.root):
		ed.gap("joining blocks in plaintext-only content")
	case f.isInInline(units[0].block) || f.isInInline(f.units[to].block):
		ed.gap("joining blocks that are inside inline elements")
	case from > 0 && f.units[from-1].char == '\n' && f.units[from-1].block == units[0].block:
		ed.gap("joining a block to a line after a newline")
	case f.isBlank(from) && to > from+1 && f.endsParagraph(to):
		ed.gap("deleting whole blocks from an empty line on")
	}
	return true
}

func (f *flow) isInInline(block *dom.Node) bool {
	return block != f.root && f.blockOf(block.Parent()) != block.Parent()
}

func (f *flow) isInTable(u unit) bool {
	return around(u.block, f.root, func(n *dom.Node) bool { return n.Is("table") }) != nil
}

// staysBelow reports whether a deletion leaves its first line empty and removes it, rather than bring its last up. It
// does if the last is in a block inside the first's, or further to the right.
func (f *flow) staysBelow(from, to int) bool {
	if !f.startsParagraph(from) || f.units[to].kind == edge && !f.startsParagraph(to) {
		return false
	}
	if f.units[from].block.Contains(f.units[to].block) {
		return true
	}
	if f.isBlank(from) && !f.startsBlock(from) {
		return false
	}
	first, _ := f.paragraph(to)
	return f.lineAt(place{stop: first}).xs[0] > f.lineAt(place{stop: from}).xs[0]
}

func isLink(n *dom.Node) bool { return n.Is("a") && n.HasAttr("href") }

// keepSpacesApart hardens the spaces beside a deletion that would collapse once it is made.
func (f *flow) keepSpacesApart(from, to int) {
	if f.startsParagraph(from) || f.units[from-1].kind == space || f.units[from-1].node != f.units[to].node &&
		f.units[from].block == f.units[to].block {
		f.harden(to)
	}
	if !f.startsParagraph(from) && f.endsParagraph(to) {
		if u := f.units[from-1]; u.kind == space {
			splice(u.node, u.from, u.to, noBreakSpace)
		}
	}
}

// erase removes a part of a text, or the node if that is all of it.
func (ed *Editor) erase(text *dom.Node, from, to int) {
	if from == 0 && to == ranges.Length(text) {
		text.Remove()
	} else {
		splice(text, from, to, "")
	}
}

// removeContents removes what is between two points, and the elements that the second is at the very end of.
func (ed *Editor) removeContents(f *flow, start, end point) {
	if n := end.Node; isText(n) && end == endOf(n) && start == ranges.Before(n) {
		splice(n, 0, end.Offset, "") // observers see a lone text emptied before it goes
		n.Remove()
		return
	}
	for end.Offset > 0 && end == endOf(end.Node) && !end.Node.Contains(start.Node) && end.Node != f.root {
		end = ranges.After(end.Node)
	}
	r := &ranges.Range{Start: start, End: end}
	for _, n := range slices.Collect(r.Parts()) {
		if !isText(n) {
			n.Remove()
			continue
		}
		from, to := 0, ranges.Length(n)
		if n == start.Node {
			from = start.Offset
		}
		if n == end.Node {
			to = end.Offset
		}
		ed.erase(n, from, to)
	}
}

// deleteAcrossBlocks deletes, and brings what is left of the last paragraph up to the first.
func (ed *Editor) deleteAcrossBlocks(f *flow, from, to int) {
	start := f.upstream(from)
	source := f.units[to].block
	ed.removeContents(f, start, f.downstream(to))

	// A mark keeps the place, and holds the line open if nothing comes up.
	mark := ed.newBreak()
	if f.root.Contains(source) {
		moved := ed.liftParagraph(f, source, f.units[to])
		insertAt(mark, start)
		prune(source, f.root)
		if len(moved) > 0 {
			ed.rejoin(f.units[from].block, mark, moved)
			return
		}
	} else {
		insertAt(mark, start)
	}
	if !f.startsParagraph(from) {
		mark.Remove()
	}
}

// A piece is a node that moves to another block, with the format that it had.
type piece struct {
	node   *dom.Node
	format format
}

// liftParagraph takes the nodes from one unit to the end of its paragraph out of their block.
func (ed *Editor) liftParagraph(f *flow, block *dom.Node, first unit) (pieces []piece) {
	if first.kind == edge {
		return nil
	}
	rest := ed.reread(f.root)
	stop := slices.IndexFunc(rest.units, func(u unit) bool { return u.node == first.node })
	if stop < 0 {
		return nil
	}
	_, last := rest.paragraph(stop)
	rest.dropCollapsed(last)
	rest.dropCollapsed(stop)
	rest = ed.reread(f.root)
	ending := rest.units[last]
	begin := around(first.node, block, func(n *dom.Node) bool { return n.Parent() == block })
	end := cutUpTo(block, ending.start())
	if begin == end && end != nil && stop < last {
		begin = end.PreviousSibling()
	}
	if stop < last && hasRelativeStyle(block) {
		ed.gap("joining paragraphs whose font or colour is given in relative units or by variables")
	}
	styled := block
	if isHeading(block) {
		styled = block.Parent() // text leaves a heading's style behind
	}
	for _, n := range siblings(begin, end) {
		pieces = append(pieces, piece{n, ed.formatAt(point{Node: styled})})
		n.Remove()
	}
	if ending.kind == lineBreak {
		parent := ending.node.Parent()
		if isText(ending.node) {
			ed.erase(ending.node, 0, 1)
		} else {
			ending.node.Remove()
		}
		prune(parent, block)
	}
	return pieces
}

// rejoin puts the pieces of a paragraph in the place of a mark.
func (ed *Editor) rejoin(block, mark *dom.Node, pieces []piece) {
	next := cmp.Or(cutUpTo(block, ranges.Before(mark)), mark)
	previous := next.PreviousSibling()
	for _, p := range pieces {
		rewriteStyles(p.node)
		insertBefore(ed.keepFormat(p, block), next)
	}
	parent := mark.Parent()
	mark.Remove()
	prune(parent, block)
	if isText(previous) && isText(previous.NextSibling()) {
		joinTexts(previous.PreviousSibling())
		joinTexts(previous)
	}
}
