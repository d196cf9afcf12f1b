package mock

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

func TestPatternsAreNormalized(t *testing.T) {
	for _, c := range []struct {
		pattern, url string
		want         bool
	}{
		{"/api/café", "/api/café?x=1", true},
		{"/api/caf%C3%A9", "/api/café", true},
		{"/search?q=é'*", "/search?q=é's", true},
		{"/a/../api/{id}#top", "/api/{id}", true},
		{"*/café", "https://cdn.example/café", true},
		{"HTTPS://API.Example.com:443", "https://api.example.com", true},
		{"https://API.example.com*", "https://api.example.com/v1/me", true},
		{"https://*.Example.com/é", "https://api.example.com/é", true},
		{"https://bücher.example/*", "https://bücher.example/1", true},
		{"http://localhost:*/é", "http://localhost:3000/é", true},
		{"https://*.json", "https://cdn.example/a.json", true},
		{"/live", "ws://localhost/live?id=1", true},
		{"WSS://Live.example/*", "wss://live.example/a", true},
		{"/live", "wss://live.example/live", false},
		{"/api/Me", "/api/me", false},
		{"/api/me", "https://other.example/api/me", false},
		{"/api/me?x=1", "/api/me?x=2", false},
	} {
		url, _ := fetch.Resolve(fetch.Origin, c.url)
		if got := (Mocks{{Pattern: c.pattern}}).Answer(network.Request{URL: url}) != nil; got != c.want {
			t.Errorf("%s matches %s: %v, want %v", c.pattern, url, got, c.want)
		}
	}
}

func TestRules(t *testing.T) {
	request := network.Request{
		Method: "POST",
		URL:    fetch.Origin + "/graphql?v=1",
		Header: network.Header{"cookie": {"theme=dark; id=7"}},
		Body:   []byte(`{"operationName":"Orders","variables":{"ids":[1]}}`),
	}
	named := func(name string) ([]byte, error) { return []byte(name), nil }
	for rule, want := range map[string]string{
		"/graphql=a [1].json":                               "200 0s application/json map[] a [1].json",
		"POST /graphql?v=1 = a.txt, 500, 2s":                "500 2s text/plain map[] a.txt",
		`/graphql [body: "Orders"]=a.json`:                  "200 0s application/json map[] a.json",
		`/graphql [Body: Orders*[1]] [Cookie: id=7] = 204`:  "204 0s  map[] ",
		"/graphql=302 [Location: /in?to=a] [X-A: b c] 10ms": "302 10ms  map[location:[/in?to=a] x-a:[b c]] ",
		"/graphql=a.json [Content-Type: text/x]":            "200 0s text/x map[content-type:[text/x]] a.json",
		"/graphql=[A: 1] [a: 2]":                            "200 0s  map[a:[1 2]] ",
		`/graphql [body: "Users"]=a.json`:                   "no match",
		"/graphql [authorization: *]=a.json":                "no match",
		"/graphql=":                                         "it must be like",
		"/graphql [body Orders]=a.json":                     "it must be like",
		"/graphql=a.feed":                                   "a.feed: line 1:",
	} {
		m, err := Parse(rule, named)
		got := "no match"
		if err != nil {
			got = err.Error()
		} else if r := (Mocks{m}).Answer(request); r != nil {
			got = fmt.Sprintf("%d %v %s %v %s", r.Status, r.Delay, r.Type, r.Header, r.Body)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const feed = "repeat 2\n  +1ms send é\n"
	const played = `1ms "é", 1ms "é"`
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for _, test := range []struct{ name, content, want string }{
		{"a.feed", "\uFEFF" + feed, played},
		{"A.FEED.txt", utf16(feed), played},
		{"a.feed", "\r\nrepeat 2 \r\n\r\n\t+1ms\tsend é \r\n \r\n", played},
		{"a.feed", strings.ReplaceAll(feed, "\n", "\r"), played},
		{"a.feed", "\nsend \xe9", "a.feed: line 2 has bytes that are not valid UTF-8"},
		{"a.feed", utf16(feed)[2:], "save the file as UTF-8"},
		{"a.json", utf16(`["é"]`), `["é"]`},
	} {
		m, err := Parse("/a="+test.name, func(string) ([]byte, error) { return []byte(test.content), nil })
		got := string(m.Response.Body)
		if err != nil {
			got = err.Error()
		} else if m.Feed != nil {
			got = transcript(m.Feed)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%q: got %s, want %s", test.content, got, test.want)
		}
	}
}
