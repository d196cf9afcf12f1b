package fetch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/mimetype"
)

// RequestOptions are kept for scripts to read, with these defaults. There is no cache, and no referrer is sent.
var RequestOptions = map[string]string{
	"cache":              "default",
	"credentials":        "same-origin",
	"integrity":          "",
	"mode":               "cors",
	"redirect":           "follow",
	"referrer":           "about:client",
	"referrerPolicy":     "",
	"targetAddressSpace": "unknown",
}

// A Request is what a script asks fetch for.
//
// https://fetch.spec.whatwg.org/#request-class
type Request struct {
	Message
	Method    string
	Options   map[string]string
	KeepAlive bool

	follows *abort.Signal // may be nil
	own     *abort.Signal // nil until it is asked for
}

// RequestInit is how a request differs from the one that it is made of. What is nil stays as it is.
type RequestInit struct {
	Method    *string
	Headers   [][2]string
	Body      *BodyInit
	Options   map[string]string
	KeepAlive *bool
	Duplex    bool
	// Signal counts if HasSignal is set. Nil then means none.
	Signal    *abort.Signal
	HasSignal bool
}

func (init RequestInit) empty() bool {
	return init.Method == nil && init.Headers == nil && init.Body == nil && len(init.Options) == 0 &&
		init.KeepAlive == nil && !init.Duplex && !init.HasSignal
}

// A Client is the global object that makes a request or a response.
//
// https://fetch.spec.whatwg.org/#concept-request-client
type Client struct {
	BaseURL, Origin string
	// Server lets scripts set any header, as Node does.
	Server bool
}

// The ways in which a method can be wrong.
var (
	ErrMethodSyntax    = errors.New("the method is not valid")
	ErrMethodForbidden = errors.New("the method is forbidden")
)

// NormalizeMethod puts the well-known methods in upper case. "patch" is not one of them.
//
// https://fetch.spec.whatwg.org/#concept-method-normalize
func NormalizeMethod(method string) (string, error) {
	upper := strings.ToUpper(method)
	switch {
	case !mimetype.IsToken(method):
		return "", ErrMethodSyntax
	case slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, upper):
		return "", ErrMethodForbidden
	case slices.Contains([]string{"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}, upper):
		return upper, nil
	}
	return method, nil
}

// NewRequest returns a plain request for a URL.
func NewRequest(client Client, url string) (*Request, error) {
	parsed, err := whatwg.ParseRef(client.BaseURL, url)
	if err != nil {
		return nil, errors.New("Failed to parse URL from " + url) // the words that browsers use
	}
	if parsed.Username() != "" || parsed.Password() != "" {
		return nil, errors.New("the URL of a request cannot have credentials")
	}
	message := Message{URL: parsed.Href(false), Headers: &Headers{}}
	return &Request{Message: message, Method: "GET", Options: RequestOptions}, nil
}

// With returns a request made of q. Unless init has a body, it takes q's.
//
// https://fetch.spec.whatwg.org/#dom-request
func (q *Request) With(client Client, init RequestInit) (made *Request, err error) {
	made = &Request{Message: Message{URL: q.URL}, Method: q.Method, KeepAlive: q.KeepAlive, follows: q.follows}
	if made.Options, err = q.optionsWith(client, init); err != nil {
		return nil, err
	}
	if init.KeepAlive != nil {
		made.KeepAlive = *init.KeepAlive
	}
	if init.HasSignal {
		made.follows = init.Signal
	}
	if init.Method != nil {
		if made.Method, err = NormalizeMethod(*init.Method); err != nil {
			return nil, err
		}
	}
	guard := requestGuard
	if made.Options["mode"] == "no-cors" {
		if !slices.Contains([]string{"GET", "HEAD", "POST"}, made.Method) {
			return nil, fmt.Errorf("a no-cors request cannot have the method %s", made.Method)
		}
		guard = noCORSGuard
	}
	if init.Headers == nil {
		init.Headers = q.Headers.Sorted()
	}
	if made.Headers, err = guarded(client.guard(guard), init.Headers); err != nil {
		return nil, err
	}
	return made, made.takeBody(q, init)
}

func (q *Request) optionsWith(client Client, init RequestInit) (map[string]string, error) {
	if init.empty() {
		return q.Options, nil
	}
	options := maps.Clone(q.Options)
	options["referrer"] = RequestOptions["referrer"]
	options["referrerPolicy"] = ""
	maps.Copy(options, init.Options)
	if referrer := init.Options["referrer"]; referrer != "" {
		url, err := Resolve(client.BaseURL, referrer)
		if err != nil {
			return nil, err
		}
		options["referrer"] = url
		if !client.Server && OriginOf(url) != client.Origin {
			options["referrer"] = RequestOptions["referrer"]
		}
	}
	switch {
	case options["mode"] == "navigate":
		return nil, errors.New("a script cannot make a request with the mode navigate")
	case options["cache"] == "only-if-cached" && options["mode"] != "same-origin":
		return nil, errors.New("only-if-cached needs the mode same-origin")
	}
	return options, nil
}

// takeBody gives a new request the body of init, or else that of the request that it is made of.
func (q *Request) takeBody(input *Request, init RequestInit) error {
	streamed := init.Body != nil && init.Body.Stream != nil
	switch {
	case init.Body == nil && !input.HasBody():
		return nil
	case q.Method == "GET" || q.Method == "HEAD":
		return fmt.Errorf("a %s request cannot have a body", q.Method)
	case streamed && q.KeepAlive:
		return errors.New("a request that is kept alive cannot have a stream as its body")
	case streamed && !init.Duplex:
		return errors.New("a request with a stream as its body must say duplex")
	case q.Options["mode"] == "no-cors" && (streamed || init.Body == nil && input.inflow == nil):
		return errors.New("a no-cors request cannot have a stream as its body")
	case init.Body == nil:
		return input.moveTo(q)
	}
	if err := setBody(q, init.Body); err != nil {
		return err
	}
	// BROWSERS: the body that has been replaced counts as used too.
	if input.HasBody() && input.checkUsable() == nil {
		input.stream.Clear()
		input.takeInflow()
	}
	return nil
}

// Clone returns a copy whose body can be read apart from q's.
func (q *Request) Clone() (*Request, error) {
	clone := &Request{Method: q.Method, Options: q.Options, KeepAlive: q.KeepAlive, follows: q.follows}
	return clone, q.cloneTo(clone)
}

// Signal returns the request's own signal, which follows the one that it was given.
func (q *Request) Signal() *abort.Signal {
	if q.own == nil {
		q.own = &abort.Signal{}
		if q.follows != nil {
			q.own.Follow(q.follows)
		}
	}
	return q.own
}

// Reaches visits the request's signals.
func (q *Request) Reaches(visit func(dom.Target)) {
	for _, signal := range []*abort.Signal{q.follows, q.own} {
		if signal != nil {
			visit(signal.Target())
		}
	}
}
