package engine

import (
	"math/bits"
	"strings"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/agent/cost"
)

// A meter counts the scripts' work.
type meter struct {
	steps    map[uintptr]*int // how many each function has run, by its bytecode
	lastCode uintptr          // the function that ran last
	current  *int             // its steps
	builtins map[uintptr]builtin
}

// Sync tells the host of the work done and the jobs queued since it was last told.
// The engine has no hook for either, so this runs wherever control passes to Go.
func (r *Runtime) Sync() { r.sync(0, 0) }

func (r *Runtime) sync(steps, hostCalls int) {
	counter := r.context().Finterrupt_counter
	steps += int(r.counter - counter)
	if r.counter = counter; !r.stopped {
		r.charge(steps, hostCalls)
		r.stopped = !r.host.Progress(steps, hostCalls)
	}
	if r.stopped {
		// An async function or a promise executor would swallow one interrupt, so every step raises one.
		r.context().Finterrupt_counter = 0
	}
	r.announceJobs()
}

func onInterrupt(_ *libc.TLS, _, self uintptr) int32 {
	r := at[Runtime](self)
	steps := 0
	if counter := &r.context().Finterrupt_counter; *counter == engineInterval {
		steps, r.counter, *counter = int(r.counter), pollInterval, pollInterval
	} else {
		// A regular expression polls without touching the counter.
		r.host.Work(cost.Match, engineInterval)
		r.stopped = r.stopped || !r.host.Progress(engineInterval, 0)
	}
	if r.sync(steps, 0); r.stopped {
		r.interrupts++
		return 1
	}
	return 0
}

// entering notes the function that runs next. One that Go calls may return before it is ever sampled.
func (r *Runtime) entering(function Value) {
	code := function.bytecode()
	if code == 0 || code == r.lastCode {
		return
	}
	if r.lastCode, r.current = code, r.steps[code]; r.current == nil {
		// The code is known by its address, so it must never be freed.
		dup(tagged(lib.EJS_TAG_FUNCTION_BYTECODE, uint64(code)))
		r.current = new(int)
		r.steps[code] = r.current
		r.host.Work(cost.CodeByte, int(at[lib.TJSFunctionBytecode](code).Fbyte_code_len))
	}
}

// charge puts the steps down to the running function.
func (r *Runtime) charge(steps, hostCalls int) {
	if hostCalls > 0 {
		r.host.Work(cost.HostCall, hostCalls)
	}
	if r.heap.allocated > 0 {
		r.host.Work(cost.AllocatedByte, r.heap.allocated)
		r.heap.allocated = 0
	}
	if steps <= 0 {
		return
	}
	for frame := r.state().Fcurrent_stack_frame; frame != 0; frame = at[lib.TJSStackFrame](frame).Fprev_frame {
		if function := (Value{r, at[lib.TJSStackFrame](frame).Fcur_func}); function.bytecode() != 0 {
			r.entering(function)
			break
		}
	}
	count := r.current
	kind := cost.HotStep
	switch {
	case *count < cost.ColdSteps:
		kind = cost.ColdStep
	case *count < cost.WarmSteps:
		kind = cost.WarmStep
	case *count < cost.FastSteps:
		kind = cost.FastStep
	}
	*count += steps
	r.host.Work(kind, steps)
}

// A builtin is one of the engine's own functions whose work grows with its input, though it takes no steps.
type builtin struct {
	function uintptr
	kind     cost.Kind
	size     func(this, first, result Value) int
}

func ofThis(this, _, _ Value) int     { return this.length() }
func ofFirst(_, first, _ Value) int   { return first.length() }
func ofResult(_, _, result Value) int { return result.length() }
func once(_, _, _ Value) int          { return 1 }

// searched is how far a search went: to its answer, or else about half way if that is only true.
func searched(this, _, result Value) int {
	if result.raw.Ftag == lib.EJS_TAG_INT && result.Float() >= 0 {
		return int(result.Float())
	} else if result.raw.Ftag == lib.EJS_TAG_BOOL && result.Bool() {
		return this.length() / 2
	}
	return this.length()
}

func sorted(this, _, _ Value) int { return this.length() * bits.Len(uint(this.length())) }

var meteredBuiltins = []struct {
	owner, names string
	kind         cost.Kind
	size         func(this, first, result Value) int
}{
	{"JSON", "parse", cost.JSONByte, ofFirst}, {"JSON", "stringify", cost.JSONByte, ofResult},
	{"Object", "keys values entries", cost.Element, ofResult}, {"Array", "from", cost.Element, ofResult},
	{"Array.prototype", "slice concat flat toReversed", cost.Element, ofResult},
	{"Array.prototype", "join reverse", cost.Element, ofThis},
	{"Array.prototype", "indexOf includes", cost.Comparison, searched},
	{"Array.prototype", "fill splice unshift", cost.Comparison, ofThis},
	{"Array.prototype", "sort toSorted", cost.SortStep, sorted},
	{"String.prototype", "indexOf includes", cost.Character, searched},
	{"String.prototype", "toLowerCase toUpperCase", cost.Character, ofThis},
	{"String.prototype", "replace replaceAll match search split", cost.Match, ofThis},
	{"Map.prototype", "get set has delete", cost.Lookup, once}, {"Set.prototype", "add has delete", cost.Lookup, once},
}

// A cFunction is the data of one of the engine's own functions.
type cFunction struct {
	realm, function    uintptr
	length, convention uint8
}

// meterBuiltins redirects the built-ins through onBuiltin. Scripts see the same function objects.
func (r *Runtime) meterBuiltins() {
	r.meter = meter{steps: map[uintptr]*int{}, current: new(int), builtins: map[uintptr]builtin{}}
	for _, row := range meteredBuiltins {
		owner := r.Global()
		for name := range strings.SplitSeq(row.owner, ".") {
			owner = owner.Get(name)
		}
		for name := range strings.FieldsSeq(row.names) {
			object := pointer(dup(owner.Get(name).raw))
			c := (*cFunction)(unsafe.Pointer(&at[lib.TJSObject](object).Fu))
			r.builtins[object] = builtin{c.function, row.kind, row.size}
			if c.function = pointerTo(onBuiltin); c.convention == lib.EJS_CFUNC_generic_magic {
				c.function = pointerTo(onMagicBuiltin)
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
	return r.count(b, this, argc, argv, (*(*plainFunction)(unsafe.Pointer(&b.function)))(tls, ctx, this, argc, argv))
}

func onMagicBuiltin(tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr, magic int32) lib.TJSValue {
	r, b := runningBuiltin(ctx)
	return r.count(b, this, argc, argv, (*(*magicFunction)(unsafe.Pointer(&b.function)))(tls, ctx, this, argc, argv, magic))
}

func runningBuiltin(ctx uintptr) (*Runtime, builtin) {
	r := runtimeOf(ctx)
	return r, r.builtins[pointer(at[lib.TJSStackFrame](r.state().Fcurrent_stack_frame).Fcur_func)]
}

func (r *Runtime) count(b builtin, this lib.TJSValue, argc int32, argv uintptr, result lib.TJSValue) lib.TJSValue {
	first := undefined
	if argc > 0 {
		first = *at[lib.TJSValue](argv)
	}
	r.host.Work(b.kind, b.size(Value{r, this}, Value{r, first}, Value{r, result}))
	return result
}

// length returns that of a string or a plain array without running any script, or else 0.
func (v Value) length() int {
	switch {
	case v.raw.Ftag == lib.EJS_TAG_STRING:
		return int(*at[uint32](pointer(v.raw)) &^ (1 << 31))
	case v.raw.Ftag == lib.EJS_TAG_STRING_ROPE:
		return int(at[lib.TJSStringRope](pointer(v.raw)).Flen1)
	case v.class() == lib.EJS_CLASS_ARRAY:
		// The length is an array's first property.
		if length := *at[lib.TJSValue](at[lib.TJSObject](pointer(v.raw)).Fprop); length.Ftag == lib.EJS_TAG_INT {
			return int(int32(pointer(length)))
		}
	}
	return 0
}
