package scripting

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/internal/css/style"
)

func TestChoosingAnImage(t *testing.T) {
	for _, test := range []struct{ src, srcset, sizes, want string }{
		{"a", "", "", "a"},
		{"a", "b 2x", "", "a"},
		{"a", "b 1x, c 2x", "", "b"},
		{"", "b 3x,c 2x", "", "c"},
		{"a", "b 100w, c 200w", "", "c"},
		{"a", "b 400w, c 800w, d 1600w", "", "c"},
		{"a", "b 400w, c 800w", "(min-width: 900px) 100vw, 50vw", "b"},
		{"a", "b 400w, c 800w", "(min-width: 700px) calc(50vw + 1px), 50vw", "c"},
		{"", "b?x=1,2, c 2x", "", "b?x=1,2"},
		{"a", "b 1y, c -1x, ,", "", "a"},
	} {
		got := chooseImage(test.src, test.srcset, test.sizes, style.Viewport{Width: 800, Height: 600})
		if got.ref != test.want {
			t.Errorf("%+v: got %q", test, got.ref)
		}
	}
}

func TestParsingARefresh(t *testing.T) {
	for _, test := range []struct {
		content string
		after   time.Duration
		ref     string
		ok      bool
	}{
		{"5", 5 * time.Second, "", true},
		{" 1.9 ; URL = 'a b'c", time.Second, "a b", true},
		{".5,a", 0, "a", true},
		{"1a", 0, "", false},
		{"-1", 0, "", false},
		{"", 0, "", false},
	} {
		if after, ref, ok := parseRefresh(test.content); after != test.after || ref != test.ref || ok != test.ok {
			t.Errorf("%+v: got %v, %q, %v", test, after, ref, ok)
		}
	}
}

func TestImportMapsMerge(t *testing.T) {
	const base = "http://localhost/"
	m := importMap{resolved: map[string]map[string]bool{}}
	add := func(text string) {
		if err := m.AddImportMap(text, base); err != nil {
			t.Fatal(err)
		}
	}
	add(`{"imports": {"a": "/1.js", "lib/": "/lib/", "no": null}, "scopes": {"/old/": {"a": "/0.js"}}}`)
	_, _ = m.Resolve("/used.js", base)
	add(`{"imports": {"a": "/2.js", "b": "/3.js", "/used.js": "/4.js"}}`)
	for _, test := range []struct{ specifier, referrer, want string }{
		{"a", "", base + "1.js"},
		{"a", "old/x.js", base + "0.js"},
		{"b", "old/x.js", base + "3.js"},
		{"/used.js", "", base + "used.js"},
		{"lib/x.js", "", base + "lib/x.js"},
		{"lib/../x.js", "", ""},
		{"no", "", ""},
		{"unknown", "", ""},
	} {
		if got, _ := m.Resolve(test.specifier, base+test.referrer); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
