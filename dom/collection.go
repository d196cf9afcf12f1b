package dom

import (
	"iter"
	"slices"
)

// A Collection is a live list of the nodes below a root. It keeps the nodes
// that it has found until a change below the root could alter them. Browsers
// do the same, so a loop over it costs what it costs there.
//
// https://dom.spec.whatwg.org/#concept-collection
type Collection struct {
	owner      *Node
	wholeTree  bool             // whether the root is the owner's root, not the owner
	deep       bool             // whether it lists descendant elements, not children
	enters     func(*Node) bool // which elements a deep list looks inside; nil for all
	match      func(*Node) bool // nil matches every node
	attributes []string         // what match reads

	root     *Node // with version, what found is valid for
	version  uint64
	found    []*Node
	complete bool
}

// ChildNodes returns a live list of the children for which match, which may be nil, is true.
// It must look only at a node's type and name.
func (n *Node) ChildNodes(match func(*Node) bool) *Collection {
	return &Collection{owner: n, match: match}
}

// Elements returns a live list of the descendant elements for which match is true.
// It may look at the elements below n, and at the given attributes of theirs.
func (n *Node) Elements(match func(*Node) bool, attributes ...string) *Collection {
	return &Collection{owner: n, deep: true, match: match, attributes: attributes}
}

// TreeElements is like [Node.Elements] for the root of whichever tree n is in.
func (n *Node) TreeElements(match func(*Node) bool, attributes ...string) *Collection {
	c := n.Elements(match, attributes...)
	c.wholeTree = true
	return c
}

// ElementsWithin is like [Node.Elements], but looks inside only the elements for which enters is true.
func (n *Node) ElementsWithin(enters, match func(*Node) bool) *Collection {
	c := n.Elements(match)
	c.enters = enters
	return c
}

// ElementsByTagName returns a live list of the descendants with a qualified name, or all for "*".
//
// https://dom.spec.whatwg.org/#concept-getelementsbytagname
func (n *Node) ElementsByTagName(name string) *Collection {
	named := func(e *Node) bool { return name == "*" || e.name.String() == e.FoldName(name) }
	return n.Shared("tag "+name, n.Elements(named))
}

// ElementsByClassName returns a live list of the descendants that have all of the classes.
//
// https://dom.spec.whatwg.org/#concept-getelementsbyclassname
func (n *Node) ElementsByClassName(names string) *Collection {
	classes := Fields(names)
	hasAll := func(e *Node) bool {
		for _, class := range classes {
			if !e.HasClass(class) {
				return false
			}
		}
		return len(classes) > 0
	}
	return n.Shared("class "+names, n.Elements(hasAll, "class"))
}

// maxShared bounds the lists that a node keeps, since a page can ask for any number of them.
const maxShared = 64

// Shared returns the list that n keeps under a name, which is fresh if it had none.
// Asking for a list again then needs no new search.
func (n *Node) Shared(name string, fresh *Collection) *Collection {
	lists := n.lists()
	if known := lists.shared[name]; known != nil {
		return known
	}
	if lists.shared == nil || len(lists.shared) == maxShared {
		lists.shared = map[string]*Collection{}
	}
	lists.shared[name] = fresh
	return fresh
}

// All yields, in tree order, the nodes that are in the list now.
func (c *Collection) All() iter.Seq[*Node] { return slices.Values(c.Nodes()) }

// Nodes returns the nodes that are in the list now. The slice must not be modified.
func (c *Collection) Nodes() []*Node {
	c.refresh()
	for !c.complete {
		c.findNext()
	}
	return slices.Clip(c.found)
}

// Len returns the number of nodes.
func (c *Collection) Len() int {
	if c.match == nil {
		return int(c.owner.children)
	}
	return len(c.Nodes())
}

// Item returns the node at an index, or nil.
func (c *Collection) Item(i int) *Node {
	if c.match == nil && i == c.Len()-1 {
		return c.owner.last
	}
	c.refresh()
	for !c.complete && len(c.found) <= i {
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
	lists := root.lists()
	version := lists.children
	if c.deep {
		version = lists.elements
		for _, name := range c.attributes {
			version += lists.attributes[name]
		}
	}
	if c.root == root && c.version == version {
		return
	}
	c.root = root
	c.version = version
	c.found = nil
	c.complete = false
	if c.deep {
		root.doc.listen(c.attributes)
	}
}

func (c *Collection) findNext() {
	n := c.root
	if len(c.found) > 0 {
		n = c.found[len(c.found)-1]
	}
	for n = c.following(n); n != nil; n = c.following(n) {
		c.root.doc.searched++
		if c.match == nil || (!c.deep || n.kind == ElementNode) && c.match(n) {
			c.found = append(c.found, n)
			return
		}
	}
	c.complete = true
}

func (c *Collection) following(n *Node) *Node {
	if n == c.root || c.deep && (c.enters == nil || c.enters(n)) {
		return n.Following(c.root)
	}
	for n != c.root && n.next == nil {
		n = n.parent
	}
	if n == c.root {
		return nil
	}
	return n.next
}

// nodeLists is what the root of live lists keeps: a count of each kind of change that can alter one.
type nodeLists struct {
	children   uint64            // any child came or went
	elements   uint64            // a descendant element came or went
	attributes map[string]uint64 // by local name, an attribute of a descendant changed
	shared     map[string]*Collection
}

var listsKey Key[nodeLists]

func (n *Node) lists() *nodeLists {
	n.hasLists = true
	return listsKey.Of(n)
}

// listen makes the document tell ancestors of changes to elements, and to some of their attributes.
func (d *Document) listen(attributes []string) {
	if d.listed == nil {
		d.listed = map[string]bool{}
	}
	for _, name := range attributes {
		d.listed[name] = true
	}
}

// outdateLists counts a change at the roots of the lists that it can alter.
func (d *Document) outdateLists(c Change) {
	switch c.Kind {
	case Inserted:
		d.outdateChildLists(c.Target.parent, c.Target)
	case Removed:
		d.outdateChildLists(c.Parent, c.Target)
	case Attributes:
		if !d.listed[c.Attribute.Local] {
			return
		}
		for lists := range c.Target.listsAbove() {
			if lists.attributes == nil {
				lists.attributes = map[string]uint64{}
			}
			lists.attributes[c.Attribute.Local]++
		}
	case Adopted:
		// The new document has yet to hear which changes these lists listen for.
		for n := range c.Target.ShadowIncluding() {
			if n.hasLists {
				n.lists().elements++
			}
		}
	default:
	}
}

func (d *Document) outdateChildLists(parent, child *Node) {
	if parent.hasLists {
		parent.lists().children++
	}
	if child.kind == ElementNode && d.listed != nil {
		for lists := range parent.listsAbove() {
			lists.elements++
		}
	}
}

// listsAbove yields the lists of n and of its ancestors.
func (n *Node) listsAbove() iter.Seq[*nodeLists] {
	return func(yield func(*nodeLists) bool) {
		for ; n != nil; n = n.parent {
			if n.hasLists && !yield(n.lists()) {
				return
			}
		}
	}
}
