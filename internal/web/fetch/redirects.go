package fetch

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
)

const maxRedirects = 20

// follow sends a request, and again for each redirect. Each takes a round trip, though all are made now.
//
// https://fetch.spec.whatwg.org/#http-fetch
func (n *Network) follow(request network.Request, o Options) *Transfer {
	t := n.newTransfer(request, o)
	t.exchange()
	for count := 0; t.IsRedirect() && o.Redirect != "manual"; count++ {
		locations := t.Response.Header.Values("location")
		if locations == nil && o.Redirect != "error" {
			break
		}
		t.storeCookies()
		if o.Redirect == "error" || count == maxRedirects || len(locations) > 1 || !t.redirect(locations[0]) {
			t.Response = &network.Response{URL: t.request.URL, Err: errors.New("its redirect cannot be followed")}
			break
		}
		t.exchange()
	}
	t.request.Body = nil
	return t
}

// IsRedirect reports whether the response has the status of a redirect, which then was not followed.
//
// https://fetch.spec.whatwg.org/#redirect-status
func (t *Transfer) IsRedirect() bool {
	return t.Response.Err == nil && slices.Contains([]int{301, 302, 303, 307, 308}, t.Response.Status)
}

// redirect points the request at a location, and reports whether it could.
//
// https://fetch.spec.whatwg.org/#http-redirect-fetch
func (t *Transfer) redirect(location string) bool {
	request := &t.request
	url, err := Resolve(request.URL, location)
	if err != nil || !isHTTP(url) || isSocket(request.URL) {
		return false
	}
	request.Header = maps.Clone(request.Header)
	status := t.Response.Status
	if status <= 302 && request.Method == "POST" || status == 303 && request.Method != "HEAD" {
		request.Method = "GET"
		request.Body = nil
		for _, name := range []string{"encoding", "language", "location", "type"} {
			delete(request.Header, "content-"+name)
		}
	}
	if OriginOf(url) != OriginOf(request.URL) {
		delete(request.Header, "authorization")
	}
	request.URL, _, _ = strings.Cut(url, "#")
	t.Redirected = true
	t.timing.Redirects++
	return true
}

// FinalURL returns the URL that a request was redirected to, if any, with the fragment of the first.
func FinalURL(requested string, response *network.Response) string {
	if at := strings.IndexByte(requested, '#'); at >= 0 {
		return response.URL + requested[at:]
	}
	return response.URL
}
