package web

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/storage"
	"github.com/loopsim/loopsim/internal/web/window"
)

// A storageObject shows an area to one realm, with its items as properties.
type storageObject struct {
	*storage.Area
	r       *Realm
	session bool
}

type storageManager struct{}

func (storageObject) InterfaceName() string  { return "Storage" }
func (storageManager) InterfaceName() string { return "StorageManager" }

// shelf returns the storage of the realm's origin.
func (r *Realm) shelf() *storage.Shelf { return must(r.Storage.Shelf(r.originName()))(r) }

// date returns the present by the calendar.
func (r *Realm) date() time.Time { return Epoch.Add(r.loop.Now()) }

func (r *Realm) storage(session bool) value {
	name := "localStorage"
	area := &r.shelf().Local
	if session {
		name = "sessionStorage"
		area = &r.shelf().Session
	}
	return r.globalWrapper.object.SlotOr(name, func() value { return r.ToJS(storageObject{area, r, session}) })
}

func (s storageObject) get(key string) any {
	s.r.loop.Work(cost.Wrapper, 1) // a read takes about as long
	return stringOrNull(s.Get(key))
}

func (s storageObject) set(key, text string) {
	s.r.rt.Reserve(len(key) + len(text))
	s.r.loop.Work(cost.JSONByte, len(text)) // it is encoded for the other process
	s.announce(must(s.Set(key, text))(s.r))
}

func (s storageObject) announce(change *storage.Change) {
	url := s.r.window.Document.URL
	s.r.window.BroadcastStorage(change, func(to *window.Window) *dom.Event {
		return &dom.Event{Type: "storage", Interface: "StorageEvent", Fields: map[string]any{
			"key":         change.Key,
			"oldValue":    change.OldValue,
			"newValue":    change.NewValue,
			"url":         url,
			"storageArea": s.r.realms[to.Global].storage(s.session),
		}}
	})
}

// isShadowed reports whether a prototype has a property, which then hides the item of that name.
//
// https://webidl.spec.whatwg.org/#dfn-named-property-visibility
func isShadowed(self value, name string) bool {
	prototype := self.Prototype()
	return !prototype.IsNull() && prototype.Has(self.Context().String(name))
}

func (s storageObject) Keys(self value) []string {
	return slices.DeleteFunc(s.Area.Keys(), func(key string) bool { return isShadowed(self, key) })
}

func (s storageObject) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if _, present := s.Get(key.String()); present && !isShadowed(self, key.String()) {
		return s.r.ToJS(s.get(key.String())), engine.Plain, true
	}
	return value{}, 0, false
}

func (s storageObject) SetProperty(key engine.Key, v value) bool {
	s.set(key.String(), v.String())
	return true
}

func (s storageObject) DeleteProperty(key engine.Key) { s.announce(s.Remove(key.String())) }

func declareStorage(s *webidl.Set) {
	// https://html.spec.whatwg.org/multipage/webstorage.html
	extend(s, "Window", func(c class[global]) {
		c.singleton("localStorage", func() any { return c.r.storage(false) })
		c.singleton("sessionStorage", func() any { return c.r.storage(true) })
	})
	declare(s, "Storage", func(c class[storageObject]) {
		c.Get("length", func(s storageObject) any { return s.Len() })
		c.Method("key", func(s storageObject, a call) any { return stringOrNull(s.Key(a.Arg(0).Uint())) })
		c.Method("getItem", func(s storageObject, a call) any { return s.get(a.Arg(0).String()) })
		c.Action("setItem", func(s storageObject, a call) { s.set(a.Arg(0).String(), a.Arg(1).String()) })
		c.Action("removeItem", func(s storageObject, a call) { s.announce(s.Remove(a.Arg(0).String())) })
		c.Action("clear", func(s storageObject, _ call) { s.announce(s.Clear()) })
	})

	// https://storage.spec.whatwg.org/#api
	extend(s, "Navigator WorkerNavigator", func(c class[navigator]) {
		c.Same("storage", func(navigator) any { return storageManager{} }, nil)
	})
	declare(s, "StorageManager", defineStorageManager)
	declare(s, "QuotaExceededError", defineQuotaExceededError)
}

func defineStorageManager(c class[storageManager]) {
	define := func(name string, ask func(*storage.Shelf, *webidl.Promise)) {
		c.Method(name, func(storageManager, call) any {
			shelf, err := c.r.Storage.Shelf(c.r.originName())
			if err != nil {
				c.r.rt.ThrowTypeError("an opaque origin has no storage")
			}
			return c.r.Promising(func(p *webidl.Promise) { ask(shelf, p) })
		})
	}
	persistence := func(shelf *storage.Shelf, p *webidl.Promise) {
		shelf.Persistence(c.r.global, func(persistent bool) { p.Resolve(persistent) })
	}
	define("persisted", persistence)
	if c.r.worker == nil {
		define("persist", persistence)
	}
	define("estimate", func(shelf *storage.Shelf, p *webidl.Promise) {
		shelf.Estimate(c.r.global, func(usage, quota int64) {
			details := dict{}
			if usage > 0 {
				details = dict{{"indexedDB", float64(usage)}}
			}
			p.Resolve(dict{{"quota", float64(quota)}, {"usage", float64(usage)}, {"usageDetails", details}})
		})
	})
}

// https://webidl.spec.whatwg.org/#quotaexceedederror
func defineQuotaExceededError(c class[*dom.Exception]) {
	c.ConstructWith(func(a call, prototype value) value {
		quota := a.Arg(1).Get("quota")
		requested := a.Arg(1).Get("requested")
		// An amount that is left out is NaN, for which each comparison is false.
		if quota.Float() < 0 || requested.Float() < 0 || requested.Float() < quota.Float() {
			const message = "the amounts must not be negative, nor the request below the quota"
			c.r.rt.Throw(c.r.rt.NewError("RangeError", message))
		}
		e := c.r.domException(prototype, &dom.Exception{Name: c.Name, Message: a.Arg(0).String()})
		e.Object().SetSlot("amounts", a.Arg(1))
		return e
	})
	for _, name := range []string{"quota", "requested"} {
		c.Stored(name, func(_ *dom.Exception, o *engine.Object) any {
			if amounts, ok := o.Slot("amounts"); ok && !amounts.Get(name).IsUndefined() {
				return amounts.Get(name)
			}
			return nil
		}, nil)
	}
}
