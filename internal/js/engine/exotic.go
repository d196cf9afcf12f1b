package engine

import (
	"strconv"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// A Key names a property of an [Exotic] object.
type Key struct {
	Index int // -1 unless the name is an array index
	name  string
}

// String returns the name.
func (k Key) String() string {
	if k.Index >= 0 {
		return strconv.Itoa(k.Index)
	}
	return k.name
}

// indexBit marks an atom that is an array index.
const indexBit = 1 << 31

// keyOf returns the key that an atom stands for, unless that is a symbol.
func (r *Context) keyOf(atom lib.TJSAtom) (key Key, isString bool) {
	const maxNames = 4096
	if atom&indexBit != 0 {
		return Key{Index: int(atom &^ indexBit)}, true
	}
	name, known := r.names[atom]
	if !known {
		v := r.atomValue(atom)
		if v.raw.Ftag == lib.EJS_TAG_SYMBOL {
			return Key{Index: -1}, false
		}
		name = v.String()
		if len(r.names) < maxNames {
			r.names[lib.XJS_DupAtom(r.tls, r.ctx(), atom)] = name // or its number could come to mean another name
		}
	}
	return Key{-1, name}, true
}

// An Exotic supplies an object's indexed and named properties, as a Web IDL
// legacy platform object has them. Ordinary properties come first.
type Exotic interface {
	// Property returns a supplied property of self.
	Property(self Value, key Key) (v Value, flags Flags, found bool)
	// Keys lists the supplied properties.
	Keys(self Value) []string
}

// An ExoticSetter is an [Exotic] whose properties can be set and deleted.
type ExoticSetter interface {
	// SetProperty returns false to make it an ordinary property.
	SetProperty(key Key, v Value) bool
	DeleteProperty(key Key)
}

// Accessors are an [ExoticSetter] whose properties stand in for accessors. Assigning to one does not read it first.
type Accessors interface {
	ExoticSetter
	// HasAccessor reports whether SetProperty would take a key.
	HasAccessor(key Key) bool
}

func (r *Runtime) exoticMethods() uintptr {
	p := r.alloc(int(unsafe.Sizeof(lib.TJSClassExoticMethods{})))
	*at[lib.TJSClassExoticMethods](p) = lib.TJSClassExoticMethods{
		Fget_own_property:       pointerTo(onGetOwn),
		Fget_own_property_names: pointerTo(onOwnKeys),
		Fdefine_own_property:    pointerTo(onDefineOwn),
		Fdelete_property:        pointerTo(onDelete),
	}
	return p
}

// trap runs f in a scope, and returns its answer as C expects it. Symbols are never supplied.
func trap(
	ctx uintptr, object lib.TJSValue, atom lib.TJSAtom, f func(self Value, e Exotic, key Key, isString bool) bool,
) (status int32) {
	target := Value{contextAt(ctx), object}.Object()
	r := target.r
	mark := r.Mark()
	outer := r.enterHost()
	defer func() {
		if caught(recover()) {
			status = -1
		}
		r.Release(mark)
		r.leaveHost(outer)
	}()
	key, isString := r.keyOf(atom)
	self := Value{r, object}
	if f(self, target.exotic, key, isString) {
		return 1
	}
	return 0
}

func onGetOwn(_ *libc.TLS, ctx, descriptor uintptr, object lib.TJSValue, atom lib.TJSAtom) int32 {
	return trap(ctx, object, atom, func(self Value, e Exotic, key Key, isString bool) bool {
		if !isString {
			return false
		}
		v, flags, found := e.Property(self, key)
		if found && descriptor != 0 {
			*at[lib.TJSPropertyDescriptor](descriptor) = lib.TJSPropertyDescriptor{
				Fflags: int32(flags), Fvalue: dup(v.raw), Fgetter: undefined, Fsetter: undefined,
			}
		}
		return found
	})
}

func onOwnKeys(tls *libc.TLS, ctx, table, length uintptr, object lib.TJSValue) int32 {
	return min(0, trap(ctx, object, indexBit, func(self Value, e Exotic, _ Key, _ bool) bool {
		keys := e.Keys(self)
		p := lib.Xjs_mallocz(tls, ctx, lib.Size_t(len(keys)+1)*lib.Size_t(unsafe.Sizeof(lib.TJSPropertyEnum{})))
		if p == 0 {
			panic(thrown{})
		}
		entries := unsafe.Slice(at[lib.TJSPropertyEnum](p), len(keys))
		for i, key := range keys {
			entries[i].Fatom = lib.XJS_ValueToAtom(tls, ctx, self.r.String(key).raw)
		}
		*at[uintptr](table) = p
		*at[uint32](length) = uint32(len(keys))
		return true
	}))
}

// https://webidl.spec.whatwg.org/#legacy-platform-object-defineownproperty
func onDefineOwn(
	tls *libc.TLS, ctx uintptr, object lib.TJSValue, atom lib.TJSAtom, value, get, set lib.TJSValue, flags int32,
) int32 {
	return trap(ctx, object, atom, func(self Value, e Exotic, key Key, isString bool) bool {
		setter, ok := e.(ExoticSetter)
		if ok && isString && flags&lib.MJS_PROP_HAS_VALUE != 0 && setter.SetProperty(key, Value{self.r, value}) {
			return true
		}
		if isString && (key.Index >= 0 || supplies(e, self, key)) {
			strict := flags&lib.MJS_PROP_THROW_STRICT != 0 && self.r.inStrictCode()
			if strict || flags&lib.MJS_PROP_THROW != 0 {
				self.r.ThrowTypeError("the property " + strconv.Quote(key.String()) + " is read-only")
			}
			return false
		}
		return check(lib.XJS_DefineProperty(tls, ctx, object, atom, value, get, set, flags|lib.MJS_PROP_NO_EXOTIC))
	})
}

// https://tc39.es/ecma262/#sec-ordinarysetwithowndescriptor
func onSet(
	tls *libc.TLS, ctx uintptr, object lib.TJSValue, atom lib.TJSAtom, value, receiver lib.TJSValue, flags int32,
) int32 {
	return trap(ctx, object, atom, func(self Value, e Exotic, key Key, isString bool) bool {
		r := self.r
		accessors := e.(Accessors)
		isOwn := receiver.Ftag == lib.EJS_TAG_OBJECT && pointer(receiver) == pointer(object)
		if isOwn && isString && accessors.HasAccessor(key) {
			r.Work(cost.HostCall, 1) // the price of the setter, beside that of finding it
			return accessors.SetProperty(key, Value{r, value})
		}
		inherited := self.Prototype()
		if !inherited.IsObject() {
			inherited = r.BareObject()
		}
		return check(lib.XJS_SetPropertyInternal(tls, ctx, inherited.raw, atom, dup(value), receiver, flags))
	})
}

// https://webidl.spec.whatwg.org/#legacy-platform-object-delete
func onDelete(_ *libc.TLS, ctx uintptr, object lib.TJSValue, atom lib.TJSAtom) int32 {
	return trap(ctx, object, atom, func(self Value, e Exotic, key Key, isString bool) bool {
		if !isString || !supplies(e, self, key) {
			return true
		}
		setter, ok := e.(ExoticSetter)
		if ok {
			setter.DeleteProperty(key)
		}
		return ok
	})
}

func supplies(e Exotic, self Value, key Key) bool {
	_, _, found := e.Property(self, key)
	return found
}

func (r *Runtime) inStrictCode() bool {
	frame := r.frame()
	return frame != nil && frame.Fjs_mode&lib.MJS_MODE_STRICT != 0
}

// PassForUndefined makes an object falsy, and loosely equal to undefined, as document.all is.
//
// https://tc39.es/ecma262/#sec-IsHTMLDDA-internal-slot
func (v Value) PassForUndefined() { lib.XJS_SetIsHTMLDDA(v.r.tls, v.r.ctx(), v.raw) }

// hasTraps reports whether reading a property of an object may run a script, or call into Go.
func (v Value) hasTraps() bool {
	class := v.class()
	return class == lib.EJS_CLASS_PROXY || class == exoticClass || class == accessorsClass
}
