package engine

import (
	"unsafe"

	lib "modernc.org/libquickjs"
)

// Flags are the attributes of a property.
type Flags int32

// The attributes, and all of them together.
const (
	Configurable Flags = lib.MJS_PROP_CONFIGURABLE
	Writable     Flags = lib.MJS_PROP_WRITABLE
	Enumerable   Flags = lib.MJS_PROP_ENUMERABLE
	Plain              = Configurable | Writable | Enumerable
)

// OrThrow is a flag that makes a definition that is refused throw.
const OrThrow Flags = lib.MJS_PROP_THROW

// atom returns a property name as the engine knows it. Names are few and are
// kept for good; one that a script supplies goes through withKey instead.
func (r *Context) atom(name string) lib.TJSAtom {
	atom, ok := r.atoms[name]
	if !ok {
		atom = r.newAtom(name)
		r.atoms[name] = atom
	}
	return atom
}

func (r *Context) newAtom(name string) (atom lib.TJSAtom) {
	r.withCString(name, func(p uintptr) { atom = lib.XJS_NewAtomLen(r.tls, r.ctx(), p, lib.Size_t(len(name))) })
	return atom
}

func (r *Context) withKey(key Value, f func(lib.TJSAtom)) {
	atom := lib.XJS_ValueToAtom(r.tls, r.ctx(), key.raw)
	if atom == 0 {
		panic(thrown{})
	}
	defer lib.XJS_FreeAtom(r.tls, r.ctx(), atom)
	f(atom)
}

func (r *Context) atomValue(atom lib.TJSAtom) Value {
	return r.own(lib.XJS_AtomToValue(r.tls, r.ctx(), atom))
}

// Get returns a property.
func (v Value) Get(name string) Value { return v.get(v.r.atom(name)) }

func (v Value) get(atom lib.TJSAtom) Value {
	return v.r.own(lib.XJS_GetPropertyInternal(v.r.tls, v.r.ctx(), v.raw, atom, v.raw, 0))
}

// GetKey returns the property that a string or symbol names.
func (v Value) GetKey(key Value) (property Value) {
	v.r.withKey(key, func(atom lib.TJSAtom) { property = v.get(atom) })
	return property
}

// Index returns an element.
func (v Value) Index(i int) Value {
	return v.r.own(lib.XJS_GetPropertyUint32(v.r.tls, v.r.ctx(), v.raw, uint32(i)))
}

// Set assigns to a property.
func (v Value) Set(name string, value Value) {
	key := v.r.atom(name)
	check(lib.XJS_SetPropertyInternal(v.r.tls, v.r.ctx(), v.raw, key, dup(value.raw), v.raw, lib.MJS_PROP_THROW))
}

// Delete removes a property.
func (v Value) Delete(name string) {
	check(lib.XJS_DeleteProperty(v.r.tls, v.r.ctx(), v.raw, v.r.atom(name), 0))
}

// Has is the in operator.
func (v Value) Has(key Value) (found bool) {
	v.r.withKey(key, func(atom lib.TJSAtom) { found = check(lib.XJS_HasProperty(v.r.tls, v.r.ctx(), v.raw, atom)) })
	return found
}

// Define gives v a data property.
func (v Value) Define(name string, value Value, flags Flags) {
	check(lib.XJS_DefinePropertyValue(v.r.tls, v.r.ctx(), v.raw, v.r.atom(name), dup(value.raw), int32(flags)))
}

// DefineKey gives v a data property that a string or symbol names.
func (v Value) DefineKey(key, value Value, flags Flags) {
	check(lib.XJS_DefinePropertyValueValue(v.r.tls, v.r.ctx(), v.raw, dup(key.raw), dup(value.raw), int32(flags)))
}

// DefineAccessor gives v an accessor property. set may be undefined.
func (v Value) DefineAccessor(name string, get, set Value, flags Flags) {
	key := v.r.newAtom(name) // a realm starts with hundreds of these, which Go never names again
	defer lib.XJS_FreeAtom(v.r.tls, v.r.ctx(), key)
	check(lib.XJS_DefinePropertyGetSet(v.r.tls, v.r.ctx(), v.raw, key, dup(get.raw), dup(set.raw), int32(flags)))
}

// Prototype returns an object's prototype.
func (v Value) Prototype() Value { return v.r.own(lib.XJS_GetPrototype(v.r.tls, v.r.ctx(), v.raw)) }

// SetPrototype sets an object's prototype.
func (v Value) SetPrototype(prototype Value) {
	check(lib.XJS_SetPrototype(v.r.tls, v.r.ctx(), v.raw, prototype.raw))
}

// Freeze is Object.freeze.
func (v Value) Freeze() Value { return v.r.Builtin("Object").Invoke("freeze", v) }

// Keys returns the names of an object's own enumerable properties, and their symbols too if asked.
func (v Value) Keys(symbols bool) []Value {
	r := v.r
	flags := int32(lib.MJS_GPN_STRING_MASK | lib.MJS_GPN_ENUM_ONLY)
	if symbols {
		flags |= lib.MJS_GPN_SYMBOL_MASK
	}
	check(lib.XJS_GetOwnPropertyNames(r.tls, r.ctx(), r.scratch, r.scratch+8, v.raw, flags))
	table := *at[uintptr](r.scratch)
	n := *at[uint32](r.scratch + 8)
	defer lib.XJS_FreePropertyEnum(r.tls, r.ctx(), table, n)
	keys := make([]Value, n)
	for i, entry := range unsafe.Slice(at[lib.TJSPropertyEnum](table), n) {
		keys[i] = r.atomValue(entry.Fatom)
	}
	return keys
}

// A Property is an own property. An accessor has an undefined Value.
type Property struct{ Value, Getter, Setter Value }

// Own returns an own property without running its getter.
func (v Value) Own(key Value) (p Property, found bool) {
	r := v.r
	size := int(unsafe.Sizeof(lib.TJSPropertyDescriptor{}))
	descriptor := r.tls.Alloc(size)
	defer r.tls.Free(size)
	r.withKey(key, func(atom lib.TJSAtom) {
		found = check(lib.XJS_GetOwnProperty(r.tls, r.ctx(), descriptor, v.raw, atom))
	})
	if !found {
		return Property{r.Undefined(), r.Undefined(), r.Undefined()}, false
	}
	d := at[lib.TJSPropertyDescriptor](descriptor)
	return Property{r.own(d.Fvalue), r.own(d.Fgetter), r.own(d.Fsetter)}, true
}
