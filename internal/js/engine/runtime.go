// Package engine wraps QuickJS for an event loop that owns the microtask queue
// and the clock. It is the only package that uses unsafe.
//
// The engine counts references. To hide that, every [Value] belongs to the
// innermost scope, and is released with it: a call from JavaScript into Go is a
// scope, and so is [Runtime.Try]. A value that must live longer needs a [Ref].
//
// A JavaScript exception travels through Go code as a panic, up to the nearest
// scope. It never crosses a frame of the engine.
package engine

import (
	"runtime"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/trace"
)

const (
	// stackSlots bounds recursion, at about the depth that browsers allow.
	stackSlots = 10_000
	// firstCollection is the size of heap at which the engine first looks for cycles. Most pages never reach it.
	firstCollection = 32 << 20
	// pollInterval is how many steps the engine takes between two calls of the
	// interrupt handler, which samples the running function. It is prime, so
	// that it falls into step with no loop.
	pollInterval = 199
	// engineInterval is what the engine resets its counter to, and how many steps of a regular expression it runs
	// between polls.
	engineInterval = 10_000
)

// A Host is the event loop, as the engine needs it.
type Host interface {
	// Work is told of the scripts' work.
	Work(kind cost.Kind, n int)
	// Progress is told of the calls and branches that scripts have run, and of
	// their calls into Go. It returns false to stop the scripts for good.
	Progress(steps, hostCalls int) bool
	// QueueJob is told of each new promise job, in order. The host must call [Runtime.RunJob] once for each.
	// The state is what [Runtime.Carry] had set when the job's reaction was registered.
	QueueJob(name string, site *trace.Site, state any)
	// TrackRejection is told when a promise is rejected with no handler, and when it gets one later.
	TrackRejection(promise, reason Value, handled bool)
	// Import is told of each import(). It must call resolve or reject in the end.
	Import(request Request, referrer string, resolve, reject Value)
	// Interrupted is told where the scripts were when Progress stopped them, if that is known.
	Interrupted(site *trace.Site)
	// OutOfMemory is told when the memory limit is passed.
	OutOfMemory()
}

// A Runtime is one JavaScript heap with one global object. It is not safe for concurrent use.
type Runtime struct {
	tls     *libc.TLS
	rt, ctx uintptr
	host    Host
	pinner  runtime.Pinner
	heap    heap

	scope      []lib.TJSValue // the values that the open scopes own
	args       []Value        // the arguments of the running host functions
	call       hostCall
	holeTrap   uintptr // the exotic methods that Interrupt installs
	counter    int32   // the engine's step counter when it was last read
	stopped    bool
	interrupts int     // errors raised to stop the scripts
	placed     bool    // whether the host knows where they were stopped
	lastJob    uintptr // the newest job that the host knows of, or the head of the list
	scratch    uintptr // room for one small result of a C call

	lastMatch                 lastMatch
	promiseClass, slowResolve uintptr // Promise, and the engine's own Promise.resolve

	objects objectTable
	atoms   map[string]lib.TJSAtom
	names   map[lib.TJSAtom]string // of the properties that exotic objects have been asked for
	sites   siteCache
	carrier carrier
	errors  errorState
	builtin map[string]lib.TJSValue

	meter
	compiler
	loops
}

// New returns a runtime whose memory comes out of a budget. seed sets Math.random.
func New(host Host, budget *Budget, seed uint64) *Runtime {
	r := &Runtime{
		tls:     libc.NewTLS(),
		host:    host,
		atoms:   make(map[string]lib.TJSAtom, 700),
		names:   map[lib.TJSAtom]string{},
		builtin: map[string]lib.TJSValue{},
	}
	r.objects.all = make([]*Object, 0, 1024)
	r.loops = loops{map[*trace.Site]bool{}, map[Source]tokens{}}
	r.meter = newMeter()
	r.sites = newSiteCache()
	r.pinner.Pin(r)
	self := uintptr(unsafe.Pointer(r))
	r.heap.budget = budget
	r.rt = lib.XJS_NewRuntime2(r.tls, r.allocatorFunctions(), self)
	lib.XJS_SetGCThreshold(r.tls, r.rt, lib.Size_t(min(firstCollection, budget.Limit/4)))
	r.ctx = lib.XJS_NewContext(r.tls, r.rt)
	r.scratch = r.alloc(64)
	r.state().Fuser_opaque, r.context().Fuser_opaque = self, self
	r.context().Frandom_state = seed*0x9E3779B97F4A7C15 | 1 // zero would stick
	r.context().Finterrupt_counter = pollInterval
	r.counter = pollInterval
	r.lastJob = r.jobList()

	lib.XJS_SetMaxStackSize(r.tls, r.rt, stackSlots)
	lib.XJS_SetInterruptHandler(r.tls, r.rt, pointerTo(onInterrupt), self)
	lib.XJS_SetHostPromiseRejectionTracker(r.tls, r.rt, pointerTo(onRejection), self)
	r.holeTrap = r.newHoleTrap()
	r.defineClasses()
	r.meterBuiltins()
	r.keepBuiltins()
	r.speedUpResolve()
	r.recordMatches()
	r.replaceMath()
	r.interceptErrors()
	r.interceptEval()
	r.prepareModules(self)
	r.Release(0)
	return r
}

// Close frees the runtime and all its values.
func (r *Runtime) Close() {
	if r.tls != nil {
		_ = r.heap.allocator.Close() // unmapping what was mapped does not fail
		r.heap.grow(-r.heap.size)
		r.tls.Close()
		r.pinner.Unpin()
		r.tls = nil
	}
}

// Global returns the global object.
func (r *Runtime) Global() Value { return Value{r, r.context().Fglobal_obj} }

// Builtin returns a standard constructor, or "then" for Promise.prototype.then, as it was before any script ran.
func (r *Runtime) Builtin(name string) Value { return Value{r, r.builtin[name]} }

func (r *Runtime) keepBuiltins() {
	for _, name := range []string{
		"Object", "Array", "String", "Symbol", "BigInt", "Promise", "Map", "Set", "Date", "RegExp", "DataView", "JSON",
		"Proxy", "Reflect",
		"Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError",
	} {
		r.builtin[name] = dup(r.Global().Get(name).raw)
	}
	// Too deep a stack and too long a string are RangeErrors in a browser.
	r.context().Fnative_error_proto[lib.EJS_INTERNAL_ERROR] = dup(r.context().Fnative_error_proto[lib.EJS_RANGE_ERROR])
	r.Global().Delete("InternalError")
	r.Builtin("Error").Set("stackTraceLimit", r.Number(10))
	r.builtin["then"] = dup(r.Builtin("Promise").Get("prototype").Get("then").raw)
}

// Mark opens a scope, for [Runtime.Release] to close.
func (r *Runtime) Mark() int { return len(r.scope) }

// Release frees the values made since a mark.
func (r *Runtime) Release(mark int) {
	for len(r.scope) > mark {
		last := r.scope[len(r.scope)-1]
		r.scope = r.scope[:len(r.scope)-1]
		r.free(last)
	}
}

// thrown is the panic that carries the engine's pending exception through Go code.
type thrown struct{}

// Try runs f in a new scope. If f throws, Try returns the exception, which belongs to the enclosing scope.
func (r *Runtime) Try(f func()) (exception Value, threw bool) {
	mark := r.Mark()
	defer func() {
		threw = caught(recover())
		r.Release(mark)
		if threw {
			exception = r.own(lib.XJS_GetException(r.tls, r.ctx))
			r.noteInterruption(exception)
		}
		r.Sync()
	}()
	f()
	return
}

func caught(p any) bool {
	if _, ok := p.(thrown); p != nil && !ok {
		panic(p)
	}
	return p != nil
}

// Throw throws v. It does not return.
func (r *Runtime) Throw(v Value) {
	lib.XJS_Throw(r.tls, r.ctx, dup(v.raw))
	panic(thrown{})
}

// noteInterruption looks at the first error that a stop has raised. Only its
// stack has the place of a loop that makes no call.
func (r *Runtime) noteInterruption(thrown Value) {
	if r.interrupts > 0 && !r.placed {
		r.placed = true
		Shield(func() {
			if site := thrown.ErrorSite(); site != nil {
				r.host.Interrupted(r.loopAt(site))
			}
		})
	}
}

func onRejection(_ *libc.TLS, _ uintptr, promise, reason lib.TJSValue, handled int32, self uintptr) {
	r := at[Runtime](self)
	mark := r.Mark()
	r.noteInterruption(Value{r, reason})
	r.host.TrackRejection(Value{r, promise}, Value{r, reason}, handled != 0)
	r.Release(mark)
}

func (r *Runtime) state() *lib.TJSRuntime   { return at[lib.TJSRuntime](r.rt) }
func (r *Runtime) context() *lib.TJSContext { return at[lib.TJSContext](r.ctx) }

func runtimeOf(ctx uintptr) *Runtime { return at[Runtime](at[lib.TJSContext](ctx).Fuser_opaque) }

// at returns the C object at an address.
func at[T any](address uintptr) *T { return (*T)(unsafe.Add(nil, address)) }

func bytesAt(address uintptr, n int) []byte { return unsafe.Slice(at[byte](address), n) }

// pointerTo returns a top-level function as the translated C code calls it.
func pointerTo(function any) uintptr { return (*[2]uintptr)(unsafe.Pointer(&function))[1] }

// withCString passes a copy of s, ending in NUL, to f.
func (r *Runtime) withCString(s string, f func(uintptr)) {
	var p uintptr
	if size := len(s) + 1; size <= 1024 {
		p = r.tls.Alloc(size)
		defer r.tls.Free(size)
	} else {
		p = r.alloc(size)
		defer r.heap.free(p)
	}
	buffer := bytesAt(p, len(s)+1)
	buffer[copy(buffer, s)] = 0
	f(p)
}

// Shield runs f, and drops an exception that no scope has caught.
func Shield(f func()) {
	defer func() { caught(recover()) }()
	f()
}
