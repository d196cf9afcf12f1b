package agent

import (
	"errors"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

// An Exception is something that a script threw, or another failure of a page.
type Exception struct {
	Message string
	Site    *trace.Site // nil if unknown
	Value   any         // what was thrown, for the error event
	Global  *Global     // where a callback's exception is reported; nil for the agent's first
}

func (e *Exception) Error() string {
	if e.Site == nil {
		return e.Message
	}
	return e.Site.String() + ": " + e.Message
}

// Event returns the error event that announces the exception.
func (e *Exception) Event() *dom.Event {
	fields := map[string]any{"message": e.Message, "error": e.Value}
	if e.Site != nil {
		fields["filename"] = e.Site.URL
		fields["lineno"] = e.Site.Line
		fields["colno"] = e.Site.Column
	}
	return &dom.Event{Type: "error", Cancelable: true, Interface: "ErrorEvent", Fields: fields}
}

func (a *Agent) reportException(err error) {
	global := a.Global
	if e, ok := errors.AsType[*Exception](err); ok && e.Global != nil {
		global = e.Global
	}
	global.ReportException(err)
}

// ReportException fires an error event at the global object. If no listener
// cancels it, the error is the page's failure and goes to the trace.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (g *Global) ReportException(err error) {
	e, ok := errors.AsType[*Exception](err)
	if !ok {
		e = &Exception{Message: "Uncaught " + err.Error(), Value: err}
	}
	notHandled := true
	// 6. An error in an error listener must not start the reporting again.
	if !g.reporting {
		g.reporting = true
		notHandled = g.Fire(g, e.Event())
		g.reporting = false
	}
	switch {
	case !notHandled || g.Loop.Err() != nil:
	case g.Escalate != nil:
		// 7.2. The value stays behind in the worker.
		g.Escalate(&Exception{Message: e.Message, Site: e.Site})
	default:
		g.Fail(e)
	}
}

// Fail records in the trace a failure that the page did not handle.
func (g *Global) Fail(e *Exception) {
	running := g.Loop.Document
	if g.Window != nil {
		g.Loop.Document = g.Window.Label
	}
	g.Loop.Emit(e.Site, trace.Error{Text: e.Message})
	g.Loop.Document = running
}
