package streams

import (
	"cmp"
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Transformer turns the chunks that are written into those that are read. Any field may be nil.
//
// https://streams.spec.whatwg.org/#transformer-api
type Transformer struct {
	Start     func(*TransformController) (ecma.Value, error)
	Transform func(chunk ecma.Value, controller *TransformController) ecma.Promise
	Flush     func(*TransformController) ecma.Promise
	// Cancel is told when either side is given up. BROWSERS: with none, the other side fails at once.
	Cancel func(reason ecma.Value) ecma.Promise
	// Owner is kept for as long as the functions may be called.
	Owner ecma.Value
}

// A Transform is a TransformStream.
//
// https://streams.spec.whatwg.org/#ts-class
type Transform struct {
	ecma.Object
	Readable *Readable
	Writable *Writable
}

// A TransformController is a TransformStreamDefaultController. It has the state that the two sides share.
//
// https://streams.spec.whatwg.org/#ts-default-controller-class
type TransformController struct {
	ecma.Object

	in          *Writable
	out         *Controller
	transformer Transformer
	owner       ecma.Slot[value]

	backpressure       bool
	backpressureChange ecma.Slot[promise]
	finish             ecma.Slot[promise] // for the transformer's cancel, which is called only once
}

// NewTransform returns a pair of streams. The error is that of a strategy or of the transformer's start.
//
// https://streams.spec.whatwg.org/#initialize-transform-stream
func NewTransform(realm ecma.Realm, transformer Transformer, writable, readable Strategy) (*Transform, error) {
	if err := cmp.Or(readable.Validate(), writable.Validate()); err != nil {
		return nil, err
	}
	c := &TransformController{transformer: transformer}
	realm.Adopt(c)
	c.owner.Set(c, transformer.Owner)
	started := realm.NewPromise()
	c.in, _ = NewWritable(realm, Sink{
		Start: func(*WritableController) (value, error) { return started, nil },
		Write: c.write,
		Close: c.close,
		Abort: c.abort,
		Owner: c,
	}, writable)
	c.out = newController(realm, Source[*Controller]{
		Start:  func(*Controller) (value, error) { return started, nil },
		Pull:   c.pull,
		Cancel: c.cancel,
		Owner:  c,
	}, readable)
	c.setBackpressure(true)

	c.Keep(c.in)
	c.Keep(c.out)
	t := Pair(c.out.stream, c.in)
	var result value
	var err error
	if transformer.Start != nil {
		result, err = transformer.Start(c)
	}
	if err != nil {
		return nil, err
	}
	started.Resolve(realm.Resolved(result)) // BROWSERS: always with a promise, which takes two more microtasks
	return t, nil
}

// Sides returns t.
func (t *Transform) Sides() *Transform { return t }

// DesiredSize is that of the readable side.
func (c *TransformController) DesiredSize() (size float64, known bool) { return c.out.DesiredSize() }

// Enqueue gives a chunk to the readable side.
//
// https://streams.spec.whatwg.org/#transform-stream-default-controller-enqueue
func (c *TransformController) Enqueue(chunk ecma.Value) error {
	if !c.out.accepting() {
		return errNotAccepting
	}
	if err := c.out.Enqueue(chunk); err != nil {
		c.failWritable(err)
		return ecma.Thrown{Value: c.out.stream.storedError.Get()}
	}
	if !c.out.shouldPull() && !c.backpressure {
		c.setBackpressure(true)
	}
	return nil
}

// Error makes both sides fail.
//
// https://streams.spec.whatwg.org/#transform-stream-error
func (c *TransformController) Error(reason ecma.Value) {
	reason = c.Realm.Realize(reason)
	c.out.Error(reason)
	c.failWritable(reason)
}

// Terminate closes the readable side, and makes the writable side fail.
//
// https://streams.spec.whatwg.org/#transform-stream-default-controller-terminate
func (c *TransformController) Terminate() {
	_ = c.out.Close() // it may be over already
	c.failWritable(errors.New("the transform stream has been terminated"))
}

// https://streams.spec.whatwg.org/#transform-stream-error-writable-and-unblock-write
func (c *TransformController) failWritable(reason value) {
	c.clearAlgorithms()
	c.in.controller.Error(reason)
	if c.backpressure {
		c.setBackpressure(false)
	}
}

func (c *TransformController) clearAlgorithms() {
	c.transformer = Transformer{}
	c.owner.Clear()
}

// https://streams.spec.whatwg.org/#transform-stream-set-backpressure
func (c *TransformController) setBackpressure(backpressure bool) {
	if change := c.backpressureChange.Get(); change != nil {
		change.Resolve(nil)
	}
	c.backpressureChange.Set(c, c.Realm.NewPromise())
	c.backpressure = backpressure
}

// https://streams.spec.whatwg.org/#transform-stream-default-source-pull
func (c *TransformController) pull(*Controller) promise {
	c.setBackpressure(false)
	return c.backpressureChange.Get()
}

// https://streams.spec.whatwg.org/#transform-stream-default-sink-write-algorithm
func (c *TransformController) write(chunk value) promise {
	if !c.backpressure {
		return c.transform(chunk)
	}
	waiting := c.Keep(chunk)
	return c.backpressureChange.Get().Then(c, func(value) (value, error) {
		chunk := ecma.Take(waiting)
		if c.in.state == erroring { // BROWSERS: the standard throws, which is quicker
			return ecma.Rejected(c.Realm, c.in.storedError.Get()), nil
		}
		return c.transform(chunk), nil
	}, nil)
}

// https://streams.spec.whatwg.org/#transform-stream-default-controller-perform-transform
func (c *TransformController) transform(chunk value) promise {
	if c.transformer.Transform != nil {
		return c.transformer.Transform(chunk, c).Then(c, nil, c.failAndRethrow)
	}
	return settled(c.Realm, c.Enqueue(chunk)).Then(c, nil, c.failAndRethrow)
}

// settled returns a promise for the outcome of steps that have run. err may be nil.
func settled(realm ecma.Realm, err error) promise {
	if err != nil {
		return ecma.Rejected(realm, err)
	}
	return realm.Resolved(nil)
}

func (c *TransformController) failAndRethrow(reason value) (value, error) {
	c.Error(reason)
	return nil, ecma.Thrown{Value: reason}
}

// https://streams.spec.whatwg.org/#transform-stream-default-sink-close-algorithm
func (c *TransformController) close(*WritableController) promise {
	if c.finish.Filled() {
		return c.finish.Get()
	}
	flush := c.transformer.Flush
	c.clearAlgorithms()
	readable := c.out.stream
	return perform(c.Realm, flush, c).Then(c, func(value) (value, error) {
		if readable.state == errored {
			return nil, ecma.Thrown{Value: readable.storedError.Get()}
		}
		_ = c.out.Close() // it may have been terminated
		return nil, nil
	}, func(reason value) (value, error) {
		c.Error(reason)
		return nil, ecma.Thrown{Value: readable.storedError.Get()}
	})
}

// https://streams.spec.whatwg.org/#transform-stream-default-sink-abort-algorithm
func (c *TransformController) abort(reason value) promise { return c.giveUp(reason, c.Error) }

// https://streams.spec.whatwg.org/#transform-stream-default-source-cancel
func (c *TransformController) cancel(reason value) promise { return c.giveUp(reason, c.failWritable) }

// giveUp tells the transformer that one side has been given up, and then makes the other fail.
func (c *TransformController) giveUp(reason value, failOther func(reason value)) promise {
	if c.finish.Filled() {
		return c.finish.Get()
	}
	cancel := c.transformer.Cancel
	if cancel == nil {
		failOther(reason)
		return c.Realm.Resolved(nil)
	}
	c.finish.Set(c, c.Realm.NewPromise())
	c.clearAlgorithms()
	kept := c.Keep(reason)
	ecma.Upon(cancel(reason), c, func() {
		failOther(ecma.Take(kept))
		c.finish.Get().Resolve(nil)
	}, func(reason value) {
		kept.Release()
		failOther(reason)
		c.finish.Get().Reject(reason)
	})
	return c.finish.Get()
}
