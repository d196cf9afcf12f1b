// Package indexeddb is the Indexed Database API, in memory.
//
// The databases of an origin are a [service.Service]. Each outcome is a task of the database access source, which comes
// after a round trip and the time that the work takes there.
//
// https://w3c.github.io/IndexedDB/
package indexeddb

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/tasksources"
)

// What work takes in Chromium's storage process, with a warm disk.
const (
	readTime   = 10 * time.Microsecond
	scanTime   = 2 * time.Microsecond // for each record of many
	writeTime  = 40 * time.Microsecond
	commitTime = 100 * time.Microsecond
	schemaTime = time.Millisecond // to upgrade a database or delete it
)

// Databases are those of one origin. The zero value has none.
type Databases struct {
	service service.Service
	named   map[string]*database
}

// https://w3c.github.io/IndexedDB/#database-construct
type database struct {
	name string
	// An upgrade changes these when it completes. Version 0 stands for a database that does not exist.
	version int64
	stores  map[string]*store

	connections []*Connection // oldest first
	// https://w3c.github.io/IndexedDB/#connection-queue
	queue eventloop.Ring[*opening]
}

func (d *Databases) database(name string) *database {
	if d.named == nil {
		d.named = map[string]*database{}
	}
	if d.named[name] == nil {
		d.named[name] = &database{name: name}
	}
	return d.named[name]
}

// Usage returns about how many bytes the records would take on a disk.
func (d *Databases) Usage() (bytes int) {
	for _, db := range d.named {
		for _, s := range db.stores {
			bytes += s.bytes
		}
	}
	return bytes
}

// A Factory is the databases as one global object uses them.
//
// https://w3c.github.io/IndexedDB/#factory-interface
type Factory struct {
	client
	all *Databases
}

// A client is a global object's line to the service.
type client struct {
	global  *agent.Global
	service *service.Service
}

func (c client) call() { c.service.Call(c.global) }

func (c client) answer(task tasksources.Task) time.Duration {
	return c.service.Answer(c.global, tasksources.DatabaseAccess, task)
}

// NewFactory returns a factory for g. Its connections are closed when g is discarded.
func (d *Databases) NewFactory(g *agent.Global) *Factory {
	f := &Factory{client{g, &d.service}, d}
	g.OnDiscard(f.discard)
	return f
}

func (f *Factory) discard() {
	f.service.Hear(f.global)
	for _, name := range sortedNames(f.all.named) {
		db := f.all.named[name]
		for _, c := range slices.Clone(db.connections) {
			if c.global == f.global {
				c.abandon()
			}
		}
		db.process()
	}
}

// Open asks for a connection to a version of a database. Version 0 stands for whichever it has.
//
// https://w3c.github.io/IndexedDB/#dom-idbfactory-open
func (f *Factory) Open(name string, version int64) *Request {
	return f.enqueue(name, &opening{name: "indexedDB.open", version: version})
}

// Delete asks for a database to be deleted.
//
// https://w3c.github.io/IndexedDB/#dom-idbfactory-deletedatabase
func (f *Factory) Delete(name string) *Request {
	return f.enqueue(name, &opening{name: "indexedDB.deleteDatabase", deletes: true})
}

func (f *Factory) enqueue(name string, o *opening) *Request {
	f.call()
	o.client = f.client
	o.site = f.global.Loop.Site()
	o.request = &Request{}
	if !f.global.Discarded() {
		o.release = o.request.Retain()
		o.db = f.all.database(name)
		o.db.queue.Push(o)
		o.db.process()
	}
	return o.request
}

// Info describes a database.
type Info struct {
	Name    string
	Version int64
}

// List passes the databases that exist now to a later task.
//
// https://w3c.github.io/IndexedDB/#dom-idbfactory-databases
func (f *Factory) List(done func([]Info)) {
	f.call()
	var list []Info
	for _, name := range sortedNames(f.all.named) {
		if db := f.all.named[name]; db.version > 0 {
			list = append(list, Info{name, db.version})
		}
	}
	f.answer(tasksources.Task{Name: "indexedDB.databases", Run: func() { done(list) }})
}

// versionChangeEvent takes a new version of 0 to mean null.
//
// https://w3c.github.io/IndexedDB/#fire-a-version-change-event
func versionChangeEvent(eventType string, oldVersion, newVersion int64) *dom.Event {
	fields := map[string]any{"oldVersion": float64(oldVersion)}
	if newVersion > 0 {
		fields["newVersion"] = float64(newVersion)
	}
	return &dom.Event{Type: eventType, Interface: "IDBVersionChangeEvent", Fields: fields}
}
