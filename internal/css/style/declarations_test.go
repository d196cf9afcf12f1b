package style_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/style"
)

func TestParseDeclarations(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{";; top : 1px ;", "top: 1px;"},
		{"TOP: 1px; --Name: A", "top: 1px; --Name: A;"},
		{"top: 1px; left: 2px; top: 3px", "left: 2px; top: 3px;"},
		{"top: 1px ! IMPORTANT; top: 2px", "top: 1px !important;"},
		{"top: 1px; top: 5", "top: 1px;"},
		{"top: NaNpx; left: undefinedpx; right:; wobble: 1", ""},
		{"margin: 1px/**/2px", "margin: 1px 2px;"},
		{`content: "a;b"`, `content: "a;b";`},
	} {
		if got := style.ParseDeclarations(c.text).String(); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestLookup(t *testing.T) {
	for _, c := range []struct{ block, property, want string }{
		{"margin: 1px 2px", "margin-left", "2px"},
		{"margin-top: 1px", "margin", ""},
		{"top: 1px; right: 2px; bottom: 1px; left: 2px", "inset", "1px 2px"},
		{"top: 1px; right: 2px; bottom: 3px; left: 2px", "inset", "1px 2px 3px"},
		{"row-gap: 1px; column-gap: 1px", "gap", "1px"},
	} {
		if got := style.ParseDeclarations(c.block).Lookup(c.property).Value; got != c.want {
			t.Errorf("%s of %q is %q, want %q", c.property, c.block, got, c.want)
		}
	}
}

func TestSet(t *testing.T) {
	for _, c := range []struct{ block, property, value, want string }{
		{"top: 1px; left: 2px", "top", "3px", "top: 3px; left: 2px;"},
		{"top: 1px; left: 2px", "top", "", "left: 2px;"},
		{"margin-top: 1px", "margin", "2px", "margin: 2px;"},
		{"inset: 1px", "top", "", "right: 1px; bottom: 1px; left: 1px;"},
	} {
		got := style.ParseDeclarations(c.block).Set(style.Declaration{Property: c.property, Value: c.value})
		if got.String() != c.want {
			t.Errorf("%q with %s: %q is %q, want %q", c.block, c.property, c.value, got, c.want)
		}
	}
}
