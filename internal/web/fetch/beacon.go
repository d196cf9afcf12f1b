package fetch

import (
	"errors"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// beaconQuota is how many bytes of beacons may be in flight.
const beaconQuota = 64 << 10

type beacon struct {
	size  int
	until time.Duration
}

// SendBeacon posts a body, which may be nil, to an absolute URL. It reports whether there was room for that.
// The page never sees the answer, so no task waits for it, and a failure is no gap.
//
// https://w3c.github.io/beacon/#sec-processing-model
func (n *Network) SendBeacon(g *agent.Global, url string, body *Content) (bool, error) {
	if !isHTTP(url) {
		return false, errors.New("a beacon needs an HTTP or HTTPS URL")
	}
	request := network.Request{Method: "POST", URL: url, Header: HeaderOf(nil), Quiet: true}
	if body != nil {
		request.Body = body.Data
	}
	if body != nil && body.Type != "" {
		request.Header["content-type"] = []string{body.Type}
	}
	n.beacons = slices.DeleteFunc(n.beacons, func(b beacon) bool { return b.until <= g.Loop.Now() })
	total := len(request.Body)
	for _, b := range n.beacons {
		total += b.size
	}
	if total > beaconQuota || g.Discarded() {
		return false, nil
	}
	charge(g, url, cost.Request)
	t := n.start(g, request, Options{Initiator: Initiator{Type: "beacon"}})
	t.checkPolicy()
	t.storeCookies()
	t.reportOnArrival()
	if len(request.Body) > 0 {
		n.beacons = append(n.beacons, beacon{len(request.Body), eventloop.Add(t.started, t.wait)})
	}
	return true, nil
}
