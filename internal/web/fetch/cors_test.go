package fetch

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
)

func TestAPreflightTakesARoundTripUntilItIsRemembered(t *testing.T) {
	g := agent.New(agent.Options{}).Global
	n := &Network{Latency: time.Second}
	json := network.Header{"content-type": {"application/json"}}
	for i, c := range []struct {
		request network.Request
		trips   time.Duration
	}{
		{network.Request{Method: "POST", URL: Origin + "/", Header: json}, 1},
		{network.Request{Method: "POST", URL: "https://api.example/"}, 1},
		{network.Request{Method: "POST", URL: "https://api.example/", Header: json}, 2},
		{network.Request{Method: "POST", URL: "https://api.example/", Header: json}, 1},
		{network.Request{Method: "DELETE", URL: "https://api.example/"}, 2},
	} {
		start := g.Loop.Now()
		n.Wait(g, c.request, Options{Origin: Origin, CORS: true})
		if got := (g.Loop.Now() - start) / time.Second; got != c.trips {
			t.Errorf("request %d took %d round trips, want %d", i, got, c.trips)
		}
	}
}
