package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

const (
	// quietLines is how many microtasks and callbacks in a row are listed if none of them prints.
	quietLines = 12
	// noticeable is the shortest wait or duration that is mentioned.
	noticeable      = time.Millisecond
	maxFunctionName = 60
)

// An Explainer writes a step-by-step account of a run.
type Explainer struct {
	Out   io.Writer
	Style Style
	// EmptyPage is set for a script, which runs in a page that is not its user's.
	EmptyPage bool

	started bool
	agents  map[int]*agentState
	agent   int               // of the last line
	urls    map[string]string // of what each iframe last held
	origin  *eventloop.Origin // of the microtask that is about to start
	job     *trace.Event      // a microtask whose line waits for the name of its callback
	loading *trace.Event      // a task that is listed only if something happens in it
	hidden  map[uint64]bool   // the page's turns that were not listed
	quiet   int               // microtasks and callbacks since the last printed line
	omitted string            // the last of them, if it was not listed
}

type agentState struct {
	hasRun          bool
	lastEnd         time.Duration   // of its last task
	document        *trace.Document // of its running task
	frames, skipped int
}

func (x *Explainer) stateOf(e trace.Event) *agentState {
	if x.agents[e.Agent] == nil {
		x.agents[e.Agent] = &agentState{}
	}
	return x.agents[e.Agent]
}

// Read is the explainer's [trace.Reader].
func (x *Explainer) Read(e trace.Event) {
	if x.agents == nil {
		x.agents = map[int]*agentState{}
		x.urls = map[string]string{}
		x.hidden = map[uint64]bool{}
	}
	if x.listJob(e) || x.hideLoading(e) {
		return
	}
	switch data := e.Data.(type) {
	case trace.TaskStart:
		x.startTask(e, data)
	case trace.Microtask:
		x.job = &e
	case trace.Callback:
		x.step(e, "run "+data.Name, e.Site, "")
	case trace.Console:
		x.detail(e, "  ", x.Style.Green, "> "+strings.ReplaceAll(data.Text, "\n", "\n> "))
	case trace.Error:
		x.detail(e, "  ", x.Style.Red, "! "+Files{}.In(e.Document, e.Site, data.Text))
	case trace.Gap:
		x.detail(e, "  ", x.Style.Red, "? "+Files{}.In(e.Document, nil, data.Text))
	case trace.Choice:
		x.detail(e, "", x.Style.Faint, "* chosen out of turn: "+data.Answer)
	case trace.FrameSkipped:
		x.stateOf(e).skipped++
	case trace.Frame:
		x.frame(e)
	case trace.TaskEnd:
		x.flush(e)
		if took := e.Time - data.Start; took >= noticeable {
			x.detail(e, "", x.Style.Faint, "took "+Milliseconds(took))
		}
		x.stateOf(e).hasRun = true
		x.stateOf(e).lastEnd = e.Time
	}
}

// Inspect is the explainer's [eventloop.Inspector], without which it cannot say when a microtask was queued.
func (x *Explainer) Inspect(_ *eventloop.Loop, moment eventloop.Moment) {
	switch moment.Kind {
	case eventloop.MicrotaskChosen, eventloop.TickChosen:
		x.listJob(trace.Event{})
		x.origin = moment.Work.Origin
	case eventloop.Enter, eventloop.Statement, eventloop.Emptied:
		x.listJob(trace.Event{})
	default:
	}
}

// listJob lists the microtask that has just started, if one has. It reports whether the event after it is that
// microtask's own callback, which needs no line.
func (x *Explainer) listJob(next trace.Event) (isItsCallback bool) {
	if x.job == nil {
		return false
	}
	e := *x.job
	x.job = nil
	job := e.Data.(trace.Microtask)
	function := e.Site
	if callback, ok := next.Data.(trace.Callback); ok && callback.Name == job.Name {
		isItsCallback = true
		function = next.Site
	}
	var queued string
	if x.origin != nil {
		queued = ", " + Queued(*x.origin)
	}
	x.step(e, jobName(job), function, queued)
	return isItsCallback
}

// Queued says when a microtask was queued.
func Queued(origin eventloop.Origin) string {
	switch {
	case origin.Site == nil && origin.InMicrotask:
		return "queued by an earlier microtask"
	case origin.Site == nil:
		return "queued at " + Milliseconds(origin.Time)
	case !origin.Returned:
		return "queued by " + Line(origin.Site)
	case origin.Site.Function != "":
		return "queued when " + Brief(origin.Site.Function, maxFunctionName) + " returned"
	}
	return "queued when the function at " + Line(cmp.Or(origin.Site.Definition, origin.Site)) + " returned"
}

// IsLoading reports whether a task is a part of loading that says nothing about the page, unless it runs a script.
func IsLoading(name string, site *trace.Site, emptyPage bool) bool {
	isOfEmptyPage := emptyPage && (name == "parse HTML" || name == "DOMContentLoaded" || name == "load")
	return site == nil && (name == "commit navigation" || isOfEmptyPage)
}

// hideLoading holds a task of loading back until something happens in it. It reports whether it has taken the event.
func (x *Explainer) hideLoading(e trace.Event) bool {
	if e.Agent != 0 {
		return false
	}
	switch data := e.Data.(type) {
	case trace.TaskStart:
		if e.Document == nil && IsLoading(data.Name, e.Site, x.EmptyPage) {
			x.loading = &e
		}
	case trace.TaskEnd:
		if x.loading != nil {
			x.loading = nil
			x.hidden[e.Task] = true
			x.stateOf(e).lastEnd = e.Time
			return true
		}
	case trace.Callback, trace.Microtask, trace.Console, trace.Error, trace.Gap:
		if start := x.loading; start != nil {
			x.loading = nil
			x.startTask(*start, start.Data.(trace.TaskStart))
		}
	}
	return x.loading != nil
}

func (x *Explainer) startTask(e trace.Event, task trace.TaskStart) {
	if !x.started {
		x.started = true
		x.printf("%s\n", x.Style.Faint("       ms  turn"))
	}
	state := x.stateOf(e)
	state.document = e.Document
	if idle := e.Time - state.lastEnd; state.hasRun && idle >= noticeable {
		x.detail(e, "", x.Style.Faint, "(idle for "+Milliseconds(idle)+")")
	}
	about := "[" + task.Source + "]"
	if e.Site != nil {
		about += " from " + Line(e.Site)
	}
	if task.Cause != 0 && (e.Agent != 0 || !x.hidden[task.Cause]) {
		about += fmt.Sprintf(" in turn %d", task.Cause)
	}
	if e.Time-task.Queued >= noticeable && (state.hasRun || e.Agent != 0) {
		about += ", after " + Milliseconds(e.Time-task.Queued) + " in the queue"
	}
	x.agent = e.Agent
	title := Inert(owner(e)) + x.Style.Bold(Inert(task.Name))
	ms := float64(e.Time) / float64(time.Millisecond)
	x.printf("%9.3f %5d  %s %s\n", ms, e.Task, title, x.Style.Faint(Inert(about)))
	x.introduce(e)
}

// introduce says which document an iframe holds, when that is news.
func (x *Explainer) introduce(e trace.Event) {
	if d := e.Document; d != nil && x.urls[d.Frame] != d.URL {
		x.urls[d.Frame] = d.URL
		x.detail(e, "", x.Style.Faint, "("+d.Frame+" holds "+Brief(Files{}.Name(d.URL), 100)+")")
	}
}

// jobName tells Node's ticks from microtasks, which the trace does not.
func jobName(job trace.Microtask) string {
	if job.Name == "process.nextTick" {
		return "tick: " + job.Name
	}
	return "microtask: " + job.Name
}

// owner returns the prefix that says whose an event is. The page's own have none.
func owner(e trace.Event) string {
	switch {
	case e.Document != nil && e.Agent != 0:
		return fmt.Sprintf("%s (agent %d): ", e.Document.Frame, e.Agent)
	case e.Document != nil:
		return e.Document.Frame + ": "
	case e.Agent != 0:
		return fmt.Sprintf("worker %d: ", e.Agent)
	}
	return ""
}

func (x *Explainer) step(e trace.Event, text string, function *trace.Site, after string) {
	x.introduce(e)
	switch {
	case sameDocument(e.Document, x.stateOf(e).document):
	case e.Document == nil:
		text += " in the page"
	default:
		text += " in " + e.Document.Frame
	}
	switch {
	case function == nil:
	case function.Function == "":
		text += " (" + Line(function) + ")"
	default:
		text += " (" + Brief(function.Function, maxFunctionName) + ", " + Line(function) + ")"
	}
	text += after
	x.quiet++
	if x.quiet > quietLines {
		x.omitted = text
	} else {
		x.line(e, "  ", Inert(text))
	}
}

// flush sums up the steps that were not listed, and lists the last, which may be about to print.
func (x *Explainer) flush(e trace.Event) {
	if x.quiet > quietLines+1 {
		x.line(e, "  ", x.Style.Faint(fmt.Sprintf("... %d more ...", x.quiet-quietLines-1)))
	}
	if x.quiet > quietLines {
		x.line(e, "  ", Inert(x.omitted))
	}
	x.quiet = 0
}

func (x *Explainer) frame(e trace.Event) {
	state := x.stateOf(e)
	state.frames++
	text := fmt.Sprintf("frame %d is presented", state.frames)
	if e.Agent != 0 {
		text = fmt.Sprintf("frame %d of agent %d is presented", state.frames, e.Agent)
	}
	if state.skipped > 0 {
		text += ", " + Count(state.skipped, "frame") + " late"
	}
	state.skipped = 0
	x.detail(e, "", x.Style.Bold, text)
}

func (x *Explainer) detail(e trace.Event, indent string, style func(string) string, text string) {
	x.flush(e)
	for line := range strings.SplitSeq(Inert(text), "\n") {
		x.line(e, "  "+indent, style(line))
	}
}

func (x *Explainer) line(e trace.Event, indent, text string) {
	// Agents take turns in the middle of their tasks.
	if e.Agent != x.agent {
		x.agent = e.Agent
		x.printf("%17s%s\n", "", x.Style.Faint(Inert(owner(e))+"goes on"))
	}
	x.printf("%17s%s%s\n", "", indent, text)
}

func (x *Explainer) printf(format string, args ...any) { _, _ = fmt.Fprintf(x.Out, format, args...) }
