// Package network has the requests that a page makes and the responses that answer them, for a program that
// intercepts them. No socket is ever opened.
package network

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Request asks for an absolute URL. That of a WebSocket starts with ws: or wss:.
type Request struct {
	Method string // GET if empty
	URL    string
	Header Header // with names in lower case
	Body   []byte // not to be changed
	// Quiet keeps a failure out of the trace: it matters little, as for an image, or is reported otherwise.
	Quiet bool
}

// A Response is an answer of any status, or a network error. A status of 101 or 200 accepts a WebSocket.
type Response struct {
	URL    string
	Status int
	Type   string // the Content-Type; if empty, that of Header
	Header Header
	Body   []byte
	Err    error         // set if there was no answer at all
	Delay  time.Duration // added to the latency
	// EncodedSize is how many bytes Body takes on the wire. If it is zero, text is taken to be sent with gzip.
	EncodedSize int

	// Next, if set, gives what follows Body: a chunk, or a message on a WebSocket. It is called again once that has
	// been sent. When it returns false, a body ends. An EventSource or a WebSocket stays open, and the WebSocket calls
	// it again after each message from the page.
	Next func() (Message, bool)
	// Reply, if set, is told each message that the page sends on a WebSocket, and returns the answers to it.
	Reply func(Message) []Message
}

// A Message is a chunk of a body, a message on a WebSocket, or the end of either.
type Message struct {
	Delay  time.Duration // after the headers, the message before, or the page's message that it answers
	Data   []byte
	Binary bool // on a WebSocket, Data is not text

	// Close ends the body or closes the WebSocket, for which Data is then the reason.
	Close bool
	Code  int   // the WebSocket's close code, if it has one
	Err   error // if set, the connection breaks
}

// Sequence returns a [Response.Next] that gives each message once, for one response.
func Sequence(messages ...Message) func() (Message, bool) {
	return func() (next Message, ok bool) {
		if len(messages) == 0 {
			return Message{}, false
		}
		next, messages = messages[0], messages[1:]
		return next, true
	}
}

// A Header has the values of each header, by name. One of package net/http converts to it.
type Header map[string][]string

// Values returns the values of a header, whatever the case of its name.
func (h Header) Values(name string) (values []string) {
	for _, key := range slices.Sorted(maps.Keys(h)) {
		if strings.EqualFold(key, name) {
			values = append(values, h[key]...)
		}
	}
	return values
}

// Get returns the values of a header as one, or "".
func (h Header) Get(name string) string { return strings.Join(h.Values(name), ", ") }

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
