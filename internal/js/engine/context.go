package engine

import (
	"sync"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A Context is a global object with its own built-ins: a realm. Values pass freely between those of one runtime.
//
// Go holds a context until [Context.Detach]. After that it lives for as long as a script can reach one of its
// functions or host objects, or its global object. One that has been freed acts as the runtime's first.
type Context struct {
	*Runtime
	*realm

	// Owner is for the embedder.
	Owner any
	// Finalize, if set, is called when the context is freed. It must not use the runtime.
	Finalize func()
}

// A realm is the part of a context that is freed.
type realm struct {
	address uintptr
	owner   *Context
	index   int // in the runtime's list

	// The anchor and the engine's context refer to each other, so the collector frees them together.
	// It owns the context's references.
	anchor   *Object
	detached bool
	heldAt   int // where the anchor was last put in a scope

	globalObject *Object
	builtin      map[string]*Ref
	metered      []builtin
	joining      []uintptr // the arrays that are being joined, outermost first
	promiseClass uintptr
	lastMatch    lastMatch
	watched      []uintptr // the objects that have watchers

	records recordTable
	sources map[string][]Source // by URL
	scanned map[Source]tokens
}

// A contextList has the contexts that have not been freed. Only [Runtime.Interrupt] reads it from another goroutine.
type contextList struct {
	lock        sync.Mutex
	all         []*realm
	interrupted bool
}

func (l *contextList) add(r *realm) {
	l.lock.Lock()
	defer l.lock.Unlock()
	r.index = len(l.all)
	l.all = append(l.all, r)
	if l.interrupted {
		r.trapHoles()
	}
}

func (l *contextList) remove(r *realm) {
	l.lock.Lock()
	defer l.lock.Unlock()
	last := len(l.all) - 1
	l.all[last].index = r.index
	l.all[r.index] = l.all[last]
	l.all[last] = nil
	l.all = l.all[:last]
}

func (r *realm) context() *lib.TJSContext { return at[lib.TJSContext](r.address) }

func contextAt(ctx uintptr) *Context { return at[Context](at[lib.TJSContext](ctx).Fuser_opaque) }

// NewContext returns a new context. seed sets Math.random.
func (r *Runtime) NewContext(seed uint64) *Context {
	if state := r.carrier.state; state != nil {
		// The engine's own functions must not be marked before the context is known.
		r.Carry(nil)
		defer r.Carry(state)
	}
	address := lib.XJS_NewContext(r.tls, r.rt)
	if address == 0 {
		panic(thrown{})
	}
	c := &Context{Runtime: r}
	c.realm = &realm{
		address: address,
		owner:   c,
		builtin: make(map[string]*Ref, len(keptBuiltins)+4),
		metered: make([]builtin, 0, 200),
		records: newRecordTable(),
		sources: map[string][]Source{},
		scanned: map[Source]tokens{},
	}
	c.context().Fuser_opaque = uintptr(unsafe.Pointer(c))
	c.context().Frandom_state = seed*0x9E3779B97F4A7C15 | 1 // zero would stick
	r.contexts.add(c.realm)
	if r.first == nil {
		r.first = c
		r.meterProxies() // the first context defines their class
		r.counting = c.realm
		c.context().Finterrupt_counter = r.counter
	}

	defer r.Release(r.Mark())
	c.dropAnchor()
	c.defineProbes()
	c.defineCounts()
	c.defineMarks()
	c.meterBuiltins()
	c.keepBuiltins()
	c.speedUpResolve()
	c.recordMatches()
	c.replaceMath()
	c.mendAsUintN()
	c.interceptErrors()
	c.interceptEval()
	return c
}

func (r *Context) dropAnchor() {
	r.anchor = r.NewObject(r.Null(), nil)
	r.anchor.Finalize = r.finalize
	lib.XJS_SetClassProto(r.tls, r.ctx(), objectClass, dup(r.anchor.raw))
	r.Global().globalData().ctx = r.address
	// Scripts can delete a global object's properties, but cannot get at this.
	Value{r, r.Global().globalData().undeclared}.hide(r.anchor.Value())
}

// NewContextReplacing returns a new context whose global object has the identity of old's, as the windows behind one
// WindowProxy have. The functions of old keep their global variables, in an object that no script has yet.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-windowproxy-exotic-object
func (r *Runtime) NewContextReplacing(old *Context, seed uint64) *Context {
	c := r.NewContext(seed)
	if old.Freed() {
		return c
	}
	kept := at[lib.TJSObject](pointer(old.Global().raw))
	fresh := at[lib.TJSObject](pointer(c.Global().raw))
	swap(&kept.F__ccgo16, &fresh.F__ccgo16)
	swap(&kept.F__ccgo17, &fresh.F__ccgo17)
	swap(&kept.Fshape, &fresh.Fshape)
	swap(&kept.Fprop, &fresh.Fprop)
	swap(&kept.Fu, &fresh.Fu)
	swap(&old.context().Fglobal_obj, &c.context().Fglobal_obj)
	c.Global().Set("globalThis", c.Global())
	return c
}

func swap[T any](a, b *T) { *a, *b = *b, *a }

// Detach gives up Go's hold on the context. The runtime's first context is never freed.
func (r *Context) Detach() {
	if r.realm == r.first.realm || r.detached {
		return
	}
	r.detached = true
	r.enter()
	lib.XJS_FreeContext(r.tls, r.address)
}

// Freed reports whether the collector has freed the context.
func (r *Context) Freed() bool { return r.owner != r }

// finalize runs as the anchor is freed, while the engine's context is still there.
func (r *Context) finalize() {
	if r.counting == r.realm {
		r.countIn(r.first.realm)
	}
	r.contexts.remove(r.realm)
	r.dropWatchers()
	r.free(r.lastMatch.program)
	r.free(r.lastMatch.subject)
	r.context().Fuser_opaque = uintptr(unsafe.Pointer(r.first))
	r.realm = r.first.realm
	if r.Finalize != nil {
		r.Finalize()
	}
}

// ctx returns the engine's context, for a call of the engine.
func (r *Context) ctx() uintptr {
	if r.realm != r.counting || r.detached {
		r.enter()
	}
	return r.address
}

// enter readies the context for use. Any call of the engine may collect, so the scope holds one that is detached.
func (r *Context) enter() {
	r.countIn(r.realm)
	if !r.detached || r.heldAt < len(r.scope) && pointer(r.scope[r.heldAt]) == pointer(r.anchor.raw) {
		return
	}
	r.heldAt = len(r.scope)
	r.anchor.Value()
}

// Global returns the global object.
func (r *Context) Global() Value { return Value{r, at[lib.TJSContext](r.ctx()).Fglobal_obj} }

// SetGlobalObject makes [Value.Object] return o for the global object. The context keeps o alive.
func (r *Context) SetGlobalObject(o *Object) {
	if !r.Freed() {
		r.anchor.SetSlot("global", o.Value())
		r.globalObject = o
	}
}

// A globalData is the data of a global object. The engine uses only the first field.
type globalData struct {
	undeclared lib.TJSValue // an object, with the variables that code has named and that do not exist
	ctx        uintptr
}

func (v Value) globalData() *globalData {
	return (*globalData)(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))
}

// Realm returns the context that a function, host object or global object belongs to. For others it is v's own.
func (v Value) Realm() *Context {
	switch v.class() {
	case objectClass, exoticClass, accessorsClass:
		return v.hostObject().r
	case lib.EJS_CLASS_GLOBAL_OBJECT:
		return contextAt(v.globalData().ctx)
	}
	if context := v.functionRealm(); context != nil {
		return context
	}
	return v.r
}

// functionRealm is nil for a function that the engine runs in its caller's context, and for what is no function.
//
// https://tc39.es/ecma262/#sec-getfunctionrealm
func (v Value) functionRealm() *Context {
	for {
		switch v.class() {
		case functionClass:
			return v.hostObject().r
		case lib.EJS_CLASS_C_FUNCTION:
			return contextAt(v.native().realm)
		case lib.EJS_CLASS_BOUND_FUNCTION:
			v.raw = at[lib.TJSBoundFunction](v.slot()).Ffunc_obj
		case lib.EJS_CLASS_PROXY:
			v.raw = at[lib.TJSProxyData](v.slot()).Ftarget
		case lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
			v.raw = at[lib.TJSAsyncFunctionState](v.slot()).Fframe.Fcur_func
		default:
			if code := v.bytecode(); code != 0 {
				return contextOfCode(code)
			}
			return nil
		}
	}
}

// Builtin returns a standard constructor, or "then" for Promise.prototype.then, as it was before any script ran.
func (r *Context) Builtin(name string) Value {
	r.ctx()
	if ref := r.builtin[name]; ref != nil {
		return Value{r, ref.raw}
	}
	return r.Undefined()
}

var keptBuiltins = []string{
	"Object", "Array", "String", "Symbol", "BigInt", "Promise", "Map", "Set", "Date", "RegExp", "DataView", "JSON",
	"Proxy", "Reflect", "ArrayBuffer",
	"Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError",
}

func (r *Context) keepBuiltins() {
	for _, name := range keptBuiltins {
		r.builtin[name] = r.Global().Get(name).Ref()
	}
	// Too deep a stack and too long a string are RangeErrors in a browser.
	prototypes := &r.context().Fnative_error_proto
	r.replace(&prototypes[lib.EJS_INTERNAL_ERROR], prototypes[lib.EJS_RANGE_ERROR])
	r.Global().Delete("InternalError")
	r.Builtin("Error").Set("stackTraceLimit", r.Number(10))
	r.builtin["then"] = r.Builtin("Promise").Get("prototype").Get("then").Ref()
}
