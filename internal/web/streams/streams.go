// Package streams has readable, writable and transform streams, with piping and teeing.
//
// Time never moves here, and no task is queued. All steps are calls or promise reactions, so what a page sees of a
// stream is an order of microtasks. Where the standard leaves that order open, or Chromium departs from it, the order
// is Chromium's.
//
// https://streams.spec.whatwg.org/
package streams

import (
	"math"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

type (
	value   = ecma.Value
	promise = ecma.Promise
)

type state uint8

const (
	open state = iota // "readable" or "writable"
	closed
	erroring // only of a writable stream
	errored
)

// A Strategy says how much a stream wants to have queued.
//
// https://streams.spec.whatwg.org/#qs-api
type Strategy struct {
	HighWaterMark float64
	// Size measures a chunk. If it is nil, each counts as 1.
	Size func(chunk ecma.Value) (float64, error)
	// Owner is kept for as long as Size may be called.
	Owner ecma.Value
}

// Validate returns an error if no stream can have the strategy.
//
// https://streams.spec.whatwg.org/#validate-and-normalize-high-water-mark
func (s Strategy) Validate() error {
	if math.IsNaN(s.HighWaterMark) || s.HighWaterMark < 0 {
		return ecma.RangeError("the high water mark is negative or not a number")
	}
	return nil
}

func (s Strategy) measure(chunk value) (float64, error) {
	if s.Size == nil {
		return 1, nil
	}
	return s.Size(chunk)
}

// https://streams.spec.whatwg.org/#queue-with-sizes
type sizedQueue struct {
	chunks ecma.Queue[value]
	sizes  []float64
	total  float64
}

func (q *sizedQueue) len() int { return len(q.sizes) }

// https://streams.spec.whatwg.org/#enqueue-value-with-size
func (q *sizedQueue) push(owner ecma.Holder, chunk value, size float64) error {
	if math.IsNaN(size) || size < 0 || math.IsInf(size, 1) {
		return ecma.RangeError("the size of a chunk is negative or not finite")
	}
	q.chunks.Push(owner, chunk)
	q.sizes = append(q.sizes, size)
	q.total += size
	return nil
}

// https://streams.spec.whatwg.org/#dequeue-value
func (q *sizedQueue) shift() value {
	q.total = max(q.total-q.sizes[0], 0) // rounding can leave less
	q.sizes = q.sizes[1:]
	return q.chunks.Shift()
}

// https://streams.spec.whatwg.org/#reset-queue
func (q *sizedQueue) reset() {
	q.chunks.TakeAll()
	*q = sizedQueue{}
}

// perform runs an algorithm of a source, a sink or a transformer. One that is nil succeeds.
func perform[T any](realm ecma.Realm, algorithm func(T) promise, argument T) promise {
	if algorithm == nil {
		return realm.Resolved(nil)
	}
	return algorithm(argument)
}

// start runs a start algorithm, which may be nil, and returns a promise for its result.
func start[C any](realm ecma.Realm, algorithm func(C) (value, error), controller C) (promise, error) {
	if algorithm == nil {
		return realm.Resolved(nil), nil
	}
	result, err := algorithm(controller)
	if err != nil {
		return nil, err
	}
	return realm.Resolved(result), nil
}

// rejectQuietly rejects the promise in a slot, or replaces it if it has settled. The rejection counts as handled.
//
// https://streams.spec.whatwg.org/#writable-stream-default-writer-ensure-closed-promise-rejected
func rejectQuietly(owner ecma.Holder, slot *ecma.Slot[promise], reason value) {
	if !slot.Filled() || !slot.Get().Pending() {
		slot.Set(owner, owner.Base().Realm.NewPromise())
	}
	slot.Get().MarkHandled()
	slot.Get().Reject(reason)
}
