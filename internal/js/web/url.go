package web

import (
	"strings"
	"time"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

// urlToil is about how long a URL takes to parse.
const urlToil = 5 * time.Microsecond

// parseURL throws a TypeError, or the DOMException named, if the URL is not valid.
func (r *Realm) parseURL(ref, base, errorName string) *whatwg.Url {
	r.loop.Toil(urlToil)
	u, err := whatwg.ParseRef(base, ref)
	if err != nil && errorName != "TypeError" {
		r.throw(errorName, "Invalid URL: "+ref)
	}
	if err != nil {
		r.rt.ThrowTypeError("Invalid URL: " + ref)
	}
	return u
}

func originOf(u *whatwg.Url) string { return weburl.Origin(u) }

func usvString(v value) string { return webidl.WellFormed(v.String()) }

// defineURLParts defines the attributes that show the parts of an object's URL. set may be nil.
func defineURLParts[T any](c class[T], get func(T) string, set func(T, string)) {
	for _, part := range weburl.Parts {
		if c.Member(part.Name, false) == nil {
			continue // a location has no credentials
		}
		setter := func(self T, v value) {
			text := usvString(v)
			if href, valid := part.With(get(self), text); valid {
				set(self, href)
			}
		}
		if set == nil || part.ReadOnly() {
			setter = nil
		}
		c.Attribute(part.Name, func(self T) any { return part.Of(get(self)) }, setter)
	}
}

func declareURL(s *webidl.Set) {
	declare(s, "URL", defineURL)
	extend(s, "HTMLAnchorElement HTMLAreaElement", func(c class[node]) {
		defineURLParts(c,
			func(e node) string { return urlAttribute(e, "href") },
			func(e node, href string) { e.SetAttr("href", href) },
		)
	})

	// https://url.spec.whatwg.org/#interface-urlsearchparams
	declare(s, "URLSearchParams", defineParams)
}

// https://url.spec.whatwg.org/#url-class
func defineURL(c class[*weburl.URL]) {
	parse := func(a call) (*weburl.URL, error) {
		ref := usvString(a.Arg(0))
		href, err := fetch.Resolve(webidl.WellFormed(webidl.StringOr(a.Arg(1), "")), ref)
		return weburl.New(href), err
	}
	c.Constructor(func(a call) *weburl.URL { return must(parse(a))(c.r) })
	c.Static("canParse", func(a call) any {
		_, err := parse(a)
		return err == nil
	})
	c.Static("parse", func(a call) any {
		if u, err := parse(a); err == nil {
			return u
		}
		return nil
	})
	c.Attribute("href",
		func(u *weburl.URL) any { return u.Href() },
		func(u *weburl.URL, v value) { u.SetHref(c.r.parseURL(v.String(), "", "TypeError").Href(false)) },
	)
	defineURLParts(c, (*weburl.URL).Href, (*weburl.URL).SetHref)
	c.Same("searchParams", func(u *weburl.URL) any { return u.Params() }, nil)
	c.Method("toJSON", func(u *weburl.URL, _ call) any { return u.Href() })
}

func defineParams(c class[*weburl.Params]) {
	type params = *weburl.Params
	c.Constructor(func(a call) params {
		if a.Arg(0).IsObject() {
			return weburl.NewParams(c.r.pairsOf(a.Arg(0)))
		}
		return weburl.NewParams(weburl.ParseQuery(strings.TrimPrefix(a.Arg(0).String(), "?")))
	})
	c.Get("size", func(p params) any { return len(p.Pairs()) })
	c.Method("toString", func(p params, _ call) any { return p.String() })
	c.Action("sort", func(p params, _ call) { p.Sort() })
	c.Method("has", func(p params, a call) any {
		return p.Has(a.Arg(0).String(), webidl.Optional(a.Arg(1), value.String))
	})
	c.Action("delete", func(p params, a call) { p.Delete(a.Arg(0).String(), webidl.Optional(a.Arg(1), value.String)) })
	c.Action("append", func(p params, a call) { p.Append(a.Arg(0).String(), a.Arg(1).String()) })
	c.Action("set", func(p params, a call) { p.Set(a.Arg(0).String(), a.Arg(1).String()) })
	c.PairIterable(func(p params, i int) (any, any, bool) { return webidl.PairAt(p.Pairs(), i) })
	c.Method("getAll", func(p params, a call) any { return p.All(a.Arg(0).String()) })
	c.Method("get", func(p params, a call) any {
		if values := p.All(a.Arg(0).String()); values != nil {
			return values[0]
		}
		return nil
	})
}

// resolve converts a URL argument. One that is not valid throws a SyntaxError.
func (r *Realm) resolve(v value) string {
	url, err := fetch.Resolve(r.baseURL(), v.String())
	if err != nil {
		r.throw("SyntaxError", err.Error())
	}
	return url
}
