package fetch_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

func TestARequestIsTimedOnceItsBodyHasCome(t *testing.T) {
	a := agent.New(agent.Options{})
	var got []string
	n := &fetch.Network{Latency: 10 * time.Millisecond}
	n.Intercept = func(request network.Request) *network.Response {
		if request.URL == fetch.Origin+"/old" {
			return &network.Response{Status: 302, Header: network.Header{"location": {"/new"}}}
		}
		rest := network.Sequence(network.Message{Delay: 5 * time.Millisecond, Data: []byte("cd")})
		return &network.Response{Status: 200, Body: []byte("ab"), Next: rest}
	}
	n.Timed = func(_ *agent.Global, t fetch.Timing) {
		got = append(got, fmt.Sprint([]any{t.Type, t.URL, t.FinalStart, t.Headers, t.End, t.Redirects, t.Size}))
	}
	request := func(path string) network.Request { return network.Request{URL: fetch.Origin + path} }
	ignore := func(*network.Response, fetch.Timing) {}
	n.Load(a.Global, request("/old#a"), fetch.Initiator{Type: "img"}, ignore)
	n.Load(a.Global, request("/unlisted"), fetch.Initiator{}, ignore)
	n.Load(a.Global, request("/withdrawn"), fetch.Initiator{Type: "img"}, ignore)()
	options := fetch.Options{Initiator: fetch.Initiator{Type: "fetch"}}
	n.Open(a.Global, request("/read"), options, func(t *fetch.Transfer) {
		t.Read(fetch.Reader{Chunk: func([]byte) {}, End: func() {}})
	})
	if err := a.Run(); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"[fetch http://localhost/read 0s 10ms 15ms 0 4]",
		"[img http://localhost/old#a 10ms 20ms 25ms 1 4]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
