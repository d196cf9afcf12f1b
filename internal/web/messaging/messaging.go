// Package messaging carries messages between ports, windows and workers.
//
// Time never moves here. Each message is a task in the agent that receives it,
// queued as of the time on the sender's clock.
package messaging

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A Message makes the event that delivers it, in the agent where it arrives.
type Message func(to *agent.Global) *dom.Event

// Data returns a message whose event has the given data.
func Data(data any) Message {
	return func(*agent.Global) *dom.Event {
		return &dom.Event{Type: "message", Interface: "MessageEvent", Fields: map[string]any{"data": data}}
	}
}

// A Port is one end of a channel. It holds its messages until it is started.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type Port struct {
	dom.EventTarget
	// Target gets the message events: the port, unless it is a worker's implicit one.
	Target dom.Target

	global            *agent.Global
	end               *End
	lane              int32
	started, detached bool
}

// An End is what moves when a port is transferred: its entanglement and its waiting messages.
type End struct {
	port  *Port
	other *End
	inbox eventloop.Ring[letter]
}

type letter struct {
	message Message
	sent    time.Duration
}

// NewChannel returns two entangled ports, one in each agent.
func NewChannel(a, b *agent.Global) (*Port, *Port) {
	x := &End{}
	y := &End{}
	x.other, y.other = y, x
	return x.Attach(a), y.Attach(b)
}

// Post sends a message to the other port.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (p *Port) Post(message Message) {
	if p.detached || p.end.other == nil {
		return
	}
	to := p.end.other
	to.inbox.Push(letter{message, p.global.Loop.Now()})
	if to.port != nil && to.port.started {
		p.global.Send(to.port.global, tasksources.PortMessage, to.port.delivery())
	}
}

// Start enables the port's message queue.
func (p *Port) Start() {
	if p.started || p.detached {
		return
	}
	p.started = true
	for i := range p.end.inbox.Len() {
		p.global.QueueAt(max(p.global.Loop.Now(), p.end.inbox.At(i).sent), tasksources.PortMessage, p.delivery())
	}
}

func (p *Port) delivery() tasksources.Task {
	return tasksources.Task{Name: "message", Lane: p.lane, Cancelled: &p.detached, Run: func() {
		p.global.Fire(p.Target, p.end.inbox.Pop().message(p.global))
	}}
}

// Lane returns the lane of the port's tasks.
func (p *Port) Lane() int32 { return p.lane }

// AfterMessages queues a task behind the messages that have been sent to the port.
func (p *Port) AfterMessages(name string, run func()) {
	p.global.Queue(tasksources.PortMessage, tasksources.Task{Name: name, Lane: p.lane, Run: run})
}

// Close disentangles the port. What it has already sent still arrives.
func (p *Port) Close() {
	if !p.detached {
		if end := p.Detach(); end.other != nil {
			end.other.other, end.other = nil, nil
		}
	}
}

// Unheard reports whether nothing is left to receive what the port posts.
func (p *Port) Unheard() bool {
	to := p.end.other
	return to == nil || to.port != nil && to.port.global.Discarded()
}

// Detached reports whether the port has been closed or transferred.
func (p *Port) Detached() bool { return p.detached }

// Detach gives up the port for a transfer.
func (p *Port) Detach() *End {
	p.detached = true
	p.end.port = nil
	return p.end
}

// Attach ends a transfer with a new port in g.
func (e *End) Attach(g *agent.Global) *Port {
	e.port = &Port{global: g, end: e, lane: g.Agent.Tasks.NewLane()}
	e.port.Target = e.port
	return e.port
}

// A Hub connects the broadcast channels of a window and its workers. The zero value is ready to use.
type Hub struct{ open map[string][]*Broadcast }

// A Broadcast is a BroadcastChannel.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type Broadcast struct {
	dom.EventTarget
	Name string

	hub    *Hub
	global *agent.Global
	closed bool
}

// Open returns a new channel in g.
func (h *Hub) Open(g *agent.Global, name string) *Broadcast {
	if h.open == nil {
		h.open = map[string][]*Broadcast{}
	}
	b := &Broadcast{Name: name, hub: h, global: g}
	h.open[name] = append(h.open[name], b)
	return b
}

// Post sends a message to each other channel of the same name, oldest first.
func (b *Broadcast) Post(message Message) {
	for _, to := range b.hub.open[b.Name] {
		if to != b && !b.closed {
			b.global.Send(to.global, tasksources.DOMManipulation, tasksources.Task{
				Name: "broadcast message", Cancelled: &to.closed, Run: func() {
					to.global.Fire(to, message(to.global))
				},
			})
		}
	}
}

// Close stops the channel from sending and receiving.
func (b *Broadcast) Close() {
	b.closed = true
	b.hub.open[b.Name] = slices.DeleteFunc(b.hub.open[b.Name], func(other *Broadcast) bool { return other == b })
}

// Unheard reports whether no other channel is left to receive what this one posts.
func (b *Broadcast) Unheard() bool {
	listens := func(to *Broadcast) bool { return to != b && !to.global.Discarded() }
	return !slices.ContainsFunc(b.hub.open[b.Name], listens)
}

// Closed reports whether the channel has been closed.
func (b *Broadcast) Closed() bool { return b.closed }
