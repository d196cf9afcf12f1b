// Package websocket is the state machine of WebSocket. The server is whatever the [fetch.Network] intercepts with.
//
// Time never moves here. The handshake takes a round trip, and each message is a task on the WebSocket task source.
//
// https://websockets.spec.whatwg.org/
package websocket

import (
	"cmp"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/mimetype"
	"github.com/loopsim/loopsim/tasksources"
)

// State has the values of readyState.
type State int

// The states of a socket.
const (
	Connecting State = iota
	Open
	Closing
	Closed
)

// https://www.rfc-editor.org/rfc/rfc6455#section-7.4.1
const (
	normalClosure   = 1000
	noStatus        = 1005
	abnormalClosure = 1006
)

const maxReason = 123 // bytes

// A Socket is a WebSocket.
type Socket struct {
	dom.EventTarget
	URL        string
	Protocol   string
	Extensions string
	BinaryType string
	// Data makes the data of a message's event.
	Data func(network.Message) any

	global     *agent.Global
	origin     string // the server's
	state      State
	buffered   int
	unsent     int // the part of buffered that the next task takes off
	cancel     func()
	connection *fetch.Connection
}

// New starts to connect to a URL, which is relative to base. origin is that of g.
//
// https://websockets.spec.whatwg.org/#dom-websocket-websocket
func New(g *agent.Global, n *fetch.Network, origin, base, url string, protocols []string) (*Socket, error) {
	address, err := parseURL(base, url)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, protocol := range protocols {
		if !mimetype.IsToken(protocol) || seen[protocol] {
			return nil, dom.Errorf("SyntaxError", "the subprotocol %q is not valid, or is given twice", protocol)
		}
		seen[protocol] = true
	}
	s := &Socket{URL: address.Href(false), BinaryType: "blob", global: g}
	s.origin = address.Protocol() + "//" + address.Host()
	header := network.Header{"upgrade": {"websocket"}, "origin": {origin}}
	if len(protocols) > 0 {
		header["sec-websocket-protocol"] = []string{strings.Join(protocols, ", ")}
	}
	request := network.Request{URL: s.URL, Header: header}
	options := fetch.Options{Source: tasksources.WebSocket, Redirect: "error"}
	s.cancel = n.Open(g, request, options, func(t *fetch.Transfer) { s.establish(t, protocols) })
	return s, nil
}

func parseURL(base, url string) (*whatwg.Url, error) {
	address, err := whatwg.ParseRef(base, url)
	if err != nil {
		return nil, dom.Errorf("SyntaxError", "%q is not a valid URL", url)
	}
	switch address.Scheme() {
	case "http":
		address.SetProtocol("ws")
	case "https":
		address.SetProtocol("wss")
	case "ws", "wss":
	default:
		return nil, dom.Errorf("SyntaxError", "the URL's scheme must be http, https, ws or wss")
	}
	if strings.Contains(address.Href(false), "#") {
		return nil, dom.Errorf("SyntaxError", "the URL cannot have a fragment")
	}
	return address, nil
}

// State returns how far the connection has come. It closes with its global object, and no event tells of that.
func (s *Socket) State() State {
	if s.global.Discarded() {
		return Closed
	}
	return s.state
}

// BufferedAmount returns the bytes that have not been sent.
func (s *Socket) BufferedAmount() int { return s.buffered }

// HasPendingActivity reports whether an event may still come.
//
// https://websockets.spec.whatwg.org/#garbage-collection
func (s *Socket) HasPendingActivity() bool { return s.state != Closed }

// establish takes the answer to the handshake. A mock need not name a subprotocol: it gets the page's first.
//
// https://websockets.spec.whatwg.org/#feedback-from-the-protocol
func (s *Socket) establish(t *fetch.Transfer, offered []string) {
	response := t.Response
	chosen := response.Header.Get("sec-websocket-protocol")
	accepted := response.Err == nil && (response.Status == 101 || response.Status == 200)
	if !accepted || chosen != "" && !slices.Contains(offered, chosen) {
		s.fail()
		return
	}
	s.Protocol = cmp.Or(chosen, cmp.Or(offered...))
	s.Extensions = response.Header.Get("sec-websocket-extensions")
	s.state = Open
	s.connection = t.Upgrade(s.receive)
	s.global.Fire(s, &dom.Event{Type: "open"})
}

func (s *Socket) receive(m network.Message) {
	switch {
	case m.Err != nil:
		// BROWSERS: a connection that breaks once it is open gives no error event.
		s.closed(false, abnormalClosure, "")
	case m.Close:
		s.closed(true, cmp.Or(m.Code, noStatus), string(m.Data))
	case s.state == Open:
		fields := map[string]any{"data": s.Data(m), "origin": s.origin}
		s.global.Fire(s, &dom.Event{Type: "message", Interface: "MessageEvent", Fields: fields})
	}
}

func (s *Socket) fail() {
	s.state = Closed
	s.global.Fire(s, &dom.Event{Type: "error"})
	s.closed(false, abnormalClosure, "")
}

func (s *Socket) closed(clean bool, code int, reason string) {
	s.state = Closed
	fields := map[string]any{"wasClean": clean, "code": code, "reason": reason}
	s.global.Fire(s, &dom.Event{Type: "close", Interface: "CloseEvent", Fields: fields})
}

// Send sends a message. Once the socket is closing, it only counts its size.
//
// https://websockets.spec.whatwg.org/#dom-websocket-send
func (s *Socket) Send(data []byte, binary bool) error {
	if s.state == Connecting {
		return dom.Errorf("InvalidStateError", "Still in CONNECTING state.")
	}
	s.buffered += len(data)
	if s.state != Open {
		return nil
	}
	s.connection.Send(network.Message{Data: data, Binary: binary})
	if s.unsent == 0 && len(data) > 0 {
		task := tasksources.Task{Name: "update bufferedAmount", Quiet: true, Run: s.flush}
		s.global.Queue(tasksources.WebSocket, task)
	}
	s.unsent += len(data)
	return nil
}

func (s *Socket) flush() {
	s.buffered -= s.unsent
	s.unsent = 0
}

// Close starts to close the connection. code may be nil.
//
// https://websockets.spec.whatwg.org/#dom-websocket-close
func (s *Socket) Close(code *int, reason string) error {
	m := network.Message{Close: true, Data: []byte(reason)}
	if reason != "" {
		m.Code = normalClosure
	}
	if code != nil {
		m.Code = *code
		if m.Code != normalClosure && (m.Code < 3000 || m.Code > 4999) {
			return dom.Errorf("InvalidAccessError", "the close code must be 1000, or from 3000 to 4999")
		}
	}
	if len(reason) > maxReason {
		return dom.Errorf("SyntaxError", "the reason must not be longer than %d bytes", maxReason)
	}
	switch s.state {
	case Connecting:
		s.state = Closing
		s.cancel()
		s.global.QueueTask(tasksources.WebSocket, "give up on "+s.URL, s.fail)
	case Open:
		s.state = Closing
		s.connection.Send(m)
	}
	return nil
}
