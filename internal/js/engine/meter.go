package engine

import (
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

func newMeter() meter {
	return meter{steps: map[uintptr]*int{}, current: new(int), builtins: make(map[uintptr]builtin, 64)}
}

// Sync tells the host of the work done and the jobs queued since it was last told.
// The engine has no hook for either, so this runs wherever control passes to Go.
func (r *Runtime) Sync() { r.sync(0, 0) }

func (r *Runtime) sync(steps, hostCalls int) {
	counter := r.context().Finterrupt_counter
	steps += int(r.counter - counter)
	r.counter = counter
	if !r.stopped {
		r.charge(steps, hostCalls)
	}
	r.progress(steps, hostCalls)
	r.announceJobs()
}

// progress asks the host whether the scripts may go on.
func (r *Runtime) progress(steps, hostCalls int) {
	if !r.stopped && r.host.Progress(steps, hostCalls) {
		return
	}
	r.stopped = true
	// An async function or a promise executor would swallow one interrupt, so every step raises one.
	r.context().Finterrupt_counter = 0
}

// returning ends a built-in or a host function. The host gets to look while the script is still at the call, which
// is the place that the work belongs to.
func (r *Runtime) returning() { r.progress(0, 0) }

func onInterrupt(_ *libc.TLS, _, self uintptr) int32 {
	r := at[Runtime](self)
	steps := 0
	if counter := &r.context().Finterrupt_counter; *counter == engineInterval {
		steps = int(r.counter)
		r.counter = pollInterval
		*counter = pollInterval
	} else {
		// A regular expression polls without touching the counter.
		r.host.Work(cost.Match, engineInterval)
		r.progress(engineInterval, 0)
	}
	r.sync(steps, 0)
	if r.stopped {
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
	r.lastCode = code
	r.current = r.steps[code]
	if r.current == nil {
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
