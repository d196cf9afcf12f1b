package web

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// storageQuota is Chromium's, in characters.
const storageQuota = 5 << 20

// A storage starts empty and lasts for one run.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
type storage struct {
	r     *Realm
	items map[string]string
	keys  []string // nil if they must be sorted again
	size  int
}

func (*storage) InterfaceName() string { return "Storage" }

func (s *storage) sorted() []string {
	if s.keys == nil {
		s.keys = slices.Sorted(maps.Keys(s.items))
	}
	return s.keys
}

func (s *storage) set(key, text string) {
	old, present := s.items[key]
	size := s.size + len(text) - len(old)
	if !present {
		size += len(key)
		s.keys = nil
	}
	if size > storageQuota {
		s.r.throw("QuotaExceededError", "the storage is full")
	}
	s.items[key] = text
	s.size = size
}

func (s *storage) remove(key string) {
	if old, present := s.items[key]; present {
		s.size = s.size - len(key) - len(old)
		s.keys = nil
		delete(s.items, key)
	}
}

func (s *storage) Keys(self value) []string { return namedKeys(self, s.sorted()) }

func (s *storage) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if text, present := s.items[key.String()]; present && visible(self, key.String()) {
		return s.r.rt.String(text), engine.Plain, true
	}
	return value{}, 0, false
}

func (s *storage) SetProperty(key engine.Key, v value) bool {
	s.set(key.String(), v.String())
	return true
}

func (s *storage) DeleteProperty(key engine.Key) { s.remove(key.String()) }

func declareStorage(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		for _, name := range []string{"localStorage", "sessionStorage"} {
			c.singleton(name, func() any { return &storage{r: c.Realm, items: map[string]string{}} })
		}
	})
	declare(s, "Storage", webidl.InWindow, func(c class[*storage]) {
		c.Get("length", func(s *storage) any { return len(s.items) })
		c.Method("key", 1, func(s *storage, a call) any {
			if i := a.Arg(0).Uint(); i < len(s.items) {
				return s.sorted()[i]
			}
			return nil
		})
		c.Method("getItem", 1, func(s *storage, a call) any {
			if text, present := s.items[a.Arg(0).String()]; present {
				return text
			}
			return nil
		})
		c.Action("setItem", 2, func(s *storage, a call) { s.set(a.Arg(0).String(), a.Arg(1).String()) })
		c.Action("removeItem", 1, func(s *storage, a call) { s.remove(a.Arg(0).String()) })
		c.Action("clear", 0, func(s *storage, _ call) { *s = storage{r: s.r, items: map[string]string{}} })
	})
	extend(s, "Document", defineCookies)
}

// NOT MODELLED: a cookie's path and domain.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
func defineCookies(c class[node]) {
	const maxCookies = 180
	var jar []cookie
	now := func() time.Time { return Epoch.Add(c.loop.Now()) }
	c.Attribute("cookie", func(node) any {
		jar = slices.DeleteFunc(jar, func(k cookie) bool { return !k.expires.After(now()) })
		return strings.Join(sequences.Map(jar, func(k cookie) string { return k.name + "=" + k.text }), "; ")
	}, func(_ node, v value) {
		k := parseCookie(v.String(), now())
		jar = append(slices.DeleteFunc(jar, func(old cookie) bool { return old.name == k.name }), k)
		jar = jar[max(len(jar)-maxCookies, 0):]
	})
}

type cookie struct {
	name, text string
	expires    time.Time
}

// parseCookie stands in for net/http's, which would link a network stack into a program that opens no socket.
func parseCookie(line string, now time.Time) cookie {
	k := cookie{expires: now.AddDate(1, 0, 0)}
	for i, pair := range strings.Split(line, ";") {
		name, text, _ := strings.Cut(strings.TrimSpace(pair), "=")
		if i == 0 {
			k.name = name
			k.text = text
		} else if age, err := time.ParseDuration(text + "s"); err == nil && strings.EqualFold(name, "max-age") {
			k.expires = now.Add(age)
		} else if date, err := time.Parse(time.RFC1123, text); err == nil && strings.EqualFold(name, "expires") {
			k.expires = date
		}
	}
	return k
}
