package report

import (
	"slices"

	"github.com/loopsim/loopsim/trace"
)

// A Document is the content of an iframe. Nil is the top-level document.
type Document struct {
	Frame string `json:"frame"`
	File  string `json:"file"`
}

func (d *Document) String() string { return Brief(d.Frame, 80) + " (" + Brief(d.File, 100) + ")" }

// target returns the name of one of the document's elements in the form that input takes.
func (d *Document) target(element string) string {
	if d == nil {
		return element
	}
	return d.Frame + " >> " + element
}

func (f Files) document(d *trace.Document) *Document {
	if d == nil {
		return nil
	}
	return &Document{d.Frame, f.Name(d.URL)}
}

// documents returns nil if none of a list is in an iframe.
func (f Files) documents(list []*trace.Document) []*Document {
	if !slices.ContainsFunc(list, func(d *trace.Document) bool { return d != nil }) {
		return nil
	}
	return each(list, f.document)
}

// In returns a message that starts with its place and its iframe, if it has those.
func (f Files) In(document *trace.Document, site *trace.Site, message string) string {
	if document != nil {
		message = "in " + document.Frame + ": " + message
	}
	return f.At(site, message)
}

func sameDocument(a, b *trace.Document) bool {
	return a == b || a != nil && b != nil && *a == *b
}
