package engine

import (
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// A builtin is one of the engine's own functions whose work grows with its input, though it takes no steps.
type builtin struct {
	function uintptr
	kind     cost.Kind
	size     func(this, first, result Value) int
	isJoin   bool
}

func ofThis(this, _, _ Value) int     { return this.length() }
func ofFirst(_, first, _ Value) int   { return first.length() }
func ofResult(_, _, result Value) int { return result.length() }
func once(_, _, _ Value) int          { return 1 }

// searched is how far a search went: to its answer, or else about half way if that is only true.
func searched(this, _, result Value) int {
	switch {
	case result.raw.Ftag == lib.EJS_TAG_INT && result.Float() >= 0:
		return int(result.Float())
	case result.raw.Ftag == lib.EJS_TAG_BOOL && result.Bool():
		return this.length() / 2
	}
	return this.length()
}

func sorted(this, _, _ Value) int { return this.length() * bits.Len(uint(this.length())) }

// ofNewBuffer is the size of the buffer that a constructor made. A view of an existing buffer makes none.
func ofNewBuffer(_, first, result Value) int {
	switch result.Kind() {
	case ArrayBuffer:
		return int(at[lib.TJSArrayBuffer](result.slot()).Fbyte_length)
	case TypedArray:
		if class := first.class(); class != lib.EJS_CLASS_ARRAY_BUFFER && class != lib.EJS_CLASS_SHARED_ARRAY_BUFFER {
			return int(at[lib.TJSTypedArray](result.slot()).Flength)
		}
	default:
	}
	return 0
}

const bufferConstructors = `ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
	Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array`

// Each size is one that a script could work out for itself. What the allocator was asked for is not: that depends on
// what else is on the heap.
var meteredBuiltins = []struct {
	owner, names string
	kind         cost.Kind
	size         func(this, first, result Value) int
}{
	{"JSON", "parse", cost.JSONByte, ofFirst},
	{"JSON", "stringify", cost.JSONByte, ofResult},
	{"Object", "keys values entries", cost.Element, ofResult},
	{"Array", "from", cost.Element, ofResult},
	{"Array.prototype", "slice concat flat toReversed", cost.Element, ofResult},
	{"Array.prototype", "join reverse", cost.Element, ofThis},
	{"Array.prototype", "indexOf includes", cost.Comparison, searched},
	{"Array.prototype", "fill splice unshift", cost.Comparison, ofThis},
	{"Array.prototype", "sort toSorted", cost.SortStep, sorted},
	{"String.prototype", "indexOf includes", cost.Character, searched},
	{"String.prototype", "toLowerCase toUpperCase", cost.Character, ofThis},
	{"String.prototype", "replace replaceAll match search split", cost.Match, ofThis},
	{"String.prototype", "repeat padStart padEnd", cost.AllocatedByte, ofResult},
	{"Map.prototype", "get set has delete", cost.Lookup, once},
	{"Set.prototype", "add has delete", cost.Lookup, once},
	{"globalThis", bufferConstructors, cost.AllocatedByte, ofNewBuffer},
}

// A cFunction is the data of one of the engine's own functions.
type cFunction struct {
	realm, function    uintptr
	length, convention uint8
}

// meterBuiltins redirects the built-ins of a global object through onBuiltin. Scripts see the same function objects.
func (r *Context) meterBuiltins() {
	for _, row := range meteredBuiltins {
		owner := r.Global()
		for name := range strings.SplitSeq(row.owner, ".") {
			owner = owner.Get(name)
		}
		for name := range strings.FieldsSeq(row.names) {
			function := owner.Get(name)
			c := function.native()
			r.metered[pointer(function.raw)] = builtin{c.function, row.kind, row.size, name == "join"}
			switch c.convention {
			case lib.EJS_CFUNC_generic_magic, lib.EJS_CFUNC_constructor_magic:
				c.function = pointerTo(onMagicBuiltin)
			default:
				c.function = pointerTo(onBuiltin)
			}
		}
	}
}

type (
	plainFunction = func(*libc.TLS, uintptr, lib.TJSValue, int32, uintptr) lib.TJSValue
	magicFunction = func(*libc.TLS, uintptr, lib.TJSValue, int32, uintptr, int32) lib.TJSValue
)

func onBuiltin(tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr) lib.TJSValue {
	r, b := runningBuiltin(ctx)
	original := *(*plainFunction)(unsafe.Pointer(&b.function))
	return r.count(b, this, argc, argv, original(tls, ctx, this, argc, argv))
}

func onMagicBuiltin(tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr, magic int32) lib.TJSValue {
	r, b := runningBuiltin(ctx)
	original := *(*magicFunction)(unsafe.Pointer(&b.function))
	// BROWSERS: an array that is inside itself is joined as "" there, where the standard has no end.
	if b.isJoin && this.Ftag == lib.EJS_TAG_OBJECT {
		if slices.Contains(r.joining, pointer(this)) {
			return lib.XJS_NewStringLen(tls, ctx, r.scratch, 0)
		}
		r.joining = append(r.joining, pointer(this))
		defer func() { r.joining = r.joining[:len(r.joining)-1] }()
	}
	return r.count(b, this, argc, argv, original(tls, ctx, this, argc, argv, magic))
}

func runningBuiltin(ctx uintptr) (*Context, builtin) {
	r := contextAt(ctx)
	return r, r.metered[pointer(r.frame().Fcur_func)]
}

// count charges for a built-in that is about to return its result.
func (r *Context) count(b builtin, this lib.TJSValue, argc int32, argv uintptr, result lib.TJSValue) lib.TJSValue {
	first := undefined
	if argc > 0 {
		first = *at[lib.TJSValue](argv)
	}
	r.host.Work(b.kind, b.size(Value{r, this}, Value{r, first}, Value{r, result}))
	r.returning()
	return result
}

// length returns that of a string or a plain array without running any script, or else 0.
func (v Value) length() int {
	switch {
	case v.raw.Ftag == lib.EJS_TAG_STRING:
		return int(*at[uint32](pointer(v.raw)) &^ (1 << 31))
	case v.raw.Ftag == lib.EJS_TAG_STRING_ROPE:
		return int(at[lib.TJSStringRope](pointer(v.raw)).Flen1)
	case v.class() == lib.EJS_CLASS_ARRAY:
		// The length is an array's first property.
		if length := valueAt(at[lib.TJSObject](pointer(v.raw)).Fprop, 0); length.Ftag == lib.EJS_TAG_INT {
			return int(int32(pointer(length)))
		}
	}
	return 0
}
