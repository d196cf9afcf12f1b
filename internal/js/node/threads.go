package node

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/trace"
)

const workerLimit core.Limit = "too many workers: over %v are alive"

// thread is what a process knows of its worker threads. Each of those is a process too, apart from its files.
type thread struct {
	mainThread *process
	control    *messaging.Port // to the parent; nil in the main thread
	watches    *portWatches
}

func newMainThread(p *process) thread {
	return thread{mainThread: p, watches: &portWatches{byPort: map[*messaging.Port]portWatch{}}}
}

// defineThreads defines what worker_threads is written on: see builtins/threads.d.ts.
func (p *process) defineThreads(h primitives) {
	h.object.Set("id", p.ToJS(p.loop.ID))
	if p.control != nil {
		h.object.Set("control", p.ToJS(p.control))
	}
	h.define("spawn", p.spawn)
	h.action("communicate", func(a call) { p.loop.Communicate(a.Arg(0).String()) })
	h.action("gap", func(a call) {
		p.loop.Gap("api:"+a.Arg(0).String(), "loopsim does not model "+a.Arg(0).String())
	})
	h.define("loopTimes", func(call) any {
		start, idle := p.loop.Times(p.loop.Now())
		return dict{{"start", webidl.Milliseconds(start)}, {"idle", webidl.Milliseconds(idle)}}
	})
	p.definePorts(h)
	p.defineWaiting(h)
}

func (p *process) spawn(a call) any {
	if p.loop.Workers() >= p.WorkerLimit {
		p.loop.Exceed(workerLimit, p.WorkerLimit, p.rt.Site())
		p.rt.ThrowTypeError("too many workers")
	}
	end := p.Port(a.Arg(0)).Detach()
	exited := a.Arg(1).Ref()
	loop := p.loop.NewWorker(func(code int) {
		p.Invoke("worker exit", exited, webidl.Undefined, code)
		exited.Release()
	})
	w := &process{loop: loop, files: p.files, timerIDs: map[int]*nodeTimer{}}
	w.thread = thread{mainThread: p.mainThread, control: end.Attach(loop.Web.Global), watches: p.watches}
	loop.Web.Global.OnDiscard(func() { p.watches.threadEnded(loop.Web.Global) })
	loop.Main(w.runWorker)
	action := func(f func()) value {
		return p.Operation("", 0, func(call) any {
			f()
			return webidl.Undefined
		})
	}
	return dict{
		{"id", loop.ID},
		{"terminate", action(func() { p.loop.Terminate(loop) })},
		{"observeStart", action(loop.ObserveStart)},
		{"observeExit", action(loop.ObserveExit)},
		{"utilization", p.Operation("utilization", 0, func(call) any {
			start, idle := loop.Times(p.loop.Now())
			if start < 0 || loop.Err() != nil {
				return nil
			}
			return []any{webidl.Milliseconds(idle), webidl.Milliseconds(max(p.loop.Now()-start-idle, 0))}
		})},
	}
}

// runWorker is the main script of a worker thread.
func (p *process) runWorker() {
	p.Realm = p.mainThread.NewNodeThread(p.loop.Web, p)
	p.rt = p.Engine()
	p.startModules()
	p.installGlobals()
	tell := func(name string, args ...any) { p.Guard(nil, func() { p.tellParent(name, args...) }) }
	p.loop.OnExit = func() { tell("flush") }
	p.loop.OnFatal = func(err error) { p.loop.Call(func() { tell("fail", err) }) }

	var kind, text string
	threw := p.Guard(nil, func() {
		entry := p.tellParent("start")
		kind = entry.Get("kind").String()
		text = entry.Get("text").String()
	})
	switch {
	case threw:
	case kind == "path":
		p.runWorkerFile(text)
	default:
		p.Guard(nil, func() { p.runWorkerText(kind, text) })
	}
}

func (p *process) tellParent(name string, args ...any) value {
	values := make([]value, len(args))
	for i, arg := range args {
		values[i] = p.ToJS(arg)
	}
	return p.builtin("_worker_thread").Invoke(name, values...)
}

func (p *process) runWorkerFile(file string) {
	threw := p.Guard(nil, func() {
		p.main = p.moduleClass().Invoke("_resolveFilename", p.ToJS(file), p.rt.Null(), p.rt.Bool(true)).String()
	})
	if !threw {
		p.runMain()
	}
}

// runWorkerText runs a data: URL, or the code of a worker with the option eval.
func (p *process) runWorkerText(kind, text string) {
	const name = "[worker eval]"
	source := sourceOf("/"+name, text)
	start := &trace.Site{URL: source.URL, Line: 1, Column: 1}
	var m *esModule
	switch {
	case kind == "url":
		m = p.importModule(engine.Request{Specifier: text}, resolve.Location{Path: "/"})
	case p.detectFormat(source) == resolve.Module:
		m = p.sourceTextModule(resolve.Location{Path: "/" + name}, source)
	default:
		p.Enter("script", start)
		p.tellParent("defineModuleGlobals", name)
		p.rt.Run(source)
		return
	}
	p.loadGraph(m)
	m.markReady()
	p.loop.Enqueue(eventloop.Microtask{Name: "module script", Site: start, Run: func() {
		p.Guard(start, func() { p.evaluateMain(m, start) })
	}})
}

// Share is told of each SharedArrayBuffer that is cloned.
func (p *process) Share(buffer value) {
	if _, growable := buffer.MaxLength(); growable {
		p.notModelled("SharedArrayBuffer", "loopsim does not model the cloning of a growable SharedArrayBuffer")
	}
	if _, searching := p.loop.Chooser.(eventloop.Watcher); searching {
		p.loop.Gap("shared memory", "a search reorders the Atomics on shared memory, but not plain reads and writes")
	}
}

// A place is an element of a SharedArrayBuffer.
type place struct {
	memory engine.SharedMemory
	offset int
}

func placeOf(a call) place { return place{a.Arg(0).Memory(), a.Arg(1).Int()} }

func (p *process) defineWaiting(h primitives) {
	h.object.Set("choosing", p.ToJS(p.loop.Chooser != nil))
	h.define("isShared", func(a call) any { return a.Arg(0).IsShared() })
	h.define("notify", func(a call) any { return p.loop.Notify(placeOf(a), a.Arg(2).Int()) })
	h.define("wait", func(a call) any {
		timeout := core.Forever
		if ms := a.Arg(2).Float(); ms < webidl.Milliseconds(core.Forever/2) {
			timeout = time.Duration(ms * float64(time.Millisecond))
		}
		return p.loop.Wait(placeOf(a), timeout)
	})
	h.define("waitAsync", func(a call) any {
		waiter := p.loop.WaitAsync(placeOf(a), p.later("Atomics.waitAsync", a.Arg(2)))
		return p.Operation("withdraw", 0, func(call) any { return waiter.Withdraw() })
	})
}

// installAtomics gives the engine's Atomics the model's waits, once a script uses them.
func (p *process) installAtomics() {
	atomics := p.rt.Global().Get("Atomics").Ref()
	p.DefineLazily("Atomics", 0, func() value { return p.builtin("_atomics").Call(p.rt.Undefined(), atomics.Value()) })
}
