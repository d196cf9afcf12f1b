// Package bindings shows the model to JavaScript, with a file for each standard.
//
// Bindings only convert values: the rules of the loop and of the DOM live in
// the model's packages. An interface is defined when a script first needs it.
package bindings

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/trace"
)

type (
	value = engine.Value
	call  = engine.Call
)

// Settings are what the realms of one page share.
type Settings struct {
	Context     context.Context // it bounds the life of the page, not of one call
	Network     *fetch.Network
	Viewport    struct{ Width, Height float64 }
	Seed        uint64
	MemoryLimit int  // bytes, for all realms together with what Go holds for them
	Sampling    bool // whether the trace gets samples of the running scripts
	WorkerLimit int
	StepLimit   int // for each task
	Output      any // what the program keeps of the page's output, which counts as the page's memory
}

// A page is a window's realm with those of its workers.
type page struct {
	Settings
	realms map[*agent.Agent]*Realm
	hub    messaging.Hub
	open   openRuntimes

	memory     engine.Budget
	inTransit  map[*parcel]func() bool // each with whether it has been lost on the way
	lowestHeap int                     // of the whole process, since the page was last checked for unexpected growth
}

func newPage(settings Settings) *page {
	p := &page{Settings: settings, realms: map[*agent.Agent]*Realm{}, inTransit: map[*parcel]func() bool{}}
	p.open.all = map[*engine.Runtime]bool{}
	p.memory = engine.Budget{Limit: settings.MemoryLimit, Measure: p.measure}
	return p
}

// A Realm is a JavaScript global object on an agent.
type Realm struct {
	// A worker has none of these.
	Loader     *scripting.Loader
	User       *user.User
	history    *history.History
	view       *layout.View
	animations *animation.Timeline
	custom     *custom.Registry // nil until a script asks for it

	*page
	rt      *engine.Context
	agent   *agent.Agent
	scope   exposure
	process *process      // nil unless it is Node's
	worker  *worker       // nil in a window
	url     string        // of a worker's script
	origin  time.Duration // the time origin
	modules *scripting.Modules
	random  *rand.Rand

	interfaces map[string]*interfaceObject
	global     *wrapper
	nodes      nodeWrappers
	rejections map[engine.ID]*agent.Rejection
	states     map[any]any
	cssNames   map[string]string
	tracker    rejectionTracker
	runJob     func()

	steps, polls int // in the running task
	clock        clockWatch
	searched     uint64 // the document's count when it was last charged for
	recorded     uint64 // the count of mutation records when they were last accounted for
	sampler      sampler
	firing       int // the id of the request whose callback is about to run
}

const stepLimit core.Limit = "endless loop: one task ran over %v steps"

// NewWindow attaches a script engine to the agent of a window. Terminating the agent frees it.
func NewWindow(a *agent.Agent, settings Settings) *Realm {
	r := newRealm(newPage(settings), a, inWindow)
	r.view = layout.NewView(a, settings.Viewport)
	r.animations = animation.NewTimeline(a, r.view)
	r.Loader = scripting.NewLoader(a, r.Network, scriptEngine{r})
	r.history = history.New(a)
	r.User = user.New(a, r.view)
	r.modules = r.Loader.Modules
	r.Loader.SheetLoaded = func() { r.view.SheetsChanged(a.Document.Node) }
	r.monitorPerformance()
	r.Loader.Loaded = r.User.Start
	a.Watch(r.watchHandlerAttributes, dom.Created, dom.Attributes)
	a.Watch(r.chargeForChange, dom.Created, dom.ChildList, dom.Attributes, dom.CharacterData)
	a.Watch(r.accountForChange, dom.Created, dom.Inserted, dom.ChildList, dom.Attributes, dom.CharacterData)
	r.install("Window")
	return r
}

func newRealm(p *page, a *agent.Agent, scope exposure) *Realm {
	r := &Realm{
		page:       p,
		agent:      a,
		tracker:    a,
		scope:      scope,
		origin:     a.Now().Truncate(time.Millisecond),
		random:     rand.New(rand.NewPCG(p.Seed, uint64(a.ID))),
		interfaces: map[string]*interfaceObject{}, rejections: map[engine.ID]*agent.Rejection{}, states: map[any]any{},
		cssNames: map[string]string{},
	}
	r.rt = engine.NewRuntime(engineHost{r}, &p.memory).NewContext(r.random.Uint64())
	r.runJob = func() { r.guard(nil, r.rt.RunJob) }
	p.realms[a] = r
	p.open.add(r.rt.Runtime)
	a.Where = r.rt.Site
	a.Carrying = r.rt.Carry
	a.AfterTask(r.afterTask)
	a.AfterExit(func() {
		a.Where = nil
		a.Carrying = nil
		delete(p.realms, a)
		p.open.close(r.rt.Runtime)
	})
	return r
}

// stateOf returns the realm's one value of type T, so that each standard keeps its state in its own file.
func stateOf[T any](r *Realm, create func() *T) *T {
	state, ok := r.states[(*T)(nil)].(*T)
	if !ok {
		state = create()
		r.states[(*T)(nil)] = state
	}
	return state
}

func (r *Realm) afterTask() {
	r.rt.Release(0)
	r.collectNodes()
	r.memory.Expect(expectedEntry)
	r.rt.CheckMemory()
	r.steps = 0
	r.poll()
}

// baseURL returns what relative URLs are resolved against.
func (r *Realm) baseURL() string {
	if r.scope == inWindow {
		return history.BaseURL(r.agent.Document)
	}
	return r.url
}

// engineHost is the realm as the engine sees it.
type engineHost struct{ *Realm }

// hostCallSteps is what a call into Go counts towards the step limit: it takes about that much real time.
const hostCallSteps = 10

// heapCheckSteps is how many steps pass between two looks at the heap of the process.
const heapCheckSteps = 10_000

func (h engineHost) Work(kind cost.Kind, n int) { h.agent.Work(kind, n) }

func (h engineHost) Progress(steps, hostCalls int) bool {
	r := h.Realm
	a := h.agent
	steps += hostCalls * hostCallSteps
	r.steps += steps
	if r.steps > r.StepLimit {
		a.Exceed(stepLimit, r.StepLimit, a.Site())
	}
	r.poll()
	r.polls += steps
	if r.polls > heapCheckSteps {
		r.polls = 0
		r.checkUnexpectedGrowth()
	}
	if d := a.Document; d != nil && d.Searched() != r.searched {
		a.Work(cost.SearchedNode, int(d.Searched()-r.searched))
		r.searched = d.Searched()
	}
	r.sampleIfDue()
	return a.Err() == nil
}

func (h engineHost) QueueJob(_ *engine.Context, name string, site *trace.Site, state any) {
	h.agent.Enqueue(eventloop.Microtask{Name: name, Site: site, State: state, Run: h.runJob})
}

func (h engineHost) Interrupted(site *trace.Site) {
	if limit, ok := errors.AsType[*core.LimitError](h.agent.Err()); ok && limit.Limit != memoryLimit {
		limit.Site = site
	}
}
