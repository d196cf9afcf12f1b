package webidl

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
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
	// Made is told of each interface object, prototype and lazy property, with a path such as "Node.prototype".
	Made(path string, v engine.Value)
	// Complete defines those of an interface's [Interface.Remaining] members that the platform has a rule for.
	Complete(i *Interface)
	// NotModelled is told that a script did something, such as "set", to a member that has no steps for it.
	NotModelled(verb, member string)
	// Operate runs the steps of an operation or a setter, with whatever must follow them.
	Operate(steps func(engine.Call) engine.Value, c engine.Call) engine.Value
	// Cost returns what charges for a member, such as "URL.new" or "URL.href=", or nil if nothing need.
	Cost(path string) func(Use)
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
	defaults   map[*idl.Type]*engine.Ref // what undefined converts to, for each dictionary
}

// NewRealm returns a realm whose interfaces are those of a set.
func NewRealm(rt *engine.Context, set *Set, platform Platform) *Realm {
	return &Realm{
		Platform:   platform,
		rt:         rt,
		set:        set,
		interfaces: map[string]*Interface{},
		defaults:   map[*idl.Type]*engine.Ref{},
	}
}

// An Interface is a definition in one realm. Its values last as long as the realm.
type Interface struct {
	*Definition
	Function, Prototype engine.Value

	realm     *Realm
	members   value // the prototype, or the global object itself
	defined   map[*idl.Member]bool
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
	return r.createInterface(name)
}

func (r *Realm) createInterface(name string) *Interface {
	defer r.rt.LabelAs(name)()
	i := &Interface{Definition: r.set.Lookup(name), realm: r, defined: map[*idl.Member]bool{}}
	if i.Definition == nil {
		panic("webidl: " + name + " is not declared")
	}
	i.Prototype = r.rt.Object()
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
	r.Platform.Complete(i)
	i.derive()
	r.Platform.Made(name, i.Function)
	r.Platform.Made(name+".prototype", i.Prototype)
	return i
}

func (i *Interface) call(c call) value {
	if i.construct == nil {
		if i.Constructor != nil {
			i.realm.Platform.NotModelled("constructed", i.Name)
		}
		i.realm.rt.ThrowTypeError("Illegal constructor")
	}
	if !c.New {
		i.realm.rt.ThrowTypeError(i.Name + " must be called with new")
	}
	return i.construct(c)
}

// Install makes the global object an instance of an interface, and names on it each interface that is exposed there.
func (r *Realm) Install(name string, kind idl.Exposure) {
	rt := r.rt
	mark := rt.Mark()
	rt.Builtin("Reflect").Invoke("deleteProperty", rt.Global(), rt.Symbol("toStringTag")) // the engine's own is Node's
	rt.Global().SetPrototype(r.Interface(name).Prototype)
	for d := range r.set.All() {
		if d.Exposed&kind != 0 {
			create := func() value { return r.Interface(d.Name).Function }
			r.DefineLazily(d.Name, 0, create)
			for _, alias := range d.Aliases {
				if kind == idl.InWindow {
					r.DefineLazily(alias, 0, create)
				}
			}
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
			r.Platform.Made(name, v)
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

// Implements reports whether v is an object of an interface.
func (r *Realm) Implements(v engine.Value, name string) bool {
	o := v.Object()
	d := r.set.Lookup(name)
	if o == nil || d == nil || d.Holds == nil {
		return false
	}
	return d.Holds(o.Native) && (d.Accepts == nil || d.Accepts(o.Native))
}

// As returns what an argument stands for, which must be a T.
func As[T any](r interface{ Native(engine.Value) any }, v engine.Value, interfaceName string) T {
	native, ok := r.Native(v).(T)
	if !ok {
		v.Context().ThrowTypeError("the argument is not of type '" + interfaceName + "'")
	}
	return native
}

// Check throws err, unless it is nil.
func (r *Realm) Check(err error) {
	if err != nil {
		r.rt.Throw(r.ToJS(err))
	}
}
