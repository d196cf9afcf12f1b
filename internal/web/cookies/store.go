package cookies

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/tasksources"
)

// A Store is the jar as the scripts of one window use it: through document.cookie, and through cookieStore, whose
// answers come in later tasks.
//
// https://cookiestore.spec.whatwg.org/#CookieStore
type Store struct {
	dom.EventTarget

	jar     *Jar
	global  *agent.Global
	url     string
	access  Access
	date    func() time.Time
	service service.Service
	version int // the jar's when document.cookie was last read, or -1
}

// NewStore returns the store of a window that was made at a URL. date gives the present by the calendar.
func (j *Jar) NewStore(g *agent.Global, url string, date func() time.Time) *Store {
	s := &Store{jar: j, global: g, url: url, access: ForScripts(url), date: date, version: -1}
	j.watchers = append(j.watchers, s)
	g.OnDiscard(func() { j.watchers = slices.DeleteFunc(j.watchers, func(other *Store) bool { return other == s }) })
	return s
}

// Text is the getter of document.cookie.
// BROWSERS: Chromium waits for its network process at each read, and longer if the jar has changed since the last.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
func (s *Store) Text() string {
	if s.version != s.jar.version {
		s.global.Loop.Charge(2 * service.Hop)
		s.version = s.jar.version
	}
	const roundTrip = 4 // each process sends and receives
	s.global.Loop.Work(cost.ProcessCall, roundTrip)
	return s.jar.Header(s.access, s.date())
}

// SetText is the setter of document.cookie, which ignores a cookie that is not allowed.
func (s *Store) SetText(line string) {
	s.service.Call(s.global)
	s.jar.Set(s.access, Parse(line, s.date()), s.date())
}

func (s *Store) answer(name string, run func()) {
	s.service.Answer(s.global, tasksources.DOMManipulation, tasksources.Task{Name: name, Run: run})
}

// A Query selects cookies. Either field may be nil.
type Query struct{ Name, URL *string }

// Get passes on the cookies that a query selects. A window can ask only for those of its own URL.
//
// https://cookiestore.spec.whatwg.org/#query-cookies
func (s *Store) Get(q Query, done func([]Cookie)) error {
	if q.URL != nil && withoutFragment(*q.URL) != withoutFragment(s.url) {
		return errors.New("the URL must be that of the document")
	}
	s.service.Call(s.global)
	other := func(c Cookie) bool { return q.Name != nil && c.Name != trim(*q.Name) }
	found := slices.DeleteFunc(s.jar.List(s.access, s.date()), other)
	s.answer("cookieStore.get", func() { done(found) })
	return nil
}

func withoutFragment(url string) string {
	url, _, _ = strings.Cut(url, "#")
	return url
}

// Set stores a cookie, which is always Secure.
//
// https://cookiestore.spec.whatwg.org/#set-a-cookie
func (s *Store) Set(c Cookie, done func()) error {
	c.Name = trim(c.Name)
	c.Value = trim(c.Value)
	c.Domain = infra.Lower(c.Domain)
	c.Secure = true
	switch {
	case strings.Contains(c.Name+c.Value, ";"), strings.Contains(cmp.Or(c.Name, c.Value), "="):
		return errors.New("a cookie cannot have ';' in its name or value, nor '=' in its name")
	case c.Path != "" && c.Path[0] != '/', len(c.Path) > maxAttributeSize:
		return errors.New("a cookie's path must start with '/', and have at most 1024 bytes")
	}
	s.service.Call(s.global)
	if !s.jar.Set(s.access, c, s.date()) {
		return errors.New("the cookie's size, characters, domain or prefix is not allowed")
	}
	s.answer("cookieStore.set", done)
	return nil
}

// Delete removes the cookie that c would replace.
//
// https://cookiestore.spec.whatwg.org/#delete-a-cookie
func (s *Store) Delete(c Cookie, done func()) error {
	c.Expires = longAgo
	if trim(c.Name) == "" {
		c.Value = "deleted" // a cookie must have a name or a value
	}
	return s.Set(c, done)
}

// Changes are the value of a change event's attribute, for a script engine to convert.
type Changes struct {
	Cookies []Cookie
	Deleted bool
}

// https://cookiestore.spec.whatwg.org/#process-cookie-changes
func (s *Store) changed(c Cookie, deleted bool) {
	if !s.access.sees(c) || len(s.Listeners("change")) == 0 {
		return
	}
	attribute := "changed"
	if deleted {
		attribute = "deleted"
	}
	fields := map[string]any{attribute: Changes{[]Cookie{c}, deleted}}
	s.service.Hear(s.global)
	s.answer("cookie change", func() {
		s.global.Fire(s, &dom.Event{Type: "change", Interface: "CookieChangeEvent", Fields: fields})
	})
}
