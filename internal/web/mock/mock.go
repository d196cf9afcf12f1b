// Package mock answers requests by the rules of the command's --mock flag, and plays their feeds of timed messages.
package mock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/wildcard"
)

// A Mock answers the requests that match it. It never changes, so pages that run side by side can share it.
type Mock struct {
	Method string // any, if empty
	// Pattern is a path or a whole URL, in which * stands for anything. Unless it has a "?", the query is ignored.
	// It is normalized as a URL is, so "/café" matches "/caf%C3%A9".
	Pattern    string
	Conditions []Condition
	// Origin is the page's, on which a path is; [fetch.Origin] if empty.
	Origin string

	Response network.Response
	Feed     *Feed // played anew for each request; may be nil
}

// A Condition is a text that a part of the request must contain. A * in it stands for anything.
type Condition struct {
	Part string // "body", or the name of a header
	Text string
}

// Mocks are tried in order.
type Mocks []Mock

// Answer returns the response of the first mock that matches, or nil. It suits [fetch.Network.Intercept].
func (mocks Mocks) Answer(request network.Request) *network.Response {
	for _, m := range mocks {
		if !m.suits(request) {
			continue
		}
		if m.Feed != nil {
			m.Feed.play(&m.Response, request)
		}
		return &m.Response
	}
	return nil
}

func (m Mock) suits(request network.Request) bool {
	if m.Method != "" && !strings.EqualFold(m.Method, request.Method) {
		return false
	}
	if m.Method == "" && request.Header.Values(fetch.RequestMethod) != nil {
		return false // it stands for the page's request, and not for the preflight before that
	}
	url := request.URL
	if rest, ok := strings.CutPrefix(url, "ws"); ok && strings.HasPrefix(m.Pattern, "/") {
		url = "http" + rest // a path also stands for a WebSocket on the page's host
	}
	if !m.covers(m.Pattern, url) && !m.covers(normalize(m.Pattern), url) {
		return false
	}
	return !slices.ContainsFunc(m.Conditions, func(c Condition) bool { return !c.holds(request) })
}

func (c Condition) holds(request network.Request) bool {
	if strings.EqualFold(c.Part, "body") {
		return contains(string(request.Body), c.Text)
	}
	return request.Header.Values(c.Part) != nil && contains(request.Header.Get(c.Part), c.Text)
}

func contains(text, pattern string) bool { return wildcard.Match("*"+pattern+"*", text) }

// normalize returns a pattern in the form that the URL parser gives to requests.
func normalize(pattern string) string {
	pattern, _, _ = strings.Cut(pattern, "#")
	// The parser would take a wildcard at the start for a path, and refuse one in a scheme or a port.
	if whole, err := fetch.Resolve(fetch.Origin, pattern); err == nil && !strings.HasPrefix(pattern, "*") {
		if strings.HasSuffix(pattern, "*") {
			return strings.TrimSuffix(whole, "/") // which the parser adds to a host
		}
		return whole
	}
	asPath, _ := fetch.Resolve(fetch.Origin, "/-"+pattern)
	return strings.TrimPrefix(asPath, fetch.Origin+"/-")
}

func (m Mock) covers(pattern, url string) bool {
	if strings.HasPrefix(pattern, "/") {
		pattern = cmp.Or(m.Origin, fetch.Origin) + pattern
	}
	withoutQuery, _, _ := strings.Cut(url, "?")
	return wildcard.Match(pattern, url) || !strings.Contains(pattern, "?") && wildcard.Match(pattern, withoutQuery)
}
