package webidl

import (
	"fmt"

	"github.com/loopsim/loopsim/internal/js/engine"
)

type (
	value = engine.Value
	call  = engine.Call
)

// A Platform is what the interfaces of a realm stand for.
type Platform interface {
	// Convert converts a value that Web IDL has no type for, such as a node or an error.
	Convert(x any) engine.Value
	// Attach makes the object that stands for native.
	Attach(prototype engine.Value, native any) *engine.Object
	// NewPrototype returns an empty prototype for an interface.
	NewPrototype(name string) engine.Value
	// Operate runs the steps of an operation or a setter, with whatever must follow them.
	Operate(steps func(engine.Call) engine.Value, c engine.Call) engine.Value
	// Relevant returns the realm in which the members of an object work.
	//
	// https://html.spec.whatwg.org/multipage/webappapis.html#concept-relevant-realm
	Relevant(o *engine.Object) *Realm
}

// A Realm is a global object with its interface objects, each of which is made when a script first needs it.
type Realm struct {
	Platform Platform

	rt         *engine.Context
	set        *Set
	interfaces map[string]*Interface
}

// NewRealm returns a realm whose interfaces are those of a set.
func NewRealm(rt *engine.Context, set *Set, platform Platform) *Realm {
	return &Realm{Platform: platform, rt: rt, set: set, interfaces: map[string]*Interface{}}
}

// An Interface is a definition in one realm. Its values last as long as the realm.
type Interface struct {
	*Definition
	Function, Prototype engine.Value

	realm     *Realm
	members   value // the prototype, or the global object itself
	construct func(call) value
	steps     []any // of each member, in the order of definition, which is the same in every realm of a kind
}

// Platform returns that of the interface's realm.
func (i *Interface) Platform() Platform { return i.realm.Platform }

// Defines reports whether there is an interface of that name.
func (r *Realm) Defines(name string) bool { return r.set.Lookup(name) != nil }

// Interface returns the interface of a name, which it creates on first use.
//
// https://webidl.spec.whatwg.org/#create-an-interface-object
func (r *Realm) Interface(name string) *Interface {
	if i := r.interfaces[name]; i != nil {
		return i
	}
	i := &Interface{Definition: r.set.Lookup(name), realm: r, Prototype: r.Platform.NewPrototype(name)}
	r.interfaces[name] = i
	i.Function = r.rt.Constructor(name, 0, i.Prototype, i.call)
	i.Function.Ref()
	i.Prototype.DefineKey(r.rt.Symbol("toStringTag"), r.rt.String(name), engine.Configurable)
	if i.Parent != "" {
		parent := r.Interface(i.Parent)
		i.Function.SetPrototype(parent.Function)
		i.Prototype.SetPrototype(parent.Prototype)
	}
	i.members = i.Prototype
	if i.Global {
		i.members = r.rt.Global()
	}
	for _, part := range i.parts {
		part(i)
	}
	return i
}

func (i *Interface) call(c call) value {
	if i.construct == nil {
		i.realm.rt.ThrowTypeError("Illegal constructor")
	}
	if !c.New {
		i.realm.rt.ThrowTypeError(i.Name + " must be called with new")
	}
	return i.construct(c)
}

// Install makes the global object an instance of an interface, and names on it each interface that is exposed there.
func (r *Realm) Install(name string, kind Exposure) {
	rt := r.rt
	mark := rt.Mark()
	rt.Builtin("Reflect").Invoke("deleteProperty", rt.Global(), rt.Symbol("toStringTag")) // the engine's own is Node's
	rt.Global().SetPrototype(r.Interface(name).Prototype)
	for d := range r.set.All() {
		if d.Exposed&kind != 0 {
			r.DefineLazily(d.Name, 0, func() value { return r.Interface(d.Name).Function })
		}
		rt.Release(mark)
	}
}

// DefineLazily gives the global object a data property whose value is made when it is first read.
func (r *Realm) DefineLazily(name string, flags engine.Flags, create func() engine.Value) {
	settle := r.rt.Nameless(func(c call) value {
		v := c.Arg(0)
		if len(c.Args) == 0 {
			v = create()
		}
		r.rt.Global().Define(name, v, flags|engine.Writable|engine.Configurable)
		return v
	})
	r.rt.Global().DefineAccessor(name, settle, settle, flags|engine.Configurable)
}

// Native returns what a host object stands for, or nil.
func (r *Realm) Native(v engine.Value) any {
	if o := v.Object(); o != nil {
		return o.Native
	}
	return nil
}

// As returns what an argument stands for, which must be a T.
func As[T any](r interface{ Native(engine.Value) any }, v engine.Value, interfaceName string) T {
	native, ok := r.Native(v).(T)
	if !ok {
		v.Context().ThrowTypeError("the argument is not of type '" + interfaceName + "'")
	}
	return native
}

// Operation returns a function that needs at least the required arguments.
func (r *Realm) Operation(name string, required int, f func(engine.Call) any) engine.Value {
	steps := func(c call) value { return r.ToJS(f(c)) }
	return r.rt.Function(name, required, r.operate(name, required, steps))
}

func (r *Realm) operate(name string, required int, steps func(call) value) func(call) value {
	return func(c call) value {
		r.RequireArguments(name, required, c)
		return r.Platform.Operate(steps, c)
	}
}

// RequireArguments throws if a call has too few.
func (r *Realm) RequireArguments(name string, required int, c engine.Call) {
	if len(c.Args) < required {
		r.rt.ThrowTypeError(fmt.Sprintf("%s needs %d arguments, but got %d", name, required, len(c.Args)))
	}
}

// Check throws err, unless it is nil.
func (r *Realm) Check(err error) {
	if err != nil {
		r.rt.Throw(r.ToJS(err))
	}
}
