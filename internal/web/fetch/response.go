package fetch

import (
	"errors"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Response is what fetch gives to a script.
//
// https://fetch.spec.whatwg.org/#response-class
type Response struct {
	Message
	Status           int
	StatusText, Type string
	Redirected       bool
}

const errStatus = ecma.RangeError("the status is out of range")

// Package net/http has these too, but would link a network stack into a program that opens no socket.
var statusTexts = map[int]string{
	200: "OK", 201: "Created", 202: "Accepted", 204: "No Content", 304: "Not Modified",
	400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
	409: "Conflict", 429: "Too Many Requests",
	500: "Internal Server Error", 502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout",
}

// StatusText returns the words that a server sends with a status.
func StatusText(status int) string { return statusTexts[status] }

// HasBody reports whether the answer to a method has a body, even an empty one.
//
// https://fetch.spec.whatwg.org/#null-body-status
func HasBody(method string, status int) bool {
	return method != "HEAD" && !slices.Contains([]int{101, 103, 204, 205, 304}, status)
}

// https://fetch.spec.whatwg.org/#concept-filtered-response
func responseOf(t *Transfer, mode string, signal *abort.Signal) *Response {
	answer := t.Response
	s := &Response{Type: "basic"}
	s.Headers = &Headers{guard: immutable}
	switch foreign := isCrossOrigin(answer.URL, t.options.Origin); {
	case t.IsRedirect() && t.options.Redirect == "manual":
		s.Type = "opaqueredirect"
		s.URL = answer.URL
		return s
	case foreign && mode == "no-cors":
		s.Type = "opaque"
		return s
	case foreign:
		s.Type = "cors"
	}
	s.URL = answer.URL
	s.Status = answer.Status
	s.StatusText = StatusText(answer.Status)
	s.Redirected = t.Redirected
	s.Headers = HeadersOf(answer)
	if t.HasBody() {
		s.inflow = arriving(t)
		s.inflow.signal = signal
	}
	return s
}

// ResponseInit is what a script says of a response that it makes.
type ResponseInit struct {
	Status     int
	StatusText string
	Headers    [][2]string
}

// NewResponse returns a response that a script makes. body may be nil.
//
// https://fetch.spec.whatwg.org/#initialize-a-response
func NewResponse(client Client, body *BodyInit, init ResponseInit) (*Response, error) {
	switch {
	case init.Status < 200 || init.Status > 599:
		return nil, errStatus
	case strings.ContainsFunc(init.StatusText, func(c rune) bool { return c < ' ' && c != '\t' || c == 0x7F }):
		return nil, errors.New("the status text is not valid")
	case body != nil && !HasBody("GET", init.Status):
		return nil, errors.New("a response with this status cannot have a body")
	}
	headers, err := guarded(client.guard(responseGuard), init.Headers)
	if err != nil {
		return nil, err
	}
	s := &Response{Message: Message{Headers: headers}, Status: init.Status, StatusText: init.StatusText}
	s.Type = "default"
	return s, setBody(s, body)
}

// NetworkError returns the response that stands for none.
//
// https://fetch.spec.whatwg.org/#dom-response-error
func NetworkError() *Response {
	return &Response{Message: Message{Headers: &Headers{guard: immutable}}, Type: "error"}
}

// Redirect returns a response that points to an absolute URL.
//
// https://fetch.spec.whatwg.org/#dom-response-redirect
func Redirect(url string, status int) (*Response, error) {
	if !slices.Contains([]int{301, 302, 303, 307, 308}, status) {
		return nil, errStatus
	}
	headers := &Headers{values: map[string][]string{"location": {url}}, guard: immutable}
	return &Response{Message: Message{Headers: headers}, Status: status, Type: "default"}, nil
}

// OK reports whether the status is one of success.
func (s *Response) OK() bool { return s.Status/100 == 2 }

// Clone returns a copy whose body can be read apart from s's.
func (s *Response) Clone() (*Response, error) {
	clone := &Response{Status: s.Status, StatusText: s.StatusText, Type: s.Type, Redirected: s.Redirected}
	return clone, s.cloneTo(clone)
}

// Reaches visits the signal that can still abort the reading of the body.
func (s *Response) Reaches(visit func(dom.Target)) { s.inflow.Reaches(visit) }
