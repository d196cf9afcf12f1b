package web

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/cookies"
)

// cookieStore returns the cookies as the realm's scripts see them.
func (r *Realm) cookieStore() *cookies.Store {
	return stateOf(r, func() *cookies.Store {
		return r.Storage.Cookies.NewStore(r.global, r.window.CookieURL(), r.date)
	})
}

// usableCookies is [Realm.cookieStore], but throws if the origin has no storage.
func (r *Realm) usableCookies() *cookies.Store {
	r.shelf()
	return r.cookieStore()
}

func declareCookies(s *webidl.Set) {
	// A document that no window shows is "cookie-averse".
	// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
	extend(s, "Document", func(c class[node]) {
		c.Attribute("cookie", func(d node) any {
			if !d.Document().FullyActive() {
				return ""
			}
			return c.r.usableCookies().Text()
		}, func(d node, v value) {
			if d.Document().FullyActive() {
				c.r.usableCookies().SetText(v.String())
			}
		})
	})
	extend(s, "Window", func(c class[global]) {
		c.Get("cookieStore", func(global) any { return c.r.cookieStore() })
	})
	declare(s, "CookieStore", defineCookieStore)
	declareEventInterface(s, "CookieChangeEvent")
}

// https://cookiestore.spec.whatwg.org/#CookieStore
func defineCookieStore(c class[*cookies.Store]) {
	define := func(name string, start func(s *cookies.Store, options value, p *webidl.Promise) error) {
		c.Method(name, func(_ *cookies.Store, a call) any {
			return c.r.Promising(func(p *webidl.Promise) {
				c.r.Check(start(c.r.usableCookies(), c.r.cookieOptions(a), p))
			})
		})
	}
	define("get", func(s *cookies.Store, options value, p *webidl.Promise) error {
		if len(options.Keys(false)) == 0 {
			c.r.rt.ThrowTypeError("the options must not be empty")
		}
		return s.Get(c.r.cookieQuery(options), func(found []cookies.Cookie) {
			if len(found) == 0 {
				p.Resolve(nil)
			} else {
				p.Resolve(cookieItem(found[0]))
			}
		})
	})
	define("getAll", func(s *cookies.Store, options value, p *webidl.Promise) error {
		return s.Get(c.r.cookieQuery(options), func(found []cookies.Cookie) {
			p.Resolve(webidl.List(c.r, sequences.Map(found, cookieItem)))
		})
	})
	define("set", func(s *cookies.Store, options value, p *webidl.Promise) error {
		return s.Set(c.r.cookieOf(options), func() { p.Resolve(webidl.Undefined) })
	})
	define("delete", func(s *cookies.Store, options value, p *webidl.Promise) error {
		return s.Delete(c.r.cookieOf(options), func() { p.Resolve(webidl.Undefined) })
	})
}

// cookieOptions returns the dictionary that a call's name and value are short for.
func (r *Realm) cookieOptions(a call) value {
	if a.Arg(0).IsObject() {
		return a.Arg(0)
	}
	options := r.rt.BareObject()
	options.Set("name", a.Arg(0))
	options.Set("value", a.Arg(1))
	return options
}

func (r *Realm) cookieQuery(options value) cookies.Query {
	return cookies.Query{
		Name: webidl.Optional(options.Get("name"), value.String),
		URL:  webidl.Optional(options.Get("url"), r.resolve),
	}
}

func (r *Realm) cookieOf(options value) cookies.Cookie {
	c := cookies.Cookie{
		Name:        options.Get("name").String(),
		Value:       webidl.OrEmpty(options.Get("value")),
		Domain:      webidl.OrEmpty(options.Get("domain")),
		Path:        webidl.StringOr(options.Get("path"), "/"),
		SameSite:    webidl.StringOr(options.Get("sameSite"), "strict"),
		Partitioned: options.Get("partitioned").Bool(),
	}
	switch expires, maxAge := options.Get("expires"), options.Get("maxAge"); {
	case !expires.IsNullish() && !maxAge.IsNullish():
		r.rt.ThrowTypeError("a cookie cannot have both expires and maxAge")
	case !expires.IsNullish():
		c.Expires = cookies.After(time.Unix(0, 0), expires.Float()/1000)
	case !maxAge.IsNullish():
		c.Expires = cookies.After(r.date(), maxAge.Float())
	}
	return c
}

// BROWSERS: Chromium lists a cookie's attributes too, where the standard has only its name and value.
func cookieItem(c cookies.Cookie) dict {
	var domain, expires any
	if !c.HostOnly {
		domain = c.Domain
	}
	if !c.Expires.IsZero() {
		expires = float64(c.Expires.UnixMilli())
	}
	return dict{
		{"domain", domain}, {"expires", expires}, {"name", c.Name}, {"partitioned", c.Partitioned}, {"path", c.Path},
		{"sameSite", cmp.Or(c.SameSite, "lax")}, {"secure", c.Secure}, {"value", c.Value},
	}
}

func (r *Realm) cookieChanges(changes cookies.Changes) value {
	isGone := func(m member) bool { return changes.Deleted && (m.Name == "value" || m.Name == "expires") }
	describe := func(c cookies.Cookie) dict { return slices.DeleteFunc(cookieItem(c), isGone) }
	return webidl.List(r, sequences.Map(changes.Cookies, describe)).Freeze()
}
