package fetch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// AllowOrigin is the header that turns CORS on. An answer without it stands in for a server that allows all, since a
// file has no headers and a mock seldom has.
const AllowOrigin = "access-control-allow-origin"

// checkCORS keeps from a script what another origin has not let it see: the whole response, or some of its headers.
//
// https://fetch.spec.whatwg.org/#cors-check
func (t *Transfer) checkCORS() {
	r := t.Response
	if !t.options.CORS || r.Header.Values(AllowOrigin) == nil || !isCrossOrigin(r.URL, t.options.Origin) {
		return
	}
	credentials := t.options.Credentials != "omit" && t.options.Credentials != "same-origin"
	var refusal error
	switch allowed := r.Header.Get(AllowOrigin); {
	case allowed == "*" && credentials:
		refusal = errors.New("CORS does not let * allow a request with credentials")
	case allowed != "*" && allowed != t.options.Origin:
		refusal = fmt.Errorf("CORS allows %.100s, and not %s", allowed, t.options.Origin)
	case credentials && r.Header.Get("access-control-allow-credentials") != "true":
		refusal = errors.New("CORS does not allow its credentials")
	}
	if refusal != nil {
		t.Response = &network.Response{URL: r.URL, Err: refusal}
		t.intercepted = false
	} else if !t.IsRedirect() {
		r.Header = exposed(r.Header, credentials)
	}
}

// exposed returns the headers that a script may read, and those that are for the browser itself.
//
// https://fetch.spec.whatwg.org/#concept-filtered-response-cors
func exposed(header network.Header, credentials bool) network.Header {
	listed := strings.ToLower(header.Get("access-control-expose-headers"))
	names := strings.Fields(strings.ReplaceAll(listed, ",", " ") + ` cache-control content-language content-length
		content-type expires last-modified pragma set-cookie server-timing timing-allow-origin`)
	if slices.Contains(names, "*") && !credentials {
		return header
	}
	header = maps.Clone(header)
	maps.DeleteFunc(header, func(name string, _ []string) bool {
		return !slices.Contains(names, strings.ToLower(name))
	})
	return header
}

// preflightAge is how long a browser remembers a preflight whose answer does not say.
const preflightAge = 5 * time.Second

// preflight adds the round trip in which a browser asks another origin for leave. No mock sees it, and it succeeds.
//
// https://fetch.spec.whatwg.org/#cors-preflight-fetch
func (t *Transfer) preflight(request network.Request) {
	if !t.options.CORS || isSimple(request) || !isCrossOrigin(request.URL, t.options.Origin) {
		return
	}
	n := t.network
	if t.started >= n.preflightsEnd {
		n.preflights = map[string]time.Duration{}
	}
	key := request.Method + " " + request.URL
	answered, asked := n.preflights[key]
	if !asked || t.started >= eventloop.Add(answered, preflightAge) {
		answered = eventloop.Add(t.started, n.Latency)
		n.preflights[key] = answered
		n.preflightsEnd = eventloop.Add(answered, preflightAge)
	}
	if t.started < answered {
		t.wait = eventloop.Add(t.wait, n.Latency)
		t.timing.Headers = t.wait
	}
}

func isSimple(request network.Request) bool {
	for name := range request.Header {
		// The browser itself gives the last two to an EventSource.
		if !isSafelisted(name, request.Header.Get(name)) && name != "last-event-id" && name != "cache-control" {
			return false
		}
	}
	return slices.Contains([]string{"", "GET", "HEAD", "POST"}, request.Method)
}
