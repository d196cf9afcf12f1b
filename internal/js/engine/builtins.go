package engine

import (
	"slices"
	"strings"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A builtin is one of the engine's own functions whose work takes no steps, and is charged apart.
type builtin struct {
	function                 uintptr
	charge                   func(builtinCall)
	isJoin, isSort, isConcat bool
}

// A builtinCall is a call of a built-in that is about to return.
type builtinCall struct {
	*Context
	this, first, result Value

	args   []lib.TJSValue
	length int            // that this had before the call
	steps  int            // that scripts took during it
	order  []lib.TJSValue // of an array before its sort; only to compare, as they may have been freed
}

// A cFunction is the data of one of the engine's own functions.
type cFunction struct {
	realm, function    uintptr
	length, convention uint8
	_                  int16
	metered            int32 // its index among its realm's built-ins, in room that the engine does not use
}

// meterBuiltins redirects the built-ins of a global object through onBuiltin. Scripts see the same function objects.
func (r *Context) meterBuiltins() {
	for _, row := range meteredBuiltins {
		owner := r.Global()
		for name := range strings.SplitSeq(row.owner, ".") {
			owner = owner.Get(name)
		}
		for name := range strings.FieldsSeq(row.names) {
			c := owner.Get(name).native()
			c.metered = int32(len(r.metered))
			b := builtin{c.function, row.charge, name == "join", name == "sort", name == "concat"}
			r.metered = append(r.metered, b)
			switch c.convention {
			case lib.EJS_CFUNC_generic_magic, lib.EJS_CFUNC_constructor_magic, lib.EJS_CFUNC_constructor_or_func_magic:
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
	start := r.startBuiltin(b, this)
	return r.endBuiltin(b, start, argc, argv, callNative(b.function, tls, ctx, this, argc, argv))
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
	start := r.startBuiltin(b, this)
	return r.endBuiltin(b, start, argc, argv, original(tls, ctx, this, argc, argv, magic))
}

func (v Value) isMetered() bool {
	if v.class() != lib.EJS_CLASS_C_FUNCTION {
		return false
	}
	return v.native().function == pointerTo(onBuiltin) || v.native().function == pointerTo(onMagicBuiltin)
}

func runningBuiltin(ctx uintptr) (*Context, *builtin) {
	r := contextAt(ctx)
	return r, &r.metered[Value{r, r.frame().Fcur_func}.native().metered]
}

// A builtinStart is what must be known from before a built-in runs.
type builtinStart struct {
	this          lib.TJSValue
	length, steps int
	order         []lib.TJSValue
}

func (r *Context) startBuiltin(b *builtin, this lib.TJSValue) builtinStart {
	if b.isConcat && !(Value{r, this}).IsObject() {
		return builtinStart{this: this} // V8 leaves the parts as they are
	}
	r.chargeFlattening(Value{r, this})
	start := builtinStart{this: this, length: Value{r, this}.length(), steps: r.stepsTaken()}
	if b.isSort {
		start.order = slices.Clone(Value{r, this}.denseElements())
	}
	return start
}

// endBuiltin charges for a built-in that is about to return its result.
func (r *Context) endBuiltin(
	b *builtin, start builtinStart, argc int32, argv uintptr, result lib.TJSValue,
) lib.TJSValue {
	if b.charge == nil {
		return result
	}
	c := builtinCall{
		Context: r,
		this:    Value{r, start.this},
		first:   r.Undefined(),
		result:  Value{r, result},
		length:  start.length,
		order:   start.order,
		steps:   r.stepsTaken() - start.steps,
	}
	if argc > 0 {
		c.args = unsafe.Slice(at[lib.TJSValue](argv), argc)
		c.first.raw = c.args[0]
	}
	b.charge(c)
	r.returning()
	return result
}
