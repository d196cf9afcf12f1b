package editing

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/dom"
)

// An excerpt is the part of an element's content from one leaf to another. A leaf of nil stands for that end of it.
// Stops count from the start of an excerpt, so an edit keeps to one, whose leaves are too far off for it to touch.
type excerpt struct{ first, last *dom.Node }

// spareParagraphs is how many whole ones an excerpt has on each side of the selection. An edit or a motion reaches into
// the first, and looks at the second.
const spareParagraphs = 2

// About how long a flow takes to read, and its changes to lay out.
const (
	flowToil = 10 * time.Microsecond
	unitToil = 150 * time.Nanosecond
)

// readAll returns the flow of all that is in root.
func (ed *Editor) readAll(root *dom.Node) *flow {
	ed.excerpt = excerpt{}
	return ed.reread(root)
}

// readNearby returns the flow of the paragraphs around the selection, so that an edit takes no longer in a long text.
func (ed *Editor) readNearby(root *dom.Node) *flow {
	r := ed.selection.Range()
	for margin := ed.margin; ; margin *= 2 {
		ed.excerpt = excerpt{backwards.leaf(root, r.Start, margin), forwards.leaf(root, r.End, margin)}
		f := ed.reread(root)
		if f.hasBlockInInline {
			return ed.readAll(root) // an edit may move that inline element whole, however far it goes
		}
		from, to := ed.selected(f)
		// The outermost paragraphs may be cut short, and the selection's own ends after it.
		if (ed.excerpt.first == nil || countParagraphs(f.units[:from]) >= spareParagraphs+1) &&
			(ed.excerpt.last == nil || countParagraphs(f.units[to:]) >= spareParagraphs+2) {
			return f
		}
	}
}

// reread returns the flow of the excerpt that was read last, as it is now.
func (ed *Editor) reread(root *dom.Node) *flow {
	f := newFlow(ed.view, root, ed.excerpt, ed.lastSize+ed.lastSize/8)
	ed.lastSize = len(f.units)
	ed.loop.Toil(flowToil + time.Duration(len(f.units))*unitToil)
	return f
}

func countParagraphs(units []unit) (count int) {
	for _, u := range units {
		if u.endsParagraph() {
			count++
		}
	}
	return count
}

// A direction is a way through the tree.
type direction struct{ sibling, child func(*dom.Node) *dom.Node }

var (
	forwards  = direction{(*dom.Node).NextSibling, (*dom.Node).FirstChild}
	backwards = direction{(*dom.Node).PreviousSibling, (*dom.Node).LastChild}
)

// leaf returns the node without children that is count such nodes from a point, or nil if root ends before that.
func (d direction) leaf(root *dom.Node, from point, count int) *dom.Node {
	n := cmp.Or(childAt(from), from.Node.LastChild(), from.Node)
	for range count {
		n = around(n, root, func(outer *dom.Node) bool { return d.sibling(outer) != nil })
		if n == nil {
			return nil
		}
		for n = d.sibling(n); d.child(n) != nil; {
			n = d.child(n)
		}
	}
	return n
}

// pathTo returns the child of each of a node's ancestors that leads to it.
func pathTo(n *dom.Node) map[*dom.Node]*dom.Node {
	path := map[*dom.Node]*dom.Node{}
	for ; n != nil && n.Parent() != nil; n = n.Parent() {
		path[n.Parent()] = n
	}
	return path
}
