package engine

import (
	"math"
	"unicode/utf8"
	"unsafe"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// A Value is a JavaScript value that belongs to a scope.
type Value struct {
	r   *Context
	raw lib.TJSValue
}

var (
	undefined = lib.TJSValue{Ftag: lib.EJS_TAG_UNDEFINED}
	exception = lib.TJSValue{Ftag: lib.EJS_TAG_EXCEPTION}
)

func tagged(tag int64, bits uint64) lib.TJSValue {
	v := lib.TJSValue{Ftag: tag}
	*(*uint64)(unsafe.Pointer(&v)) = bits
	return v
}

func pointer(v lib.TJSValue) uintptr { return *(*uintptr)(unsafe.Pointer(&v)) }

// references returns the count of a value with a negative tag.
func references(v lib.TJSValue) *int32 { return at[int32](pointer(v) - 4) }

func dup(v lib.TJSValue) lib.TJSValue {
	if v.Ftag < 0 {
		*references(v)++
	}
	return v
}

func (r *Runtime) free(v lib.TJSValue) {
	switch {
	case v.Ftag >= 0:
	case *references(v) > 1:
		*references(v)--
	default:
		lib.XFreeValue(r.tls, r.first.address, v)
	}
}

// replace stores a value in one of the engine's fields.
func (r *Runtime) replace(field *lib.TJSValue, v lib.TJSValue) {
	old := *field
	*field = dup(v)
	r.free(old)
}

// own gives the result of a C call to the scope, or throws if the call did.
func (r *Context) own(v lib.TJSValue) Value {
	if v.Ftag < 0 {
		r.scope = append(r.scope, v)
	} else if v.Ftag == lib.EJS_TAG_EXCEPTION {
		panic(thrown{})
	}
	return Value{r, v}
}

// check throws if a C call did, and otherwise returns its answer.
func check(status int32) bool {
	if status < 0 {
		panic(thrown{})
	}
	return status > 0
}

// Undefined returns undefined.
func (r *Context) Undefined() Value { return Value{r, undefined} }

// Null returns null.
func (r *Context) Null() Value { return Value{r, lib.TJSValue{Ftag: lib.EJS_TAG_NULL}} }

// Bool returns a boolean.
func (r *Context) Bool(b bool) Value {
	if b {
		return Value{r, tagged(lib.EJS_TAG_BOOL, 1)}
	}
	return Value{r, tagged(lib.EJS_TAG_BOOL, 0)}
}

// Number returns a number.
func (r *Context) Number(f float64) Value {
	if i := int32(f); float64(i) == f && (i != 0 || !math.Signbit(f)) {
		return Value{r, tagged(lib.EJS_TAG_INT, uint64(uint32(i)))}
	}
	return Value{r, tagged(lib.EJS_TAG_FLOAT64, math.Float64bits(f))}
}

// String returns a string. s may hold lone surrogates.
func (r *Context) String(s string) (v Value) {
	r.withCString(s, func(p uintptr) { v = r.own(lib.XJS_NewStringLen(r.tls, r.ctx(), p, lib.Size_t(len(s)))) })
	return v
}

// Object returns a new, plain object.
func (r *Context) Object() Value { return r.own(lib.XJS_NewObject(r.tls, r.ctx())) }

// BareObject returns a new object with no prototype.
func (r *Context) BareObject() Value {
	return r.own(lib.XJS_NewObjectProto(r.tls, r.ctx(), r.Null().raw))
}

// Array returns a new array.
func (r *Context) Array(items ...Value) Value {
	array := r.own(allocateArray(r.tls, r.ctx(), int64(len(items))))
	elements := unsafe.Slice(at[lib.TJSValue](array.array().elements), len(items))
	for i, item := range items {
		elements[i] = dup(item.raw)
	}
	return array
}

// ParseJSON is JSON.parse.
func (r *Context) ParseJSON(text string) (v Value) {
	r.Work(cost.JSONByte, len(text))
	r.withCString(text, func(p uintptr) {
		v = r.own(lib.XJS_ParseJSON(r.tls, r.ctx(), p, lib.Size_t(len(text)), p+uintptr(len(text))))
	})
	return v
}

// Context returns the context that v was made in or handed to. What is done with v is done there.
func (v Value) Context() *Context { return v.r }

// IsUndefined reports whether v is undefined.
func (v Value) IsUndefined() bool { return v.raw.Ftag == lib.EJS_TAG_UNDEFINED }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.raw.Ftag == lib.EJS_TAG_NULL }

// IsNullish reports whether v is null or undefined.
func (v Value) IsNullish() bool { return v.IsNull() || v.IsUndefined() }

// IsObject reports whether v is an object or a function.
func (v Value) IsObject() bool { return v.raw.Ftag == lib.EJS_TAG_OBJECT }

// IsString reports whether v is a primitive string.
func (v Value) IsString() bool {
	return v.raw.Ftag == lib.EJS_TAG_STRING || v.raw.Ftag == lib.EJS_TAG_STRING_ROPE
}

// IsFunction reports whether v can be called.
func (v Value) IsFunction() bool { return lib.XJS_IsFunction(v.r.tls, v.r.ctx(), v.raw) != 0 }

// IsConstructor reports whether v can be called with new.
func (v Value) IsConstructor() bool { return lib.XJS_IsConstructor(v.r.tls, v.r.ctx(), v.raw) != 0 }

func (v Value) class() uint16 {
	if !v.IsObject() {
		return 0
	}
	return at[lib.TJSObject](pointer(v.raw)).Fclass_id
}

// slot returns the first word of an object's internal data.
func (v Value) slot() uintptr { return at[lib.TJSObject](pointer(v.raw)).Fu.Fopaque }

// native returns the data of one of the engine's own functions.
func (v Value) native() *cFunction {
	return (*cFunction)(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))
}

// BehaveAs makes one of the engine's own functions do what another does. It keeps its name and identity.
func (v Value) BehaveAs(other Value) {
	at[lib.TJSObject](pointer(v.raw)).Fu = at[lib.TJSObject](pointer(other.raw)).Fu
}

// A closure is the data of a script's function.
type closure struct{ code, variables uintptr }

func (v Value) closure() *closure {
	return (*closure)(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))
}

// Unbox returns the primitive inside a [Boxed] value or a [Date].
func (v Value) Unbox() Value {
	return v.r.own(dup(*(*lib.TJSValue)(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))))
}

// ProxyTarget returns the target of a [Proxy].
func (v Value) ProxyTarget() Value { return v.r.own(dup(at[lib.TJSProxyData](v.slot()).Ftarget)) }

// An ID tells objects apart for as long as they live. It must not decide any order.
type ID uintptr

// ID returns the identity of an object.
func (v Value) ID() ID { return ID(pointer(v.raw)) }

// Is is Object.is.
func (v Value) Is(other Value) bool {
	return lib.XJS_SameValue(v.r.tls, v.r.ctx(), v.raw, other.raw) != 0
}

// Primitive converts v to a primitive, with no hint.
func (v Value) Primitive() Value {
	return v.r.own(toPrimitive(v.r.tls, v.r.ctx(), dup(v.raw), lib.MHINT_NONE))
}

// Bool converts v to a boolean.
func (v Value) Bool() bool { return lib.XJS_ToBool(v.r.tls, v.r.ctx(), v.raw) > 0 }

// Float converts v to a number.
func (v Value) Float() float64 {
	if v.raw.Ftag == lib.EJS_TAG_INT {
		return float64(int32(pointer(v.raw)))
	}
	check(lib.XJS_ToFloat64(v.r.tls, v.r.ctx(), v.r.scratch, v.raw))
	return *at[float64](v.r.scratch)
}

// Int converts v to a Web IDL long, which wraps at 32 bits.
func (v Value) Int() int {
	check(lib.XJS_ToInt32(v.r.tls, v.r.ctx(), v.r.scratch, v.raw))
	return int(*at[int32](v.r.scratch))
}

// Uint converts v to a Web IDL unsigned long.
func (v Value) Uint() int { return int(uint32(v.Int())) }

// String converts v to a string, keeping lone surrogates.
func (v Value) String() string {
	r := v.r
	if text, ok := v.ascii(); ok {
		r.Reserve(len(text))
		return string(text)
	}
	p := lib.XJS_ToCStringLen2(r.tls, r.ctx(), r.scratch, v.raw, 0)
	if p == 0 {
		panic(thrown{})
	}
	s := string(bytesAt(p, int(*at[lib.Size_t](r.scratch))))
	lib.XJS_FreeCString(r.tls, r.ctx(), p)
	r.Reserve(len(s))
	return s
}

// ascii returns the engine's own bytes of a short, flat string that needs no conversion.
func (v Value) ascii() (text []byte, ok bool) {
	const short = 256
	if v.raw.Ftag != lib.EJS_TAG_STRING || *at[uint32](pointer(v.raw)) > short { // a wide string has the top bit
		return nil, false
	}
	text = bytesAt(characters(v.raw), v.length())
	for _, b := range text {
		if b >= utf8.RuneSelf {
			return nil, false
		}
	}
	return text, true
}

// ToString is like [Value.String], but leaves the result in the engine.
func (v Value) ToString() Value {
	if v.IsString() {
		return v
	}
	return v.r.own(lib.XJS_ToString(v.r.tls, v.r.ctx(), v.raw))
}

// Call calls v.
func (v Value) Call(this Value, args ...Value) Value {
	r := v.r
	r.entering(v.bytecode())
	argv, size := r.pushArguments(args)
	result := lib.XJS_Call(r.tls, r.ctx(), v.raw, this.raw, int32(len(args)), argv)
	r.tls.Free(size)
	return r.returned(result)
}

// Invoke calls a method of v.
func (v Value) Invoke(name string, args ...Value) Value { return v.Get(name).Call(v, args...) }

// New calls v as a constructor.
func (v Value) New(args ...Value) Value { return v.NewAs(v, args...) }

// NewAs calls v as a constructor, with another new.target.
func (v Value) NewAs(newTarget Value, args ...Value) Value {
	r := v.r
	argv, size := r.pushArguments(args)
	result := lib.XJS_CallConstructor2(r.tls, r.ctx(), v.raw, newTarget.raw, int32(len(args)), argv)
	r.tls.Free(size)
	return r.returned(result)
}

// returned takes the result of running a script.
func (r *Context) returned(result lib.TJSValue) Value {
	v := r.own(result)
	r.Sync()
	return v
}

const valueSize = unsafe.Sizeof(lib.TJSValue{})

func (r *Runtime) pushArguments(args []Value) (argv uintptr, size int) {
	size = int(valueSize) * max(len(args), 1)
	argv = r.tls.Alloc(size)
	for i, arg := range args {
		*at[lib.TJSValue](argv + uintptr(i)*valueSize) = arg.raw
	}
	return argv, size
}

// InstanceOf is the instanceof operator.
func (v Value) InstanceOf(constructor Value) bool {
	return check(lib.XJS_IsInstanceOf(v.r.tls, v.r.ctx(), v.raw, constructor.raw))
}

// Each passes the items of an iterable to visit.
func (v Value) Each(visit func(Value)) {
	if !v.IsObject() {
		v.r.ThrowTypeError("the value is not a sequence")
	}
	iterator := v.GetKey(v.r.Symbol("iterator")).Call(v)
	next := iterator.Get("next")
	for {
		result := next.Call(iterator)
		if result.Get("done").Bool() {
			return
		}
		visit(result.Get("value"))
	}
}

// Symbol returns a well-known symbol, such as "iterator".
func (r *Context) Symbol(name string) Value { return r.Builtin("Symbol").Get(name) }
