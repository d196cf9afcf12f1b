package dom

import "slices"

// AssignedSlot returns the slot that shows n, or nil.
//
// https://dom.spec.whatwg.org/#find-a-slot
func (n *Node) AssignedSlot() *Node {
	if n.parent == nil || n.parent.ShadowRoot() == nil || !n.isSlottable() {
		return nil
	}
	root := n.parent.inner
	if !root.Shadow().ManualSlots {
		return root.slotNamed(n.Attr("slot"))
	}
	if slot := manualSlots.Peek(n); slot != nil && root.Contains(*slot) {
		return *slot
	}
	return nil
}

func (n *Node) isSlottable() bool { return n.kind == ElementNode || n.kind == TextNode }

func (n *Node) slotNamed(name string) *Node {
	return Find(n.Descendants(), func(s *Node) bool { return s.Is("slot") && s.Attr("name") == name })
}

// AssignedNodes returns the nodes that a slot shows.
//
// https://dom.spec.whatwg.org/#find-slotables
func (n *Node) AssignedNodes() (nodes []*Node) {
	root := n.Root()
	if root.Shadow() == nil {
		return nil
	}
	if root.Shadow().ManualSlots {
		for _, assigned := range *manualNodes.Of(n) {
			if assigned.parent == root.outer {
				nodes = append(nodes, assigned)
			}
		}
		return nodes
	}
	name := n.Attr("name")
	if root.slotNamed(name) != n {
		return nil
	}
	for c := range root.outer.Children() {
		if c.isSlottable() && c.Attr("slot") == name {
			nodes = append(nodes, c)
		}
	}
	return nodes
}

var (
	manualSlots Key[*Node]   // of a slottable
	manualNodes Key[[]*Node] // of a slot
)

// Assign gives a slot its elements and text, and takes them from any other slot.
// They show only while they are children of the host of a shadow root with manual slots.
//
// https://html.spec.whatwg.org/multipage/scripting.html#dom-slot-assign
func (n *Node) Assign(nodes []*Node) {
	roots := []*Node{n.Root()}
	for _, node := range nodes {
		if former := *manualSlots.Of(node); former != nil && !slices.Contains(roots, former.Root()) {
			roots = append(roots, former.Root())
		}
	}
	var slots slotWatch
	for _, root := range roots {
		slots = append(slots, watchSlotsIn(root, nil)...)
	}
	own := manualNodes.Of(n)
	for _, node := range *own {
		*manualSlots.Of(node) = nil
	}
	*own = nil
	robbed := map[*Node]bool{}
	for _, node := range nodes {
		if slot := manualSlots.Of(node); *slot != n {
			robbed[*slot] = true
			*slot = n
			*own = append(*own, node)
		}
	}
	delete(robbed, nil)
	for slot := range robbed { // each changes only itself, so the order does not show
		kept := manualNodes.Of(slot)
		*kept = slices.DeleteFunc(*kept, func(node *Node) bool { return *manualSlots.Of(node) != slot })
	}
	slots.signalChanges()
}

// signalOwnSlot signals the slot whose content changes when n comes or goes:
// the one that it is assigned to, or the one whose fallback it is.
func (n *Node) signalOwnSlot() {
	slot := n.AssignedSlot()
	if p := n.parent; slot == nil && p.Is("slot") && p.Root().Shadow() != nil && len(p.AssignedNodes()) == 0 {
		slot = p
	}
	if slot != nil {
		n.doc.changed(Change{Kind: SlotChanged, Target: slot})
	}
}

// A slotWatch remembers assignments across a change that may move nodes between slots.
type slotWatch []assignment

type assignment struct {
	slot  *Node
	nodes []*Node
}

// watchSlots prepares for subtree to enter or leave n, if it has slots that matter there. Those can take nodes only
// from slots of their own names, and of any that they are about to be given.
func (n *Node) watchSlots(subtree *Node, newNames ...string) slotWatch {
	if !subtree.Is("slot") && subtree.first == nil {
		return nil
	}
	root := n.Root()
	if root.Shadow() == nil {
		return nil
	}
	own := watchSlotsIn(subtree, nil)
	if own == nil {
		return nil
	}
	names := map[string]bool{}
	for _, a := range own {
		names[a.slot.Attr("name")] = true
	}
	for _, name := range newNames {
		names[name] = true
	}
	return append(watchSlotsIn(root, names), own...)
}

// watchSlotsIn watches the slots that have one of some names, or all if that is nil.
func watchSlotsIn(root *Node, names map[string]bool) (w slotWatch) {
	for n := root; n != nil; n = n.Following(root) {
		if n.Is("slot") && (names == nil || names[n.Attr("name")]) {
			w = append(w, assignment{n, n.AssignedNodes()})
		}
	}
	return w
}

// signalMove signals the slots that a host's child has left and entered, in tree order.
func (n *Node) signalMove(from, to string) {
	root := n.parent.ShadowRoot()
	if root == nil || root.Shadow().ManualSlots || from == to {
		return
	}
	names := []string{from, to}
	for slot := range root.Descendants() {
		if i := slices.Index(names, slot.Attr("name")); i >= 0 && slot.Is("slot") {
			names = slices.Delete(names, i, i+1)
			n.doc.changed(Change{Kind: SlotChanged, Target: slot})
		}
	}
}

// https://dom.spec.whatwg.org/#assign-slotables
func (w slotWatch) signalChanges() {
	for _, a := range w {
		if !slices.Equal(a.nodes, a.slot.AssignedNodes()) {
			a.slot.doc.changed(Change{Kind: SlotChanged, Target: a.slot})
		}
	}
}
