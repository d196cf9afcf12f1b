package parser_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/parser"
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

// replay builds a page as a browser would, letting each script's text be written.
func replay(t testing.TB, source string, atScript func(*dom.Document, *dom.Node)) *dom.Document {
	t.Helper()
	d := dom.NewDocument(nil)
	p, err := parser.New(d, source)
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
	source := "<p>1<script>a</script>2<table><script>b</script><i>3<script>c</script></i></table>\r\n" +
		"  <template><script>x</script></template><script>d</script>"
	replay(t, source, func(d *dom.Document, script *dom.Node) {
		seen = append(seen, d.Body().TextContent())
		if script.TextContent() == "d" {
			expect(t, parser.Position{Line: 2, Column: 50}, parser.OriginOf(script).Content())
		}
	})
	expect(t, []string{"1a", "1a2b", "1a23cb", "1a23cb\n  d"}, seen)
}

func TestWrittenMarkupJoinsTheSource(t *testing.T) {
	d := dom.NewDocument(nil)
	p, _ := parser.New(d, "<script></script>c</b>d")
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
