package web

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
	"github.com/loopsim/loopsim/internal/web/textcodec"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

// A blob is a Blob or a File.
type blob struct{ fileapi.Blob }

func (b blob) clone() any { return b }

func (b blob) InterfaceName() string {
	if b.File != nil {
		return "File"
	}
	return "Blob"
}

// BytesOf converts a blob, a buffer source or a string.
func (r *Realm) BytesOf(v value) []byte {
	if b, ok := r.Native(v).(blob); ok {
		return b.Data
	}
	if v.IsBufferSource() {
		data := r.memoryOf(v)
		r.rt.Reserve(len(data))
		return bytes.Clone(data)
	}
	return []byte(usvString(v))
}

// https://w3c.github.io/FileAPI/#process-blob-parts
func (r *Realm) newBlob(parts, options value) blob {
	native := options.Get("endings").String() == "native"
	pieces := sequences.Map(webidl.Items(parts), func(part value) []byte {
		if native && part.IsString() {
			return []byte(fileapi.NativeEndings(part.String()))
		}
		return r.BytesOf(part)
	})
	for _, piece := range pieces {
		r.rt.Reserve(len(piece))
	}
	return blob{fileapi.NewBlob(bytes.Join(pieces, nil), options.Get("type").String())}
}

func (r *Realm) epochMilliseconds() float64 { return float64(r.date().UnixMilli()) }

func utf8Text(data []byte) string {
	text, _ := fetch.Decode(data, unicode.UTF8)
	return text
}

// https://w3c.github.io/FileAPI/
func declareBlobs(s *webidl.Set) {
	declare(s, "Blob", defineBlob)
	declare(s, "File", defineFile)
	declare(s, "FileReader", defineFileReader)
	declare(s, "FileReaderSync", defineFileReaderSync)
	declare(s, "FormData", defineFormData)
	extend(s, "URL", func(c class[*weburl.URL]) {
		c.Static("createObjectURL", func(a call) any {
			b := webidl.As[blob](c.r, a.Arg(0), "Blob")
			return c.r.Network.CreateObjectURL(b.Type, b.Data)
		})
		c.Static("revokeObjectURL", func(a call) any {
			c.r.Network.RevokeObjectURL(a.Arg(0).String())
			return webidl.Undefined
		})
	})
}

func defineBlob(c class[blob]) {
	c.Constructor(func(a call) blob { return c.r.newBlob(a.Arg(0), a.Arg(1)) })
	c.Get("size", func(b blob) any { return len(b.Data) })
	c.Get("type", func(b blob) any { return b.Type })
	c.Method("slice", func(b blob, a call) any {
		start := int(numberOr(a.Arg(0), 0))
		end := int(numberOr(a.Arg(1), float64(len(b.Data))))
		slice := b.Slice(start, end, webidl.StringOr(a.Arg(2), ""))
		c.r.rt.Reserve(len(slice.Data))
		return blob{slice}
	})
	for _, name := range []string{"text", "arrayBuffer", "bytes"} {
		c.Method(name, func(b blob, _ call) any {
			return c.r.Promising(func(p *webidl.Promise) {
				b.Read(c.r.global, "Blob."+name, func(content fetch.Content) {
					p.ResolveWith(func() any { return bodyReaders[name](c.r, content) })
				})
			})
		})
	}
	c.Method("stream", func(b blob, _ call) any { return b.Stream(c.r.ecma(), c.r.global) })
	c.Method("textStream", func(b blob, _ call) any { return textcodec.DecodeStream(b.Stream(c.r.ecma(), c.r.global)) })
}

func defineFile(c class[blob]) {
	c.Accepts = func(native any) bool { return native.(blob).File != nil }
	c.Constructor(func(a call) blob {
		b := c.r.newBlob(a.Arg(0), a.Arg(2))
		b.File = &fileapi.File{Name: a.Arg(1).String(), LastModified: c.r.epochMilliseconds()}
		if modified := a.Arg(2).Get("lastModified"); !modified.IsUndefined() {
			b.File.LastModified = modified.Float()
		}
		return b
	})
	c.Get("name", func(b blob) any { return b.File.Name })
	c.Get("lastModified", func(b blob) any { return b.File.LastModified })
	c.Get("lastModifiedDate", func(b blob) any { return c.r.rt.Builtin("Date").New(c.r.ToJS(b.File.LastModified)) })
	c.Fixed(dict{{"webkitRelativePath", ""}}) // only a folder that the user has picked gives one
}

// fileReaders convert a blob for each method of a FileReader. Only text has a label, that of its encoding.
var fileReaders = sortedMap[func(r *Realm, b blob, label string) any]{
	"readAsText":        func(_ *Realm, b blob, label string) any { return b.Text(label) },
	"readAsArrayBuffer": func(r *Realm, b blob, _ string) any { return r.rt.ArrayBuffer(b.Data) },
	"readAsDataURL":     func(_ *Realm, b blob, _ string) any { return b.DataURL() },
	"readAsBinaryString": func(_ *Realm, b blob, _ string) any {
		return string(sequences.Map(b.Data, func(unit byte) rune { return rune(unit) }))
	},
}

func defineFileReader(c class[*fileapi.Reader]) {
	c.Constructor(func(call) *fileapi.Reader { return fileapi.NewReader(c.r.global) })
	c.Get("readyState", func(f *fileapi.Reader) any { return int(f.State()) })
	c.Get("result", func(f *fileapi.Reader) any { return f.Result() })
	c.Fixed(dict{{"error", nil}})
	for name, read := range fileReaders.all() {
		c.Action(name, func(f *fileapi.Reader, a call) {
			b := c.r.Native(a.Arg(0)).(blob)
			label := webidl.StringOr(a.Arg(1), "")
			earlier, _ := f.Result().(*engine.Ref)
			c.r.Check(f.Read(b.Blob, func() any { return c.r.wrapperOf(f).object.Keep(c.r.ToJS(read(c.r, b, label))) }))
			earlier.Release()
		})
	}
	c.Action("abort", func(f *fileapi.Reader, _ call) {
		earlier, _ := f.Result().(*engine.Ref)
		f.Abort()
		earlier.Release()
	})
}

type fileReaderSync struct{}

// https://w3c.github.io/FileAPI/#FileReaderSync
func defineFileReaderSync(c class[fileReaderSync]) {
	c.Constructor(func(call) fileReaderSync { return fileReaderSync{} })
	for name, read := range fileReaders.all() {
		c.Method(name, func(_ fileReaderSync, a call) any {
			return read(c.r, c.r.Native(a.Arg(0)).(blob), webidl.StringOr(a.Arg(1), ""))
		})
	}
}
