package bindings

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// A blob is a Blob or a File. It never changes.
type blob struct {
	data      []byte
	mediaType string
	file      dict // a File's own attributes
}

func (b blob) clone() any { return b }

func (b blob) interfaceName() string {
	if b.file != nil {
		return "File"
	}
	return "Blob"
}

// bytesOf converts a blob, a buffer source or a string.
func (r *Realm) bytesOf(v value) []byte {
	if b, ok := r.native(v).(blob); ok {
		return b.data
	}
	if v.IsBufferSource() {
		return v.CopyBytes()
	}
	return []byte(wellFormed(v.String()))
}

func (r *Realm) newBlob(parts, options value) blob {
	pieces := sequence(parts, r.bytesOf)
	for _, piece := range pieces {
		r.rt.Reserve(len(piece))
	}
	return blob{data: bytes.Join(pieces, nil), mediaType: dom.Lower(stringOr(option(options, "type"), ""))}
}

func utf8Text(data []byte) string {
	text, _ := fetch.Decode(data, unicode.UTF8)
	return text
}

// bodyReaders are the methods that read all of a blob or of a body.
var bodyReaders = sortedMap[func(*Realm, blob) any]{
	"text":        func(_ *Realm, b blob) any { return utf8Text(b.data) },
	"arrayBuffer": func(r *Realm, b blob) any { return r.rt.ArrayBuffer(b.data) },
	"bytes":       func(r *Realm, b blob) any { return r.rt.Uint8Array(b.data) },
	"json":        func(r *Realm, b blob) any { return r.rt.ParseJSON(utf8Text(b.data)) },
	"blob":        func(_ *Realm, b blob) any { return b },
}

type fileReader struct {
	dom.EventTarget
	state     int
	result    any
	cancelled *bool
}

type (
	textEncoder struct{}
	textDecoder struct {
		name            string
		encoding        encoding.Encoding
		fatal, keepsBOM bool
		stream          transform.Transformer
		pending         []byte
	}
)

func init() {
	// https://w3c.github.io/FileAPI/
	declare("Blob", everywhere, func(c class[blob]) {
		c.constructor(0, func(a call) blob { return c.newBlob(a.Arg(0), a.Arg(1)) })
		c.get("size", func(b blob) any { return len(b.data) })
		c.get("type", func(b blob) any { return b.mediaType })
		c.method("slice", 0, func(b blob, a call) any {
			return blob{
				data:      c.bytesOf(c.rt.ArrayBuffer(b.data).Invoke("slice", a.Arg(0), a.Arg(1))),
				mediaType: dom.Lower(stringOr(a.Arg(2), "")),
			}
		})
		for _, name := range []string{"text", "arrayBuffer", "bytes"} {
			c.method(name, 0, func(b blob, _ call) any {
				return c.promising(func(p *promise) {
					c.agent.QueueTask(tasksources.FileReading, "Blob."+name, func() {
						p.resolveWith(func() any { return bodyReaders[name](c.Realm, b) })
					})
				})
			})
		}
	})
	declare("File : Blob", everywhere, func(c class[blob]) {
		c.accepts = func(native any) bool { return native.(blob).file != nil }
		c.constructor(2, func(a call) blob {
			b := c.newBlob(a.Arg(0), a.Arg(2))
			modified := option(a.Arg(2), "lastModified")
			if modified.IsUndefined() {
				modified = c.rt.Number(float64(epoch.Add(c.agent.Now()).UnixMilli()))
			}
			b.file = dict{{"name", a.Arg(1).String()}, {"lastModified", modified.Float()}}
			return b
		})
		c.get("name", func(b blob) any { return b.file[0].value })
		c.get("lastModified", func(b blob) any { return b.file[1].value })
	})
	declare("FileReader : EventTarget", everywhere, defineFileReader)
	targetIs[*fileReader]("FileReader")
	extend("URL", func(c class[*urlObject]) {
		c.static("createObjectURL", 1, func(a call) any {
			b := as[blob](c.Realm, a.Arg(0), "Blob")
			return c.Network.CreateObjectURL(b.mediaType, b.data)
		})
		c.static("revokeObjectURL", 1, func(a call) any {
			c.Network.RevokeObjectURL(a.Arg(0).String())
			return undefined
		})
	})

	// https://encoding.spec.whatwg.org/#api
	declare("TextEncoder", everywhere, func(c class[textEncoder]) {
		c.constructor(0, func(call) textEncoder { return textEncoder{} })
		c.fixed(dict{{"encoding", "utf-8"}})
		c.method("encode", 0, func(_ textEncoder, a call) any {
			return c.rt.Uint8Array([]byte(wellFormed(stringOr(a.Arg(0), ""))))
		})
		c.method("encodeInto", 2, func(_ textEncoder, a call) any {
			text := wellFormed(a.Arg(0).String())
			target := a.Arg(1).Bytes()
			fits := min(len(text), len(target))
			for fits < len(text) && !utf8.RuneStart(text[fits]) {
				fits--
			}
			return dict{{"read", len(dom.UTF16(text[:fits]))}, {"written", copy(target, text[:fits])}}
		})
	})
	declare("TextDecoder", everywhere, defineTextDecoder)
}

func defineTextDecoder(c class[*textDecoder]) {
	c.constructor(0, func(a call) *textDecoder {
		d := &textDecoder{fatal: option(a.Arg(1), "fatal").Bool(), keepsBOM: option(a.Arg(1), "ignoreBOM").Bool()}
		d.encoding, d.name = charset.Lookup(stringOr(a.Arg(0), "utf-8"))
		if d.encoding == nil {
			c.rt.Throw(c.rt.NewError("RangeError", "the encoding is not known"))
		}
		return d
	})
	c.get("encoding", func(d *textDecoder) any { return d.name })
	c.get("fatal", func(d *textDecoder) any { return d.fatal })
	c.get("ignoreBOM", func(d *textDecoder) any { return d.keepsBOM })
	c.method("decode", 0, func(d *textDecoder, a call) any {
		last := !option(a.Arg(1), "stream").Bool()
		first := d.stream == nil
		input := d.pending
		if !a.Arg(0).IsUndefined() {
			input = append(input, a.Arg(0).Bytes()...)
		}
		if first {
			d.stream = d.encoding.NewDecoder()
		}
		output := make([]byte, 3*len(input))
		written, read, _ := d.stream.Transform(output, input, last)
		text := string(output[:written])
		d.pending = input[read:]
		if last {
			d.stream = nil
			d.pending = nil
		}
		if d.fatal && strings.Count(text, "\uFFFD") > bytes.Count(input, []byte("\uFFFD")) {
			c.rt.ThrowTypeError("the data is not valid " + d.name)
		}
		if first && !d.keepsBOM {
			return strings.TrimPrefix(text, "\uFEFF")
		}
		return text
	})
}

// https://w3c.github.io/FileAPI/#APIASynch
func defineFileReader(c class[*fileReader]) {
	const loading, done = 1, 2
	c.constructor(0, func(call) *fileReader { return &fileReader{} })
	c.constants(numbered(0, "EMPTY LOADING DONE"))
	c.handlers("loadstart progress load abort error loadend")
	c.get("readyState", func(f *fileReader) any { return f.state })
	c.get("result", func(f *fileReader) any { return f.result })
	c.fixed(dict{{"error", nil}})
	finish := func(f *fileReader, eventType string, size int) {
		c.fireProgress(f, eventType, size)
		if f.state != loading {
			c.fireProgress(f, "loadend", size)
		}
	}
	for name, read := range (sortedMap[func(*Realm, blob) any]{
		"readAsText": bodyReaders["text"], "readAsArrayBuffer": bodyReaders["arrayBuffer"],
		"readAsDataURL": func(_ *Realm, b blob) any {
			return "data:" + cmp.Or(b.mediaType, "application/octet-stream") + ";base64," +
				base64.StdEncoding.EncodeToString(b.data)
		},
	}).all() {
		c.action(name, 1, func(f *fileReader, a call) {
			b := as[blob](c.Realm, a.Arg(0), "Blob")
			if f.state == loading {
				c.throw("InvalidStateError", "the reader is busy")
			}
			f.state = loading
			f.result = nil
			f.cancelled = new(bool)
			for _, step := range []func(){
				func() { c.fireProgress(f, "loadstart", 0) },
				func() { c.fireProgress(f, "progress", len(b.data)) },
				func() {
					f.state = done
					f.result = c.wrapperOf(f).object.Keep(c.toJS(read(c.Realm, b)))
					finish(f, "load", len(b.data))
				},
			} {
				c.agent.Tasks.Queue(tasksources.FileReading).Push(tasksources.Task{
					Name:      "FileReader",
					Cancelled: f.cancelled,
					Run:       step,
				})
			}
		})
	}
	c.action("abort", 0, func(f *fileReader, _ call) {
		f.result = nil
		if f.state == loading {
			f.state = done
			*f.cancelled = true
			finish(f, "abort", 0)
		}
	})
}

// https://xhr.spec.whatwg.org/#concept-event-fire-progress
func (r *Realm) fireProgress(target dom.Target, eventType string, size int) {
	r.agent.Fire(target, &dom.Event{
		Type:      eventType,
		Interface: "ProgressEvent",
		Fields:    map[string]any{"loaded": size, "total": size, "lengthComputable": size > 0},
	})
}
