package agent

import (
	"errors"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// rejected is an entry of a global object's list of promises that are about to be notified.
type rejected struct {
	global *Global
	*eventloop.Rejection
}

// Rejected is the promise rejection tracker's "reject" operation.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
func (g *Global) Rejected(r *eventloop.Rejection) {
	g.Agent.rejected = append(g.Agent.rejected, rejected{g, r})
}

// RejectionHandled is the promise rejection tracker's "handle" operation.
func (g *Global) RejectionHandled(r *eventloop.Rejection) {
	r.Handled = true
	if r.Outstanding {
		g.QueueTask(tasksources.DOMManipulation, "rejectionhandled", func() {
			g.Fire(g, rejectionEvent(r, "rejectionhandled", false))
			r.Release()
		})
	}
}

// https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises
func (a *Agent) notifyAboutRejectedPromises() {
	if len(a.rejected) == 0 {
		return
	}
	// 1-3. Take each global object's list, without the promises that were handled in time.
	var globals []*Global
	lists := map[*Global][]*eventloop.Rejection{}
	for _, r := range a.rejected {
		if r.Handled {
			r.Release()
			continue
		}
		if lists[r.global] == nil {
			globals = append(globals, r.global)
		}
		lists[r.global] = append(lists[r.global], r.Rejection)
	}
	a.rejected = nil
	for _, g := range globals {
		task := tasksources.Task{Name: "unhandledrejection", Run: func() { g.announceRejections(lists[g]) }}
		if !a.options.Profile.Rules.RejectionsBetweenPasses {
			g.Queue(tasksources.DOMManipulation, task)
			continue
		}
		if a.rejections == nil {
			a.rejections = a.Tasks.NewQueue(tasksources.DOMManipulation)
			a.rejections.BetweenPasses = true
		}
		task.Document = g.Document
		a.rejections.Push(task)
	}
}

// announceRejections is step 4. A promise can still be handled before this task runs, or by its listeners.
func (g *Global) announceRejections(list []*eventloop.Rejection) {
	for _, r := range list {
		if !r.Handled && g.Fire(g, rejectionEvent(r, "unhandledrejection", true)) && g.Loop.Err() == nil {
			e, _ := errors.AsType[*Exception](r.Describe())
			g.Fail(e)
		}
		r.Outstanding = !r.Handled
		r.Release() // the set of outstanding promises is weak
	}
}

func rejectionEvent(r *eventloop.Rejection, eventType string, cancelable bool) *dom.Event {
	return &dom.Event{
		Type:       eventType,
		Cancelable: cancelable,
		Interface:  "PromiseRejectionEvent",
		Fields:     map[string]any{"promise": r.Promise, "reason": r.Reason},
	}
}
