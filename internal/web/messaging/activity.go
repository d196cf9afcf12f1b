package messaging

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// HasPendingActivity reports whether a message is on its way to the port, or may come from outside the agent.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#ports-and-garbage-collection
func (p *Port) HasPendingActivity() bool {
	switch {
	case p.detached || !p.started:
		return false
	case p.end.inbox.Len() > 0:
		return true
	case p.end.other == nil || len(p.Target.Events().Listeners("message")) == 0:
		return false
	}
	peer := p.end.other.port
	inTransit := peer == nil
	return inTransit || peer.global.Agent != p.global.Agent && !peer.gone()
}

// Reaches visits the entangled port, if it is of the same agent.
func (p *Port) Reaches(visit func(dom.Target)) {
	if p.detached || p.end.other == nil {
		return
	}
	if peer := p.end.other.port; peer != nil && peer.global.Agent == p.global.Agent && !peer.gone() {
		visit(peer)
	}
}

// Dropped lets go of the messages that nothing can start to receive. The port stays entangled, since the tasks of one
// that was started take time.
func (p *Port) Dropped() {
	p.dropped = true
	if !p.started && !p.detached {
		p.end.inbox = eventloop.Ring[letter]{}
	}
}

// gone reports whether no script will use the port again.
func (p *Port) gone() bool { return p.dropped || p.global.Discarded() }

// deaf reports whether what is sent to the port will never be delivered.
func (p *Port) deaf() bool { return p.dropped && !p.started || p.global.Discarded() }

// HasPendingActivity reports whether a message from another channel would be noticed.
func (b *Broadcast) HasPendingActivity() bool { return !b.closed && len(b.Listeners("message")) > 0 }

// Dropped lets the hub merge the channel with its neighbours. It cannot forget it, since each delivery takes time.
func (b *Broadcast) Dropped() {
	b.dropped = true
	if !b.closed {
		b.group.noteIdle()
	}
}
