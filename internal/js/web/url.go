package web

import (
	"net/url"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// parseURL throws a TypeError, or the DOMException named, if the URL is not valid.
func (r *Realm) parseURL(ref, base, errorName string) *whatwg.Url {
	u, err := whatwg.ParseRef(base, ref)
	if err != nil && errorName != "TypeError" {
		r.throw(errorName, "Invalid URL: "+ref)
	}
	if err != nil {
		r.rt.ThrowTypeError("Invalid URL: " + ref)
	}
	return u
}

// https://url.spec.whatwg.org/#concept-url-origin
func originOf(u *whatwg.Url) string {
	if inner, err := whatwg.Parse(u.Pathname()); u.Scheme() == "blob" && err == nil {
		u = inner
	}
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return "null"
	}
	return u.Protocol() + "//" + u.Host()
}

var urlParts = []struct {
	name string
	get  func(*whatwg.Url) string
	set  func(*whatwg.Url, string)
}{
	{"protocol", (*whatwg.Url).Protocol, (*whatwg.Url).SetProtocol},
	{"username", (*whatwg.Url).Username, (*whatwg.Url).SetUsername},
	{
		"password", (*whatwg.Url).Password, (*whatwg.Url).SetPassword,
	}, {"host", (*whatwg.Url).Host, (*whatwg.Url).SetHost},
	{
		"hostname", (*whatwg.Url).Hostname, (*whatwg.Url).SetHostname,
	}, {"port", (*whatwg.Url).Port, (*whatwg.Url).SetPort},
	{
		"pathname", (*whatwg.Url).Pathname, (*whatwg.Url).SetPathname,
	}, {"search", (*whatwg.Url).Search, (*whatwg.Url).SetSearch},
	{"hash", (*whatwg.Url).Hash, (*whatwg.Url).SetHash}, {"origin", originOf, nil},
}

// defineURLParts defines the attributes that show the parts of an object's URL. set may be nil.
func defineURLParts[T any](c class[T], get func(T) string, set func(T, string)) {
	c.Method("toString", 0, func(self T, _ call) any { return get(self) })
	for _, part := range urlParts {
		setter := func(self T, v value) {
			text := webidl.WellFormed(v.String())
			if u, err := whatwg.Parse(get(self)); err == nil {
				if part.name == "hash" && text == "" && c.Name == "Location" {
					text = "#"
				}
				part.set(u, text)
				set(self, u.Href(false))
			}
		}
		if set == nil || part.set == nil {
			setter = nil
		}
		c.Attribute(part.name, func(self T) any {
			if u, err := whatwg.Parse(get(self)); err == nil {
				return part.get(u)
			}
			return ""
		}, setter)
	}
}

type urlObject struct{ href string }

func (*urlObject) InterfaceName() string { return "URL" }

// A pairList is the state of URLSearchParams, FormData or Headers.
type pairList struct {
	name  string
	pairs [][2]string
	url   *urlObject // whose query it is, if any
}

func (l *pairList) InterfaceName() string { return l.name }

func (l *pairList) load() [][2]string {
	if l.url != nil {
		u, _ := whatwg.Parse(l.url.href)
		return parseQuery(u.Query())
	}
	return slices.Clone(l.pairs)
}

func (l *pairList) store(pairs [][2]string) {
	l.pairs = pairs
	if l.url != nil {
		u, _ := whatwg.Parse(l.url.href)
		u.SetSearch(formatQuery(pairs))
		l.url.href = u.Href(false)
	}
}

func (l *pairList) all(name string) (values []string) {
	for _, p := range l.load() {
		if p[0] == name {
			values = append(values, p[1])
		}
	}
	return values
}

// https://url.spec.whatwg.org/#concept-urlencoded-parser
func parseQuery(query string) (pairs [][2]string) {
	decode := func(s string) string { return webidl.WellFormed(fetch.PercentDecode(strings.ReplaceAll(s, "+", " "))) }
	for field := range strings.SplitSeq(query, "&") {
		name, text, _ := strings.Cut(field, "=")
		if field != "" {
			pairs = append(pairs, [2]string{decode(name), decode(text)})
		}
	}
	return pairs
}

// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func formatQuery(pairs [][2]string) string {
	query := strings.Join(sequences.Map(pairs, func(p [2]string) string {
		return url.QueryEscape(p[0]) + "=" + url.QueryEscape(p[1])
	}), "&")
	return strings.NewReplacer("~", "%7E", "%2A", "*").Replace(query)
}

// pairsOf converts a sequence of pairs, or a record.
func (r *Realm) pairsOf(v value) [][2]string {
	if v.GetKey(r.rt.Symbol("iterator")).IsUndefined() {
		return sequences.Map(v.Keys(false), func(key value) [2]string {
			return [2]string{key.String(), v.GetKey(key).String()}
		})
	}
	return webidl.Sequence(v, func(item value) [2]string {
		pair := webidl.Sequence(item, value.String)
		if len(pair) != 2 {
			r.rt.ThrowTypeError("each item must be a name and a value")
		}
		return [2]string(pair)
	})
}

// definePairList defines what the lists have in common. key converts a name.
func definePairList(c class[*pairList], key func(value) string) {
	matching := func(a call) func([2]string) bool {
		name := key(a.Arg(0))
		text := webidl.StringOr(a.Arg(1), "")
		return func(p [2]string) bool { return p[0] == name && (a.Arg(1).IsUndefined() || p[1] == text) }
	}
	c.Method("has", 1, func(l *pairList, a call) any { return slices.ContainsFunc(l.load(), matching(a)) })
	c.Action("delete", 1, func(l *pairList, a call) { l.store(slices.DeleteFunc(l.load(), matching(a))) })
	c.Action("append", 2, func(l *pairList, a call) {
		l.store(append(l.load(), [2]string{key(a.Arg(0)), a.Arg(1).String()}))
	})
	c.Action("set", 2, func(l *pairList, a call) {
		pair := [2]string{key(a.Arg(0)), a.Arg(1).String()}
		pairs := l.load()
		named := func(p [2]string) bool { return p[0] == pair[0] }
		at := slices.IndexFunc(append(pairs, pair), named)
		l.store(slices.Insert(slices.DeleteFunc(pairs, named), at, pair))
	})
}

func anyPairs(pairs [][2]string) [][2]any {
	return sequences.Map(pairs, func(p [2]string) [2]any { return [2]any{p[0], p[1]} })
}

func declareURL(s *webidl.Set) {
	// https://url.spec.whatwg.org/#url-class
	declare(s, "URL", webidl.Everywhere, func(c class[*urlObject]) {
		parse := func(a call) (*urlObject, error) {
			href, err := fetch.Resolve(
				webidl.WellFormed(webidl.StringOr(a.Arg(1), "")), webidl.WellFormed(a.Arg(0).String()),
			)
			return &urlObject{href}, err
		}
		c.Constructor(1, func(a call) *urlObject { return must(parse(a))(c.Realm) })
		c.Static("canParse", 1, func(a call) any {
			_, err := parse(a)
			return err == nil
		})
		c.Static("parse", 1, func(a call) any {
			if u, err := parse(a); err == nil {
				return u
			}
			return nil
		})
		c.Attribute("href",
			func(u *urlObject) any { return u.href },
			func(u *urlObject, v value) { u.href = c.parseURL(v.String(), "", "TypeError").Href(false) },
		)
		defineURLParts(c,
			func(u *urlObject) string { return u.href },
			func(u *urlObject, href string) { u.href = href },
		)
		c.Same("searchParams", func(u *urlObject) any { return &pairList{name: "URLSearchParams", url: u} }, nil)
		c.Method("toJSON", 0, func(u *urlObject, _ call) any { return u.href })
	})
	extend(s, "HTMLAnchorElement HTMLAreaElement", func(c class[node]) {
		defineURLParts(c,
			func(e node) string { return urlAttribute(e, "href") },
			func(e node, href string) { e.SetAttr("href", href) },
		)
	})

	// https://url.spec.whatwg.org/#interface-urlsearchparams
	declare(s, "URLSearchParams", webidl.Everywhere, func(c class[*pairList]) {
		c.Constructor(0, func(a call) *pairList {
			if a.Arg(0).IsObject() {
				return &pairList{name: c.Name, pairs: c.pairsOf(a.Arg(0))}
			}
			return &pairList{name: c.Name, pairs: parseQuery(strings.TrimPrefix(webidl.StringOr(a.Arg(0), ""), "?"))}
		})
		c.Get("size", func(l *pairList) any { return len(l.load()) })
		c.Method("toString", 0, func(l *pairList, _ call) any { return formatQuery(l.load()) })
		c.Action("sort", 0, func(l *pairList, _ call) {
			l.store(slices.SortedStableFunc(slices.Values(l.load()), func(a, b [2]string) int {
				return slices.Compare(infra.UTF16(a[0]), infra.UTF16(b[0]))
			}))
		})
	})
	// NOT MODELLED: files as values.
	// https://xhr.spec.whatwg.org/#interface-formdata
	declare(s, "FormData", webidl.Everywhere, func(c class[*pairList]) {
		c.Constructor(0, func(a call) *pairList {
			if a.Arg(0).IsUndefined() {
				return &pairList{name: c.Name}
			}
			return &pairList{name: c.Name, pairs: elements.Entries(c.element(a.Arg(0)))}
		})
	})
	extend(s, "URLSearchParams FormData", func(c class[*pairList]) {
		definePairList(c, value.String)
		c.PairIterable(func(l *pairList) [][2]any { return anyPairs(l.load()) })
		c.Method("getAll", 1, func(l *pairList, a call) any { return l.all(a.Arg(0).String()) })
		c.Method("get", 1, func(l *pairList, a call) any {
			return append(sequences.Map(l.all(a.Arg(0).String()), sequences.Any), nil)[0]
		})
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
