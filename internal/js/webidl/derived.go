package webidl

import (
	"iter"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// Remaining yields the members that have not been defined so far.
func (i *Interface) Remaining() iter.Seq[*idl.Member] {
	return func(yield func(*idl.Member) bool) {
		for m := range i.All() {
			if !i.defined[m] && !yield(m) {
				return
			}
		}
	}
}

// derive defines what follows from the IDL and from the members that have steps.
func (i *Interface) derive() {
	for m := range i.All() {
		switch {
		case m.Is(idl.Constant):
			i.Function.Define(m.Name, i.realm.rt.Number(m.Value), engine.Enumerable)
			i.Prototype.Define(m.Name, i.realm.rt.Number(m.Value), engine.Enumerable)
		case m.Is(idl.DefaultToJSON) && !i.defined[m]:
			i.members.Define(m.Name, i.realm.rt.Function(m.Name, 0, i.toJSON), engine.Plain)
		case m.Is(idl.Stringifier) && m.Type != nil && i.defined[m]:
			toString := i.realm.rt.Function("toString", 0, func(a call) value { return i.get(m, a.This) })
			i.members.Define("toString", toString, engine.Plain)
		case m.Is(idl.Unscopable) && i.defined[m]:
			i.unscopables().Set(m.Name, i.realm.rt.Bool(true))
		}
	}
	if i.Indexed {
		i.defineIterators()
	}
}

// get runs an attribute's getter.
func (i *Interface) get(m *idl.Member, this value) value {
	property, _ := i.members.Own(i.realm.rt.String(m.Name))
	return property.Getter.Call(this)
}

// https://webidl.spec.whatwg.org/#js-default-tojson
func (i *Interface) toJSON(a call) value {
	result := i.realm.rt.Object()
	if i.Parent != "" {
		if inherited := i.realm.Interface(i.Parent).Prototype.Get("toJSON"); inherited.IsFunction() {
			result = inherited.Call(a.This)
		}
	}
	for m := range i.All() {
		if i.defined[m] && m.Type != nil && m.Type.Kind != idl.Platform && !m.Is(idl.EventHandler) {
			result.Define(m.Name, i.get(m, a.This), engine.Plain)
		}
	}
	return result
}

// unscopables returns the object that keeps members out of the scope of event handler attributes.
func (i *Interface) unscopables() value {
	key := i.realm.rt.Symbol("unscopables")
	list, found := i.Prototype.Own(key)
	if !found {
		list.Value = i.realm.rt.BareObject()
		i.Prototype.DefineKey(key, list.Value, engine.Configurable)
	}
	return list.Value
}

// https://webidl.spec.whatwg.org/#define-the-iteration-methods
func (i *Interface) defineIterators() {
	rt := i.realm.rt
	array := rt.Builtin("Array").Get("prototype")
	i.Prototype.DefineKey(rt.Symbol("iterator"), array.Get("values"), engine.Writable|engine.Configurable)
	if i.ListLike {
		for _, name := range []string{"entries", "keys", "values", "forEach"} {
			i.Prototype.Define(name, array.Get(name), engine.Plain)
		}
	}
}
