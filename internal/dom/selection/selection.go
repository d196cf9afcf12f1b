// Package selection implements the Selection API. What the user selects is up to package editing.
//
// Time never moves here. Any number of changes in a row give one selectionchange event, in a later task.
package selection

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// A Selection is a document's one range, with a direction.
//
// https://w3c.github.io/selection-api/#dfn-selection
type Selection struct {
	host      elements.Host
	document  *dom.Document
	followers *live.Followers

	current   *ranges.Range // nil if it is empty
	release   func()
	backwards bool
}

// New returns an empty selection, whose range is to be among the followers.
func New(host elements.Host, document *dom.Document, followers *live.Followers) *Selection {
	return &Selection{host: host, document: document, followers: followers}
}

// Range returns the range, or nil. A change to it changes the selection.
func (s *Selection) Range() *ranges.Range { return s.current }

// Anchor returns where the selection was begun, which is zero if it is empty.
func (s *Selection) Anchor() ranges.Point { return s.end(s.backwards) }

// Focus returns where the selection was taken to, which is zero if it is empty.
func (s *Selection) Focus() ranges.Point { return s.end(!s.backwards) }

func (s *Selection) end(last bool) ranges.Point {
	switch {
	case s.current == nil:
		return ranges.Point{}
	case last:
		return s.current.End
	}
	return s.current.Start
}

// Type returns "None", "Caret" or "Range".
func (s *Selection) Type() string {
	switch {
	case s.current == nil:
		return "None"
	case s.current.Collapsed() && s.fieldText() == "":
		return "Caret"
	}
	return "Range"
}

// Direction returns "none", "forward" or "backward".
func (s *Selection) Direction() string {
	switch {
	case s.current == nil || s.current.Collapsed():
		return "none"
	case s.backwards:
		return "backward"
	}
	return "forward"
}

// Text returns the selected text, given a way to find what a range shows.
func (s *Selection) Text(shown func(*ranges.Range) string) string {
	if s.current == nil {
		return ""
	}
	return cmp.Or(shown(s.current), s.fieldText())
}

// fieldText returns what is selected inside the focused text field, if the range stands for that.
func (s *Selection) fieldText() string {
	if e := elements.Focused(s.document); e != nil && elements.IsTextField(e) && s.current.Start == ranges.Before(e) {
		return elements.SelectedText(e)
	}
	return ""
}

func (s *Selection) hold(r *ranges.Range, backwards bool) {
	if s.current != nil {
		s.current.Moved = nil
		s.release()
	}
	s.current = r
	s.backwards = backwards
	if r != nil {
		s.release = s.followers.Hold(r)
		r.Moved = s.moved
	}
}

// set is hold for a change that the page hears of.
func (s *Selection) set(r *ranges.Range, backwards bool) {
	anchor := s.Anchor()
	focus := s.Focus()
	s.hold(r, backwards)
	if s.Anchor() != anchor || s.Focus() != focus {
		elements.ScheduleSelectionChange(s.host, s.document.Node)
	}
	// BROWSERS: the focus follows the selection into what can be edited.
	if r != nil {
		if editor := elements.EditingHost(r.CommonAncestor()); editor != nil {
			elements.FocusInPlace(s.host, editor)
		}
	}
}

func (s *Selection) moved() {
	if !s.reaches(s.current.Start.Node) {
		s.hold(nil, false)
	}
	elements.ScheduleSelectionChange(s.host, s.document.Node)
}

func (s *Selection) reaches(n *dom.Node) bool { return n.IsConnected() && n.Document() == s.document }

// Add gives an empty selection a range of its document.
//
// https://w3c.github.io/selection-api/#dom-selection-addrange
func (s *Selection) Add(r *ranges.Range) {
	if s.current == nil && s.reaches(r.Start.Node) {
		s.set(r, false)
	}
}

// Remove empties a selection that has the range.
func (s *Selection) Remove(r *ranges.Range) error {
	if r != s.current {
		return dom.Errorf("NotFoundError", "the range is not the selection's")
	}
	s.Empty()
	return nil
}

// Empty takes the range away.
func (s *Selection) Empty() { s.set(nil, false) }

// Span selects from one point to another in a new range. It ignores points that are not in the document.
//
// https://w3c.github.io/selection-api/#dom-selection-setbaseandextent
func (s *Selection) Span(anchor, focus ranges.Point) error {
	err := cmp.Or(anchor.Check(), focus.Check())
	switch {
	case err != nil || !s.reaches(anchor.Node) || !s.reaches(focus.Node):
	case anchor.Node.Root() != focus.Node.Root():
		s.set(ranges.At(focus), false)
	case focus.Compare(anchor) < 0:
		s.set(&ranges.Range{Start: focus, End: anchor}, true)
	default:
		s.set(&ranges.Range{Start: anchor, End: focus}, false)
	}
	return err
}

func errEmpty() error { return dom.Errorf("InvalidStateError", "the selection is empty") }

// Extend moves the focus.
//
// https://w3c.github.io/selection-api/#dom-selection-extend
func (s *Selection) Extend(focus ranges.Point) error {
	if !s.reaches(focus.Node) {
		return nil
	}
	if s.current == nil {
		return errEmpty()
	}
	return s.Span(s.Anchor(), focus)
}

// Collapse leaves a caret at the start, or else at the end.
func (s *Selection) Collapse(toStart bool) error {
	switch {
	case s.current == nil:
		return errEmpty()
	case toStart:
		return s.Span(s.current.Start, s.current.Start)
	}
	return s.Span(s.current.End, s.current.End)
}

// Contains reports whether a node is selected, as a whole or else in part.
//
// https://w3c.github.io/selection-api/#dom-selection-containsnode
func (s *Selection) Contains(n *dom.Node, inPart bool) bool {
	if s.current == nil || !s.current.SharesTree(n) {
		return false
	}
	first := s.current.Place(ranges.Point{Node: n})
	last := s.current.Place(ranges.Point{Node: n, Offset: ranges.Length(n)})
	return first == 0 && last == 0 || inPart && first <= 0 && last >= 0
}

// Composed returns the ends of the range as seen from the document and from some shadow roots. It must have one.
//
// https://w3c.github.io/selection-api/#dom-selection-getcomposedranges
func (s *Selection) Composed(roots []*dom.Node) (start, end ranges.Point) {
	rescope := func(p ranges.Point, beside func(*dom.Node) ranges.Point) ranges.Point {
		for root := p.Node.Root(); root.Shadow() != nil && !slices.ContainsFunc(roots, root.ShadowContains); {
			p = beside(root.Owner())
			if p.Node == nil {
				return ranges.Point{Node: root.Owner()}
			}
			root = p.Node.Root()
		}
		return p
	}
	return rescope(s.current.Start, ranges.Before), rescope(s.current.End, ranges.After)
}
