// Package stepper records a run as steps, each with the state of the loop and the reason for what runs next, and writes
// the page that steps through them.
package stepper

import (
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

const (
	// maxSteps bounds the page, as it does the lines of its console.
	maxSteps = 5000
	// maxListed bounds the time that recording takes: each step looks at all the work that waits.
	maxListed = 3_000_000
	// noticeable is the shortest wait that is mentioned.
	noticeable = time.Millisecond
)

// Settings say what is being run.
type Settings struct {
	Title   string
	Profile string
	Policy  string // "" for the profile's own
	Node    bool
	// DrainPerList is Node 10's rule of that name.
	DrainPerList bool
	// EmptyPage is set for a script, which runs in a page that is not its user's.
	EmptyPage bool
	Locator   report.Locator
}

// A Recorder makes steps of a run. It must be both the run's [trace.Reader] and its [eventloop.Inspector].
type Recorder struct {
	Settings
	tables

	steps   []*step
	console []line
	threads map[int]*thread
	listed  int
	full    bool
}

// A step is one state of the page.
type step struct {
	Kind   kind    `json:"kind"`
	Why    string  `json:"why"`
	More   string  `json:"more,omitempty"`
	Ms     float64 `json:"ms"`
	Agent  int     `json:"agent,omitempty"`
	Turn   uint64  `json:"turn,omitempty"`
	Task   string  `json:"task,omitempty"`
	Source string  `json:"source,omitempty"`
	Job    string  `json:"job,omitempty"` // the running microtask or tick
	At     int     `json:"at,omitempty"`  // a place, counted from 1
	Stack  []int   `json:"stack,omitempty"`
	Queues []int   `json:"queues,omitempty"`
	Next   int     `json:"next,omitempty"` // the id of the work that has been chosen
}

type kind string

const (
	taskStep      kind = "task"
	microtaskStep kind = "microtask"
	tickStep      kind = "tick"
	scriptStep    kind = "script"
	frameStep     kind = "frame"
	idleStep      kind = "idle"
	errorStep     kind = "error"
	endStep       kind = "end"
)

// A line is one of the console's.
type line struct {
	Step   int    `json:"step"`
	Method string `json:"method"`
	Text   string `json:"text"`
}

// A thread is the state of one agent.
type thread struct {
	loop   *eventloop.Loop
	ids    map[any]int // of all the work that has been seen
	queues []int       // as they last were
	hasRun bool
	ended  time.Duration // its last task

	turn         uint64
	task, source string
	job          string
	jobKind      kind // of the last microtask or tick, or "" if other work has run since
	outOfTurn    bool
	// unshown are the steps of a task that is shown only if something happens in it.
	unshown []*step
	script
}

// New returns a recorder of no steps.
func New(settings Settings) *Recorder {
	return &Recorder{Settings: settings, threads: map[int]*thread{}}
}

// Inspect is the recorder's [eventloop.Inspector].
func (r *Recorder) Inspect(loop *eventloop.Loop, moment eventloop.Moment) {
	if r.full {
		return
	}
	t := r.threads[loop.ID]
	if t == nil {
		t = &thread{loop: loop, ids: map[any]int{}}
		t.visits = map[visit]int{}
		r.threads[loop.ID] = t
	}
	switch moment.Kind {
	case eventloop.TaskChosen:
		if !r.Node { // there it is only moved to the poll phase
			r.chooseTask(t, moment.Work)
		}
	case eventloop.PhaseCallbackChosen:
		r.chooseTask(t, moment.Work)
	case eventloop.MicrotaskChosen:
		r.chooseJob(t, microtaskStep, moment.Work)
	case eventloop.TickChosen:
		r.chooseJob(t, tickStep, moment.Work)
	case eventloop.Emptied:
		r.emptied(t)
	default:
		r.reach(t, moment.Kind)
	}
}

// Read is the recorder's [trace.Reader].
func (r *Recorder) Read(e trace.Event) {
	t := r.threads[e.Agent]
	if r.full || t == nil {
		return
	}
	switch data := e.Data.(type) {
	case trace.Choice:
		t.outOfTurn = true
	case trace.Callback:
		r.callBack(t, e.Site, data)
	case trace.Request:
		r.unfold(t)
	case trace.Console:
		if t.folded {
			r.look(t) // what has been queued is the work of earlier statements
		}
		r.unfold(t)
		t.printed++
		r.print(data.Method, data.Text)
	case trace.Error:
		r.add(t, &step{Kind: errorStep, Why: "An error is reported, which nothing has handled.", At: r.place(e.Site)})
		r.print("error", data.Text)
	case trace.Frame:
		r.add(t, &step{Kind: frameStep, Why: "Style, layout and paint are done, and the frame goes to the screen."})
	case trace.TaskEnd:
		r.look(t)
		t.hasRun = t.hasRun || t.unshown == nil
		t.unshown = nil
		t.ended = e.Time
		t.turn, t.task, t.source = 0, "", ""
	}
}

func (r *Recorder) chooseTask(t *thread, work eventloop.Waiting) {
	var steps []*step
	if wait := t.loop.Now() - t.ended; t.hasRun && wait >= noticeable {
		idle := &step{Kind: idleStep, Why: whyIdle(wait), Queues: t.queues}
		t.stamp(idle, t.ended)
		steps = append(steps, idle)
	}
	queues := r.look(t)
	t.turn = t.loop.Turns() + 1
	t.task = report.Brief(work.Name, maxName)
	t.source = work.Source
	t.jobKind = ""
	chosen := &step{Kind: taskStep, At: r.place(work.Site), Queues: t.queues, Next: t.ids[work.ID]}
	if r.Node {
		chosen.Why, chosen.More = r.whyCallback(work, queues)
	} else {
		chosen.Why = r.whyTask(work, queues, t.outOfTurn)
		chosen.More = aboutTask(work, t.loop.Now())
	}
	t.outOfTurn = false
	t.stamp(chosen, t.loop.Now())
	steps = append(steps, chosen)
	if r.isLoading(t, work) {
		t.unshown = steps
	} else {
		r.keep(steps...)
	}
}

func (r *Recorder) isLoading(t *thread, work eventloop.Waiting) bool {
	return t.loop.ID == 0 && report.IsLoading(work.Name, work.Site, r.EmptyPage)
}

func (r *Recorder) chooseJob(t *thread, kind kind, work eventloop.Waiting) {
	queues := r.look(t)
	chosen := &step{Kind: kind, At: r.place(work.Site), Next: t.ids[work.ID]}
	chosen.Why = r.whyJob(kind, t.jobKind, queues)
	chosen.More = r.aboutJob(work)
	clear(t.visits)
	t.jobKind = kind
	t.job = work.Name
	r.show(t, chosen)
}

// add ends the thread's open step, and shows another with the queues as they are now.
func (r *Recorder) add(t *thread, s *step) {
	r.look(t)
	r.show(t, s)
}

// show adds a step with the queues as they were last looked at.
func (r *Recorder) show(t *thread, s *step) {
	s.Queues = t.queues
	t.stamp(s, t.loop.Now())
	t.onStack = len(s.Stack) > 0
	r.keep(append(t.unshown, s)...)
	t.unshown = nil
}

func (t *thread) stamp(s *step, at time.Duration) {
	s.Ms = ms(at)
	s.Agent = t.loop.ID
	s.Turn = t.turn
	s.Task = t.task
	s.Source = t.source
	s.Job = t.job
}

func (r *Recorder) keep(steps ...*step) {
	r.steps = append(r.steps, steps...)
	r.full = len(r.steps) >= maxSteps || r.listed > maxListed
}

func (r *Recorder) print(method, text string) {
	const maxText = 1000
	if characters := []rune(text); len(characters) > maxText {
		text = string(characters[:maxText]) + "…"
	}
	r.console = append(r.console, line{len(r.steps) - 1, method, text})
	r.full = r.full || len(r.console) >= maxSteps
}

func ms(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
