package indexeddb

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Mode says what a transaction may do.
//
// https://w3c.github.io/IndexedDB/#transaction-mode
type Mode string

// The modes.
const (
	ReadOnly      Mode = "readonly"
	ReadWrite     Mode = "readwrite"
	VersionChange Mode = "versionchange"
)

// https://w3c.github.io/IndexedDB/#transaction-state
type state uint8

const (
	active state = iota
	inactive
	committing
	finished
)

// A Transaction is a series of operations on some object stores, of which all take effect or none.
//
// Each operation is performed as soon as the transaction has started, and its outcome arrives in a later task.
//
// https://w3c.github.io/IndexedDB/#transaction-construct
type Transaction struct {
	dom.EventTarget

	Connection *Connection
	Mode       Mode
	Durability string

	// Err is why it was aborted, or nil. Culprit is the request that had that error, if one had.
	Err     error
	Culprit *Request

	state   state
	aborted bool
	doomed  bool // whether a request has failed since it began to commit
	ended   bool // whether its last event has been fired
	lane    int32

	scope   map[string]*store
	held    []*store // those of its scope that it has been given
	started bool
	handles map[*store]*ObjectStore
	undo    map[*store]func()

	operations eventloop.Ring[*operation] // those whose outcome has yet to arrive
	lastAnswer time.Duration
	steps      int // how many of its latest operations have only stepped a cursor

	opening *opening // if it is an upgrade
}

// An operation is an entry of a transaction's request list, or a step of the transaction's own.
type operation struct {
	name    string
	site    *trace.Site
	request *Request // may be nil
	release func()   // ends the request's pending activity
	takes   time.Duration
	ahead   bool // whether the browser has fetched the outcome ahead
	perform func() (result any, err error)
	arrive  func(*operation) // what the task with the outcome does

	input  any // what perform keeps, so that it counts as the page's memory
	result any
	err    error
}

var (
	errInactive error = &dom.Exception{Name: "TransactionInactiveError", Message: "the transaction is not active"}
	errFinished error = &dom.Exception{Name: "InvalidStateError", Message: "the transaction has finished"}
	errAborted  error = &dom.Exception{Name: "AbortError", Message: "the transaction was aborted"}
	errThrew    error = &dom.Exception{Name: "AbortError", Message: "a listener threw an exception"}
)

func (c *Connection) newTransaction(mode Mode, scope map[string]*store) *Transaction {
	t := &Transaction{Connection: c, Mode: mode, Durability: "default", scope: scope}
	t.lane = c.global.Agent.Tasks.NewLane()
	t.handles = map[*store]*ObjectStore{}
	t.undo = map[*store]func(){}
	c.live[t] = true
	return t
}

// StoreNames returns the names of the stores in the transaction's scope, sorted.
func (t *Transaction) StoreNames() []string { return sortedNames(t.scope) }

// ObjectStore returns the handle of a store in the transaction's scope.
//
// https://w3c.github.io/IndexedDB/#dom-idbtransaction-objectstore
func (t *Transaction) ObjectStore(name string) (*ObjectStore, error) {
	s := t.scope[name]
	switch {
	case t.state == finished:
		return nil, errFinished
	case s == nil:
		return nil, dom.Errorf("NotFoundError", "the transaction has no object store %q", name)
	case t.handles[s] == nil:
		t.handles[s] = newObjectStore(t, s)
	}
	return t.handles[s], nil
}

// admit gives a store to the transactions that may have it now. One starts when it has all of its scope.
//
// https://w3c.github.io/IndexedDB/#transaction-scheduling
func (s *store) admit() {
	for s.waiting.Len() > 0 {
		t := *s.waiting.At(0)
		writes := t.Mode != ReadOnly
		if !t.aborted && s.users > 0 && (s.written || writes) {
			return
		}
		s.waiting.Pop()
		if t.aborted {
			continue
		}
		s.users++
		s.written = writes
		t.held = append(t.held, s)
		if len(t.held) == len(t.scope) {
			t.start()
		}
	}
}

func (t *Transaction) start() {
	t.started = true
	for i := range t.operations.Len() {
		t.perform(*t.operations.At(i))
	}
}

// request places an operation whose outcome a script is told of. It makes a request for a source, unless it has one.
//
// https://w3c.github.io/IndexedDB/#asynchronously-execute-a-request
func (t *Transaction) request(source any, op *operation) *Request {
	if op.request == nil {
		op.request = &Request{Source: source, Transaction: t}
	}
	op.request.done = false
	op.release = op.request.Retain()
	op.arrive = t.announce
	t.place(op)
	return op.request
}

func (t *Transaction) place(op *operation) {
	if !op.ahead {
		t.Connection.call()
	}
	op.site = t.Connection.global.Loop.Site()
	t.operations.Push(op)
	if t.started {
		t.perform(op)
	}
}

func (t *Transaction) perform(op *operation) {
	c := t.Connection
	if op.perform != nil {
		op.result, op.err = op.perform()
	}
	task := t.task(op.name, func() { op.arrive(t.operations.Pop()) })
	task.Site = op.site
	task.Cancelled = &t.aborted
	task.Quiet = op.request != nil
	if op.ahead {
		t.lastAnswer = max(t.lastAnswer, c.global.Loop.Now())
		c.global.QueueAt(t.lastAnswer, tasksources.DatabaseAccess, task)
		return
	}
	if many, ok := op.result.(*Many); ok {
		op.takes += time.Duration(len(many.Records)) * scanTime
	}
	c.service.Work(op.takes)
	t.lastAnswer = c.answer(task)
}

// task returns one of the transaction's own lane, since its outcomes have no order with those of other transactions.
func (t *Transaction) task(name string, run func()) tasksources.Task {
	return tasksources.Task{Name: name, Run: run, Lane: t.lane, Cause: t.Connection.global.Loop.Task()}
}

// announce fires the event of a request's outcome.
//
// https://w3c.github.io/IndexedDB/#fire-a-success-event
// https://w3c.github.io/IndexedDB/#fire-an-error-event
func (t *Transaction) announce(op *operation) {
	defer op.release()
	if step, ok := op.result.(cursorStep); ok {
		op.result = step.take()
	}
	if many, ok := op.result.(*Many); ok {
		t.Connection.global.Loop.Work(cost.Wrapper, len(many.Records)) // a browser makes an object for each
	}
	t.doomed = t.doomed || op.err != nil && t.state == committing
	e := op.request.settle(op.result, op.err)
	switch stillActive := t.fireActive(op.request, e); {
	case stillActive && e.ListenerThrew:
		t.abort(errThrew)
	case stillActive && op.err != nil && !e.DefaultPrevented():
		t.Culprit = op.request
		t.abort(op.err)
	case stillActive:
		t.deactivate()
	}
}

// fireActive fires an event whose listeners, and their microtasks, may place requests.
// It reports whether they have left the transaction to go on.
func (t *Transaction) fireActive(at *Request, e *dom.Event) (stillActive bool) {
	if t.state == inactive {
		t.state = active
	}
	t.Connection.global.Fire(at, e)
	return t.state == active
}

// deactivate ends the time in which requests may be placed. With none left, no such time can come again.
//
// https://w3c.github.io/IndexedDB/#transaction-lifecycle
func (t *Transaction) deactivate() {
	if t.state != active {
		return
	}
	t.state = inactive
	if t.operations.Len() == 0 {
		t.commit()
	}
}

// Commit commits the transaction without waiting for the outcomes of its requests.
//
// https://w3c.github.io/IndexedDB/#dom-idbtransaction-commit
func (t *Transaction) Commit() error {
	if t.state != active {
		return dom.Errorf("InvalidStateError", "the transaction is not active")
	}
	t.commit()
	return nil
}

// https://w3c.github.io/IndexedDB/#commit-a-transaction
func (t *Transaction) commit() {
	t.state = committing
	op := &operation{name: "transaction complete", arrive: t.complete}
	if t.Mode != ReadOnly {
		op.takes = commitTime
	}
	t.place(op)
}

func (t *Transaction) complete(*operation) {
	// BROWSERS: Chromium gives each request its outcome first, where the standard aborts at the one that failed.
	if t.doomed {
		t.abort(dom.Errorf("UnknownError", "a request failed after the transaction was committed"))
		return
	}
	t.state = finished
	t.end(&dom.Event{Type: "complete"})
}

// Abort undoes the transaction at a script's wish.
//
// https://w3c.github.io/IndexedDB/#dom-idbtransaction-abort
func (t *Transaction) Abort() error {
	if t.state == committing || t.state == finished {
		return errFinished
	}
	t.abort(nil)
	return nil
}

// https://w3c.github.io/IndexedDB/#abort-a-transaction
func (t *Transaction) abort(err error) {
	if t.state == finished {
		return
	}
	c := t.Connection
	// 1-4. Undo its changes.
	for _, restore := range t.undo {
		restore()
	}
	if t.opening != nil {
		t.abortUpgrade()
	}
	t.state = finished
	t.aborted = true
	t.Err = err
	// 5. Fail the requests that are left.
	for t.operations.Len() > 0 {
		if op := t.operations.Pop(); op.request != nil {
			c.global.Queue(tasksources.DatabaseAccess, t.task(op.name+" aborted", func() {
				c.global.Fire(op.request, op.request.settle(nil, errAborted))
				op.release()
			}))
		}
	}
	// 6. Say so, once the database has heard of it.
	c.service.Hear(c.global)
	c.answer(t.task("transaction abort", func() { t.end(&dom.Event{Type: "abort", Bubbles: true}) }))
}

// end fires the transaction's last event, unless that is nil, and lets those go on that have waited for it.
func (t *Transaction) end(e *dom.Event) {
	c := t.Connection
	if t.opening != nil && c.upgrade != nil {
		t.leaveUpgrade()
	}
	if e != nil {
		c.global.Fire(t, e)
	}
	if t.ended {
		return // a listener has discarded the window
	}
	t.ended = true
	t.undo = nil
	c.service.Hear(c.global)
	for _, s := range t.held {
		s.users--
	}
	for _, name := range t.StoreNames() {
		t.scope[name].admit()
	}
	delete(c.live, t)
	if t.opening != nil {
		t.opening.upgraded(t)
	}
	c.finishClosing()
}

// abandon ends a transaction whose global object is gone. What has been committed is kept.
func (t *Transaction) abandon() {
	sound := t.state == committing && t.started && !t.doomed
	for i := range t.operations.Len() {
		sound = sound && (*t.operations.At(i)).err == nil
	}
	if !sound {
		t.abort(errAborted)
	}
	t.state = finished
	t.end(nil)
}

// oldestFirst returns a set of transactions in the order that they were made.
func oldestFirst(set map[*Transaction]bool) []*Transaction {
	return slices.SortedFunc(maps.Keys(set), func(a, b *Transaction) int { return cmp.Compare(a.lane, b.lane) })
}

// touch is told of a store that is about to be changed.
func (t *Transaction) touch(s *store) {
	if t.undo[s] == nil {
		t.undo[s] = s.snapshot()
	}
}

// EventParent returns the transaction's connection.
func (t *Transaction) EventParent() dom.Target { return t.Connection }

// HasPendingActivity reports whether the transaction has an event to come.
func (t *Transaction) HasPendingActivity() bool { return !t.ended }

// Reaches implements [activity.Reacher].
func (t *Transaction) Reaches(visit func(dom.Target)) {
	visit(t.Connection)
	if t.Culprit != nil {
		visit(t.Culprit)
	}
}
