package markup_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/internal/dom/markup"
)

func TestFormattingElementsKeepTheOrderOfTheirAttributes(t *testing.T) {
	const links = `<a rel="r" href="h">1</a><a href="h" rel="r">2</a>`
	tree, err := markup.Parse(links+`<p><b title="t" id="i">3<p>4`, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := html.Render(&got, tree); err != nil {
		t.Fatal(err)
	}
	want := links + `<p><b title="t" id="i">3</b></p><p><b title="t" id="i">4</b></p>`
	if !strings.Contains(got.String(), want) {
		t.Errorf("got %s, want %s", &got, want)
	}
}
