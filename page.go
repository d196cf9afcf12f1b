package loopsim

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/absence"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Page is a loaded page, or a Node process. It is not safe for concurrent use, but separate pages share nothing.
//
// The methods that run it return an error only if it was stopped: by a limit,
// by its context or by Close. As in a browser, it goes on after an uncaught
// exception; see [Page.Errors].
type Page struct {
	loop    loop
	agent   *agent.Agent
	process *nodeloop.Loop // nil in a browser
	window  *window.Window // nil in Node
	realm   *web.Realm

	supervisor supervisor
	trace      trace.Reader // the program's; if it is nil, the page keeps its console lines
	output     output
	inquiry    *absence.Inquiry // nil unless the program reads the gaps of a window
	cues       []cue
	committed  bool
}

// output is what a page keeps of its trace.
type output struct {
	console []string
	errors  []error
	latest  time.Duration // the time of the last event that was read from the window
}

func newPage(ctx context.Context, options Options) *Page {
	p := &Page{trace: options.Trace}
	p.supervisor.ctx = ctx
	p.supervisor.interrupt = func() { p.realm.Interrupt() }
	p.supervisor.free = p.free
	return p
}

// A loop is a window's or Node's.
type loop interface {
	StepBy(deadline time.Duration) bool
	Pending() []agent.Work
}

// maxErrors bounds what a page that fails in every task makes Go keep.
const maxErrors = 1000

// Errors that the methods of a [Page] return.
var (
	ErrNotReached = errors.New("the page went idle, or its time ran out, before the condition held")
	ErrClosed     = errors.New("the page is closed")
	// ErrAbandoned comes with the cause of a context's end if the page was inside one long operation that cannot be
	// interrupted. That goes on in the background, and the page is freed after it. Its console and errors can
	// still be read, but its document is empty and its agent must not be used.
	ErrAbandoned = errors.New("the page was abandoned in the middle of an operation")
)

func (p *Page) read(e trace.Event) {
	switch e.Data.(type) {
	case trace.TaskStart, trace.Console, trace.Error:
	default:
		if p.trace == nil {
			return // the page itself has no use for it
		}
	}
	if p.inquiry != nil {
		p.inquiry.Read(e)
	}
	p.tell(e)
}

// tell keeps what an event adds to the page's output, and passes it to the program.
func (p *Page) tell(e trace.Event) {
	if !p.supervisor.enter() {
		return
	}
	defer p.supervisor.leave()
	out := &p.output
	if e.Agent == 0 {
		out.latest = e.Time
	}
	if line, ok := e.Output(); ok && p.trace == nil {
		out.console = append(out.console, line)
	}
	if failure, ok := e.Data.(trace.Error); ok && len(out.errors) < maxErrors {
		out.errors = append(out.errors, &agent.Exception{Message: failure.Text, Site: e.Site})
	}
	if p.trace != nil {
		p.trace(e)
	}
}

// showTo gives the page's loops an inspector, unless that is nil.
func (p *Page) showTo(inspector eventloop.Inspector) {
	if inspector == nil {
		return
	}
	p.agent.Loop.Inspector = func(loop *eventloop.Loop, moment eventloop.Moment) {
		if p.supervisor.enter() {
			defer p.supervisor.leave()
			inspector(loop, moment)
		}
	}
}

// Close frees the page and its workers. Its document, console and errors can still be read.
func (p *Page) Close() {
	p.supervisor.run(p.free)
	if p.inquiry != nil {
		p.inquiry.Close()
	}
}

func (p *Page) free() {
	p.agent.Loop.Stop(ErrClosed)
	p.agent.Terminate()
}

// Input schedules what the user does, in the form of [input.Parse], such as
// "300ms click #save" or "+0ms press Enter". Nothing arrives before the load event.
func (p *Page) Input(actions ...string) error {
	var parsed []input.Action
	for _, line := range actions {
		action, err := input.Parse(line)
		if err != nil {
			return err
		}
		parsed = append(parsed, action)
	}
	return p.Do(parsed...)
}

// Do is [Page.Input] for actions that are already parsed.
func (p *Page) Do(actions ...input.Action) error {
	if p.supervisor.abandoned() {
		return p.stopped()
	}
	if p.process == nil {
		actions = slices.Clone(actions)
		p.cue(0, func(again *Page) { again.window.User.Do(actions...) })
		p.window.User.Do(actions...)
	} else if len(actions) > 0 {
		return errors.New("a Node process takes no input")
	}
	return nil
}

// Step runs one task with its microtasks, waiting for one if need be. It reports whether there was one.
func (p *Page) Step() bool {
	stepped := p.stepBy(core.Forever)
	p.decide(0)
	return stepped
}

func (p *Page) stepBy(deadline time.Duration) bool {
	var stepped bool
	p.drive(func() { stepped = p.loop.StepBy(deadline) })
	return !p.supervisor.abandoned() && stepped
}

func (p *Page) drive(steps func()) {
	p.supervisor.run(func() {
		if p.window != nil && !p.committed && p.agent.Loop.Err() == nil {
			p.committed = true
			p.window.Commit()
		}
		p.realm.Drive(steps)
	})
}

func (p *Page) stopped() error {
	if p.supervisor.abandoned() {
		return p.supervisor.err()
	}
	if err := p.agent.Loop.Err(); !errors.Is(err, nodeloop.ErrExited) {
		return err
	}
	return nil
}

// ExitCode returns the exit code of a Node process. For a page it is 1 if there are [Page.Errors], and otherwise 0.
func (p *Page) ExitCode() int {
	if p.process != nil && !p.supervisor.abandoned() {
		return p.process.ExitCode & 0xFF
	}
	return min(len(p.output.errors), 1)
}

// Run runs until nothing is left to do, or until a further limit of virtual time has passed.
func (p *Page) Run(limit time.Duration) error {
	deadline := eventloop.Add(p.Now(), limit)
	p.drive(func() {
		for p.loop.StepBy(deadline) {
		}
	})
	p.decide(deadline)
	return p.stopped()
}

// RunUntil runs every task that starts by time t, and leaves the clock at t or later.
func (p *Page) RunUntil(t time.Duration) error {
	if err := p.Run(t - p.Now()); err == nil && p.Now() < t {
		p.agent.Loop.SkipTo(t)
	}
	return p.stopped()
}

// WaitFor runs until a condition holds after some task. If a further limit of
// virtual time passes first, or nothing is left to do, it returns [ErrNotReached].
func (p *Page) WaitFor(condition func() bool, limit time.Duration) error {
	defer p.decide(0)
	for deadline := eventloop.Add(p.Now(), limit); !condition(); {
		if !p.stepBy(deadline) {
			if err := p.stopped(); err != nil {
				return err
			}
			return ErrNotReached
		}
	}
	return p.stopped()
}

// NextFrame runs until the rendering has been updated once more, as [Page.WaitFor] does.
func (p *Page) NextFrame(limit time.Duration) error {
	if p.process != nil {
		return ErrNotReached
	}
	if p.supervisor.abandoned() {
		return p.stopped()
	}
	frames := p.agent.Rendering.Frames()
	return p.WaitFor(func() bool { return p.agent.Rendering.Frames() > frames }, limit)
}

// Eval queues a script as a task, runs the page until it is done, and stores its value in result, as
// [json.Unmarshal] would. result may be nil. If the script throws, the error is an [*agent.Exception].
func (p *Page) Eval(script string, result any) error {
	if p.supervisor.abandoned() {
		return p.stopped()
	}
	var (
		value json.RawMessage
		err   error
		done  bool
	)
	p.cue(len(script), func(again *Page) { _ = again.Eval(script, nil) })
	p.agent.QueueTask(tasksources.DOMManipulation, "Eval", func() {
		value, err = p.realm.Eval(fetch.Origin+"/(eval)", script)
		done = true
	})
	if stopped := p.WaitFor(func() bool { return done }, time.Minute); stopped != nil {
		return stopped
	}
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(value, result)
}

// Now returns the virtual time since navigation.
func (p *Page) Now() time.Duration {
	if p.supervisor.abandoned() {
		return p.output.latest
	}
	return p.agent.Now()
}

// Document returns the page's live document, or nil in Node. To change it, do so in a task of [Page.Agent].
func (p *Page) Document() *dom.Document {
	if p.process == nil && p.supervisor.abandoned() {
		return dom.NewDocument(nil)
	}
	return p.agent.Global.Document
}

// Console returns the lines of console.log, info and debug so far.
func (p *Page) Console() []string { return p.output.console }

// Errors returns the page's failures so far, up to the first thousand, each an
// [*agent.Exception]: exceptions and rejections that no listener cancelled,
// scripts that would not load, and input that found no element.
func (p *Page) Errors() []error { return p.output.errors }

// Pending returns what the page has yet to do.
func (p *Page) Pending() []agent.Work {
	if p.supervisor.abandoned() {
		return nil
	}
	return p.loop.Pending()
}

// UndoneInput describes the input that has not happened yet.
func (p *Page) UndoneInput() []string {
	if p.process != nil || p.supervisor.abandoned() {
		return nil
	}
	return p.window.User.Undone()
}

// Agent returns the window's event loop, for queueing Go callbacks among the page's own. A second run would lack those,
// so from then on the page is as with [Options.OneRun].
func (p *Page) Agent() *agent.Agent {
	if p.inquiry != nil {
		p.inquiry.Journal.Abandon()
		p.inquiry.Close()
	}
	return p.agent
}
