package engine

import (
	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// A meter counts the scripts' work.
//
// Each of the engine's contexts counts down its own steps, and scripts pass from one to another unseen. So only one
// context has the count. The others are one step from an interrupt, at which they take it over.
type meter struct {
	counting *realm
	previous *Context        // which had the count before
	counter  int32           // its count when it was last read
	lastCode uintptr         // the function that ran last
	current  *functionRecord // of that function
	steps    int             // all that have been read

	matchSteps   int                        // of regular expressions, as far as they have polled
	patterns     map[uint32]bool            // the checksums of the regular expressions that were compiled lately
	proxyMethods *lib.TJSClassExoticMethods // the engine's own
}

// countIn moves the count of steps to a context.
func (m *meter) countIn(next *realm) {
	if next == m.counting {
		return
	}
	count := m.counting.context().Finterrupt_counter
	m.counting.context().Finterrupt_counter = 1
	m.previous = m.counting.owner
	m.counting = next
	next.context().Finterrupt_counter = count
}

// Sync tells the host of the work done and the jobs queued since it was last told.
// The engine has no hook for either, so this runs wherever control passes to Go.
func (r *Runtime) Sync() { r.sync(0, 0) }

func (r *Runtime) sync(steps, hostCalls int) {
	counter := r.counting.context().Finterrupt_counter
	steps += int(r.counter - counter)
	r.counter = counter
	r.steps += steps
	if !r.stopped {
		r.charge(steps, hostCalls)
	}
	r.progress(steps, hostCalls)
	r.announceJobs()
}

// stepsTaken returns how many steps the scripts have taken in all.
func (m *meter) stepsTaken() int {
	return m.steps + int(m.counter-m.counting.context().Finterrupt_counter)
}

// Work tells the host of work that is done for the scripts.
func (r *Runtime) Work(kind cost.Kind, n int) {
	if n > 0 {
		r.host.Work(kind, n)
	}
}

// progress asks the host whether the scripts may go on.
func (r *Runtime) progress(steps, hostCalls int) {
	if !r.stopped && r.host.Progress(steps, hostCalls) {
		return
	}
	r.stopped = true
	// An async function or a promise executor would swallow one interrupt, so every step raises one.
	r.counting.context().Finterrupt_counter = 0
}

// returning ends a built-in or a host function. The host gets to look while the script is still at the call, which
// is the place that the work belongs to.
func (r *Runtime) returning() { r.progress(0, 0) }

func onInterrupt(_ *libc.TLS, _, self uintptr) int32 {
	r := at[Runtime](self)
	polling := r.pollingContext()
	if polling != nil && polling != r.counting {
		r.countIn(polling)
		polling.context().Finterrupt_counter--
		if polling.context().Finterrupt_counter > 0 {
			return 0
		}
	}
	steps := 0
	if polling != nil {
		steps = int(r.counter)
		r.counter = pollInterval
		polling.context().Finterrupt_counter = pollInterval
	} else {
		r.matchSteps += engineInterval
		r.host.Work(cost.Match, engineInterval)
		r.progress(engineInterval, 0)
	}
	r.stall.poll(r.frame())
	r.sync(steps, 0)
	r.stall.polling = false
	if !r.stopped {
		return 0
	}
	if r.stoppedIn == nil {
		r.stoppedIn = r.counting.owner
	}
	return 1
}

// pollingContext returns the context that has run out of steps. It is nil if a regular expression is polling.
func (r *Runtime) pollingContext() *realm {
	if r.counting.hasPolled() {
		return r.counting
	}
	if frame := r.frame(); frame != nil {
		if running := (Value{r.first, frame.Fcur_func}).Realm(); running.hasPolled() {
			return running.realm
		}
	}
	if r.previous != nil && r.previous.hasPolled() {
		return r.previous.realm
	}
	for _, context := range r.contexts.all {
		if context.hasPolled() {
			return context
		}
	}
	return nil
}

func (r *realm) hasPolled() bool { return r.context().Finterrupt_counter == engineInterval }

// runningCode returns the bytecode of the innermost running script, or 0.
func (r *Runtime) runningCode() uintptr {
	for frame := r.frame(); frame != nil; frame = frameAt(frame.Fprev_frame) {
		if code := codeOf(frame); code != 0 {
			return code
		}
	}
	return 0
}

// steppingCode returns the bytecode that steps are put down to. Those within a built-in are calls of its callback.
func (r *Runtime) steppingCode() uintptr {
	if frame := r.frame(); frame != nil && frame.Farg_count > 0 && (Value{raw: frame.Fcur_func}).isMetered() {
		if callback := (Value{raw: valueAt(frame.Farg_buf, 0)}).bytecode(); callback != 0 {
			return callback
		}
	}
	return r.runningCode()
}

// entering notes the function that runs next. One that Go calls may return before it is ever sampled.
func (r *Runtime) entering(code uintptr) *functionRecord {
	if code != 0 && code != r.lastCode {
		r.lastCode = code
		r.current = recordOf(code)
	}
	return r.current
}

// charge puts the steps down to the running function.
func (r *Runtime) charge(steps, hostCalls int) {
	if hostCalls > 0 {
		r.host.Work(cost.HostCall, hostCalls)
	}
	if steps <= 0 {
		return
	}
	function := r.entering(r.steppingCode())
	count := &function.steps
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
	r.Work(cost.Allocation, function.mix.allocations.over(steps))
	if kind == cost.ColdStep || kind == cost.WarmStep {
		r.Work(cost.SlowAccess, function.mix.accesses.over(steps))
	}
}
