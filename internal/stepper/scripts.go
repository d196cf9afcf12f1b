package stepper

import (
	"cmp"
	"fmt"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

const (
	// maxVisits is how often one place is shown while the loop has nothing to tell.
	maxVisits = 4
	maxFrames = 30
)

// script is the state of a thread's running script.
type script struct {
	// open is the step of what is running. It gets its effects, and the queues after them, when the next one starts.
	open    *step
	printed int         // lines, in that step
	site    *trace.Site // of that step, if it is a statement's
	folded  bool        // whether that step stands for many statements
	onStack bool        // whether the last step shows a stack
	visits  map[visit]int
}

type visit struct {
	site *trace.Site
	kind eventloop.MomentKind
}

// reach makes a step of a moment of the page's own code.
func (r *Recorder) reach(t *thread, moment eventloop.MomentKind) {
	if moment == eventloop.Unwatched {
		r.fold(t)
		return
	}
	here := visit{t.loop.Stack(1)[0], moment}
	if r.Locator.Maps.Library(here.site) != "" {
		return
	}
	t.visits[here]++
	if t.visits[here] > maxVisits {
		r.fold(t)
		return
	}
	stack := t.loop.Stack(maxFrames)
	name := r.functionAt(here.site)
	switch moment {
	case eventloop.Enter:
		r.begin(t, name+" is called", here.site, stack)
	case eventloop.Await:
		r.begin(t, name+" leaves the stack at an `await`", here.site, stack[1:])
	case eventloop.Yield:
		r.begin(t, name+" leaves the stack at a `yield`", here.site, stack[1:])
	case eventloop.Return:
		var caller *trace.Site
		if len(stack) > 1 {
			caller = stack[1]
		}
		r.begin(t, name+" returns", caller, stack[1:])
	default:
		r.statement(t, stack)
	}
}

// statement opens a step for a line, unless that is open and has done nothing yet.
func (r *Recorder) statement(t *thread, stack []*trace.Site) {
	site := r.Locator.Maps.Original(stack[0])
	open := t.open
	last := t.site
	if last != nil && last.URL == site.URL && last.Line == site.Line && len(open.Stack) == len(stack) {
		queues := r.queuesOf(t)
		if len(t.effects(queues)) == 0 {
			open.At = r.place(stack[0])
			open.Stack = r.stack(stack)
			return
		}
	}
	r.begin(t, fmt.Sprintf("Line %d runs", site.Line), stack[0], stack)
	t.site = site
}

// begin opens a step, whose sentence its effects will finish.
func (r *Recorder) begin(t *thread, clause string, site *trace.Site, stack []*trace.Site) {
	s := &step{Kind: scriptStep, Why: clause + ".", At: r.place(site), Stack: r.stack(stack)}
	r.add(t, s)
	t.open = s
}

func (r *Recorder) fold(t *thread) {
	if !t.folded {
		r.begin(t, "More statements run, whose steps are left out", nil, t.loop.Stack(maxFrames))
		t.folded = true
	}
}

// unfold makes sure that the last step is an open one of the running script, which has just had an effect.
func (r *Recorder) unfold(t *thread) {
	clear(t.visits)
	if t.open != nil && !t.folded && t.open == r.steps[len(r.steps)-1] {
		return
	}
	s := &step{Kind: scriptStep, Why: "A built-in function runs."}
	if t.loop.Stack != nil {
		if stack := t.loop.Stack(maxFrames); len(stack) > 0 {
			format := "Line %d runs."
			if t.folded {
				format = "Those statements go on up to line %d."
			}
			s.Why = fmt.Sprintf(format, r.Locator.Maps.Original(stack[0]).Line)
			s.At = r.place(stack[0])
			s.Stack = r.stack(stack)
		}
	}
	r.show(t, s)
	t.open = s
	t.site = nil
	t.folded = false
}

// callBack makes a step of the platform's calling a script or a function.
func (r *Recorder) callBack(t *thread, site *trace.Site, callback trace.Callback) {
	clear(t.visits)
	stack := t.loop.Stack(maxFrames)
	isOwnWork := callback.Name == t.job || t.job == "" && callback.Name == t.task
	if t.job == "" {
		t.jobKind = ""
	}
	if (isOwnWork || r.Node) && len(stack) == 0 {
		return // the step that chose it says all
	}
	s := &step{Kind: scriptStep, At: r.place(site), Stack: r.stack(stack)}
	s.Why, s.More = whyCalled(callback, t.source, len(stack) > 0)
	r.add(t, s)
}

// emptied notes that the outermost callback has ended.
func (r *Recorder) emptied(t *thread) {
	if t.onStack {
		r.add(t, &step{Kind: scriptStep, Why: "The code has ended, and the stack is empty."})
	} else if t.open != nil {
		r.look(t)
	}
	t.job = ""
	if !r.Node && t.loop.Microtasks() == 0 {
		t.jobKind = "" // the checkpoint is over
	}
}

// functionAt names the function that a site is in.
func (r *Recorder) functionAt(site *trace.Site) string {
	start := r.Locator.Maps.Original(cmp.Or(site.Definition, site))
	switch {
	case start.Function != "":
		return code(start.Function)
	case r.Node && start.Line == 1 && start.Column == 1:
		return "The code of " + code(report.Files{}.Name(start.URL)) // which CommonJS wraps in a function
	}
	return fmt.Sprintf("The function of line %d", start.Line)
}
