package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Writable is a WritableStream.
//
// https://streams.spec.whatwg.org/#ws-class
type Writable struct {
	ecma.Object

	controller   *WritableController
	writer       ecma.Slot[*Writer]
	state        state
	storedError  ecma.Slot[value]
	backpressure bool
	ending       ending

	writeRequests                              ecma.Queue[promise]
	closeRequest, inFlightWrite, inFlightClose ecma.Slot[promise]
	pendingAbort                               *abortRequest
}

// https://streams.spec.whatwg.org/#pending-abort-request
type abortRequest struct {
	promise            ecma.Slot[promise]
	wasAlreadyErroring bool // if not, the reason is the stream's stored error
}

var (
	errWritableLocked = errors.New("the stream is locked to a writer")
	errClosing        = errors.New("the stream is closing, has closed or has failed")
)

// Locked reports whether the stream has a writer.
func (s *Writable) Locked() bool { return s.writer.Filled() }

// Abort makes the stream fail, and drops what has yet to be written.
//
// https://streams.spec.whatwg.org/#ws-abort
func (s *Writable) Abort(reason ecma.Value) ecma.Promise {
	if s.Locked() {
		return ecma.Rejected(s.Realm, errWritableLocked)
	}
	return s.abort(reason)
}

// Close closes the stream, once all has been written.
//
// https://streams.spec.whatwg.org/#ws-close
func (s *Writable) Close() ecma.Promise {
	if s.Locked() {
		return ecma.Rejected(s.Realm, errWritableLocked)
	}
	return s.close()
}

func (s *Writable) over() bool { return s.state == closed || s.state == errored }

// https://streams.spec.whatwg.org/#writable-stream-close-queued-or-in-flight
func (s *Writable) closing() bool { return s.closeRequest.Filled() || s.inFlightClose.Filled() }

// accepting reports whether a chunk that is written now would be queued.
func (s *Writable) accepting() bool { return s.state == open && !s.closing() }

// https://streams.spec.whatwg.org/#writable-stream-abort
func (s *Writable) abort(reason value) promise {
	if signal := s.controller.OnAbort; signal != nil && !s.over() {
		signal(reason)
	}
	if s.over() { // perhaps through a listener of the signal
		return s.Realm.Resolved(nil)
	}
	if s.pendingAbort != nil {
		return s.pendingAbort.promise.Get()
	}
	p := s.Realm.NewPromise()
	s.pendingAbort = &abortRequest{wasAlreadyErroring: s.state == erroring}
	s.pendingAbort.promise.Set(s, p)
	if s.state == open {
		s.startErroring(reason)
	}
	return p
}

// https://streams.spec.whatwg.org/#writable-stream-close
func (s *Writable) close() promise {
	if s.over() || s.closing() {
		return ecma.Rejected(s.Realm, errClosing)
	}
	p := s.Realm.NewPromise()
	s.closeRequest.Set(s, p)
	if w := s.writer.Get(); w != nil && s.backpressure && s.state == open {
		w.Ready().Resolve(nil)
	}
	s.controller.advance()
	return p
}

// https://streams.spec.whatwg.org/#writable-stream-deal-with-rejection
func (s *Writable) dealWithRejection(reason value) {
	if s.state == open {
		s.startErroring(reason)
	} else {
		s.finishErroring()
	}
}

// https://streams.spec.whatwg.org/#writable-stream-start-erroring
func (s *Writable) startErroring(reason value) {
	s.state = erroring
	s.storedError.Set(s, reason)
	if w := s.writer.Get(); w != nil {
		rejectQuietly(w, &w.ready, s.storedError.Get())
	}
	if !s.inFlightWrite.Filled() && !s.inFlightClose.Filled() && s.controller.started {
		s.finishErroring()
	}
}

// https://streams.spec.whatwg.org/#writable-stream-finish-erroring
func (s *Writable) finishErroring() {
	s.state = errored
	s.controller.queue.reset()
	reason := s.storedError.Get()
	for _, request := range s.writeRequests.TakeAll() {
		request.Reject(reason)
	}
	abort := s.pendingAbort
	s.pendingAbort = nil
	switch {
	case abort == nil:
		s.rejectCloseAndClosed()
	case abort.wasAlreadyErroring:
		abort.promise.Take().Reject(reason)
		s.rejectCloseAndClosed()
	default:
		ecma.Upon(s.controller.abortSteps(reason), s, func() {
			abort.promise.Take().Resolve(nil)
			s.rejectCloseAndClosed()
		}, func(reason value) {
			abort.promise.Take().Reject(reason)
			s.rejectCloseAndClosed()
		})
	}
}

// https://streams.spec.whatwg.org/#writable-stream-reject-close-and-closed-promise-if-needed
func (s *Writable) rejectCloseAndClosed() {
	if request := s.closeRequest.Take(); request != nil {
		request.Reject(s.storedError.Get())
	}
	s.ending.settle(errored, s.storedError.Get())
	if w := s.writer.Get(); w != nil && w.Closed().Pending() {
		rejectQuietly(w, &w.closed, s.storedError.Get())
	}
}

// https://streams.spec.whatwg.org/#writable-stream-finish-in-flight-close
func (s *Writable) finishClose() {
	s.inFlightClose.Take().Resolve(nil)
	s.storedError.Clear()
	if abort := s.pendingAbort; abort != nil {
		s.pendingAbort = nil
		abort.promise.Take().Resolve(nil)
	}
	s.state = closed
	if w := s.writer.Get(); w != nil {
		w.Closed().Resolve(nil)
	}
	s.ending.settle(closed, nil)
}

// https://streams.spec.whatwg.org/#writable-stream-finish-in-flight-close-with-error
func (s *Writable) failClose(reason value) {
	s.inFlightClose.Take().Reject(reason)
	if abort := s.pendingAbort; abort != nil {
		s.pendingAbort = nil
		abort.promise.Take().Reject(reason)
	}
	s.dealWithRejection(reason)
}

// https://streams.spec.whatwg.org/#writable-stream-update-backpressure
func (s *Writable) updateBackpressure() {
	if !s.accepting() {
		return
	}
	backpressure := s.controller.desiredSize() <= 0
	switch w := s.writer.Get(); {
	case w == nil || backpressure == s.backpressure:
	case backpressure:
		w.ready.Set(w, s.Realm.NewPromise())
	default:
		w.Ready().Resolve(nil)
	}
	s.backpressure = backpressure
}
