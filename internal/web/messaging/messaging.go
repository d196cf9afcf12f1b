// Package messaging carries messages between ports, windows and workers.
//
// Time never moves here. Each message is a task in the agent that receives it,
// queued as of the time on the sender's clock.
package messaging

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/tasksources"
)

// A Message makes the event that delivers it, in the agent where it arrives.
type Message func(to *agent.Global) *dom.Event

// A Port is one end of a channel. It holds its messages until it is started.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type Port struct {
	dom.EventTarget
	// Target gets the message events: the port, unless it is a worker's implicit one.
	Target dom.Target
	// State is what the callback that made the port carried. Node passes it on to the listeners.
	State any

	global            *agent.Global
	end               *End
	lane              int32
	started, detached bool
	dropped           bool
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
	x.other = y
	y.other = x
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
	if to.port != nil && to.port.deaf() {
		return
	}
	to.inbox.Push(letter{message, p.global.Loop.Now()})
	switch {
	case to.port == nil || !to.port.started:
	case to.port.global.Agent == p.global.Agent && p.global.Agent.Profile().Rules.PortsThroughProcess:
		service.RoundTrip(to.port.global, tasksources.PortMessage, to.port.delivery())
	default:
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

// Stop makes the port hold its messages again, as Node's do when they lose their last listener.
func (p *Port) Stop() { p.started = false }

func (p *Port) delivery() tasksources.Task {
	return tasksources.Task{Name: "message", Lane: p.lane, Cancelled: &p.detached, Run: func() {
		if p.started && p.Waiting() > 0 {
			p.global.Fire(p.Target, p.Take())
		}
	}}
}

// Take returns the event of the oldest message in place of its delivery, or nil if none waits.
func (p *Port) Take() *dom.Event {
	if p.Waiting() == 0 {
		return nil
	}
	return p.end.inbox.Pop().message(p.global)
}

// Waiting returns how many messages the port has yet to deliver.
func (p *Port) Waiting() int {
	if p.detached {
		return 0
	}
	return p.end.inbox.Len()
}

// Peer returns the entangled port, or nil if there is none or it is in transit.
func (p *Port) Peer() *Port {
	if p.detached || p.end.other == nil {
		return nil
	}
	return p.end.other.port
}

// Global returns the global object that the port belongs to.
func (p *Port) Global() *agent.Global { return p.global }

// Lane returns the lane of the port's tasks.
func (p *Port) Lane() int32 { return p.lane }

// AfterMessages queues a task behind the messages that a sender has posted to the port.
func (p *Port) AfterMessages(sender *agent.Global, name string, run func()) {
	sender.Send(p.global, tasksources.PortMessage, tasksources.Task{Name: name, Lane: p.lane, Run: run})
}

// Close disentangles the port. What it has already sent still arrives.
func (p *Port) Close() {
	if !p.detached {
		if end := p.Detach(); end.other != nil {
			end.other.other = nil
			end.other = nil
		}
	}
}

// Unheard reports whether nothing is left to receive what the port posts.
func (p *Port) Unheard() bool {
	to := p.end.other
	return to == nil || to.port != nil && to.port.deaf()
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
	e.port = &Port{State: g.Loop.Carried(), global: g, end: e, lane: g.Agent.Tasks.NewLane()}
	e.port.Target = e.port
	return e.port
}
