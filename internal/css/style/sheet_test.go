package style_test

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/internal/css/values"
)

func TestSheetRecovery(t *testing.T) {
	testSheets(t, []sheetCase{
		{"a bad declaration", "p { nonsense; order: 1 }", "order", "1"},
		{"a bad selector spoils its list", "p { order: 1 } p, :nonsense { order: 2 }", "order", "1"},
		{"an unknown at-rule", "@what { p { order: 2 } } :where(p) { order: 1 }", "order", "1"},
		{"an unknown statement", "@what ever; p { order: 1 }", "order", "1"},
		{"a stray semicolon", "p { order: 1 }; p { order: 2 }", "order", "1"},
		{"a stray brace", "p { order: 1 } } p { order: 2 }", "order", "1"},
		{"the end closes a block", "@media all { p { order: 1", "order", "1"},
		{"the end closes a function", "p { order: calc(1 + 2", "order", "3"},
		{"a brace in a string", `p { content: "}"; order: 1 }`, "order", "1"},
		{"a brace in a comment", "p { /* } */ order: 1 }", "order", "1"},
		{"a brace in brackets", "p { order: 1; x: (}; order: 2) }", "order", "1"},
		{"a semicolon in a URL", "p { background: url(a;b); order: 1 }", "order", "1"},
		{"HTML comment marks", "<!-- p { order: 1 } -->", "order", "1"},
	})
}

func TestNestedAndConditionalRules(t *testing.T) {
	testSheets(t, []sheetCase{
		{"a descendant", "div { p { order: 1 } }", "order", "1"},
		{"ampersand", "p { &.a { order: 1 } &.c { order: 2 } }", "order", "1"},
		{"a combinator", "#before { + p { order: 1 } }", "order", "1"},
		{"the parent's specificity", "#parent { p { order: 1 } } .a.b { order: 2 }", "order", "1"},
		{"media in a rule", "p { @media (width > 1px) { order: 1 } }", "order", "1"},
		{"media that fails", "@media print { p { order: 1 } }", "order", "0"},
		{"supports", "@supports (display: grid) and (not (x-y: z)) { p { order: 1 } }", "order", "1"},
		{"supports that fails", "@supports (x-y: z) { p { order: 1 } }", "order", "0"},
	})
}

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		value     string
		separator byte
		want      []string
	}{
		{"", ',', nil},
		{" a , b ", ',', []string{"a", "b"}},
		{"f(a, b), [c, d]", ',', []string{"f(a, b)", "[c, d]"}},
		{`"a,\",b", c`, ',', []string{`"a,\",b"`, "c"}},
		{"a\n\tb  c(d e)", ' ', []string{"a", "b", "c(d e)"}},
	} {
		if got := values.Split(c.value, c.separator); !slices.Equal(got, c.want) {
			t.Errorf("values.Split(%q) = %q, want %q", c.value, got, c.want)
		}
	}
}
