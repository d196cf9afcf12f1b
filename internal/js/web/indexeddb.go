package web

import (
	"slices"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/indexeddb"
)

type (
	idbRequest     = *indexeddb.Request
	idbConnection  = *indexeddb.Connection
	idbTransaction = *indexeddb.Transaction

	// An idbFactory finds its databases when it is used, since an opaque origin has the object but no storage.
	idbFactory struct{}
)

func (idbFactory) InterfaceName() string { return "IDBFactory" }

func (r *Realm) databases() *indexeddb.Factory {
	return stateOf(r, func() *indexeddb.Factory { return r.shelf().Databases.NewFactory(r.global) })
}

func idbRequestInterface(request idbRequest) string {
	if request.Source == nil {
		return "IDBOpenDBRequest"
	}
	return "IDBRequest"
}

// https://w3c.github.io/IndexedDB/#async-api
func declareIndexedDB(s *webidl.Set) {
	extend(s, "Window WorkerGlobalScope", func(c class[global]) {
		c.Same("indexedDB", func(global) any { return idbFactory{} }, nil)
	})
	declare(s, "IDBFactory", defineIDBFactory)
	declare(s, "IDBRequest", defineIDBRequest)
	declare[idbRequest](s, "IDBOpenDBRequest", nil).Accepts = func(native any) bool {
		return native.(idbRequest).Source == nil
	}
	declare(s, "IDBDatabase", defineIDBDatabase)
	declare(s, "IDBTransaction", defineIDBTransaction)
	declare(s, "IDBKeyRange", defineKeyRange)
	declareIDBSources(s)
	declareEventInterface(s, "IDBVersionChangeEvent")
	declare(s, "DOMStringList", defineStringList)
}

// https://w3c.github.io/IndexedDB/#factory-interface
func defineIDBFactory(c class[idbFactory]) {
	c.Method("open", func(_ idbFactory, a call) any {
		var version int64
		if !a.Arg(1).IsUndefined() {
			version = int64(a.Arg(1).Float())
			if version == 0 {
				c.r.rt.ThrowTypeError("the version must not be 0")
			}
		}
		return c.r.databases().Open(a.Arg(0).String(), version)
	})
	c.Method("deleteDatabase", func(_ idbFactory, a call) any { return c.r.databases().Delete(a.Arg(0).String()) })
	c.Method("databases", func(idbFactory, call) any {
		describe := func(db indexeddb.Info) any { return dict{{"name", db.Name}, {"version", float64(db.Version)}} }
		return c.r.Promising(func(p *webidl.Promise) {
			c.r.databases().List(func(list []indexeddb.Info) { p.Resolve(sequences.Map(list, describe)) })
		})
	})
	c.Method("cmp", func(_ idbFactory, a call) any { return indexeddb.Compare(c.r.key(a.Arg(0)), c.r.key(a.Arg(1))) })
}

// https://w3c.github.io/IndexedDB/#request-api
func defineIDBRequest(c class[idbRequest]) {
	c.Stored("result", func(request idbRequest, o *engine.Object) any {
		result, _, err := request.Outcome()
		c.r.Check(err)
		return c.r.requestResult(result, o)
	}, nil)
	c.Stored("error", func(request idbRequest, o *engine.Object) any {
		_, failure, err := request.Outcome()
		c.r.Check(err)
		return c.r.keptError(failure, o)
	}, nil)
	c.Get("source", func(request idbRequest) any { return c.r.idbSource(request.Source) })
	c.Get("transaction", func(request idbRequest) any {
		if request.Transaction == nil {
			return nil
		}
		return request.Transaction
	})
	c.Get("readyState", func(request idbRequest) any {
		if request.Done() {
			return "done"
		}
		return "pending"
	})
}

// requestResult deserializes records when they are first read, as browsers do.
func (r *Realm) requestResult(result any, request *engine.Object) any {
	switch result := result.(type) {
	case nil:
		return webidl.Undefined
	case indexeddb.Exhausted:
		return nil
	case *indexeddb.Cursor:
		return r.idbSource(result)
	case *indexeddb.One:
		return request.SlotOr("result", func() value { return r.recordPart(result.Record, result.Part) })
	case *indexeddb.Many:
		part := func(record indexeddb.Record) value { return r.recordPart(record, result.Part) }
		return request.SlotOr("result", func() value { return r.rt.Array(sequences.Map(result.Records, part)...) })
	}
	return result
}

// keptError returns null, or the same exception each time.
func (r *Realm) keptError(err error, owner *engine.Object) any {
	if err == nil {
		return nil
	}
	return owner.SlotOr("error", func() value { return r.errorValue(err) })
}

// https://w3c.github.io/IndexedDB/#database-interface
func defineIDBDatabase(c class[idbConnection]) {
	c.Get("name", func(db idbConnection) any { return db.Name() })
	c.Get("version", func(db idbConnection) any { return float64(db.Version) })
	c.Get("objectStoreNames", func(db idbConnection) any { return stringList(db.StoreNames()) })
	c.Method("transaction", func(db idbConnection, a call) any {
		names := []value{a.Arg(0)}
		if !a.Arg(0).IsString() {
			names = webidl.Items(a.Arg(0))
		}
		mode := indexeddb.Mode(a.Arg(1).String())
		durability := a.Arg(2).Get("durability").String()
		return must(db.Transaction(sequences.Map(names, value.String), mode, durability))(c.r)
	})
	c.Action("close", func(db idbConnection, _ call) { db.Close() })
	c.Method("createObjectStore", func(db idbConnection, a call) any {
		store, err := db.CreateObjectStore(a.Arg(0).String(), indexeddb.StoreOptions{
			KeyPath:       keyPathOf(a.Arg(1).Get("keyPath")),
			AutoIncrement: a.Arg(1).Get("autoIncrement").Bool(),
		})
		c.r.Check(err)
		return c.r.idbSource(store)
	})
	c.Action("deleteObjectStore", func(db idbConnection, a call) { c.r.Check(db.DeleteObjectStore(a.Arg(0).String())) })
}

// https://w3c.github.io/IndexedDB/#transaction
func defineIDBTransaction(c class[idbTransaction]) {
	c.Get("objectStoreNames", func(t idbTransaction) any { return stringList(t.StoreNames()) })
	c.Get("mode", func(t idbTransaction) any { return string(t.Mode) })
	c.Get("durability", func(t idbTransaction) any { return t.Durability })
	c.Get("db", func(t idbTransaction) any { return t.Connection })
	c.Stored("error", func(t idbTransaction, owner *engine.Object) any {
		if t.Culprit != nil {
			owner = c.r.wrapperOf(t.Culprit).object
		}
		return c.r.keptError(t.Err, owner)
	}, nil)
	c.Method("objectStore", func(t idbTransaction, a call) any {
		return c.r.idbSource(must(t.ObjectStore(a.Arg(0).String()))(c.r))
	})
	c.Action("commit", func(t idbTransaction, _ call) { c.r.Check(t.Commit()) })
	c.Action("abort", func(t idbTransaction, _ call) { c.r.Check(t.Abort()) })
}

// A stringList never changes.
type stringList []string

func (stringList) InterfaceName() string { return "DOMStringList" }
func (l stringList) Keys(value) []string { return indices(len(l)) }

func (l stringList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 || key.Index >= len(l) {
		return value{}, 0, false
	}
	return self.Context().String(l[key.Index]), indexedFlags, true
}

// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-domstringlist-interface
func defineStringList(c class[stringList]) {
	c.Get("length", func(l stringList) any { return len(l) })
	c.Method("item", func(l stringList, a call) any {
		if i := a.Arg(0).Uint(); i < len(l) {
			return l[i]
		}
		return nil
	})
	c.Method("contains", func(l stringList, a call) any { return slices.Contains(l, a.Arg(0).String()) })
}
