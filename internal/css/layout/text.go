package layout

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// InnerText returns an element's text as it is shown, after bringing layout up to date as a script's read does.
//
// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps
func (v *View) InnerText(e *dom.Node) string {
	if !e.IsConnected() {
		return e.TextContent()
	}
	v = v.showing(e)
	v.Force(true)
	if v.Rendered(e) == nil {
		return e.TextContent()
	}
	if v.isHidden(e) {
		return ""
	}
	var w textWriter
	w.children(e)
	return w.text.String()
}

// SelectedText is [View.InnerText] for what a range has.
//
// https://w3c.github.io/selection-api/#dom-selection-stringifier
func (v *View) SelectedText(r *ranges.Range) string {
	if r.Collapsed() {
		return ""
	}
	v.Force(true)
	v.updateStyles()
	var w textWriter
	left := r.Start.Node
	for n := range r.Parts() {
		w.cross(left, n.Parent())
		w.cross(n.Parent(), left)
		left = n.Parent()
		s := style.Of(traversal.FlatParent(n))
		switch {
		case n.Type() != dom.TextNode || n != r.Start.Node && n != r.End.Node:
			w.node(n, s)
		case style.IsDisplayed(s):
			w.write(r.TextIn(n)) // the spaces at the ends of a selection are not those at the ends of a line
		}
	}
	return w.text.String()
}

type textWriter struct {
	text   strings.Builder
	breaks int  // line breaks that are owed before more text
	space  bool // a space is owed, unless a line break is
}

// cross owes the line breaks of the blocks that are around one node and not around another.
func (w *textWriter) cross(inside, outside *dom.Node) {
	for n := inside; n != nil && !n.Contains(outside); n = n.Parent() {
		if s := style.Of(n); n.Is("p") {
			w.breaks = 2
		} else if n.IsElement() && style.IsDisplayed(s) && !isInLine(s) && s.Display != keyword.TableCell {
			w.breaks = max(w.breaks, 1)
		}
	}
}

func isInLine(s *style.Computed) bool {
	return strings.HasPrefix(s.Display.String(), "inline") || s.Display == keyword.Contents
}

func (w *textWriter) children(parent *dom.Node) {
	if s := style.Of(parent); s != nil && s.ContentVisibility == keyword.Hidden {
		return
	}
	for n := range parent.Children() {
		if n.IsElement() || !isFolded(parent) {
			w.node(n, style.Of(parent))
		}
	}
}

// node writes a node whose parent has a style, which may be nil.
func (w *textWriter) node(n *dom.Node, around *style.Computed) {
	s := style.Of(n)
	switch {
	case n.Type() == dom.TextNode && around != nil && around.Visibility == keyword.Visible:
		w.words(transformed(n.Data(), around), around.WhiteSpaceCollapse != keyword.Collapse)
	case !style.IsDisplayed(s):
	case n.Is("br"):
		w.space = false
		w.write("\n")
	case isInLine(s):
		w.children(n)
	case s.Display == keyword.TableCell:
		w.children(n)
		if traversal.NearestElement(n.NextSibling(), (*dom.Node).NextSibling) != nil {
			w.write("\t")
		}
	default:
		breaks := 1
		if n.Is("p") {
			breaks = 2
		}
		w.breaks = max(w.breaks, breaks)
		w.children(n)
		w.breaks = max(w.breaks, breaks)
	}
}

func transformed(text string, s *style.Computed) string {
	switch s.TextTransform {
	case keyword.Uppercase:
		return strings.ToUpper(text)
	case keyword.Lowercase:
		return strings.ToLower(text)
	}
	return text
}

func (w *textWriter) words(data string, preserved bool) {
	if preserved {
		w.write(data)
		return
	}
	w.space = w.space || strings.TrimLeft(data, infra.Whitespace) != data
	if words := infra.Fields(data); len(words) > 0 {
		w.write(strings.Join(words, " "))
		w.space = strings.TrimRight(data, infra.Whitespace) != data
	}
}

func (w *textWriter) write(text string) {
	if w.text.Len() > 0 && w.breaks > 0 {
		w.text.WriteString(strings.Repeat("\n", w.breaks))
	} else if w.text.Len() > 0 && w.space && !strings.HasSuffix(w.text.String(), "\n") {
		w.text.WriteByte(' ')
	}
	w.text.WriteString(text)
	w.breaks = 0
	w.space = false
}
