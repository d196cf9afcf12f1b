package dom

import "iter"

// A Collection is a live list of the nodes below a root. It remembers where it
// last looked, so that walking it by index takes linear time.
//
// https://dom.spec.whatwg.org/#concept-collection
type Collection struct {
	root    *Node
	deep    bool
	byState bool             // whether match depends on more than a node's type and name
	match   func(*Node) bool // nil matches every node

	doc     *Document // with version, what the cursor and the length are valid for
	version uint64
	cursor  *Node
	index   int
	length  int // -1 if unknown
}

// ChildNodes returns a live list of the children for which match, which may be nil, is true.
// It must look only at a node's type and name.
func (n *Node) ChildNodes(match func(*Node) bool) *Collection {
	return &Collection{root: n, match: match}
}

// Elements returns a live list of the descendant elements for which match is true.
func (n *Node) Elements(match func(*Node) bool) *Collection {
	return &Collection{root: n, deep: true, byState: true, match: func(e *Node) bool { return e.kind == ElementNode && match(e) }}
}

// ElementsByTagName returns a live list of the descendants with a qualified name, or all for "*".
//
// https://dom.spec.whatwg.org/#concept-getelementsbytagname
func (n *Node) ElementsByTagName(name string) *Collection {
	c := n.Elements(func(e *Node) bool { return name == "*" || e.name.String() == e.FoldName(name) })
	c.byState = false
	return c
}

// ElementsByClassName returns a live list of the descendants that have all of the classes.
//
// https://dom.spec.whatwg.org/#concept-getelementsbyclassname
func (n *Node) ElementsByClassName(names string) *Collection {
	classes := Fields(names)
	return n.Elements(func(e *Node) bool {
		for _, class := range classes {
			if !e.HasClass(class) {
				return false
			}
		}
		return len(classes) > 0
	})
}

// All yields the nodes in tree order.
func (c *Collection) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for n := c.after(c.root); n != nil && yield(n); {
			n = c.after(n)
		}
	}
}

// Len returns the number of nodes.
func (c *Collection) Len() int {
	if c.match == nil {
		return int(c.root.children)
	}
	if c.refresh(); c.length < 0 {
		c.length = 0
		for range c.All() {
			c.length++
		}
	}
	return c.length
}

// Item returns the node at an index, or nil.
func (c *Collection) Item(i int) *Node {
	c.refresh()
	if c.match == nil && i >= c.Len()-1 {
		if i >= c.Len() {
			return nil
		}
		c.cursor, c.index = c.root.last, i
	}
	if c.cursor == nil || i < c.index/2 {
		c.cursor, c.index = c.after(c.root), 0
	}
	for ; c.cursor != nil && c.index < i; c.index++ {
		c.cursor = c.after(c.cursor)
	}
	for ; c.cursor != nil && c.index > i; c.index-- {
		c.cursor = c.before(c.cursor)
	}
	return c.cursor
}

func (c *Collection) refresh() {
	doc, version := c.root.doc, c.root.doc.shape
	if c.byState {
		version = doc.version
	}
	if c.doc != doc || c.version != version {
		c.doc, c.version, c.cursor, c.length = doc, version, nil, -1
	}
}

func (c *Collection) after(n *Node) *Node {
	for {
		if c.root.doc.searched++; c.deep || n == c.root {
			n = n.Following(c.root)
		} else {
			n = n.next
		}
		if n == nil || c.match == nil || c.match(n) {
			return n
		}
	}
}

func (c *Collection) before(n *Node) *Node {
	for {
		if c.deep {
			n = n.Preceding()
		} else {
			n = n.prev
		}
		if n == nil || n == c.root {
			return nil
		} else if c.match == nil || c.match(n) {
			return n
		}
	}
}
