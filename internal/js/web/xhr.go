package web

import (
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/dom/xml"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/xhr"
)

// https://xhr.spec.whatwg.org/
func declareXHR(s *webidl.Set) {
	declare(s, "XMLHttpRequestEventTarget", func(c class[dom.Target]) {
	})
	declare[*xhr.Upload](s, "XMLHttpRequestUpload", nil)
	declare(s, "XMLHttpRequest", defineXHRRequest)
	extend(s, "XMLHttpRequest", defineXHRResponse)
}

func defineXHRRequest(c class[*xhr.Request]) {
	c.Constructor(func(call) *xhr.Request { return xhr.New(c.global, c.Network) })
	c.Prototype.Define("withCredentials", c.rt.Bool(false), engine.Plain)
	c.Get("readyState", func(x *xhr.Request) any { return int(x.State()) })
	c.Get("upload", func(x *xhr.Request) any { return &x.Upload })
	c.Attribute("timeout",
		func(x *xhr.Request) any { return x.Timeout() },
		func(x *xhr.Request, v value) { c.Check(x.SetTimeout(time.Duration(v.Uint()) * time.Millisecond)) },
	)
	c.Action("open", func(x *xhr.Request, a call) {
		c.Check(x.Open(a.Arg(0).String(), c.resolve(a.Arg(1)), len(a.Args) < 3 || a.Arg(2).Bool()))
	})
	c.Action("setRequestHeader", func(x *xhr.Request, a call) {
		c.Check(x.SetHeader(a.Arg(0).String(), a.Arg(1).String()))
	})
	c.Action("send", func(x *xhr.Request, a call) { c.Check(x.Send(c.bodyOf(a.Arg(0)))) })
	c.Action("abort", func(x *xhr.Request, _ call) { x.Abort() })
}

func defineXHRResponse(c class[*xhr.Request]) {
	c.Attribute("responseType",
		func(x *xhr.Request) any { return x.ResponseType() },
		func(x *xhr.Request, v value) { c.Check(x.SetResponseType(v.String())) },
	)
	c.Action("overrideMimeType", func(x *xhr.Request, a call) { c.Check(x.OverrideMIMEType(a.Arg(0).String())) })
	c.Get("status", func(x *xhr.Request) any { return x.Response().Status })
	c.Get("statusText", func(x *xhr.Request) any { return fetch.StatusText(x.Response().Status) })
	c.Get("responseURL", func(x *xhr.Request) any { return x.Response().URL })
	c.Get("responseText", func(x *xhr.Request) any { return must(x.Text())(c.Realm) })
	c.Stored("response", c.xhrResponse, nil)
	if c.window != nil {
		c.Stored("responseXML", c.xhrDocument, nil)
	}
	c.Method("getResponseHeader", func(x *xhr.Request, a call) any {
		return stringOrNull(x.Headers().Get(a.Arg(0).String()))
	})
	c.Method("getAllResponseHeaders", func(x *xhr.Request, _ call) any { return x.AllHeaders() })
}

// xhrReaders convert a body, for each responseType but text.
var xhrReaders = map[string]func(*Realm, fetch.Content) any{
	"arraybuffer": bodyReaders["arrayBuffer"],
	"blob":        bodyReaders["blob"],
	"json":        bodyReaders["json"],
	"document":    (*Realm).parseResponse,
}

// xhrResponse converts each response once. One that cannot be converted is null.
func (r *Realm) xhrResponse(x *xhr.Request, object *engine.Object) any {
	if x.WantsText() {
		return must(x.Text())(r)
	}
	return r.convertResponse(x, object, xhrReaders[x.ResponseType()])
}

// https://xhr.spec.whatwg.org/#the-responsexml-attribute
func (r *Realm) xhrDocument(x *xhr.Request, object *engine.Object) any {
	if x.ResponseType() != "" && x.ResponseType() != "document" {
		r.throw("InvalidStateError", "responseXML needs a responseType of document")
	}
	return r.convertResponse(x, object, func(r *Realm, body fetch.Content) any {
		if x.ResponseType() == "" && !xml.IsType(body.Type) {
			return nil
		}
		return r.parseResponse(body)
	})
}

// https://xhr.spec.whatwg.org/#document-response
func (r *Realm) parseResponse(body fetch.Content) any {
	text := r.markup(utf8Text(body.Data))
	essence, _, _ := strings.Cut(body.Type, ";")
	if essence == "text/html" {
		return must(dom.Parse(r.global.Host(), text))(r).Node
	}
	d := r.newXMLDocument(essence)
	return nodeIf(xml.IsType(essence) && xml.Parse(d, text), d.Node)
}

func (r *Realm) convertResponse(x *xhr.Request, object *engine.Object, read func(*Realm, fetch.Content) any) any {
	body, arrived := x.Content()
	if !arrived {
		return nil
	}
	if of, _ := object.Slot("response of"); r.Native(of) != any(x.Response()) {
		object.SetSlot("response of", r.rt.NewObject(r.rt.Null(), x.Response()).Value())
		object.SetSlot("response", r.rt.Null())
		r.rt.Try(func() { object.SetSlot("response", r.ToJS(read(r, body))) })
	}
	converted, _ := object.Slot("response")
	return converted
}
