// Package network has the requests that a page makes and the responses that answer them, for a program that
// intercepts them. No socket is ever opened.
package network

import (
	"fmt"
	"strings"
	"time"
)

// A Request asks for an absolute URL.
type Request struct {
	Method string // GET if empty
	URL    string
	// Quiet keeps a failure out of the trace: it matters little, as for an image, or is reported otherwise.
	Quiet bool
}

// A Response is an answer of any status, or a network error.
type Response struct {
	URL    string
	Status int
	Type   string // the Content-Type
	Body   []byte
	Err    error         // set if there was no answer at all
	Delay  time.Duration // added to the latency
}

// Failure returns why the response is not a success, or nil.
func (r *Response) Failure() error {
	if r.Err == nil && r.Status/100 != 2 {
		return fmt.Errorf("status %d", r.Status)
	}
	return r.Err
}

// Essence returns the response's MIME type without its parameters.
func (r *Response) Essence() string {
	essence, _, _ := strings.Cut(r.Type, ";")
	return strings.ToLower(strings.TrimSpace(essence))
}
