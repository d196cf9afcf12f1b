package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A Call is a call from JavaScript into Go.
type Call struct {
	This Value   // with new, this is new.target
	Args []Value // valid until the call returns
	New  bool
	// Caller is the context of the innermost running script, which HTML calls the incumbent.
	// This and Args have the context that made the function.
	Caller *Context
}

// Incumbent returns the context of the innermost running script, or r if none is running.
func (r *Context) Incumbent() *Context {
	if code := r.runningCode(); code != 0 {
		return contextOfCode(code)
	}
	return r
}

// In returns the call with its values in another context, which then owns the references made to them.
func (c Call) In(context *Context) Call {
	c.This.r = context
	for i := range c.Args {
		c.Args[i].r = context
	}
	return c
}

// Padded returns the call with undefined arguments added, so that it has at least n.
func (c Call) Padded(n int) Call {
	if len(c.Args) >= n {
		return c
	}
	r := c.This.r
	base := len(r.args) // the running call gives these back
	for i := range n {
		r.args = append(r.args, c.Arg(i))
	}
	c.Args = r.args[base:len(r.args):len(r.args)]
	return c
}

// Arg returns an argument, or undefined.
func (c Call) Arg(i int) Value {
	if i >= len(c.Args) {
		return c.This.r.Undefined()
	}
	return c.Args[i]
}

// Rest returns the arguments from i on.
func (c Call) Rest(i int) []Value { return c.Args[min(i, len(c.Args)):] }

// Function returns a function that runs f in a scope of its own.
func (r *Context) Function(name string, length int, f func(Call) Value) Value {
	v := r.Nameless(f)
	v.Define("length", r.Number(float64(length)), Configurable)
	v.Define("name", r.String(name), Configurable)
	return v
}

// Nameless is like [Context.Function] with no name or length, which makes it three times as quick to make.
func (r *Context) Nameless(f func(Call) Value) Value {
	v := Value{r, r.newObject(Value{r, r.context().Ffunction_proto}, functionClass, f).raw}
	v.makeOrdinary() // which it is not once another has a watcher
	return v
}

// Constructor returns a function that can also be called with new, and links it to its prototype.
func (r *Context) Constructor(name string, length int, prototype Value, f func(Call) Value) Value {
	v := r.Function(name, length, f)
	lib.XJS_SetConstructorBit(r.tls, r.ctx(), v.raw, 1)
	v.Define("prototype", prototype, 0)
	prototype.Define("constructor", v, Writable|Configurable)
	return v
}

// A hostCall is the innermost call from a script into Go.
type hostCall struct {
	running  bool
	nested   bool // whether another is running further out
	reserved int  // bytes
}

// Reentered reports whether the running call into Go has come about through another.
func (r *Runtime) Reentered() bool { return r.call.nested }

// expectedCall is what Go is expected to keep after a call, in bytes, apart from what that reserves.
const expectedCall = 128

// enterHost starts a call into Go, and returns the one around it for leaveHost.
func (r *Runtime) enterHost() (outer hostCall) {
	outer = r.call
	r.call = hostCall{running: true, nested: outer.running}
	r.labels.sharedCalls++
	r.sync(0, 1)
	return outer
}

func (r *Runtime) leaveHost(outer hostCall) {
	r.call = outer
	r.heap.budget.Expect(expectedCall)
	r.afford(0)
	r.returning()
}

func onCall(
	tls *libc.TLS, ctx uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32,
) (result lib.TJSValue) {
	caller := contextAt(ctx)
	callee := Value{caller, function}.hostObject()
	r := callee.r
	mark := r.Mark()
	base := len(r.args)
	outer := r.enterHost()
	defer func() {
		if caught(recover()) {
			result = exception
		}
		r.Release(mark)
		r.args = r.args[:base]
		r.leaveHost(outer)
	}()
	if r.stopped {
		r.Throw(r.Null())
	}
	if tls.StackSlots() > stackSlots {
		// The engine checks only its own functions, and Go functions can call each other through it.
		r.Throw(r.NewError("RangeError", "Maximum call stack size exceeded"))
	}
	for _, arg := range unsafe.Slice(at[lib.TJSValue](argv), argc) {
		r.args = append(r.args, Value{r, arg})
	}
	f := callee.Native.(func(Call) Value)
	args := r.args[base:len(r.args):len(r.args)]
	if code := r.runningCode(); code != 0 {
		caller = contextOfCode(code)
	}
	constructing := flags&lib.MJS_CALL_FLAG_CONSTRUCTOR != 0
	return dup(f(Call{This: Value{r, this}, Args: args, New: constructing, Caller: caller}).raw)
}
