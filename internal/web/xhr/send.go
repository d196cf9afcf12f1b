package xhr

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

const (
	progressInterval = 50 * time.Millisecond  // the least time between two progress events
	uploadInterval   = 100 * time.Millisecond // how often Chromium looks at an upload while no answer has come
)

// A transfer is one sending of a request.
type transfer struct {
	started   time.Duration
	uploading bool // there is a body, and the upload object has listeners
	sent      int
	total     int           // the length of the response, or 0
	reported  int           // how much of it the last progress event told of
	quiet     time.Duration // until when the next must wait
	deferred  bool          // one is waiting
	over      bool

	cancelFetch, cancelTimeout func()
	cancelProgress             func() // of the upload, and then of the response
}

// Send starts the request. body may be nil. isText says that it was a string or a document, and so is in UTF-8.
//
// https://xhr.spec.whatwg.org/#the-send()-method
func (x *Request) Send(body *fetch.Content, isText bool) error {
	if err := x.checkUnsent(); err != nil {
		return err
	}
	if x.method == "GET" || x.method == "HEAD" {
		body = nil
	}
	request := x.request(body, isText)
	options := fetch.Options{Origin: x.origin, CORS: true, Initiator: fetch.Initiator{Type: "xmlhttprequest"}}
	if !x.withCredentials {
		options.Credentials = "same-origin"
	}
	if x.synchronous {
		return x.sendAndWait(request, options)
	}
	t := &transfer{started: x.global.Loop.Now(), sent: len(request.Body)}
	t.uploading = body != nil && x.Upload.hasListeners()
	t.cancelTimeout = func() {}
	t.cancelProgress = func() {}
	t.cancelFetch = x.network.Open(x.global, request, options, x.receiveHead)
	x.transfer = t
	x.startTimer()
	if t.uploading {
		task := tasksources.Task{Name: "XMLHttpRequest upload", Cancelled: &t.over, Run: x.endUpload}
		at := eventloop.Add(t.started, max(x.network.Latency, uploadInterval))
		t.cancelProgress = x.global.QueueAt(at, tasksources.Networking, task)
	}
	x.fire(x, "loadstart", 0, 0)
	if t.uploading && !t.over {
		x.fire(&x.Upload, "loadstart", 0, t.sent)
	}
	return nil
}

var charsetParameter = lazy.Regexp(`(?i)(;\s*charset=)("[^"]*"|[^;]*)`)

func (x *Request) request(body *fetch.Content, isText bool) network.Request {
	request := network.Request{Method: x.method, URL: x.url, Header: fetch.HeaderOf(x.headers.Sorted())}
	if body == nil {
		return request
	}
	request.Body = body.Data
	if given := request.Header["content-type"]; given != nil && isText {
		given[0] = charsetParameter().ReplaceAllString(given[0], "${1}UTF-8")
	} else if given == nil && body.Type != "" {
		request.Header["content-type"] = []string{body.Type}
	}
	return request
}

func (u *Upload) hasListeners() bool {
	types := strings.Fields("loadstart progress abort error load timeout loadend")
	return slices.ContainsFunc(types, func(eventType string) bool { return len(u.Listeners(eventType)) > 0 })
}

func (x *Request) sendAndWait(request network.Request, options fetch.Options) error {
	started := x.global.Loop.Now()
	options.Timeout = x.timeout
	response := x.network.Wait(x.global, request, options)
	switch {
	case x.timeout > 0 && x.global.Loop.Now()-started >= x.timeout:
		x.state = Done
		return dom.Errorf("TimeoutError", "Failed to load %s", x.url)
	case response.Err != nil:
		x.state = Done
		return dom.Errorf("NetworkError", "Failed to load %s", x.url)
	}
	x.takeHead(response)
	if fetch.HasBody(x.method, response.Status) {
		x.response.Body = response.Body
	}
	x.succeed(len(x.response.Body))
	return nil
}

func (x *Request) startTimer() {
	t := x.transfer
	t.cancelTimeout()
	if x.timeout == 0 {
		return
	}
	at := max(eventloop.Add(t.started, x.timeout), x.global.Loop.Now())
	task := tasksources.Task{Name: "XMLHttpRequest timeout", Cancelled: &t.over, Run: func() { x.fail("timeout") }}
	t.cancelTimeout = x.global.QueueAt(at, tasksources.Networking, task)
}

// https://xhr.spec.whatwg.org/#the-send()-method, processRequestEndOfBody
func (x *Request) endUpload() {
	t := x.transfer
	if !t.uploading {
		return
	}
	t.uploading = false
	t.cancelProgress()
	for _, eventType := range []string{"progress", "load", "loadend"} {
		x.fire(&x.Upload, eventType, t.sent, t.sent)
	}
}

// Here and below, any listener may abort the request or open another, and the transfer is then over.
func (x *Request) receiveHead(answer *fetch.Transfer) {
	if answer.Response.Err != nil {
		x.fail("error")
		return
	}
	t := x.transfer
	x.endUpload()
	if t.over {
		return
	}
	x.takeHead(answer.Response)
	length, _ := x.responseHeaders.Get("content-length")
	t.total, _ = strconv.Atoi(length)
	t.cancelFetch = answer.Cancel
	answer.Read(fetch.Reader{Chunk: x.receiveChunk, End: x.receiveEnd, Fail: func(error) { x.fail("error") }})
	x.enter(HeadersReceived)
}

func (x *Request) receiveChunk(chunk []byte) {
	t := x.transfer
	if x.response.Body == nil {
		x.response.Body = slices.Clip(chunk)
	} else {
		x.response.Body = append(x.response.Body, chunk...)
	}
	switch {
	case len(x.response.Body) > fetch.MaxFileSize:
		x.fail("error")
	case t.deferred:
	case x.global.Loop.Now() >= t.quiet:
		x.reportProgress()
	default:
		t.deferred = true
		task := tasksources.Task{Name: "XMLHttpRequest progress", Cancelled: &t.over, Run: x.reportProgress}
		t.cancelProgress = x.global.QueueAt(t.quiet, tasksources.Networking, task)
	}
}

func (x *Request) reportProgress() {
	t := x.transfer
	t.deferred = false
	t.reported = len(x.response.Body)
	x.enter(Loading)
	if !t.over {
		x.fire(x, "progress", t.reported, t.total)
	}
	t.quiet = eventloop.Add(x.global.Loop.Now(), progressInterval)
}

// https://xhr.spec.whatwg.org/#handle-response-end-of-body
func (x *Request) receiveEnd() {
	t := x.transfer
	// BROWSERS: there is a last progress event only if it has news.
	if size := len(x.response.Body); size > t.reported {
		x.fire(x, "progress", size, t.total)
	}
	if !t.over {
		x.succeed(t.total)
	}
}

func (x *Request) succeed(total int) {
	size := len(x.response.Body)
	x.stop()
	x.enter(Done)
	x.fire(x, "load", size, total)
	x.fire(x, "loadend", size, total)
}

// https://xhr.spec.whatwg.org/#request-error-steps
func (x *Request) fail(eventType string) {
	uploading := x.transfer.uploading
	x.stop()
	x.forgetResponse()
	x.enter(Done)
	if uploading {
		x.fire(&x.Upload, eventType, 0, 0)
		x.fire(&x.Upload, "loadend", 0, 0)
	}
	x.fire(x, eventType, 0, 0)
	x.fire(x, "loadend", 0, 0)
}

func (x *Request) stop() {
	if t := x.transfer; t != nil {
		x.transfer = nil
		t.over = true
		t.cancelFetch()
		t.cancelTimeout()
		t.cancelProgress()
	}
}
