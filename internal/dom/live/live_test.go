package live_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
)

func TestLiveListsFollowRandomChanges(t *testing.T) {
	type watched struct {
		list *live.Collection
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
				watched{live.Children(n, nil), func() []*dom.Node { return slices.Collect(n.Children()) }},
				watched{live.ByTagName(n, "*"), func() []*dom.Node { return where(n, (*dom.Node).IsElement) }},
				watched{live.ByClassName(n, "a"), func() []*dom.Node { return where(n, hasClass) }},
				watched{live.TreeElements(n, hasClass, "class"), func() []*dom.Node {
					return where(n.Root(), hasClass)
				}},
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
		for i := 0; i < live.ByClassName(d.Body(), "a").Len(); i++ {
			change(live.ByClassName(d.Body(), "a").Item(i))
		}
		if *live.Searched(d) != items {
			t.Errorf("a change to %s: looked at %d nodes, want %d", name, *live.Searched(d), items)
		}
	}
}

func parse(t testing.TB, source string) *dom.Document {
	t.Helper()
	d, err := dom.Parse(nil, source)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAListFollowsItsRootThroughADocumentWithNoLists(t *testing.T) {
	home := parse(t, "<p></p>")
	p := home.Body().FirstChild()
	children := live.Children(p, nil)
	children.Nodes()
	_ = parse(t, "").Body().AppendChild(p)
	_ = p.SetInnerHTML("<b></b><i></i>")
	_ = home.Body().AppendChild(p)
	if got := len(children.Nodes()); got != 2 {
		t.Errorf("the list has %d nodes, want 2", got)
	}
}
