package editing

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/infra"
)

const noBreakSpace = "\u00a0"

func isSpace(c rune) bool { return strings.ContainsRune(" \t\n"+noBreakSpace, c) }

func (ed *Editor) whiteSpace(n *dom.Node) keyword.Keyword {
	if isText(n) {
		n = n.Parent()
	}
	if s := ed.view.Rendered(n); s != nil {
		return s.WhiteSpaceCollapse
	}
	return keyword.Collapse
}

func (ed *Editor) keepsNewlines(n *dom.Node) bool { return ed.whiteSpace(n) != keyword.Collapse }

// harden keeps the unit after a stop, if it is a space, from collapsing once it is at an end of a line or by another.
func (f *flow) harden(stop int) {
	if u := f.units[stop]; u.kind == space {
		splice(u.node, u.from, f.hiddenEnd(stop), noBreakSpace)
	}
}

// hiddenEnd returns the offset in a unit's text at which the white space that has collapsed after it ends.
func (f *flow) hiddenEnd(stop int) int {
	if u := f.units[stop]; f.units[stop+1].node != u.node {
		return endOf(u.node).Offset
	}
	return f.units[stop+1].from
}

// hardenForBreak is harden for a space that is to start a line. Its text loses all white space that does not show.
func (f *flow) hardenForBreak(stop int) {
	u := f.units[stop]
	if u.kind != space {
		return
	}
	last := stop
	for f.units[last+1].node == u.node && !f.endsParagraph(last+1) {
		last++
	}
	for ; last > stop; last-- {
		splice(u.node, f.units[last].to, f.hiddenEnd(last), "")
	}
	f.harden(stop)
}

// rebalance rewrites the run of spaces at a point so that each shows, and lines can break at as many as possible.
func (ed *Editor) rebalance(p point) {
	if !isText(p.Node) || ed.keepsNewlines(p.Node) {
		return
	}
	text := infra.UTF16(p.Node.Data())
	from := min(p.Offset, len(text))
	to := from
	for from > 0 && isSpace(rune(text[from-1])) {
		from--
	}
	for to < len(text) && isSpace(rune(text[to])) {
		to++
	}
	next := p.Node.NextSibling()
	goesOn := to < len(text) || isText(next) && strings.IndexFunc(next.Data(), isSpace) != 0 && next.Data() != ""
	if run := balancedSpaces(to-from, from == 0, !goesOn); run != infra.FromUTF16(text[from:to]) {
		splice(p.Node, from, to, run)
	}
}

func balancedSpaces(count int, atStart, atEnd bool) string {
	if count == 1 && !atStart && !atEnd {
		return " "
	}
	var run strings.Builder
	for i := range count {
		if i%2 == 0 || atEnd && i == count-1 {
			run.WriteString(noBreakSpace)
		} else {
			run.WriteByte(' ')
		}
	}
	return run.String()
}

// dropCollapsed removes the white space that does not show at a stop, which would once text is put beside it.
func (f *flow) dropCollapsed(stop int) (dropped bool) {
	u := f.units[stop]
	from := 0
	if !f.startsParagraph(stop) || stop > 0 && f.units[stop-1].node == u.node {
		before := f.units[stop-1]
		if before.node == u.node {
			from = before.to
		} else if end := endOf(before.node).Offset; isText(before.node) && before.to < end {
			splice(before.node, before.to, end, "")
			dropped = true
		}
	}
	if isText(u.node) && from < u.from {
		splice(u.node, from, u.from, "")
		dropped = true
	}
	return dropped
}
