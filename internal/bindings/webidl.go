package bindings

import (
	"fmt"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
)

// exposure is a set of kinds of global object.
type exposure uint8

const (
	inWindow exposure = 1 << iota
	inWorker
	everywhere = inWindow | inWorker
)

// A definition is an interface, with the partial interfaces that other standards add to it.
type definition struct {
	name, parent string
	exposed      exposure
	accepts      func(native any) bool
	parts        []func(*interfaceObject)
}

var (
	definitions = map[string]*definition{}
	inOrder     []*definition
)

func definitionOf(name string) *definition {
	if definitions[name] == nil {
		definitions[name] = &definition{name: name}
		inOrder = append(inOrder, definitions[name])
	}
	return definitions[name]
}

// declare declares an interface, written "Name" or "Name : Parent", whose objects stand for values of type T.
func declare[T any](heading string, exposed exposure, members func(class[T])) *definition {
	name, parent, _ := strings.Cut(heading, " : ")
	d := definitionOf(name)
	d.parent = parent
	d.exposed = exposed
	if members != nil {
		extend(name, members)
	}
	return d
}

// extend adds members to each of the interfaces named.
func extend[T any](names string, members func(class[T])) {
	for name := range strings.FieldsSeq(names) {
		d := definitionOf(name)
		d.parts = append(d.parts, func(i *interfaceObject) { members(class[T]{i.realm, i}) })
	}
}

// An interfaceObject is a definition in one realm.
type interfaceObject struct {
	*definition
	realm               *Realm
	function, prototype value // kept alive as long as the realm
	members             value // the prototype, or the global object itself
	construct           func(call) value
}

// interfaceNamed defines an interface on first use.
func (r *Realm) interfaceNamed(name string) *interfaceObject {
	if i := r.interfaces[name]; i != nil {
		return i
	}
	i := &interfaceObject{definition: definitions[name], realm: r, prototype: r.newPrototype(name)}
	r.interfaces[name] = i
	i.function = r.rt.Constructor(name, 0, i.prototype, func(c call) value {
		if i.construct == nil {
			r.rt.ThrowTypeError("Illegal constructor")
		}
		if !c.New {
			r.rt.ThrowTypeError(name + " must be called with new")
		}
		return i.construct(c)
	})
	i.function.Ref()
	i.prototype.DefineKey(r.rt.Symbol("toStringTag"), r.rt.String(name), engine.Configurable)
	if i.parent != "" {
		parent := r.interfaceNamed(i.parent)
		i.function.SetPrototype(parent.function)
		i.prototype.SetPrototype(parent.prototype)
	}
	i.members = i.prototype
	if name == "Window" || name == "DedicatedWorkerGlobalScope" {
		i.members = r.rt.Global()
	}
	for _, part := range i.parts {
		part(i)
	}
	return i
}

// install makes the global object an instance of an interface, and names every exposed interface on it.
func (r *Realm) install(name string) {
	rt := r.rt
	r.installCommon()
	rt.Builtin("Reflect").Invoke("deleteProperty", rt.Global(), rt.Symbol("toStringTag")) // the engine's own is Node's
	rt.Global().SetPrototype(r.interfaceNamed(name).prototype)
	for _, d := range inOrder {
		if d.exposed&r.scope != 0 {
			r.defineLazily(d.name, 0, func() value { return r.interfaceNamed(d.name).function })
			rt.Release(0)
		}
	}
	rt.Release(0)
}

func (r *Realm) installCommon() {
	r.global = &wrapper{object: r.rt.NewObject(r.rt.Null(), r.agent.Global)}
	r.global.pin = r.global.object.Value().Ref()
	r.agent.Global.Wrapper = r.global
	r.installLanguage()
	r.installDate()
	r.installIntl()
}

// defineLazily gives the global object a data property whose value is made when it is first read.
func (r *Realm) defineLazily(name string, flags engine.Flags, create func() value) {
	global := r.rt.Global()
	settle := r.rt.Nameless(func(c call) value {
		v := c.Arg(0)
		if len(c.Args) == 0 {
			v = create()
		}
		global.Define(name, v, flags|engine.Writable|engine.Configurable)
		return v
	})
	global.DefineAccessor(name, settle, settle, flags|engine.Configurable)
}

// A class defines the members of an interface whose objects stand for values of type T.
type class[T any] struct {
	*Realm
	*interfaceObject
}

// self returns what the receiver of a call stands for.
func (c class[T]) self(this value) T {
	if this.IsNullish() {
		this = c.rt.Global()
	}
	native := c.native(this)
	self, ok := native.(T)
	if !ok || c.accepts != nil && !c.accepts(native) {
		c.rt.ThrowTypeError("Illegal invocation")
	}
	return self
}

// native returns what a host object stands for, or nil.
func (r *Realm) native(v value) any {
	if o := r.objectOf(v); o != nil {
		return o.Native
	}
	return nil
}

func (r *Realm) objectOf(v value) *engine.Object {
	if v.IsObject() && v.ID() == r.rt.Global().ID() {
		return r.global.object
	}
	return v.Object()
}

// as returns what an argument stands for, which must be a T.
func as[T any](r *Realm, v value, interfaceName string) T {
	native, ok := r.native(v).(T)
	if !ok {
		r.rt.ThrowTypeError("the argument is not of type '" + interfaceName + "'")
	}
	return native
}

// operation returns a function that needs at least the required arguments.
func (r *Realm) operation(name string, required int, f func(call) any) value {
	return r.rt.Function(name, required, r.operationSteps(name, required, f))
}

func (r *Realm) operationSteps(name string, required int, f func(call) any) func(call) value {
	return func(c call) value {
		r.requireArguments(name, required, c)
		if r.custom != nil {
			return r.withReactions(func() value { return r.toJS(f(c)) })
		}
		return r.toJS(f(c))
	}
}

func (r *Realm) requireArguments(name string, required int, c call) {
	if len(c.Args) < required {
		r.rt.ThrowTypeError(fmt.Sprintf("%s needs %d arguments, but got %d", name, required, len(c.Args)))
	}
}

// constructor lets scripts make objects.
func (c class[T]) constructor(required int, create func(call) T) {
	c.constructWith(required, func(a call, prototype value) value { return c.attach(prototype, create(a)).Value() })
}

func (c class[T]) constructWith(required int, create func(a call, prototype value) value) {
	c.function.Define("length", c.rt.Number(float64(required)), engine.Configurable)
	c.construct = func(a call) value {
		c.requireArguments(c.name, required, a)
		prototype := a.This.Get("prototype")
		if !prototype.IsObject() {
			prototype = c.prototype
		}
		return create(a, prototype)
	}
}

// method defines an operation that returns a value.
func (c class[T]) method(name string, required int, f func(T, call) any) {
	c.members.Define(name, c.operation(name, required, func(a call) any { return f(c.self(a.This), a) }), engine.Plain)
}

// action defines an operation that returns nothing.
func (c class[T]) action(name string, required int, f func(T, call)) {
	c.method(name, required, func(self T, a call) any {
		f(self, a)
		return undefined
	})
}

// static defines an operation on the interface itself.
func (c class[T]) static(name string, required int, f func(call) any) {
	c.function.Define(name, c.operation(name, required, f), engine.Plain)
}

// get defines a read-only attribute.
func (c class[T]) get(name string, get func(T) any) { c.attribute(name, get, nil) }

// fixed defines read-only attributes that are the same for every object.
func (c class[T]) fixed(members dict) {
	for _, m := range members {
		c.get(m.name, func(T) any { return m.value })
	}
}

// attribute defines an attribute. set may be nil.
func (c class[T]) attribute(name string, get func(T) any, set func(T, value)) {
	c.accessor(name, func(this value) value { return c.toJS(get(c.self(this))) }, set)
}

// same defines an attribute whose object is made once. Each keeps the other alive. set may be nil.
//
// https://webidl.spec.whatwg.org/#SameObject
func (c class[T]) same(name string, create func(T) any, set func(T, value)) {
	c.accessor(name, func(this value) value {
		self := c.self(this)
		owner := c.objectOf(this)
		if owner == nil {
			owner = c.global.object
		}
		v, ok := owner.Slot(name)
		if !ok {
			v = c.toJS(create(self))
			// A list that holds its own nodes needs no owner, and without the cycle it is freed at once.
			list, _ := c.native(v).(*nodeList)
			owner.SetSlot(name, v)
			if v.Object() != nil && (list == nil || list.holds == nil) {
				v.Object().SetSlot("owner", owner.Value())
			}
		}
		return v
	}, set)
}

func (c class[T]) accessor(name string, get func(this value) value, set func(T, value)) {
	setter := c.rt.Undefined()
	if set != nil {
		setter = c.rt.Nameless(c.operationSteps(name, 1, func(a call) any {
			set(c.self(a.This), a.Arg(0))
			return undefined
		}))
	}
	getter := c.rt.Nameless(func(a call) value { return get(a.This) })
	c.members.DefineAccessor(name, getter, setter, engine.Enumerable|engine.Configurable)
}

// constants defines numbers on the interface and its prototype.
func (c class[T]) constants(members dict) {
	for _, m := range members {
		c.function.Define(m.name, c.toJS(m.value), engine.Enumerable)
		c.prototype.Define(m.name, c.toJS(m.value), engine.Enumerable)
	}
}

// numbered returns constants with the values first, first+1, and so on.
func numbered(first int, names string) (members dict) {
	for i, name := range dom.Fields(names) {
		members = append(members, member{name, first + i})
	}
	return members
}

// iterable gives an interface with indexed properties the iterator of an array, and the other methods named.
func (c class[T]) iterable(methods ...string) {
	array := c.rt.Builtin("Array").Get("prototype")
	c.prototype.DefineKey(c.rt.Symbol("iterator"), array.Get("values"), engine.Writable|engine.Configurable)
	for _, name := range methods {
		c.prototype.Define(name, array.Get(name), engine.Plain)
	}
}

// pairIterable makes an interface iterate over pairs, as they are when the iteration starts.
func (c class[T]) pairIterable(pairs func(T) [][2]any) {
	for name, pick := range (sortedMap[func([2]any) any]{
		"entries": func(p [2]any) any {
			return p[:]
		}, "keys": func(p [2]any) any { return p[0] }, "values": func(p [2]any) any { return p[1] },
	}).all() {
		c.method(name, 0, func(self T, _ call) any { return c.toJS(mapped(pairs(self), pick)).Invoke("values") })
	}
	c.prototype.DefineKey(c.rt.Symbol("iterator"), c.prototype.Get("entries"), engine.Writable|engine.Configurable)
	c.action("forEach", 1, func(self T, a call) {
		for _, p := range pairs(self) {
			c.callable(a.Arg(0)).Call(a.Arg(1), c.toJS(p[1]), c.toJS(p[0]), a.This)
		}
	})
}

// unscopable keeps members out of the scope of event handler attributes.
func (c class[T]) unscopable(names string) {
	key := c.rt.Symbol("unscopables")
	list, found := c.prototype.Own(key)
	if !found {
		list.Value = c.rt.Builtin("Object").Invoke("create", c.rt.Null())
		c.prototype.DefineKey(key, list.Value, engine.Configurable)
	}
	for name := range strings.FieldsSeq(names) {
		list.Value.Set(name, c.rt.Bool(true))
	}
}
