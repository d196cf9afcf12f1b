// Package ecma is what the platform's rules need of the language: its values, promises and buffers.
//
// Standards such as Streams are written in promise reactions, and pass a script's values around. A [Realm] gives them
// both, and hides the engine. Each reaction is one microtask, among those of scripts.
//
// A value or promise is good until control goes back to a script or to the loop. To last longer it must be kept by an
// [Object], and then lasts only as long as that. So the engine sees every reference, and frees cycles that pass
// through Go.
package ecma

import "github.com/loopsim/loopsim/internal/cost"

// A Value is one that came from a script, or one of Go's that a realm converts: nil for undefined, a bool, a string,
// an error, a []Value, a [Result], a [View], a [Promise] or a [Holder].
type Value = any

// A Result is what an iterator or a reader gives.
//
// https://tc39.es/ecma262/#sec-createiterresultobject
type Result struct {
	Value Value
	Done  bool
}

// A Realm makes values for the scripts of one global object.
type Realm interface {
	Buffers

	// Adopt gives a new object its counterpart in the engine.
	Adopt(Holder)
	// Keep keeps v for as long as the owner lives: a [Holder] or an event target. With none, it is the realm.
	Keep(owner any, v Value) Ref
	// Realize converts v now, so that every use of the result is the same object.
	Realize(v Value) Value
	// Clone returns a structured clone.
	Clone(v Value) (Value, error)
	// String converts v to a string, keeping lone surrogates.
	String(v Value) (string, error)

	// NewPromise returns a pending promise.
	NewPromise() Promise
	// Resolved returns a promise resolved with v. BROWSERS: as with Promise.resolve, that is v itself if it is one.
	//
	// https://webidl.spec.whatwg.org/#a-promise-resolved-with
	Resolved(v Value) Promise
	// QueueMicrotask queues steps, and keeps the owner until they have run. The name appears in the trace.
	QueueMicrotask(name string, owner Holder, steps func())
	// Run runs steps that use the realm from a task. Microtasks wait until they return.
	Run(steps func())
	// Work charges for n units of work.
	Work(kind cost.Kind, n int)
}

// A Promise is one of the language's own. Only one from [Realm.NewPromise] can be settled, and only once.
//
// https://webidl.spec.whatwg.org/#js-promise-manipulation
type Promise interface {
	Resolve(v Value)
	Reject(reason Value)
	Pending() bool
	// MarkHandled keeps a rejection from being reported.
	MarkHandled()
	// Then reacts to the promise, and returns one for what the reaction gives. A nil reaction passes the outcome on.
	// The owner, which may be nil, is kept for as long as a reaction may run.
	Then(owner Holder, fulfilled, rejected Reaction) Promise
}

// A Reaction is given a promise's value or reason.
type Reaction func(Value) (Value, error)

// Upon reacts to a promise with steps that give nothing. Either may be nil, and then does nothing.
//
// https://webidl.spec.whatwg.org/#upon-fulfillment
func Upon(p Promise, owner Holder, fulfilled func(), rejected func(reason Value)) Promise {
	return p.Then(owner, func(Value) (Value, error) {
		if fulfilled != nil {
			fulfilled()
		}
		return nil, nil
	}, func(reason Value) (Value, error) {
		if rejected != nil {
			rejected(reason)
		}
		return nil, nil
	})
}

// Rejected returns a promise rejected with a reason.
//
// https://webidl.spec.whatwg.org/#a-promise-rejected-with
func Rejected(realm Realm, reason Value) Promise {
	p := realm.NewPromise()
	p.Reject(reason)
	return p
}

// Thrown is an error that stands for any value. Any other error becomes a TypeError, a DOMException or a RangeError.
type Thrown struct{ Value Value }

func (Thrown) Error() string { return "a script threw an exception" }

// A RangeError becomes the language's error of that name.
type RangeError string

func (e RangeError) Error() string { return string(e) }
