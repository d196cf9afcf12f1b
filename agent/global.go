package agent

import (
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A Global is the global object of a window or of a worker.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#global-object
type Global struct {
	dom.EventTarget

	Agent  *Agent
	Loop   *eventloop.Loop // the agent's
	Timers *tasksources.Timers

	// A worker has neither.
	Window   *Window
	Document *dom.Document

	// Escalate, if set, takes the exceptions that a worker's listeners do not cancel.
	Escalate func(*Exception)

	reporting bool // "in error reporting mode"
	cleanUps  map[int]func()
	cleanUpID int
}

func (a *Agent) newGlobal() *Global {
	return &Global{Agent: a, Loop: a.Loop, Timers: tasksources.NewTimers(a.Tasks, a.options.Profile.Rules.Timers, nil)}
}

// QueueTask queues run on a task source. The name appears in the trace.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-global-task
func (g *Global) QueueTask(source tasksources.Source, name string, run func()) {
	g.Queue(source, tasksources.Task{Name: name, Run: run})
}

// Queue is [Global.QueueTask] for a task that has more than a name.
func (g *Global) Queue(source tasksources.Source, task tasksources.Task) {
	task.Document = g.Document
	g.Agent.Tasks.Queue(source).Push(task)
}

// QueueAt queues a task when the clock reaches at. Calling cancel withdraws it until then.
func (g *Global) QueueAt(at time.Duration, source tasksources.Source, task tasksources.Task) (cancel func()) {
	if g.Discarded() {
		return func() {}
	}
	task.Document = g.Document
	task.Timeout = source == tasksources.Timer
	alarm := g.Agent.Tasks.Queue(source).PushAt(at, task)
	forget := g.OnDiscard(func() { g.Loop.CancelAlarm(alarm) })
	ring := alarm.Ring
	alarm.Ring = func() {
		forget()
		ring()
	}
	return func() {
		forget()
		g.Loop.CancelAlarm(alarm)
	}
}

// Send queues a task for a global object that may be another agent's, as of the sender's time.
func (g *Global) Send(to *Global, source tasksources.Source, task tasksources.Task) {
	if to.Agent == g.Agent {
		to.Queue(source, task)
		return
	}
	task.Site = g.Loop.Site()
	to.QueueAt(g.Loop.Now(), source, task)
}

// Fire dispatches a trusted event, and reports whether it was not cancelled.
func (g *Global) Fire(target dom.Target, e *dom.Event) bool { return dom.Fire(g.Host(), target, e) }

// Discarded reports whether the global object will run no more tasks: its document is gone, or its agent has stopped.
func (g *Global) Discarded() bool {
	return g.Loop.Err() != nil || g.Document != nil && !g.Document.FullyActive()
}

// OnDiscard runs cleanUp when the window is discarded or the agent terminated, unless forget is called first.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#unloading-document-cleanup-steps
func (g *Global) OnDiscard(cleanUp func()) (forget func()) {
	if g.cleanUps == nil {
		g.cleanUps = map[int]func(){}
	}
	g.cleanUpID++
	id := g.cleanUpID
	g.cleanUps[id] = cleanUp
	return func() { delete(g.cleanUps, id) }
}

func (g *Global) cleanUp() {
	for _, id := range slices.Sorted(maps.Keys(g.cleanUps)) {
		if cleanUp := g.cleanUps[id]; cleanUp != nil {
			delete(g.cleanUps, id)
			cleanUp()
		}
	}
}

// Host returns the global object as documents and event targets see it.
func (g *Global) Host() dom.Host { return host{g} }

type host struct{ *Global }

func (h host) Now() time.Duration    { return h.Loop.Now() }
func (h host) Call(callback func())  { h.Loop.Call(callback) }
func (h host) Changed(c *dom.Change) { h.Window.changed(c) }

func (h host) WillCall(e *dom.Event) { h.Loop.NameNextCall(listenerOf{e}) }

// A listenerOf names the listener that an event has reached, as in "BUTTON#save.onclick".
type listenerOf struct{ *dom.Event }

func (l listenerOf) String() string {
	target := "EventTarget"
	switch current := l.CurrentTarget().(type) {
	case *dom.Node:
		target = current.Describe()
	case *Global:
		target = "Window"
	}
	return target + ".on" + l.Type
}

func (h host) Activation(element *dom.Node) *dom.Activation {
	if h.Window.Elements == nil {
		return nil
	}
	return h.Window.Elements.Activation(element)
}

func (h host) InState(element *dom.Node, state string) bool {
	return h.Window.Elements != nil && h.Window.Elements.InState(element, state)
}
