package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// A Sink is where a writable stream puts its chunks. Any field may be nil.
//
// https://streams.spec.whatwg.org/#underlying-sink-api
type Sink struct {
	Start func(*WritableController) (ecma.Value, error)
	Write func(chunk ecma.Value) ecma.Promise
	Close func(*WritableController) ecma.Promise
	Abort func(reason ecma.Value) ecma.Promise
	// Owner is kept for as long as the functions may be called.
	Owner ecma.Value
}

// A WritableController is a WritableStreamDefaultController.
//
// https://streams.spec.whatwg.org/#ws-default-controller-class
type WritableController struct {
	ecma.Object
	// OnAbort, if set, is told at once when the stream is aborted, even in the middle of a write.
	OnAbort func(reason ecma.Value)

	stream   *Writable
	sink     Sink
	strategy Strategy
	owners   ecma.Queue[value]
	// The standard also queues a mark for the close. Nothing can follow that, so the stream's request stands for it.
	queue   sizedQueue
	started bool
}

// NewWritable returns a stream. The error is that of the strategy or of the sink's start.
//
// https://streams.spec.whatwg.org/#set-up-writable-stream-default-controller
func NewWritable(realm ecma.Realm, sink Sink, strategy Strategy) (*Writable, error) {
	if err := strategy.Validate(); err != nil {
		return nil, err
	}
	s := &Writable{}
	c := &WritableController{stream: s, sink: sink, strategy: strategy}
	s.controller = c
	realm.Adopt(s)
	realm.Adopt(c)
	s.Keep(c)
	c.Keep(s)
	c.owners.Push(c, sink.Owner)
	c.owners.Push(c, strategy.Owner)
	s.updateBackpressure()
	started, err := start(realm, sink.Start, c)
	if err != nil {
		return nil, err
	}
	ecma.Upon(started, c, func() {
		c.started = true
		c.advance()
	}, func(reason value) {
		c.started = true
		s.dealWithRejection(reason)
	})
	return s, nil
}

// Error makes the stream fail, unless it is over or failing already.
//
// https://streams.spec.whatwg.org/#writable-stream-default-controller-error-if-needed
func (c *WritableController) Error(reason ecma.Value) {
	if c.stream.state == open {
		c.clearAlgorithms()
		c.stream.startErroring(reason)
	}
}

func (c *WritableController) desiredSize() float64 { return c.strategy.HighWaterMark - c.queue.total }

// https://streams.spec.whatwg.org/#writable-stream-default-controller-clear-algorithms
func (c *WritableController) clearAlgorithms() {
	c.sink = Sink{}
	c.strategy = Strategy{HighWaterMark: c.strategy.HighWaterMark}
	c.owners.TakeAll()
}

// https://streams.spec.whatwg.org/#ws-default-controller-private-abort
func (c *WritableController) abortSteps(reason value) promise {
	defer c.clearAlgorithms()
	return perform(c.Realm, c.sink.Abort, reason)
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-get-chunk-size
func (c *WritableController) measure(chunk value) float64 {
	size, err := c.strategy.measure(chunk)
	if err != nil {
		c.Error(err)
		return 1
	}
	return size
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-write
func (c *WritableController) write(chunk value, size float64) {
	if err := c.queue.push(c, chunk, size); err != nil {
		c.Error(err)
		return
	}
	c.stream.updateBackpressure()
	c.advance()
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-advance-queue-if-needed
func (c *WritableController) advance() {
	switch s := c.stream; {
	case !c.started || s.inFlightWrite.Filled() || s.over():
	case s.state == erroring:
		s.finishErroring()
	case c.queue.len() > 0:
		c.processWrite()
	case s.closeRequest.Filled():
		c.processClose()
	}
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-process-close
func (c *WritableController) processClose() {
	s := c.stream
	s.inFlightClose.Set(s, s.closeRequest.Take())
	done := perform(c.Realm, c.sink.Close, c)
	c.clearAlgorithms()
	ecma.Upon(done, c, s.finishClose, s.failClose)
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-process-write
func (c *WritableController) processWrite() {
	s := c.stream
	s.inFlightWrite.Set(s, s.writeRequests.Shift())
	ecma.Upon(perform(c.Realm, c.sink.Write, c.queue.chunks.First()), c, func() {
		s.inFlightWrite.Take().Resolve(nil)
		c.queue.shift()
		s.updateBackpressure()
		c.advance()
	}, func(reason value) {
		if s.state == open {
			c.clearAlgorithms()
		}
		s.inFlightWrite.Take().Reject(reason)
		s.dealWithRejection(reason)
	})
}
