package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// https://fetch.spec.whatwg.org/#fetch-api
func declareFetch(s *webidl.Set) {
	onGlobal(s, func(c class[global]) {
		c.Method("fetch", func(_ global, a call) any {
			return c.r.Promising(func(p *webidl.Promise) {
				resolve := func(s *fetch.Response) { p.Resolve(s) }
				c.r.Network.Send(c.r.global, c.r.originName(), c.r.newRequest(a), resolve, p.Reject)
			})
		})
	})
	declare(s, "Headers", defineHeaders)
	declare(s, "Request", defineRequest)
	declare(s, "Response", defineResponse)
	extend(s, "Request Response", defineBody)
}

func (r *Realm) client() fetch.Client {
	return fetch.Client{BaseURL: r.baseURL(), Origin: r.originName(), Server: r.process != nil}
}

func defineHeaders(c class[*fetch.Headers]) {
	c.Constructor(func(a call) *fetch.Headers { return must(fetch.NewHeaders(c.r.pairsOf(a.Arg(0))))(c.r) })
	c.Method("has", func(h *fetch.Headers, a call) any { return must(h.All(a.Arg(0).String()))(c.r) != nil })
	c.Action("delete", func(h *fetch.Headers, a call) { c.r.Check(h.Delete(a.Arg(0).String())) })
	c.Action("append", func(h *fetch.Headers, a call) { c.r.Check(h.Append(a.Arg(0).String(), a.Arg(1).String())) })
	c.Action("set", func(h *fetch.Headers, a call) { c.r.Check(h.Set(a.Arg(0).String(), a.Arg(1).String())) })
	c.Method("get", func(h *fetch.Headers, a call) any {
		name := a.Arg(0).String()
		must(h.All(name))(c.r)
		return stringOrNull(h.Get(name))
	})
	c.Method("getSetCookie", func(h *fetch.Headers, _ call) any { return must(h.All("set-cookie"))(c.r) })
	c.PairIterable(func(h *fetch.Headers, i int) (any, any, bool) { return webidl.PairAt(h.Sorted(), i) })
}

func stringOrNull(text string, present bool) any {
	if !present {
		return nil
	}
	return text
}

// pairsOf returns a record of strings, or a sequence of their pairs. Only undefined gives nil.
func (r *Realm) pairsOf(v value) [][2]string {
	if v.IsUndefined() {
		return nil
	}
	pairs := [][2]string{}
	for _, item := range webidl.Items(v) {
		pair := sequences.Map(webidl.Items(item), value.String)
		if len(pair) != 2 {
			r.rt.ThrowTypeError("each item must be a name and a value")
		}
		pairs = append(pairs, [2]string(pair))
	}
	return pairs
}

func defineRequest(c class[*fetch.Request]) {
	c.Constructor(c.r.newRequest)
	c.Get("method", func(q *fetch.Request) any { return q.Method })
	c.Get("signal", func(q *fetch.Request) any { return q.Signal() })
	c.Get("keepalive", func(q *fetch.Request) any { return q.KeepAlive })
	for name := range sortedMap[string](fetch.RequestOptions).all() {
		c.Get(name, func(q *fetch.Request) any { return q.Options[name] })
	}
	// Only a service worker sees the requests for which these differ.
	c.Fixed(dict{{"destination", ""}, {"isHistoryNavigation", false}, {"isReloadNavigation", false}})
	c.Fixed(dict{{"duplex", "half"}})
	c.Method("clone", func(q *fetch.Request, _ call) any { return must(q.Clone())(c.r) })
}

func (r *Realm) newRequest(a call) *fetch.Request {
	input, ok := r.Native(a.Arg(0)).(*fetch.Request)
	if !ok {
		input = must(fetch.NewRequest(r.client(), a.Arg(0).String()))(r)
	}
	return must(input.With(r.client(), r.requestInit(a.Arg(1))))(r)
}

func (r *Realm) requestInit(v value) fetch.RequestInit {
	init := fetch.RequestInit{
		Method:    webidl.Optional(v.Get("method"), value.String),
		Headers:   r.pairsOf(v.Get("headers")),
		Body:      r.bodyInit(v.Get("body")),
		Options:   map[string]string{},
		KeepAlive: webidl.Optional(v.Get("keepalive"), value.Bool),
		Duplex:    !v.Get("duplex").IsUndefined(),
		HasSignal: !v.Get("signal").IsUndefined(),
	}
	for name := range fetch.RequestOptions {
		if option := v.Get(name); !option.IsUndefined() {
			init.Options[name] = option.String()
		}
	}
	if given, ok := r.Native(v.Get("signal")).(signal); ok {
		init.Signal = given.Abortable()
	}
	return init
}

func defineResponse(c class[*fetch.Response]) {
	c.Constructor(func(a call) *fetch.Response { return c.r.newResponse(c.r.bodyInit(a.Arg(0)), a.Arg(1)) })
	c.Static("json", func(a call) any {
		text := c.r.rt.Builtin("JSON").Invoke("stringify", a.Arg(0))
		if text.IsUndefined() {
			c.r.rt.ThrowTypeError("the data cannot be written as JSON")
		}
		content := fetch.Content{Data: c.r.BytesOf(text), Type: "application/json"}
		return c.r.newResponse(&fetch.BodyInit{Content: content}, a.Arg(1))
	})
	c.Static("error", func(call) any { return fetch.NetworkError() })
	c.Static("redirect", func(a call) any {
		url := c.r.parseURL(a.Arg(0).String(), c.r.baseURL(), "TypeError").Href(false)
		return must(fetch.Redirect(url, a.Arg(1).Int()))(c.r)
	})
	c.Get("status", func(s *fetch.Response) any { return s.Status })
	c.Get("ok", func(s *fetch.Response) any { return s.OK() })
	c.Get("statusText", func(s *fetch.Response) any { return s.StatusText })
	c.Get("type", func(s *fetch.Response) any { return s.Type })
	c.Get("redirected", func(s *fetch.Response) any { return s.Redirected })
	c.Method("clone", func(s *fetch.Response, _ call) any { return must(s.Clone())(c.r) })
}

func (r *Realm) newResponse(body *fetch.BodyInit, init value) *fetch.Response {
	return must(fetch.NewResponse(r.client(), body, fetch.ResponseInit{
		Status:     init.Get("status").Int(),
		StatusText: init.Get("statusText").String(),
		Headers:    r.pairsOf(init.Get("headers")),
	}))(r)
}
