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
type Message func(to *agent.Agent) *dom.Event

// Data returns a message whose event has the given data.
func Data(data any) Message {
	return func(*agent.Agent) *dom.Event {
		return &dom.Event{Type: "message", Interface: "MessageEvent", Fields: map[string]any{"data": data}}
	}
}

// PostToWindow delivers a message to the agent's own global object.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func PostToWindow(a *agent.Agent, message Message) {
	a.QueueTask(tasksources.PostedMessage, "window.postMessage", func() { a.Fire(a.Global, message(a)) })
}

// A Port is one end of a channel. It holds its messages until it is started.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type Port struct {
	dom.EventTarget
	// Target gets the message events: the port, unless it is a worker's implicit one.
	Target dom.Target

	agent             *agent.Agent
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
func NewChannel(a, b *agent.Agent) (*Port, *Port) {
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
	to.inbox.Push(letter{message, p.agent.Now()})
	if to.port != nil && to.port.started {
		p.agent.Send(to.port.agent, tasksources.PortMessage, to.port.delivery())
	}
}

// Start enables the port's message queue.
func (p *Port) Start() {
	if p.started || p.detached {
		return
	}
	p.started = true
	for i := range p.end.inbox.Len() {
		p.agent.Tasks.Queue(tasksources.PortMessage).PushAt(max(p.agent.Now(), p.end.inbox.At(i).sent), p.delivery())
	}
}

func (p *Port) delivery() tasksources.Task {
	return tasksources.Task{Name: "message", Lane: p.lane, Cancelled: &p.detached, Run: func() {
		p.agent.Fire(p.Target, p.end.inbox.Pop().message(p.agent))
	}}
}

// Lane returns the lane of the port's tasks.
func (p *Port) Lane() int32 { return p.lane }

// AfterMessages queues a task behind the messages that have been sent to the port.
func (p *Port) AfterMessages(name string, run func()) {
	p.agent.Tasks.Queue(tasksources.PortMessage).Push(tasksources.Task{Name: name, Lane: p.lane, Run: run})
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
	return to == nil || to.port != nil && to.port.agent.Err() != nil
}

// Detached reports whether the port has been closed or transferred.
func (p *Port) Detached() bool { return p.detached }

// Detach gives up the port for a transfer.
func (p *Port) Detach() *End {
	p.detached = true
	p.end.port = nil
	return p.end
}

// Attach ends a transfer with a new port in a.
func (e *End) Attach(a *agent.Agent) *Port {
	e.port = &Port{agent: a, end: e, lane: a.Tasks.NewLane()}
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
	agent  *agent.Agent
	closed bool
}

// Open returns a new channel in a.
func (h *Hub) Open(a *agent.Agent, name string) *Broadcast {
	if h.open == nil {
		h.open = map[string][]*Broadcast{}
	}
	b := &Broadcast{Name: name, hub: h, agent: a}
	h.open[name] = append(h.open[name], b)
	return b
}

// Post sends a message to each other channel of the same name, oldest first.
func (b *Broadcast) Post(message Message) {
	for _, to := range b.hub.open[b.Name] {
		if to != b && !b.closed {
			b.agent.Send(to.agent, tasksources.DOMManipulation, tasksources.Task{
				Name: "broadcast message", Cancelled: &to.closed, Run: func() { to.agent.Fire(to, message(to.agent)) },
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
	listens := func(to *Broadcast) bool { return to != b && to.agent.Err() == nil }
	return !slices.ContainsFunc(b.hub.open[b.Name], listens)
}

// Closed reports whether the channel has been closed.
func (b *Broadcast) Closed() bool { return b.closed }
