// Package ranges implements DOM ranges.
//
// Time never moves here. A range is live if it is passed each change to the DOM.
package ranges

import (
	"iter"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Point is a boundary point: a node, and an offset into its children or its data.
//
// https://dom.spec.whatwg.org/#concept-range-bp
type Point struct {
	Node   *dom.Node
	Offset int
}

// Length returns the greatest offset into a node.
func Length(n *dom.Node) int {
	if n.IsCharacterData() {
		return len(infra.UTF16(n.Data()))
	}
	return n.ChildCount()
}

// Before returns the point just before a node that has a parent.
func Before(n *dom.Node) Point { return after(n.Parent(), n.PreviousSibling()) }

// After returns the point just after a node that has a parent.
func After(n *dom.Node) Point { return after(n.Parent(), n) }

func after(parent, child *dom.Node) Point {
	p := Point{Node: parent}
	for ; child != nil; child = child.PreviousSibling() {
		p.Offset++
	}
	return p
}

// Compare orders two points of one tree.
//
// https://dom.spec.whatwg.org/#concept-range-bp-position
func (p Point) Compare(other Point) int { return slices.Compare(p.path(), other.path()) }

// path lists the offsets from the root. Those of nodes are odd, so that they fall between the points around them.
func (p Point) path() []int {
	path := []int{2 * p.Offset}
	for n := p.Node; n.Parent() != nil; n = n.Parent() {
		path = append(path, 2*Before(n).Offset+1)
	}
	slices.Reverse(path)
	return path
}

// A Range is the content between two points.
//
// https://dom.spec.whatwg.org/#concept-live-range
type Range struct{ Start, End Point }

// Set moves the start, or else the end, and collapses the range if the other would be on the wrong side.
//
// https://dom.spec.whatwg.org/#concept-range-bp-set
func (r *Range) Set(start bool, p Point) error {
	if p.Node == nil || p.Node.Type() == dom.DoctypeNode {
		return dom.Errorf("InvalidNodeTypeError", "a range cannot start or end there")
	}
	if p.Offset > Length(p.Node) {
		return dom.Errorf("IndexSizeError", "the offset is beyond the node's length")
	}
	apart := p.Node.Root() != r.Start.Node.Root()
	if start || apart || p.Compare(r.Start) < 0 {
		r.Start = p
	}
	if !start || apart || p.Compare(r.End) > 0 {
		r.End = p
	}
	return nil
}

// Changed keeps the range in place as the tree changes.
//
// NOT MODELLED: an edit of text only keeps the offsets within its length.
func (r *Range) Changed(c dom.Change) {
	for _, p := range []*Point{&r.Start, &r.End} {
		switch {
		case c.Kind == dom.Inserted && p.Node == c.Target.Parent() && p.Offset > Before(c.Target).Offset:
			p.Offset++
		case c.Kind == dom.Removed && c.Target.Contains(p.Node):
			*p = after(c.Parent, c.Previous)
		case c.Kind == dom.Removed && p.Node == c.Parent && p.Offset > after(c.Parent, c.Previous).Offset:
			p.Offset--
		case c.Kind == dom.CharacterData && p.Node == c.Target:
			p.Offset = min(p.Offset, Length(p.Node))
		}
	}
}

// Place returns -1 for a point before the range, 1 for one after it, and otherwise 0.
func (r *Range) Place(p Point) int {
	if p.Compare(r.Start) < 0 {
		return -1
	}
	return max(p.Compare(r.End), 0)
}

// Parts yields the outermost nodes that are wholly in the range, and the text that is partly
// in it. With each comes where the part starts and ends, as fractions of the node.
func (r *Range) Parts() iter.Seq2[*dom.Node, [2]float64] {
	return func(yield func(*dom.Node, [2]float64) bool) { r.parts(r.CommonAncestor(), yield) }
}

func (r *Range) parts(n *dom.Node, yield func(*dom.Node, [2]float64) bool) bool {
	from := 0
	to := Length(n)
	length := float64(max(to, 1))
	if n == r.Start.Node {
		from = r.Start.Offset
	}
	if n == r.End.Node {
		to = r.End.Offset
	}
	if n.IsCharacterData() {
		return yield(n, [2]float64{float64(from) / length, float64(to) / length})
	}
	started := n == r.Start.Node || !n.Contains(r.Start.Node)
	for _, child := range slices.Collect(n.Children())[from:max(from, to)] {
		hasStart := child.Contains(r.Start.Node)
		hasEnd := child.Contains(r.End.Node)
		started = started || hasStart
		if (hasStart || hasEnd) && !r.parts(child, yield) {
			return false
		}
		if started && !hasStart && !hasEnd && !yield(child, [2]float64{0, 1}) {
			return false
		}
		if hasEnd {
			break
		}
	}
	return true
}

// CommonAncestor returns the deepest node that contains both ends.
func (r *Range) CommonAncestor() *dom.Node {
	n := r.Start.Node
	for !n.Contains(r.End.Node) {
		n = n.Parent()
	}
	return n
}

// String returns the text in the range.
func (r *Range) String() string {
	var text strings.Builder
	for n := range r.Contents(false).Descendants() {
		if n.Type() == dom.TextNode {
			text.WriteString(n.Data())
		}
	}
	return text.String()
}

// Contents returns a fragment with a copy of the content, or with the content itself if remove is set.
//
// https://dom.spec.whatwg.org/#concept-range-extract
func (r *Range) Contents(remove bool) *dom.Node {
	start := r.Start
	end := r.End
	common := r.CommonAncestor()
	document := common.Document()
	fragment := document.CreateFragment()
	if start == end {
		return fragment
	}
	if common.IsCharacterData() {
		part := document.Clone(common, false)
		text, _ := chardata.Substring(common, start.Offset, end.Offset-start.Offset)
		part.SetTextContent(text)
		_ = fragment.AppendChild(part)
		if remove {
			_ = chardata.Replace(common, start.Offset, end.Offset-start.Offset, "")
			r.Start = start
			r.End = start
		}
		return fragment
	}

	collapsed := start
	for i, child := range slices.Collect(common.Children()) {
		part := Range{Point{child, 0}, Point{child, Length(child)}}
		hasStart := child.Contains(start.Node)
		hasEnd := child.Contains(end.Node)
		if hasStart {
			part.Start = start
			collapsed = Point{common, i + 1}
			start = collapsed
		} else if hasEnd {
			part.End = end
		}
		switch {
		case hasStart || hasEnd:
			_ = fragment.AppendChild(part.within(child, remove))
		case start.Node != common || i < start.Offset || end.Node == common && i >= end.Offset:
		case remove:
			_ = fragment.AppendChild(child)
		default:
			_ = fragment.AppendChild(document.Clone(child, true))
		}
		if hasEnd {
			break
		}
	}
	if remove {
		r.Start = collapsed
		r.End = collapsed
	}
	return fragment
}

// within returns a copy of a partly contained node around the part of it that is in the range.
func (r *Range) within(n *dom.Node, remove bool) *dom.Node {
	contents := r.Contents(remove)
	if n.IsCharacterData() {
		return contents
	}
	clone := n.Document().Clone(n, false)
	_ = clone.AppendChild(contents)
	return clone
}

// Insert puts a node at the start.
//
// https://dom.spec.whatwg.org/#concept-range-insert
func (r *Range) Insert(n *dom.Node) error {
	parent := r.Start.Node
	wasCollapsed := r.Start == r.End
	before := live.Children(parent, nil).Item(r.Start.Offset)
	if parent.Type() == dom.TextNode && parent.Parent() != nil && parent != n {
		before, _ = chardata.Split(parent, r.Start.Offset)
		parent = parent.Parent()
	}
	if before == n {
		before = n.NextSibling()
	}
	if err := parent.InsertBefore(n, before); err != nil || !wasCollapsed {
		return err
	}
	r.End = (Point{parent, Length(parent)})
	if before != nil && before.Parent() == parent {
		r.End = Before(before)
	}
	return nil
}
