// Package engine wraps QuickJS for an event loop that owns the microtask queue
// and the clock. It is the only package that uses unsafe.
//
// The engine counts references. To hide that, every [Value] belongs to the
// innermost scope, and is released with it: a call from JavaScript into Go is a
// scope, and so is [Context.Try]. A value that must live longer needs a [Ref].
//
// A [Runtime] is an agent's heap, and has a [Context] for each global object.
//
// A JavaScript exception travels through Go code as a panic, up to the nearest
// scope. It never crosses a frame of the engine.
package engine

import (
	"runtime"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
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
	// QueueJob is told of each new promise job, in order. For each, the host must call [Runtime.RunJob] or
	// [Runtime.SkipJob]. The context is that of the function that the job calls, or the first if it has none.
	// The state is what [Runtime.Carry] had set when the job's reaction was registered.
	QueueJob(context *Context, name string, site *trace.Site, state any)
	// TrackRejection is told when a promise is rejected with no handler, and when it gets one later.
	// The values have the context in which that happened.
	TrackRejection(promise, reason Value, handled bool)
	// Import is told of each import(). It must call resolve or reject in the end.
	// The values have the context that is importing.
	Import(request Request, referrer string, resolve, reject Value)
	// Interrupted is told where the scripts were when Progress stopped them, if that is known.
	Interrupted(site *trace.Site)
	// OutOfMemory is told when the memory limit is passed.
	OutOfMemory()
}

// A Runtime is the JavaScript heap of one agent, with its jobs. It is not safe for concurrent use.
type Runtime struct {
	tls    *libc.TLS
	rt     uintptr
	host   Host
	pinner runtime.Pinner
	heap   heap

	first    *Context // lives until Close
	contexts contextList

	scope     []lib.TJSValue // the values that the open scopes own
	args      []Value        // the arguments of the running host functions
	call      hostCall
	missTrap  uintptr // the exotic methods that Interrupt and Watch install
	stopped   bool
	stoppedIn *Context // where the first error was raised to stop the scripts
	placed    bool     // whether the host knows where they were stopped
	lastJob   uintptr  // the newest job that the host knows of, or the head of the list
	scratch   uintptr  // room for one small result of a C call

	slowResolve uintptr // the engine's own Promise.resolve

	objects  objectTable
	atoms    map[string]lib.TJSAtom
	names    map[lib.TJSAtom]string // of the properties that exotic objects have been asked for
	watchers watchers
	carrier  carrier
	errors   errorState
	stall    stall
	calls    callCounts
	labels   labels
	reached  func(Mark) // nil unless code is given marks

	meter
	compiler
}

// NewRuntime returns a runtime whose memory comes out of a budget. It is of no use until it has a [Context].
func NewRuntime(host Host, budget *Budget) *Runtime {
	r := &Runtime{
		tls:   libc.NewTLS(),
		host:  host,
		atoms: make(map[string]lib.TJSAtom, 200),
		names: map[lib.TJSAtom]string{},
		meter: meter{counter: pollInterval, current: &functionRecord{}, patterns: map[uint32]bool{}},
	}
	r.objects.all = make([]*Object, 0, 1024)
	r.pinner.Pin(r)
	self := uintptr(unsafe.Pointer(r))
	r.heap.budget = budget
	r.rt = lib.XJS_NewRuntime2(r.tls, r.allocatorFunctions(), self)
	r.state().Fuser_opaque = self
	r.scratch = r.alloc(64)
	r.lastJob = r.jobList()
	r.missTrap = r.newMissTrap()

	lib.XJS_SetGCThreshold(r.tls, r.rt, lib.Size_t(min(firstCollection, budget.Limit/4)))
	lib.XJS_SetMaxStackSize(r.tls, r.rt, stackSlots)
	lib.XJS_SetInterruptHandler(r.tls, r.rt, pointerTo(onInterrupt), self)
	lib.XJS_SetHostPromiseRejectionTracker(r.tls, r.rt, pointerTo(onRejection), self)
	lib.XJS_SetModuleLoaderFunc(r.tls, r.rt, pointerTo(onNormalize), 0, self)
	r.defineClasses()
	r.classOf(lib.EJS_CLASS_ERROR).Fexotic = r.definitionHook(onErrorProperty)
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
func (r *Context) Try(f func()) (exception Value, threw bool) {
	mark := r.Mark()
	defer func() {
		threw = caught(recover())
		r.Release(mark)
		if threw {
			exception = r.own(lib.XJS_GetException(r.tls, r.ctx()))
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
func (r *Context) Throw(v Value) {
	lib.XJS_Throw(r.tls, r.ctx(), dup(v.raw))
	panic(thrown{})
}

// noteInterruption looks at the first error that a stop has raised. Only its
// stack has the place of a loop that makes no call.
func (r *Runtime) noteInterruption(thrown Value) {
	if r.stoppedIn != nil && !r.placed {
		r.placed = true
		Shield(func() {
			if site := thrown.ErrorSite(); site != nil {
				r.host.Interrupted(r.stoppedIn.loopAt(site))
			}
		})
	}
}

func onRejection(_ *libc.TLS, ctx uintptr, promise, reason lib.TJSValue, handled int32, _ uintptr) {
	r := contextAt(ctx)
	mark := r.Mark()
	r.noteInterruption(Value{r, reason})
	r.host.TrackRejection(Value{r, promise}, Value{r, reason}, handled != 0)
	r.Release(mark)
}

func (r *Runtime) state() *lib.TJSRuntime { return at[lib.TJSRuntime](r.rt) }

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
