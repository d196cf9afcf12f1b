package dom_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
)

func TestLiveListsFollowRandomChanges(t *testing.T) {
	type watched struct {
		list *dom.Collection
		want func() []*dom.Node
	}
	hasClass := func(n *dom.Node) bool { return n.IsElement() && n.HasClass("a") }
	where := func(root *dom.Node, match func(*dom.Node) bool) []*dom.Node {
		return slices.DeleteFunc(slices.Collect(root.Descendants()), func(n *dom.Node) bool { return !match(n) })
	}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := parse(t, "<p class=a><b>text</b><i class=a><u></u></i></p><div><s></s>more</div>")
		other := parse(t, "<p>")
		nodes := append(slices.Collect(d.Body().Descendants()), d.Body(), other.Body())
		pick := func() *dom.Node { return nodes[random.IntN(len(nodes))] }
		var lists []watched
		for _, n := range nodes {
			lists = append(lists,
				watched{n.ChildNodes(nil), func() []*dom.Node { return slices.Collect(n.Children()) }},
				watched{n.ElementsByTagName("*"), func() []*dom.Node { return where(n, (*dom.Node).IsElement) }},
				watched{n.ElementsByClassName("a"), func() []*dom.Node { return where(n, hasClass) }},
				watched{n.TreeElements(hasClass, "class"), func() []*dom.Node { return where(n.Root(), hasClass) }},
			)
		}
		for range 500 {
			switch n := pick(); {
			case random.IntN(4) == 0:
				n.Remove()
			case random.IntN(2) == 0 && n.IsElement():
				n.SetAttr("class", []string{"a", "b"}[random.IntN(2)])
			default:
				_ = n.InsertBefore(pick(), n.FirstChild())
			}
			for range 5 {
				w := lists[random.IntN(len(lists))]
				want := append(w.want(), nil)
				i := random.IntN(len(want))
				if w.list.Item(i) != want[i] || random.IntN(2) == 0 && w.list.Len() != len(want)-1 {
					t.Fatalf("seed %d: a live list is stale", seed)
				}
			}
		}
	}
}

func TestALoopOverALiveListSearchesOnce(t *testing.T) {
	const items = 200
	for name, change := range map[string]func(e *dom.Node){
		"text":              func(e *dom.Node) { e.SetTextContent("x") },
		"another attribute": func(e *dom.Node) { e.SetAttr("style", "color: red") },
		"another tree": func(e *dom.Node) {
			_ = e.Document().Head().AppendChild(e.Document().CreateElement("meta"))
		},
	} {
		d := parse(t, strings.Repeat("<p class=a></p>", items))
		for i := 0; i < d.Body().ElementsByClassName("a").Len(); i++ {
			change(d.Body().ElementsByClassName("a").Item(i))
		}
		if d.Searched() != items {
			t.Errorf("a change to %s: looked at %d nodes, want %d", name, d.Searched(), items)
		}
	}
}
