package web

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
)

var errIteratorResult = errors.New("the result of an iterator is not an object")

// asyncSequence opens an iterable of either kind.
//
// https://webidl.spec.whatwg.org/#async-sequence-open
func (r *Realm) asyncSequence(iterable value) streams.AsyncSequence {
	open := iterable.GetKey(r.rt.Symbol("asyncIterator"))
	synchronous := open.IsNullish()
	if synchronous {
		open = iterable.GetKey(r.rt.Symbol("iterator"))
	}
	iterator := r.Callable(open).Call(iterable)
	if !iterator.IsObject() {
		r.rt.ThrowTypeError("the iterator is not an object")
	}
	u := r.underlying("iterator", iterator)
	next := u.function("next", iterator.Get("next"))
	step := func(f callback, args ...ecma.Value) ecma.Promise {
		if synchronous {
			return r.awaitValue(f(args...))
		}
		return f.promise(r, args...)
	}
	return streams.AsyncSequence{
		Next:   func() ecma.Promise { return step(next) },
		Unwrap: r.iteratorResult,
		Close: func(reason ecma.Value) ecma.Promise {
			method, err := r.ecma().attempt(func() value { return u.this.Value().Get("return") })
			if err != nil {
				return ecma.Rejected(r.ecma(), err)
			}
			if method.(value).IsNullish() {
				return r.ecma().Resolved(nil)
			}
			return step(u.function("return", method.(value)), reason).Then(nil, r.checkIteratorResult, nil)
		},
		Owner: u.object.Value(),
	}
}

func (r *Realm) checkIteratorResult(result ecma.Value) (ecma.Value, error) {
	if !r.ecma().toJS(result).IsObject() {
		return nil, errIteratorResult
	}
	return nil, nil
}

func (r *Realm) iteratorResult(v ecma.Value) (result ecma.Result, err error) {
	if _, err := r.checkIteratorResult(v); err != nil {
		return result, err
	}
	object := r.ecma().toJS(v)
	result.Value, err = r.ecma().attempt(func() value {
		result.Done = object.Get("done").Bool()
		return object.Get("value")
	})
	return result, err
}

// awaitValue returns a promise for the result of a synchronous iterator, once its value has settled.
//
// https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation
func (r *Realm) awaitValue(v ecma.Value, err error) ecma.Promise {
	var result ecma.Result
	if err == nil {
		result, err = r.iteratorResult(v)
	}
	if err != nil {
		return ecma.Rejected(r.ecma(), err)
	}
	return r.ecma().Resolved(result.Value).Then(nil, func(settled ecma.Value) (ecma.Value, error) {
		return ecma.Result{Value: settled, Done: result.Done}, nil
	}, nil)
}
