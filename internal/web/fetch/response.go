package fetch

import (
	"errors"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
)

// A Response is what fetch gives to a script.
//
// https://fetch.spec.whatwg.org/#response-class
type Response struct {
	Message
	Status           int
	StatusText, Type string
}

// ErrStatus is the error for a status that is out of range.
var ErrStatus = errors.New("the status is out of range")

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

func responseOf(t *Transfer, signal *abort.Signal) *Response {
	t.gather()
	answer := t.Response
	s := &Response{Status: answer.Status, StatusText: StatusText(answer.Status), Type: "basic"}
	s.URL = answer.URL
	s.Headers = HeadersOf(answer)
	if t.HasBody() {
		s.body = answer.Body
		s.hasBody = true
		s.signal = signal
	}
	return s
}

// NewResponse returns a response that a script makes. body may be nil.
//
// https://fetch.spec.whatwg.org/#initialize-a-response
func NewResponse(status int, statusText string, headers *Headers, body *Content) (*Response, error) {
	if status < 200 || status > 599 {
		return nil, ErrStatus
	}
	if body != nil && !HasBody("GET", status) {
		return nil, errors.New("a response with this status cannot have a body")
	}
	s := &Response{Message: Message{Headers: headers}, Status: status, StatusText: statusText, Type: "default"}
	return s, s.setBody(body)
}

// NetworkError returns the response that stands for none.
//
// https://fetch.spec.whatwg.org/#dom-response-error
func NetworkError() *Response {
	return &Response{Message: Message{Headers: &Headers{immutable: true}}, Type: "error"}
}

// Redirect returns a response that points to an absolute URL.
//
// https://fetch.spec.whatwg.org/#dom-response-redirect
func Redirect(url string, status int) (*Response, error) {
	if !slices.Contains([]int{301, 302, 303, 307, 308}, status) {
		return nil, ErrStatus
	}
	headers := &Headers{values: map[string][]string{"location": {url}}, immutable: true}
	return NewResponse(status, "", headers, nil)
}

// OK reports whether the status is one of success.
func (s *Response) OK() bool { return s.Status/100 == 2 }

// Clone returns a copy whose body can be read apart from s's.
func (s *Response) Clone() (*Response, error) {
	message, err := s.clone()
	return &Response{message, s.Status, s.StatusText, s.Type}, err
}

// Reaches visits the signal that can still abort the reading of the body.
func (s *Response) Reaches(visit func(dom.Target)) {
	if s.signal != nil {
		visit(s.signal.Target())
	}
}
