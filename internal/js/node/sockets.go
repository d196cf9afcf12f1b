package node

import (
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
)

const socketLimit core.Limit = "too many sockets: over %v are open"

// defineSockets shows the loop's watchers to builtins/_net_wire.js: see builtins/_sockets.d.ts.
func (p *process) defineSockets(h primitives) {
	type socket struct {
		*nodeloop.Watcher
		release func()
	}
	open := map[int]socket{}
	count := 0
	h.define("watch", func(a call) any {
		name := a.Arg(0).String()
		callback := a.Arg(2).Ref()
		run := func() { p.Invoke(name, callback, webidl.Undefined) }
		count++
		open[count] = socket{p.loop.Watch(name, a.Arg(1).Int(), run), callback.Release}
		return count
	})
	action := func(name string, f func(socket, call)) {
		h.action(name, func(a call) {
			if s, ok := open[a.Arg(0).Int()]; ok {
				f(s, a)
			}
		})
	}
	action("update", func(s socket, a call) {
		s.SetReadiness(nodeloop.Readiness(a.Arg(1).Int()))
		s.SetRef(a.Arg(2).Bool())
	})
	action("arm", func(s socket, _ call) { s.Arm() })
	action("adopt", func(s socket, _ call) { s.Adopt() })
	action("close", func(s socket, a call) {
		delete(open, a.Arg(0).Int())
		s.Close()
		p.loop.Defer(nodeloop.Close, "close", s.release) // its callback may be running
	})
	h.action("census", func(a call) {
		if limit := p.Network.MaxRequests; limit > 0 && a.Arg(0).Int() > limit {
			p.loop.Exceed(socketLimit, limit, p.rt.Site())
		}
	})
	h.action("sequel", func(a call) { p.loop.Sequel(a.Arg(0).String(), p.later(a.Arg(0).String(), a.Arg(1))) })
}
