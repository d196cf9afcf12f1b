package fetch

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// An Initiator is what asked for a resource, in the words of resource timing. The zero value is not reported.
//
// https://fetch.spec.whatwg.org/#request-initiator-type
type Initiator struct {
	Type           string // such as "script", "link" or "fetch"
	RenderBlocking bool
}

// A Timing describes a request that is over. Its times are those of the loop.
//
// https://fetch.spec.whatwg.org/#fetch-timing-info
type Timing struct {
	Initiator

	URL        string // as it was asked for
	Start      time.Duration
	FinalStart time.Duration // of the request that no redirect answered
	Headers    time.Duration
	End        time.Duration
	Redirects  int
	Size       int               // of the body
	Saved      int               // the bytes of those that compression has kept off the link
	Response   *network.Response // without its body
}

// Load is [Network.Fetch] for a resource that the performance timeline lists. done is told how long it took.
func (n *Network) Load(
	g *agent.Global, request network.Request, by Initiator, done func(*network.Response, Timing),
) (cancel func()) {
	if g.Discarded() {
		return func() {}
	}
	t := n.start(g, request, Options{Initiator: by})
	t.gather()
	return t.awaitWhole(func() {
		charge(g, request.URL, cost.Resource)
		done(t.Response, t.timing)
	})
}

// Read is [Network.Get] for a resource that g's performance timeline lists once it has arrived.
func (n *Network) Read(g *agent.Global, request network.Request, by Initiator) *network.Response {
	request.Quiet = true
	charge(g, request.URL, cost.Resource)
	t := n.start(g, request, Options{Initiator: by})
	t.gather()
	t.reserve()
	t.storeCookies()
	t.Response.Delay = t.wait
	t.reportOnArrival()
	return t.Response
}

// reportOnArrival is for a response that no task waits for.
func (t *Transfer) reportOnArrival() { t.alarm(t.reportIfWhole) }

// alarm returns an alarm that is set to when the headers arrive.
func (t *Transfer) alarm(ring func()) *eventloop.Alarm {
	arrival := &eventloop.Alarm{Name: "response from " + Short(t.name), Site: t.site, Ring: ring}
	t.global.Loop.SetAlarm(arrival, eventloop.Add(t.started, t.wait))
	return arrival
}

// downloadAhead lets a body come although nothing reads it yet.
func (t *Transfer) downloadAhead() {
	size := len(t.Response.Body)
	if !t.HasBody() || t.network.TimeAlone(t.request.URL, size) == 0 {
		t.reportIfWhole()
		return
	}
	t.ahead = t.carry(size, t.alarm(func() {
		t.wait = t.ahead.arrival.At() - t.started
		t.reportIfWhole()
	}))
}

// reportIfWhole reports a response that has come with all of its body.
func (t *Transfer) reportIfWhole() {
	if t.Response.Next == nil {
		t.timing.Size = len(t.Response.Body)
		t.report(eventloop.Add(t.started, t.wait))
	}
}

// report passes the timing on, once. It leaves out what no server answers, such as a blob.
//
// https://fetch.spec.whatwg.org/#fetch-finale
func (t *Transfer) report(end time.Duration) {
	timing := &t.timing
	if timing.Response != nil {
		return
	}
	head := t.Response
	timing.Response = &network.Response{URL: head.URL, Status: head.Status, Type: head.Type, Header: head.Header}
	timing.Response.Err = head.Err
	timing.Initiator = t.options.Initiator
	timing.Start = t.started
	timing.FinalStart = eventloop.Add(t.started, timing.FinalStart)
	timing.Headers = eventloop.Add(t.started, timing.Headers)
	timing.End = end
	timing.Saved = timing.Size - t.ratio.of(timing.Size)
	if timing.Type != "" && isHTTP(timing.URL) && t.network.Timed != nil {
		t.network.Timed(t.global, *timing)
	}
}
