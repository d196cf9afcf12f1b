package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Reader is a ReadableStreamDefaultReader, or a ReadableStreamBYOBReader, which reads into its caller's buffers.
//
// https://streams.spec.whatwg.org/#generic-reader-mixin
type Reader struct {
	ecma.Object

	byob     bool
	stream   ecma.Slot[*Readable]
	closed   ecma.Slot[promise]
	requests ecma.Queue[value] // each a promise, or a holder that is a readRequest
}

// A readRequest is a read that waits. Only a read into a buffer closes with a chunk.
//
// https://streams.spec.whatwg.org/#read-request
type readRequest interface {
	chunkSteps(chunk value)
	closeSteps(chunk value)
	errorSteps(reason value)
}

// A promisedRead is a script's read request.
type promisedRead struct{ promise promise }

func (r promisedRead) chunkSteps(chunk value) { r.promise.Resolve(ecma.Result{Value: chunk}) }
func (r promisedRead) closeSteps(chunk value) {
	r.promise.Resolve(ecma.Result{Value: chunk, Done: true})
}
func (r promisedRead) errorSteps(reason value) { r.promise.Reject(reason) }

var errReaderReleased = errors.New("the reader has been released")

// GetReader locks the stream to a new reader.
//
// https://streams.spec.whatwg.org/#rs-get-reader
func (s *Readable) GetReader(byob bool) (*Reader, error) {
	if s.Locked() {
		return nil, errReadableLocked
	}
	if _, ofBytes := s.controller.(*ByteController); byob && !ofBytes {
		return nil, errors.New("only a byte stream can be read into a buffer")
	}
	return s.acquire(byob), nil
}

// https://streams.spec.whatwg.org/#readable-stream-reader-generic-initialize
func (s *Readable) acquire(byob bool) *Reader {
	r := &Reader{byob: byob}
	s.Realm.Adopt(r)
	r.stream.Set(r, s)
	s.reader.Set(s, r)
	r.closed.Set(r, s.Realm.NewPromise())
	switch s.state {
	case closed:
		r.Closed().Resolve(nil)
	case errored:
		rejectQuietly(r, &r.closed, s.storedError.Get())
	default:
	}
	return r
}

// BYOB reports whether the reader reads into its caller's buffers.
func (r *Reader) BYOB() bool { return r.byob }

// Closed returns a promise that settles when the stream closes or fails, or the reader is released.
func (r *Reader) Closed() ecma.Promise { return r.closed.Get() }

// Cancel is [Readable.Cancel] for the holder of the lock.
//
// https://streams.spec.whatwg.org/#generic-reader-cancel
func (r *Reader) Cancel(reason ecma.Value) ecma.Promise {
	if !r.stream.Filled() {
		return ecma.Rejected(r.Realm, errReaderReleased)
	}
	return r.stream.Get().cancel(reason)
}

// Read returns a promise for an [ecma.Result] with the next chunk.
//
// https://streams.spec.whatwg.org/#default-reader-read
func (r *Reader) Read() ecma.Promise {
	if !r.stream.Filled() {
		return ecma.Rejected(r.Realm, errReaderReleased)
	}
	p := r.Realm.NewPromise()
	r.read(promisedRead{p})
	return p
}

// https://streams.spec.whatwg.org/#readable-stream-default-reader-read
func (r *Reader) read(request readRequest) {
	s := r.stream.Get()
	s.disturbed = true
	switch s.state {
	case closed:
		request.closeSteps(nil)
	case errored:
		request.errorSteps(s.storedError.Get())
	default:
		s.controller.pullSteps(request)
	}
}

// ReadInto returns a promise for an [ecma.Result] with the memory of view, once that has at least so many elements.
//
// https://streams.spec.whatwg.org/#byob-reader-read
func (r *Reader) ReadInto(view ecma.View, atLeast int) ecma.Promise {
	p := r.Realm.NewPromise()
	switch {
	case len(view.Bytes(r.Realm)) == 0:
		p.Reject(errEmptyView)
	case atLeast == 0:
		p.Reject(errors.New("min cannot be 0"))
	case atLeast > view.Length/view.Type.ElementSize():
		p.Reject(ecma.RangeError("min is more than the view can hold"))
	case !r.stream.Filled():
		p.Reject(errReaderReleased)
	default:
		r.readInto(view, atLeast, promisedRead{p})
	}
	return p
}

// https://streams.spec.whatwg.org/#readable-stream-byob-reader-read
func (r *Reader) readInto(view ecma.View, atLeast int, request readRequest) {
	s := r.stream.Get()
	s.disturbed = true
	if s.state == errored {
		request.errorSteps(s.storedError.Get())
		return
	}
	s.controller.(*ByteController).pullInto(view, atLeast, request)
}

// Release unlocks the stream, and fails the reads that are waiting.
//
// https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaultreaderrelease
func (r *Reader) Release() {
	s := r.stream.Take()
	if s == nil {
		return
	}
	reason := r.Realm.Realize(errReaderReleased)
	rejectQuietly(r, &r.closed, reason)
	s.controller.releaseSteps()
	s.reader.Clear()
	r.failRequests(reason)
}

// https://streams.spec.whatwg.org/#readable-stream-add-read-request
func (r *Reader) addRequest(request readRequest) {
	if read, ok := request.(promisedRead); ok {
		r.requests.Push(r, read.promise)
	} else {
		r.requests.Push(r, request)
	}
}

func (r *Reader) nextRequest() readRequest {
	request := r.requests.Shift()
	if p, ok := request.(promise); ok {
		return promisedRead{p}
	}
	return request.(readRequest)
}

func (r *Reader) takeRequests() (all []readRequest) {
	for r.requests.Len() > 0 {
		all = append(all, r.nextRequest())
	}
	return all
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaultreadererrorreadrequests
func (r *Reader) failRequests(reason value) {
	for _, request := range r.takeRequests() {
		request.errorSteps(reason)
	}
}
