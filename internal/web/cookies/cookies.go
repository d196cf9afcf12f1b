// Package cookies is a page's cookie jar, as its requests and its scripts use it.
//
// NOT MODELLED: Partitioned is kept but holds nothing back, and the only public suffixes are the top-level domains.
//
// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html
package cookies

import (
	"cmp"
	"iter"
	"net/netip"
	"slices"
	"strings"
	"time"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/sequences"
)

// Chromium's limits.
const (
	maxCookies       = 180 // for each domain
	maxSize          = 4096
	maxAttributeSize = 1024
	maxAge           = 400 * 24 * time.Hour
)

// A Cookie is a name and a value, with where and how long they apply.
type Cookie struct {
	Name, Value  string
	Domain, Path string    // "" for the default
	Expires      time.Time // zero if it lasts for the session
	SameSite     string    // "strict", "lax", "none" or ""

	HostOnly, Secure, HTTPOnly, Partitioned bool
}

func (c Cookie) String() string {
	if c.Name == "" {
		return c.Value
	}
	return c.Name + "=" + c.Value
}

func (c Cookie) expiredBy(now time.Time) bool { return !c.Expires.IsZero() && !c.Expires.After(now) }

// An Access is who uses the jar: a request, or a document's scripts.
type Access struct {
	Host, Path string
	Secure     bool
	HTTP       bool // whether it may use cookies that are HttpOnly
}

// ForScripts returns the access of a document at an absolute URL.
func ForScripts(url string) Access {
	u, err := whatwg.Parse(url)
	if err != nil {
		return Access{}
	}
	host := u.Hostname()
	return Access{Host: host, Path: u.Pathname(), Secure: u.Scheme() == "https" || u.Scheme() == "wss" || IsLocal(host)}
}

// ForRequest returns the access of a request to an absolute URL.
func ForRequest(url string) Access {
	a := ForScripts(url)
	a.HTTP = true
	return a
}

// IsLocal reports whether a host is the user's own machine, which counts as secure.
func IsLocal(host string) bool {
	return within(host, "localhost") || host == "127.0.0.1" || host == "[::1]"
}

// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-domain-matching
func within(host, domain string) bool {
	return host == domain || strings.HasSuffix(host, "."+domain) && !isAddress(host)
}

func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

// Domains yields the domains whose cookies may apply to a host: itself, and then those that it is within.
func Domains(host string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for domain, found := host, true; found && yield(domain) && !isAddress(host); {
			_, domain, found = strings.Cut(domain, ".")
		}
	}
}

// hasSubdomains reports whether a cookie can be shared across a domain, which a public suffix does not allow.
func hasSubdomains(domain string) bool { return strings.Contains(domain, ".") && !isAddress(domain) }

// AppliesTo reports whether a host is in the cookie's domain.
func (c Cookie) AppliesTo(host string) bool {
	return host == c.Domain || !c.HostOnly && within(host, c.Domain)
}

// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-retrieval-algorithm
func (a Access) sees(c Cookie) bool {
	rest, onPath := strings.CutPrefix(a.Path, c.Path)
	onPath = onPath && (rest == "" || rest[0] == '/' || strings.HasSuffix(c.Path, "/"))
	return onPath && c.AppliesTo(a.Host) && (a.Secure || !c.Secure) && (a.HTTP || !c.HTTPOnly)
}

// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-paths-and-path-match
func (a Access) defaultPath() string {
	return cmp.Or(a.Path[:max(strings.LastIndex(a.Path, "/"), 0)], "/")
}

// A Jar is the cookies of a page, for all hosts. The zero value is empty.
type Jar struct {
	// Site is that of the top-level page. Until it has a host, no access is cross-site.
	Site Site

	byDomain map[string][]entry // oldest first
	watchers []*Store
	version  int // how many changes there have been
}

// An entry is a cookie in the jar.
type entry struct {
	Cookie
	created int // the jar's version at that time
}

// List returns the cookies that an access sees: those with longer paths first, and then the oldest.
func (j *Jar) List(a Access, now time.Time) []Cookie {
	var found []entry
	for domain := range Domains(a.Host) {
		for _, e := range j.byDomain[domain] {
			if a.sees(e.Cookie) && !e.expiredBy(now) && !j.Site.withholds(a, e.Cookie) {
				found = append(found, e)
			}
		}
	}
	slices.SortFunc(found, func(a, b entry) int {
		return cmp.Or(cmp.Compare(len(b.Path), len(a.Path)), cmp.Compare(a.created, b.created))
	})
	return sequences.Map(found, func(e entry) Cookie { return e.Cookie })
}

// Header returns the cookies as document.cookie and the Cookie header have them.
func (j *Jar) Header(a Access, now time.Time) string {
	return strings.Join(sequences.Map(j.List(a, now), Cookie.String), "; ")
}

// Set stores a cookie, and reports whether the rules allow it. One that has expired only removes its namesake.
//
// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-storage-model
func (j *Jar) Set(a Access, c Cookie, now time.Time) bool {
	c.HostOnly = c.Domain == ""
	c.Domain = cmp.Or(c.Domain, a.Host)
	if !c.keepsPrefix() {
		return false
	}
	c.HostOnly = c.HostOnly || !hasSubdomains(c.Domain)
	c.Path = cmp.Or(c.Path, a.defaultPath())
	if latest := now.Add(maxAge); c.Expires.After(latest) {
		c.Expires = latest
	}
	shielded := func(old entry) bool { return old.HTTPOnly && !a.HTTP && c.replaces(old) && !old.expiredBy(now) }
	if !a.maySet(c) || slices.ContainsFunc(j.byDomain[c.Domain], shielded) || j.Site.withholds(a, c) {
		return false
	}
	j.Insert(c, now)
	return true
}

func (a Access) maySet(c Cookie) bool {
	size := len(c.Name) + len(c.Value)
	needsSecure := c.SameSite == "none" || c.Partitioned
	switch {
	case size == 0, size > maxSize, strings.ContainsFunc(c.Name+c.Value, isControl):
		return false
	case a.Host == "", !within(a.Host, c.Domain), c.Domain != a.Host && !hasSubdomains(c.Domain):
		return false
	}
	return (c.Secure || !needsSecure) && (a.Secure || !c.Secure) && (a.HTTP || !c.HTTPOnly)
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7F }

// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-cookie-name-prefixes
func (c Cookie) keepsPrefix() bool {
	has := func(prefix string) bool { return strings.HasPrefix(infra.Lower(c.String()), prefix) }
	switch {
	case (has("__http-") || has("__host-http-")) && !c.HTTPOnly:
		return false
	case has("__host-") && (!c.HostOnly || c.Path != "/"):
		return false
	case has("__host-") || has("__secure-") || has("__http-"):
		return c.Secure && c.Name != ""
	}
	return true
}

// replaces reports whether an entry of the cookie's domain is its namesake.
func (c Cookie) replaces(old entry) bool {
	return c.Name == old.Name && c.HostOnly == old.HostOnly && c.Path == old.Path && c.Partitioned == old.Partitioned
}

// Insert stores a cookie that has its domain and its path, without a check.
func (j *Jar) Insert(c Cookie, now time.Time) {
	entries := slices.DeleteFunc(j.byDomain[c.Domain], func(old entry) bool { return old.expiredBy(now) })
	at := slices.IndexFunc(entries, c.replaces)
	switch {
	case c.expiredBy(now) && at >= 0:
		entries = j.remove(entries, at)
	case c.expiredBy(now), at >= 0 && entries[at].Cookie == c:
	case at >= 0 && entries[at].Value == c.Value:
		// BROWSERS: in Chromium a cookie keeps its place only if its value stays the same.
		entries[at].Cookie = c
		j.announce(c, false)
	default:
		if at >= 0 {
			entries = slices.Delete(entries, at, at+1)
		}
		entries = append(entries, entry{c, j.version})
		j.announce(c, false)
	}
	if len(entries) > maxCookies {
		entries = j.remove(entries, 0)
	}
	if j.byDomain == nil {
		j.byDomain = map[string][]entry{}
	}
	j.byDomain[c.Domain] = entries
}

func (j *Jar) remove(entries []entry, at int) []entry {
	j.announce(entries[at].Cookie, true)
	return slices.Delete(entries, at, at+1)
}

func (j *Jar) announce(c Cookie, deleted bool) {
	j.version++
	for _, s := range j.watchers {
		s.changed(c, deleted)
	}
}
