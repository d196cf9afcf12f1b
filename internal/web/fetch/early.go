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
