package seed

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/jsonfile"
	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/window"
)

// A state is what Playwright saves of a browser context.
//
// https://playwright.dev/docs/api/class-browsercontext#browser-context-storage-state
type state struct {
	Cookies []savedCookie
	Origins []savedOrigin
}

type savedCookie struct {
	Name, Value      string
	Domain, Path     string  // a domain that starts with a dot includes its subdomains
	Expires          float64 // in seconds since 1970; -1 for the session
	HTTPOnly, Secure bool
	SameSite         string
}

type savedOrigin struct {
	Origin         string
	LocalStorage   []savedItem
	SessionStorage []savedItem // which Playwright does not save, but a script can add
	IndexedDB      []savedDatabase
}

type savedItem struct{ Name, Value text }

// maxSaved limits cookies and origins. Chromium keeps 3,300 cookies.
const maxSaved = 5000

// ErrSeveralSites is for a state that needs [Seed.Origin].
var ErrSeveralSites = errors.New("it has several origins that the page could stand for")

// parseState also reads a bare list of cookies, as Playwright's and Puppeteer's cookies() give.
func parseState(file []byte) (s state, err error) {
	source, err := fetch.Decode(file, unicode.UTF8)
	if err != nil {
		return s, err
	}
	data := []byte(source)
	if strings.HasPrefix(strings.TrimSpace(source), "[") {
		err = jsonfile.Unmarshal(data, &s.Cookies)
	} else {
		err = jsonfile.Unmarshal(data, &s)
	}
	switch {
	case err != nil:
		return s, fmt.Errorf("it is not a storage state: %w", jsonfile.Explain(data, err))
	case s.Cookies == nil && s.Origins == nil:
		return s, errors.New(`it has neither "cookies" nor "origins", as a file from Playwright's storageState() has`)
	case max(len(s.Cookies), len(s.Origins)) > maxSaved:
		return s, fmt.Errorf("it has more than the limit of %d cookies or origins", maxSaved)
	}
	return s, nil
}

// restore stores a saved state. What it has for the site that it was saved from becomes the page's.
func (p planting) restore(file []byte, site string) error {
	s, err := parseState(file)
	if err == nil {
		err = s.normalize()
	}
	if err == nil {
		site, err = s.site(site)
	}
	if err != nil {
		return err
	}
	p.shed.SavedFrom = site
	siteHost := cookies.ForRequest(site).Host
	for _, saved := range s.Cookies {
		p.restoreCookie(saved, siteHost)
	}
	for _, saved := range s.Origins {
		origin := saved.Origin
		switch origin {
		case site:
			origin = p.origin
		case p.origin:
			continue // the site has taken its place
		}
		if err := p.restoreOrigin(saved, origin); err != nil {
			return fmt.Errorf("%s: %w", saved.Origin, err)
		}
	}
	return nil
}

func (s state) normalize() error {
	for i, c := range s.Cookies {
		if c.Domain == "" {
			return fmt.Errorf("the cookie %q has no domain", c.Name)
		}
		s.Cookies[i].Domain = infra.Lower(c.Domain)
	}
	for i, saved := range s.Origins {
		s.Origins[i].Origin = window.OriginOf(saved.Origin)
		if s.Origins[i].Origin == window.Opaque {
			return fmt.Errorf("%q is not an origin, such as https://app.example", saved.Origin)
		}
	}
	return nil
}

// site returns the origin that the page stands for: the one asked for, or else the only one that it can be.
func (s state) site(wanted string) (string, error) {
	sites := s.sites()
	if wanted != "" {
		origin := window.OriginOf(wanted)
		host := cookies.ForRequest(origin).Host
		applies := func(c savedCookie) bool { return c.cookie().AppliesTo(host) }
		if !slices.Contains(sites, origin) && !slices.ContainsFunc(s.Cookies, applies) {
			return "", fmt.Errorf("it has nothing for the origin %q, only for %s", wanted, strings.Join(sites, ", "))
		}
		return origin, nil
	}
	isRemote := func(origin string) bool { return !cookies.IsLocal(cookies.ForRequest(origin).Host) }
	if local := slices.DeleteFunc(slices.Clone(sites), isRemote); len(local) > 0 {
		sites = local
	}
	if len(sites) > 1 {
		return "", fmt.Errorf("%w: %s", ErrSeveralSites, strings.Join(sites, ", "))
	}
	return cmp.Or(sites...), nil
}

// sites returns the saved origins, and one for each domain of cookies that has none of those within it.
func (s state) sites() []string {
	found := map[string]bool{}
	hosts, domains := map[string]bool{}, map[string]bool{}
	addHost := func(host string) {
		hosts[host] = true
		for domain := range cookies.Domains(host) {
			domains[domain] = true
		}
	}
	for _, saved := range s.Origins {
		found[saved.Origin] = true
		addHost(cookies.ForRequest(saved.Origin).Host)
	}
	// The longest go first, so that example.com adds no site beside app.example.com.
	longestFirst := func(a, b savedCookie) int { return cmp.Compare(len(b.cookie().Domain), len(a.cookie().Domain)) }
	for _, saved := range slices.SortedStableFunc(slices.Values(s.Cookies), longestFirst) {
		if c := saved.cookie(); !hosts[c.Domain] && (c.HostOnly || !domains[c.Domain]) {
			found["https://"+c.Domain] = true
			addHost(c.Domain)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func (saved savedCookie) cookie() cookies.Cookie {
	domain, shared := strings.CutPrefix(saved.Domain, ".")
	c := cookies.Cookie{
		Name:     saved.Name,
		Value:    saved.Value,
		Domain:   domain,
		HostOnly: !shared,
		Path:     cmp.Or(saved.Path, "/"),
		SameSite: infra.Lower(saved.SameSite),
		Secure:   saved.Secure,
		HTTPOnly: saved.HTTPOnly,
	}
	if saved.Expires > 0 {
		c.Expires = cookies.After(time.Unix(0, 0), saved.Expires)
	}
	return c
}

// restoreCookie leaves a cookie of the site at its own domain too, for requests that name that.
func (p planting) restoreCookie(saved savedCookie, siteHost string) {
	c := saved.cookie()
	if c.Domain != p.host {
		p.shed.Cookies.Insert(c, p.now)
	}
	if c.AppliesTo(siteHost) {
		c.Domain = p.host
		c.HostOnly = true
		p.shed.Cookies.Insert(c, p.now)
	}
}

func (p planting) restoreOrigin(saved savedOrigin, origin string) error {
	shelf, err := p.shed.Shelf(origin)
	if err != nil {
		return err
	}
	for _, db := range saved.IndexedDB {
		if err := db.restore(&shelf.Databases); err != nil {
			return fmt.Errorf("the database %q: %w", db.Name, err)
		}
	}
	return cmp.Or(fill(&shelf.Local, itemsOf(saved.LocalStorage)), fill(&shelf.Session, itemsOf(saved.SessionStorage)))
}

func itemsOf(saved []savedItem) map[string]string {
	items := map[string]string{}
	for _, item := range saved {
		items[string(item.Name)] = string(item.Value)
	}
	return items
}
