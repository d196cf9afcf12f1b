package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
	"github.com/loopsim/loopsim/internal/web/formdata"
)

// formScripts is the realm as the forms of its window see it.
type formScripts struct{ *Realm }

// FireFormData implements [elements.Scripts].
func (r formScripts) FireFormData(form node, entries []elements.Entry) []elements.Entry {
	data := r.newFormData(entries)
	r.global.Fire(form, &dom.Event{
		Type:      "formdata",
		Bubbles:   true,
		Interface: "FormDataEvent",
		Fields:    map[string]any{"formData": data},
	})
	return sequences.Map(data.Entries, entryOf)
}

// https://xhr.spec.whatwg.org/#dom-formdata
func (r *Realm) formDataOf(form, submitter node) *formData {
	r.Check(elements.CheckSubmitter(form, submitter))
	return r.newFormData(must(elements.Entries(r.window.Host(), form, submitter))(r))
}

func (r *Realm) newFormData(entries []elements.Entry) *formData {
	list := &formdata.List{}
	for _, e := range entries {
		switch file := e.File.(type) {
		case fileapi.Blob:
			list.Append(formdata.FileEntry(e.Name, file, nil, r.epochMilliseconds()))
		case elements.NoFile:
			empty := fileapi.Blob{Content: fetch.Content{Type: "application/octet-stream"}}
			list.Append(formdata.FileEntry(e.Name, empty, new(""), r.epochMilliseconds()))
		default:
			list.Append(&formdata.Entry{Name: e.Name, Text: e.Value})
		}
	}
	return &formData{List: list}
}

func entryOf(e *formdata.Entry) elements.Entry {
	if e.File == nil {
		return elements.Entry{Name: e.Name, Value: e.Text}
	}
	return elements.Entry{Name: e.Name, Value: e.File.File.Name, File: *e.File}
}

// formValue converts what a custom control submits, and says whether its entries have names of their own.
func (r *Realm) formValue(v value) (entries []elements.Entry, named bool) {
	switch native := r.Native(v).(type) {
	case *formData:
		return sequences.Map(native.Entries, entryOf), true
	case blob:
		return []elements.Entry{{Value: native.File.Name, File: native.Blob}}, false
	}
	if v.IsNull() {
		return nil, false
	}
	return []elements.Entry{{Value: v.String()}}, false
}
