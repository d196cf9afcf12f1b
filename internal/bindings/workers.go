package bindings

import (
	"cmp"
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/tasksources"
)

// A worker is a dedicated worker as its owner sees it.
type worker struct {
	dom.EventTarget
	agent           *agent.Agent
	outside, inside *messaging.Port
	name            string
	isModule        bool
	terminated      bool
}

type workerLocation struct{}

func (workerLocation) interfaceName() string { return "WorkerLocation" }

const workerLimit core.Limit = "too many workers: over %v are alive"

// https://html.spec.whatwg.org/multipage/workers.html
func init() {
	declare("Worker : EventTarget", everywhere, func(c class[*worker]) {
		c.constructor(1, func(a call) *worker {
			ref := a.Arg(0).String()
			options := a.Arg(1)
			enumeration(option(options, "credentials"), "same-origin", "omit", "include")
			w := &worker{
				name:     stringOr(option(options, "name"), ""),
				isModule: enumeration(option(options, "type"), "classic", "module") == "module",
			}
			c.startWorker(w, c.resolve(c.rt.String(ref)))
			return w
		})
		c.handlers("message messageerror error")
		c.action("postMessage", 1, func(w *worker, a call) { c.post(w.outside, a) })
		c.action("terminate", 0, func(w *worker, _ call) {
			w.terminated = true
			w.outside.Close()
			w.agent.Terminate()
		})
	})
	targetIs[*worker]("Worker")

	declare("WorkerGlobalScope : EventTarget", inWorker, func(c class[global]) {
		c.same("location", func(global) any { return workerLocation{} }, nil)
		c.handlers("error languagechange offline online rejectionhandled unhandledrejection")
		c.action("importScripts", 0, func(_ global, a call) { c.importScripts(a) })
	})
	declare("DedicatedWorkerGlobalScope : WorkerGlobalScope", inWorker, func(c class[global]) {
		c.replaceable("name", func() any { return c.worker.name })
		c.handlers("message messageerror")
		c.action("postMessage", 1, func(_ global, a call) { c.post(c.worker.inside, a) })
		c.action("close", 0, func(global, call) { c.agent.Close() })
	})
	declare("WorkerLocation", inWorker, func(c class[workerLocation]) {
		c.get("href", func(workerLocation) any { return c.url })
		defineURLParts(c, func(workerLocation) string { return c.url }, nil)
	})
}

// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
func (r *Realm) startWorker(w *worker, url string) {
	owner := r.agent
	if owner.Workers() >= r.WorkerLimit {
		owner.Exceed(workerLimit, r.WorkerLimit, owner.Site())
	}
	w.agent = owner.NewWorker()
	w.outside, w.inside = messaging.NewChannel(owner, w.agent)
	w.outside.Target, w.inside.Target = w, w.agent.Global
	w.outside.Start()

	toOwner := func(name string, run func()) {
		w.agent.Send(owner, tasksources.DOMManipulation, tasksources.Task{
			Name:      name,
			Cancelled: &w.terminated,
			Run:       run,
		})
	}
	w.agent.Escalate = func(e *agent.Exception) {
		toOwner("worker error", func() {
			if owner.Fire(w, e.Event()) {
				owner.ReportException(e)
			}
		})
	}
	site := owner.Site()
	cannotStart := func(err error) {
		failure := &agent.Exception{Message: err.Error(), Site: site}
		if e, ok := errors.AsType[*agent.Exception](err); ok {
			failure.Message = e.Message
			failure.Site = cmp.Or(e.Site, site)
		}
		w.agent.Close()
		toOwner("worker error", func() {
			owner.Fail(failure)
			owner.Fire(w, &dom.Event{Type: "error"})
		})
	}
	// The script is read now, since a blob: URL may be revoked as soon as the constructor returns.
	response := r.Network.Get(network.Request{URL: url})
	wait := cost.WorkerStart
	if strings.HasPrefix(url, "http") {
		wait += r.Network.Latency + response.Delay
		if !strings.HasPrefix(url, fetch.Origin+"/") {
			response.Err = errors.New("a worker's script must have the page's origin")
		}
	}
	w.agent.Tasks.Queue(tasksources.Networking).PushAt(owner.Now()+
		wait, tasksources.Task{Name: "start the worker", Site: site, Run: func() {
		inner := newRealm(r.page, w.agent, inWorker)
		inner.url = url
		inner.worker = w
		inner.modules = scripting.NewModules(w.agent, r.Network, scriptEngine{inner})
		inner.install("DedicatedWorkerGlobalScope")
		inner.runWorker(response, cannotStart)
	}})
}

func (r *Realm) runWorker(response *network.Response, cannotStart func(error)) {
	source, err := scripting.SourceOf(r.agent, response, unicode.UTF8)
	if err == nil && !r.worker.isModule && !r.agent.Profile().Rules.WorkerSyntaxErrorThrows {
		err = scriptEngine{r}.CheckSyntax(source)
	}
	switch {
	case err != nil:
		cannotStart(err)
	case r.worker.isModule:
		r.modules.FetchMain(source, func(m *scripting.Module, err error) {
			err = cmp.Or(err, m.ParseError())
			if err != nil {
				cannotStart(err)
				return
			}
			r.modules.Run(m)
			r.worker.inside.Start()
		})
	default:
		scripting.RunClassic(r.agent, scriptEngine{r}, source)
		r.worker.inside.Start()
	}
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
func (r *Realm) importScripts(a call) {
	refs := mapped(a.Args, value.String)
	if r.worker.isModule {
		r.rt.ThrowTypeError("a module worker cannot call importScripts")
	}
	for _, url := range mapped(refs, func(ref string) string { return r.resolve(r.rt.String(ref)) }) {
		response := r.Network.Wait(r.agent, network.Request{URL: url})
		source, err := scripting.SourceOf(r.agent, response, unicode.UTF8)
		if err == nil && strings.HasPrefix(url, "http") && !scripting.IsJavaScript(response) {
			err = errors.New("a script cannot have the MIME type " + response.Essence())
		}
		if err != nil {
			r.throw("NetworkError", err.Error())
		}
		text, _ := engineSource(source)
		r.rt.Run(text)
	}
}
