package webidl

import (
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A Class defines the members of an interface whose objects stand for values of type T.
type Class[T any] struct{ *Interface }

// Self returns what the receiver of a call stands for.
func (c Class[T]) Self(this engine.Value) T {
	self, _ := c.receiver(this)
	return self
}

func (c Class[T]) receiver(this value) (T, *engine.Object) {
	r := c.realm
	if this.IsNullish() {
		this = r.rt.Global()
	}
	if o := this.Object(); o != nil {
		self, ok := o.Native.(T)
		if ok && (c.Accepts == nil || c.Accepts(o.Native)) {
			return self, o
		}
	}
	r.rt.ThrowTypeError("Illegal invocation")
	panic("unreachable")
}

// member returns the function of a member. Called on an object of another realm, it runs that realm's steps: an
// element that has moved into a frame keeps its prototype, but is measured in the frame.
func (c Class[T]) member(steps func(T, call) any) func(call) value {
	index := len(c.steps)
	c.steps = append(c.steps, steps)
	return func(a call) value {
		self, object := c.receiver(a.This)
		relevant := c.realm.Platform.Relevant(object)
		if relevant == c.realm {
			return relevant.ToJS(steps(self, a))
		}
		there := relevant.Interface(c.Name).steps[index].(func(T, call) any)
		return relevant.ToJS(there(self, a.In(relevant.rt)))
	}
}

// Constructor lets scripts make objects.
func (c Class[T]) Constructor(required int, create func(engine.Call) T) {
	c.ConstructWith(required, func(a call, prototype value) value {
		return c.realm.Platform.Attach(prototype, create(a)).Value()
	})
}

// ConstructWith is like [Class.Constructor] for steps that make the object themselves.
func (c Class[T]) ConstructWith(required int, create func(a engine.Call, prototype engine.Value) engine.Value) {
	c.Function.Define("length", c.realm.ToJS(required), engine.Configurable)
	c.construct = func(a call) value {
		c.realm.RequireArguments(c.Name, required, a)
		prototype := a.This.Get("prototype")
		if !prototype.IsObject() {
			prototype = c.Prototype
		}
		return create(a, prototype)
	}
}

// Method defines an operation that returns a value.
func (c Class[T]) Method(name string, required int, f func(T, engine.Call) any) {
	r := c.realm
	c.members.Define(name, r.rt.Function(name, required, r.operate(name, required, c.member(f))), engine.Plain)
}

// Action defines an operation that returns nothing.
func (c Class[T]) Action(name string, required int, f func(T, engine.Call)) {
	c.Method(name, required, func(self T, a call) any {
		f(self, a)
		return Undefined
	})
}

// Static defines an operation on the interface itself.
func (c Class[T]) Static(name string, required int, f func(engine.Call) any) {
	c.Function.Define(name, c.realm.Operation(name, required, f), engine.Plain)
}

// Get defines a read-only attribute.
func (c Class[T]) Get(name string, get func(T) any) { c.Attribute(name, get, nil) }

// Fixed defines read-only attributes that are the same for every object.
func (c Class[T]) Fixed(members Dict) {
	for _, m := range members {
		c.Get(m.Name, func(T) any { return m.Value })
	}
}

// Attribute defines an attribute. set may be nil.
func (c Class[T]) Attribute(name string, get func(T) any, set func(T, engine.Value)) {
	c.accessor(name, engine.Configurable, func(self T, _ call) any { return get(self) }, set)
}

// Stored defines an attribute whose getter needs the object as well, for what that keeps. set may be nil.
func (c Class[T]) Stored(name string, get func(T, *engine.Object) any, set func(T, engine.Value)) {
	c.accessor(name, engine.Configurable, func(self T, a call) any {
		_, object := c.receiver(a.This)
		return get(self, object)
	}, set)
}

// Unforgeable defines a read-only attribute that cannot be redefined.
//
// https://webidl.spec.whatwg.org/#LegacyUnforgeable
func (c Class[T]) Unforgeable(name string, get func(T) any) {
	c.accessor(name, 0, func(self T, _ call) any { return get(self) }, nil)
}

// A Standalone value needs nothing of the object that it is an attribute of. Without that cycle it is freed at once.
type Standalone interface{ Standalone() bool }

// Same defines an attribute whose object is made once. Each keeps the other alive. set may be nil.
//
// https://webidl.spec.whatwg.org/#SameObject
func (c Class[T]) Same(name string, create func(T) any, set func(T, engine.Value)) {
	c.Stored(name, func(self T, owner *engine.Object) any {
		return owner.SlotOr(name, func() value {
			v := c.realm.ToJS(create(self))
			alone, ok := c.realm.Native(v).(Standalone)
			if v.Object() != nil && (!ok || !alone.Standalone()) {
				v.Object().SetSlot("owner", owner.Value())
			}
			return v
		})
	}, set)
}

func (c Class[T]) accessor(name string, flags engine.Flags, get func(T, call) any, set func(T, value)) {
	r := c.realm
	setter := r.rt.Undefined()
	if set != nil {
		setter = r.rt.Nameless(r.operate(name, 1, c.member(func(self T, a call) any {
			set(self, a.Arg(0))
			return Undefined
		})))
	}
	c.members.DefineAccessor(name, r.rt.Nameless(c.member(get)), setter, engine.Enumerable|flags)
}

// Constants defines numbers on the interface and its prototype.
func (c Class[T]) Constants(members Dict) {
	for _, m := range members {
		c.Function.Define(m.Name, c.realm.ToJS(m.Value), engine.Enumerable)
		c.Prototype.Define(m.Name, c.realm.ToJS(m.Value), engine.Enumerable)
	}
}

// Numbered returns constants with the values first, first+1, and so on.
func Numbered(first int, names string) (members Dict) {
	for i, name := range strings.Fields(names) {
		members = append(members, Member{name, first + i})
	}
	return members
}

// Iterable gives an interface with indexed properties the iterator of an array, and the other methods named.
func (c Class[T]) Iterable(methods ...string) {
	rt := c.realm.rt
	array := rt.Builtin("Array").Get("prototype")
	c.Prototype.DefineKey(rt.Symbol("iterator"), array.Get("values"), engine.Writable|engine.Configurable)
	for _, name := range methods {
		c.Prototype.Define(name, array.Get(name), engine.Plain)
	}
}

// PairIterable makes an interface iterate over pairs, as they are when the iteration starts.
func (c Class[T]) PairIterable(pairs func(T) [][2]any) {
	r := c.realm
	iterate := func(name string, pick func([2]any) any) {
		c.Method(name, 0, func(self T, _ call) any { return r.ToJS(sequences.Map(pairs(self), pick)).Invoke("values") })
	}
	iterate("entries", func(p [2]any) any { return p[:] })
	iterate("keys", func(p [2]any) any { return p[0] })
	iterate("values", func(p [2]any) any { return p[1] })
	c.Prototype.DefineKey(r.rt.Symbol("iterator"), c.Prototype.Get("entries"), engine.Writable|engine.Configurable)
	c.Action("forEach", 1, func(self T, a call) {
		for _, p := range pairs(self) {
			r.Callable(a.Arg(0)).Call(a.Arg(1), r.ToJS(p[1]), r.ToJS(p[0]), a.This)
		}
	})
}

// Unscopable keeps members out of the scope of event handler attributes.
func (c Class[T]) Unscopable(names string) {
	rt := c.realm.rt
	key := rt.Symbol("unscopables")
	list, found := c.Prototype.Own(key)
	if !found {
		list.Value = rt.Builtin("Object").Invoke("create", rt.Null())
		c.Prototype.DefineKey(key, list.Value, engine.Configurable)
	}
	for name := range strings.FieldsSeq(names) {
		list.Value.Set(name, rt.Bool(true))
	}
}
