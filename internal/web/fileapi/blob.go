// Package fileapi has blobs, files and their readers.
//
// Time never moves here. What is read arrives in a task on the file reading task source.
package fileapi

import (
	"cmp"
	"encoding/base64"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/internal/web/streams"
	"github.com/loopsim/loopsim/tasksources"
)

// A Blob never changes.
//
// https://w3c.github.io/FileAPI/#blob-section
type Blob struct {
	fetch.Content
	File *File // nil unless it is one
}

// File is what a file has besides being a blob.
type File struct {
	Name         string
	LastModified float64
}

// NewBlob returns a blob that takes over data. A type that is not printable ASCII is left out.
func NewBlob(data []byte, mediaType string) Blob {
	if strings.ContainsFunc(mediaType, func(c rune) bool { return c < ' ' || c > '~' }) {
		mediaType = ""
	}
	return Blob{Content: fetch.Content{Data: data, Type: infra.Lower(mediaType)}}
}

// Slice returns some of the bytes. A negative position counts from the end.
//
// https://w3c.github.io/FileAPI/#slice-blob
func (b Blob) Slice(start, end int, mediaType string) Blob {
	within := func(position int) int {
		if position < 0 {
			return max(len(b.Data)+position, 0)
		}
		return min(position, len(b.Data))
	}
	start = within(start)
	end = max(start, within(end))
	// A copy, since a view would keep all the bytes out of the memory limit's sight.
	return NewBlob(append([]byte{}, b.Data[start:end]...), mediaType)
}

// Read passes the bytes to done in a later task of g. The name appears in the trace.
func (b Blob) Read(g *agent.Global, name string, done func(fetch.Content)) {
	service.RoundTrip(g, tasksources.FileReading, tasksources.Task{Name: name, Run: func() { done(b.Content) }})
}

// pipeSize is the most that Chromium passes to a page at a time.
const pipeSize = 2 << 20

// Stream returns a stream of the bytes, which arrive in later tasks of g.
//
// https://w3c.github.io/FileAPI/#blob-get-stream
func (b Blob) Stream(realm ecma.Realm, g *agent.Global) *streams.Readable {
	return fetch.StreamOf(realm, g, &pipe{global: g, rest: b.Data})
}

// A pipe is a [fetch.Supplier] of a blob's bytes.
type pipe struct {
	global    *agent.Global
	rest      []byte
	cancelled bool
}

func (p *pipe) Cancel() { p.cancelled = true }

func (p *pipe) Read(r fetch.Reader) {
	task := tasksources.Task{Name: "Blob.stream", Cancelled: &p.cancelled, Hop: true}
	task.Run = func() {
		if len(p.rest) == 0 {
			r.End()
			return
		}
		chunk := p.rest[:min(len(p.rest), pipeSize)]
		p.rest = p.rest[len(chunk):]
		p.Read(r)
		r.Chunk(chunk)
	}
	p.global.Queue(tasksources.FileReading, task)
}

// NativeEndings returns text with the line endings of the platform, which is Linux.
//
// https://w3c.github.io/FileAPI/#convert-line-endings-to-native
func NativeEndings(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Text returns the text in the encoding that a byte order mark, the label or the blob's type names, or else in UTF-8.
//
// https://w3c.github.io/FileAPI/#blob-package-data
func (b Blob) Text(label string) string {
	if named, _ := charset.Lookup(label); named != nil {
		text, _ := fetch.Decode(b.Data, named)
		return text
	}
	text, _ := fetch.Text(&network.Response{Type: b.Type, Body: b.Data}, unicode.UTF8)
	return text
}

// DataURL returns the blob as a data: URL.
func (b Blob) DataURL() string {
	return "data:" + cmp.Or(b.Type, "application/octet-stream") + ";base64," + base64.StdEncoding.EncodeToString(b.Data)
}
