package fileapi

import (
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// State has the values of a reader's readyState.
type State int

// The states of a reader.
const (
	Empty State = iota
	Loading
	Done
)

// A Reader is a FileReader.
//
// https://w3c.github.io/FileAPI/#APIASynch
type Reader struct {
	dom.EventTarget

	global  *agent.Global
	state   State
	result  any
	aborted *bool // of the latest read
}

// NewReader returns a reader whose events are tasks of g.
func NewReader(g *agent.Global) *Reader { return &Reader{global: g} }

// State returns how far the latest read has come.
func (r *Reader) State() State { return r.state }

// Result returns what the latest read gave, or nil.
func (r *Reader) Result() any { return r.result }

// HasPendingActivity reports whether a read is under way.
func (r *Reader) HasPendingActivity() bool { return r.state == Loading }

// Read starts to read a blob. At the end, result makes what the reader keeps of it.
//
// https://w3c.github.io/FileAPI/#readOperation
func (r *Reader) Read(b Blob, result func() any) error {
	if r.state == Loading {
		return dom.Errorf("InvalidStateError", "the reader is busy")
	}
	r.state = Loading
	r.result = nil
	r.aborted = new(bool)
	size := len(b.Data)
	r.queue(func() { r.fire("loadstart", 0, size) })
	if size > 0 {
		r.queue(func() { r.fire("progress", size, size) })
	}
	r.queue(func() {
		r.result = result()
		r.finish("load", size)
	})
	return nil
}

// Abort ends a read that is under way, and forgets the result.
//
// https://w3c.github.io/FileAPI/#abort
func (r *Reader) Abort() {
	r.result = nil
	if r.state == Loading {
		*r.aborted = true
		r.finish("abort", 0)
	}
}

func (r *Reader) queue(step func()) {
	task := tasksources.Task{Name: "FileReader", Cancelled: r.aborted, Run: step, Hop: true}
	r.global.Queue(tasksources.FileReading, task)
}

func (r *Reader) finish(eventType string, size int) {
	r.state = Done
	r.fire(eventType, size, size)
	if r.state != Loading { // a listener may have started another read
		r.fire("loadend", size, size)
	}
}

func (r *Reader) fire(eventType string, loaded, total int) {
	r.global.Fire(r, fetch.ProgressEvent(eventType, loaded, total))
}
