package dom_test

import (
	"math/rand/v2"
	"slices"
	"strings"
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
	d.Watch(func(c *dom.Change) { signalled = append(signalled, c.Target) })
	slots[1].Assign(children[:1])
	if !slices.Equal(slots[0].AssignedNodes(), children[1:]) || children[0].AssignedSlot() != slots[1] {
		t.Error("the first child has not moved to the second slot")
	}
	if !slices.Equal(signalled, slots) {
		t.Errorf("%d slots were signalled, want both in tree order", len(signalled))
	}
}

func TestJustTheSlotsThatChangeAreSignalled(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	d, _ := dom.ParseUnsafe(nil, "<div><template shadowrootmode=open>"+strings.Repeat("<slot></slot>", 4)+
		"</template><a></a><b></b><i></i></div>")
	host := d.Body().FirstChild()
	slots := slices.Collect(host.ShadowRoot().Children())
	children := slices.Collect(host.Children())
	signalled := map[*dom.Node]bool{}
	d.Watch(func(c *dom.Change) { signalled[c.Target] = signalled[c.Target] || c.Kind == dom.SlotChanged })
	for round := range 2000 {
		before := map[*dom.Node][]*dom.Node{}
		for _, slot := range slots {
			before[slot] = slot.AssignedNodes()
		}
		clear(signalled)
		name := []string{"", "a", "b"}[random.IntN(3)]
		switch slot := slots[random.IntN(len(slots))]; {
		case round%3 == 0:
			children[random.IntN(len(children))].SetAttr("slot", name)
		case round%3 == 1:
			slot.SetAttr("name", name)
		case slot.Parent() != nil:
			slot.Remove()
		default:
			_ = host.ShadowRoot().InsertBefore(slot, host.ShadowRoot().FirstChild())
		}
		for i, slot := range slots {
			if changed := !slices.Equal(before[slot], slot.AssignedNodes()); changed != signalled[slot] {
				t.Fatalf("round %d: slot %d has changed: %v, but was signalled: %v", round, i, changed, !changed)
			}
		}
	}
}
