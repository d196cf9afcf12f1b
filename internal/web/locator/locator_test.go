package locator_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/web/locator"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

type page struct{ *layout.View }

func (p page) HasArea(e *dom.Node) bool      { return !p.Peek(e).Bounds().Empty() }
func (page) Content(*dom.Node) *dom.Document { return nil }

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// open loads the test's page, and returns a way to search it.
func open(t *testing.T) func(selector string) *locator.Search {
	t.Helper()
	w := windowtest.New(agent.Options{})
	t.Cleanup(w.Agent.Terminate)
	if err := cmp.Or(w.Loader.Load(read(t, "page.html")), w.Agent.RunUntil(time.Second)); err != nil {
		t.Fatal(err)
	}
	return func(selector string) *locator.Search {
		chain, err := locator.Parse(selector)
		if err != nil {
			t.Fatalf("%s: %v", selector, err)
		}
		return chain.Search(page{w.View}, w.Document)
	}
}

// The record is of Playwright 1.66 in Chromium. Where it has no public engine, as for label=, getBy's stood in.
func TestFindsWhatPlaywrightDoes(t *testing.T) {
	search := open(t)
	for line := range strings.Lines(read(t, "playwright.txt")) {
		selector, want, _ := strings.Cut(line, " =>")
		var ids []string
		for _, e := range search(selector).Found {
			ids = append(ids, cmp.Or(e.Attr("id"), e.Name().Local))
		}
		if got := strings.Join(ids, " "); got != strings.TrimSpace(want) {
			t.Errorf("%s finds %s, and not%s", selector, got, want)
		}
	}
}

func TestMissesSayWhatWasFound(t *testing.T) {
	search := open(t)
	for selector, want := range map[string]string{
		`#saev`:                      `; the nearest is #save`,
		`ul #item`:                   `; the nearest is .item`,
		`#list > li.done input`:      `; #list > li.done matches 1 element`,
		`#qqqqqq`:                    ``,
		`li >> nth=7`:                `; li matches 3 elements`,
		`form >> label="first name"`: `; form matches 1 element; the nearest is label="First name"`,
		`text=Resent orders`:         `; the nearest is text="Recent orders"`,
		`placeholder=Serch`:          `; the nearest is placeholder="Search"`,
		`role=button[name="Delete"]`: `; the nearest is role=button[name="Delete it"]`,
		`role=button[name="Home"]`:   `; the nearest is role=link[name="Home"]`,
		`role=link[name="Folded"]`:   `; the nearest is role=link[name="Folded"], which is hidden`,
		`role=heading[level=2]`:      `; the nearest is role=heading[name="Orders (3)"][level=1]`,
	} {
		if got := search(selector).Miss(); got != "no element matches the selector"+want {
			t.Errorf("%s: %s", selector, got)
		}
	}
	const want = `no element matches "main >> .iten"; main matches 1 element; the nearest is .item`
	if got := search("main >> .iten >> button").Miss(); got != want {
		t.Error(got)
	}
}
