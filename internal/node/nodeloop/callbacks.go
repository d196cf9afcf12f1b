package nodeloop

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

// A callback is a function that waits for its phase.
type callback struct {
	name  string
	run   func()
	site  *trace.Site
	cause uint64
	since time.Duration
	state any // what was carried when it was asked for, as by AsyncLocalStorage

	// For an inspector:
	origin *eventloop.Origin
	timer  *Timer
}

func (l *Loop) newCallback(name string, run func()) callback {
	return callback{
		name: name, run: run, site: l.Site(), cause: l.Task(), since: l.Now(),
		state: l.Carried(), origin: l.NewOrigin(name),
	}
}

// call runs a callback, and reports whether it returned rather than threw.
// In the trace it lasts until the next one starts, so that it includes its drain.
func (l *Loop) call(phase Phase, c callback) bool {
	l.endCallback()
	if l.Err() != nil {
		return false
	}
	if l.Inspector != nil {
		l.Chosen(eventloop.PhaseCallbackChosen, c.waiting(phase))
	}
	l.StartTask(c.site)
	l.open = trace.TaskStart{Source: string(phase), Name: c.name, Cause: c.cause, Queued: c.since}
	l.Emit(c.site, l.open)
	if phase == Timers && (len(l.requests) > 0 || l.nextSocket() < core.Forever) {
		l.Affect(eventloop.Pace) // with faster script, that work might have come first
	}
	l.Work(cost.NodeCallback, 1)
	l.threw = false
	l.CallWith(c.state, c.run)
	return !l.threw
}

// callAndDrain is a call from native code into JavaScript, after which every version drains.
func (l *Loop) callAndDrain(phase Phase, c callback) {
	if l.call(phase, c) {
		l.drain()
	}
}

// A batch is the callbacks that a phase has taken, and has yet to run.
type batch struct {
	phase Phase
	rest  []callback
}

func (l *Loop) runBatch(phase Phase, callbacks []callback) {
	for i, c := range callbacks {
		l.batch = batch{phase, callbacks[i+1:]}
		l.callAndDrain(phase, c)
	}
	l.batch = batch{}
}

func (l *Loop) endCallback() {
	if l.open.Source != "" {
		l.FinishTask()
		l.Emit(nil, trace.TaskEnd{Source: l.open.Source, Name: l.open.Name, Start: l.TaskStart()})
		l.Ran(eventloop.Ran{Source: l.open.Source})
		l.EndTask()
		l.open = trace.TaskStart{}
	}
}

// NextTick queues a callback ahead of the microtasks.
func (l *Loop) NextTick(run func()) { l.ticks.Push(l.newCallback("process.nextTick", run)) }

// drain runs the ticks and the microtasks until neither is left. A tick that throws abandons it.
//
// https://github.com/nodejs/node/blob/main/lib/internal/process/task_queues.js
func (l *Loop) drain() {
	if l.open.Source == "" && l.ticks.Len()+l.Microtasks()+len(l.rejections) > 0 {
		l.call(Check, callback{name: "the rest of a drain", run: func() {}, since: l.Now()})
	}
	for count := 0; l.Err() == nil; {
		for l.ticks.Len() > 0 && l.Err() == nil {
			if l.Inspector != nil {
				l.Chosen(eventloop.TickChosen, l.ticks.At(0).waiting(""))
			}
			tick := l.ticks.Pop()
			count++
			if l.Limits.Microtasks > 0 && count > l.Limits.Microtasks {
				l.Exceed(tickLimit, l.Limits.Microtasks, tick.site)
			}
			l.Emit(tick.site, trace.Microtask{Name: tick.name})
			l.threw = false
			l.CallWith(tick.state, tick.run)
			if l.threw {
				return
			}
		}
		l.Checkpoint()
		if l.ticks.Len() == 0 && !l.processRejections() {
			return
		}
	}
}

const tickLimit core.Limit = "endless ticks: one drain ran over %v of them"
