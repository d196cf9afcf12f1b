// Package formdata has the entries of a FormData, and their encodings as a body.
//
// https://xhr.spec.whatwg.org/#interface-formdata
package formdata

import (
	"slices"

	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/fileapi"
)

// An Entry is a name with a file, or else with text.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-entry
type Entry struct {
	Name, Text string
	File       *fileapi.Blob
	// Object is the file as a script has been shown it, if one has. The list releases it with the entry.
	Object ecma.Ref
}

// FileEntry returns an entry for a blob, under the file name if one is given. One that is no file is new as of now.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
func FileEntry(name string, b fileapi.Blob, filename *string, now float64) *Entry {
	file := fileapi.File{Name: "blob", LastModified: now}
	if b.File != nil {
		file = *b.File
	}
	if filename != nil {
		file.Name = *filename
	}
	b.File = &file
	return &Entry{Name: name, File: &b}
}

// A List is entries in order. The zero value is empty.
type List struct{ Entries []*Entry }

// Of returns a list of names with text.
func Of(pairs [][2]string) *List {
	l := &List{}
	for _, pair := range pairs {
		l.Append(&Entry{Name: pair[0], Text: pair[1]})
	}
	return l
}

// All returns the entries of a name.
func (l *List) All(name string) (entries []*Entry) {
	for _, e := range l.Entries {
		if e.Name == name {
			entries = append(entries, e)
		}
	}
	return entries
}

// Append adds an entry at the end.
func (l *List) Append(e *Entry) { l.Entries = append(l.Entries, e) }

// Delete removes the entries of a name.
func (l *List) Delete(name string) {
	for _, e := range l.All(name) {
		if e.Object != nil {
			e.Object.Release()
		}
	}
	l.Entries = slices.DeleteFunc(l.Entries, func(e *Entry) bool { return e.Name == name })
}

// Set makes an entry the only one of its name, in the place of the first.
func (l *List) Set(entry *Entry) {
	at := slices.IndexFunc(l.Entries, func(e *Entry) bool { return e.Name == entry.Name })
	if at < 0 {
		at = len(l.Entries)
	}
	l.Delete(entry.Name)
	l.Entries = slices.Insert(l.Entries, at, entry)
}
