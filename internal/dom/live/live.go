// Package live has the lists of nodes that follow the changes to a tree.
package live

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Collection is a live list of the nodes below a root. It keeps the nodes
// that it has found until a change below the root could alter them. Browsers
// do the same, so a loop over it costs what it costs there.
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
	found    []*dom.Node
	complete bool
}

// Children returns a live list of the children for which match, which may be nil, is true.
// It must look only at a node's type and name.
func Children(n *dom.Node, match func(*dom.Node) bool) *Collection {
	return &Collection{owner: n, match: match}
}

// Elements returns a live list of the descendant elements for which match is true.
// It may look at the elements below n, and at the given attributes of theirs.
func Elements(n *dom.Node, match func(*dom.Node) bool, attributes ...string) *Collection {
	return &Collection{owner: n, deep: true, match: match, attributes: attributes}
}

// TreeElements is like [Elements] for the root of whichever tree n is in.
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

// Ranked puts the nodes of a new list in the order of their ranks, and returns it. Those must not change.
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
	c.refresh()
	for !c.complete {
		c.findNext()
	}
	return slices.Clip(c.found)
}

// Len returns the number of nodes.
func (c *Collection) Len() int {
	if c.match == nil {
		return c.owner.ChildCount()
	}
	return len(c.Nodes())
}

// Item returns the node at an index, or nil.
func (c *Collection) Item(i int) *dom.Node {
	if c.match == nil && i == c.Len()-1 {
		return c.owner.LastChild()
	}
	c.refresh()
	for !c.complete && (len(c.found) <= i || c.rank != nil) {
		c.findNext()
	}
	if i < 0 || i >= len(c.found) {
		return nil
	}
	return c.found[i]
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
	c.root = root
	c.version = version
	c.watcher = watcherOf(root.Document())
	c.found = nil
	c.complete = false
	if c.deep {
		c.watcher.listen(c.attributes)
	}
}

func (c *Collection) findNext() {
	n := c.root
	if len(c.found) > 0 {
		n = c.found[len(c.found)-1]
	}
	for n = c.following(n); n != nil; n = c.following(n) {
		c.watcher.searched++
		if c.match == nil || (!c.deep || n.Type() == dom.ElementNode) && c.match(n) {
			c.found = append(c.found, n)
			return
		}
	}
	c.complete = true
	if c.rank != nil {
		slices.SortStableFunc(c.found, func(a, b *dom.Node) int { return c.rank(a) - c.rank(b) })
	}
}

func (c *Collection) following(n *dom.Node) *dom.Node {
	if n == c.root || c.deep && (c.enters == nil || c.enters(n)) {
		return n.Following(c.root)
	}
	for n != c.root && n.NextSibling() == nil {
		n = n.Parent()
	}
	if n == c.root {
		return nil
	}
	return n.NextSibling()
}
