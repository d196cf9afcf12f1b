package fetch

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// An Early is a request that was made before the element that needs it. No task runs for it until it is claimed.
type Early struct{ transfer *Transfer }

// handover is how long a response that is there already takes to reach its element.
const handover = time.Millisecond

// LoadEarly starts what [Network.Load] would, and leaves the rest to [Early.Claim].
func (n *Network) LoadEarly(g *agent.Global, request network.Request, by Initiator) *Early {
	t := n.start(g, request, Options{Initiator: by})
	t.gather()
	if n.TimeAlone(request.URL, len(t.Response.Body)) > 0 {
		t.downloadAhead()
	}
	return &Early{t}
}

// Claim passes the whole response to done in a later task. Calling cancel before then withdraws it.
// quiet and by take the place of those that it began with.
func (e *Early) Claim(quiet bool, by Initiator, done func(*network.Response)) (cancel func()) {
	t := e.transfer
	t.request.Quiet = quiet
	t.options.Initiator = by
	t.doubtFailure()
	now := t.global.Loop.Now()
	headers := t.wait
	missing := t.takeOver()
	t.wait = max(t.wait, headers)
	if missing == 0 && eventloop.Add(t.started, t.wait) <= now {
		t.reportIfWhole()
	}
	if missing == 0 {
		t.wait = max(t.wait, now-t.started+min(t.network.Latency, handover))
	}
	return t.await(missing, func(at time.Duration) {
		t.wait = at - t.started
		t.reportIfWhole()
		charge(t.global, t.name, cost.Resource)
		done(t.Response)
	})
}

// An offer names a response that a preload link has asked for on behalf of a script.
type offer struct {
	global *agent.Global
	url    string
}

// Offer lets the next fetch or XMLHttpRequest for the same URL have the response too.
//
// https://html.spec.whatwg.org/multipage/links.html#consume-a-preloaded-resource
func (e *Early) Offer() {
	t := e.transfer
	if t.network.offers == nil {
		t.network.offers = map[offer]*Transfer{}
	}
	if t.Response.Failure() == nil && len(t.network.offers) < maxOffers {
		t.network.offers[offer{t.global, t.name}] = t
	}
}

// maxOffers bounds the responses that are kept for scripts that may never ask.
const maxOffers = 64

// takeOffer returns the transfer of a request that a preload has answered, or nil.
func (n *Network) takeOffer(g *agent.Global, request network.Request, o Options) *Transfer {
	key := offer{g, request.URL}
	first := n.offers[key]
	if first == nil || request.Method != "GET" || !o.CORS || o.Credentials != "same-origin" {
		return nil
	}
	delete(n.offers, key)
	t := &Transfer{Response: new(*first.Response), network: n, options: o, request: request, name: request.URL}
	t.wait = max(eventloop.Add(first.started, first.wait)-g.Loop.Now(), min(n.Latency, handover))
	t.ratio = first.ratio
	t.timing.Response = t.Response // so that the timeline lists it only once
	t.checkCORS()
	return t
}
