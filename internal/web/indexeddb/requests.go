package indexeddb

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
)

// A Request is an operation that has been asked for, and later its outcome.
//
// https://w3c.github.io/IndexedDB/#request-construct
type Request struct {
	dom.EventTarget
	activity.Count

	Source      any          // an [*ObjectStore], an [*Index] or a [*Cursor]; nil for an open request
	Transaction *Transaction // an open request has one only during its upgrade

	done   bool
	result any
	err    error
}

// The results of requests, apart from an int, a [*Cursor], a [*Connection], and nil for undefined.
type (
	// One is a part of a record.
	One struct {
		Record
		Part Part
	}
	// Many is a part of each of some records.
	Many struct {
		Records []Record
		Part    Part
	}
	// Exhausted is the result of a cursor that has no more records, which is null.
	Exhausted struct{}
)

// A Part is what a request asks for of a record.
type Part uint8

// The parts.
const (
	ValuePart Part = iota
	KeyPart        // the primary one
	WholeRecord
)

// Done reports whether the request has an outcome.
func (r *Request) Done() bool { return r.done }

// Outcome returns the request's result and its failure, or else err if it has none yet.
func (r *Request) Outcome() (result any, failure, err error) {
	if !r.done {
		return nil, nil, dom.Errorf("InvalidStateError", "the request has not finished")
	}
	return r.result, r.err, nil
}

// settle gives the request an outcome, and returns the event that announces it.
func (r *Request) settle(result any, err error) *dom.Event {
	r.done = true
	r.result = result
	r.err = err
	if err != nil {
		r.result = nil
		return &dom.Event{Type: "error", Bubbles: true, Cancelable: true}
	}
	return &dom.Event{Type: "success"}
}

// EventParent returns the request's transaction, unless it is an open request.
func (r *Request) EventParent() dom.Target {
	if r.Source == nil {
		return nil
	}
	return r.Transaction
}

// Reaches implements [activity.Reacher].
func (r *Request) Reaches(visit func(dom.Target)) {
	if r.Transaction != nil {
		visit(r.Transaction)
	}
	if c, ok := r.result.(*Connection); ok {
		visit(c)
	}
	if c, ok := r.Source.(*Cursor); ok {
		visit(c.Request)
	}
}
