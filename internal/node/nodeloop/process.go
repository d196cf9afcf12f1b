package nodeloop

import (
	"errors"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

// ErrExited is why a loop has stopped once its process has exited.
var ErrExited = errors.New("the process has exited")

// Process holds the listeners of the process object. Any may be nil. Those
// that return a boolean report whether a listener took the event.
type Process struct {
	ExitCode int

	OnUncaughtException  func(err error, origin string) bool
	OnUnhandledRejection func(*eventloop.Rejection) bool
	OnRejectionHandled   func(*eventloop.Rejection)
	OnBeforeExit, OnExit func()
	// OnNaturalExit comes before OnExit when the loop has run dry, and may set the exit code.
	OnNaturalExit func()
	// OnFatal takes the exception that ends a worker thread, which does not fail the run.
	OnFatal func(error)
}

type lifecycle struct {
	threw, reporting, exiting bool

	rejections  []*eventloop.Rejection
	handledLate []*eventloop.Rejection
}

func (l *Loop) runMain() {
	script := *l.main
	l.main = nil
	l.ChooseSpeed(eventloop.Fast) // hold-ups stand for prices that are too low
	if l.call(MainScript, script) || !l.profile.DrainPerList {
		l.drain()
	}
	if l.threw && !l.profile.DrainPerList && len(l.Web.Tasks.Runnable()) > 0 {
		l.drain() // as recorded, a port's first message does not overtake what a tick that threw has left
	}
	l.startLoop()
}

// runDry is what follows when nothing keeps the loop alive. It reports whether a listener has revived it.
func (l *Loop) runDry() bool {
	if l.OnBeforeExit != nil {
		l.callAndDrain(Exiting, l.newCallback("beforeExit", l.OnBeforeExit))
	}
	if l.alive() {
		return true
	}
	if l.OnNaturalExit != nil && l.Err() == nil {
		l.OnNaturalExit()
	}
	// Promise jobs still run after a natural exit. Ticks do not.
	l.call(Exiting, l.newCallback("exit", l.emitExit))
	l.Checkpoint()
	l.Stop(ErrExited)
	return false
}

func (l *Loop) emitExit() {
	if !l.exiting {
		l.exiting = true
		if l.OnExit != nil {
			l.OnExit()
		}
	}
}

// Exit is process.exit: it emits the exit event, and nothing that is queued runs.
func (l *Loop) Exit(code int) {
	l.ExitCode = code
	l.emitExit()
	l.Stop(ErrExited)
}

// uncaught passes an exception to the listeners, or else ends the process.
func (l *Loop) uncaught(err error, origin string) {
	const failed, handlerFailed = 1, 7
	if l.reporting {
		l.fail(err)
		l.ExitCode = handlerFailed
		l.Stop(ErrExited)
		return
	}
	l.reporting = true
	handled := false
	if l.OnUncaughtException != nil {
		emit := func() { handled = l.OnUncaughtException(err, origin) }
		l.Call(emit)
		// A worker of Node 24 raises a thrown exception again once that has been handled.
		if isWorker := l.OnFatal != nil; isWorker && handled && origin == "uncaughtException" && l.Err() == nil {
			l.Call(emit)
		}
	}
	l.threw = !l.InMicrotask()
	l.reporting = false
	if handled {
		l.SetImmediate(func() {}) // so that the ticks that are left get their drain
	} else if l.Err() == nil {
		l.fail(err)
		l.Exit(failed)
	}
}

func (l *Loop) fail(err error) {
	if l.OnFatal != nil {
		l.OnFatal(err)
		return
	}
	e, ok := errors.AsType[*agent.Exception](err)
	if !ok {
		e = &agent.Exception{Message: "Uncaught " + err.Error()}
	}
	l.Web.Global.Fail(e)
}

// Rejected notes a promise that was rejected while it had no handler.
func (l *Loop) Rejected(r *eventloop.Rejection) {
	r.State = l.Carried()
	l.rejections = append(l.rejections, r)
}

// RejectionHandled notes that such a promise has got a handler.
func (l *Loop) RejectionHandled(r *eventloop.Rejection) {
	r.Handled = true
	if r.Outstanding {
		l.handledLate = append(l.handledLate, r)
	} else {
		r.Release()
	}
}

// processRejections emits the events of rejections, with no drain between them, and reports whether there were any.
//
// https://github.com/nodejs/node/blob/main/lib/internal/process/promises.js
func (l *Loop) processRejections() (emitted bool) {
	late := l.handledLate
	rejections := l.rejections
	l.handledLate = nil
	l.rejections = nil
	for _, r := range late {
		emitted = true
		if l.OnRejectionHandled != nil {
			l.Call(func() { l.OnRejectionHandled(r) })
		}
		r.Release()
	}
	for _, r := range rejections {
		if r.Handled {
			continue
		}
		r.Outstanding = true
		emitted = true
		taken := false
		if l.OnUnhandledRejection != nil {
			l.CallWith(r.State, func() {
				taken = true // even if the listener throws
				taken = l.OnUnhandledRejection(r)
			})
		}
		switch {
		case taken || l.Err() != nil:
		case l.profile.RejectionsOnlyWarn:
			e, _ := errors.AsType[*agent.Exception](r.Describe())
			l.Emit(e.Site, trace.Console{Method: "warn", Text: "UnhandledPromiseRejectionWarning: " + e.Message})
		default:
			l.uncaught(r.Describe(), "unhandledRejection")
		}
		if !r.Handled {
			r.Release() // a handler that comes later brings the promise with it
		}
	}
	return emitted
}

// RejectMain reports that the main script, an ES module, has failed. Node raises that at once,
// where another rejection waits for the end of the drain.
func (l *Loop) RejectMain(err error) { l.uncaught(err, "unhandledRejection") }
