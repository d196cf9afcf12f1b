package web

import (
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
	"github.com/loopsim/loopsim/internal/web/formdata"
	"github.com/loopsim/loopsim/internal/web/streams"
	"github.com/loopsim/loopsim/internal/web/textcodec"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

// bodyInit converts a BodyInit. null and undefined give nil.
func (r *Realm) bodyInit(v value) *fetch.BodyInit {
	if stream, ok := r.Native(v).(*streams.Readable); ok {
		return &fetch.BodyInit{Stream: stream}
	}
	if content := r.bodyOf(v); content != nil {
		return &fetch.BodyInit{Content: *content}
	}
	return nil
}

// bodyOf is [Realm.bodyInit] for what is not a stream.
//
// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func (r *Realm) bodyOf(v value) *fetch.Content {
	switch native := r.Native(v).(type) {
	case blob:
		return &native.Content
	case *weburl.Params:
		return fetch.FormContent(native.String())
	case *formData:
		r.rt.Reserve(native.Size())
		return new(native.Encode(r.random.Uint64()))
	}
	switch {
	case v.IsNullish():
		return nil
	case v.IsBufferSource():
		return &fetch.Content{Data: r.BytesOf(v)}
	}
	return fetch.TextContent(usvString(v))
}

// bodyReaders are the methods that read all of a body. A blob has some of them.
var bodyReaders = sortedMap[func(*Realm, fetch.Content) any]{
	"text":        func(_ *Realm, b fetch.Content) any { return textcodec.UTF8(b.Data) },
	"arrayBuffer": func(r *Realm, b fetch.Content) any { return r.rt.ArrayBuffer(b.Data) },
	"bytes":       func(r *Realm, b fetch.Content) any { return r.rt.Uint8Array(b.Data) },
	"json":        func(r *Realm, b fetch.Content) any { return r.rt.ParseJSON(textcodec.UTF8(b.Data)) },
	"blob":        func(_ *Realm, b fetch.Content) any { return blob{fileapi.NewBlob(b.Data, b.Type)} },
	"formData": func(r *Realm, b fetch.Content) any {
		r.rt.Reserve(len(b.Data))
		return &formData{List: must(formdata.Decode(b, r.epochMilliseconds()))(r)}
	},
}

type hasBody interface{ Common() *fetch.Message }

// https://fetch.spec.whatwg.org/#body-mixin
func defineBody(c class[hasBody]) {
	c.Get("url", func(m hasBody) any { return m.Common().URL })
	c.Same("headers", func(m hasBody) any { return m.Common().Headers }, nil)
	c.Get("bodyUsed", func(m hasBody) any { return m.Common().BodyUsed() })
	c.Get("body", func(m hasBody) any {
		if stream := m.Common().Stream(c.r.global); stream != nil {
			return stream
		}
		return nil
	})
	c.Method("textStream", func(m hasBody, _ call) any { return must(m.Common().TextStream(c.r.global))(c.r) })
	for name, read := range bodyReaders.all() {
		c.Method(name, func(m hasBody, _ call) any {
			consume := m.Common().Consume
			if c.r.process != nil {
				consume = m.Common().ConsumeInJobs
			}
			return consume(c.r.global, func(body fetch.Content) (ecma.Value, error) {
				return c.r.ecma().attempt(func() value { return c.r.ToJS(read(c.r, body)) })
			})
		})
	}
}
