package fetch

import (
	"testing"

	"github.com/loopsim/loopsim/agent/network"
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
		{"/api/Me", "/api/me", false},
		{"/api/me", "https://other.example/api/me", false},
		{"/api/me?x=1", "/api/me?x=2", false},
	} {
		url, _ := Resolve(Origin, c.url)
		if got := (Mocks{{Pattern: c.pattern}}).Answer(network.Request{URL: url}) != nil; got != c.want {
			t.Errorf("%s matches %s: %v, want %v", c.pattern, url, got, c.want)
		}
	}
}
