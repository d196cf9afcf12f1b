// Package eventsource is the state machine of EventSource.
//
// Time never moves here. As in Chromium, the events of a chunk are fired in the one task in which it arrives, on the
// remote event task source.
//
// https://html.spec.whatwg.org/multipage/server-sent-events.html
package eventsource

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// State has the values of readyState.
type State int

// The states of a source.
const (
	Connecting State = iota
	Open
	Closed
)

// defaultRetry is Chromium's.
const defaultRetry = 3 * time.Second

const eventLimit core.Limit = "endless response: one event of an EventSource is over %v MiB"

const mediaType = "text/event-stream"

// A Source is an EventSource.
type Source struct {
	dom.EventTarget
	URL             string
	WithCredentials bool

	global  *agent.Global
	network *fetch.Network
	origin  string // the client's
	state   State
	parser  parser
	cancel  func() // ends the request, the reading or the wait that is under way
}

// New starts to connect to an absolute URL. origin is that of g.
//
// https://html.spec.whatwg.org/multipage/server-sent-events.html#dom-eventsource
func New(g *agent.Global, n *fetch.Network, origin, url string, withCredentials bool) *Source {
	s := &Source{URL: url, WithCredentials: withCredentials, global: g, network: n, origin: origin}
	s.parser.retry = defaultRetry
	s.connect()
	return s
}

// State returns how far the connection has come. It closes with its global object, and no event tells of that.
func (s *Source) State() State {
	if s.global.Discarded() {
		return Closed
	}
	return s.state
}

// HasPendingActivity reports whether an event may still come.
//
// https://html.spec.whatwg.org/multipage/server-sent-events.html#garbage-collection
func (s *Source) HasPendingActivity() bool { return s.state != Closed }

// Close ends the connection for good, with no event.
func (s *Source) Close() {
	s.state = Closed
	s.cancel()
}

func (s *Source) connect() {
	header := network.Header{"accept": {mediaType}, "cache-control": {"no-cache"}}
	if id := s.parser.lastID; id != "" {
		header["last-event-id"] = []string{id}
	}
	options := fetch.Options{Source: tasksources.RemoteEvent, Origin: s.origin, CORS: true}
	options.Initiator.Type = "other"
	if !s.WithCredentials {
		options.Credentials = "same-origin"
	}
	s.cancel = s.network.Open(s.global, network.Request{URL: s.URL, Header: header}, options, s.receive)
}

func (s *Source) receive(t *fetch.Transfer) {
	switch response := t.Response; {
	case response.Err != nil:
		s.reestablish()
	case response.Status != 200:
		s.fail()
	case response.Essence() != mediaType:
		name := fetch.Short(response.URL)
		s.global.Loop.Gap("request:"+name, "the EventSource for "+name+" failed: the answer is not "+mediaType+
			`, as that of a feed with "data" lines is`)
		s.fail()
	default:
		s.announce(t)
	}
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#announce-the-connection
func (s *Source) announce(t *fetch.Transfer) {
	s.state = Open
	s.parser = parser{lastID: s.parser.lastID, id: s.parser.lastID, retry: s.parser.retry}
	s.cancel = t.Cancel
	origin := fetch.OriginOf(t.Response.URL)
	t.Read(fetch.Reader{
		Chunk:     func(chunk []byte) { s.dispatch(chunk, origin) },
		End:       s.reestablish,
		Fail:      func(error) { s.reestablish() },
		StaysOpen: true,
	})
	s.global.Fire(s, &dom.Event{Type: "open"})
}

func (s *Source) dispatch(chunk []byte, origin string) {
	for _, e := range s.parser.parse(chunk) {
		if s.state == Closed {
			return
		}
		fields := map[string]any{"data": e.data, "origin": origin, "lastEventId": e.id}
		s.global.Fire(s, &dom.Event{Type: e.name, Interface: "MessageEvent", Fields: fields})
	}
	if len(s.parser.line)+len(s.parser.data) > fetch.MaxFileSize {
		s.global.Loop.Exceed(eventLimit, fetch.MaxFileSize>>20, nil)
	}
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#reestablish-the-connection
func (s *Source) reestablish() {
	s.state = Connecting
	var cancelled bool
	task := tasksources.Task{Name: "reconnect to " + fetch.Short(s.URL), Cancelled: &cancelled, Run: s.connect}
	withdraw := s.global.QueueAt(eventloop.Add(s.global.Loop.Now(), s.parser.retry), tasksources.RemoteEvent, task)
	s.cancel = func() {
		cancelled = true
		withdraw()
	}
	s.global.Fire(s, &dom.Event{Type: "error"})
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#fail-the-connection
func (s *Source) fail() {
	s.Close()
	s.global.Fire(s, &dom.Event{Type: "error"})
}
