package web

import (
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// The states of an XMLHttpRequest.
const (
	unsent = iota
	opened
	headersReceived
	loading
	finished
)

type xhr struct {
	dom.EventTarget
	r *Realm

	state        int
	request      network.Request
	synchronous  bool
	responseType string
	timeout      time.Duration
	cancel       func() // set while a request is under way
	response     *network.Response
	result       *engine.Ref
}

type xhrUpload struct{ dom.EventTarget }

func (*xhrUpload) InterfaceName() string { return "XMLHttpRequestUpload" }

// https://xhr.spec.whatwg.org/
func declareXHR(s *webidl.Set) {
	declare(s, "XMLHttpRequestEventTarget : EventTarget", webidl.Everywhere, func(c class[dom.Target]) {
		c.handlers("loadstart progress abort error load timeout loadend")
	})
	declare[*xhrUpload](s, "XMLHttpRequestUpload : XMLHttpRequestEventTarget", webidl.Everywhere, nil)
	declare(s, "XMLHttpRequest : XMLHttpRequestEventTarget", webidl.Everywhere, func(c class[*xhr]) {
		c.Constructor(0, func(call) *xhr { return &xhr{r: c.Realm, response: &network.Response{}} })
		c.Constants(webidl.Numbered(0, "UNSENT OPENED HEADERS_RECEIVED LOADING DONE"))
		c.handlers("readystatechange")
		c.Prototype.Define("withCredentials", c.rt.Bool(false), engine.Plain)
		c.Get("readyState", func(x *xhr) any { return x.state })
		c.Same("upload", func(*xhr) any { return &xhrUpload{} }, nil)
		c.Attribute("timeout",
			func(x *xhr) any { return x.timeout },
			func(x *xhr, v value) { x.timeout = time.Duration(v.Uint()) * time.Millisecond },
		)
		c.Attribute("responseType",
			func(x *xhr) any { return x.responseType },
			func(x *xhr, v value) { x.responseType = v.String() },
		)

		c.Action("open", 2, (*xhr).open)
		c.Action("setRequestHeader", 2, func(x *xhr, a call) {
			x.requireUnsent()
			c.headerName(a.Arg(0))
		})
		c.Action("overrideMimeType", 1, func(*xhr, call) {}) // files are decoded as UTF-8 whatever their type
		c.Action("send", 0, func(x *xhr, _ call) { x.send() })
		c.Action("abort", 0, func(x *xhr, _ call) {
			if x.cancel != nil {
				x.fail("abort")
			}
			if x.state == finished {
				x.state = unsent
				x.response = &network.Response{}
			}
		})

		c.Get("status", func(x *xhr) any { return x.response.Status })
		c.Get("statusText", func(x *xhr) any { return statusTexts[x.response.Status] })
		c.Get("responseURL", func(x *xhr) any { return x.response.URL })
		c.Get("responseText", func(x *xhr) any { return x.text() })
		c.Get("response", (*xhr).body)
		c.Method("getResponseHeader", 1, func(x *xhr, a call) any {
			return header(x.headers(), infra.Lower(a.Arg(0).String()))
		})
		c.Method("getAllResponseHeaders", 0, func(x *xhr, _ call) any {
			return strings.Join(sequences.Map(x.headers().pairs, func(p [2]string) string {
				return p[0] + ": " + p[1] + "\r\n"
			}), "")
		})
	})
}

func (x *xhr) open(a call) {
	x.request = network.Request{Method: strings.ToUpper(a.Arg(0).String()), URL: x.r.resolve(a.Arg(1))}
	x.stop()
	x.result.Release()
	x.synchronous = len(a.Args) > 2 && !a.Arg(2).Bool()
	x.response = &network.Response{}
	x.result = nil
	if x.state != opened {
		x.enter(opened)
	}
}

func (x *xhr) requireUnsent() {
	if x.state != opened || x.cancel != nil {
		x.r.throw("InvalidStateError", "the request must be open and not yet sent")
	}
}

func (x *xhr) stop() {
	if x.cancel != nil {
		x.cancel()
		x.cancel = nil
	}
}

func (x *xhr) enter(state int) {
	x.state = state
	x.r.global.Fire(x, &dom.Event{Type: "readystatechange"})
}

// https://xhr.spec.whatwg.org/#the-send()-method
func (x *xhr) send() {
	r := x.r
	g := x.r.global
	x.requireUnsent()
	if x.synchronous {
		if response := r.Network.Wait(g, x.request); response.Err != nil {
			x.state = finished
			r.throw("NetworkError", "Failed to load "+x.request.URL)
		} else {
			x.response = response
			x.finish("load")
		}
		return
	}
	var over bool
	cancelFetch := r.Network.Fetch(g, x.request, func(response *network.Response) {
		if response.Err != nil {
			x.fail("error")
			return
		}
		x.response = response
		// Any of the listeners may abort the request, or open another.
		for _, step := range []func(){
			func() { x.enter(headersReceived) }, func() { x.enter(loading) },
			func() { r.fireProgress(x, "progress", len(response.Body)) }, func() { x.finish("load") },
		} {
			if !over {
				step()
			}
		}
	})
	timeout := &eventloop.Alarm{}
	if x.timeout > 0 {
		timeout = g.Agent.Tasks.Queue(tasksources.Networking).PushAt(g.Loop.Now()+x.timeout, tasksources.Task{
			Name: "XMLHttpRequest timeout", Cancelled: &over, Run: func() { x.fail("timeout") },
		})
	}
	x.cancel = func() {
		over = true
		cancelFetch()
		g.Loop.CancelAlarm(timeout)
	}
	r.fireProgress(x, "loadstart", 0)
}

// https://xhr.spec.whatwg.org/#request-error-steps
func (x *xhr) fail(eventType string) {
	x.response = &network.Response{}
	x.finish(eventType)
}

func (x *xhr) finish(eventType string) {
	size := len(x.response.Body)
	x.stop()
	x.enter(finished)
	x.r.fireProgress(x, eventType, size)
	x.r.fireProgress(x, "loadend", size)
}

func (x *xhr) headers() *pairList {
	if x.response.Status == 0 {
		return &pairList{}
	}
	return responseHeaders(x.response)
}

func (x *xhr) text() string {
	if x.responseType != "" && x.responseType != "text" {
		x.r.throw("InvalidStateError", "responseText needs a responseType of text")
	}
	if x.state < loading {
		return ""
	}
	text, _ := fetch.Text(x.response, unicode.UTF8)
	return text
}

// https://xhr.spec.whatwg.org/#the-response-attribute
func (x *xhr) body() any {
	r := x.r
	read := bodyReaders[strings.Replace(x.responseType, "buffer", "Buffer", 1)]
	switch x.responseType {
	case "", "text":
		return x.text()
	case "document":
		read = func(r *Realm, b blob) any {
			return must(dom.Parse(r.global.Host(), r.markup(utf8Text(b.data))))(r).Node
		}
	}
	if x.result == nil && x.state == finished && x.response.Status != 0 && read != nil {
		r.rt.Try(func() {
			x.result = r.wrapperOf(x).object.Keep(
				r.ToJS(read(r, blob{data: x.response.Body, mediaType: x.response.Type})),
			)
		})
	}
	return x.result
}
