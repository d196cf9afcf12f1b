package web

import (
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/storage"
)

// A storageObject shows an area to one realm, with its items as properties.
type storageObject struct {
	*storage.Area
	r *Realm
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
	s.r.Check(s.Set(key.String(), v.String()))
	return true
}

func (s storageObject) DeleteProperty(key engine.Key) { s.Remove(key.String()) }

// shelf returns the storage of the realm's origin.
func (r *Realm) shelf() *storage.Shelf { return must(r.shed.Shelf(r.originName()))(r) }

// date returns the present by the calendar.
func (r *Realm) date() time.Time { return Epoch.Add(r.loop.Now()) }

// https://html.spec.whatwg.org/multipage/webstorage.html
func declareStorage(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.singleton("localStorage", func() any { return storageObject{&c.shelf().Local, c.Realm} })
		c.singleton("sessionStorage", func() any { return storageObject{&c.shelf().Session, c.Realm} })
	})
	declare(s, "Storage", webidl.InWindow, func(c class[storageObject]) {
		c.Get("length", func(s storageObject) any { return s.Len() })
		c.Method("key", 1, func(s storageObject, a call) any {
			if i := a.Arg(0).Uint(); i < s.Len() {
				return s.Area.Keys()[i]
			}
			return nil
		})
		c.Method("getItem", 1, func(s storageObject, a call) any { return stringOrNull(s.Get(a.Arg(0).String())) })
		c.Action("setItem", 2, func(s storageObject, a call) { c.Check(s.Set(a.Arg(0).String(), a.Arg(1).String())) })
		c.Action("removeItem", 1, func(s storageObject, a call) { s.Remove(a.Arg(0).String()) })
		c.Action("clear", 0, func(s storageObject, _ call) { s.Clear() })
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
