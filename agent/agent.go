// Package agent is the event loop of some windows, or of a worker, in virtual time.
//
// An [Agent] needs no JavaScript: tasks, microtasks, timers and frame callbacks
// are Go functions. [Agent.Step] runs one turn of the loop.
//
// The agent owns the task queues, the microtask queue and the frame clock. Each
// of its [Window]s owns a document, timers and frame callbacks.
//
// Time moves only when a callback declares its cost with [Agent.Charge], and when
// nothing is runnable, in which case the clock jumps to the next timer, frame
// or other alarm. Equal inputs give equal runs. An agent is not safe for
// concurrent use, but separate agents share nothing.
package agent

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/mutation"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Options configure an agent. The zero value is the spec profile on a 60 Hz display.
type Options struct {
	Profile       Profile         // the zero value means [Spec]
	FrameInterval time.Duration   // between rendering opportunities; 16.667 ms if zero
	Display       display.Display // in place of a fixed one with that interval
	Prices        cost.Prices     // of modelled work, such as a task or a layout; the zero value charges nothing
	Chooser       core.Chooser    // nil takes the default of every open choice
	Jitter        time.Duration   // how late a chooser may make a task; [DefaultJitter] if zero
	Trace         trace.Reader    // nil keeps nothing
	Limits        core.Limits

	// Seed, unless it is 0 or there is a Chooser, answers the open choices at random and varies times by the Noise.
	Seed  uint64
	Noise noise.Model
}

// DefaultJitter is the bound on lateness unless the options give another.
const DefaultJitter = 50 * time.Millisecond

// An Agent is an event loop with its task sources.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loops
type Agent struct {
	// Global is the agent's first global object, its topmost window's or its worker's. Timers are that one's.
	Global *Global
	Timers *tasksources.Timers
	Tasks  *tasksources.Set

	// A worker has none of these.
	Window    *Window // the topmost
	Rendering *rendering.Renderer
	Mutations *mutation.Notifier

	// Loop is the machinery, for loopsim's own packages. Its members may change in any release.
	Loop *eventloop.Loop

	options    Options
	idle       *tasksources.Idle
	urgency    frameUrgency
	throttled  bool
	rejected   []rejected
	rejections *tasksources.Queue // their own, under [Rules.RejectionsBetweenPasses]
	family
}

// New returns an agent with one window, whose document is empty, at time 0.
func New(options Options) *Agent {
	a := newAgent(options)
	a.Loop.ChooseSpeed(eventloop.Slow, eventloop.Fast)
	a.options.Prices = a.Loop.Meter.Prices // for its workers and frames
	a.openWindow(nil)
	return a
}

// NewWindowless returns task sources and a global object alone, for another kind of loop to drive.
func NewWindowless(options Options) *Agent {
	a := newAgent(options)
	a.Global = a.newGlobal()
	a.Timers = a.Global.Timers
	return a
}

func newAgent(options Options) *Agent {
	options.Profile = options.Profile.orDefaults()
	if options.Display == nil {
		options.Display = display.Fixed{Period: cmp.Or(options.FrameInterval, time.Second/60)}
	}
	var seeded *eventloop.Noise
	if options.Seed != 0 && options.Chooser == nil {
		seeded = eventloop.NewNoise(options.Seed, options.Noise)
		options.Chooser = seeded.Chooser
	}
	a := &Agent{options: options}
	a.Loop = &eventloop.Loop{
		Trace:               options.Trace,
		Chooser:             options.Chooser,
		Jitter:              cmp.Or(options.Jitter, DefaultJitter),
		Noise:               seeded,
		Limits:              options.Limits,
		Report:              a.reportException,
		ReportBeforeCleanUp: options.Profile.Rules.ErrorBeforeMicrotasks,
		AfterCheckpoint:     a.notifyAboutRejectedPromises,
	}
	a.Loop.Meter.Prices = options.Prices
	a.startFamily()
	a.Tasks = tasksources.NewSet(a.Loop, options.Profile.Policy)
	return a
}

// openWindow gives the agent its topmost window, and what its windows share.
func (a *Agent) openWindow(label *trace.Document) {
	rules := a.options.Profile.Rules
	a.Rendering = rendering.New(a.Loop, a.Tasks, a.options.Display, rules.Frames, a.documents)
	a.idle = tasksources.NewIdle(a.Tasks, a.nextWork, rules.IdleFollowsFrames)
	a.Window = a.newWindow(nil, label)
	a.Global = a.Window.Global
	a.Timers = a.Global.Timers
	a.Loop.Document = label
	a.Mutations = mutation.NewNotifier(a.Loop, a.Global.Host())
	a.Mutations.InCreationOrder = rules.ObserversInCreationOrder
	a.Mutations.UntilDry = rules.ObserversUntilDry
}

// Profile returns the rules that the agent follows.
func (a *Agent) Profile() Profile { return a.options.Profile }

// Now returns the virtual time since navigation.
func (a *Agent) Now() time.Duration { return a.Loop.Now() }

// Charge declares that the running code takes d of virtual time, before any noise. The trace has it as a script.
func (a *Agent) Charge(d time.Duration) {
	a.Loop.AnnounceGo()
	a.Loop.Declare(d)
}

// QueueTask queues a task for the agent's first global object. The name appears in the trace.
func (a *Agent) QueueTask(source tasksources.Source, name string, run func()) {
	a.Global.QueueTask(source, name, run)
}

// QueueMicrotask queues a callback on the one microtask queue.
func (a *Agent) QueueMicrotask(callback func()) { a.Loop.QueueMicrotask(callback) }

// Run steps until nothing is left to do, and returns why the agent was stopped, if it was.
func (a *Agent) Run() error {
	for a.Step() {
	}
	return a.Loop.Err()
}

// RunUntil runs every task that starts by time t, and leaves the clock at t or later.
func (a *Agent) RunUntil(t time.Duration) error {
	for a.StepBy(t) {
	}
	if a.Loop.Err() == nil {
		a.Loop.SkipTo(t)
	}
	return a.Loop.Err()
}
