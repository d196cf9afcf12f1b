package indexeddb

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// An opening is a request to open a database or to delete it, on its way through the connection queue.
//
// https://w3c.github.io/IndexedDB/#open-request
type opening struct {
	client
	db      *database
	name    string
	site    *trace.Site
	request *Request
	release func()

	deletes bool
	version int64 // 0 if it deletes
	stage   stage
}

type stage uint8

const (
	queued    stage = iota
	telling         // the other connections are being sent versionchange
	blocked         // some have not closed
	upgrading       // its transaction runs
	over
)

// process takes the connection queue as far as it can go now.
func (db *database) process() {
	for db.queue.Len() > 0 {
		o := *db.queue.At(0)
		o.proceed()
		if o.stage != over {
			return
		}
		db.queue.Pop()
	}
}

// https://w3c.github.io/IndexedDB/#open-a-database-connection
// https://w3c.github.io/IndexedDB/#delete-a-database
func (o *opening) proceed() {
	if o.stage < upgrading && o.global.Discarded() && !o.deletes {
		o.stage = over
	}
	if o.stage == queued {
		o.begin()
	}
	if o.stage == telling && !slices.ContainsFunc(o.db.connections, (*Connection).isBeingTold) {
		o.stage = blocked
		// BROWSERS: in Chromium, a connection that only waits for its transactions to end does not count.
		if slices.ContainsFunc(o.db.connections, (*Connection).staysOpen) {
			e := versionChangeEvent("blocked", o.db.version, o.version)
			o.tell(" blocked", func() { o.global.Fire(o.request, e) })
		}
	}
	switch {
	case o.stage != blocked || len(o.db.connections) > 0:
	case o.deletes:
		o.delete()
	default:
		o.upgrade()
	}
}

func (o *opening) begin() {
	db := o.db
	if !o.deletes {
		o.version = cmp.Or(o.version, db.version, 1)
	}
	switch {
	case o.deletes || o.version > db.version:
		o.stage = telling
		for _, c := range db.connections {
			c.tellOfVersionChange(o)
		}
	case o.version < db.version:
		err := dom.Errorf("VersionError", "version %d is below the database's, %d", o.version, db.version)
		o.finish(func() *dom.Event { return o.request.settle(nil, err) })
	default:
		c := o.connect()
		o.finish(func() *dom.Event { return o.request.settle(c, nil) })
	}
}

func (o *opening) tell(what string, run func()) {
	o.answer(tasksources.Task{Name: o.name + what, Site: o.site, Cause: o.global.Loop.Task(), Run: run})
}

// finish sends the last task, which settles the request and fires an event at it.
func (o *opening) finish(settle func() *dom.Event) {
	o.stage = over
	o.tell("", func() {
		o.global.Fire(o.request, settle())
		o.release()
	})
}

func (o *opening) connect() *Connection {
	c := &Connection{client: o.client, db: o.db, Version: o.version, stores: o.db.stores, live: map[*Transaction]bool{}}
	o.db.connections = append(o.db.connections, c)
	return c
}

func (o *opening) delete() {
	e := versionChangeEvent("success", o.db.version, 0)
	o.db.version = 0
	o.db.stores = nil
	o.service.Work(schemaTime)
	o.finish(func() *dom.Event {
		o.request.settle(nil, nil)
		return e
	})
}

// https://w3c.github.io/IndexedDB/#upgrade-a-database
func (o *opening) upgrade() {
	o.stage = upgrading
	c := o.connect()
	c.stores = map[string]*store{}
	maps.Copy(c.stores, o.db.stores)
	t := c.newTransaction(VersionChange, c.stores)
	t.opening = o
	t.state = inactive
	c.upgrade = t
	ask := &operation{name: o.name + " upgradeneeded", site: o.site, takes: schemaTime, arrive: t.askToUpgrade}
	t.operations.Push(ask)
	t.start()
}

func (t *Transaction) askToUpgrade(*operation) {
	o := t.opening
	o.request.settle(t.Connection, nil)
	o.request.Transaction = t
	e := versionChangeEvent("upgradeneeded", o.db.version, o.version)
	if t.fireActive(o.request, e) && e.ListenerThrew {
		t.abort(errThrew)
	}
	t.deactivate()
}

// abortUpgrade follows the undoing of the stores.
//
// https://w3c.github.io/IndexedDB/#abort-an-upgrade-transaction
func (t *Transaction) abortUpgrade() {
	c := t.Connection
	c.Version = c.db.version
	c.stores = c.db.stores
	t.scope = c.stores
	for _, handle := range t.handles {
		handle.refresh()
	}
}

// leaveUpgrade makes the connection's version and stores the database's, just before the upgrade's last event.
// The request's outcome is then on its way, ahead of whatever that event's listeners ask for.
func (t *Transaction) leaveUpgrade() {
	c := t.Connection
	c.upgrade = nil
	c.db.version = c.Version
	c.db.stores = c.stores
	o := t.opening
	o.finish(func() *dom.Event {
		switch {
		case t.aborted:
			return o.request.settle(nil, dom.Errorf("AbortError", "the upgrade was aborted"))
		case c.closePending:
			return o.request.settle(nil, dom.Errorf("AbortError", "the connection was closed"))
		}
		return o.request.settle(c, nil)
	})
}

// upgraded is told when the upgrade's last event has been fired.
func (o *opening) upgraded(t *Transaction) {
	o.request.Transaction = nil
	if t.aborted {
		o.request.done = false
		t.Connection.closePending = true
	}
	t.Connection.finishClosing()
	o.db.process()
}
