package node

import (
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// defineFetching gives builtins/_fetch.js what only the platform can do: see builtins/_sockets.d.ts.
func (p *process) defineFetching(h primitives) {
	h.object.Set("webFetch", p.Interface(web.NodeGlobals).Prototype.Get("fetch"))
	h.action("brand", func(a call) {
		response := webidl.As[*fetch.Response](p.Realm, a.Arg(0), "Response")
		response.MarkFetched(a.Arg(1).Int(), a.Arg(2).String(), a.Arg(3).Bool())
	})
	h.define("ask", p.ask)
}

// ask sends a request to the run's mocks and recordings, and reports whether it did.
func (p *process) ask(a call) any {
	request := network.Request{Method: a.Arg(0).String(), URL: a.Arg(1).String(), Header: network.Header{}}
	for pair := range slices.Chunk(webidl.Items(a.Arg(2)), 2) {
		name := strings.ToLower(pair[0].String())
		request.Header[name] = append(request.Header[name], pair[len(pair)-1].String())
	}
	request.Body = p.BytesOf(a.Arg(3))
	remote := p.Network
	if onlyIfMocked := a.Arg(4).Bool(); onlyIfMocked {
		if remote = mockFor(remote, request); remote == nil {
			return false
		}
	}
	done := a.Arg(5).Ref()
	handle := p.loop.NewHandle("request for " + request.URL)
	handle.SetRef(true)
	remote.Fetch(p.loop.Web.Global, request, func(r *network.Response) {
		handle.SetRef(false)
		p.Guard(nil, func() { p.Invoke("response", done, webidl.Undefined, p.remoteAnswer(r)) })
		done.Release()
	})
	return true
}

// mockFor returns a network that has nothing but the mock's answer to a request, or nil if no mock answers it.
func mockFor(n *fetch.Network, request network.Request) *fetch.Network {
	if n.Intercept == nil {
		return nil
	}
	first := n.Intercept(request)
	if first == nil {
		return nil
	}
	return &fetch.Network{Latency: n.Latency, Intercept: func(next network.Request) *network.Response {
		if next.URL == request.URL {
			return first
		}
		return n.Intercept(next)
	}}
}

func (p *process) remoteAnswer(r *network.Response) dict {
	if r.Err != nil {
		return dict{{"error", r.Err.Error()}}
	}
	header := fetch.VisibleHeader(r)
	header["set-cookie"] = r.Header.Values("set-cookie")
	fields := []any{}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, text := range header[name] {
			fields = append(fields, name, text)
		}
	}
	return dict{{"url", r.URL}, {"status", r.Status}, {"fields", fields}, {"body", p.rt.Uint8Array(r.Body)}}
}
