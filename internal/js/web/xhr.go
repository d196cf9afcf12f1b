package web

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/xml"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/xhr"
)

// https://xhr.spec.whatwg.org/
func declareXHR(s *webidl.Set) {
	declare[dom.Target](s, "XMLHttpRequestEventTarget", nil)
	declare[*xhr.Upload](s, "XMLHttpRequestUpload", nil)
	declare(s, "XMLHttpRequest", defineXHRRequest)
	extend(s, "XMLHttpRequest", defineXHRResponse)
}

func defineXHRRequest(c class[*xhr.Request]) {
	c.Constructor(func(call) *xhr.Request { return xhr.New(c.r.global, c.r.Network, c.r.originName()) })
	c.Attribute("withCredentials",
		func(x *xhr.Request) any { return x.WithCredentials() },
		func(x *xhr.Request, v value) { c.r.Check(x.SetWithCredentials(v.Bool())) },
	)
	c.Get("readyState", func(x *xhr.Request) any { return int(x.State()) })
	c.Get("upload", func(x *xhr.Request) any { return &x.Upload })
	c.Attribute("timeout",
		func(x *xhr.Request) any { return x.Timeout() },
		func(x *xhr.Request, v value) { c.r.Check(x.SetTimeout(time.Duration(v.Uint()) * time.Millisecond)) },
	)
	c.Action("open", func(x *xhr.Request, a call) {
		c.r.Check(x.Open(a.Arg(0).String(), c.r.resolve(a.Arg(1)), len(a.Args) < 3 || a.Arg(2).Bool()))
	})
	c.Action("setRequestHeader", func(x *xhr.Request, a call) {
		c.r.Check(x.SetHeader(a.Arg(0).String(), a.Arg(1).String()))
	})
	c.Action("send", func(x *xhr.Request, a call) { c.r.Check(x.Send(c.r.xhrBody(a.Arg(0)))) })
	c.Action("abort", func(x *xhr.Request, _ call) { x.Abort() })
}

// xhrBody also reports whether the body was a string or a document.
func (r *Realm) xhrBody(v value) (body *fetch.Content, isText bool) {
	d, ok := r.Native(v).(node)
	if !ok {
		return r.bodyOf(v), !v.IsObject()
	}
	body = &fetch.Content{Data: []byte(d.InnerHTML()), Type: "text/html;charset=UTF-8"}
	if d.Document().XML {
		r.loop.Gap("api:XMLSerializer", "an XML document is sent as HTML here")
		body.Type = "application/xml;charset=UTF-8"
	}
	return body, true
}

func defineXHRResponse(c class[*xhr.Request]) {
	c.Attribute("responseType",
		func(x *xhr.Request) any { return x.ResponseType() },
		func(x *xhr.Request, v value) { c.r.Check(x.SetResponseType(v.String())) },
	)
	c.Action("overrideMimeType", func(x *xhr.Request, a call) { c.r.Check(x.OverrideMIMEType(a.Arg(0).String())) })
	c.Get("status", func(x *xhr.Request) any { return x.Response().Status })
	c.Get("statusText", func(x *xhr.Request) any { return fetch.StatusText(x.Response().Status) })
	c.Get("responseURL", func(x *xhr.Request) any { return x.Response().URL })
	c.Get("responseText", func(x *xhr.Request) any { return must(x.Text())(c.r) })
	c.Stored("response", c.r.xhrResponse, nil)
	if c.r.window != nil {
		c.Stored("responseXML", c.r.xhrDocument, nil)
	}
	c.Method("getResponseHeader", func(x *xhr.Request, a call) any {
		return stringOrNull(x.Headers().Get(a.Arg(0).String()))
	})
	c.Method("getAllResponseHeaders", func(x *xhr.Request, _ call) any { return x.AllHeaders() })
}

// xhrBodyReaders name the method of a body that converts it as a responseType asks.
var xhrBodyReaders = map[string]string{"arraybuffer": "arrayBuffer", "blob": "blob", "json": "json"}

func (r *Realm) xhrResponse(x *xhr.Request, object *engine.Object) any {
	switch {
	case x.WantsText():
		return must(x.Text())(r)
	case x.ResponseType() == "document":
		return r.xhrDocument(x, object)
	}
	return r.convertResponse(x, object, bodyReaders[xhrBodyReaders[x.ResponseType()]])
}

// https://xhr.spec.whatwg.org/#the-responsexml-attribute
func (r *Realm) xhrDocument(x *xhr.Request, object *engine.Object) any {
	if x.ResponseType() != "" && x.ResponseType() != "document" {
		r.throw("InvalidStateError", "responseXML needs a responseType of document")
	}
	return r.convertResponse(x, object, func(r *Realm, body fetch.Content) any {
		markup, ok := x.Markup()
		if !ok {
			return nil
		}
		var d *dom.Document
		if body.Type == "text/html" {
			d = must(dom.Parse(r.global.Host(), r.markup(markup)))(r)
		} else {
			d = r.newXMLDocument(body.Type)
			ok = xml.Parse(d, r.markup(markup))
		}
		d.URL = x.Response().URL
		return nodeIf(ok, d.Node)
	})
}

// convertResponse converts each response once. One that cannot be converted is null.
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
