package dom_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/dom"
)

func expect(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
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

func TestSelectors(t *testing.T) {
	d := parse(
		t,
		`<!doctype html><div id=a lang=en-GB><p id=b class="x y">text</p><p id=c data-k="v-w"></p><i id=d></i><p id=e><b id=f></b></p></div>`,
	)
	for selector, want := range map[string]string{
		"p": "bce", "P.x.y": "b", "#a > *": "bcde", "p + p": "c", "p ~ p": "ce", "div b, i": "df", "body > p": "",
		"[data-k|=v]": "c", "[data-k='V-W' i]": "c", "[class~=y]": "b", "[data-k$=w]": "c", `#\62`: "b",
		"#a :nth-child(2n+1)": "bdf", "p:nth-last-of-type(2)": "c", "#a > :nth-child(-n + 2)": "bc",
		":nth-child(2 of p)": "c",
		"p:not(.x, :empty)":  "e", "p:has(> b)": "e", "p:has(+ i)": "c", ":is(i, b):only-child": "f", "i:lang(en)": "d",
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

// replay builds a page as a browser would, letting each script's text be written.
func replay(t testing.TB, source string, atScript func(*dom.Document, *dom.Node)) *dom.Document {
	t.Helper()
	d := dom.NewDocument(nil)
	p, err := dom.NewParser(d, source)
	for script := d.Node; err == nil && script != nil; {
		script, err = p.Next()
		if script != nil {
			atScript(d, script)
		}
	}
	if err != nil {
		t.Skip(err)
	}
	return d
}

func TestAScriptSeesOnlyWhatPrecedesIt(t *testing.T) {
	var seen []string
	replay(
		t,
		"<p>1<script>a</script>2<table><script>b</script><i>3<script>c</script></i></table>\r\n  <template><script>x</script></template><script>d</script>",
		func(d *dom.Document, script *dom.Node) {
			seen = append(seen, d.Body().TextContent())
			if script.TextContent() == "d" {
				expect(t, dom.Position{Line: 2, Column: 50}, script.Origin().Content())
			}
		},
	)
	expect(t, []string{"1a", "1a2b", "1a23cb", "1a23cb\n  d"}, seen)
}

func TestWrittenMarkupJoinsTheSource(t *testing.T) {
	d := dom.NewDocument(nil)
	p, _ := dom.NewParser(d, "<script></script>c</b>d")
	_, _ = p.Next()
	for text, want := range slices.All([][2]string{{"a<", "a&lt;"}, {"b>b", "a<b>b</b>"}}) {
		p.Write(want[0])
		if script, _, err := p.NextWritten(); script != nil || err != nil {
			t.Fatal(text, script, err)
		}
		expect(t, want[1], d.Body().InnerHTML())
	}
	_, _ = p.Next()
	expect(t, "a<b>bc</b>d", d.Body().InnerHTML())
}

func FuzzReplayBuildsWhatParseDoes(f *testing.F) {
	for _, seed := range []string{
		"<!doctype html><title>t</title><p a=1 onclick=x>one<script>1<2</script><b><i>two</b>three</i>",
		"<table>a<tr><td>b<script></script></td><div>c</div></table>",
		"<svg><![CDATA[<a>]]><title><g></g></title><script/></svg><br/>",
		"<select><option>a<option>b</select><template><tr></template><textarea><b></textarea><!--<i>-->",
		"<a><p>x<script></script></a>y",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		replayed := replay(t, source, func(*dom.Document, *dom.Node) {})
		expect(t, parse(t, source).InnerHTML(), replayed.InnerHTML())
	})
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
		nodes := append(
			slices.Collect(d.Descendants()), d.Node, d.CreateFragment(), d.CreateElement("i"),
			d.CreateElement("template"),
		)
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
				if n.IsConnected() != (n.Root() == d.Node) || n.ChildNodes(nil).Len() != len(children) ||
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

func TestOffsetsCountUTF16Units(t *testing.T) {
	text := dom.NewDocument(nil).CreateText("a🌠b")
	tail, _ := text.SplitText(2)
	expect(t, [][]uint16{{'a', 0xD83C}, {0xDF20, 'b'}}, [][]uint16{dom.UTF16(text.Data()), dom.UTF16(tail.Data())})
	expect(t, nil, text.ReplaceData(2, 0, tail.Data()))
	expect(t, "a🌠b", text.Data())
}
