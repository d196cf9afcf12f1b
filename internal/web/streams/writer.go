package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Writer is a WritableStreamDefaultWriter.
//
// https://streams.spec.whatwg.org/#default-writer-class
type Writer struct {
	ecma.Object

	stream        ecma.Slot[*Writable]
	ready, closed ecma.Slot[promise]
}

var errWriterReleased = errors.New("the writer has been released")

// GetWriter locks the stream to a new writer.
//
// https://streams.spec.whatwg.org/#ws-get-writer
func (s *Writable) GetWriter() (*Writer, error) {
	if s.Locked() {
		return nil, errWritableLocked
	}
	return s.acquire(), nil
}

// https://streams.spec.whatwg.org/#set-up-writable-stream-default-writer
func (s *Writable) acquire() *Writer {
	w := &Writer{}
	s.Realm.Adopt(w)
	w.stream.Set(w, s)
	s.writer.Set(s, w)
	w.ready.Set(w, s.Realm.NewPromise())
	w.closed.Set(w, s.Realm.NewPromise())
	switch {
	case s.state == erroring || s.state == errored:
		rejectQuietly(w, &w.ready, s.storedError.Get())
	case !s.accepting() || !s.backpressure:
		w.Ready().Resolve(nil)
	}
	switch s.state {
	case closed:
		w.Closed().Resolve(nil)
	case errored:
		rejectQuietly(w, &w.closed, s.storedError.Get())
	default:
	}
	return w
}

// Ready returns a promise that is pending while the queue is full.
func (w *Writer) Ready() ecma.Promise { return w.ready.Get() }

// Closed returns a promise that settles when the stream closes or fails, or the writer is released.
func (w *Writer) Closed() ecma.Promise { return w.closed.Get() }

// DesiredSize returns how much the queue lacks, and false if the stream is failing or has failed.
//
// https://streams.spec.whatwg.org/#writable-stream-default-writer-get-desired-size
func (w *Writer) DesiredSize() (size float64, known bool, err error) {
	switch s := w.stream.Get(); {
	case s == nil:
		return 0, false, errWriterReleased
	case s.state == open:
		return s.controller.desiredSize(), true, nil
	default:
		return 0, s.state == closed, nil
	}
}

// Abort is [Writable.Abort] for the holder of the lock.
func (w *Writer) Abort(reason ecma.Value) ecma.Promise {
	if !w.stream.Filled() {
		return ecma.Rejected(w.Realm, errWriterReleased)
	}
	return w.stream.Get().abort(reason)
}

// Close is [Writable.Close] for the holder of the lock.
func (w *Writer) Close() ecma.Promise {
	if !w.stream.Filled() {
		return ecma.Rejected(w.Realm, errWriterReleased)
	}
	return w.stream.Get().close()
}

// https://streams.spec.whatwg.org/#writable-stream-default-writer-close-with-error-propagation
func (w *Writer) closeOrPropagate() promise {
	switch s := w.stream.Get(); {
	case s.closing() || s.state == closed:
		return w.Realm.Resolved(nil)
	case s.state == errored:
		return ecma.Rejected(w.Realm, s.storedError.Get())
	default:
		return s.close()
	}
}

// Write queues a chunk, and returns a promise that settles when the sink has dealt with it.
//
// https://streams.spec.whatwg.org/#writable-stream-default-writer-write
func (w *Writer) Write(chunk ecma.Value) ecma.Promise {
	s := w.stream.Get()
	if s == nil {
		return ecma.Rejected(w.Realm, errWriterReleased)
	}
	size := s.controller.measure(chunk)
	p := w.Realm.NewPromise()
	switch {
	case !w.stream.Filled(): // the strategy is a script
		p.Reject(errWriterReleased)
	case s.state == errored:
		p.Reject(s.storedError.Get())
	case s.closing() || s.state == closed:
		p.Reject(errClosing)
	case s.state == erroring:
		p.Reject(s.storedError.Get())
	default:
		s.writeRequests.Push(s, p)
		s.controller.write(chunk, size)
	}
	return p
}

// Release unlocks the stream.
//
// https://streams.spec.whatwg.org/#writable-stream-default-writer-release
func (w *Writer) Release() {
	if s := w.stream.Take(); s != nil {
		reason := w.Realm.Realize(errWriterReleased)
		rejectQuietly(w, &w.ready, reason)
		rejectQuietly(w, &w.closed, reason)
		s.writer.Clear()
	}
}
