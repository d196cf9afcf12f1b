package web

import (
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/surface"
)

// A standIn has the shape of an API that the model lacks, for a trial. A script can look at it, at what it leads to,
// and can patch it. To call it, or to read or set a value, is to use it.
type standIn struct {
	r   *Realm
	api string // what the script first looked for
}

func (s standIn) use(call) value {
	s.r.Absences.Used(s.api, s.r.rt.Site())
	s.r.rt.ThrowTypeError(s.api + " is not modelled")
	panic("unreachable")
}

func (s standIn) define(holder value, name string, entry surface.Entry) {
	rt := s.r.rt
	const hidden = engine.Writable | engine.Configurable
	switch entry.Kind {
	case surface.Operation:
		holder.Define(name, rt.Function(name, 0, s.use), engine.Plain)
	case surface.Interface, surface.Alias:
		holder.Define(name, s.interfaceObject(name, entry), hidden)
	case surface.Namespace:
		holder.Define(name, s.withProperties(rt.Object(), entry.Path), hidden)
	default:
		get, set := s.accessors(name, entry)
		holder.DefineAccessor(name, rt.Nameless(get), rt.Nameless(set), engine.Enumerable|engine.Configurable)
	}
}

func (s standIn) interfaceObject(name string, entry surface.Entry) value {
	path := entry.Path
	if entry.Kind == surface.Alias {
		path = entry.Detail
	}
	prototype := s.r.rt.Object()
	function := s.r.rt.Constructor(name, 0, prototype, s.use)
	s.withMembers(prototype, path)
	return s.withProperties(function, path)
}

func (s standIn) accessors(name string, entry surface.Entry) (get, set func(call) value) {
	rt := s.r.rt
	if strings.HasPrefix(name, "on") && entry.Kind == surface.Attribute {
		// A handler of an event that the model never fires has nothing to do.
		null := func(call) value { return rt.Null() }
		return null, null
	}
	set = s.use
	if !strings.Contains(entry.Path, ".") {
		// Scripts have variables with names such as "toolbar" and "viewport".
		set = func(a call) value {
			rt.Global().Define(name, a.Arg(0), engine.Plain)
			return rt.Undefined()
		}
	}
	if entry.ValueInterface() == "" {
		return s.use, set
	}
	object := s.withMembers(rt.Object(), entry.Detail).Ref()
	return func(call) value { return object.Value() }, set
}

// withProperties gives an object those that Chromium has at a path, as they are asked for.
func (s standIn) withProperties(v value, path string) value {
	s.r.onAbsent(v, func(name string) (surface.Entry, bool) { return surface.Lookup(path + "." + name) }, s.define)
	return v
}

// withMembers gives an object those of an interface, as they are asked for.
func (s standIn) withMembers(v value, interfaceName string) value {
	s.r.onAbsent(v, func(name string) (surface.Entry, bool) { return surface.Member(interfaceName, name) }, s.define)
	return v
}
