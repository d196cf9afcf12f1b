package node

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/messaging"
)

// portWatches are the ports, of any thread, that want to hear when their other end closes.
type portWatches struct {
	byPort map[*messaging.Port]portWatch
	count  int
}

type portWatch struct {
	port   *messaging.Port
	order  int
	hungUp func()
	hold   *engine.Ref
}

// tell calls back a port's watch, if it has one, behind the messages that were sent to it.
func (w *portWatches) tell(sender *agent.Global, port *messaging.Port) {
	if watch, ok := w.byPort[port]; ok {
		port.AfterMessages(sender, "port closed", watch.hungUp)
	}
}

// threadEnded closes the ports of a thread.
func (w *portWatches) threadEnded(ended *agent.Global) {
	byAge := func(a, b portWatch) int { return cmp.Compare(a.order, b.order) }
	for _, watch := range slices.SortedFunc(maps.Values(w.byPort), byAge) {
		if peer := watch.port.Peer(); watch.port.Global() == ended {
			delete(w.byPort, watch.port)
		} else if peer != nil && peer.Global() == ended {
			w.tell(ended, watch.port)
		}
	}
}

func (p *process) definePorts(h primitives) {
	self := p.loop.Web.Global
	h.action("watch", func(a call) {
		port := p.Port(a.Arg(0))
		callback := a.Arg(1).Ref()
		hungUp := func() {
			if !callback.Released() {
				p.Invoke("port closed", callback, nil)
			}
		}
		p.loop.CarryInLane(port.Lane(), port.State)
		p.watches.count++
		p.watches.byPort[port] = portWatch{port, p.watches.count, hungUp, callback}
		if port.Unheard() {
			p.watches.tell(self, port)
		}
	})
	h.action("unwatch", func(a call) {
		port := p.Port(a.Arg(0))
		p.watches.byPort[port].hold.Release()
		delete(p.watches.byPort, port)
	})
	h.action("hangUp", func(a call) {
		port := p.Port(a.Arg(0))
		if !port.Unheard() {
			p.loop.Communicate("before it closes a port")
		}
		p.watches.tell(self, port.Peer())
	})
	h.action("stop", func(a call) { p.Port(a.Arg(0)).Stop() })
	h.define("waiting", func(a call) any { return p.Port(a.Arg(0)).Waiting() })
	h.define("take", func(a call) any {
		if e := p.Port(a.Arg(0)).Take(); e != nil {
			return dict{{"message", e.Fields["data"]}}
		}
		return p.rt.Undefined()
	})
}
