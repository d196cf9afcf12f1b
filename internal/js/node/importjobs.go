package node

import (
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// Node 24 reads modules synchronously, so an import takes no turn of the loop. It does take promise jobs,
// one after another, and other jobs run between them. These counts were recorded in Node 24.16.
const (
	jobsPerLevel       = 2 // to prepare each level of a graph
	jobsToRefuse       = 3 // from a failure to load until import() rejects
	jobsToSettle       = 4 // from the end of an evaluation until import() settles
	jobsToSettleDirect = 3 // the same for a module that require has run
	jobsToFailMain     = 3 // from the failure of the main module until the uncaught exception
)

// readiness is how far the loader has got with preparing a module to run.
type readiness struct {
	required bool     // require loaded it, and so it needs no preparing
	ready    bool     // it, or a module that imports it, has been prepared
	waiting  []func() // the imports that wait for that
}

// afterJobs calls run at the end of a chain of microtasks.
func (p *process) afterJobs(count int, run func()) {
	if count == 0 {
		run()
		return
	}
	p.loop.Enqueue(eventloop.Microtask{Name: "import()", Run: func() { p.afterJobs(count-1, run) }})
}

// depth returns how many levels a graph has, where each module counts at the first place that imports it.
func (m *esModule) depth(seen map[*esModule]bool) int {
	if seen[m] {
		return 0
	}
	seen[m] = true
	deepest := 0
	for _, dependency := range m.dependencies {
		deepest = max(deepest, dependency.depth(seen))
	}
	return deepest + 1
}

// whenReady calls run in the job in which Node would evaluate a loaded graph.
func (p *process) whenReady(m *esModule, run func()) {
	if m.ready {
		p.afterJobs(1, run)
		return
	}
	m.waiting = append(m.waiting, run)
	if len(m.waiting) > 1 {
		return
	}
	p.afterJobs(jobsPerLevel*m.depth(map[*esModule]bool{})+1, func() {
		m.markReady()
		for _, run := range m.waiting {
			p.afterJobs(1, run)
		}
		m.waiting = nil
	})
}

func (m *esModule) markReady() {
	for _, m := range m.graph(func(m *esModule) bool { return !m.ready }) {
		m.ready = true
	}
}

// Import is import().
//
// https://nodejs.org/api/esm.html#import-expressions
func (p *process) Import(request engine.Request, referrer string, result *webidl.Promise) {
	if p.loop.Profile().OldLanguage {
		result.Reject(p.rt.NewError("Error", "Not supported"))
		return
	}
	rejectAfter := func(jobs int, reason value) {
		held := reason.Ref()
		p.afterJobs(jobs, func() {
			result.Reject(held)
			held.Release()
		})
	}
	run := func(m *esModule, jobs int) {
		thrown, threw := p.rt.Try(func() {
			p.evaluate(m).Then(func(reason value, rejected bool) {
				if rejected {
					rejectAfter(jobs, reason)
				} else {
					p.afterJobs(jobs, func() { result.ResolveWith(func() any { return m.Namespace() }) })
				}
			})
		})
		if threw {
			rejectAfter(jobs, thrown)
		}
	}
	p.afterJobs(1, func() {
		thrown, threw := p.rt.Try(func() {
			m := p.importModule(request, locationOf(referrer))
			p.loadGraph(m)
			if m.required {
				run(m, jobsToSettleDirect)
			} else {
				p.whenReady(m, func() { run(m, jobsToSettle) })
			}
		})
		if threw {
			rejectAfter(jobsToRefuse, thrown)
		}
	})
}

// locationOf returns the module that the engine knows by a name. Code from eval counts as being in the root.
func locationOf(name string) resolve.Location {
	if strings.HasPrefix(name, "data:") {
		return resolve.Location{Other: name}
	}
	file, isFile := strings.CutPrefix(name, fetch.Origin)
	if !isFile {
		return resolve.Location{Path: "/"}
	}
	if i := strings.IndexAny(file, "?#"); i >= 0 {
		file = file[:i]
	}
	return resolve.Location{Path: fetch.PercentDecode(file)}
}

// unsettledAwait is the exit code of a process whose top-level await never ends.
const unsettledAwait = 13

// importMain runs a main script that is an ES module. Its body runs inside a microtask,
// so its promise jobs come before its ticks.
func (p *process) importMain(start *trace.Site) {
	m := p.newModule(resolve.Location{Path: p.main}, resolve.Module)
	p.loadGraph(m)
	m.markReady()
	p.loop.Enqueue(eventloop.Microtask{Name: "module script", Site: start, Run: func() {
		p.Guard(start, func() { p.evaluateMain(m, start) })
	}})
}

func (p *process) evaluateMain(m *esModule, start *trace.Site) {
	settled := false
	p.evaluate(m).Then(func(reason value, rejected bool) {
		settled = true
		if rejected {
			exception := p.Lasting(reason, start)
			p.afterJobs(jobsToFailMain, func() { p.loop.RejectMain(exception) })
		}
	})
	p.loop.OnNaturalExit = func() {
		if !settled && p.loop.ExitCode == 0 {
			p.loop.ExitCode = unsettledAwait
			p.loop.Web.Global.Fail(&agent.Exception{Message: "The top-level await never settled", Site: start})
		}
	}
}
