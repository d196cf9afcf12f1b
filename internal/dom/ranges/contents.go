package ranges

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/live"
)

// String returns the text in the range.
//
// https://dom.spec.whatwg.org/#dom-range-stringifier
func (r *Range) String() string {
	var text strings.Builder
	for n := range r.Parts() {
		if n.Type() == dom.TextNode {
			text.WriteString(r.TextIn(n))
		} else if n.IsElement() {
			text.WriteString(n.TextContent())
		}
	}
	return text.String()
}

// TextIn returns what the range has of a text node.
func (r *Range) TextIn(n *dom.Node) string {
	part := r.Within(n)
	data, _ := chardata.Substring(n, part.Start.Offset, part.End.Offset-part.Start.Offset)
	return data
}

// Within returns the part of the range that is inside a node.
func (r *Range) Within(n *dom.Node) *Range {
	part := &Range{Start: Point{n, 0}, End: Point{n, Length(n)}}
	if n.Contains(r.Start.Node) {
		part.Start = r.Start
	}
	if n.Contains(r.End.Node) {
		part.End = r.End
	}
	return part
}

// A cut is how a range divides the children of a node that contains it.
type cut struct {
	first, last *dom.Node // those that are partly in the range, or nil
	contained   []*dom.Node
	gap         Point // what is left of the range once its content is gone
}

func (r *Range) cut(parent *dom.Node) cut {
	children := slices.Collect(parent.Children())
	holding := func(p Point) int {
		n := p.Node
		for n != nil && n.Parent() != parent {
			n = n.Parent()
		}
		return slices.Index(children, n)
	}
	var c cut
	from := r.Start.Offset
	to := r.End.Offset
	if i := holding(r.Start); i >= 0 {
		c.first = children[i]
		from = i + 1
	}
	if i := holding(r.End); i >= 0 {
		c.last = children[i]
		to = i
	}
	// The listeners of a frame that is removed may have changed the tree meanwhile.
	to = min(to, len(children))
	from = min(from, to)
	c.contained = children[from:to]
	c.gap = Point{parent, from}
	return c
}

// An operation is what becomes of a range's content.
type operation struct{ keeps, removes bool }

// Clone returns a fragment with a copy of the content.
//
// https://dom.spec.whatwg.org/#concept-range-clone
func (r *Range) Clone() (*dom.Node, error) { return r.take(operation{keeps: true}) }

// Extract moves the content into a fragment.
//
// https://dom.spec.whatwg.org/#concept-range-extract
func (r *Range) Extract() (*dom.Node, error) { return r.take(operation{keeps: true, removes: true}) }

// Delete removes the content.
//
// https://dom.spec.whatwg.org/#dom-range-deletecontents
func (r *Range) Delete() { _, _ = r.take(operation{removes: true}) } // only keeping a doctype fails

func (r *Range) take(op operation) (*dom.Node, error) {
	common := r.CommonAncestor()
	fragment := common.Document().CreateFragment()
	if r.Collapsed() {
		return fragment, nil
	}
	if common.IsCharacterData() {
		return fragment, r.Within(common).takeData(op, fragment)
	}
	c := r.cut(common)
	if op.keeps && slices.ContainsFunc(c.contained, func(n *dom.Node) bool { return n.Type() == dom.DoctypeNode }) {
		return nil, dom.Errorf("HierarchyRequestError", "a doctype cannot go into a fragment")
	}
	whole := r.Within(common)
	if op.removes {
		r.moveTo(c.gap, c.gap)
	}
	return fragment, whole.takeChildren(op, c, fragment)
}

func (r *Range) takeChildren(op operation, c cut, into *dom.Node) error {
	err := r.takePart(op, c.first, into)
	for _, n := range c.contained {
		switch {
		case !op.keeps:
			n.Remove()
		case op.removes:
			err = cmp.Or(err, into.AppendChild(n))
		default:
			err = cmp.Or(err, into.AppendChild(n.Document().Clone(n, true)))
		}
	}
	return cmp.Or(err, r.takePart(op, c.last, into))
}

// takePart takes what the range has of a node, which may be nil, and puts a copy of that node around it.
func (r *Range) takePart(op operation, n, into *dom.Node) error {
	if n == nil {
		return nil
	}
	part := r.Within(n)
	if n.IsCharacterData() {
		return part.takeData(op, into)
	}
	if op.keeps {
		clone := n.Document().Clone(n, false)
		if err := into.AppendChild(clone); err != nil {
			return err
		}
		into = clone
	}
	return part.takeChildren(op, part.cut(n), into)
}

func (r *Range) takeData(op operation, into *dom.Node) error {
	n := r.Start.Node
	count := r.End.Offset - r.Start.Offset
	text, err := chardata.Substring(n, r.Start.Offset, count)
	if err == nil && op.keeps {
		clone := n.Document().Clone(n, false)
		clone.SetTextContent(text)
		err = into.AppendChild(clone)
	}
	if err == nil && op.removes {
		err = n.ReplaceData(r.Start.Offset, count, "")
	}
	return err
}

// Insert puts a node at the start.
//
// https://dom.spec.whatwg.org/#concept-range-insert
func (r *Range) Insert(n *dom.Node) error {
	start := r.Start.Node
	inText := start.Type() == dom.TextNode
	if start == n || start.IsCharacterData() && (!inText || start.Parent() == nil) {
		return dom.Errorf("HierarchyRequestError", "the node cannot go where the range starts")
	}
	parent := start.Parent()
	before := start
	if !inText {
		parent = start
		before = live.Children(start, nil).Item(r.Start.Offset)
	}
	err := parent.CheckInsertion(n, before)
	if err == nil && inText {
		before, err = start.SplitText(r.Start.Offset)
	}
	if err != nil {
		return err
	}
	if before == n {
		before = n.NextSibling()
	}
	if err := parent.InsertBefore(n, before); err != nil || !r.Collapsed() {
		return err
	}
	if before != nil && before.Parent() == parent {
		return r.SetEnd(Before(before))
	}
	return r.SetEnd(Point{parent, Length(parent)})
}

// Surround moves the content into a node, which takes its place.
//
// https://dom.spec.whatwg.org/#dom-range-surroundcontents
func (r *Range) Surround(parent *dom.Node) error {
	holder := func(p Point) *dom.Node {
		if p.Node.Type() == dom.TextNode {
			return p.Node.Parent()
		}
		return p.Node
	}
	if holder(r.Start) != holder(r.End) {
		return dom.Errorf("InvalidStateError", "the range has only a part of a node that is not text")
	}
	if t := parent.Type(); t == dom.DocumentNode || t == dom.DoctypeNode || t == dom.FragmentNode {
		return dom.Errorf("InvalidNodeTypeError", "this type of node cannot surround a range")
	}
	contents, err := r.Extract()
	if err != nil {
		return err
	}
	if err := cmp.Or(parent.ReplaceChildren(nil), r.Insert(parent)); err != nil {
		return err
	}
	if err := parent.AppendChild(contents); err != nil {
		return err
	}
	return r.Select(Before(parent), After(parent))
}
