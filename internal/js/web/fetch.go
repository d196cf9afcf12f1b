package web

import (
	"errors"

	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
)

// https://fetch.spec.whatwg.org/#fetch-api
func declareFetch(s *webidl.Set) {
	onGlobal(s, func(c class[global]) {
		c.Method("fetch", func(_ global, a call) any {
			return c.Promising(func(p *webidl.Promise) {
				c.Network.Send(c.global, c.originName(), c.newRequest(a), func(s *fetch.Response) { p.Resolve(s) }, p.Reject)
			})
		})
	})
	declare(s, "Headers", defineHeaders)
	declare(s, "Request", func(c class[*fetch.Request]) {
		c.Constructor(c.newRequest)
		c.Get("method", func(q *fetch.Request) any { return q.Method })
		c.Get("signal", func(q *fetch.Request) any { return q.Signal() })
		for name := range sortedMap[string](fetch.RequestOptions).all() {
			c.Get(name, func(q *fetch.Request) any { return q.Options[name] })
		}
		c.Method("clone", func(q *fetch.Request, _ call) any { return must(q.Clone())(c.Realm) })
	})
	declare(s, "Response", defineResponse)
	extend(s, "Request Response", defineBody)
}

func defineHeaders(c class[*fetch.Headers]) {
	c.Constructor(func(a call) *fetch.Headers { return c.newHeaders(a.Arg(0)) })
	c.Method("has", func(h *fetch.Headers, a call) any { return must(h.All(a.Arg(0).String()))(c.Realm) != nil })
	c.Action("delete", func(h *fetch.Headers, a call) { c.Check(h.Delete(a.Arg(0).String())) })
	c.Action("append", func(h *fetch.Headers, a call) { c.Check(h.Append(a.Arg(0).String(), a.Arg(1).String())) })
	c.Action("set", func(h *fetch.Headers, a call) { c.Check(h.Set(a.Arg(0).String(), a.Arg(1).String())) })
	c.Method("get", func(h *fetch.Headers, a call) any {
		name := a.Arg(0).String()
		must(h.All(name))(c.Realm)
		return stringOrNull(h.Get(name))
	})
	c.Method("getSetCookie", func(h *fetch.Headers, _ call) any { return must(h.All("set-cookie"))(c.Realm) })
	c.PairIterable(func(h *fetch.Headers) [][2]any { return anyPairs(h.Sorted()) })
}

func stringOrNull(text string, present bool) any {
	if !present {
		return nil
	}
	return text
}

func (r *Realm) newHeaders(init value) *fetch.Headers {
	headers := &fetch.Headers{}
	if !init.IsUndefined() {
		for _, pair := range r.pairsOf(init) {
			r.Check(headers.Append(pair[0], pair[1]))
		}
	}
	return headers
}

// bodyOf converts a BodyInit. null and undefined give nil.
func (r *Realm) bodyOf(v value) *fetch.Content {
	switch native := r.Native(v).(type) {
	case blob:
		return &native.Content
	case params:
		return fetch.FormContent(native.String())
	}
	switch {
	case v.IsNullish():
		return nil
	case v.IsBufferSource():
		return &fetch.Content{Data: v.CopyBytes()}
	}
	return fetch.TextContent(usvString(v))
}

func (r *Realm) newRequest(a call) *fetch.Request {
	input, ok := r.Native(a.Arg(0)).(*fetch.Request)
	if !ok {
		input = fetch.NewRequest(r.parseURL(a.Arg(0).String(), r.baseURL(), "TypeError").Href(false))
	}
	return must(input.With(r.requestInit(a.Arg(1))))(r)
}

func (r *Realm) requestInit(v value) fetch.RequestInit {
	init := fetch.RequestInit{Options: map[string]string{}}
	init.Body = r.bodyOf(webidl.Option(v, "body"))
	for name := range sortedMap[string](fetch.RequestOptions).all() {
		if option := webidl.Option(v, name); !option.IsUndefined() {
			init.Options[name] = option.String()
		}
	}
	if headers := webidl.Option(v, "headers"); !headers.IsUndefined() {
		init.Headers = r.newHeaders(headers)
	}
	init.Method = webidl.Optional(webidl.Option(v, "method"), value.String)
	signal := webidl.Option(v, "signal")
	init.HasSignal = !signal.IsUndefined()
	if !signal.IsNull() {
		init.Signal = r.optionalSignal(signal)
	}
	return init
}

func defineResponse(c class[*fetch.Response]) {
	c.Constructor(func(a call) *fetch.Response { return c.newResponse(c.bodyOf(a.Arg(0)), a.Arg(1)) })
	c.Static("json", func(a call) any {
		text := c.rt.Builtin("JSON").Invoke("stringify", a.Arg(0))
		if text.IsUndefined() {
			c.rt.ThrowTypeError("the data cannot be written as JSON")
		}
		return c.newResponse(&fetch.Content{Data: c.BytesOf(text), Type: "application/json"}, a.Arg(1))
	})
	c.Static("error", func(call) any { return fetch.NetworkError() })
	c.Static("redirect", func(a call) any {
		url := c.parseURL(a.Arg(0).String(), c.baseURL(), "TypeError").Href(false)
		return c.checkStatus(fetch.Redirect(url, intOr(a.Arg(1), 302)))
	})
	c.Get("status", func(s *fetch.Response) any { return s.Status })
	c.Get("ok", func(s *fetch.Response) any { return s.OK() })
	c.Get("statusText", func(s *fetch.Response) any { return s.StatusText })
	c.Get("type", func(s *fetch.Response) any { return s.Type })
	c.Fixed(dict{{"redirected", false}})
	c.Method("clone", func(s *fetch.Response, _ call) any { return must(s.Clone())(c.Realm) })
}

func (r *Realm) newResponse(body *fetch.Content, init value) *fetch.Response {
	headers := r.newHeaders(webidl.Option(init, "headers"))
	status := intOr(webidl.Option(init, "status"), 200)
	statusText := webidl.StringOr(webidl.Option(init, "statusText"), "")
	return r.checkStatus(fetch.NewResponse(status, statusText, headers, body))
}

func (r *Realm) checkStatus(s *fetch.Response, err error) *fetch.Response {
	if errors.Is(err, fetch.ErrStatus) {
		r.rt.Throw(r.rt.NewError("RangeError", err.Error()))
	}
	return must(s, err)(r)
}

func intOr(v value, otherwise int) int {
	if v.IsUndefined() {
		return otherwise
	}
	return v.Int()
}

// bodyReaders are the methods that read all of a blob or of a body.
var bodyReaders = sortedMap[func(*Realm, fetch.Content) any]{
	"text":        func(_ *Realm, b fetch.Content) any { return utf8Text(b.Data) },
	"arrayBuffer": func(r *Realm, b fetch.Content) any { return r.rt.ArrayBuffer(b.Data) },
	"bytes":       func(r *Realm, b fetch.Content) any { return r.rt.Uint8Array(b.Data) },
	"json":        func(r *Realm, b fetch.Content) any { return r.rt.ParseJSON(utf8Text(b.Data)) },
	"blob":        func(_ *Realm, b fetch.Content) any { return blob{fileapi.NewBlob(b.Data, b.Type)} },
}

// resolving returns a function that resolves a promise with what one of the bodyReaders makes of a body.
func (r *Realm) resolving(p *webidl.Promise, reader string) func(fetch.Content) {
	return func(body fetch.Content) {
		p.ResolveWith(func() any { return bodyReaders[reader](r, body) })
	}
}

type hasBody interface{ Common() *fetch.Message }

func defineBody(c class[hasBody]) {
	c.Get("url", func(m hasBody) any { return m.Common().URL })
	c.Same("headers", func(m hasBody) any { return m.Common().Headers }, nil)
	c.Get("bodyUsed", func(m hasBody) any { return m.Common().BodyUsed() })
	for name := range bodyReaders.all() {
		c.Method(name, func(m hasBody, _ call) any {
			return c.Promising(func(p *webidl.Promise) {
				c.Check(m.Common().Consume(c.global, c.resolving(p, name), p.Reject))
			})
		})
	}
}
