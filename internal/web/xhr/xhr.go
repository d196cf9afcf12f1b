// Package xhr is the state machine of XMLHttpRequest.
//
// Time never moves here, except that a synchronous request blocks its agent.
//
// https://xhr.spec.whatwg.org/
package xhr

import (
	"errors"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/mimetype"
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
	origin  string // the global object's

	state           State
	method, url     string
	headers         *fetch.Headers
	withCredentials bool
	synchronous     bool
	responseType    string
	override        mimetype.Type // of the response's type, if anything
	timeout         time.Duration
	transfer        *transfer         // set while the standard's "send() flag" is
	response        *network.Response // whose body is what has arrived
	responseHeaders *fetch.Headers
}

// An Upload gets the events of a request's body.
type Upload struct{ dom.EventTarget }

// HasPendingActivity is false, since its request reaches it.
func (*Upload) HasPendingActivity() bool { return false }

// New returns a request whose events are tasks of g, which has an origin.
func New(g *agent.Global, n *fetch.Network, origin string) *Request {
	x := &Request{global: g, network: n, origin: origin}
	x.forgetResponse()
	return x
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
	x.method = method
	x.url = url
	x.headers = &fetch.Headers{}
	x.synchronous = !async
	x.forgetResponse()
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

// SetHeader adds a value to a header, unless that is one which only the browser may set.
//
// https://xhr.spec.whatwg.org/#the-setrequestheader()-method
func (x *Request) SetHeader(name, value string) error {
	if err := x.checkUnsent(); err != nil {
		return err
	}
	if fetch.IsForbidden(infra.Lower(name), value) {
		return nil
	}
	if err := x.headers.Append(name, value); err != nil {
		return dom.Errorf("SyntaxError", "%v", err)
	}
	return nil
}

// WithCredentials reports whether cookies go to other origins too.
func (x *Request) WithCredentials() bool { return x.withCredentials }

// SetWithCredentials must come before the request is sent.
//
// https://xhr.spec.whatwg.org/#the-withcredentials-attribute
func (x *Request) SetWithCredentials(with bool) error {
	if x.state > Opened || x.transfer != nil {
		return dom.Errorf("InvalidStateError", "the request has been sent")
	}
	x.withCredentials = with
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

// Abort ends the request, and forgets its response.
//
// https://xhr.spec.whatwg.org/#the-abort()-method
func (x *Request) Abort() {
	if x.transfer != nil {
		x.fail("abort")
	}
	if x.state == Done {
		x.state = Unsent
		x.forgetResponse()
	}
}

func (x *Request) enter(state State) {
	x.state = state
	x.global.Fire(x, &dom.Event{Type: "readystatechange"})
}

func (x *Request) fire(target dom.Target, eventType string, loaded, total int) {
	x.global.Fire(target, fetch.ProgressEvent(eventType, loaded, total))
}
