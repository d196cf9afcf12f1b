package web

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/messaging"
)

type messageChannel struct{ port1, port2 *messaging.Port }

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

// parcelsInTransit returns the size of the messages that have yet to arrive. Only functions refer to their data.
func (p *page) parcelsInTransit() (size int) {
	for parcel, lost := range p.inTransit {
		if lost() {
			delete(p.inTransit, parcel)
		} else {
			size += parcel.size
		}
	}
	return size
}

// transferList converts an argument that is a sequence, or a dictionary with one.
func transferList(v value) []value {
	if v.IsObject() && !v.GetKey(v.Context().Symbol("iterator")).IsUndefined() {
		return webidl.Sequence(v, sequences.Itself)
	}
	return webidl.Sequence(webidl.Option(v, "transfer"), sequences.Itself)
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
	declare(s, "MessageChannel", webidl.Everywhere, func(c class[messageChannel]) {
		c.Constructor(0, func(call) messageChannel {
			port1, port2 := messaging.NewChannel(c.global, c.global)
			return messageChannel{port1, port2}
		})
		c.Get("port1", func(m messageChannel) any { return m.port1 })
		c.Get("port2", func(m messageChannel) any { return m.port2 })
	})
	declare(s, "MessagePort : EventTarget", webidl.Everywhere, func(c class[*messaging.Port]) {
		c.Action("postMessage", 1, c.post)
		c.Action("start", 0, func(p *messaging.Port, _ call) { p.Start() })
		c.Action("close", 0, func(p *messaging.Port, _ call) { p.Close() })
		c.handlers("messageerror")
		// Setting this handler starts the port.
		c.Attribute("onmessage", func(p *messaging.Port) any {
			return c.handlerValue(p, "message")
		}, func(p *messaging.Port, v value) {
			c.setHandler(p, "message", v)
			p.Start()
		})
	})
	declare(s, "BroadcastChannel : EventTarget", webidl.Everywhere, func(c class[*messaging.Broadcast]) {
		c.Constructor(1, func(a call) *messaging.Broadcast { return c.hub.Open(c.global, a.Arg(0).String()) })
		c.Get("name", func(b *messaging.Broadcast) any { return b.Name })
		c.handlers("message messageerror")
		c.Action("close", 0, func(b *messaging.Broadcast, _ call) { b.Close() })
		c.Action("postMessage", 1, func(b *messaging.Broadcast, a call) {
			if b.Closed() {
				c.throw("InvalidStateError", "the channel is closed")
			}
			b.Post(c.message(a.Arg(0), nil, b.Unheard, member{"origin", fetch.Origin}))
		})
	})
	extend(s, "Window", func(c class[global]) {
		c.Action("postMessage", 1, func(window global, a call) {
			var target string
			var transfer []value
			if options := a.Arg(1); len(a.Args) < 3 && (options.IsObject() || options.IsNullish()) {
				transfer = webidl.Sequence(webidl.Option(options, "transfer"), sequences.Itself)
				target = webidl.StringOr(webidl.Option(options, "targetOrigin"), "/")
			} else {
				target = options.String()
				transfer = webidl.Sequence(a.Arg(2), sequences.Itself)
			}
			forUs := target == "*" || target == "/" || originOf(c.parseURL(target, "", "SyntaxError")) == fetch.Origin
			lost := func() bool { return !forUs }
			message := c.message(a.Arg(0), transfer, lost, member{"origin", fetch.Origin}, member{"source", window})
			if forUs {
				messaging.PostToWindow(c.global, message)
			}
		})
	})
}
