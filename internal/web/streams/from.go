package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// An AsyncSequence is a script's iterator, which has been opened.
//
// https://webidl.spec.whatwg.org/#js-async-iterable
type AsyncSequence struct {
	// Next returns a promise for a result, which Unwrap takes apart.
	Next   func() ecma.Promise
	Unwrap func(result ecma.Value) (ecma.Result, error)
	Close  func(reason ecma.Value) ecma.Promise
	// Owner is kept for as long as the functions may be called.
	Owner ecma.Value
}

// From returns a stream of a sequence's values, which it asks for only when they are read.
//
// https://streams.spec.whatwg.org/#readable-stream-from-iterable
func From(realm ecma.Realm, sequence AsyncSequence) *Readable {
	pull := func(c *Controller) promise {
		return sequence.Next().Then(c, func(answer value) (value, error) {
			if !c.accepting() { // it has been cancelled meanwhile
				return nil, nil
			}
			switch result, err := sequence.Unwrap(answer); {
			case err != nil:
				return nil, err
			case result.Done:
				return nil, c.Close()
			default:
				return nil, c.Enqueue(result.Value)
			}
		}, nil)
	}
	source := Source[*Controller]{Pull: pull, Cancel: sequence.Close, Owner: sequence.Owner}
	return newController(realm, source, Strategy{}).stream
}
