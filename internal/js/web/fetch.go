package web

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/tasksources"
)

// A message is what requests and responses have in common.
//
// NOT MODELLED: the body as a stream.
type message struct {
	url     string
	headers *pairList
	body    []byte // nil if there is none
	used    bool
	signal  signal
}

func (m *message) common() *message { return m }

type request struct {
	message
	method  string
	options map[string]string
}

type response struct {
	message
	status           int
	statusText, kind string
}

func (*request) InterfaceName() string  { return "Request" }
func (*response) InterfaceName() string { return "Response" }

var (
	statusTexts = map[int]string{
		200: "OK", 201: "Created", 204: "No Content", 400: "Bad Request", 401: "Unauthorized", 403: "Forbidden",
		404: "Not Found",
		405: "Method Not Allowed", 429: "Too Many Requests", 500: "Internal Server Error", 503: "Service Unavailable",
	}
	// requestOptions are kept for scripts to read. With no cache and no cookies, they change nothing.
	requestOptions = sortedMap[string]{
		"cache": "default", "credentials": "same-origin", "integrity": "", "mode": "cors", "redirect": "follow",
		"referrer": "about:client", "referrerPolicy": "",
	}
)

// https://fetch.spec.whatwg.org/#fetch-api
func declareFetch(s *webidl.Set) {
	onGlobal(s, func(c class[global]) {
		c.Method("fetch", 0, func(_ global, a call) any {
			return c.Promising(func(p *webidl.Promise) { c.fetch(p, c.newRequest(a)) })
		})
	})
	declare(s, "Headers", webidl.Everywhere, func(c class[*pairList]) {
		c.Constructor(0, func(a call) *pairList { return c.newHeaders(a.Arg(0)) })
		definePairList(c, c.headerName)
		c.Method("get", 1, func(l *pairList, a call) any { return header(l, c.headerName(a.Arg(0))) })
		c.Method("getSetCookie", 0, func(l *pairList, _ call) any { return l.all("set-cookie") })
		c.PairIterable(func(l *pairList) [][2]any {
			names := slices.Compact(slices.Sorted(slices.Values(sequences.Map(l.pairs, func(p [2]string) string {
				return p[0]
			}))))
			return sequences.Map(names, func(name string) [2]any { return [2]any{name, header(l, name)} })
		})
	})
	declare(s, "Request", webidl.Everywhere, func(c class[*request]) {
		c.Constructor(1, c.newRequest)
		c.Get("method", func(q *request) any { return q.method })
		c.Get("signal", func(q *request) any { return q.signal })
		for name := range requestOptions.all() {
			c.Get(name, func(q *request) any { return q.options[name] })
		}
		c.Method("clone", 0, func(q *request, _ call) any {
			return &request{c.cloneMessage(q.message), q.method, q.options}
		})
	})
	declare(s, "Response", webidl.Everywhere, defineResponse)
	extend(s, "Request Response", defineBody)
}

func (r *Realm) headerName(v value) string {
	name := v.String()
	if name == "" || strings.ContainsAny(name, " \t\r\n:()<>@,;\\\"/[]?={}") {
		r.rt.ThrowTypeError("the name of a header is not valid")
	}
	return infra.Lower(name)
}

func header(headers *pairList, name string) any {
	if values := headers.all(name); values != nil {
		return strings.Join(values, ", ")
	}
	return nil
}

func (r *Realm) newHeaders(init value) *pairList {
	headers := &pairList{name: "Headers"}
	if !init.IsUndefined() {
		for _, p := range r.pairsOf(init) {
			headers.pairs = append(headers.pairs, [2]string{r.headerName(r.rt.String(p[0])), strings.TrimSpace(p[1])})
		}
	}
	return headers
}

// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func (r *Realm) setBody(m *message, body value) {
	if body.IsNullish() {
		return
	}
	mediaType := "text/plain;charset=UTF-8"
	if form, ok := r.Native(body).(*pairList); ok {
		body = r.rt.String(formatQuery(form.load()))
		mediaType = "application/x-www-form-urlencoded;charset=UTF-8"
	} else if b, ok := r.Native(body).(blob); ok || body.IsBufferSource() {
		mediaType = b.mediaType
	}
	m.body = append([]byte{}, r.BytesOf(body)...)
	if mediaType != "" && header(m.headers, "content-type") == nil {
		m.headers.pairs = append(m.headers.pairs, [2]string{"content-type", mediaType})
	}
}

func (r *Realm) cloneMessage(m message) message {
	if m.used {
		r.rt.ThrowTypeError("the body has been read already")
	}
	m.headers = &pairList{name: "Headers", pairs: m.headers.load()}
	return m
}

// https://fetch.spec.whatwg.org/#dom-request
func (r *Realm) newRequest(a call) *request {
	r.RequireArguments("a request", 1, a)
	q := &request{method: "GET", options: map[string]string{}}
	init := a.Arg(1)
	defaults := map[string]string(requestOptions)
	if original, ok := r.Native(a.Arg(0)).(*request); ok {
		q.message = r.cloneMessage(original.message)
		q.method = original.method
		defaults = original.options
	} else {
		q.message = message{
			url:     r.parseURL(a.Arg(0).String(), r.baseURL(), "TypeError").Href(false),
			headers: r.newHeaders(r.rt.Undefined()),
		}
	}
	for name := range requestOptions.all() {
		q.options[name] = webidl.StringOr(webidl.Option(init, name), defaults[name])
	}
	if headers := webidl.Option(init, "headers"); !headers.IsUndefined() {
		q.headers = r.newHeaders(headers)
	}
	if given := webidl.Option(init, "signal"); !given.IsNullish() {
		q.signal = webidl.As[signal](r, given, "AbortSignal")
	} else if q.signal == nil {
		q.signal = &dom.AbortSignal{}
	}
	q.method = strings.ToUpper(webidl.StringOr(webidl.Option(init, "method"), q.method))
	r.setBody(&q.message, webidl.Option(init, "body"))
	if q.body != nil && (q.method == "GET" || q.method == "HEAD") {
		r.rt.ThrowTypeError("a GET or HEAD request cannot have a body")
	}
	return q
}

// https://fetch.spec.whatwg.org/#dom-global-fetch
func (r *Realm) fetch(p *webidl.Promise, q *request) {
	// No file reads a body, and it would stay out of the memory limit's sight until the response comes.
	q.body = nil
	signal := q.signal.Signal()
	if signal.Reason() != nil {
		p.Reject(signal.Reason())
		return
	}
	cancel := r.Network.Fetch(r.global, network.Request{Method: q.method, URL: q.url}, func(answer *network.Response) {
		if answer.Err != nil {
			p.Reject(errors.New("Failed to fetch")) //nolint:staticcheck // the words that browsers use
			return
		}
		result := &response{
			message{answer.URL, responseHeaders(answer), append([]byte{}, answer.Body...), false, q.signal},
			answer.Status,
			statusTexts[answer.Status],
			"basic",
		}
		if q.method == "HEAD" {
			result.body = nil
		}
		p.Resolve(result)
	})
	signal.OnAbort(func() {
		cancel()
		p.Reject(signal.Reason())
	})
}

func responseHeaders(answer *network.Response) *pairList {
	return &pairList{
		name:  "Headers",
		pairs: [][2]string{{"content-length", strconv.Itoa(len(answer.Body))}, {"content-type", answer.Type}},
	}
}

// https://fetch.spec.whatwg.org/#response-class
func defineResponse(c class[*response]) {
	create := func(body, init value) *response {
		s := &response{
			message{headers: c.newHeaders(webidl.Option(init, "headers"))},
			200,
			webidl.StringOr(webidl.Option(init, "statusText"), ""),
			"default",
		}
		if status := webidl.Option(init, "status"); !status.IsUndefined() {
			s.status = status.Int()
			if s.status < 200 || s.status > 599 {
				c.rt.Throw(c.rt.NewError("RangeError", "the status must be between 200 and 599"))
			}
		}
		c.setBody(&s.message, body)
		return s
	}
	none := c.rt.Undefined()
	c.Constructor(0, func(a call) *response { return create(a.Arg(0), a.Arg(1)) })
	c.Static("json", 1, func(a call) any {
		return create(
			c.ToJS(blob{
				data:      c.BytesOf(c.rt.Builtin("JSON").Invoke("stringify", a.Arg(0))),
				mediaType: "application/json",
			}),
			a.Arg(1),
		)
	})
	c.Static("error", 0, func(call) any { return &response{message{headers: c.newHeaders(none)}, 0, "", "error"} })
	c.Static("redirect", 1, func(a call) any {
		headers := c.newHeaders(c.ToJS(dict{{"location", c.resolve(a.Arg(0))}}))
		return &response{message{headers: headers}, cmp.Or(a.Arg(1).Int(), 302), "", "default"}
	})
	c.Get("status", func(s *response) any { return s.status })
	c.Get("ok", func(s *response) any { return s.status/100 == 2 })
	c.Get("statusText", func(s *response) any { return s.statusText })
	c.Get("type", func(s *response) any { return s.kind })
	c.Fixed(dict{{"redirected", false}})
	c.Method("clone", 0, func(s *response, _ call) any {
		return &response{c.cloneMessage(s.message), s.status, s.statusText, s.kind}
	})
}

type hasBody interface{ common() *message }

// https://fetch.spec.whatwg.org/#body-mixin
func defineBody(c class[hasBody]) {
	c.Get("url", func(m hasBody) any { return m.common().url })
	c.Same("headers", func(m hasBody) any { return m.common().headers }, nil)
	c.Get("bodyUsed", func(m hasBody) any { return m.common().used })
	for name, read := range bodyReaders.all() {
		c.Method(name, 0, func(self hasBody, _ call) any {
			return c.Promising(func(p *webidl.Promise) {
				m := self.common()
				c.cloneMessage(*m)
				m.used = m.body != nil
				mediaType, _ := header(m.headers, "content-type").(string)
				c.global.QueueTask(tasksources.Networking, "read a body", func() {
					if m.signal != nil && m.signal.Signal().Reason() != nil {
						p.Reject(m.signal.Signal().Reason())
					}
					p.ResolveWith(func() any { return read(c.Realm, blob{data: m.body, mediaType: mediaType}) })
				})
			})
		})
	}
}
