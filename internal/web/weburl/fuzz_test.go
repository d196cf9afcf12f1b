package weburl

import (
	"slices"
	"testing"
)

func FuzzQuery(f *testing.F) {
	f.Add("a=1&b=%zz+%E2%82&&=~*&%EF%BB%BFc")
	f.Add("?=%3F&#")
	f.Fuzz(func(t *testing.T, query string) {
		pairs := ParseQuery(query)
		u := New("https://a.example/#end")
		for _, pair := range pairs[:min(len(pairs), 20)] {
			u.Params().Append(pair[0], pair[1])
		}
		if got, want := New(u.Href()).Params().Pairs(), u.Params().Pairs(); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", u.Href(), got, want)
		}
		text := NewParams(pairs).String()
		if again := ParseQuery(text); !slices.Equal(again, pairs) {
			t.Errorf("%q is written as %q, and read as %q", pairs, text, again)
		}
	})
}
