package fetch

import (
	"errors"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
)

var errFailed = errors.New("Failed to fetch") //nolint:staticcheck // the words that browsers use

// Send passes the response to resolve in a later task of g. reject gets an error, or the reason for an abort.
//
// https://fetch.spec.whatwg.org/#dom-global-fetch
func (n *Network) Send(g *agent.Global, origin string, q *Request, resolve func(*Response), reject func(reason any)) {
	// Nothing here keeps q for long, whose body would stay out of the memory limit's sight.
	signal := q.follows
	if signal.Reason() != nil {
		q.cancelBody(signal.Reason())
		reject(signal.Reason())
		return
	}
	mode := q.Options["mode"]
	if mode == "same-origin" && isCrossOrigin(q.URL, origin) {
		reject(errFailed)
		return
	}
	request := network.Request{Method: q.Method, URL: q.URL, Header: HeaderOf(q.Headers.Sorted())}
	options := Options{Redirect: q.Options["redirect"], Credentials: q.Options["credentials"], Origin: origin}
	options.CORS = mode == "cors"
	options.Initiator.Type = "fetch"
	cancel := func() {}
	remove := signal.Watch(g, func() {
		cancel()
		reject(signal.Reason())
	})
	fail := func() {
		remove()
		reject(errFailed)
	}
	q.upload(func(body []byte) {
		if signal.Reason() != nil {
			return
		}
		request.Body = body
		cancel = n.Open(g, request, options, func(t *Transfer) {
			if t.Response.Err != nil {
				fail()
				return
			}
			remove()
			resolve(responseOf(t, mode, signal))
		})
	}, fail)
}

func isCrossOrigin(url, origin string) bool { return isHTTP(url) && OriginOf(url) != origin }

// HeaderOf returns the headers that a script's request is sent with, given its own with names in lower case.
func HeaderOf(pairs [][2]string) network.Header {
	header := network.Header{}
	for _, pair := range pairs {
		header[pair[0]] = append(header[pair[0]], pair[1])
	}
	if header["accept"] == nil {
		header["accept"] = []string{"*/*"}
	}
	return header
}

// VisibleHeader returns the headers of an answer that a script may read, with names in lower case.
//
// https://fetch.spec.whatwg.org/#concept-filtered-response-basic
func VisibleHeader(answer *network.Response) network.Header {
	header := network.Header{}
	if answer.Next == nil {
		header["content-length"] = []string{strconv.Itoa(len(answer.Body))}
	}
	for name := range answer.Header {
		header[strings.ToLower(name)] = answer.Header.Values(name)
	}
	if answer.Type != "" {
		header["content-type"] = []string{answer.Type}
	}
	delete(header, "set-cookie")
	delete(header, "set-cookie2")
	return header
}
