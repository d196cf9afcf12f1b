// Package ranges implements DOM ranges.
//
// Time never moves here. A range is live if it is passed each change to the DOM.
package ranges

import (
	"cmp"
	"iter"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/compare"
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

// after counts from both ends of the parent's children, and so takes no longer than the nearer is away.
func after(parent, child *dom.Node) Point {
	back, ahead := child, child
	for steps := 0; ; steps++ {
		if back == nil {
			return Point{parent, steps}
		}
		back = back.PreviousSibling()
		ahead = ahead.NextSibling()
		if ahead == nil && parent != nil {
			return Point{parent, parent.ChildCount() - steps}
		}
	}
}

// Compare orders two points of one tree.
//
// https://dom.spec.whatwg.org/#concept-range-bp-position
func (p Point) Compare(other Point) int {
	switch position := compare.Position(p.Node, other.Node); {
	case p.Node == other.Node:
		return cmp.Compare(p.Offset, other.Offset)
	case position&compare.Contains != 0:
		return -other.Compare(p)
	case position&compare.ContainedBy != 0:
		if p.isPast(other.Node) {
			return 1
		}
		return -1
	case position&compare.Follows != 0:
		return -1
	}
	return 1
}

// isPast reports whether the point comes after a descendant of its node.
func (p Point) isPast(descendant *dom.Node) bool {
	if p.Offset == 0 || p.Offset >= p.Node.ChildCount() {
		return p.Offset > 0
	}
	for descendant.Parent() != nil && descendant.Parent() != p.Node {
		descendant = descendant.Parent()
	}
	return Before(descendant).Offset < p.Offset
}

// Check returns an error unless a range can start or end at the point.
func (p Point) Check() error {
	if p.Node == nil || p.Node.Type() == dom.DoctypeNode {
		return dom.Errorf("InvalidNodeTypeError", "a range cannot start or end there")
	}
	if p.Offset > Length(p.Node) {
		return dom.Errorf("IndexSizeError", "the offset is beyond the node's length")
	}
	return nil
}

// A Range is the content between two points.
//
// https://dom.spec.whatwg.org/#concept-live-range
type Range struct {
	Start, End Point
	// Moved, if set, is called when the range is given other points, but not when it follows the tree.
	Moved func()
}

// At returns an empty range.
func At(p Point) *Range { return &Range{Start: p, End: p} }

// Collapse empties the range at its start, or else at its end.
func (r *Range) Collapse(toStart bool) {
	if toStart {
		r.moveTo(r.Start, r.Start)
	} else {
		r.moveTo(r.End, r.End)
	}
}

// Collapsed reports whether the range is empty.
func (r *Range) Collapsed() bool { return r.Start == r.End }

// Select sets both points, which must be of one tree and in order.
func (r *Range) Select(start, end Point) error {
	if err := cmp.Or(start.Check(), end.Check()); err != nil {
		return err
	}
	r.moveTo(start, end)
	return nil
}

func (r *Range) moveTo(start, end Point) {
	r.Start = start
	r.End = end
	if r.Moved != nil {
		r.Moved()
	}
}

// SetStart moves the start, and the end with it if that would be on the wrong side.
//
// https://dom.spec.whatwg.org/#concept-range-bp-set
func (r *Range) SetStart(p Point) error {
	if p.Check() != nil || !r.SharesTree(p.Node) || p.Compare(r.End) > 0 {
		return r.Select(p, p)
	}
	r.moveTo(p, r.End)
	return nil
}

// SetEnd is the mirror of [Range.SetStart].
func (r *Range) SetEnd(p Point) error {
	if p.Check() != nil || !r.SharesTree(p.Node) || p.Compare(r.Start) < 0 {
		return r.Select(p, p)
	}
	r.moveTo(r.Start, p)
	return nil
}

// SharesTree reports whether a node has the range's root.
func (r *Range) SharesTree(n *dom.Node) bool { return n.Root() == r.Start.Node.Root() }

// Intersects reports whether some of a node is in the range.
//
// https://dom.spec.whatwg.org/#dom-range-intersectsnode
func (r *Range) Intersects(n *dom.Node) bool {
	return r.SharesTree(n) && (n.Parent() == nil || Before(n).Compare(r.End) < 0 && After(n).Compare(r.Start) > 0)
}

// Changed keeps the range in place as the tree changes.
func (r *Range) Changed(c *dom.Change) {
	r.Start = r.Start.after(c)
	r.End = r.End.after(c)
}

// after returns where a change takes the point.
func (p Point) after(c *dom.Change) Point {
	n := c.Target
	offset := int(c.Splice.Offset)
	switch c.Kind {
	case dom.Inserted:
		if p.Node == n.Parent() && p.Offset > 0 && p.Offset > Before(n).Offset {
			p.Offset++
		}
	case dom.Removed:
		if n.Contains(p.Node) {
			return after(c.Parent, c.Previous)
		}
		if p.Node == c.Parent && p.Offset > after(c.Parent, c.Previous).Offset {
			p.Offset--
		}
	case dom.CharacterData:
		if p.Node == n && p.Offset-offset > int(c.Splice.Removed) {
			p.Offset += int(c.Splice.Added - c.Splice.Removed)
		} else if p.Node == n {
			p.Offset = min(p.Offset, offset)
		}
	case dom.TextSplit:
		if p.Node == n && p.Offset > offset {
			return Point{c.Next, p.Offset - offset}
		}
		if p.Node == n.Parent() && p == After(n) {
			p.Offset++
		}
	case dom.TextJoined:
		if p.Node == c.Next {
			return Point{n, p.Offset + offset}
		}
		if p.Node == n.Parent() && p == Before(c.Next) {
			return Point{n, offset}
		}
	default:
	}
	return p
}

// Place returns -1 for a point before the range, 1 for one after it, and otherwise 0.
func (r *Range) Place(p Point) int {
	if p.Compare(r.Start) < 0 {
		return -1
	}
	return max(p.Compare(r.End), 0)
}

// Parts yields the outermost nodes that are wholly in the range, and the text that is partly in it.
func (r *Range) Parts() iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) { r.parts(r.CommonAncestor(), yield) }
}

func (r *Range) parts(n *dom.Node, yield func(*dom.Node) bool) bool {
	from := 0
	to := Length(n)
	if n == r.Start.Node {
		from = r.Start.Offset
	}
	if n == r.End.Node {
		to = r.End.Offset
	}
	if n.IsCharacterData() {
		return yield(n)
	}
	started := n == r.Start.Node || !n.Contains(r.Start.Node)
	for _, child := range childrenBetween(n, from, to) {
		hasStart := child.Contains(r.Start.Node)
		hasEnd := child.Contains(r.End.Node)
		started = started || hasStart
		if (hasStart || hasEnd) && !r.parts(child, yield) {
			return false
		}
		if started && !hasStart && !hasEnd && !yield(child) {
			return false
		}
		if hasEnd {
			break
		}
	}
	return true
}

func childrenBetween(n *dom.Node, from, to int) (children []*dom.Node) {
	for i, child := 0, n.FirstChild(); i < to && child != nil; i, child = i+1, child.NextSibling() {
		if i >= from {
			children = append(children, child)
		}
	}
	return children
}

// CommonAncestor returns the deepest node that contains both ends.
func (r *Range) CommonAncestor() *dom.Node {
	n := r.Start.Node
	for !n.Contains(r.End.Node) {
		n = n.Parent()
	}
	return n
}
