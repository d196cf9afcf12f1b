package live

import (
	"slices"
	"sort"

	"github.com/loopsim/loopsim/dom"
)

// An index has each node that a list's search would visit, and follows the changes to the tree. So it can tell what a
// search would find, and after how many steps, without making one.
//
// It is a gap buffer: a change takes as long as it is far from the last one.
type index struct {
	list *Collection
	// The nodes before the gap are in tree order, and those after it in reverse.
	before, after side
}

// A side is a stack of nodes, each with a tally of the matches up to and including it.
type side []entry

type entry struct {
	node *dom.Node
	tally
}

// A tally counts matches by rank, from -1 to 1.
type tally [3]int32

func (t tally) plus(other tally) tally {
	return tally{t[0] + other[0], t[1] + other[1], t[2] + other[2]}
}

func (t tally) minus(other tally) tally {
	return tally{t[0] - other[0], t[1] - other[1], t[2] - other[2]}
}

// upTo returns the tally of the first n entries.
func (s side) upTo(n int) tally {
	if n == 0 {
		return tally{}
	}
	return s[n-1].tally
}

func (s side) total() tally { return s.upTo(len(s)) }

func (s *side) push(e entry) { *s = append(*s, entry{e.node, s.total().plus(e.tally)}) }

// pop returns the top entry with a tally of itself alone.
func (s *side) pop() entry {
	last := len(*s) - 1
	e := entry{(*s)[last].node, s.total().minus(s.upTo(last))}
	*s = slices.Delete(*s, last, last+1)
	return e
}

// holds reports whether a node is so many places below the top.
func (s side) holds(n *dom.Node, depth int) bool {
	return depth < len(s) && s[len(s)-1-depth].node == n
}

// find returns the place of the entry that brings a rank's tally to a count.
func (s side) find(rank int, count int32) int {
	return sort.Search(len(s), func(i int) bool { return s[i].tally[rank] >= count })
}

// newIndex returns nil if there are more nodes than a limit.
func newIndex(c *Collection, limit int) *index {
	x := &index{list: c}
	for n := c.following(c.root); n != nil; n = c.following(n) {
		if x.size() == limit {
			return nil
		}
		x.add(n)
	}
	return x
}

func (x *index) add(n *dom.Node) {
	e := entry{node: n}
	if x.list.matches(n) {
		e.tally[1+x.list.rankOf(n)] = 1
	}
	x.before.push(e)
}

// size returns the steps of a whole search.
func (x *index) size() int { return len(x.before) + len(x.after) }

func (x *index) matches() int {
	all := x.before.total().plus(x.after.total())
	return int(all[0] + all[1] + all[2])
}

// item returns a match that exists, and the step at which a search finds it.
func (x *index) item(i int) (n *dom.Node, step int) {
	all := x.before.total().plus(x.after.total())
	rank := 0
	earlier := int32(i)
	for ; earlier >= all[rank]; rank++ {
		earlier -= all[rank]
	}
	if earlier < x.before.total()[rank] {
		at := x.before.find(rank, earlier+1)
		return x.before[at].node, at + 1
	}
	at := x.after.find(rank, all[rank]-earlier)
	return x.after[at].node, x.size() - at
}

// nodes returns all matches, in order.
func (x *index) nodes() []*dom.Node {
	nodes := make([]*dom.Node, 0, x.matches())
	for rank := range len(tally{}) {
		for i, e := range x.before {
			if e.tally[rank] > x.before.upTo(i)[rank] {
				nodes = append(nodes, e.node)
			}
		}
		for i, e := range slices.Backward(x.after) {
			if e.tally[rank] > x.after.upTo(i)[rank] {
				nodes = append(nodes, e.node)
			}
		}
	}
	return nodes
}

// seek moves the gap to just before a node, or to the end if that is nil. It returns how far that was.
func (x *index) seek(n *dom.Node) (distance int) {
	if n == nil {
		distance = len(x.after)
	}
	for n != nil && distance < x.size() && !x.after.holds(n, distance) {
		distance++
		if x.before.holds(n, distance-1) {
			for range distance {
				x.after.push(x.before.pop())
			}
			return distance
		}
	}
	for range min(distance, len(x.after)) {
		x.before.push(x.after.pop())
	}
	return distance
}

// follow takes in a change to a child of parent, and returns the work that it took.
func (x *index) follow(kind dom.ChangeKind, parent, child *dom.Node) (work int) {
	c := x.list
	if !c.looksInside(parent) {
		return 0
	}
	size := x.size()
	switch kind {
	case dom.Inserted:
		next := c.after(child)
		work = x.seek(next)
		for n := child; n != next; n = c.following(n) {
			x.add(n)
		}
	case dom.Removed:
		work = x.seek(child)
		for len(x.after) > 0 && child.Contains(x.after[len(x.after)-1].node) {
			x.after.pop()
		}
	default:
		work = x.seek(child)
		x.add(x.after.pop().node)
	}
	return work + max(size-x.size(), x.size()-size)
}
