package dom_test

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/dom"
)

func TestAssignTakesNodesFromOtherSlots(t *testing.T) {
	d, _ := dom.ParseUnsafe(nil, `<div><template shadowrootmode=open shadowrootslotassignment=manual>`+
		`<slot></slot><slot></slot></template><a></a><b></b></div>`)
	host := d.Body().FirstChild()
	slots := slices.Collect(host.ShadowRoot().Children())
	children := slices.Collect(host.Children())
	slots[0].Assign(children)

	var signalled []*dom.Node
	d.Watch(func(c dom.Change) { signalled = append(signalled, c.Target) })
	slots[1].Assign(children[:1])
	if !slices.Equal(slots[0].AssignedNodes(), children[1:]) || children[0].AssignedSlot() != slots[1] {
		t.Error("the first child has not moved to the second slot")
	}
	if !slices.Equal(signalled, slots) {
		t.Errorf("%d slots were signalled, want both in tree order", len(signalled))
	}
}
