package fetch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// RequestMethod is the header that makes an OPTIONS request a preflight.
const RequestMethod = "access-control-request-method"

const requestHeaders = "access-control-request-headers"

// How long Chromium remembers a preflight whose answer does not say, and at most.
const (
	preflightAge    = 5 * time.Second
	maxPreflightAge = 2 * time.Hour
)

// A permit is a preflight that has succeeded.
//
// https://fetch.spec.whatwg.org/#cors-preflight-cache
type permit struct {
	takes             time.Duration
	answered, expires time.Duration
}

// preflight asks another origin for leave to send a request, if that needs it. It returns how long the request must
// wait for the answer, and why it may not be sent.
//
// https://fetch.spec.whatwg.org/#cors-preflight-fetch
func (n *Network) preflight(request network.Request, o Options, now time.Duration) (time.Duration, error) {
	if !o.CORS || !isCrossOrigin(request.URL, o.Origin) {
		return 0, nil
	}
	method := cmp.Or(request.Method, "GET")
	names := unsafeNames(request.Header)
	if isSafeMethod(method) && len(names) == 0 {
		return 0, nil
	}
	if now >= n.permitsEnd {
		n.permits = map[string]permit{}
	}
	url, _, _ := strings.Cut(request.URL, "#")
	key := fmt.Sprint(o.Origin, " ", method, " ", url, names, o.includesCredentials())
	p, known := n.permits[key]
	if !known || now >= p.expires {
		header := network.Header{"origin": {o.Origin}, RequestMethod: {method}}
		if len(names) > 0 {
			header[requestHeaders] = []string{strings.Join(names, ",")}
		}
		answer := n.AnswerPreflight(network.Request{Method: "OPTIONS", URL: url, Header: header})
		p.takes = eventloop.Add(n.Latency, max(answer.Delay, 0))
		if err := refusalOf(answer, o, method, names); err != nil {
			return p.takes, fmt.Errorf("its preflight failed: %w", err)
		}
		p.answered = eventloop.Add(now, p.takes)
		p.expires = eventloop.Add(p.answered, ageOf(answer))
		n.permits[key] = p
		n.permitsEnd = max(n.permitsEnd, p.expires)
	}
	if now < p.answered {
		return p.takes, nil
	}
	return 0, nil
}

// AnswerPreflight returns the response to a preflight. If nothing has one, it succeeds and says nothing of CORS.
func (n *Network) AnswerPreflight(request network.Request) *network.Response {
	if n.Intercept != nil {
		if response := n.Intercept(request); response != nil {
			return response
		}
	}
	for _, recording := range n.Recordings {
		if response := recording.Preflight(request); response != nil {
			return response
		}
	}
	return &network.Response{Status: 204}
}

// refusalOf returns why the answer to a preflight does not allow a method with some headers, or nil.
func refusalOf(answer *network.Response, o Options, method string, names []string) error {
	credentials := o.includesCredentials()
	err := cmp.Or(answer.Failure(), corsCheck(answer, o.Origin, credentials))
	if err != nil || answer.Header.Values(AllowOrigin) == nil {
		return err
	}
	// BROWSERS: in Chromium, * covers Authorization too.
	allows := func(list, item string) bool {
		items := strings.Fields(strings.ReplaceAll(list, ",", " "))
		return slices.Contains(items, item) || !credentials && slices.Contains(items, "*")
	}
	if !isSafeMethod(method) && !allows(answer.Header.Get("access-control-allow-methods"), method) {
		return fmt.Errorf("CORS does not allow the method %.100s", method)
	}
	for _, name := range names {
		if !allows(strings.ToLower(answer.Header.Get("access-control-allow-headers")), name) {
			return fmt.Errorf("CORS does not allow the header %.100s", name)
		}
	}
	return nil
}

func ageOf(answer *network.Response) time.Duration {
	seconds, err := strconv.Atoi(answer.Header.Get("access-control-max-age"))
	if err != nil {
		return preflightAge
	}
	return time.Duration(min(max(seconds, 0), int(maxPreflightAge.Seconds()))) * time.Second
}

// https://fetch.spec.whatwg.org/#cors-safelisted-method
func isSafeMethod(method string) bool { return method == "GET" || method == "HEAD" || method == "POST" }

// https://fetch.spec.whatwg.org/#cors-unsafe-request-header-names
func unsafeNames(header network.Header) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(header)), func(name string) bool {
		// The browser itself gives the last two to an EventSource.
		return isSafelisted(name, header.Get(name)) || name == "last-event-id" || name == "cache-control"
	})
}
