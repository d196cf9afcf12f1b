package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/trace"
)

func (r *Runtime) jobList() uintptr { return r.rt + unsafe.Offsetof(r.state().Fjob_list) }

func nextLink(link uintptr) uintptr { return at[lib.Tlist_head](link).Fnext }

func argumentsOfJob(link uintptr) []lib.TJSValue {
	job := at[lib.TJSJobEntry](link)
	return unsafe.Slice(at[lib.TJSValue](link+unsafe.Sizeof(*job)), job.Fargc)
}

// announceJobs tells the host of the entries that are new on the engine's list of jobs.
func (r *Runtime) announceJobs() {
	for nextLink(r.lastJob) != r.jobList() {
		r.lastJob = nextLink(r.lastJob)
		job := at[lib.TJSJobEntry](r.lastJob)
		args := argumentsOfJob(r.lastJob)
		context := r.placeJob(job, args)
		name, site := r.describeJob(args)
		r.host.QueueJob(context, name, site, r.carriedBy(args))
		if isImport(args) {
			// The engine would load the module inside this job. A browser fetches it first.
			job.Fjob_func = pointerTo(emptyJob)
			context.announceImport(args)
		}
	}
}

func (r *Context) announceImport(args []lib.TJSValue) {
	r.Try(func() {
		request := r.request(Value{r, args[3]}, args[4])
		referrer := Value{r, args[2]}.String()
		r.host.Import(request, referrer, Value{r, args[0]}, Value{r, args[1]})
	})
}

// placeJob moves a job to the context of the function that it calls, and returns that.
// The engine would run it in the context that settled the promise.
//
// https://tc39.es/ecma262/#sec-newpromisereactionjob
func (r *Runtime) placeJob(job *lib.TJSJobEntry, args []lib.TJSValue) *Context {
	if isImport(args) || len(args) != 3 && len(args) != 5 {
		return contextAt(job.Frealm)
	}
	context := Value{r.first, args[2]}.functionRealm()
	if context == nil {
		return r.first
	}
	if context.address != job.Frealm {
		lib.XJS_FreeContext(r.tls, job.Frealm)
		job.Frealm = lib.XJS_DupContext(r.tls, context.address)
	}
	return context
}

// The engine's jobs can be told apart only by their arguments:
//
//	reaction   resolve, reject, handler, is a rejection, value
//	import()   resolve, reject, referrer, specifier, attributes
//	thenable   promise, thenable, its then
func isImport(args []lib.TJSValue) bool { return len(args) == 5 && args[3].Ftag != lib.EJS_TAG_BOOL }

func (r *Runtime) describeJob(args []lib.TJSValue) (name string, site *trace.Site) {
	switch {
	case isImport(args):
		return "import()", nil
	case len(args) == 3:
		return "follow a thenable", Value{r.first, args[2]}.Site()
	case len(args) != 5:
		return "finalization", nil
	}
	handler := Value{r.first, args[2]}
	switch handler.class() {
	case lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		return "await", r.frameSite(&at[lib.TJSAsyncFunctionState](handler.slot()).Fframe)
	default:
		return "promise reaction", handler.Site()
	}
}

func emptyJob(*libc.TLS, uintptr, int32, uintptr) lib.TJSValue { return undefined }

// RunJob runs the oldest promise job. It throws only if the job is a finalization callback that does.
func (r *Runtime) RunJob() {
	r.host.Work(cost.Microtask, 1)
	r.runOldestJob()
}

// SkipJob drops the oldest promise job without running it.
func (r *Runtime) SkipJob() {
	if oldest := nextLink(r.jobList()); oldest != r.jobList() {
		at[lib.TJSJobEntry](oldest).Fjob_func = pointerTo(emptyJob)
		r.runOldestJob()
	}
}

func (r *Runtime) runOldestJob() {
	oldest := nextLink(r.jobList())
	if oldest == r.jobList() {
		return
	}
	if oldest == r.lastJob {
		r.lastJob = r.jobList()
	}
	r.countIn(contextAt(at[lib.TJSJobEntry](oldest).Frealm).realm)
	check(lib.XJS_ExecutePendingJob(r.tls, r.rt, 0))
}

// speedUpResolve lets Promise.resolve make a fulfilled promise directly. The engine goes through
// the constructor, an executor and two resolving functions, which takes five times as long.
func (r *Context) speedUpResolve() {
	c := r.Builtin("Promise").Get("resolve").native()
	r.promiseClass = pointer(r.Builtin("Promise").raw)
	r.slowResolve = c.function
	c.function = pointerTo(onResolve)
}

func onResolve(tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr, magic int32) lib.TJSValue {
	r := contextAt(ctx)
	result := *at[lib.TJSValue](argv)
	if result.Ftag == lib.EJS_TAG_OBJECT || this.Ftag != lib.EJS_TAG_OBJECT || pointer(this) != r.promiseClass {
		return (*(*magicFunction)(unsafe.Pointer(&r.slowResolve)))(tls, ctx, this, argc, argv, magic)
	}
	promise := lib.XJS_NewObjectClass(tls, ctx, lib.EJS_CLASS_PROMISE)
	if promise.Ftag == lib.EJS_TAG_EXCEPTION {
		return promise
	}
	p := lib.Xjs_mallocz(tls, ctx, lib.Size_t(unsafe.Sizeof(lib.TJSPromiseData{})))
	if p == 0 {
		r.free(promise)
		return exception
	}
	data := at[lib.TJSPromiseData](p)
	data.Fpromise_state = lib.EJS_PROMISE_FULFILLED
	data.Fpromise_result = dup(result)
	for i := range data.Fpromise_reactions {
		list := &data.Fpromise_reactions[i]
		list.Fprev = uintptr(unsafe.Pointer(list))
		list.Fnext = uintptr(unsafe.Pointer(list))
	}
	lib.XJS_SetOpaque(tls, promise, p)
	return promise
}

// SlowAwait makes await take three jobs for a promise, as it did before 2019.
// The engine then no longer recognizes a promise as its own, and wraps it in another.
func (r *Context) SlowAwait() {
	r.replace(&r.context().Fpromise_ctor, r.Builtin("Promise").Invoke("bind").raw)
}

// NewPromise returns a pending promise with its resolving functions.
func (r *Context) NewPromise() (promise, resolve, reject Value) {
	promise = r.own(lib.XJS_NewPromiseCapability(r.tls, r.ctx(), r.scratch))
	functions := *at[[2]lib.TJSValue](r.scratch)
	return promise, r.own(functions[0]), r.own(functions[1])
}

// A State is the state of a promise.
type State int

// The states of a promise.
const (
	Pending   State = lib.EJS_PROMISE_PENDING
	Fulfilled State = lib.EJS_PROMISE_FULFILLED
	Rejected  State = lib.EJS_PROMISE_REJECTED
)

// PromiseState returns the state of a [Promise], with its value or reason.
func (v Value) PromiseState() (State, Value) {
	data := at[lib.TJSPromiseData](v.slot())
	return State(data.Fpromise_state), v.r.own(dup(data.Fpromise_result))
}

// Then calls settled in a microtask once a [Promise] has settled.
func (v Value) Then(settled func(result Value, rejected bool)) {
	reaction := func(rejected bool) Value {
		return v.r.Function("", 1, func(c Call) Value {
			settled(c.Arg(0), rejected)
			return v.r.Undefined()
		})
	}
	v.r.Builtin("then").Call(v, reaction(false), reaction(true))
}
