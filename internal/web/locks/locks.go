// Package locks is the Web Locks API.
//
// The lock manager of an origin is a [service.Service], so even a free lock is granted after a round trip.
//
// https://w3c.github.io/web-locks/
package locks

import (
	"cmp"
	"container/list"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Mode says whether a lock can have several holders.
type Mode string

// The modes.
const (
	Exclusive Mode = "exclusive"
	Shared    Mode = "shared"
)

// A Manager has the locks of one origin. The zero value has none.
//
// https://w3c.github.io/web-locks/#lock-manager
type Manager struct {
	service           service.Service
	resources         map[string]*resource
	clients, requests int // how many there have been
}

// A resource is the requests for one name. The lists are of [*Lock], oldest first.
type resource struct{ held, pending list.List }

// A Client is the lock manager as one global object uses it.
type Client struct {
	manager *Manager
	global  *agent.Global
	id      string
	locks   map[*Lock]bool // held or pending
}

// NewClient returns a client for g. Its locks and requests end when g is discarded.
func (m *Manager) NewClient(g *agent.Global) *Client {
	m.clients++
	c := &Client{m, g, fmt.Sprintf("%032X", m.clients), map[*Lock]bool{}}
	g.OnDiscard(c.terminate)
	return c
}

// https://w3c.github.io/web-locks/#terminate-remaining-locks-and-requests
func (c *Client) terminate() {
	c.manager.service.Hear(c.global)
	for _, l := range slices.Backward(oldestFirst(slices.Collect(maps.Keys(c.locks)))) {
		l.leave()
	}
}

func oldestFirst(locks []*Lock) []*Lock {
	slices.SortFunc(locks, func(a, b *Lock) int { return cmp.Compare(a.number, b.number) })
	return locks
}

// Options are those of a request.
type Options struct {
	Mode               Mode
	IfAvailable, Steal bool
	Signal             *abort.Signal
}

// A Lock is a request for one, and then the lock itself.
//
// https://w3c.github.io/web-locks/#concept-lock
type Lock struct {
	Name string
	Mode Mode

	client   *Client
	number   int
	site     *trace.Site
	resource *resource
	place    *list.Element // in one of the resource's lists; nil once it has left

	granted func(*Lock)
	failed  func(reason any)
	unwatch func()
	aborted bool
}

// Request asks for a lock. granted gets it in a later task and must see that it is released; or it gets nil, if the
// lock was wanted only if available. failed is told if the signal aborts before then, or if the lock is stolen after.
//
// https://w3c.github.io/web-locks/#dom-lockmanager-request
func (c *Client) Request(name string, o Options, granted func(*Lock), failed func(reason any)) error {
	if err := cmp.Or(c.checkActive(), o.check(name)); err != nil {
		return err
	}
	if reason := o.Signal.Reason(); reason != nil {
		failed(reason)
		return nil
	}
	m := c.manager
	m.service.Call(c.global)
	m.requests++
	l := &Lock{Name: name, Mode: o.Mode, client: c, number: m.requests, granted: granted, failed: failed}
	l.site = c.global.Loop.Site()
	l.resource = m.resource(name)
	l.unwatch = func() {}
	if o.Signal != nil {
		l.unwatch = o.Signal.Watch(c.global, func() { l.abort(o.Signal.Reason()) })
	}
	l.enqueue(o)
	return nil
}

func (c *Client) checkActive() error {
	if c.global.Discarded() {
		return dom.Errorf("InvalidStateError", "the document is not active")
	}
	return nil
}

func (o Options) check(name string) error {
	switch {
	case strings.HasPrefix(name, "-"):
		return dom.Errorf("NotSupportedError", "the name of a lock cannot start with '-'")
	case o.Steal && o.IfAvailable:
		return dom.Errorf("NotSupportedError", "steal and ifAvailable cannot be used together")
	case o.Steal && o.Mode != Exclusive:
		return dom.Errorf("NotSupportedError", "only an exclusive lock can steal")
	case o.Signal != nil && (o.Steal || o.IfAvailable):
		return dom.Errorf("NotSupportedError", "a signal cannot be used with steal or ifAvailable")
	}
	return nil
}

func (m *Manager) resource(name string) *resource {
	if m.resources == nil {
		m.resources = map[string]*resource{}
	}
	if m.resources[name] == nil {
		m.resources[name] = &resource{}
	}
	return m.resources[name]
}

// https://w3c.github.io/web-locks/#request-a-lock
func (l *Lock) enqueue(o Options) {
	r := l.resource
	switch {
	case o.Steal:
		for r.held.Len() > 0 {
			victim := r.held.Front().Value.(*Lock)
			victim.unlist()
			victim.tell("lock stolen", func() { victim.failed(dom.Errorf("AbortError", "the lock was stolen")) })
		}
		l.place = r.pending.PushFront(l)
	case o.IfAvailable && (r.pending.Len() > 0 || !r.admits(l)):
		l.tell("lock not available", func() { l.granted(nil) })
		return
	default:
		l.place = r.pending.PushBack(l)
	}
	l.client.locks[l] = true
	r.process()
}

// https://w3c.github.io/web-locks/#grantable
func (r *resource) admits(l *Lock) bool {
	return r.held.Len() == 0 || l.Mode == Shared && r.held.Front().Value.(*Lock).Mode == Shared
}

// https://w3c.github.io/web-locks/#process-the-lock-request-queue
func (r *resource) process() {
	for r.pending.Len() > 0 && r.admits(r.pending.Front().Value.(*Lock)) {
		l := r.pending.Remove(r.pending.Front()).(*Lock)
		l.place = r.held.PushBack(l)
		l.tell("lock granted", func() {
			l.unwatch()
			l.granted(l)
		})
	}
}

func (l *Lock) tell(what string, run func()) {
	g := l.client.global
	task := tasksources.Task{Name: what + ": " + l.Name, Run: run, Site: l.site, Cancelled: &l.aborted}
	task.Cause = g.Loop.Task()
	l.client.manager.service.Answer(g, tasksources.WebLocks, task)
}

// abort also gives back a lock whose grant is on its way.
//
// https://w3c.github.io/web-locks/#signal-to-abort-the-request
func (l *Lock) abort(reason any) {
	l.aborted = true
	l.Release()
	l.failed(reason)
}

// Release gives the lock back, unless it has been stolen.
//
// https://w3c.github.io/web-locks/#release-the-lock
func (l *Lock) Release() {
	l.client.manager.service.Call(l.client.global)
	l.leave()
}

func (l *Lock) leave() {
	if l.place == nil {
		return
	}
	r := l.resource
	l.unlist()
	r.process()
	if r.held.Len() == 0 {
		delete(l.client.manager.resources, l.Name)
	}
}

func (l *Lock) unlist() {
	// A list ignores an element of another.
	l.resource.held.Remove(l.place)
	l.resource.pending.Remove(l.place)
	l.place = nil
	delete(l.client.locks, l)
}

// Info describes a lock or a request.
type Info struct {
	Name     string
	Mode     Mode
	ClientID string
}

// Query passes the locks and requests that there are now to a later task, by name.
//
// https://w3c.github.io/web-locks/#snapshot-the-lock-state
func (c *Client) Query(done func(held, pending []Info)) error {
	if err := c.checkActive(); err != nil {
		return err
	}
	m := c.manager
	m.service.Call(c.global)
	var held, pending []Info
	for _, name := range slices.Sorted(maps.Keys(m.resources)) {
		held = appendInfos(held, &m.resources[name].held)
		pending = appendInfos(pending, &m.resources[name].pending)
	}
	task := tasksources.Task{Name: "locks.query", Run: func() { done(held, pending) }}
	m.service.Answer(c.global, tasksources.WebLocks, task)
	return nil
}

func appendInfos(infos []Info, locks *list.List) []Info {
	for e := locks.Front(); e != nil; e = e.Next() {
		l := e.Value.(*Lock)
		infos = append(infos, Info{l.Name, l.Mode, l.client.id})
	}
	return infos
}
