package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A promise job runs with the host's state of the time when its reaction was registered. The engine has no hook for
// that, but each then() and each call of an async function makes a resolving function, and each await in an async
// generator makes a closure. While there is a state, those classes are exotic, so that each new one can be marked.
//
// https://tc39.es/ecma262/#sec-hostmakejobcallback
var markedClasses = []int{lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, lib.EJS_CLASS_C_FUNCTION_DATA}

// A carrier has the state that new reactions take with them.
type carrier struct {
	state any
	mark  *Ref    // an object for state, once one is needed
	hook  uintptr // 0 until there has been a state
}

// Carry sets the state that reactions registered from now on will bring to [Host.QueueJob]. It may be nil.
func (r *Runtime) Carry(state any) {
	r.announceJobs()
	c := &r.carrier
	if c.mark != nil {
		c.mark.Release()
		c.mark = nil
	}
	c.state = state
	var hook uintptr
	if state != nil {
		if c.hook == 0 {
			c.hook = r.definitionHook(onMarkedProperty)
		}
		hook = c.hook
	}
	for _, class := range markedClasses {
		r.classOf(class).Fexotic = hook
	}
}

// onMarkedProperty is called as a new function is given its length.
func onMarkedProperty(
	tls *libc.TLS, ctx uintptr, object lib.TJSValue, key lib.TJSAtom, value, get, set lib.TJSValue, flags int32,
) int32 {
	r := contextAt(ctx)
	function := Value{r, object}
	function.makeOrdinary()
	r.markWithState(function)
	return lib.XJS_DefineProperty(tls, ctx, object, key, value, get, set, flags)
}

func (r *Runtime) markWithState(function Value) {
	r.aside(func() {
		if r.carrier.mark == nil {
			r.carrier.mark = r.first.NewObject(r.first.Null(), r.carrier.state).Value().Pin()
		}
		function.hide(r.carrier.mark.Value())
	})
}

// CarryInRunning gives the present state to the async functions on the stack, for their next await.
func (r *Runtime) CarryInRunning() {
	for frame := r.frame(); frame != nil; frame = frameAt(frame.Fprev_frame) {
		if frame.Fjs_mode&lib.MJS_MODE_ASYNC == 0 {
			continue
		}
		state := uintptr(unsafe.Pointer(frame)) - unsafe.Offsetof(lib.TJSAsyncFunctionState{}.Fframe)
		resolve := Value{r.first, at[lib.TJSAsyncFunctionState](state).Fresolving_funcs[0]}
		if resolve.IsObject() { // a generator has none
			r.markWithState(resolve)
		}
	}
}

// carriedBy returns the state of a job that has just been queued.
func (r *Runtime) carriedBy(args []lib.TJSValue) (state any) {
	if r.carrier.hook == 0 {
		return nil
	}
	if len(args) != 5 || isImport(args) {
		return r.carrier.state // it is registered as it is queued
	}
	marked := Value{r.first, args[0]}
	switch handler := (Value{r.first, args[2]}); {
	case handler.class() == lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE,
		handler.class() == lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		// Each await hands the state to the next, so the function keeps the one that it was called with.
		marked.raw = at[lib.TJSAsyncFunctionState](handler.slot()).Fresolving_funcs[0]
	case !marked.IsObject():
		marked = handler
	}
	r.aside(func() {
		if mark := marked.hidden().Object(); mark != nil {
			state = mark.Native
		}
	})
	return state
}
