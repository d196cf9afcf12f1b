// Package live has the lists of nodes that follow the changes to a tree.
package live

import (
	"iter"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Collection is a live list of the nodes below a root. It keeps the nodes
// that it has found until a change below the root could alter them. Browsers
// do the same, so a loop over it costs what it costs there. One that is searched
// again and again gets an [index], and its searches are then only counted.
//
// https://dom.spec.whatwg.org/#concept-collection
type Collection struct {
	owner      *dom.Node
	wholeTree  bool                 // whether the root is the owner's root, not the owner
	deep       bool                 // whether it lists descendant elements, not children
	enters     func(*dom.Node) bool // which elements a deep list looks inside; nil for all
	match      func(*dom.Node) bool // nil matches every node
	rank       func(*dom.Node) int  // what orders the nodes before tree order does, or nil
	attributes []string             // what match reads

	root     *dom.Node // with version and watcher, what found is valid for
	watcher  *watcher
	version  uint64
	count    int         // how many nodes have been found
	found    []*dom.Node // those, unless the index has them
	complete bool
	names    directory

	index  *index
	credit int // the steps of searches, less the work on the index
	price  int // the credit at which to try making one
}

// An index is tried at this much credit, and then may have this many times its size.
const minPrice, creditPerNode = 1024, 4

// Children returns a live list of the children for which match, which may be nil, is true.
// It must look only at a node's type and name.
func Children(n *dom.Node, match func(*dom.Node) bool) *Collection {
	return &Collection{owner: n, match: match}
}

// Elements returns a live list of the descendant elements for which match is true.
// It must look only at an element's name, and at the given attributes.
func Elements(n *dom.Node, match func(*dom.Node) bool, attributes ...string) *Collection {
	return &Collection{owner: n, deep: true, match: match, attributes: attributes}
}

// TreeElements is like [Elements] for the root of whichever tree n is in. Here match may look at other elements too.
func TreeElements(n *dom.Node, match func(*dom.Node) bool, attributes ...string) *Collection {
	c := Elements(n, match, attributes...)
	c.wholeTree = true
	return c
}

// ElementsWithin is like [Elements], but looks inside only the elements for which enters is true.
func ElementsWithin(n *dom.Node, enters, match func(*dom.Node) bool) *Collection {
	c := Elements(n, match)
	c.enters = enters
	return c
}

// Ranked puts the nodes of a new list in the order of their ranks, from -1 to 1, and returns it. A rank must not
// change while its node stays in place.
func (c *Collection) Ranked(rank func(*dom.Node) int) *Collection {
	c.rank = rank
	return c
}

// ByTagName returns a live list of the descendants with a qualified name, or all for "*".
//
// https://dom.spec.whatwg.org/#concept-getelementsbytagname
func ByTagName(n *dom.Node, name string) *Collection {
	named := func(e *dom.Node) bool { return name == "*" || e.Name().String() == naming.Fold(e, name) }
	return Shared(n, "tag "+name, Elements(n, named))
}

// ByClassName returns a live list of the descendants that have all of the classes.
//
// https://dom.spec.whatwg.org/#concept-getelementsbyclassname
func ByClassName(n *dom.Node, names string) *Collection {
	classes := infra.Fields(names)
	hasAll := func(e *dom.Node) bool {
		for _, class := range classes {
			if !e.HasClass(class) {
				return false
			}
		}
		return len(classes) > 0
	}
	return Shared(n, "class "+names, Elements(n, hasAll, "class"))
}

// maxShared bounds the lists that a node keeps, since a page can ask for any number of them.
const maxShared = 64

// Shared returns the list that n keeps under a name, which is fresh if it had none.
// Asking for a list again then needs no new search.
func Shared(n *dom.Node, name string, fresh *Collection) *Collection {
	lists := listsKey.Of(n)
	if known := lists.shared[name]; known != nil {
		return known
	}
	if lists.shared == nil || len(lists.shared) == maxShared {
		lists.shared = map[string]*Collection{}
	}
	lists.shared[name] = fresh
	return fresh
}

// All yields, in order, the nodes that are in the list now.
func (c *Collection) All() iter.Seq[*dom.Node] { return slices.Values(c.Nodes()) }

// Nodes returns the nodes that are in the list now. The slice must not be modified.
func (c *Collection) Nodes() []*dom.Node {
	c.search(math.MaxInt)
	if len(c.found) < c.count {
		c.found = c.index.nodes()
	}
	return slices.Clip(c.found)
}

// Len returns the number of nodes.
func (c *Collection) Len() int {
	if c.match == nil {
		return c.owner.ChildCount()
	}
	c.search(math.MaxInt)
	return c.count
}

// Item returns the node at an index, or nil.
func (c *Collection) Item(i int) *dom.Node {
	if c.match == nil && i == c.Len()-1 {
		return c.owner.LastChild()
	}
	c.search(i)
	switch {
	case i < 0 || i >= c.count:
		return nil
	case i < len(c.found):
		return c.found[i]
	}
	n, _ := c.index.item(i)
	return n
}

// Prefetch finds all the nodes now, in a search that a browser does not make, and so is not counted.
func (c *Collection) Prefetch() {
	c.refresh()
	searched := c.watcher.searched
	c.Len()
	c.watcher.searched = searched
}

// search goes on until it has found the node at an index, or all.
func (c *Collection) search(i int) {
	c.refresh()
	if c.rank != nil {
		i = math.MaxInt
	}
	if c.complete || i < c.count {
		return
	}
	steps := 0
	if c.index != nil {
		steps = c.skipTo(i)
	}
	for !c.complete && c.count <= i {
		steps += c.findNext()
	}
	c.watcher.searched += uint64(steps)
	c.credit += steps
}

// skipTo does with the index what a search would, and returns the steps of that.
func (c *Collection) skipTo(i int) (steps int) {
	var from, to int
	if c.count > 0 {
		_, from = c.index.item(c.count - 1)
	}
	if c.complete = i >= c.index.matches(); c.complete {
		c.count = c.index.matches()
		return c.index.size() - from
	}
	c.count = i + 1
	_, to = c.index.item(i)
	return to - from
}

// considerIndex makes an index once the searches have taken several times as long as that does.
func (c *Collection) considerIndex() {
	if c.index != nil || c.wholeTree || c.credit < max(c.price, minPrice) {
		return
	}
	if c.index = newIndex(c, c.credit/creditPerNode); c.index == nil {
		c.price = 2 * c.credit
		return
	}
	c.watcher.indexed = append(c.watcher.indexed, c)
}

// dropIndex leaves the list as it would be if it had never had one.
func (c *Collection) dropIndex() {
	if len(c.found) < c.count {
		all := c.index.nodes()
		c.found = all[:min(c.count, len(all))]
	}
	c.index = nil
	c.credit = 0
	c.price = 0
}

// refresh forgets what was found, if it may have changed.
func (c *Collection) refresh() {
	root := c.owner
	if c.wholeTree {
		root = root.Root()
	}
	lists := listsKey.Of(root)
	version := lists.children
	if c.deep {
		version = lists.elements
		for _, name := range c.attributes {
			version += lists.attributes[name]
		}
	}
	if c.root == root && c.version == version && c.watcher.document == root.Document() {
		return
	}
	if c.index != nil && c.watcher.document != root.Document() {
		c.watcher.dropIndices()
	}
	c.root = root
	c.version = version
	c.watcher = watcherOf(root.Document())
	c.count = 0
	c.found = nil
	c.complete = false
	c.names = directory{}
	if c.deep {
		c.watcher.listen(c.attributes)
	}
	c.considerIndex()
}

// findNext returns how many nodes it has looked at.
func (c *Collection) findNext() (steps int) {
	n := c.root
	if len(c.found) > 0 {
		n = c.found[len(c.found)-1]
	}
	for n = c.following(n); n != nil; n = c.following(n) {
		steps++
		if c.matches(n) {
			c.found = append(c.found, n)
			c.count++
			return steps
		}
	}
	c.complete = true
	if c.rank != nil {
		slices.SortStableFunc(c.found, func(a, b *dom.Node) int { return c.rank(a) - c.rank(b) })
	}
	return steps
}

func (c *Collection) matches(n *dom.Node) bool {
	return c.match == nil || (!c.deep || n.IsElement()) && c.match(n)
}

func (c *Collection) rankOf(n *dom.Node) int {
	if c.rank == nil {
		return 0
	}
	return c.rank(n)
}

// descendsInto reports whether a search that has come to a node goes on to its children.
func (c *Collection) descendsInto(n *dom.Node) bool {
	return n == c.root || c.deep && (c.enters == nil || c.enters(n))
}

// looksInside reports whether a search visits the children of a node, which may be nil.
func (c *Collection) looksInside(n *dom.Node) bool {
	for n != nil && n != c.root && c.descendsInto(n) {
		n = n.Parent()
	}
	return n == c.root
}

// following returns the node that a search visits after another, or nil.
func (c *Collection) following(n *dom.Node) *dom.Node {
	if n.FirstChild() != nil && c.descendsInto(n) {
		return n.FirstChild()
	}
	return c.after(n)
}

// after is [Collection.following] for the end of a node's subtree.
func (c *Collection) after(n *dom.Node) *dom.Node {
	for n != c.root && n.NextSibling() == nil {
		n = n.Parent()
	}
	if n == c.root {
		return nil
	}
	return n.NextSibling()
}
