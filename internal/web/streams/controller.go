package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// A Controller is a ReadableStreamDefaultController.
//
// https://streams.spec.whatwg.org/#rs-default-controller-class
type Controller struct {
	puller[*Controller]

	queue         sizedQueue
	strategy      Strategy
	strategyOwner ecma.Slot[value]
}

// NewReadable returns a stream of any values. The error is that of the strategy or of the source's start.
//
// https://streams.spec.whatwg.org/#create-readable-stream
func NewReadable(realm ecma.Realm, source Source[*Controller], strategy Strategy) (*Readable, error) {
	if err := strategy.Validate(); err != nil {
		return nil, err
	}
	c := &Controller{strategy: strategy}
	c.setUp(realm, c, source, strategy.HighWaterMark)
	c.strategyOwner.Set(c, strategy.Owner)
	return c.stream, c.start()
}

// newController is [NewReadable] for a source and a strategy that cannot fail.
func newController(realm ecma.Realm, source Source[*Controller], strategy Strategy) *Controller {
	s, _ := NewReadable(realm, source, strategy)
	return s.controller.(*Controller)
}

func (c *Controller) queued() float64 { return c.queue.total }

// Close closes the stream, once its queue has been read.
//
// https://streams.spec.whatwg.org/#readable-stream-default-controller-close
func (c *Controller) Close() error {
	if !c.accepting() {
		return errNotAccepting
	}
	c.closeRequested = true
	if c.queue.len() == 0 {
		c.clearAlgorithms()
		c.stream.close()
	}
	return nil
}

// Enqueue gives a chunk to the first read that waits, or else queues it.
//
// https://streams.spec.whatwg.org/#readable-stream-default-controller-enqueue
func (c *Controller) Enqueue(chunk ecma.Value) error {
	if !c.accepting() {
		return errNotAccepting
	}
	if c.stream.waiting(false) > 0 {
		c.stream.reader.Get().nextRequest().chunkSteps(chunk)
	} else if err := c.push(chunk); err != nil {
		reason := c.Realm.Realize(err)
		c.Error(reason)
		return ecma.Thrown{Value: reason}
	}
	c.pullIfNeeded()
	return nil
}

func (c *Controller) push(chunk value) error {
	size, err := c.strategy.measure(chunk)
	if err != nil {
		return err
	}
	return c.queue.push(c, chunk, size)
}

// Error makes the stream fail, unless it is over.
//
// https://streams.spec.whatwg.org/#readable-stream-default-controller-error
func (c *Controller) Error(reason ecma.Value) {
	if c.stream.state == open {
		c.queue.reset()
		c.clearAlgorithms()
		c.stream.fail(reason)
	}
}

func (c *Controller) clearAlgorithms() {
	c.clearSource()
	c.strategy = Strategy{}
	c.strategyOwner.Clear()
}

// https://streams.spec.whatwg.org/#rs-default-controller-private-cancel
func (c *Controller) cancelSteps(reason value) promise {
	c.queue.reset()
	defer c.clearAlgorithms()
	return perform(c.Realm, c.source.Cancel, reason)
}

// https://streams.spec.whatwg.org/#rs-default-controller-private-pull
func (c *Controller) pullSteps(request readRequest) {
	if c.queue.len() == 0 {
		c.stream.reader.Get().addRequest(request)
		c.pullIfNeeded()
		return
	}
	chunk := c.queue.shift()
	if c.closeRequested && c.queue.len() == 0 {
		c.clearAlgorithms()
		c.stream.close()
	} else {
		c.pullIfNeeded()
	}
	request.chunkSteps(chunk)
}

func (*Controller) releaseSteps() {}
