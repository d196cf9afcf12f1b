package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/indexeddb"
	"github.com/loopsim/loopsim/internal/web/structured"
)

type (
	idbStore = *indexeddb.ObjectStore
	idbIndex = *indexeddb.Index

	// An idbHandle is an object store or an index.
	idbHandle interface{ Readable() *indexeddb.Source }

	idbCursor struct {
		*indexeddb.Cursor
		shown map[string]*indexeddb.Record // the record that each attribute was last made from
	}
	idbRecord struct{ indexeddb.Record }
)

func (idbRecord) InterfaceName() string { return "IDBRecord" }

func (c idbCursor) Reaches(visit func(dom.Target)) { visit(c.Request) }

// idbSource returns the one object of a handle or a cursor, or null. A handle's transaction keeps it, and a cursor's
// request.
func (r *Realm) idbSource(source any) value {
	switch source := source.(type) {
	case idbStore:
		return r.handleObject("IDBObjectStore", source)
	case idbIndex:
		return r.handleObject("IDBIndex", source)
	case *indexeddb.Cursor:
		return r.wrapperOf(source.Request).object.SlotOr("cursor", func() value {
			cursor := idbCursor{source, map[string]*indexeddb.Record{}}
			if source.KeyOnly {
				return r.instance("IDBCursor", cursor)
			}
			return r.instance("IDBCursorWithValue", cursor)
		})
	}
	return r.rt.Null()
}

func (r *Realm) handleObject(interfaceName string, handle idbHandle) value {
	source := handle.Readable()
	if kept, ok := source.Wrapper.(*engine.Ref); ok && !kept.Released() {
		return kept.Value()
	}
	object := r.instance(interfaceName, handle)
	source.Wrapper = r.wrapperOf(source.Transaction).object.Keep(object)
	return object
}

// placed returns a request, or throws why there is none.
func (r *Realm) placed(request idbRequest, err error) any {
	r.Check(err)
	return request
}

// forStorage serializes a value.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeforstorage
func (r *Realm) forStorage(v value) structured.Value {
	r.loop.Work(cost.StoredRecord, 1)
	return r.pack(v, nil).data
}

// fromStorage deserializes a value.
func (r *Realm) fromStorage(stored structured.Value) value {
	_, bytes := structured.Measure(stored)
	r.loop.Work(cost.StoredRecord, 1)
	r.loop.Work(cost.AllocatedByte, bytes)
	v, _ := r.unpack(&parcel{data: stored})
	return v
}

func (r *Realm) recordPart(record indexeddb.Record, part indexeddb.Part) value {
	switch part {
	case indexeddb.KeyPart:
		return r.keyValue(record.PrimaryKey)
	case indexeddb.ValuePart:
		return r.fromStorage(record.Value)
	default:
		return r.ToJS(idbRecord{record})
	}
}

func declareIDBSources(s *webidl.Set) {
	declare(s, "IDBObjectStore", func(c class[idbStore]) {
		defineIDBObjectStore(c)
		defineIDBQueries(c)
	})
	declare(s, "IDBIndex", func(c class[idbIndex]) {
		defineIDBIndex(c)
		defineIDBQueries(c)
	})
	declare(s, "IDBCursor", defineIDBCursor)
	declare(s, "IDBCursorWithValue", func(c class[idbCursor]) {
		defineCursorAttribute(c, "value", func(at *indexeddb.Record) value { return c.r.fromStorage(at.Value) })
	}).Accepts = func(native any) bool { return !native.(idbCursor).KeyOnly }

	// https://w3c.github.io/IndexedDB/#record-interface
	declare(s, "IDBRecord", func(c class[idbRecord]) {
		c.Same("key", func(r idbRecord) any { return c.r.keyValue(r.Key) }, nil)
		c.Same("primaryKey", func(r idbRecord) any { return c.r.keyValue(r.PrimaryKey) }, nil)
		c.Same("value", func(r idbRecord) any { return c.r.fromStorage(r.Value) }, nil)
	})
}

// https://w3c.github.io/IndexedDB/#object-store-interface
func defineIDBObjectStore(c class[idbStore]) {
	c.Attribute("name", func(h idbStore) any { return h.Name }, func(h idbStore, v value) {
		c.r.Check(h.Rename(v.String()))
	})
	c.Stored("keyPath", func(h idbStore, o *engine.Object) any { return c.r.keyPathValue(h.KeyPath, o) }, nil)
	c.Get("indexNames", func(h idbStore) any { return stringList(h.IndexNames) })
	c.Get("transaction", func(h idbStore) any { return h.Transaction })
	c.Get("autoIncrement", func(h idbStore) any { return h.AutoIncrement })
	c.Method("put", func(h idbStore, a call) any {
		return c.r.placed(h.Put(deferred(c.r.forStorage, a.Arg(0)), c.r.optionalKey(a.Arg(1)), true))
	})
	c.Method("add", func(h idbStore, a call) any {
		return c.r.placed(h.Put(deferred(c.r.forStorage, a.Arg(0)), c.r.optionalKey(a.Arg(1)), false))
	})
	c.Method("delete", func(h idbStore, a call) any { return c.r.placed(h.Delete(deferred(c.r.keyRange, a.Arg(0)))) })
	c.Method("clear", func(h idbStore, _ call) any { return c.r.placed(h.Clear()) })
	c.Method("index", func(h idbStore, a call) any { return c.r.idbSource(must(h.Index(a.Arg(0).String()))(c.r)) })
	c.Method("createIndex", func(h idbStore, a call) any {
		index, err := h.CreateIndex(a.Arg(0).String(), indexeddb.IndexOptions{
			KeyPath:    keyPathOf(a.Arg(1)),
			Unique:     a.Arg(2).Get("unique").Bool(),
			MultiEntry: a.Arg(2).Get("multiEntry").Bool(),
		})
		c.r.Check(err)
		return c.r.idbSource(index)
	})
	c.Action("deleteIndex", func(h idbStore, a call) { c.r.Check(h.DeleteIndex(a.Arg(0).String())) })
}

// https://w3c.github.io/IndexedDB/#index-interface
func defineIDBIndex(c class[idbIndex]) {
	c.Attribute("name", func(h idbIndex) any { return h.Name }, func(h idbIndex, v value) {
		c.r.Check(h.Rename(v.String()))
	})
	c.Get("objectStore", func(h idbIndex) any { return c.r.idbSource(h.Store) })
	c.Stored("keyPath", func(h idbIndex, o *engine.Object) any { return c.r.keyPathValue(h.KeyPath, o) }, nil)
	c.Get("multiEntry", func(h idbIndex) any { return h.MultiEntry })
	c.Get("unique", func(h idbIndex) any { return h.Unique })
}

// defineIDBQueries defines the methods that object stores and indexes share.
func defineIDBQueries[T idbHandle](c class[T]) {
	define := func(name string, place func(*indexeddb.Source, call) (idbRequest, error)) {
		c.Method(name, func(h T, a call) any { return c.r.placed(place(h.Readable(), a)) })
	}
	get := func(name string, part indexeddb.Part) {
		define(name, func(s *indexeddb.Source, a call) (idbRequest, error) {
			return s.Get(part, deferred(c.r.keyRange, a.Arg(0)))
		})
	}
	getAll := func(name string, part indexeddb.Part) {
		define(name, func(s *indexeddb.Source, a call) (idbRequest, error) {
			return s.GetAll(part, func() indexeddb.Selection { return c.r.recordSelection(a.Arg(0), a.Arg(1)) })
		})
	}
	openCursor := func(name string, keyOnly bool) {
		define(name, func(s *indexeddb.Source, a call) (idbRequest, error) {
			return s.OpenCursor(deferred(c.r.keyRangeOrAll, a.Arg(0)), indexeddb.Direction(a.Arg(1).String()), keyOnly)
		})
	}
	get("get", indexeddb.ValuePart)
	get("getKey", indexeddb.KeyPart)
	getAll("getAll", indexeddb.ValuePart)
	getAll("getAllKeys", indexeddb.KeyPart)
	getAll("getAllRecords", indexeddb.WholeRecord)
	define("count", func(s *indexeddb.Source, a call) (idbRequest, error) {
		return s.Count(deferred(c.r.keyRangeOrAll, a.Arg(0)))
	})
	openCursor("openCursor", false)
	openCursor("openKeyCursor", true)
}

// https://w3c.github.io/IndexedDB/#cursor-interface
func defineIDBCursor(c class[idbCursor]) {
	c.Get("source", func(cursor idbCursor) any { return c.r.idbSource(cursor.Source.Handle()) })
	c.Get("direction", func(cursor idbCursor) any { return string(cursor.Direction) })
	defineCursorAttribute(c, "key", func(at *indexeddb.Record) value { return c.r.keyValue(at.Key) })
	defineCursorAttribute(c, "primaryKey", func(at *indexeddb.Record) value { return c.r.keyValue(at.PrimaryKey) })
	c.Get("request", func(cursor idbCursor) any { return cursor.Request })
	c.Action("advance", func(cursor idbCursor, a call) { c.r.Check(cursor.Advance(a.Arg(0).Uint())) })
	c.Action("continue", func(cursor idbCursor, a call) { c.r.Check(cursor.Continue(c.r.optionalKey(a.Arg(0)))) })
	c.Action("continuePrimaryKey", func(cursor idbCursor, a call) {
		c.r.Check(cursor.ContinuePrimaryKey(deferred(c.r.key, a.Arg(0)), deferred(c.r.key, a.Arg(1))))
	})
	c.Method("update", func(cursor idbCursor, a call) any {
		return c.r.placed(cursor.Update(deferred(c.r.forStorage, a.Arg(0))))
	})
	c.Method("delete", func(cursor idbCursor, _ call) any { return c.r.placed(cursor.Delete()) })
}

// defineCursorAttribute defines one whose value stays the same object until the cursor moves.
func defineCursorAttribute(c class[idbCursor], name string, convert func(*indexeddb.Record) value) {
	c.Stored(name, func(cursor idbCursor, o *engine.Object) any {
		if cursor.Record.Key == nil {
			return webidl.Undefined
		}
		if cursor.shown[name] != cursor.Record {
			o.SetSlot(name, convert(cursor.Record))
			cursor.shown[name] = cursor.Record
		}
		v, _ := o.Slot(name)
		return v
	}, nil)
}
