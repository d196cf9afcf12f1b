package dom_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
)

func parse(t testing.TB, source string) *dom.Document {
	t.Helper()
	d, err := dom.Parse(nil, source)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSelectors(t *testing.T) {
	d := parse(t, `<!doctype html><div id=a lang=en-GB><p id=b class="x y">text</p><p id=c data-k="v-w"></p>`+
		`<i id=d></i><p id=e><b id=f></b></p></div>`)
	for selector, want := range map[string]string{
		"p": "bce", "P.x.y": "b", "#a > *": "bcde", "p + p": "c", "p ~ p": "ce", "div b, i": "df", "body > p": "",
		"[data-k|=v]": "c", "[data-k='V-W' i]": "c", "[class~=y]": "b", "[data-k$=w]": "c", `#\62`: "b",
		"#a :nth-child(2n+1)": "bdf", "p:nth-last-of-type(2)": "c", "#a > :nth-child(-n + 2)": "bc",
		":nth-child(2 of p)": "c", ":is(:unknown(a, b), i)": "d", ":where()": "",
		"p:not(.x, :empty)": "e", "p:has(> b)": "e", "p:has(+ i)": "c", ":is(i, b):only-child": "f", "i:lang(en)": "d",
		"p::before": "",
	} {
		found, err := d.QuerySelectorAll(selector)
		var got strings.Builder
		for _, n := range found {
			got.WriteString(n.Attr("id"))
		}
		if err != nil || got.String() != want {
			t.Errorf("%s matches %q (%v), want %q", selector, got.String(), err, want)
		}
	}
	for _, selector := range []string{
		"", "p >", "a,,b", "#1", ".", "[a=]", ":nope", "svg|a", ":nth-child(x)", "a)", strings.Repeat(":is(", 100),
	} {
		if _, err := dom.ParseSelector(selector); err == nil {
			t.Errorf("%q was accepted", selector)
		}
	}
}

func FuzzSelector(f *testing.F) {
	f.Add(`a > b:not(.c, [d="e" i]):nth-child(2n+1 of :has(~ f))`)
	f.Add(`:host(#\31 ) *|g`)
	d := parse(f, "<a><b class=c d=e></b><f></f></a>")
	f.Fuzz(func(t *testing.T, selector string) {
		if _, err := d.QuerySelectorAll(selector); err != nil {
			if e, ok := errors.AsType[*dom.Exception](err); !ok || e.Name != "SyntaxError" {
				t.Errorf("got %v, want a SyntaxError", err)
			}
		}
	})
}

func TestRandomMutationsKeepTheTreeWhole(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := parse(t, "<p id=x><b id=y>text</b></p>")
		nodes := slices.Collect(d.Descendants())
		nodes = append(nodes, d.Node, d.CreateFragment(), d.CreateElement("i"), d.CreateElement("template"))
		pick := func() *dom.Node { return nodes[random.IntN(len(nodes))] }
		for range 200 {
			switch parent := pick(); random.IntN(5) {
			case 0:
				_ = parent.InsertBefore(pick(), parent.LastChild())
			case 1:
				_ = parent.ReplaceChild(pick(), pick())
			case 2:
				_ = parent.ReplaceChildren(pick())
			case 3:
				_ = parent.AppendChild(pick())
			case 4:
				parent.Remove()
			}
			for _, n := range nodes {
				children := slices.Collect(n.Children())
				if n.IsConnected() != (n.Root() == d.Node) || n.ChildCount() != len(children) ||
					slices.ContainsFunc(children, func(c *dom.Node) bool { return c.Parent() != n }) {
					t.Fatalf("seed %d: %s has broken links", seed, n.NodeName())
				}
			}
			if d.ElementByID("x") != dom.Find(d.Descendants(), func(n *dom.Node) bool { return n.Attr("id") == "x" }) {
				t.Fatalf("seed %d: the index of ids is stale", seed)
			}
		}
	}
}

func TestTheFirstOfSeveralWithAnIDFollowsChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	d := parse(t, strings.Repeat("<div><p id=a></p></div>", 4))
	all := slices.Collect(d.Body().Descendants())
	for round := range 2000 {
		switch e := all[random.IntN(len(all))]; random.IntN(5) {
		case 0:
			e.SetAttr("id", []string{"a", "b"}[random.IntN(2)])
		case 1:
			e.Remove()
		case 2:
			_ = d.Body().MoveBefore(e, d.Body().FirstChild())
		default:
			_ = d.Body().AppendChild(e)
		}
		if d.ElementByID("a") != dom.Find(d.Descendants(), func(e *dom.Node) bool { return e.Attr("id") == "a" }) {
			t.Fatalf("round %d: not the first", round)
		}
	}
}
