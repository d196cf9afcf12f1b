package editing

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

func (ed *Editor) paste(host *dom.Node, edit Edit) {
	if edit.IsMarkup && !isPlain(host) {
		ed.gap("pasting markup")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(edit.Text)
	f := ed.readNearby(host)
	from, to := ed.selected(f)
	if f.units[from].block != f.units[to].block && (from > 0 || to < f.last()) {
		ed.gap("pasting over several blocks")
	}
	replaces := from < to
	stop := ed.clear(host)
	f = ed.reread(host)
	at := f.caret(stop)
	inline := around(at.Node, f.units[stop].block, func(n *dom.Node) bool {
		isAtEdge := at.Offset == 0 || at == endOf(at.Node)
		return n.IsElement() && (n.HasAttr("style") || isPlain(host) || isAtEdge || strings.Contains(text, "\n"))
	})
	if inline != nil || ed.recall().typing != nil {
		ed.gap("pasting into formatted text")
	}
	switch {
	case ed.keepsNewlines(at.Node):
		ed.pasteText(f, stop, text, replaces)
	case strings.Contains(text, "\t"):
		ed.gap("pasting a tab where white space collapses")
		fallthrough
	default:
		ed.pasteLines(f, stop, strings.Split(text, "\n"), replaces)
	}
}

// pasteLines makes a paragraph of each line.
func (ed *Editor) pasteLines(f *flow, stop int, lines []string, replaces bool) {
	host := f.root
	if block := f.units[stop].block; len(lines) > 1 {
		if block == host && f.last() == 0 {
			div := ed.document.CreateElement("div")
			appendTo(div, ed.newBreak())
			_ = host.ReplaceChildren(div)
			ed.settle(host, 0)
		} else if !f.takesLines(stop) || slices.Contains(lines, "") {
			ed.gap("pasting several lines there, or empty ones,")
		}
	}
	for i, line := range lines {
		if ed.loop.Err() != nil {
			return
		}
		if i > 0 {
			ed.insertParagraph(host, ed.clear(host))
		}
		f = ed.reread(host)
		stop, _ = ed.selected(f)
		if u := f.units[stop]; i > 0 && isText(u.node) && line != "" {
			// The last line does not join the text that follows it.
			insertBefore(ed.document.CreateText(line), u.node)
			ed.balancePasted(point{Node: u.node.PreviousSibling()}, line, false)
			ed.place(endOf(u.node.PreviousSibling()), endOf(u.node.PreviousSibling()))
		} else {
			ed.pasteText(f, stop, line, replaces)
		}
	}
}

// takesLines reports whether pasting lines at a stop gives what typing them would.
func (f *flow) takesLines(stop int) bool {
	switch u := f.units[stop]; {
	case f.startsParagraph(stop) && (!f.startsBlock(stop) || u.from > 0):
		return false
	case isSpace(u.char), f.isBlank(stop) && u.block.Is("div"):
		return false
	case u.block == f.root:
		return u.kind == edge && f.endsBlock(stop)
	default:
		return isOneOf(u.block, "div p") && !u.block.Parent().Is("li")
	}
}

func (ed *Editor) pasteText(f *flow, stop int, text string, replaces bool) {
	if text == "" {
		return
	}
	at := f.caret(stop)
	if replaces {
		at = ed.outsideLink(f, stop)
	}
	start := ed.textAt(at)
	splice(start.Node, start.Offset, start.Offset, text)
	if u := f.units[stop]; f.isPlaceholder(stop) && u.node.Is("br") && !isPlain(f.root) {
		u.node.Remove()
	}
	if before := start.Node.PreviousSibling(); isText(before) && start.Node != at.Node {
		start.Offset += endOf(before).Offset
		joinTexts(before)
	}
	end := point{Node: start.Node, Offset: start.Offset + length(text)}
	ed.balancePasted(start, text, replaces)
	ed.place(end, end)
}

// balancePasted makes each space of a text that was pasted at a point show.
func (ed *Editor) balancePasted(start point, text string, replaces bool) {
	units := infra.UTF16(text)
	for i, c := range units {
		if c == ' ' && (i == 0 || units[i-1] != ' ') {
			ed.rebalance(point{Node: start.Node, Offset: start.Offset + i})
		}
	}
	if replaces {
		ed.rebalance(point{Node: start.Node, Offset: start.Offset + len(units)})
	}
}
