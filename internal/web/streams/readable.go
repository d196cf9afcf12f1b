package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Source is where a readable stream gets its chunks, through a controller of type C. Any field may be nil.
//
// https://streams.spec.whatwg.org/#underlying-source-api
type Source[C any] struct {
	Start  func(controller C) (ecma.Value, error)
	Pull   func(controller C) ecma.Promise
	Cancel func(reason ecma.Value) ecma.Promise
	// Owner is kept for as long as the functions may be called.
	Owner ecma.Value
}

// A Readable is a ReadableStream.
//
// https://streams.spec.whatwg.org/#rs-class
type Readable struct {
	ecma.Object

	controller  readableController
	reader      ecma.Slot[*Reader]
	state       state
	storedError ecma.Slot[value]
	disturbed   bool
	ending      ending
}

// https://streams.spec.whatwg.org/#rs-abstract-ops-used-by-controllers
type readableController interface {
	cancelSteps(reason value) promise
	pullSteps(readRequest)
	releaseSteps()
	Error(reason value)
}

var errReadableLocked = errors.New("the stream is locked to a reader")

// Locked reports whether the stream has a reader.
func (s *Readable) Locked() bool { return s.reader.Filled() }

// Disturbed reports whether the stream has ever been read from or cancelled.
func (s *Readable) Disturbed() bool { return s.disturbed }

// Open reports whether the stream has neither closed nor failed.
func (s *Readable) Open() bool { return s.state == open }

// Cancel tells the source that no more is wanted.
//
// https://streams.spec.whatwg.org/#rs-cancel
func (s *Readable) Cancel(reason ecma.Value) ecma.Promise {
	if s.Locked() {
		return ecma.Rejected(s.Realm, errReadableLocked)
	}
	return s.cancel(reason)
}

// Exhaust leaves the stream locked and disturbed for good, when what it stood for has gone elsewhere.
func (s *Readable) Exhaust() {
	if s.state == open {
		s.close()
	}
	if !s.Locked() {
		s.acquire(false)
	}
	s.disturbed = true
}

// https://streams.spec.whatwg.org/#readable-stream-cancel
func (s *Readable) cancel(reason value) promise {
	s.disturbed = true
	switch s.state {
	case closed:
		return s.Realm.Resolved(nil)
	case errored:
		return ecma.Rejected(s.Realm, s.storedError.Get())
	default:
	}
	s.close()
	if r := s.reader.Get(); r != nil && r.byob {
		for _, request := range r.takeRequests() {
			request.closeSteps(nil)
		}
	}
	return s.controller.cancelSteps(reason).Then(nil, func(value) (value, error) { return nil, nil }, nil)
}

// https://streams.spec.whatwg.org/#readable-stream-close
func (s *Readable) close() {
	s.state = closed
	s.ending.settle(closed, nil)
	r := s.reader.Get()
	if r == nil {
		return
	}
	r.Closed().Resolve(nil)
	if !r.byob {
		for _, request := range r.takeRequests() {
			request.closeSteps(nil)
		}
	}
}

// https://streams.spec.whatwg.org/#readable-stream-error
func (s *Readable) fail(reason value) {
	s.state = errored
	s.storedError.Set(s, reason)
	s.ending.settle(errored, s.storedError.Get())
	if r := s.reader.Get(); r != nil {
		reason = s.storedError.Get()
		rejectQuietly(r, &r.closed, reason)
		r.failRequests(reason)
	}
}

// waiting returns how many reads are waiting, if the stream has a reader of that kind.
func (s *Readable) waiting(byob bool) int {
	if r := s.reader.Get(); r != nil && r.byob == byob {
		return r.requests.Len()
	}
	return 0
}

// A puller is what both kinds of controller have: the source, and the rule for when to ask it for more.
type puller[C any] struct {
	ecma.Object

	stream        *Readable
	self          C
	source        Source[C]
	sourceOwner   ecma.Slot[value]
	highWaterMark float64

	started, pulling, pullAgain, closeRequested bool
}

// A pulled is a controller as its puller sees it.
type pulled interface {
	ecma.Holder
	readableController
	Error(reason value)
	queued() float64
}

// https://streams.spec.whatwg.org/#set-up-readable-stream-default-controller
func (p *puller[C]) setUp(realm ecma.Realm, self C, source Source[C], highWaterMark float64) {
	p.self = self
	p.source = source
	p.highWaterMark = highWaterMark
	p.stream = &Readable{controller: p.controller()}
	realm.Adopt(p.stream)
	realm.Adopt(p.controller())
	p.stream.Keep(p)
	p.Keep(p.stream)
	p.sourceOwner.Set(p, source.Owner)
}

func (p *puller[C]) controller() pulled { return any(p.self).(pulled) }

func (p *puller[C]) start() error {
	started, err := start(p.Realm, p.source.Start, p.self)
	if err != nil {
		return err
	}
	ecma.Upon(started, p, func() {
		p.started = true
		p.pullIfNeeded()
	}, p.controller().Error)
	return nil
}

// SkipStart lets a new stream pull at once, where it would wait a microtask for its source to start.
func (p *puller[C]) SkipStart() { p.started = true }

// Stream returns the stream that is controlled.
func (p *puller[C]) Stream() *Readable { return p.stream }

// DesiredSize returns how much the queue lacks, and false if the stream has failed.
//
// https://streams.spec.whatwg.org/#readable-stream-default-controller-get-desired-size
func (p *puller[C]) DesiredSize() (size float64, known bool) {
	if p.stream.state != open {
		return 0, p.stream.state == closed
	}
	return p.highWaterMark - p.controller().queued(), true
}

// https://streams.spec.whatwg.org/#readable-stream-default-controller-can-close-or-enqueue
func (p *puller[C]) accepting() bool { return !p.closeRequested && p.stream.state == open }

var errNotAccepting = errors.New("the stream is closing, has closed or has failed")

// https://streams.spec.whatwg.org/#readable-stream-default-controller-should-call-pull
func (p *puller[C]) shouldPull() bool {
	if !p.accepting() || !p.started {
		return false
	}
	size, _ := p.DesiredSize()
	return size > 0 || p.stream.waiting(false) > 0 || p.stream.waiting(true) > 0
}

// https://streams.spec.whatwg.org/#readable-stream-default-controller-call-pull-if-needed
func (p *puller[C]) pullIfNeeded() {
	switch {
	case !p.shouldPull():
	case p.pulling:
		p.pullAgain = true
	default:
		p.pulling = true
		ecma.Upon(perform(p.Realm, p.source.Pull, p.self), p, p.pulled, p.controller().Error)
	}
}

func (p *puller[C]) pulled() {
	p.pulling = false
	if p.pullAgain {
		p.pullAgain = false
		p.pullIfNeeded()
	}
}

// https://streams.spec.whatwg.org/#readable-stream-default-controller-clear-algorithms
func (p *puller[C]) clearSource() {
	p.source = Source[C]{}
	p.sourceOwner.Clear()
}
