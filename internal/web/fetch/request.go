package fetch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
)

// RequestOptions are kept for scripts to read, with these defaults. With no cache and no server, they change nothing.
var RequestOptions = map[string]string{
	"cache":          "default",
	"credentials":    "same-origin",
	"integrity":      "",
	"mode":           "cors",
	"redirect":       "follow",
	"referrer":       "about:client",
	"referrerPolicy": "",
}

// A Request is what a script asks fetch for.
//
// https://fetch.spec.whatwg.org/#request-class
type Request struct {
	Message
	Method  string
	Options map[string]string

	follows *abort.Signal // may be nil
	own     *abort.Signal // nil until it is asked for
}

// RequestInit is how a request differs from the one that it is made of. What is nil stays as it is.
type RequestInit struct {
	Method  *string
	Headers *Headers
	Body    *Content
	Options map[string]string
	// Signal counts if HasSignal is set. Nil then means none.
	Signal    *abort.Signal
	HasSignal bool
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
	case !isToken(method):
		return "", ErrMethodSyntax
	case slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, upper):
		return "", ErrMethodForbidden
	case slices.Contains([]string{"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}, upper):
		return upper, nil
	}
	return method, nil
}

// NewRequest returns a plain request for an absolute URL.
func NewRequest(url string) *Request {
	return &Request{Message: Message{URL: url, Headers: &Headers{}}, Method: "GET", Options: RequestOptions}
}

// With returns a request made of q. Unless init has a body, it takes q's.
//
// https://fetch.spec.whatwg.org/#dom-request
func (q *Request) With(init RequestInit) (*Request, error) {
	made := &Request{Message: Message{URL: q.URL, Headers: init.Headers}, Method: q.Method, follows: q.follows}
	made.Options = maps.Clone(q.Options)
	maps.Copy(made.Options, init.Options)
	if init.Headers == nil {
		made.Headers = q.Headers.clone()
	}
	if init.HasSignal {
		made.follows = init.Signal
	}
	if init.Method != nil {
		var err error
		made.Method, err = NormalizeMethod(*init.Method)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case init.Body == nil && !q.hasBody:
		return made, nil
	case made.Method == "GET" || made.Method == "HEAD":
		return nil, fmt.Errorf("a %s request cannot have a body", made.Method)
	case init.Body != nil:
		return made, made.setBody(init.Body)
	case q.used:
		return nil, errBodyUsed
	}
	q.used = true
	return made, made.setBody(&Content{Data: q.body})
}

// Clone returns a copy whose body can be read apart from q's.
func (q *Request) Clone() (*Request, error) {
	message, err := q.clone()
	return &Request{Message: message, Method: q.Method, Options: q.Options, follows: q.follows}, err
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
