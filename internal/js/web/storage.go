package web

import (
	"time"

	"github.com/loopsim/loopsim/dom"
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

func (r *Realm) storage(session bool) value {
	name := "localStorage"
	area := &r.shelf().Local
	if session {
		name = "sessionStorage"
		area = &r.shelf().Session
	}
	return r.globalWrapper.object.SlotOr(name, func() value { return r.ToJS(storageObject{area, r, session}) })
}

// change makes a change to one item, and announces it if there was one.
func (s storageObject) change(key string, steps func()) {
	before := stringOrNull(s.Get(key))
	steps()
	if after := stringOrNull(s.Get(key)); after != before {
		s.announce(key, before, after)
	}
}

func (s storageObject) set(key, text string) { s.change(key, func() { s.r.Check(s.Set(key, text)) }) }
func (s storageObject) remove(key string)    { s.change(key, func() { s.Remove(key) }) }

func (s storageObject) clear() {
	if s.Len() > 0 {
		s.Clear()
		s.announce(nil, nil, nil)
	}
}

func (s storageObject) announce(key, before, after any) {
	url := s.r.window.Document.URL
	s.r.window.BroadcastStorage(func(to *window.Window) *dom.Event {
		area := s.r.realms[to.Global].storage(s.session)
		return &dom.Event{Type: "storage", Interface: "StorageEvent", Fields: map[string]any{
			"key": key, "oldValue": before, "newValue": after, "url": url, "storageArea": area,
		}}
	})
}

func (storageObject) InterfaceName() string { return "Storage" }

func (s storageObject) Keys(self value) []string { return namedKeys(self, s.Area.Keys()) }

func (s storageObject) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if text, present := s.Get(key.String()); present && visible(self, key.String()) {
		return s.r.rt.String(text), engine.Plain, true
	}
	return value{}, 0, false
}

func (s storageObject) SetProperty(key engine.Key, v value) bool {
	s.set(key.String(), v.String())
	return true
}

func (s storageObject) DeleteProperty(key engine.Key) { s.remove(key.String()) }

// shelf returns the storage of the realm's origin.
func (r *Realm) shelf() *storage.Shelf { return must(r.shed.Shelf(r.originName()))(r) }

// date returns the present by the calendar.
func (r *Realm) date() time.Time { return Epoch.Add(r.loop.Now()) }

// https://html.spec.whatwg.org/multipage/webstorage.html
func declareStorage(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.singleton("localStorage", func() any { return c.storage(false) })
		c.singleton("sessionStorage", func() any { return c.storage(true) })
	})
	declare(s, "Storage", func(c class[storageObject]) {
		c.Get("length", func(s storageObject) any { return s.Len() })
		c.Method("key", func(s storageObject, a call) any {
			if i := a.Arg(0).Uint(); i < s.Len() {
				return s.Area.Keys()[i]
			}
			return nil
		})
		c.Method("getItem", func(s storageObject, a call) any { return stringOrNull(s.Get(a.Arg(0).String())) })
		c.Action("setItem", func(s storageObject, a call) { s.set(a.Arg(0).String(), a.Arg(1).String()) })
		c.Action("removeItem", func(s storageObject, a call) { s.remove(a.Arg(0).String()) })
		c.Action("clear", func(s storageObject, _ call) { s.clear() })
	})
	extend(s, "Document", func(c class[node]) {
		// A document that no window shows is "cookie-averse".
		c.Attribute("cookie", func(d node) any {
			if !d.Document().FullyActive() {
				return ""
			}
			return c.shelf().Cookies.Get(c.date())
		}, func(d node, v value) {
			line := usvString(v)
			if d.Document().FullyActive() {
				c.shelf().Cookies.Set(line, c.date())
			}
		})
	})
}
