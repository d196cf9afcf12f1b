package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/trace"
)

// The engine has no hook for a new error. But it gives each error its stack before any script can see it, and it asks
// an exotic class before it adds a property. So errors are born exotic, and become ordinary once they have a stack.

// exoticBit is the flag of an object whose class may intercept its properties.
const exoticBit = 1 << 3

// backtraceBarrier is the mode of a frame at which the engine's own stack traces stop.
const backtraceBarrier = 1 << 3

// hiddenKey is a private symbol, which no script can name or list. The engine uses it only on prototypes.
const hiddenKey = lib.EJS_ATOM_Private_brand

// An errorState is what a runtime keeps to complete its errors.
type errorState struct {
	constructor uintptr     // the C function of Error and its subclasses
	syntax      *trace.Site // where the parser has just failed
	preparing   bool        // whether Error.prepareStackTrace is running
	lateMessage bool        // whether a stack starts with the message as it is when the stack is first read
	lastThrow   throwRecord
	replacement *lib.TJSValue // what to throw in place of the pending error
}

func (r *Runtime) classOf(id int) *lib.TJSClass {
	return at[lib.TJSClass](r.state().Fclass_array + uintptr(id)*unsafe.Sizeof(lib.TJSClass{}))
}

// definitionHook returns the exotic methods of a class that intercepts only new properties.
func (r *Runtime) definitionHook(hook any) uintptr {
	methods := r.alloc(int(unsafe.Sizeof(lib.TJSClassExoticMethods{})))
	at[lib.TJSClassExoticMethods](methods).Fdefine_own_property = pointerTo(hook)
	return methods
}

func (v Value) makeOrdinary() { at[lib.TJSObject](pointer(v.raw)).F__ccgo16 &^= exoticBit }

func (r *Context) interceptErrors() { r.errors.constructor = r.Builtin("Error").native().function }

// frame returns the innermost running function, or nil.
func (r *Runtime) frame() *lib.TJSStackFrame { return frameAt(r.state().Fcurrent_stack_frame) }

// frameAt tests for null itself, as the compiler takes what [at] returns never to be nil.
func frameAt(address uintptr) *lib.TJSStackFrame {
	if address == 0 {
		return nil
	}
	return at[lib.TJSStackFrame](address)
}

func onErrorProperty(
	tls *libc.TLS, ctx uintptr, object lib.TJSValue, key lib.TJSAtom, value, get, set lib.TJSValue, flags int32,
) int32 {
	r := contextAt(ctx)
	e := Value{r, object}
	handled := false
	if flags&lib.MJS_PROP_ENUMERABLE == 0 && r.heap.excess() <= grace/2 {
		r.aside(func() { handled = r.interceptProperty(e, key, Value{r, value}) })
	}
	if replacement := r.errors.replacement; replacement != nil {
		r.errors.replacement = nil
		lib.XJS_Throw(tls, ctx, *replacement)
	}
	if handled {
		return 1
	}
	return lib.XJS_DefineProperty(tls, ctx, object, key, value, get, set, flags|lib.MJS_PROP_NO_EXOTIC)
}

// aside runs f in a scope of its own, while an exception may be pending. What f throws is dropped.
func (r *Runtime) aside(f func()) {
	state := r.state()
	mark := r.Mark()
	pending := dup(state.Fcurrent_exception)
	flags := state.F__ccgo1256 // whether it can be caught
	Shield(f)
	r.Release(mark)
	r.free(state.Fcurrent_exception)
	state.Fcurrent_exception = pending
	state.F__ccgo1256 = flags
}

// interceptProperty reports whether it has dealt with a property that the engine gives a new error.
func (r *Context) interceptProperty(e Value, key lib.TJSAtom, value Value) bool {
	switch key {
	case lib.EJS_ATOM_message:
		if frame := r.frame(); frame != nil {
			frame.Fjs_mode |= backtraceBarrier // the engine's trace would be thrown away
		}
		return false
	case lib.EJS_ATOM_fileName:
		r.errors.syntax = &trace.Site{URL: value.String()}
	case lib.EJS_ATOM_lineNumber:
		if r.errors.syntax != nil {
			r.errors.syntax.Line = value.Int()
		}
	case lib.EJS_ATOM_columnNumber:
		if r.errors.syntax != nil {
			r.errors.syntax.Column = value.Int()
		}
	case lib.EJS_ATOM_errors:
		// Promise.any gives its error neither a message nor a stack.
		if !r.constructingError() {
			e.makeOrdinary()
			e.Define("message", r.String("All promises were rejected"), Writable|Configurable)
			r.CaptureStack(e, r.Undefined())
		}
		return false
	case lib.EJS_ATOM_stack:
		e.makeOrdinary()
		r.completeError(e)
	default:
		return false
	}
	return true
}

func (r *Context) constructingError() bool {
	if r.frame() == nil {
		return false
	}
	function := Value{r, r.frame().Fcur_func}
	return function.class() == lib.EJS_CLASS_C_FUNCTION && function.native().function == r.errors.constructor
}

func (r *Context) completeError(e Value) {
	if r.constructingError() {
		r.CaptureStack(e, r.subclassConstructor(e))
		return
	}
	message := e.peekString(lib.EJS_ATOM_message)
	if r.releaseThrow(message) {
		return
	}
	e.Define("message", r.String(r.reword(message)), Writable|Configurable)
	r.CaptureStack(e, r.Undefined())
}

// subclassConstructor returns the running constructor of the class that e is an instance of, or undefined.
func (r *Context) subclassConstructor(e Value) Value {
	const deepestHierarchy = 16
	constructor, _ := e.peek(lib.EJS_ATOM_constructor)
	if constructor.bytecode() != 0 {
		frame := r.frame()
		for depth := 0; frame != nil && depth < deepestHierarchy; depth++ {
			if pointer(frame.Fcur_func) == pointer(constructor.raw) {
				return constructor
			}
			frame = frameAt(frame.Fprev_frame)
		}
	}
	return r.Undefined()
}

// NewError returns an error of a standard type, such as "TypeError".
func (r *Context) NewError(errorType, message string) Value {
	e := r.own(lib.XJS_NewError(r.tls, r.ctx()))
	e.makeOrdinary()
	e.SetPrototype(r.Builtin(errorType).Get("prototype"))
	e.Define("message", r.String(message), Writable|Configurable)
	r.CaptureStack(e, r.Undefined())
	return e
}

// ThrowTypeError throws a TypeError. It does not return.
func (r *Context) ThrowTypeError(message string) { r.Throw(r.NewError("TypeError", message)) }
