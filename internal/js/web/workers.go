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
			options := worker.Options{
				Name:   a.Arg(1).Get("name").String(),
				Module: a.Arg(1).Get("type").String() == "module",
			}
			return must(c.r.workers.Start(c.r.global, c.r.originName(), c.r.resolve(a.Arg(0)), options))(c.r)
		})
		c.Action("postMessage", func(w *worker.Worker, a call) { c.r.post(w.Outside, a) })
		c.Action("terminate", func(w *worker.Worker, _ call) { w.Terminate() })
	})
	declare(s, "WorkerGlobalScope", func(c class[global]) {
		c.Same("location", func(global) any { return workerLocation{} }, nil)
		c.Action("importScripts", func(_ global, a call) { c.r.importScripts(a) })
	})
	declare(s, "DedicatedWorkerGlobalScope", func(c class[global]) {
		c.replaceable("name", func() any { return c.r.worker.Name })
		c.Action("postMessage", func(_ global, a call) { c.r.post(c.r.worker.Inside, a) })
		c.Action("close", func(global, call) { c.r.agent.Close() })
	})
	declare(s, "WorkerLocation", func(c class[workerLocation]) {
		c.Get("href", func(workerLocation) any { return c.r.worker.URL })
		defineURLParts(c, func(workerLocation) string { return c.r.worker.URL }, nil)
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
	if r.worker.Module {
		r.rt.ThrowTypeError("a module worker cannot call importScripts")
	}
	for _, url := range sequences.Map(a.Args, r.resolve) {
		source, _ := engineSource(must(r.worker.Import(url))(r))
		r.rt.Run(source)
	}
}
