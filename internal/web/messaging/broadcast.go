package messaging

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
)

// A Hub connects the broadcast channels of a page. The zero value is ready to use.
type Hub struct{ groups map[address]*group }

type address struct{ origin, name string }

// A group is the channels that hear each other, oldest first.
type group struct {
	hub      *Hub
	address  address
	channels []*Broadcast
	idle     int // how many have been closed or dropped since the list was last compacted
}

// A Broadcast is a BroadcastChannel.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type Broadcast struct {
	dom.EventTarget
	Name string

	group           *group
	global          *agent.Global
	merged          int // how many dropped channels it stands for, besides itself
	closed, dropped bool
	orphaned        bool // whether its global object has been discarded
	forget          func()
}

// Open returns a new channel in g, which has an origin.
func (h *Hub) Open(g *agent.Global, origin, name string) *Broadcast {
	at := address{origin, name}
	if h.groups == nil {
		h.groups = map[address]*group{}
	}
	if h.groups[at] == nil {
		h.groups[at] = &group{hub: h, address: at}
	}
	b := &Broadcast{Name: name, group: h.groups[at], global: g}
	b.group.channels = append(b.group.channels, b)
	b.forget = g.OnDiscard(b.orphan)
	if g.Discarded() {
		b.orphan()
	}
	return b
}

func (b *Broadcast) orphan() {
	b.orphaned = true
	b.forget()
	b.group.noteIdle()
}

func (b *Broadcast) listed() bool { return !b.closed && !b.orphaned }

// noteIdle compacts the list once half of it may be of no use.
func (g *group) noteIdle() {
	g.idle++
	if 2*g.idle < len(g.channels) {
		return
	}
	var kept []*Broadcast
	for _, b := range g.channels {
		last := len(kept) - 1
		switch {
		case !b.listed():
		case b.dropped && last >= 0 && kept[last].dropped && kept[last].global == b.global:
			kept[last].merged += 1 + b.merged
			b.forget()
		default:
			kept = append(kept, b)
		}
	}
	g.channels = kept
	g.idle = 0
	if kept == nil && g.hub.groups[g.address] == g {
		delete(g.hub.groups, g.address)
	}
}

// Post sends a message to each other channel of the same name and origin, oldest first.
func (b *Broadcast) Post(message Message) {
	for _, to := range b.group.channels {
		if !b.reaches(to) {
			continue
		}
		deliver := func() { to.global.Fire(to, message(to.global)) }
		task := tasksources.Task{Name: "broadcast message", Cancelled: &to.closed, Run: deliver, Hop: true}
		for range 1 + to.merged {
			b.global.Send(to.global, tasksources.DOMManipulation, task)
		}
	}
}

func (b *Broadcast) reaches(to *Broadcast) bool { return to != b && b.listed() && to.listed() }

// Close stops the channel from sending and receiving.
func (b *Broadcast) Close() {
	b.closed = true
	b.forget()
	b.group.noteIdle()
}

// Unheard reports whether no other channel is left to receive what this one posts.
func (b *Broadcast) Unheard() bool {
	return !slices.ContainsFunc(b.group.channels, func(to *Broadcast) bool { return to != b && to.listed() })
}

// Closed reports whether the channel has been closed.
func (b *Broadcast) Closed() bool { return b.closed }
