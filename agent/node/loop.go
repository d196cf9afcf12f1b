// Package node is Node's event loop in virtual time: libuv's phases, with ticks,
// immediates, timer lists and a thread pool. Like package agent it needs no
// JavaScript, and it shares that package's clock, microtasks, choices and trace.
//
// Time moves when a callback declares its cost with Charge, by a millisecond
// as the loop starts, and while the poll phase sleeps until the next timer or
// the thread pool's next result.
package node

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
)

// A Loop is the event loop of one Node process.
//
// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
type Loop struct{ loop *nodeloop.Loop }

// A Handle is a timer or an immediate.
type Handle interface {
	// Clear cancels it.
	Clear()
	// SetRef says whether it keeps the process alive, as it does at first.
	SetRef(ref bool)
}

// A Timer is a timeout or an interval.
type Timer interface {
	Handle
	// Refresh starts its wait again. It revives a timer that has fired, but not one that was cleared.
	Refresh()
}

// New returns a loop at time 0. Of the options, it uses those that are not about a window.
func New(profile Profile, options agent.Options) *Loop {
	return &Loop{nodeloop.New(nodeloop.Profile(profile), options)}
}

// Main sets the script that the first step runs.
func (l *Loop) Main(script func()) { l.loop.Main(script) }

// Step runs the main script, or else one turn of the loop. It returns false once the process has exited or was stopped.
func (l *Loop) Step() bool { return l.loop.Step() }

// Run steps until the process exits, and returns why it was stopped before that, if it was.
func (l *Loop) Run() error { return l.loop.Run() }

// Now returns the virtual time since the process started.
func (l *Loop) Now() time.Duration { return l.loop.Now() }

// Charge declares that the running code takes d of virtual time.
func (l *Loop) Charge(d time.Duration) { l.loop.Declare(d) }

// NextTick queues a callback ahead of the microtasks.
func (l *Loop) NextTick(run func()) { l.loop.NextTick(run) }

// QueueMicrotask queues a callback behind the ticks.
func (l *Loop) QueueMicrotask(run func()) { l.loop.QueueMicrotask(run) }

// SetTimeout calls run once, after a delay of at least 1 ms.
func (l *Loop) SetTimeout(run func(), delay time.Duration) Timer {
	return l.loop.SetTimeout(run, delay)
}

// SetInterval calls run again and again, each time a delay after the last call began.
func (l *Loop) SetInterval(run func(), delay time.Duration) Timer {
	return l.loop.SetInterval(run, delay)
}

// SetImmediate runs a callback in the next check phase that starts.
func (l *Loop) SetImmediate(run func()) Handle { return l.loop.SetImmediate(run) }

// Submit gives the pool of four threads work that takes a time, and calls done in the first poll phase after it.
func (l *Loop) Submit(name string, takes time.Duration, done func()) {
	l.loop.Submit(name, takes, done)
}

// Exit is process.exit: nothing that is queued runs.
func (l *Loop) Exit() { l.loop.Exit(0) }
