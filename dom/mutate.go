package dom

import "slices"

// AppendChild adds node as the last child of n.
func (n *Node) AppendChild(node *Node) error { return n.InsertBefore(node, nil) }

// InsertBefore adds node to n before child, or last if child is nil.
//
// https://dom.spec.whatwg.org/#concept-node-pre-insert
func (n *Node) InsertBefore(node, child *Node) error {
	if err := n.ensureValidity(node, child, nil); err != nil {
		return err
	}
	if child == node {
		child = node.next
	}
	added, err := n.take(node, child)
	if len(added) > 0 {
		previous := n.before(child)
		n.insert(added, child)
		n.childrenChanged(added, nil, previous, child)
	}
	return err
}

// ReplaceChild puts node in the place of child.
//
// https://dom.spec.whatwg.org/#concept-node-replace
func (n *Node) ReplaceChild(node, child *Node) error {
	if err := n.ensureValidity(node, child, child); err != nil {
		return err
	}
	child.willBeRemoved(false)
	if child.parent != n {
		return errMovedByScript()
	}
	next := child.next
	if next == node {
		next = node.next
	}
	added, err := n.take(node, next)
	if err != nil {
		return err
	}
	var removed []*Node
	if child.parent == n {
		removed = []*Node{child}
		child.unlink()
	}
	previous := n.before(next)
	n.insert(added, next)
	n.childrenChanged(added, removed, previous, next)
	return nil
}

// ReplaceChildren makes node, which may be nil, the only content of n.
//
// https://dom.spec.whatwg.org/#concept-node-replace-all
func (n *Node) ReplaceChildren(node *Node) error {
	if node != nil {
		if err := n.ensureValidity(node, nil, nil); err != nil {
			return err
		}
	}
	n.willBeRemoved(true)
	var added []*Node
	if node != nil {
		var err error
		if added, err = n.take(node, nil); err != nil {
			return err
		}
	}
	removed := n.unlinkChildren()
	n.insert(added, nil)
	if len(added)+len(removed) > 0 {
		n.childrenChanged(added, removed, nil, nil)
	}
	return nil
}

// Remove takes n out of its parent, if it has one.
func (n *Node) Remove() {
	if n.parent != nil {
		_ = n.parent.RemoveChild(n) // it fails only if a listener has taken n out already
	}
}

// RemoveChild takes a child out of n.
//
// https://dom.spec.whatwg.org/#concept-node-pre-remove
func (n *Node) RemoveChild(child *Node) error {
	if child.parent != n {
		return Errorf("NotFoundError", "the node is not a child of this node")
	}
	child.willBeRemoved(false)
	if child.parent != n {
		return errMovedByScript()
	}
	previous := child.prev
	next := child.next
	child.unlink()
	n.childrenChanged(nil, []*Node{child}, previous, next)
	return nil
}

func (n *Node) willBeRemoved(childrenOnly bool) {
	if n.connected && n.doc.BeforeRemoval != nil {
		n.doc.BeforeRemoval(n, childrenOnly)
	}
}

func errMovedByScript() error {
	return Errorf("NotFoundError", "a script changed the tree while the node was being moved")
}

// Adopt takes node out of its parent and makes d its document.
//
// https://dom.spec.whatwg.org/#concept-node-adopt
func (d *Document) Adopt(node *Node) {
	node.Remove()
	old := node.doc
	if old == d {
		return
	}
	for n := range node.ShadowIncluding() {
		n.doc = d
		for _, a := range n.attrs {
			if a.node != nil {
				a.node.doc = d
			}
		}
		if content := n.Content(); content != nil {
			d.templateOwner().Adopt(content)
		}
	}
	d.changed(Change{Kind: Adopted, Target: node, Parent: old.Node})
}

// take frees node, or a fragment's children, for insertion into n before child.
func (n *Node) take(node, child *Node) ([]*Node, error) {
	wasConnected := node.connected
	nodes := []*Node{node}
	if node.kind == FragmentNode {
		nodes = node.unlinkChildren()
		if len(nodes) > 0 {
			node.childrenChanged(nil, nodes, nil, nil)
		}
	}
	for _, node := range nodes {
		n.doc.Adopt(node)
	}
	// BROWSERS: a frame that is removed runs its unload listeners, which can do anything to the tree.
	moved := func(node *Node) bool { return node.parent != nil || node.doc != n.doc || node.encloses(n) }
	if wasConnected && (slices.ContainsFunc(nodes, moved) || child != nil && child.parent != n) {
		return nil, errMovedByScript()
	}
	return nodes, nil
}

// MoveBefore is [Node.InsertBefore] within one tree, which disconnects nothing: the node keeps its state.
//
// https://dom.spec.whatwg.org/#move
func (n *Node) MoveBefore(node, child *Node) error {
	if child == node {
		child = node.next
	}
	switch {
	case n.shadowIncludingRoot() != node.shadowIncludingRoot():
		return hierarchyError("a node can only move within its tree")
	case node.encloses(n):
		return hierarchyError("the new child contains the parent")
	case child != nil && child.parent != n:
		return Errorf("NotFoundError", "the reference node is not a child of this node")
	case node.kind != ElementNode && !node.IsCharacterData():
		return hierarchyError("this type of node cannot move")
	}
	if err := n.ensureValidity(node, child, nil); err != nil {
		return err
	}
	moved := []*Node{node}
	left := Change{Kind: ChildList, Target: node.parent, Removed: moved, Previous: node.prev, Next: node.next}
	clear(n.doc.firsts)
	node.detach(true)
	previous := n.before(child)
	n.attach(node, child, true)
	n.doc.changed(left)
	n.doc.changed(Change{Kind: ChildList, Target: n, Added: moved, Previous: previous, Next: child})
	return nil
}

// insert links nodes into n before child, with observers suppressed.
//
// https://dom.spec.whatwg.org/#concept-node-insert
func (n *Node) insert(nodes []*Node, child *Node) {
	for _, node := range nodes {
		n.attach(node, child, false)
	}
}

func (n *Node) attach(node, child *Node, moving bool) {
	slots := n.watchSlots(node)
	node.parent = n
	node.prev = n.before(child)
	node.next = child
	*node.linkFromBefore(), *node.linkFromAfter() = node, node
	n.children++
	node.setConnected(n.connected)
	node.signalOwnSlot()
	slots.signalChanges()
	n.doc.changed(Change{Kind: Inserted, Target: node, Moving: moving})
}

// unlink removes n from its parent, with observers suppressed.
func (n *Node) unlink() { n.detach(false) }

func (n *Node) detach(moving bool) {
	parent := n.parent
	previous := n.prev
	n.signalOwnSlot()
	slots := parent.watchSlots(n)
	*n.linkFromBefore(), *n.linkFromAfter() = n.next, n.prev
	n.parent = nil
	n.prev = nil
	n.next = nil
	parent.children--
	if !moving {
		n.setConnected(false)
	}
	slots.signalChanges()
	n.doc.changed(Change{Kind: Removed, Target: n, Parent: parent, Previous: previous, Moving: moving})
}

func (n *Node) unlinkChildren() []*Node {
	removed := slices.AppendSeq(make([]*Node, 0, n.children), n.Children())
	for _, child := range removed {
		child.unlink()
	}
	return removed
}

// childrenChanged queues the tree mutation record, and then lets inserted scripts run.
func (n *Node) childrenChanged(added, removed []*Node, previous, next *Node) {
	n.doc.changed(Change{Kind: ChildList, Target: n, Added: added, Removed: removed, Previous: previous, Next: next})
	if n.connected {
		n.doc.changed(Change{Kind: Settled, Target: n, Added: added})
	}
}

func (n *Node) setConnected(connected bool) {
	if n.connected == connected {
		return
	}
	for d := range n.ShadowIncluding() {
		d.connected = connected
		if len(d.attrs) > 0 {
			d.doc.indexID(d.Attr("id"), d, connected)
		}
	}
}

// before returns the child that precedes child, where nil stands for the end.
func (n *Node) before(child *Node) *Node {
	if child == nil {
		return n.last
	}
	return child.prev
}

func (n *Node) linkFromBefore() **Node {
	if n.prev == nil {
		return &n.parent.first
	}
	return &n.prev.next
}

func (n *Node) linkFromAfter() **Node {
	if n.next == nil {
		return &n.parent.last
	}
	return &n.next.prev
}

// CheckInsertion returns the error that [Node.InsertBefore] would, and changes nothing.
func (n *Node) CheckInsertion(node, child *Node) error { return n.ensureValidity(node, child, nil) }

// ensureValidity checks that node may go into n before child, once replaced is gone.
//
// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
func (n *Node) ensureValidity(node, child, replaced *Node) error {
	switch {
	case n.kind != ElementNode && n.kind != DocumentNode && n.kind != FragmentNode:
		return hierarchyError("this type of node has no children")
	case node.encloses(n):
		return hierarchyError("the new child contains the parent")
	case child != nil && child.parent != n:
		return Errorf("NotFoundError", "the reference node is not a child of this node")
	case node.kind == DocumentNode || node.kind == AttributeNode || node.kind == DoctypeNode && n.kind != DocumentNode:
		return hierarchyError("this type of node cannot be a child here")
	case n.kind == DocumentNode && !n.fitsDocument(node, child, replaced):
		return hierarchyError("a document holds one doctype, then one element, and no text")
	}
	return nil
}

// encloses reports whether n is a host-including inclusive ancestor of other.
func (n *Node) encloses(other *Node) bool {
	if n.first == nil && n.inner == nil {
		return n == other
	}
	for other != nil && other != n {
		if other.parent != nil {
			other = other.parent
		} else {
			other = other.outer
		}
	}
	return other != nil
}

// fitsDocument checks the children that the document would have.
func (n *Node) fitsDocument(node, child, replaced *Node) bool {
	added := []*Node{node}
	if node.kind == FragmentNode {
		added = slices.Collect(node.Children())
	}
	children := slices.Collect(n.Children())
	at := len(children)
	if child != nil {
		at = slices.Index(children, child)
	}
	if replaced != nil {
		children = slices.Delete(children, at, at+1)
	}
	var doctype, element bool
	for _, c := range slices.Insert(children, at, added...) {
		if c.kind == TextNode || c.kind == ElementNode && element || c.kind == DoctypeNode && (doctype || element) {
			return false
		}
		doctype = doctype || c.kind == DoctypeNode
		element = element || c.kind == ElementNode
	}
	return true
}

func hierarchyError(message string) error { return &Exception{"HierarchyRequestError", message} }
