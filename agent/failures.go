package agent

import (
	"errors"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// An Exception is something that a script threw, or another failure of a page.
type Exception struct {
	Message string
	Site    *trace.Site // nil if unknown
	Value   any         // what was thrown, for the error event
}

func (e *Exception) Error() string {
	if e.Site == nil {
		return e.Message
	}
	return e.Site.String() + ": " + e.Message
}

type failures struct {
	// Escalate, if set, takes the exceptions that a worker's listeners do not cancel.
	Escalate func(*Exception)

	reporting bool // "in error reporting mode"
	rejected  []*Rejection
}

// ReportException fires an error event at the global object. If no listener
// cancels it, the error is the page's failure and goes to the trace.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (a *Agent) ReportException(err error) {
	e, ok := errors.AsType[*Exception](err)
	if !ok {
		e = &Exception{Message: "Uncaught " + err.Error(), Value: err}
	}
	notHandled := true
	// 6. An error in an error listener must not start the reporting again.
	if !a.reporting {
		a.reporting = true
		notHandled = a.Fire(a.Global, e.Event())
		a.reporting = false
	}
	switch {
	case !notHandled || a.Err() != nil:
	case a.Escalate != nil:
		// 7.2. The value stays behind in the worker.
		a.Escalate(&Exception{Message: e.Message, Site: e.Site})
	default:
		a.Fail(e)
	}
}

// Event returns the error event that announces the exception.
func (e *Exception) Event() *dom.Event {
	fields := map[string]any{"message": e.Message, "error": e.Value}
	if e.Site != nil {
		fields["filename"], fields["lineno"], fields["colno"] = e.Site.URL, e.Site.Line, e.Site.Column
	}
	return &dom.Event{Type: "error", Cancelable: true, Interface: "ErrorEvent", Fields: fields}
}

// Fail records in the trace a failure that the page did not handle.
func (a *Agent) Fail(e *Exception) {
	a.Emit(e.Site, trace.Error{Text: e.Message})
}

// A Rejection is a promise that was rejected while it had no handler.
type Rejection struct {
	Promise, Reason any
	// Describe returns the failure to record if the rejection stays unhandled.
	Describe func() *Exception
	// Release, if set, is called once the agent has no more use for Promise and Reason.
	Release func()

	handled, outstanding bool
}

// Outstanding reports whether the rejection has been announced as unhandled.
func (r *Rejection) Outstanding() bool { return r.outstanding }

// Rejected is the promise rejection tracker's "reject" operation.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
func (a *Agent) Rejected(r *Rejection) { a.rejected = append(a.rejected, r) }

// RejectionHandled is the promise rejection tracker's "handle" operation.
func (a *Agent) RejectionHandled(r *Rejection) {
	r.handled = true
	if r.outstanding {
		a.QueueTask(tasksources.DOMManipulation, "rejectionhandled", func() {
			a.Fire(a.Global, r.event("rejectionhandled", false))
			r.release()
		})
	}
}

// https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises
func (a *Agent) notifyAboutRejectedPromises() {
	if len(a.rejected) == 0 {
		return
	}
	// 1-3. Take the list, without the promises that were handled in time.
	var list []*Rejection
	for _, r := range a.rejected {
		if r.handled {
			r.release()
		} else {
			list = append(list, r)
		}
	}
	a.rejected = nil
	if list == nil {
		return
	}
	// 4. A promise can still be handled before this task runs, or by its listeners.
	a.QueueTask(tasksources.DOMManipulation, "unhandledrejection", func() {
		for _, r := range list {
			if !r.handled && a.Fire(a.Global, r.event("unhandledrejection", true)) && a.Err() == nil {
				a.Fail(r.Describe())
			}
			r.outstanding = !r.handled
			if r.handled {
				r.release()
			}
		}
	})
}

func (r *Rejection) event(eventType string, cancelable bool) *dom.Event {
	return &dom.Event{
		Type: eventType, Cancelable: cancelable, Interface: "PromiseRejectionEvent",
		Fields: map[string]any{"promise": r.Promise, "reason": r.Reason},
	}
}

func (r *Rejection) release() {
	if r.Release != nil {
		r.Release()
	}
}
