package webidl

import "github.com/loopsim/loopsim/internal/js/engine"

// A pairIterator sees the changes that are made to its target while it runs.
//
// https://webidl.spec.whatwg.org/#js-default-iterator-object
type pairIterator struct {
	of     string // the name of the interface
	target *engine.Ref
	index  int
	pick   func(key, item value) value
}

// PairIterable makes an interface iterate over pairs. at returns one of them, or false past the last.
//
// https://webidl.spec.whatwg.org/#js-iterable
func (c Class[T]) PairIterable(at func(self T, index int) (key, item any, ok bool)) {
	r := c.realm
	prototype := r.IteratorPrototype(c.Name+" Iterator", r.rt.IteratorPrototype())
	prototype.Define("next", r.rt.Function("next", 0, func(a call) value {
		it, ok := r.Native(a.This).(*pairIterator)
		if !ok || it.of != c.Name {
			r.rt.ThrowTypeError("Illegal invocation")
		}
		key, item, ok := at(c.Self(it.target.Value()), it.index)
		if !ok {
			return r.ToJS(Dict{{"value", Undefined}, {"done", true}})
		}
		it.index++
		return r.ToJS(Dict{{"value", it.pick(r.ToJS(key), r.ToJS(item))}, {"done", false}})
	}), engine.Plain)

	define := func(name string, length int, steps func(T, call) any) {
		c.members.Define(name, r.rt.Function(name, length, c.function(nil, usage{name: name}, steps)), engine.Plain)
	}
	iterate := func(name string, pick func(key, item value) value) {
		define(name, 0, func(_ T, a call) any {
			it := &pairIterator{of: c.Name, pick: pick}
			object := r.rt.NewObject(prototype, it)
			it.target = object.Keep(a.This)
			return object.Value()
		})
	}
	iterate("entries", func(key, item value) value { return r.rt.Array(key, item) })
	iterate("keys", func(key, _ value) value { return key })
	iterate("values", func(_, item value) value { return item })
	c.Prototype.DefineKey(r.rt.Symbol("iterator"), c.Prototype.Get("entries"), engine.Writable|engine.Configurable)
	define("forEach", 1, func(self T, a call) any {
		callback := r.Callable(a.Arg(0))
		mark := r.rt.Mark()
		for index := 0; ; index++ {
			key, item, ok := at(self, index)
			if !ok {
				return Undefined
			}
			callback.Call(a.Arg(1), r.ToJS(item), r.ToJS(key), a.This)
			r.rt.Release(mark)
		}
	})
}

// IteratorPrototype returns a prototype with no methods yet, which lasts as long as the realm.
//
// https://webidl.spec.whatwg.org/#js-iterator-prototype-object
func (r *Realm) IteratorPrototype(tag string, parent engine.Value) engine.Value {
	prototype := r.rt.Object()
	prototype.Ref()
	prototype.SetPrototype(parent)
	prototype.DefineKey(r.rt.Symbol("toStringTag"), r.rt.String(tag), engine.Configurable)
	return prototype
}

// PairAt is the function that [Class.PairIterable] needs, for a list.
func PairAt[T any](pairs [][2]T, index int) (key, item any, ok bool) {
	if index >= len(pairs) {
		return nil, nil, false
	}
	return pairs[index][0], pairs[index][1], true
}
