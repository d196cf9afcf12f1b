package indexeddb

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// An ObjectStore is a store as one transaction sees it.
//
// https://w3c.github.io/IndexedDB/#object-store-handle-construct
type ObjectStore struct {
	Source
	StoreOptions

	// A later upgrade changes neither.
	Name       string
	IndexNames []string

	indexes map[*index]*Index
}

// An Index is an index as one transaction sees it.
//
// https://w3c.github.io/IndexedDB/#index-handle-construct
type Index struct {
	Source
	IndexOptions

	Name  string
	Store *ObjectStore
}

// An Argument converts one for a method, which first checks all that the standard puts before that. It may run scripts.
type Argument[T any] func() T

func newObjectStore(t *Transaction, s *store) *ObjectStore {
	h := &ObjectStore{StoreOptions: s.StoreOptions, indexes: map[*index]*Index{}}
	h.Source = Source{Transaction: t, handle: h, store: s}
	h.refresh()
	return h
}

// refresh shows the changes that the handle's own transaction has made to the schema, or undone.
func (h *ObjectStore) refresh() {
	h.Name = h.store.name
	h.IndexNames = nil
	if !h.store.deleted {
		h.IndexNames = sortedNames(h.store.indexes)
	}
	for i, handle := range h.indexes {
		handle.Name = i.name
	}
}

func (t *Transaction) checkActive() error {
	if t.state != active {
		return errInactive
	}
	return nil
}

func (t *Transaction) checkWritable() error {
	if t.Mode == ReadOnly {
		return dom.Errorf("ReadOnlyError", "the transaction is read-only")
	}
	return nil
}

func (t *Transaction) checkIsUpgrade() error {
	if t.Mode != VersionChange {
		return errNoUpgrade
	}
	return nil
}

func (s *Source) checkWritable() error {
	return cmp.Or(s.checkReadable(), s.Transaction.checkWritable())
}

// clone serializes a value. Its getters cannot place requests, but they can abort the transaction.
//
// https://w3c.github.io/IndexedDB/#clone-value
func (t *Transaction) clone(value Argument[structured.Value]) (structured.Value, error) {
	t.state = inactive
	defer func() {
		if t.state == inactive {
			t.state = active
		}
	}()
	clone := value()
	if t.state != inactive {
		return nil, errInactive
	}
	return clone, nil
}

// Put stores a value. key is nil if none was given. Unless it may overwrite, it is add.
//
// https://w3c.github.io/IndexedDB/#add-or-put
func (h *ObjectStore) Put(value Argument[structured.Value], key Argument[Key], overwrite bool) (*Request, error) {
	var k Key
	switch err := h.checkWritable(); {
	case err != nil:
		return nil, err
	case key != nil && h.KeyPath != nil:
		return nil, dom.Errorf("DataError", "a key was given, but the object store has a key path")
	case key == nil && h.KeyPath == nil && !h.AutoIncrement:
		return nil, dom.Errorf("DataError", "no key was given, and the object store has no key path or key generator")
	case key != nil:
		k = key()
	}
	if err := h.checkReadable(); err != nil {
		return nil, err
	}
	clone, err := h.Transaction.clone(value)
	if err == nil && h.KeyPath != nil {
		k, err = h.inlineKey(clone)
	}
	if err != nil {
		return nil, err
	}
	if overwrite {
		return h.put(h, "IDBObjectStore.put", k, clone, true), nil
	}
	return h.put(h, "IDBObjectStore.add", k, clone, false), nil
}

// inlineKey returns nil if one is to be generated.
func (o StoreOptions) inlineKey(value structured.Value) (Key, error) {
	switch key, found := o.KeyPath.extract(value); {
	case key != nil:
		return key, nil
	case found:
		return nil, dom.Errorf("DataError", "the value has an invalid key at the object store's key path")
	case !o.AutoIncrement:
		return nil, dom.Errorf("DataError", "the value has no key at the object store's key path")
	case !o.KeyPath.canInject(value):
		return nil, dom.Errorf("DataError", "a generated key cannot be put into the value")
	}
	return nil, nil
}

func (s *Source) put(source any, name string, key Key, value structured.Value, overwrite bool) *Request {
	return s.write(source, &operation{name: name, input: value}, func() (any, error) {
		key, err := s.store.put(key, value, overwrite)
		return &One{Record{PrimaryKey: key}, KeyPart}, err
	})
}

func (s *Source) delete(source any, name string, r Range) *Request {
	return s.write(source, &operation{name: name}, func() (any, error) {
		s.store.delete(r)
		return nil, nil
	})
}

func (s *Source) write(source any, op *operation, change func() (any, error)) *Request {
	op.takes = writeTime
	op.perform = func() (any, error) {
		s.Transaction.touch(s.store)
		return change()
	}
	s.Transaction.steps = 0
	return s.Transaction.request(source, op)
}

// Delete removes the records of a range.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-delete
func (h *ObjectStore) Delete(query Argument[Range]) (*Request, error) {
	r, err := convertIf(h.checkWritable, query)
	if err != nil {
		return nil, err
	}
	return h.delete(h, "IDBObjectStore.delete", r), nil
}

// convertIf converts an argument if a check passes. It checks again, since the conversion may have run a script.
func convertIf[T any](check func() error, argument Argument[T]) (converted T, err error) {
	if err := check(); err != nil {
		return converted, err
	}
	converted = argument()
	return converted, check()
}

// Clear removes all records.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-clear
func (h *ObjectStore) Clear() (*Request, error) {
	if err := h.checkWritable(); err != nil {
		return nil, err
	}
	return h.write(h, &operation{name: "IDBObjectStore.clear"}, func() (any, error) {
		h.store.clear()
		return nil, nil
	}), nil
}

// Index returns the handle of one of the store's indexes.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-index
func (h *ObjectStore) Index(name string) (*Index, error) {
	i := h.store.indexes[name]
	switch err := h.checkExists(); {
	case err != nil:
		return nil, err
	case h.Transaction.state == finished:
		return nil, errFinished
	case i == nil:
		return nil, errNoIndex(name)
	case h.indexes[i] == nil:
		handle := &Index{IndexOptions: i.IndexOptions, Name: name, Store: h}
		handle.Source = Source{Transaction: h.Transaction, handle: handle, store: h.store, index: i}
		h.indexes[i] = handle
	}
	return h.indexes[i], nil
}

func errNoIndex(name string) error {
	return dom.Errorf("NotFoundError", "the object store has no index %q", name)
}

// alter makes a change to the store's schema. An upgrade has always started, so the change is made at once.
func (h *ObjectStore) alter(change func()) {
	h.Transaction.Connection.call()
	h.Transaction.touch(h.store)
	change()
	h.refresh()
	const toil = time.Microsecond // to sort a name into place
	h.Transaction.Connection.global.Loop.Toil(time.Duration(len(h.IndexNames)) * toil)
}

// CreateIndex adds an index. If the records break its constraint, the upgrade is aborted after the earlier requests.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-createindex
func (h *ObjectStore) CreateIndex(name string, options IndexOptions) (*Index, error) {
	t := h.Transaction
	err := cmp.Or(t.checkIsUpgrade(), h.checkReadable(), checkFree(h.store.indexes, name), options.KeyPath.check())
	if err == nil && options.MultiEntry && options.KeyPath.List {
		err = dom.Errorf("InvalidAccessError", "a multiEntry index cannot have a list as its key path")
	}
	if err != nil {
		return nil, err
	}
	h.alter(func() { err = h.store.addIndex(name, options) })
	t.Connection.service.Work(time.Duration(h.store.records.Len()) * writeTime)
	if err != nil {
		t.place(&operation{name: "IDBObjectStore.createIndex", arrive: func(*operation) { t.abort(err) }, err: err})
	}
	return h.Index(name)
}

// DeleteIndex removes an index.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-deleteindex
func (h *ObjectStore) DeleteIndex(name string) error {
	if err := cmp.Or(h.Transaction.checkIsUpgrade(), h.checkReadable()); err != nil {
		return err
	}
	i := h.store.indexes[name]
	if i == nil {
		return errNoIndex(name)
	}
	h.alter(func() {
		i.deleted = true
		delete(h.store.indexes, name)
	})
	return nil
}

// Rename gives the store another name.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-name
func (h *ObjectStore) Rename(name string) error {
	t := h.Transaction
	if err := cmp.Or(h.checkExists(), t.checkIsUpgrade(), t.checkActive()); err != nil {
		return err
	}
	return rename(h, t.Connection.stores, &h.store.name, name)
}

// Rename gives the index another name.
//
// https://w3c.github.io/IndexedDB/#dom-idbindex-name
func (h *Index) Rename(name string) error {
	// BROWSERS: Chromium checks for a deleted index before an inactive transaction, as it does for a store.
	if err := cmp.Or(h.Transaction.checkIsUpgrade(), h.checkReadable()); err != nil {
		return err
	}
	return rename(h.Store, h.store.indexes, &h.index.name, name)
}

// rename changes the name of a store or of one of its indexes, and moves that among its siblings.
func rename[T any](h *ObjectStore, siblings map[string]*T, name *string, to string) error {
	if *name == to {
		return nil
	}
	if err := checkFree(siblings, to); err != nil {
		return err
	}
	h.alter(func() {
		siblings[to] = siblings[*name]
		delete(siblings, *name)
		*name = to
	})
	return nil
}
