package cookies

import (
	"slices"
	"strings"
)

// A Site tells a page's own hosts from third parties.
//
// NOT MODELLED: schemes, and that a third party's frame is cross-site also when it asks the page's site.
//
// https://html.spec.whatwg.org/multipage/browsers.html#same-site
type Site struct {
	// Hosts has the page's own, and those of the sites that it stands for.
	Hosts []string
	// Doubt, if set, is told of a cookie that is withheld from a page on the user's machine that stands for no known
	// site. Once it is deployed, the cookie's host may be its own.
	Doubt func(name, host string)
}

// withholds reports whether SameSite keeps an access from getting or setting a cookie.
// BROWSERS: in Chromium, a cookie that does not say is lax.
//
// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-same-site-and-cross-site-re
func (s Site) withholds(a Access, c Cookie) bool {
	isOwn := func(host string) bool { return registrableDomain(host) == registrableDomain(a.Host) }
	if c.SameSite == "none" || s.Hosts == nil || slices.ContainsFunc(s.Hosts, isOwn) {
		return false
	}
	if s.Doubt != nil && !slices.ContainsFunc(s.Hosts, func(host string) bool { return !IsLocal(host) }) {
		s.Doubt(c.Name, a.Host)
	}
	return true
}

// https://url.spec.whatwg.org/#host-registrable-domain
func registrableDomain(host string) string {
	for domain := range Domains(host) {
		if strings.Count(domain, ".") == 1 {
			return domain
		}
	}
	return host
}

// Add makes the site of a URL one of the page's own.
func (s *Site) Add(url string) {
	if host := ForRequest(url).Host; host != "" {
		s.Hosts = append(s.Hosts, host)
	}
}
