package weburl

import (
	"slices"
	"testing"
)

func TestOrigin(t *testing.T) {
	origin := Parts[slices.IndexFunc(Parts, func(p Part) bool { return p.Name == "origin" })]
	for href, want := range map[string]string{
		"https://u@a.example:443/x": "https://a.example",
		"blob:http://a:81/id":       "http://a:81",
		"blob:ftp://a/id":           "null",
		"file:///a":                 "null",
		"data:,":                    "null",
		"not a URL":                 "",
	} {
		if got := origin.Of(href); got != want {
			t.Errorf("%s: got %q, want %q", href, got, want)
		}
	}
}

func TestParamsChangeTheirURL(t *testing.T) {
	for _, test := range []struct {
		query  string
		change func(*Params)
		want   string
	}{
		{"?a=1&b=2&a=3", func(p *Params) { p.Set("a", "x y") }, "?a=x+y&b=2"},
		{"?b", func(p *Params) { p.Set("a", "~*") }, "?b=&a=%7E*"},
		{"?a=1&a=2", func(p *Params) { p.Delete("a", new("1")) }, "?a=2"},
		{"?a=1&a=2", func(p *Params) { p.Delete("a", nil) }, ""},
		{"?%EF%BF%BD=1&%F0%9F%98%80=2&&a=%zz", (*Params).Sort, "?a=%25zz&%F0%9F%98%80=2&%EF%BF%BD=1"},
		{"?a=%FF%FF", func(p *Params) { p.Append("", "") }, "?a=%EF%BF%BD%EF%BF%BD&="},
	} {
		u := New("http://a/?old")
		params := u.Params()
		u.SetHref("http://a/" + test.query)
		test.change(params)
		if u.Href() != "http://a/"+test.want {
			t.Errorf("%s: got %s, want %s", test.query, u.Href(), test.want)
		}
	}
}
