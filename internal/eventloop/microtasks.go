package eventloop

import (
	"cmp"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/trace"
)

// A Microtask is an entry of the microtask queue.
type Microtask struct {
	Name string
	Site *trace.Site
	Run  func()
	// State is what [Loop.Carried] returns while it runs.
	State any

	origin *Origin
}

// QueueMicrotask queues a callback as a microtask.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#dom-queuemicrotask
func (l *Loop) QueueMicrotask(callback func()) {
	l.Enqueue(Microtask{Name: "queueMicrotask", Site: l.Site(), Run: callback, State: l.carried})
}

// Enqueue appends m to the microtask queue.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-microtask
func (l *Loop) Enqueue(m Microtask) {
	m.origin = l.NewOrigin(m.Name)
	l.microtasks.Push(m)
	if l.OnMicrotask != nil {
		l.OnMicrotask()
	}
}

// Microtasks returns the length of the microtask queue.
func (l *Loop) Microtasks() int { return l.microtasks.Len() }

// InMicrotask reports whether the currently running task is a microtask.
func (l *Loop) InMicrotask() bool { return l.checkpointing }

// Checkpoint performs a microtask checkpoint, unless a callback is on the stack.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (l *Loop) Checkpoint() {
	// 1-2. A checkpoint is not re-entrant.
	if l.checkpointing || l.depth > 0 {
		return
	}
	if l.Where == nil && l.microtasks.Len() > 0 {
		l.AnnounceGo() // its microtasks count as its time
	}
	l.checkpointing = true
	// 3. Drain the queue, with all that is added meanwhile.
	for count := 1; l.microtasks.Len() > 0 && l.err == nil; count++ {
		if l.Inspector != nil {
			l.Chosen(MicrotaskChosen, l.microtasks.At(0).waiting())
		}
		m := l.microtasks.Pop()
		l.origin = cmp.Or(m.Site, l.origin)
		if exceeds(count, l.Limits.Microtasks) {
			l.Exceed(core.MicrotaskLimit, l.Limits.Microtasks, m.Site)
			break
		}
		if l.Trace != nil {
			l.Emit(m.Site, l.recentMicrotasks.box(trace.Microtask{Name: m.Name}))
		}
		l.CallWith(m.State, m.Run)
	}
	// 4. Notify about rejected promises.
	if l.AfterCheckpoint != nil {
		l.AfterCheckpoint()
	}
	// 5. Clean up Indexed Database transactions.
	for l.cleanUps.Len() > 0 {
		l.cleanUps.Pop()()
	}
	l.checkpointing = false
}

// AtEndOfCheckpoint runs cleanUp once, when the microtask queue has next been drained. It must run no callback.
//
// https://w3c.github.io/IndexedDB/#cleanup-indexed-database-transactions
func (l *Loop) AtEndOfCheckpoint(cleanUp func()) { l.cleanUps.Push(cleanUp) }

// Call runs callback as a script, and cleans up after it: if that empties the
// stack, the microtasks run. Every callback of every kind goes through here.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
func (l *Loop) Call(callback func()) {
	if l.err != nil {
		return
	}
	l.switchInvoker()
	l.depth++
	l.effects |= ScriptState
	callback()
	thrown := l.thrown
	l.thrown = nil
	if thrown != nil && l.ReportBeforeCleanUp {
		l.Report(thrown)
		thrown = nil
	}
	l.depth--
	if l.Inspector != nil {
		l.leftCallback()
	}
	if !l.ManualCheckpoints {
		l.Checkpoint()
	}
	l.switchInvoker()
	if thrown != nil {
		l.Report(thrown)
	}
}

// CallWith is [Loop.Call] with a state, which must be comparable. The microtasks and promise reactions that the
// callback sets up carry it on, however late they run. The microtasks that merely follow the callback do not.
//
// https://wicg.github.io/scheduling-apis/#sec-patches-html-hostmakejobcallback
func (l *Loop) CallWith(state any, callback func()) {
	outer := l.carried
	if state == outer {
		l.Call(callback)
		l.Carry(outer)
		return
	}
	l.Call(func() {
		l.Carry(state)
		callback()
		l.Carry(outer)
	})
}

// Carried returns the state of the running callback, or nil.
func (l *Loop) Carried() any { return l.carried }

// Carry changes that state, for the rest of a callback that [Loop.CallWith] has called.
func (l *Loop) Carry(state any) {
	if state == l.carried {
		return
	}
	l.carried = state
	if l.Carrying != nil {
		l.Carrying(state)
	}
}

// Throw makes err the uncaught exception of the running callback, which should
// return next. [Loop.Call] reports it.
func (l *Loop) Throw(err error) { l.thrown = err }

// Announce tells the trace that the running callback is a script's, with a name for why it runs, its place,
// and the id of the [trace.Request] that it answers, or 0.
func (l *Loop) Announce(name string, site *trace.Site, id int) {
	l.announce(name, site, id, l.depth > 1 || l.checkpointing)
}

func (l *Loop) announce(name string, site *trace.Site, id int, nested bool) {
	l.announced = true
	l.Emit(site, l.recentCallbacks.box(trace.Callback{Name: name, ID: id, Nested: nested}))
}

// InCallback reports whether a callback is on the stack.
func (l *Loop) InCallback() bool { return l.depth > 0 }
