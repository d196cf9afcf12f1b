// Package weburl has the URL standard's objects: a URL with its parts, and lists of names with values.
package weburl

import (
	whatwg "github.com/nlnwa/whatwg-url/url"
)

// Origin returns the serialized origin of a URL.
//
// https://url.spec.whatwg.org/#concept-url-origin
func Origin(u *whatwg.Url) string {
	if u.Scheme() == "blob" {
		inner, err := whatwg.Parse(u.Pathname())
		if err != nil || inner.Scheme() != "http" && inner.Scheme() != "https" {
			return "null"
		}
		u = inner
	}
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return "null"
	}
	return u.Protocol() + "//" + u.Host()
}

// A Part is an attribute that shows some of a URL.
type Part struct {
	Name string
	get  func(*whatwg.Url) string
	set  func(*whatwg.Url, string)
}

// Parts are those that URL, Location and links have in common.
var Parts = []Part{
	{"protocol", (*whatwg.Url).Protocol, (*whatwg.Url).SetProtocol},
	{"username", (*whatwg.Url).Username, (*whatwg.Url).SetUsername},
	{"password", (*whatwg.Url).Password, (*whatwg.Url).SetPassword},
	{"host", (*whatwg.Url).Host, (*whatwg.Url).SetHost},
	{"hostname", (*whatwg.Url).Hostname, (*whatwg.Url).SetHostname},
	{"port", (*whatwg.Url).Port, (*whatwg.Url).SetPort},
	{"pathname", (*whatwg.Url).Pathname, (*whatwg.Url).SetPathname},
	{"search", (*whatwg.Url).Search, (*whatwg.Url).SetSearch},
	{"hash", (*whatwg.Url).Hash, (*whatwg.Url).SetHash},
	{"origin", Origin, nil},
}

// ReadOnly reports whether the part cannot be set.
func (p Part) ReadOnly() bool { return p.set == nil }

// Of returns the part of a URL. Only a link can have one that is not valid.
//
// https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils
func (p Part) Of(href string) string {
	u, err := whatwg.Parse(href)
	switch {
	case err == nil:
		return p.get(u)
	case p.Name == "href":
		return href
	case p.Name == "protocol":
		return ":"
	}
	return ""
}

// With returns a URL with the part changed, and whether the URL was valid.
func (p Part) With(href, text string) (string, bool) {
	u, err := whatwg.Parse(href)
	if err != nil {
		return href, false
	}
	p.set(u, text)
	return u.Href(false), true
}

// A URL is a valid URL that can change.
//
// https://url.spec.whatwg.org/#url-class
type URL struct {
	href   string
	params *Params // nil until it is asked for
}

// New returns the URL for one that the parser has serialized.
func New(href string) *URL { return &URL{href: href} }

// Href returns the whole URL.
func (u *URL) Href() string { return u.href }

// SetHref changes the URL to one that the parser has serialized.
func (u *URL) SetHref(href string) {
	u.href = href
	if u.params != nil {
		u.params.pairs = ParseQuery(u.parsed().Query())
	}
}

// Params returns the list that is the URL's query. A change to either shows in the other.
func (u *URL) Params() *Params {
	if u.params == nil {
		u.params = &Params{url: u, pairs: ParseQuery(u.parsed().Query())}
	}
	return u.params
}

func (u *URL) parsed() *whatwg.Url {
	parsed, _ := whatwg.Parse(u.href)
	return parsed
}
