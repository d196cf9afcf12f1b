package cookies

import (
	"testing"
	"time"
)

func TestOnlyThePagesSitesGetItsLaxCookies(t *testing.T) {
	api := ForRequest("https://api.shop.example/")
	for _, c := range []struct {
		hosts         []string
		want, doubted string
	}{
		{[]string{"www.shop.example"}, "lax=1; none=1", ""},
		{[]string{"localhost", "shop.example"}, "lax=1; none=1", ""},
		{[]string{"news.example"}, "none=1", ""},
		{[]string{"localhost"}, "none=1", "lax"},
	} {
		var jar Jar
		var now time.Time
		jar.Set(api, Parse("lax=1", now), now)
		jar.Set(api, Parse("none=1; SameSite=None; Secure", now), now)
		var doubted string
		jar.Site = Site{Hosts: c.hosts, Doubt: func(name, _ string) { doubted += name }}
		if got := jar.Header(api, now); got != c.want || doubted != c.doubted {
			t.Errorf("%v: got %q with a doubt about %q, want %q and %q", c.hosts, got, doubted, c.want, c.doubted)
		}
	}
}
