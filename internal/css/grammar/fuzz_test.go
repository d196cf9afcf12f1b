package grammar_test

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
)

// A page gives a grammar of its own when it registers a property.
func FuzzSyntax(f *testing.F) {
	f.Add("[ a | <length [0,∞]> ]#{1,3} && f( <number>+ )?", "1px, a f(1 2)")
	f.Add("a || [ b? c* ]! / <'color'>", "c / red")
	f.Fuzz(func(_ *testing.T, syntax, text string) { property.Matches(syntax, text) })
}

func FuzzValue(f *testing.F) {
	all := slices.Collect(property.All())
	for i, text := range []string{
		"calc(1px + 2 * min(3em, 4%))", `url(a) "b\"" #fff`, "[a] repeat(2, 1fr) / auto", "var(--a, {b})",
		"linear-gradient(to top, rgb(0 0 0 / 50%), red 1e3px)",
	} {
		f.Add(uint(i), text)
	}
	f.Fuzz(func(t *testing.T, which uint, text string) {
		_, wellFormed := grammar.ParseValue(text)
		for _, name := range []string{all[which%uint(len(all))].Name, "background", "grid", "font", "width"} {
			if property.Supports(name, text) && !wellFormed {
				t.Errorf("%s takes %q, which is not well formed", name, text)
			}
		}
	})
}
