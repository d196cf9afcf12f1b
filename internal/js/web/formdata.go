package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/formdata"
)

// A formData keeps the objects of the files in its list.
type formData struct {
	ecma.Object
	*formdata.List
}

func (*formData) InterfaceName() string { return "FormData" }

// https://xhr.spec.whatwg.org/#interface-formdata
func defineFormData(c class[*formData]) {
	c.Constructor(func(a call) *formData {
		if a.Arg(0).IsUndefined() {
			return &formData{List: &formdata.List{}}
		}
		return c.r.formDataOf(c.r.node(a.Arg(0)), c.r.nodeOrNull(a.Arg(1)))
	})
	c.Action("append", func(f *formData, a call) { f.Append(c.r.formEntry(f, a)) })
	c.Action("set", func(f *formData, a call) { f.Set(c.r.formEntry(f, a)) })
	c.Action("delete", func(f *formData, a call) { f.Delete(a.Arg(0).String()) })
	c.Method("has", func(f *formData, a call) any { return f.All(a.Arg(0).String()) != nil })
	c.Method("getAll", func(f *formData, a call) any { return sequences.Map(f.All(a.Arg(0).String()), f.valueOf) })
	c.Method("get", func(f *formData, a call) any {
		if entries := f.All(a.Arg(0).String()); entries != nil {
			return f.valueOf(entries[0])
		}
		return nil
	})
	c.PairIterable(func(f *formData, i int) (any, any, bool) {
		if i >= len(f.Entries) {
			return nil, nil, false
		}
		return f.Entries[i].Name, f.valueOf(f.Entries[i]), true
	})
}

// formEntry converts the arguments of append or set.
func (r *Realm) formEntry(f *formData, a call) *formdata.Entry {
	name := a.Arg(0).String()
	b, isBlob := r.Native(a.Arg(1)).(blob)
	if !isBlob {
		return &formdata.Entry{Name: name, Text: a.Arg(1).String()}
	}
	filename := webidl.Optional(a.Arg(2), value.String)
	entry := formdata.FileEntry(name, b.Blob, filename, r.epochMilliseconds())
	if b.File != nil && filename == nil {
		entry.Object = f.Keep(a.Arg(1))
	}
	return entry
}

func (f *formData) valueOf(e *formdata.Entry) any {
	if e.File == nil {
		return e.Text
	}
	if e.Object == nil {
		e.Object = f.Keep(blob{*e.File})
	}
	return e.Object.Value()
}
