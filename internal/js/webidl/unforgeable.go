package webidl

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// DefineUnforgeables makes the interface's unforgeable members an object's own, for good.
//
// https://webidl.spec.whatwg.org/#define-the-unforgeable-regular-attributes
func (i *Interface) DefineUnforgeables(object engine.Value) {
	define := func(name string) {
		switch p, found := i.Prototype.Own(i.realm.rt.String(name)); {
		case !found:
		case p.Getter.IsFunction():
			object.DefineAccessor(name, p.Getter, p.Setter, engine.Enumerable)
		default:
			object.Define(name, p.Value, engine.Enumerable)
		}
	}
	for m := range i.All() {
		if m.Is(idl.Unforgeable) {
			define(m.Name)
		}
		if m.Is(idl.Unforgeable) && m.Is(idl.Stringifier) {
			define("toString")
		}
	}
}
