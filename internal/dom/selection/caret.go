package selection

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/infra"
)

// Enter takes the selection to a text field or an editing host that has got the focus, unless it is there.
func (s *Selection) Enter(e *dom.Node) {
	if elements.IsTextField(e) {
		s.hold(ranges.At(ranges.Before(e)), false)
	} else if !s.isInside(e) {
		s.place(ranges.Point{Node: edge(e, (*dom.Node).FirstChild)})
	}
}

// MoveToEnd puts the caret after all that an editing host has.
func (s *Selection) MoveToEnd(editor *dom.Node) {
	last := edge(editor, (*dom.Node).LastChild)
	if last.Type() == dom.TextNode || !last.LastChild().Is("br") {
		s.place(ranges.Point{Node: last, Offset: ranges.Length(last)})
	} else {
		s.place(ranges.Before(last.LastChild()))
	}
}

func (s *Selection) place(p ranges.Point) {
	s.hold(ranges.At(p), false)
	elements.CaretMoved(s.host, s.document.Node)
}

func (s *Selection) isInside(e *dom.Node) bool {
	return s.current != nil && e.Contains(s.current.CommonAncestor())
}

// edge returns the innermost node at one end of an editing host that a caret can be in.
func edge(n *dom.Node, child func(*dom.Node) *dom.Node) *dom.Node {
	for next := child(n); next != nil && elements.EditingHost(next) != nil; next = child(n) {
		if next.Type() != dom.TextNode && next.FirstChild() == nil {
			break
		}
		n = next
	}
	return n
}

// Edit replaces what is selected in an editing host, as typing does. If nothing is, it first extends the selection
// by reach. It reports whether anything changed.
//
// NOT MODELLED: a deletion stays inside its text node, and a new line is a character rather than a paragraph.
func (s *Selection) Edit(editor *dom.Node, text string, reach int) bool {
	if !s.isInside(editor) {
		s.MoveToEnd(editor)
	}
	r := &ranges.Range{Start: s.current.Start, End: s.current.End}
	if n := r.Start.Node; r.Collapsed() && n.Type() == dom.TextNode {
		r.Start.Offset = max(r.Start.Offset+min(reach, 0), 0)
		r.End.Offset = min(r.End.Offset+max(reach, 0), ranges.Length(n))
	}
	if r.Collapsed() && text == "" {
		return false
	}
	defer s.followers.Hold(r)()
	r.Delete()
	at := r.Start
	if text != "" && at.Node.Type() != dom.TextNode {
		at = ranges.Point{Node: s.document.CreateText("")}
		if r.Insert(at.Node) != nil {
			return false
		}
		// A line break that only held the empty line open goes.
		if next := at.Node.NextSibling(); next.Is("br") && at.Node.Parent().ChildCount() == 2 {
			next.Remove()
		}
	}
	if text != "" && at.Node.ReplaceData(at.Offset, 0, text) == nil {
		at.Offset += len(infra.UTF16(text))
	}
	s.place(at)
	return true
}

// Place selects for the user or for an edit, between two points of one tree. The focus stays where it is.
func (s *Selection) Place(anchor, focus ranges.Point) {
	if focus.Compare(anchor) < 0 {
		s.hold(&ranges.Range{Start: focus, End: anchor}, true)
	} else {
		s.hold(&ranges.Range{Start: anchor, End: focus}, false)
	}
	elements.CaretMoved(s.host, s.document.Node)
}
