package web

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
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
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

func (b blob) InterfaceName() string {
	if b.file != nil {
		return "File"
	}
	return "Blob"
}

// BytesOf converts a blob, a buffer source or a string.
func (r *Realm) BytesOf(v value) []byte {
	if b, ok := r.Native(v).(blob); ok {
		return b.data
	}
	if v.IsBufferSource() {
		return v.CopyBytes()
	}
	return []byte(webidl.WellFormed(v.String()))
}

func (r *Realm) newBlob(parts, options value) blob {
	pieces := webidl.Sequence(parts, r.BytesOf)
	for _, piece := range pieces {
		r.rt.Reserve(len(piece))
	}
	return blob{
		data:      bytes.Join(pieces, nil),
		mediaType: infra.Lower(webidl.StringOr(webidl.Option(options, "type"), "")),
	}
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

func declareBlobs(s *webidl.Set) {
	// https://w3c.github.io/FileAPI/
	declare(s, "Blob", webidl.Everywhere, func(c class[blob]) {
		c.Constructor(0, func(a call) blob { return c.newBlob(a.Arg(0), a.Arg(1)) })
		c.Get("size", func(b blob) any { return len(b.data) })
		c.Get("type", func(b blob) any { return b.mediaType })
		c.Method("slice", 0, func(b blob, a call) any {
			return blob{
				data:      c.BytesOf(c.rt.ArrayBuffer(b.data).Invoke("slice", a.Arg(0), a.Arg(1))),
				mediaType: infra.Lower(webidl.StringOr(a.Arg(2), "")),
			}
		})
		for _, name := range []string{"text", "arrayBuffer", "bytes"} {
			c.Method(name, 0, func(b blob, _ call) any {
				return c.Promising(func(p *webidl.Promise) {
					c.global.QueueTask(tasksources.FileReading, "Blob."+name, func() {
						p.ResolveWith(func() any { return bodyReaders[name](c.Realm, b) })
					})
				})
			})
		}
	})
	declare(s, "File : Blob", webidl.Everywhere, func(c class[blob]) {
		c.Accepts = func(native any) bool { return native.(blob).file != nil }
		c.Constructor(2, func(a call) blob {
			b := c.newBlob(a.Arg(0), a.Arg(2))
			modified := webidl.Option(a.Arg(2), "lastModified")
			if modified.IsUndefined() {
				modified = c.rt.Number(float64(Epoch.Add(c.loop.Now()).UnixMilli()))
			}
			b.file = dict{{"name", a.Arg(1).String()}, {"lastModified", modified.Float()}}
			return b
		})
		c.Get("name", func(b blob) any { return b.file[0].Value })
		c.Get("lastModified", func(b blob) any { return b.file[1].Value })
	})
	declare(s, "FileReader : EventTarget", webidl.Everywhere, defineFileReader)
	extend(s, "URL", func(c class[*urlObject]) {
		c.Static("createObjectURL", 1, func(a call) any {
			b := webidl.As[blob](c.Realm, a.Arg(0), "Blob")
			return c.Network.CreateObjectURL(b.mediaType, b.data)
		})
		c.Static("revokeObjectURL", 1, func(a call) any {
			c.Network.RevokeObjectURL(a.Arg(0).String())
			return webidl.Undefined
		})
	})

	// https://encoding.spec.whatwg.org/#api
	declare(s, "TextEncoder", webidl.Everywhere, func(c class[textEncoder]) {
		c.Constructor(0, func(call) textEncoder { return textEncoder{} })
		c.Fixed(dict{{"encoding", "utf-8"}})
		c.Method("encode", 0, func(_ textEncoder, a call) any {
			return c.rt.Uint8Array([]byte(webidl.WellFormed(webidl.StringOr(a.Arg(0), ""))))
		})
		c.Method("encodeInto", 2, func(_ textEncoder, a call) any {
			text := webidl.WellFormed(a.Arg(0).String())
			target := a.Arg(1).Bytes()
			fits := min(len(text), len(target))
			for fits < len(text) && !utf8.RuneStart(text[fits]) {
				fits--
			}
			return dict{{"read", len(infra.UTF16(text[:fits]))}, {"written", copy(target, text[:fits])}}
		})
	})
	declare(s, "TextDecoder", webidl.Everywhere, defineTextDecoder)
}

func defineTextDecoder(c class[*textDecoder]) {
	c.Constructor(0, func(a call) *textDecoder {
		d := &textDecoder{
			fatal:    webidl.Option(a.Arg(1), "fatal").Bool(),
			keepsBOM: webidl.Option(a.Arg(1), "ignoreBOM").Bool(),
		}
		d.encoding, d.name = charset.Lookup(webidl.StringOr(a.Arg(0), "utf-8"))
		if d.encoding == nil {
			c.rt.Throw(c.rt.NewError("RangeError", "the encoding is not known"))
		}
		return d
	})
	c.Get("encoding", func(d *textDecoder) any { return d.name })
	c.Get("fatal", func(d *textDecoder) any { return d.fatal })
	c.Get("ignoreBOM", func(d *textDecoder) any { return d.keepsBOM })
	c.Method("decode", 0, func(d *textDecoder, a call) any {
		last := !webidl.Option(a.Arg(1), "stream").Bool()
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
	c.Constructor(0, func(call) *fileReader { return &fileReader{} })
	c.Constants(webidl.Numbered(0, "EMPTY LOADING DONE"))
	c.handlers("loadstart progress load abort error loadend")
	c.Get("readyState", func(f *fileReader) any { return f.state })
	c.Get("result", func(f *fileReader) any { return f.result })
	c.Fixed(dict{{"error", nil}})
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
		c.Action(name, 1, func(f *fileReader, a call) {
			b := webidl.As[blob](c.Realm, a.Arg(0), "Blob")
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
					f.result = c.wrapperOf(f).object.Keep(c.ToJS(read(c.Realm, b)))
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
	c.Action("abort", 0, func(f *fileReader, _ call) {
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
	r.global.Fire(target, &dom.Event{
		Type:      eventType,
		Interface: "ProgressEvent",
		Fields:    map[string]any{"loaded": size, "total": size, "lengthComputable": size > 0},
	})
}
