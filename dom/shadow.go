package dom

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

// ShadowOptions are the settings of a shadow root.
type ShadowOptions struct{ Closed, DelegatesFocus bool }

var shadowOptions Key[ShadowOptions]

var shadowHosts = infra.Fields(`
	article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span`)

// AttachShadow gives an element a shadow root, and returns it.
//
// https://dom.spec.whatwg.org/#concept-attach-a-shadow-root
func (n *Node) AttachShadow(options ShadowOptions) (*Node, error) {
	if !n.IsHTML() || !markup.IsCustomName(n.name.Local) && !slices.Contains(shadowHosts, n.name.Local) {
		return nil, Errorf("NotSupportedError", "<%s> cannot have a shadow root", n.name)
	}
	if n.inner != nil {
		return nil, Errorf("NotSupportedError", "the element already has a shadow root")
	}
	n.inner = &Node{kind: FragmentNode, doc: n.doc, connected: n.connected, outer: n}
	*shadowOptions.Of(n.inner) = options
	n.doc.version++
	return n.inner, nil
}

// ShadowRoot returns the element's shadow root, open or closed, or nil.
func (n *Node) ShadowRoot() *Node {
	if n.inner == nil || n.Is("template") {
		return nil
	}
	return n.inner
}

// Shadow returns the settings of a shadow root, or nil if n is not one.
func (n *Node) Shadow() *ShadowOptions {
	if n.kind != FragmentNode {
		return nil
	}
	return shadowOptions.Peek(n)
}

// ShadowIncluding yields n and its descendants in shadow-including tree order.
func (n *Node) ShadowIncluding() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	for d := n; d != nil; d = d.Following(n) {
		if !yield(d) || d.ShadowRoot() != nil && !d.inner.walk(yield) {
			return false
		}
	}
	return true
}

// ParentOrHost returns the parent, or the host of a shadow root.
func (n *Node) ParentOrHost() *Node {
	if n.Shadow() != nil {
		return n.outer
	}
	return n.parent
}

// ShadowContains reports whether other is n or a shadow-including descendant of n.
func (n *Node) ShadowContains(other *Node) bool {
	for other != nil && other != n {
		other = other.ParentOrHost()
	}
	return other != nil
}

// Retarget returns what stands for a, seen from b: a, or the host that hides it.
//
// https://dom.spec.whatwg.org/#retarget
func Retarget(a, b Target) Target {
	from, _ := b.(*Node)
	for {
		node, ok := a.(*Node)
		if !ok {
			return a
		}
		root := node.Root()
		if root.Shadow() == nil || root.ShadowContains(from) {
			return a
		}
		a = root.outer
	}
}

// AssignedSlot returns the slot that shows n, or nil.
//
// https://dom.spec.whatwg.org/#find-a-slot
func (n *Node) AssignedSlot() *Node {
	if n.parent == nil || n.parent.ShadowRoot() == nil || n.kind != ElementNode && n.kind != TextNode {
		return nil
	}
	return n.parent.inner.slotNamed(n.Attr("slot"))
}

func (n *Node) slotNamed(name string) *Node {
	return Find(n.Descendants(), func(s *Node) bool { return s.Is("slot") && s.Attr("name") == name })
}

// AssignedNodes returns the nodes that a slot shows.
//
// https://dom.spec.whatwg.org/#find-slotables
func (n *Node) AssignedNodes() (nodes []*Node) {
	root := n.Root()
	name := n.Attr("name")
	if root.Shadow() == nil || root.slotNamed(name) != n {
		return nil
	}
	for c := range root.outer.Children() {
		if (c.kind == ElementNode || c.kind == TextNode) && c.Attr("slot") == name {
			nodes = append(nodes, c)
		}
	}
	return nodes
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

// watchSlots prepares for subtree to enter or leave n, if it has slots that matter there.
func (n *Node) watchSlots(subtree *Node) slotWatch {
	if !subtree.Is("slot") && subtree.first == nil {
		return nil
	}
	root := n.Root()
	if root.Shadow() == nil {
		return nil
	}
	if own := watchSlotsIn(subtree); own != nil {
		return append(watchSlotsIn(root), own...)
	}
	return nil
}

func watchSlotsIn(root *Node) (w slotWatch) {
	for n := root; n != nil; n = n.Following(root) {
		if n.Is("slot") {
			w = append(w, assignment{n, n.AssignedNodes()})
		}
	}
	return w
}

// https://dom.spec.whatwg.org/#assign-slotables
func (w slotWatch) signalChanges() {
	for _, a := range w {
		if !slices.Equal(a.nodes, a.slot.AssignedNodes()) {
			a.slot.doc.changed(Change{Kind: SlotChanged, Target: a.slot})
		}
	}
}
