package editing

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

func (ed *Editor) insertText(host *dom.Node, text string) {
	for i, line := range strings.Split(text, "\n") {
		if ed.loop.Err() != nil {
			return
		}
		if i > 0 && isPlain(host) {
			ed.insertLineBreak(host, ed.clear(host))
		} else if i > 0 {
			ed.insertParagraph(host, ed.clear(host))
		}
		if text == "" {
			ed.clear(host)
		} else if line != "" && !ed.overwrite(host, line) {
			ed.typeAt(host, ed.clear(host), line)
		}
	}
}

// overwrite replaces a selection that is within one text node, if the new text has no spaces to balance.
func (ed *Editor) overwrite(host *dom.Node, text string) bool {
	if ed.selection.Range().Collapsed() || strings.ContainsAny(text, " \t") {
		return false
	}
	f := ed.readNearby(host)
	r := f.between(ed.selected(f))
	if r.Collapsed() || r.Start.Node != r.End.Node || !isText(r.Start.Node) {
		return false
	}
	splice(r.Start.Node, r.Start.Offset, r.End.Offset, text)
	caret := point{Node: r.Start.Node, Offset: r.Start.Offset + length(text)}
	ed.place(caret, caret)
	return true
}

func (ed *Editor) typeAt(host *dom.Node, stop int, text string) {
	typing := ed.recall().typing
	f := ed.readForInsertion(host, stop)
	start := ed.textAt(ed.outsideLink(f, stop))
	if u := f.units[stop]; f.isPlaceholder(stop) && u.node.Is("br") {
		u.node.Remove()
	}
	splice(start.Node, start.Offset, start.Offset, text)
	if u := f.units[stop]; f.isPlaceholder(stop) && isText(u.node) {
		ed.erase(u.node, ranges.Length(u.node)-1, ranges.Length(u.node))
	}
	end := point{Node: start.Node, Offset: start.Offset + length(text)}
	ed.rebalance(end)
	ed.rebalance(start)
	if typing != nil {
		end = ed.reformat(host, start, end, *typing)
	}
	ed.place(end, end)
}

// isPlaceholder reports whether a stop is at a line break that only holds its block's last line open.
func (f *flow) isPlaceholder(stop int) bool {
	return f.units[stop].kind == lineBreak && f.startsParagraph(stop) && f.endsBlock(stop)
}

func (ed *Editor) readForInsertion(host *dom.Node, stop int) *flow {
	f := ed.reread(host)
	if f.isObject(f.units[stop].block) {
		ed.gap("editing beside a block that cannot be edited")
	}
	if f.dropCollapsed(stop) {
		return ed.reread(host)
	}
	return f
}

// textAt returns a point in a text node, which it makes if the given point is in none.
func (ed *Editor) textAt(at point) point {
	if isText(at.Node) {
		return at
	}
	n := ed.document.CreateText("")
	insertAt(n, at)
	return point{Node: n}
}

// outsideLink returns where to insert at a stop. A link does not grow at its ends.
func (ed *Editor) outsideLink(f *flow, stop int) point {
	at := f.caret(stop)
	u := f.units[stop]
	link := around(at.Node, u.block, isLink)
	if link == nil || link.Contains(u.node) && !f.startsParagraph(stop) {
		return at
	}
	if at.Node.Parent() != link {
		ed.gap("inserting at the end of a link that has elements in it")
	}
	if f.startsParagraph(stop) {
		return ranges.Before(link)
	}
	return ranges.After(link)
}
