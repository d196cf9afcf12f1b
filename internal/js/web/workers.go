package web

import (
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/worker"
)

type workerLocation struct{}

func (workerLocation) InterfaceName() string { return "WorkerLocation" }

// https://html.spec.whatwg.org/multipage/workers.html
func declareWorkers(s *webidl.Set) {
	declare(s, "Worker", func(c class[*worker.Worker]) {
		c.Constructor(func(a call) *worker.Worker {
			ref := a.Arg(0).String()
			webidl.Enumeration(webidl.Option(a.Arg(1), "credentials"), "same-origin", "omit", "include")
			options := worker.Options{
				Name:   webidl.StringOr(webidl.Option(a.Arg(1), "name"), ""),
				Module: webidl.Enumeration(webidl.Option(a.Arg(1), "type"), "classic", "module") == "module",
			}
			return must(c.workers.Start(c.global, c.originName(), c.resolve(c.rt.String(ref)), options))(c.Realm)
		})
		c.Action("postMessage", func(w *worker.Worker, a call) { c.post(w.Outside, a) })
		c.Action("terminate", func(w *worker.Worker, _ call) { w.Terminate() })
	})
	declare(s, "WorkerGlobalScope", func(c class[global]) {
		c.Same("location", func(global) any { return workerLocation{} }, nil)
		c.Action("importScripts", func(_ global, a call) { c.importScripts(a) })
	})
	declare(s, "DedicatedWorkerGlobalScope", func(c class[global]) {
		c.replaceable("name", func() any { return c.worker.Name })
		c.Action("postMessage", func(_ global, a call) { c.post(c.worker.Inside, a) })
		c.Action("close", func(global, call) { c.agent.Close() })
	})
	declare(s, "WorkerLocation", func(c class[workerLocation]) {
		c.Get("href", func(workerLocation) any { return c.worker.URL })
		defineURLParts(c, func(workerLocation) string { return c.worker.URL }, nil)
	})
}

func (p *page) attachWorker(w *worker.Worker) worker.Engine {
	rn := p.runtimeOf(w.Global.Agent)
	r := rn.newRealm(rn.newContext(), w.Global, idl.InWorker)
	r.worker = w
	r.install("DedicatedWorkerGlobalScope")
	return scriptEngine{r}
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
func (r *Realm) importScripts(a call) {
	refs := sequences.Map(a.Args, value.String)
	if r.worker.Module {
		r.rt.ThrowTypeError("a module worker cannot call importScripts")
	}
	urls := sequences.Map(refs, func(ref string) string { return r.resolve(r.rt.String(ref)) })
	for _, url := range urls {
		source, _ := engineSource(must(r.worker.Import(url))(r))
		r.rt.Run(source)
	}
}
