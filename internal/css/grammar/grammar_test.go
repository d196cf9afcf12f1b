package grammar

import (
	"strings"
	"testing"
)

func TestMatches(t *testing.T) {
	for _, c := range []struct{ syntax, fits, misfits string }{
		{"a b | c", "a b;c", "a;b a;a c"},
		{"a || b || c", "c a;b", "a a;"},
		{"a && b? && c", "c a;b c a", "a b"},
		{"[ a? b? ]!", "a;a b", ";b a"},
		{"a{2,3}", "a a;a a a", "a;a a a a"},
		{"a#{1,2}", "a;a, a", "a a;a,;a, a, a"},
		{"f( a?, b?, c )", "f(c);f(a, c);F(a, b, c)", "f(, c);f(a c);f(a,, c)"},
		{"'[' <custom-ident>* ']' / 90deg", "[] / 90deg;[x y]/90deg", "[inherit] / 90deg;[] / 1deg"},
		{"<integer [1,∞]>", "1;calc(1 - 5)", "0;1.0;1px"},
		{"<length>", "0;2Q;1e3dvmin;max(1px, 2em * 3)", "1;1%;calc(1px + 1%);calc(1s);calc()"},
	} {
		for texts, want := range map[string]bool{c.fits: true, c.misfits: false} {
			for text := range strings.SplitSeq(texts, ";") {
				value, _ := ParseValue(text)
				if got := Parse(c.syntax).Matches(value, func(string) *Term { return nil }); got != want {
					t.Errorf("%q against %s: got %v", text, c.syntax, got)
				}
			}
		}
	}
}
