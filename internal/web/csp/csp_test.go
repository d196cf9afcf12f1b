package csp

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
)

func TestAPolicyForbidsOnlyWhatItDoesNotList(t *testing.T) {
	const page = "https://shop.example/"
	const hashOfX = "'sha256-LXEWQrcmsEQBYnyp+6wy9chTD7GQPMTbAiWHF5IaSIE='"
	cdn := Use{Kind: Script, URL: "https://a.cdn.example/lib/x.js", ByParser: true}
	inline := Use{Kind: Script, Text: "x", Nonce: "n", ByParser: true}
	for _, c := range []struct {
		policy string
		use    Use
		want   string
	}{
		{"img-src 'none'", cdn, ""},
		{"default-src 'self'", cdn, "default-src"},
		{"default-src *; script-src", cdn, "script-src"},
		{"script-src *, default-src 'self'", cdn, "default-src"},
		{"script-src *.cdn.example/lib/", cdn, ""},
		{"script-src *.cdn.example/lib", cdn, "script-src"},
		{"script-src a.cdn.example:8080", cdn, "script-src"},
		{"script-src http:", cdn, ""},
		{"script-src https: 'strict-dynamic'", cdn, "script-src"},
		{"script-src 'strict-dynamic'", Use{Kind: Script, URL: cdn.URL}, ""},
		{"script-src 'self'", inline, "script-src"},
		{"script-src 'unsafe-inline'", inline, ""},
		{"script-src 'unsafe-inline' 'nonce-other'", inline, "script-src"},
		{"script-src 'nonce-n'", inline, ""},
		{"script-src " + hashOfX, inline, ""},
		{"script-src " + hashOfX, Use{Kind: Handler, Text: "x"}, "script-src"},
		{"connect-src 'self'", Use{Kind: Connection, URL: "wss://shop.example/live"}, ""},
		{"img-src *", Use{Kind: Image, URL: "data:image/png,"}, "img-src"},
		{"img-src data:", Use{Kind: Image, URL: "data:image/png,"}, ""},
	} {
		d := dom.NewDocument(nil)
		Enforce(d, c.policy)
		if got := objection(d, c.use.Kind, func(s sources) bool { return s.allow(c.use, page) }); got != c.want {
			t.Errorf("%s objects to %+v by %q, want %q", c.policy, c.use, got, c.want)
		}
	}
}

func FuzzPolicy(f *testing.F) {
	f.Add("script-src 'nonce-n' 'sha256-AA==' https://*.a.example:*/b/ data:, default-src 'self'",
		"https://a.example/b")
	f.Fuzz(func(t *testing.T, policy, url string) {
		d := dom.NewDocument(nil)
		Enforce(d, policy)
		allows := func(s sources) bool { return s.allow(Use{Kind: Script, URL: url}, "https://shop.example/") }
		if directive := objection(d, Script, allows); !strings.Contains(strings.ToLower(policy), directive) {
			t.Errorf("%s objects, which the policy lacks", directive)
		}
	})
}
