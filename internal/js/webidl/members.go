package webidl

import (
	"slices"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// A Class gives steps to the members of an interface whose objects stand for values of type T. The steps get arguments
// that have the types of the IDL, with defaults filled in. They must not change or keep a dictionary.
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

// function returns the function of a member; f is nil for a getter. Called on an object of another realm, it runs that
// realm's steps: an element that has moved into a frame keeps its prototype, but is measured in the frame.
func (c Class[T]) function(f *callee, u usage, steps func(T, call) any) func(call) value {
	index := len(c.steps)
	c.steps = append(c.steps, steps)
	return func(a call) value {
		self, object := c.receiver(a.This)
		if f != nil {
			a = c.realm.arguments(f, a)
		}
		u.enter(c.Interface, a)
		var result value
		if relevant := c.realm.Platform.Relevant(object); relevant == c.realm {
			result = relevant.ToJS(steps(self, a))
		} else {
			there := relevant.Interface(c.Name).steps[index].(func(T, call) any)
			result = relevant.ToJS(there(self, a.In(relevant.rt)))
		}
		if u.charge != nil {
			u.charge(Use{a, self, result})
		}
		return result
	}
}

// Constructor lets scripts make objects.
func (c Class[T]) Constructor(create func(engine.Call) T) {
	c.ConstructWith(func(a call, prototype value) value {
		return c.realm.Platform.Attach(prototype, create(a)).Value()
	})
}

// ConstructWith is like [Class.Constructor] for steps that make the object themselves.
func (c Class[T]) ConstructWith(create func(a engine.Call, prototype engine.Value) engine.Value) {
	c.ConstructAlone(func(a call) value {
		prototype := a.This.Get("prototype")
		if !prototype.IsObject() {
			prototype = c.Prototype
		}
		return create(a, prototype)
	})
}

// ConstructAlone is like [Class.ConstructWith] for steps that also say when to ask new.target for its prototype.
func (c Class[T]) ConstructAlone(create func(engine.Call) engine.Value) {
	f := newCallee(c.Name, nil, c.Definition.Constructor)
	c.Function.Define("length", c.realm.ToJS(f.required), engine.Configurable)
	create = (&usage{name: "new"}).around(c.Interface, create)
	c.construct = func(a call) value { return create(c.realm.arguments(f, a)) }
}

// Method defines an operation that returns a value.
func (c Class[T]) Method(name string, steps func(T, engine.Call) any) {
	f := c.operation(name, false)
	c.defineOperation(c.members, f, c.function(f, usage{name: name}, steps))
}

// Action defines an operation that returns nothing.
func (c Class[T]) Action(name string, steps func(T, engine.Call)) {
	c.Method(name, func(self T, a call) any {
		steps(self, a)
		return Undefined
	})
}

// Static defines an operation on the interface itself.
func (c Class[T]) Static(name string, steps func(engine.Call) any) {
	r := c.realm
	f := c.operation(name, true)
	charged := (&usage{name: name}).around(c.Interface, func(a call) value { return r.ToJS(steps(a)) })
	c.defineOperation(c.Function, f, func(a call) value { return charged(r.arguments(f, a)) })
}

func (i *Interface) operation(name string, static bool) *callee {
	m := i.member(name, static)
	i.defined[m] = true
	return newCallee(i.Name, m, m.Overloads)
}

// https://webidl.spec.whatwg.org/#dfn-create-operation-function
func (i *Interface) defineOperation(holder value, f *callee, steps func(call) value) {
	steps = i.realm.operate(steps)
	if f.member.Is(idl.Promising) {
		steps = i.realm.rejecting(steps)
	}
	holder.Define(f.member.Name, i.realm.rt.Function(f.member.Name, f.required, steps), engine.Plain)
}

// Get defines an attribute by its getter alone. If a script may set it, that is a gap.
func (c Class[T]) Get(name string, get func(T) any) { c.Attribute(name, get, nil) }

// Fixed is like [Class.Get] for attributes that are the same for every object.
func (c Class[T]) Fixed(members Dict) {
	for _, m := range members {
		c.Get(m.Name, func(T) any { return m.Value })
	}
}

// Attribute defines an attribute. set may be nil.
func (c Class[T]) Attribute(name string, get func(T) any, set func(T, engine.Value)) {
	c.Accessor(c.member(name, false), get, set)
}

// Accessor is [Class.Attribute] for a member that has been looked up.
func (c Class[T]) Accessor(m *idl.Member, get func(T) any, set func(T, engine.Value)) {
	c.accessor(m, func(self T, _ call) any { return get(self) }, set)
}

// Stored defines an attribute whose getter needs the object as well, for what that keeps. set may be nil.
func (c Class[T]) Stored(name string, get func(T, *engine.Object) any, set func(T, engine.Value)) {
	c.accessor(c.member(name, false), func(self T, a call) any {
		_, object := c.receiver(a.This)
		return get(self, object)
	}, set)
}

// A Standalone value needs nothing of the object that it is an attribute of. Without that cycle it is freed at once.
type Standalone interface{ Standalone() bool }

// Same defines an attribute whose object is made once. Each keeps the other alive. set may be nil.
//
// https://webidl.spec.whatwg.org/#SameObject
func (c Class[T]) Same(name string, create func(T) any, set func(T, engine.Value)) {
	c.Stored(name, func(self T, owner *engine.Object) any {
		if made := owner.SlotRef(name); made != nil {
			return made
		}
		v := c.realm.ToJS(create(self))
		if o := v.Object(); o != nil {
			if alone, ok := o.Native.(Standalone); !ok || !alone.Standalone() {
				o.SetSlot("owner", owner.Value())
			}
		}
		owner.SetSlot(name, v)
		return owner.SlotRef(name)
	}, set)
}

// https://webidl.spec.whatwg.org/#define-the-attributes
func (c Class[T]) accessor(m *idl.Member, get func(T, call) any, set func(T, value)) {
	r := c.realm
	c.defined[m] = true
	getter := c.function(nil, usage{name: m.Name}, get)
	if m.Is(idl.Promising) {
		getter = r.rejecting(getter)
	}
	setter := r.rt.Undefined()
	if steps := c.setter(m, set); steps != nil {
		setter = r.rt.Nameless(r.operate(c.function(nil, usage{name: m.Name, setter: true}, steps)))
	}
	flags := engine.Enumerable | engine.Configurable
	if m.Is(idl.Unforgeable) {
		flags = engine.Enumerable
	}
	c.members.DefineAccessor(m.Name, r.rt.Nameless(getter), setter, flags)
}

// setter returns nil if an attribute has none.
//
// https://webidl.spec.whatwg.org/#dfn-attribute-setter
func (c Class[T]) setter(m *idl.Member, set func(T, value)) func(T, call) any {
	if set == nil && (m.Type == nil || m.Is(idl.ReadOnly) && !m.Is(idl.Replaceable) && m.ForwardsTo == "") {
		return nil
	}
	return func(self T, a call) any {
		r := c.realm
		v := a.Arg(0)
		this := a.This
		if this.IsNullish() {
			this = r.rt.Global()
		}
		switch {
		case set != nil && (m.Type == nil || m.Is(idl.ReadOnly)):
			set(self, v)
		case m.Is(idl.Replaceable):
			this.Define(m.Name, v, engine.Plain)
		case m.ForwardsTo != "":
			this.Get(m.Name).Set(m.ForwardsTo, v)
		case set == nil:
			r.Platform.NotModelled("set", c.Name+"."+m.Name)
		case m.Type.Kind == idl.Enumeration && !v.IsNullish():
			if v = v.ToString(); slices.Contains(m.Type.Values, v.String()) {
				set(self, v)
			}
		default:
			set(self, converter{Realm: r, callee: callee{owner: c.Name, member: m}}.convert(v, m.Type))
		}
		return Undefined
	}
}
