// Package xhr is the state machine of XMLHttpRequest.
//
// Time never moves here, except that a synchronous request blocks its agent. A response arrives whole, in one task.
//
// https://xhr.spec.whatwg.org/
package xhr

import (
	"errors"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// State has the values of readyState.
type State int

// The states of a request.
const (
	Unsent State = iota
	Opened
	HeadersReceived
	Loading
	Done
)

// A Request is an XMLHttpRequest.
type Request struct {
	dom.EventTarget
	Upload Upload

	global  *agent.Global
	network *fetch.Network

	state        State
	request      network.Request
	synchronous  bool
	responseType string
	mimeType     string // what overrides the response's, if anything
	timeout      time.Duration
	transfer     *transfer // set while the standard's "send() flag" is
	response     *network.Response
}

// An Upload gets the events of a request's body.
type Upload struct{ dom.EventTarget }

// HasPendingActivity is false, since its request reaches it.
func (*Upload) HasPendingActivity() bool { return false }

// A transfer is one sending of a request.
type transfer struct {
	started     time.Duration
	uploading   bool
	over        bool
	cancelFetch func()
	cancelTimer func()
}

// New returns a request whose events are tasks of g.
func New(g *agent.Global, n *fetch.Network) *Request {
	return &Request{global: g, network: n, response: &network.Response{}}
}

// State returns how far the request has come.
func (x *Request) State() State { return x.state }

// HasPendingActivity reports whether the request is under way.
//
// https://xhr.spec.whatwg.org/#garbage-collection
func (x *Request) HasPendingActivity() bool { return x.transfer != nil }

// Reaches visits the upload object.
func (x *Request) Reaches(visit func(dom.Target)) { visit(&x.Upload) }

// Open readies the request for an absolute URL, and ends one that is under way.
//
// https://xhr.spec.whatwg.org/#the-open()-method
func (x *Request) Open(method, url string, async bool) error {
	if x.global.Discarded() {
		return dom.Errorf("InvalidStateError", "the document is not active")
	}
	method, err := fetch.NormalizeMethod(method)
	switch {
	case errors.Is(err, fetch.ErrMethodForbidden):
		return dom.Errorf("SecurityError", "%v", err)
	case err != nil:
		return dom.Errorf("SyntaxError", "%v", err)
	case !async && x.global.Window != nil && (x.timeout > 0 || x.responseType != ""):
		return errSynchronous()
	}
	x.stop()
	x.request = network.Request{Method: method, URL: url}
	x.synchronous = !async
	x.response = &network.Response{}
	if x.state != Opened {
		x.enter(Opened)
	}
	return nil
}

func errSynchronous() error {
	return dom.Errorf("InvalidAccessError", "a window's synchronous request cannot have a timeout or a responseType")
}

func (x *Request) blocksWindow() bool { return x.synchronous && x.global.Window != nil }

func (x *Request) checkUnsent() error {
	if x.state != Opened || x.transfer != nil {
		return dom.Errorf("InvalidStateError", "the request must be open and not yet sent")
	}
	return nil
}

func (x *Request) checkNotLoading() error {
	if x.state >= Loading {
		return dom.Errorf("InvalidStateError", "the response has begun to load")
	}
	return nil
}

// SetHeader only checks a header, since no file reads one.
//
// https://xhr.spec.whatwg.org/#the-setrequestheader()-method
func (x *Request) SetHeader(name, value string) error {
	if err := x.checkUnsent(); err != nil {
		return err
	}
	if err := new(fetch.Headers).Set(name, value); err != nil {
		return dom.Errorf("SyntaxError", "%v", err)
	}
	return nil
}

// Timeout returns how long the request may take, or 0.
func (x *Request) Timeout() time.Duration { return x.timeout }

// SetTimeout counts from when the request was sent, even if that is in the past.
//
// https://xhr.spec.whatwg.org/#the-timeout-attribute
func (x *Request) SetTimeout(timeout time.Duration) error {
	if x.blocksWindow() {
		return errSynchronous()
	}
	x.timeout = timeout
	if x.transfer != nil {
		x.startTimer()
	}
	return nil
}

func (x *Request) startTimer() {
	t := x.transfer
	t.cancelTimer()
	if x.timeout == 0 {
		return
	}
	at := max(eventloop.Add(t.started, x.timeout), x.global.Loop.Now())
	task := tasksources.Task{Name: "XMLHttpRequest timeout", Cancelled: &t.over, Run: func() { x.fail("timeout") }}
	t.cancelTimer = x.global.QueueAt(at, tasksources.Networking, task)
}

// Send starts the request. body may be nil.
//
// https://xhr.spec.whatwg.org/#the-send()-method
func (x *Request) Send(body *fetch.Content) error {
	if err := x.checkUnsent(); err != nil {
		return err
	}
	if x.synchronous {
		return x.sendAndWait()
	}
	t := &transfer{started: x.global.Loop.Now(), cancelTimer: func() {}}
	t.uploading = body != nil && x.request.Method != "GET" && x.request.Method != "HEAD"
	var size int
	if t.uploading {
		size = len(body.Data)
	}
	x.transfer = t
	t.cancelFetch = x.network.Fetch(x.global, x.request, func(response *network.Response) { x.receive(response, size) })
	x.startTimer()
	x.fire(x, "loadstart", 0, 0)
	if t.uploading && !t.over {
		x.fire(&x.Upload, "loadstart", 0, size)
	}
	return nil
}

func (x *Request) sendAndWait() error {
	response := x.network.Wait(x.global, x.request, fetch.Options{})
	if response.Err != nil {
		x.state = Done
		return dom.Errorf("NetworkError", "Failed to load %s", x.request.URL)
	}
	x.response = response
	x.succeed()
	return nil
}

func (x *Request) receive(response *network.Response, uploaded int) {
	if response.Err != nil {
		x.fail("error")
		return
	}
	t := x.transfer
	if t.uploading {
		t.uploading = false
		for _, eventType := range []string{"progress", "load", "loadend"} {
			x.fire(&x.Upload, eventType, uploaded, uploaded)
		}
	}
	// Any of the listeners may abort the request, or open another.
	if !t.over {
		x.response = response
		x.enter(HeadersReceived)
	}
	size := len(x.body())
	if !t.over && size > 0 {
		x.enter(Loading)
	}
	if !t.over && size > 0 {
		x.fire(x, "progress", size, size)
	}
	if !t.over {
		x.succeed()
	}
}

// https://xhr.spec.whatwg.org/#handle-response-end-of-body
func (x *Request) succeed() {
	size := len(x.body())
	x.stop()
	x.enter(Done)
	x.fire(x, "load", size, size)
	x.fire(x, "loadend", size, size)
}

// https://xhr.spec.whatwg.org/#request-error-steps
func (x *Request) fail(eventType string) {
	uploading := x.transfer.uploading
	x.stop()
	x.response = &network.Response{}
	x.enter(Done)
	if uploading {
		x.fire(&x.Upload, eventType, 0, 0)
		x.fire(&x.Upload, "loadend", 0, 0)
	}
	x.fire(x, eventType, 0, 0)
	x.fire(x, "loadend", 0, 0)
}

// Abort ends the request, and forgets its response.
//
// https://xhr.spec.whatwg.org/#the-abort()-method
func (x *Request) Abort() {
	if x.transfer != nil {
		x.fail("abort")
	}
	if x.state == Done {
		x.state = Unsent
		x.response = &network.Response{}
	}
}

func (x *Request) stop() {
	if t := x.transfer; t != nil {
		x.transfer = nil
		t.over = true
		t.cancelFetch()
		t.cancelTimer()
	}
}

func (x *Request) enter(state State) {
	x.state = state
	x.global.Fire(x, &dom.Event{Type: "readystatechange"})
}

func (x *Request) fire(target dom.Target, eventType string, loaded, total int) {
	x.global.Fire(target, fetch.ProgressEvent(eventType, loaded, total))
}
