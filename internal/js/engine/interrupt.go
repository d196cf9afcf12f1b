package engine

import (
	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// Interrupt makes a built-in that is passing over the holes of an array, or of something like one, call
// [Host.Progress]. Such a built-in takes no steps and no memory, and with a length of 2**53 it runs for years.
//
// The engine has no hook for this, but each hole is looked up in Object.prototype, so that is given a trap. Interrupt
// may be called from any goroutine, though not during or after [Runtime.Close]. The host must be ready to stop.
func (r *Runtime) Interrupt() {
	r.contexts.lock.Lock()
	defer r.contexts.lock.Unlock()
	r.contexts.interrupted = true
	r.classOf(lib.EJS_CLASS_OBJECT).Fexotic = r.missTrap
	for _, context := range r.contexts.all {
		context.trapHoles()
	}
}

func (r *realm) trapHoles() {
	prototype := valueAt(r.context().Fclass_proto, lib.EJS_CLASS_OBJECT)
	at[lib.TJSObject](pointer(prototype)).F__ccgo16 |= exoticBit
}

func onHole(tls *libc.TLS, r *Context, prototype lib.TJSValue) int32 {
	frame := r.frame()
	if frame == nil || (Value{r, frame.Fcur_func}).class() != lib.EJS_CLASS_C_FUNCTION {
		return 0
	}
	r.progress(0, 0)
	if !r.stopped {
		return 0
	}
	Value{r, prototype}.makeOrdinary()
	lib.XJS_Throw(tls, r.ctx(), r.Null().raw)
	return -1
}
