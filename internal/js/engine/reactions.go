package engine

import lib "modernc.org/libquickjs"

// headroom is how far past the limit of the stack the steps of a host function may go.
const headroom = 64

// Surely runs steps that call only built-ins, and that must not be left half done for want of stack.
func (r *Runtime) Surely(steps func()) {
	lib.XJS_SetMaxStackSize(r.tls, r.rt, stackSlots+headroom)
	defer lib.XJS_SetMaxStackSize(r.tls, r.rt, stackSlots)
	steps()
}

// React is the then method of a [Promise], with reactions that may be nil. They keep held alive, and it may refer back
// to the promise.
func (v Value) React(held Value, fulfilled, rejected func(Value) Value) Value {
	r := v.r
	function := func(reaction func(Value) Value) Value {
		if reaction == nil {
			return r.Undefined()
		}
		f := r.Nameless(func(c Call) Value { return reaction(c.Arg(0)) })
		if held.IsObject() {
			f.hostObject().Keep(held)
		}
		return f
	}
	derived := r.Builtin("then").Call(v, function(fulfilled), function(rejected))
	if derived.Kind() != Promise { // a script has replaced the species
		promise, resolve, _ := r.NewPromise()
		resolve.Call(r.Undefined(), derived)
		return promise
	}
	return derived
}

// MarkHandled keeps the rejection of a [Promise] from being reported, now or later.
func (v Value) MarkHandled() {
	data := at[lib.TJSPromiseData](v.slot())
	if state, reason := v.PromiseState(); state == Rejected && data.Fis_handled == 0 {
		v.r.host.TrackRejection(v, reason, true)
	}
	data.Fis_handled = 1
}

// IteratorPrototype returns what all synchronous iterators inherit from.
func (r *Context) IteratorPrototype() Value {
	return r.own(lib.XJS_GetClassProto(r.tls, r.ctx(), lib.EJS_CLASS_ITERATOR))
}

// AsyncIteratorPrototype returns what all asynchronous iterators inherit from.
func (r *Context) AsyncIteratorPrototype() Value {
	return r.own(dup(r.context().Fasync_iterator_proto))
}
