package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// An Observable is a stream as Node's stream module sees it, without taking its lock. The standard has no such view.
type Observable interface {
	// State is "open", "closed", "erroring" or "errored".
	State() string
	// Ended settles when the stream closes or fails.
	Ended() ecma.Promise
	// Fail does what the error method of the stream's controller does.
	Fail(reason ecma.Value)
}

var stateNames = [...]string{open: "open", closed: "closed", erroring: "erroring", errored: "errored"}

// An ending holds the promise of [Observable.Ended], which is made only if it is asked for.
type ending struct{ slot ecma.Slot[promise] }

func (e *ending) get(stream ecma.Holder, now state, reason value) promise {
	if !e.slot.Filled() {
		e.slot.Set(stream, stream.Base().Realm.NewPromise())
		e.settle(now, reason)
	}
	return e.slot.Get()
}

func (e *ending) settle(now state, reason value) {
	switch {
	case !e.slot.Filled():
	case now == closed:
		e.slot.Get().Resolve(nil)
	case now == errored:
		e.slot.Get().Reject(reason)
	}
}

// State implements [Observable].
func (s *Readable) State() string { return stateNames[s.state] }

// Ended implements [Observable].
func (s *Readable) Ended() ecma.Promise { return s.ending.get(s, s.state, s.storedError.Get()) }

// Fail implements [Observable].
func (s *Readable) Fail(reason ecma.Value) { s.controller.Error(reason) }

// State implements [Observable].
func (s *Writable) State() string { return stateNames[s.state] }

// Ended implements [Observable].
func (s *Writable) Ended() ecma.Promise { return s.ending.get(s, s.state, s.storedError.Get()) }

// Fail implements [Observable].
func (s *Writable) Fail(reason ecma.Value) { s.controller.Error(reason) }
