package indexeddb

import (
	"cmp"
	"errors"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
)

// A Connection is an IDBDatabase.
//
// https://w3c.github.io/IndexedDB/#database-connection
type Connection struct {
	dom.EventTarget
	client

	Version int64

	db      *database
	stores  map[string]*store
	live    map[*Transaction]bool
	upgrade *Transaction

	beingTold            bool // whether a versionchange event is on its way
	closePending, closed bool
}

// Name returns that of the database.
func (c *Connection) Name() string { return c.db.name }

// StoreNames returns the names of the object stores, sorted.
func (c *Connection) StoreNames() []string { return sortedNames(c.stores) }

// Transaction makes one, which is active until the end of the next microtask checkpoint.
//
// https://w3c.github.io/IndexedDB/#dom-idbdatabase-transaction
func (c *Connection) Transaction(names []string, mode Mode, durability string) (*Transaction, error) {
	switch {
	case c.upgrade != nil:
		return nil, dom.Errorf("InvalidStateError", "an upgrade is running")
	case c.closePending:
		return nil, dom.Errorf("InvalidStateError", "the connection is closing")
	case len(names) == 0:
		return nil, dom.Errorf("InvalidAccessError", "a transaction needs an object store")
	}
	scope := map[string]*store{}
	for _, name := range names {
		scope[name] = c.stores[name]
		if scope[name] == nil {
			return nil, errNoStore(name)
		}
	}
	if mode == VersionChange {
		return nil, errors.New(`the mode must be "readonly" or "readwrite"`)
	}
	c.call()
	t := c.newTransaction(mode, scope)
	t.Durability = durability
	for _, name := range t.StoreNames() {
		scope[name].waiting.Push(t)
		scope[name].admit()
	}
	c.global.Loop.AtEndOfCheckpoint(t.deactivate)
	return t, nil
}

func errNoStore(name string) error {
	return dom.Errorf("NotFoundError", "the database has no object store %q", name)
}

var errNoUpgrade error = &dom.Exception{Name: "InvalidStateError", Message: "only an upgrade can change the schema"}

func (c *Connection) checkUpgrading() error {
	if c.upgrade == nil {
		return errNoUpgrade
	}
	return c.upgrade.checkActive()
}

// CreateObjectStore adds a store, during an upgrade.
//
// https://w3c.github.io/IndexedDB/#dom-idbdatabase-createobjectstore
func (c *Connection) CreateObjectStore(name string, options StoreOptions) (*ObjectStore, error) {
	if err := cmp.Or(c.checkUpgrading(), options.KeyPath.check(), checkFree(c.stores, name)); err != nil {
		return nil, err
	}
	s, err := newStore(name, options)
	if err != nil {
		return nil, err
	}
	c.call()
	c.stores[name] = s
	c.upgrade.undo[s] = func() { s.deleted = true }
	return c.upgrade.ObjectStore(name)
}

func checkFree[T any](named map[string]*T, name string) error {
	if named[name] != nil {
		return dom.Errorf("ConstraintError", "the name %q is taken", name)
	}
	return nil
}

// DeleteObjectStore removes a store, during an upgrade.
//
// https://w3c.github.io/IndexedDB/#dom-idbdatabase-deleteobjectstore
func (c *Connection) DeleteObjectStore(name string) error {
	if err := c.checkUpgrading(); err != nil {
		return err
	}
	s := c.stores[name]
	if s == nil {
		return errNoStore(name)
	}
	c.call()
	c.upgrade.touch(s)
	s.clear()
	s.deleted = true
	delete(c.stores, name)
	if handle := c.upgrade.handles[s]; handle != nil {
		handle.refresh()
	}
	return nil
}

// Close closes the connection once its transactions have ended.
//
// https://w3c.github.io/IndexedDB/#close-a-database-connection
func (c *Connection) Close() {
	c.call()
	c.closePending = true
	c.finishClosing()
}

func (c *Connection) finishClosing() {
	if c.closePending && len(c.live) == 0 && !c.closed {
		c.closed = true
		c.db.connections = slices.DeleteFunc(c.db.connections, func(other *Connection) bool { return other == c })
		c.db.process()
	}
}

// abandon closes a connection whose global object is gone.
func (c *Connection) abandon() {
	c.closePending = true
	// The newest go first, so that none is started by the end of another.
	for _, t := range slices.Backward(oldestFirst(c.live)) {
		t.abandon()
	}
	c.finishClosing()
}

func (c *Connection) tellOfVersionChange(o *opening) {
	if c.closePending {
		return
	}
	c.beingTold = true
	e := versionChangeEvent("versionchange", c.db.version, o.version)
	c.answer(tasksources.Task{Name: "versionchange", Site: o.site, Run: func() {
		if !c.closePending {
			c.global.Fire(c, e)
		}
		c.beingTold = false
		c.service.Hear(c.global)
		c.db.process()
	}})
}

func (c *Connection) isBeingTold() bool { return c.beingTold }
func (c *Connection) staysOpen() bool   { return !c.closePending }

// HasPendingActivity reports whether a versionchange event would be noticed.
// A connection that no script can reach stays open, since when it is freed must not show.
func (c *Connection) HasPendingActivity() bool {
	return len(c.live) > 0 || !c.closePending && len(c.Listeners("versionchange")) > 0
}
