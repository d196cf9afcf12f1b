package har

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A Visit is a browser's way to a recorded page.
type Visit struct {
	Address  string // after any redirects
	Response *network.Response
	// Had are the cookies that the browser came with, and Got those that it was given on the way.
	Had, Got []SetCookie

	archive *Archive
	start   int
	hops    []*exchange // the redirects, and then the page
}

// A SetCookie is a cookie as a server at a URL would set it.
type SetCookie struct{ URL, Line string }

// Replay starts a run of the page.
func (v *Visit) Replay() *Replay {
	origin := fetch.OriginOf(v.Address)
	return &Replay{archive: v.archive, start: v.start, own: origin, site: origin, turns: map[turnKey]*turn{}}
}

// Timing returns when the page comes over a network: each hop takes its recorded time and the latency.
func (v *Visit) Timing(n *fetch.Network) fetch.Timing {
	t := fetch.Timing{URL: v.Address, Response: v.Response, Redirects: len(v.hops) - 1}
	for _, x := range v.hops {
		t.FinalStart = t.End
		t.End = eventloop.Add(t.End+duration(x.Time), n.Latency)
		t.Headers = t.End - min(duration(x.Timings.Receive), duration(x.Time))
	}
	return n.Download(t)
}

// isDocument reports whether an exchange is one of a navigation. Only Chromium and Playwright say so outright.
func (x *exchange) isDocument() bool {
	if kind := cmp.Or(x.ResourceType, valueOf(x.Request.Headers, "sec-fetch-dest")); kind != "" {
		return kind == "document" && !x.isUnfinished()
	}
	isHTML := func(text string) bool { return strings.HasPrefix(strings.ToLower(text), "text/html") }
	return !x.isUnfinished() &&
		(isHTML(valueOf(x.Request.Headers, "accept")) || isHTML(x.contentType()) && x.Response.Status == 200)
}

// Pages returns the URLs at which the log's groups of entries start.
func (a *Archive) Pages() (urls []string) {
	groups, listed := map[string]bool{}, map[string]bool{}
	for _, x := range a.exchanges {
		if !groups[x.Page] && x.isDocument() && !x.isRedirect() {
			groups[x.Page] = true
			if !listed[x.Request.URL] {
				listed[x.Request.URL] = true
				urls = append(urls, x.Request.URL)
			}
		}
	}
	return urls
}

// Site returns the origin of the recorded page, or "" if nothing tells it. A log may hold only a page's API calls.
func (a *Archive) Site() string {
	var origins []string
	for _, x := range a.exchanges {
		if x.isDocument() && !x.isRedirect() {
			return fetch.OriginOf(x.Request.URL)
		}
		if len(origins) < 2 && strings.HasPrefix(x.Request.URL, "http") {
			origins = slices.Compact(append(origins, fetch.OriginOf(x.Request.URL)))
		}
	}
	if len(origins) == 1 {
		return origins[0]
	}
	for _, x := range a.exchanges {
		if referrer := normalize(valueOf(x.Request.Headers, "referer")); referrer != "" {
			return fetch.OriginOf(referrer)
		}
	}
	return ""
}

// Visit finds the page at a route, which is relative to the first page. With no route that is the first.
func (a *Archive) Visit(route string) (*Visit, error) {
	pages := a.Pages()
	if pages == nil {
		return nil, errors.New("it has no page, only requests; record from before the page loads, or give it to --har")
	}
	address, err := fetch.Resolve(pages[0], route)
	if err != nil {
		return nil, err
	}
	url, _, _ := strings.Cut(address, "#")
	x := a.documentAt(url, 0)
	if route == "" || route[0] == '#' {
		x = a.wayTo(x)
	}
	if x == nil {
		return nil, fmt.Errorf("it has no page at %s, but at %s", url, listOf(pages))
	}
	v := &Visit{archive: a}
	if err := v.follow(x); err != nil {
		return nil, err
	}
	v.Address = fetch.FinalURL(address, v.Response)
	return v, nil
}

func listOf(pages []string) string {
	const shown = 5
	if len(pages) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(pages[:shown], ", "), len(pages)-shown)
	}
	return strings.Join(pages, ", ")
}

func (a *Archive) documentAt(url string, from int) *exchange {
	for _, x := range a.exchanges[from:] {
		if x.Request.URL == url && x.isDocument() {
			return x
		}
	}
	return nil
}

const maxRedirects = 20

// wayTo returns the first of the redirects that led to a document, or else the document.
func (a *Archive) wayTo(document *exchange) *exchange {
	first, hops := document, 0
	for _, x := range slices.Backward(a.exchanges[:document.number]) {
		if hops < maxRedirects && x.isDocument() && x.isRedirect() && x.location() == first.Request.URL {
			first = x
			hops++
		}
	}
	return first
}

func (x *exchange) location() string {
	url, _ := fetch.Resolve(x.Request.URL, x.header.Get("location"))
	return normalize(url)
}

// follow goes from an exchange through its redirects to the page.
func (v *Visit) follow(x *exchange) (err error) {
	for hops := 0; ; hops++ {
		v.noteCookies(x)
		v.hops = append(v.hops, x)
		if !x.isRedirect() {
			break
		}
		next := v.archive.documentAt(x.location(), x.number+1)
		if next == nil || hops == maxRedirects {
			return fmt.Errorf("its page %s redirects to %s, where it has none", x.Request.URL, x.location())
		}
		x = next
	}
	v.start = x.number + 1
	v.Response, err = v.archive.response(x, false)
	switch {
	case errors.Is(err, errNoBody):
		const advice = "save it with content, before leaving the page"
		return fmt.Errorf("it lacks the body of its page %s; "+advice, x.Request.URL)
	case err != nil || v.Response.Err != nil:
		return fmt.Errorf("its page %s: %w", x.Request.URL, cmp.Or(err, v.Response.Err))
	case v.Response.Essence() != "text/html" && v.Response.Type != "":
		return fmt.Errorf("its page %s is %s, not HTML", x.Request.URL, v.Response.Essence())
	}
	return nil
}

func (v *Visit) noteCookies(x *exchange) {
	url := x.Request.URL
	for _, c := range x.Request.cookies() {
		line := c.Name + "=" + c.Value + "; Path=" + cmp.Or(c.Path, "/")
		if strings.HasPrefix(c.Domain, ".") {
			line += "; Domain=" + c.Domain
		}
		if strings.HasPrefix(url, "https:") {
			line += "; Secure"
		}
		if c.HTTPOnly {
			line += "; HttpOnly"
		}
		isSet := func(got SetCookie) bool { return strings.HasPrefix(got.Line, c.Name+"=") }
		if len(v.Had) < maxCookies && !slices.ContainsFunc(v.Got, isSet) {
			v.Had = append(v.Had, SetCookie{url, line})
		}
	}
	for _, line := range x.header["set-cookie"] {
		if len(v.Got) < maxCookies {
			v.Got = append(v.Got, SetCookie{url, line})
		}
	}
}

// maxCookies is more than a browser keeps for a site.
const maxCookies = 200

// cookies returns those of a request, from its header if they are not listed.
func (r *Request) cookies() (all []Cookie) {
	if len(r.Cookies) > 0 {
		return r.Cookies
	}
	for pair := range strings.SplitSeq(valueOf(r.Headers, "cookie"), ";") {
		if name, value, ok := strings.Cut(strings.TrimSpace(pair), "="); ok {
			all = append(all, Cookie{Name: name, Value: value})
		}
	}
	return all
}
