package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// https://dom.spec.whatwg.org/#interface-shadowroot
func declareShadowTrees(s *webidl.Set) {
	declareNode(s, "ShadowRoot", func(n node) bool { return n.Shadow() != nil }, func(c class[node]) {
		c.Get("host", func(n node) any { return n.Owner() })
		c.Get("mode", func(n node) any { return either(n.Shadow().Closed, "closed", "open") })
		c.Get("slotAssignment", func(n node) any { return either(n.Shadow().ManualSlots, "manual", "named") })
		c.Get("delegatesFocus", func(n node) any { return n.Shadow().DelegatesFocus })
		c.Get("clonable", func(n node) any { return n.Shadow().Clonable })
		c.Get("serializable", func(n node) any { return n.Shadow().Serializable })
	})
	extend(s, "Element", func(c class[node]) {
		c.Method("attachShadow", func(e node, a call) any {
			c.r.Check(c.r.window.Registry.CheckShadow(e))
			return must(elements.AttachShadow(e, shadowOptions(a.Arg(0))))(c.r)
		})
		c.Get("shadowRoot", func(e node) any {
			return nodeIf(e.ShadowRoot() != nil && !e.ShadowRoot().Shadow().Closed, e.ShadowRoot())
		})
	})
	extend(s, "Element Text", func(c class[node]) {
		c.Get("assignedSlot", func(n node) any {
			slot := n.AssignedSlot()
			return nodeIf(slot != nil && !slot.Root().Shadow().Closed, slot)
		})
	})

	// https://html.spec.whatwg.org/multipage/scripting.html#htmlslotelement
	extend(s, "HTMLSlotElement", func(c class[node]) {
		assigned := func(slot node, a call) []node {
			if a.Arg(0).Get("flatten").Bool() {
				return traversal.FlattenedNodes(slot)
			}
			return slot.AssignedNodes()
		}
		c.Method("assignedNodes", func(e node, a call) any { return webidl.List(c.r, assigned(e, a)) })
		c.Method("assignedElements", func(e node, a call) any {
			return webidl.List(c.r, slices.DeleteFunc(assigned(e, a), func(n node) bool { return !n.IsElement() }))
		})
		c.Action("assign", func(e node, a call) { e.Assign(sequences.Map(a.Args, c.r.node)) })
	})
}

func shadowOptions(init value) dom.ShadowOptions {
	return dom.ShadowOptions{
		Closed:         init.Get("mode").String() == "closed",
		DelegatesFocus: init.Get("delegatesFocus").Bool(),
		Clonable:       init.Get("clonable").Bool(),
		Serializable:   init.Get("serializable").Bool(),
		ManualSlots:    init.Get("slotAssignment").String() == "manual",
	}
}

// either returns the keyword that stands for a flag.
func either(flag bool, set, unset string) string {
	if flag {
		return set
	}
	return unset
}
