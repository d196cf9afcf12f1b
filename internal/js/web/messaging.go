package web

import (
	"maps"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/tasksources"
)

type messageChannel struct{ port1, port2 *messaging.Port }

func (m messageChannel) Reaches(visit func(dom.Target)) {
	visit(m.port1)
	visit(m.port2)
}

// Port returns the port behind a MessagePort object.
func (r *Realm) Port(v value) *messaging.Port { return webidl.As[*messaging.Port](r, v, "MessagePort") }

// message serializes data now, for an event with the further attributes given.
// lost reports whether the message can be given up on.
func (r *Realm) message(data value, transfer []value, lost func() bool, attributes ...member) messaging.Message {
	parcel := r.pack(data, transfer)
	if parcel.size > expectedEntry {
		r.inTransit[parcel] = lost
	}
	return func(to *agent.Global) *dom.Event {
		delete(r.inTransit, parcel)
		receiver := r.realms[to]
		e := &dom.Event{Type: "message", Interface: "MessageEvent", Fields: map[string]any{}}
		for _, m := range attributes {
			e.Fields[m.Name] = m.Value
		}
		data, ports := receiver.unpack(parcel)
		e.Fields["data"] = data
		if len(ports) > 0 {
			e.Fields["ports"] = webidl.List(receiver, ports).Freeze()
		}
		return e
	}
}

// forgetLostParcels leaves the messages that have yet to arrive, for a measurement to find.
func (p *page) forgetLostParcels() {
	maps.DeleteFunc(p.inTransit, func(_ *parcel, lost func() bool) bool { return lost() })
}

// transferList returns the items of an argument that is a sequence, or a dictionary with one.
func transferList(v value) []value {
	if v.Kind() != engine.Array {
		v = v.Get("transfer")
	}
	return webidl.Items(v)
}

// post is the postMessage of a port, a worker, or a worker's global scope.
func (r *Realm) post(port *messaging.Port, a call) {
	transfer := transferList(a.Arg(1))
	if slices.ContainsFunc(transfer, func(v value) bool { return r.Native(v) == any(port) }) {
		r.throw("DataCloneError", "a port cannot be sent through itself")
	}
	port.Post(r.message(a.Arg(0), transfer, port.Unheard))
}

// https://html.spec.whatwg.org/multipage/web-messaging.html
func declareMessaging(s *webidl.Set) {
	declare(s, "MessageChannel", func(c class[messageChannel]) {
		c.Constructor(func(call) messageChannel {
			port1, port2 := messaging.NewChannel(c.r.global, c.r.global)
			return messageChannel{port1, port2}
		})
		c.Get("port1", func(m messageChannel) any { return m.port1 })
		c.Get("port2", func(m messageChannel) any { return m.port2 })
	})
	declare(s, "MessagePort", func(c class[*messaging.Port]) {
		c.Action("postMessage", c.r.post)
		c.Action("start", func(p *messaging.Port, _ call) { p.Start() })
		c.Action("close", func(p *messaging.Port, _ call) { p.Close() })
		// Setting this handler starts the port.
		c.Attribute("onmessage", func(p *messaging.Port) any {
			return c.r.handlerValue(p, "message")
		}, func(p *messaging.Port, v value) {
			c.r.setHandler(p, "message", v)
			p.Start()
		})
	})
	declare(s, "BroadcastChannel", func(c class[*messaging.Broadcast]) {
		c.Constructor(func(a call) *messaging.Broadcast {
			return c.r.hub.Open(c.r.global, c.r.originName(), a.Arg(0).String())
		})
		c.Get("name", func(b *messaging.Broadcast) any { return b.Name })
		c.Action("close", func(b *messaging.Broadcast, _ call) { b.Close() })
		c.Action("postMessage", func(b *messaging.Broadcast, a call) {
			if b.Closed() {
				c.r.throw("InvalidStateError", "the channel is closed")
			}
			b.Post(c.r.message(a.Arg(0), nil, b.Unheard, member{"origin", c.r.originName()}))
		})
	})
	extend(s, "Window", func(c class[global]) {
		c.Action("postMessage", func(_ global, a call) { c.r.postToWindow(c.r.window, a) })
	})
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func (r *Realm) postToWindow(target *window.Window, a call) {
	source := r.realmOf(a.Caller)
	var wanted string
	var transfer []value
	if options := a.Arg(1); options.IsObject() {
		transfer = transferList(options)
		wanted = options.Get("targetOrigin").String()
	} else {
		wanted = options.String()
		transfer = webidl.Items(a.Arg(2))
	}
	var allowed bool
	switch wanted {
	case "*":
		allowed = true
	case "/":
		allowed = target.Agent == r.agent || target.Origin == source.originName() && target.Origin != window.Opaque
	default:
		allowed = target.Origin == originOf(r.parseURL(wanted, "", "SyntaxError")) && target.Origin != window.Opaque
	}
	lost := func() bool { return !allowed || target.Discarded() }
	origin := member{"origin", source.originName()}
	message := r.message(a.Arg(0), transfer, lost, origin, member{"source", source.window.Frame})
	if !allowed {
		return
	}
	source.global.Send(target.Global, tasksources.PostedMessage, tasksources.Task{
		Name: "window.postMessage",
		Hop:  target.Agent.Profile().Rules.MessagesMayWait && target.Loader.ReadyState() != "complete",
		Run: func() {
			r.runtimeOf(target.Agent).realmOfWindow(target)
			target.Fire(target.Global, message(target.Global))
		},
	})
}
