package web

import (
	"errors"
	"maps"
	"math/rand/v2"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/trace"
)

// A runtime is the script engine of one agent, which its realms share.
type runtime struct {
	*page
	engine *engine.Runtime
	agent  *agent.Agent
	loop   *eventloop.Loop
	random *rand.Rand

	first   *Realm // that of the topmost window, or of the worker
	current *Realm // of the object whose member was called last
	// proxies are the contexts whose global objects stand for frames, of this agent or of others.
	proxies   map[*window.Frame]*engine.Context
	starting  []*startUp
	hasFrames bool // whether there has been a second realm

	kept       keeper
	rejections map[engine.ID]tracked
	runJob     func()

	steps, polls int // in the running task
	clock        clockWatch
	recorded     uint64 // the count of mutation records when they were last accounted for
	sampler      sampler
	firing       int // the id of the request whose callback is about to run
}

const stepLimit core.Limit = "endless loop: one task ran over %v steps"

// runtimeOf returns the runtime of an agent, which it makes on first use.
func (p *page) runtimeOf(a *agent.Agent) *runtime {
	if rn := p.runtimes[a]; rn != nil {
		return rn
	}
	rn := &runtime{
		page:       p,
		agent:      a,
		loop:       a.Loop,
		random:     rand.New(rand.NewPCG(p.Seed, uint64(a.Loop.ID))),
		rejections: map[engine.ID]tracked{},
	}
	p.runtimes[a] = rn
	rn.proxies = map[*window.Frame]*engine.Context{}
	rn.engine = engine.NewRuntime(engineHost{rn}, &p.memory)
	if p.Sampling {
		rn.countCalls()
	}
	if _, searching := rn.loop.Chooser.(eventloop.Watcher); searching {
		rn.showHeap()
	}
	if rn.loop.Inspector != nil {
		rn.showMarks()
	}
	rn.runJob = func() { rn.first.Guard(nil, rn.engine.RunJob) }
	p.open.add(rn.engine)
	rn.loop.StepLimit = p.StepLimit
	rn.loop.Where = rn.engine.Site
	rn.loop.Carrying = rn.engine.Carry
	rn.loop.AfterTask(rn.afterTask)
	rn.loop.AfterExit(rn.close)
	return rn
}

func (rn *runtime) close() {
	rn.loop.Where = nil
	rn.loop.Stack = nil
	rn.loop.Heap = nil
	rn.loop.Carrying = nil
	maps.DeleteFunc(rn.realms, func(_ *agent.Global, r *Realm) bool { return r.runtime == rn })
	delete(rn.runtimes, rn.agent)
	rn.open.close(rn.engine)
}

func (rn *runtime) newContext() *engine.Context { return rn.engine.NewContext(rn.random.Uint64()) }

// realmOf returns the realm of a context.
func (rn *runtime) realmOf(context *engine.Context) *Realm {
	if r, ok := context.Owner.(*Realm); ok && !context.Freed() {
		return r
	}
	return rn.first
}

func (rn *runtime) afterTask() {
	rn.engine.Release(0)
	rn.collectAfterTask()
	rn.memory.Expect(expectedEntry)
	rn.engine.CheckMemory()
	rn.steps = 0
	rn.poll()
}

// engineHost is the runtime as the engine sees it.
type engineHost struct{ *runtime }

// hostCallSteps is what a call into Go counts towards the step limit: it takes about that much real time.
const hostCallSteps = 10

// heapCheckSteps is how many steps pass between two looks at the heap of the process.
const heapCheckSteps = 10_000

func (h engineHost) Work(kind cost.Kind, n int) { h.loop.Work(kind, n) }

func (h engineHost) Progress(steps, hostCalls int) bool {
	steps += hostCalls * hostCallSteps
	h.steps += steps
	if h.steps > h.StepLimit {
		h.loop.Exceed(stepLimit, h.StepLimit, h.loop.Site())
	}
	h.poll()
	h.polls += steps
	if h.polls > heapCheckSteps {
		h.polls = 0
		h.checkUnexpectedGrowth()
	}
	if h.current != nil {
		h.current.chargeForSearches()
	}
	h.sampleIfDue()
	return h.loop.Err() == nil
}

// https://html.spec.whatwg.org/multipage/webappapis.html#hostenqueuepromisejob
func (h engineHost) QueueJob(context *engine.Context, name string, site *trace.Site, state any) {
	job := eventloop.Microtask{Name: name, Site: site, State: state, Run: h.runJob}
	if r := h.realmOf(context); r != h.first {
		job.Run = r.runFrameJob
	}
	h.loop.Enqueue(job)
}

// runFrameJob runs a promise job of a frame's, unless that is gone.
func (r *Realm) runFrameJob() {
	if r.global.Discarded() {
		r.engine.SkipJob()
	} else {
		r.Guard(nil, r.engine.RunJob)
	}
}

func (h engineHost) Interrupted(site *trace.Site) {
	if limit, ok := errors.AsType[*core.LimitError](h.loop.Err()); ok && limit.Limit != memoryLimit {
		limit.Site = site
	}
}
