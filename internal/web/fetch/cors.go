package fetch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
)

// AllowOrigin is the header that turns CORS on. An answer without it stands in for a server that allows all, since a
// file has no headers and a mock seldom has.
const AllowOrigin = "access-control-allow-origin"

// checkCORS keeps from a script what another origin has not let it see: the whole response, or some of its headers.
func (t *Transfer) checkCORS() {
	r := t.Response
	if !t.options.CORS || r.Header.Values(AllowOrigin) == nil || !isCrossOrigin(r.URL, t.options.Origin) {
		return
	}
	credentials := t.options.includesCredentials()
	if refusal := corsCheck(r, t.options.Origin, credentials); refusal != nil {
		t.Response = &network.Response{URL: r.URL, Err: refusal}
		t.intercepted = false
	} else if !t.IsRedirect() {
		r.Header = exposed(r.Header, credentials)
	}
}

func (o Options) includesCredentials() bool {
	return o.Credentials != "omit" && o.Credentials != "same-origin"
}

// Shared is the CORS check of a module, a font or an element's resource, which a preload may have asked for before its
// use was known. It returns the response, or else a network error, which is a gap.
func Shared(g *agent.Global, r *network.Response, origin string, credentials bool) *network.Response {
	if !isCrossOrigin(r.URL, origin) {
		return r
	}
	refusal := corsCheck(r, origin, credentials)
	if refusal == nil {
		return r
	}
	name := Short(r.URL)
	g.Loop.Gap("request:"+name, "GET "+name+" failed: "+refusal.Error())
	return &network.Response{URL: r.URL, Err: refusal}
}

// corsCheck returns why an origin may not read another's response, or nil.
//
// https://fetch.spec.whatwg.org/#cors-check
func corsCheck(r *network.Response, origin string, credentials bool) error {
	switch allowed := r.Header.Get(AllowOrigin); {
	case r.Header.Values(AllowOrigin) == nil:
	case allowed == "*" && credentials:
		return errors.New("CORS does not let * allow a request with credentials")
	case allowed != "*" && allowed != origin:
		return fmt.Errorf("CORS allows %.100s, and not %s", allowed, origin)
	case credentials && r.Header.Get("access-control-allow-credentials") != "true":
		return errors.New("CORS does not allow its credentials")
	}
	return nil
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
