// Package worker runs dedicated workers: it fetches their scripts, starts their agents and passes their errors on.
//
// Time never moves here. A worker's first task comes after its script's latency and [cost.WorkerStart].
package worker

import (
	"cmp"
	"errors"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// An Engine runs the scripts of one worker.
type Engine interface {
	scripting.Engine
	// CheckSyntax compiles a classic script without running it.
	CheckSyntax(scripting.Source) error
}

// A Pool starts the workers of a page.
type Pool struct {
	Network *fetch.Network
	Limit   int // how many may be alive at once
	// Attach gives a worker that is about to start its script engine.
	Attach func(*Worker) Engine

	alive int
}

const workerLimit core.Limit = "too many workers: over %v are alive"

var initiator = fetch.Initiator{Type: "other"}

// Options are those of the constructor.
type Options struct {
	Name   string
	Module bool
}

// A Worker is a dedicated worker as its owner sees it.
//
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
type Worker struct {
	dom.EventTarget
	Options

	URL             string
	Origin          string
	Global          *agent.Global
	Outside, Inside *messaging.Port
	Modules         *scripting.Modules // nil until it starts

	pool       *Pool
	owner      *agent.Global
	site       *trace.Site // that made it
	terminated bool
	reports    activity.Count // the errors that are on their way to the owner
}

// Start makes a worker for an owner of some origin.
//
// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
func (p *Pool) Start(owner *agent.Global, origin, url string, options Options) (*Worker, error) {
	// BROWSERS: another origin throws, where the standard fires an error event.
	if strings.HasPrefix(url, "data:") {
		origin = "null"
	} else if !strings.HasPrefix(strings.TrimPrefix(url, "blob:"), origin+"/") && !isOpaqueBlob(origin, url) {
		return nil, dom.Errorf("SecurityError", "a worker's script must have the origin %s, unlike %s", origin, url)
	}
	w := &Worker{Options: options, URL: url, Origin: origin, pool: p, owner: owner, site: owner.Loop.Site()}
	p.alive++
	if p.alive > p.Limit {
		owner.Loop.Exceed(workerLimit, p.Limit, w.site)
	}
	w.Global = owner.NewWorker().Global
	w.Global.OnDiscard(func() { p.alive-- })
	w.Global.Escalate = w.escalate
	w.Outside, w.Inside = messaging.NewChannel(owner, w.Global)
	w.Outside.Target = w
	w.Inside.Target = w.Global
	w.Outside.Start()
	if owner.Discarded() {
		w.Terminate()
		return w, nil
	}

	// The script is read now, since a blob: URL may be revoked as soon as the constructor returns.
	csp.Check(owner, csp.Use{Kind: csp.Worker, URL: url})
	response := p.Network.Read(owner, network.Request{URL: url}, initiator)
	if response.Err == nil && strings.HasPrefix(url, "http") && !strings.HasPrefix(response.URL, origin+"/") {
		response.Err = errors.New("it redirects to another origin")
	}
	w.URL = fetch.FinalURL(url, response)
	wait := cost.WorkerStart + response.Delay
	start := tasksources.Task{Name: "start the worker", Site: w.site, Run: func() { w.run(response) }}
	w.Global.QueueAt(owner.Loop.Now()+wait, tasksources.Networking, start)
	return w, nil
}

// isOpaqueBlob reports whether an owner that has no origin asks for a blob, which may be one that it has made.
func isOpaqueBlob(origin, url string) bool {
	return origin == "null" && strings.HasPrefix(url, "blob:")
}

func (w *Worker) run(response *network.Response) {
	engine := w.pool.Attach(w)
	w.Modules = scripting.NewModules(w.Global, w.Origin, w.pool.Network, engine)
	source, err := scripting.WorkerSource(w.Global, response)
	if err == nil && w.Module && !scripting.IsJavaScript(response) {
		err = errors.New("a module cannot have the MIME type " + response.Essence())
	}
	if err == nil && !w.Module && !w.Global.Agent.Profile().Rules.WorkerSyntaxErrorThrows {
		err = engine.CheckSyntax(source)
	}
	switch {
	case err != nil:
		w.failToStart(err)
	case w.Module:
		source.URL = w.URL // with its fragment
		w.Modules.FetchMain(source, w.runModule)
	default:
		scripting.RunClassic(w.Global, engine, source)
		w.Inside.Start()
	}
}

func (w *Worker) runModule(m *scripting.Module, err error) {
	if err == nil {
		err = m.ParseError()
	}
	if err != nil {
		w.failToStart(err)
		return
	}
	w.Modules.Evaluate(m, func(err error) {
		if _, unlinked := errors.AsType[scripting.LinkError](err); unlinked {
			w.failToStart(err)
		} else if err != nil {
			w.Global.ReportException(err)
		}
	})
	w.Inside.Start()
}

func (w *Worker) failToStart(err error) {
	failure := &agent.Exception{Message: err.Error(), Site: w.site}
	if e, ok := errors.AsType[*agent.Exception](err); ok {
		failure.Message = e.Message
		failure.Site = cmp.Or(e.Site, w.site)
	}
	w.Global.Agent.Close()
	w.tellOwner(func() {
		w.owner.Fail(failure)
		w.owner.Fire(w, &dom.Event{Type: "error"})
	})
}

// escalate is step 7.2 of reporting an exception.
func (w *Worker) escalate(e *agent.Exception) {
	w.tellOwner(func() {
		if w.owner.Fire(w, e.Event()) {
			w.owner.ReportException(e)
		}
	})
}

func (w *Worker) tellOwner(run func()) {
	release := w.reports.Retain()
	task := tasksources.Task{Name: "worker error", Cancelled: &w.terminated}
	task.Run = func() {
		run()
		release()
	}
	w.Global.Send(w.owner, tasksources.DOMManipulation, task)
}

// HasPendingActivity reports whether the worker runs, or has sent something that has yet to arrive.
func (w *Worker) HasPendingActivity() bool {
	return !w.terminated && (!w.Global.Discarded() || w.Outside.HasPendingActivity() || w.reports.HasPendingActivity())
}

// Terminate ends the worker at once. Nothing more of it reaches its owner.
//
// https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (w *Worker) Terminate() {
	w.terminated = true
	w.Outside.Close()
	w.Global.Agent.Terminate()
}

// Import fetches a script for importScripts, while the worker waits.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-worker-imported-script
func (w *Worker) Import(url string) (scripting.Source, error) {
	response := w.pool.Network.Wait(w.Global, network.Request{URL: url}, fetch.Options{Initiator: initiator})
	source, err := scripting.WorkerSource(w.Global, response)
	if err == nil && strings.HasPrefix(url, "http") && !scripting.IsJavaScript(response) {
		err = errors.New("a script cannot have the MIME type " + response.Essence())
	}
	if err != nil {
		return source, dom.Errorf("NetworkError", "%v", err)
	}
	return source, nil
}
