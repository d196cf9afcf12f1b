package editing

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// A mark is a format that an element gives, and that the user can turn on and off.
type mark int

const (
	bold mark = iota
	italic
	underline
)

// tags has the elements that give each mark. The editor makes the first.
var tags = [...]string{bold: "b strong", italic: "i em", underline: "u"}

func markOf(inputType string) mark {
	return mark(slices.Index([]string{"formatBold", "formatItalic", "formatUnderline"}, inputType))
}

// A format is how text looks, as far as Chromium carries that through an edit.
type format struct {
	marks [len(tags)]bool
	size  string
	rest  string // the other properties, which are only compared
}

const carried = `color background-color font-family font-variant-caps letter-spacing word-spacing text-transform
	vertical-align`

func (ed *Editor) formatAt(p point) (f format) {
	e := p.Node
	if isText(e) {
		e = e.Parent()
	}
	s := ed.view.Rendered(e)
	if s == nil {
		return f
	}
	weight, _ := strconv.ParseFloat(s.Resolved("font-weight"), 64)
	f.marks[bold] = weight >= 600
	f.marks[italic] = s.Resolved("font-style") != "normal"
	f.marks[underline] = around(e, nil, func(n *dom.Node) bool {
		return n.IsElement() && !isLink(n) &&
			strings.Contains(ed.view.Rendered(n).Resolved("text-decoration-line"), "underline")
	}) != nil
	f.size = s.Resolved("font-size")
	for name := range strings.FieldsSeq(carried) {
		f.rest += s.Resolved(name) + ";"
	}
	return f
}

// keepFormat returns a piece's node, made to look in a block as it did where it was.
func (ed *Editor) keepFormat(p piece, block *dom.Node) *dom.Node {
	there := ed.formatAt(point{Node: block})
	if p.format == there {
		return p.node
	}
	if !isText(p.node) || !isHeading(block) || p.format.rest != there.rest || p.format.size == there.size {
		ed.gap("joining paragraphs that differ in style")
		return p.node
	}
	span := ed.document.CreateElement("span")
	span.SetAttr("style", "font-size: "+p.format.size+"; font-weight: normal;")
	appendTo(span, p.node)
	return span
}

// toggle turns a mark on or off: for what is selected, or at a caret for what is typed next.
func (ed *Editor) toggle(host *dom.Node, m mark) (changed bool) {
	f := ed.readNearby(host)
	from, to := ed.selected(f)
	r := f.between(from, to)
	wanted := ed.formatAt(r.Start)
	if typing := ed.recall().typing; typing != nil {
		wanted = *typing
	}
	wanted.marks[m] = !wanted.marks[m]
	switch {
	case from == to:
		ed.memory.typing = &wanted
	case r.Start.Node != r.End.Node || !isText(r.Start.Node):
		ed.gap("formatting a selection of several nodes")
	default:
		if ed.selection.Direction() == "backward" {
			from, to = to, from
		}
		ed.reformat(host, r.Start, r.End, wanted)
		ed.span(ed.reread(host), from, to)
		return true
	}
	return false
}

// reformat gives a part of one text node a format, and returns where the part then ends.
func (ed *Editor) reformat(host *dom.Node, start, end point, wanted format) point {
	has := ed.formatAt(start)
	if has.size != wanted.size || has.rest != wanted.rest {
		ed.gap("typing in the style of text that was deleted")
	}
	if has.marks == wanted.marks {
		return end
	}
	text := isolate(start, end)
	for m, on := range wanted.marks {
		if has.marks[m] && !on {
			ed.unwrap(host, text, mark(m))
		}
	}
	for m, on := range wanted.marks {
		if !has.marks[m] && on {
			ed.wrap(text, mark(m))
		}
	}
	return endOf(text)
}

// isolate gives a part of a text a node of its own.
func isolate(start, end point) *dom.Node {
	text := start.Node
	if end != endOf(text) {
		cut(end)
		text = text.PreviousSibling()
	}
	cut(point{Node: text, Offset: start.Offset})
	return text
}

func (ed *Editor) wrap(text *dom.Node, m mark) {
	tag := strings.Fields(tags[m])[0]
	for _, beside := range []*dom.Node{text.PreviousSibling(), text.NextSibling()} {
		if beside.Is(tag) {
			ed.gap("formatting text beside the same format")
		}
	}
	wrapper := ed.document.CreateElement(tag)
	insertBefore(wrapper, text)
	appendTo(wrapper, text)
}

func (ed *Editor) unwrap(host, text *dom.Node, m mark) {
	wrapper := text.Parent()
	if wrapper == host || !isOneOf(wrapper, tags[m]) || len(wrapper.Attrs()) > 0 {
		ed.gap("removing a format that does not come from the text's own element")
		return
	}
	if next := text.NextSibling(); next != nil {
		splitBefore(next)
	}
	splitBefore(text)
	wrapper = text.Parent()
	insertAt(text, ranges.Before(wrapper))
	wrapper.Remove()
}
