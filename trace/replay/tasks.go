package replay

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace/chrome"
)

// A task is a recorded one.
type task struct {
	*chrome.Event
	inside  []*chrome.Event
	inputs  []*input // whose processing starts in it
	isFrame bool
	name    string
	source  tasksources.Source
	jobs    []*job // in order; they cover it
}

// A job is a part of a task that a replay can move on its own: the task, one of the inputs that it handled, a
// callback of a frame, or the rest of that frame.
type job struct {
	task       *task
	start, end time.Duration
	cues       []cue // in order of time

	call    *chrome.Event // for a callback of a frame
	arrival time.Duration // for input
	// dirties is whether it leaves the page needing a frame. renders is the rest of the frame that then followed.
	dirties bool
	renders []*job
}

func (j *job) duration() time.Duration { return j.end - j.start }

// A cue is something that happens at one moment of a job.
type cue struct {
	at    time.Duration
	event *chrome.Event // that starts, or with ends that ends
	input *input        // likewise
	ends  bool
	link  *link
	// invoker names the script that starts. isForced is for a style or a layout inside one.
	invoker  string
	isForced bool
}

// An input is the timing of one event of the user's.
type input struct {
	*chrome.Event
	interaction int
	// latency passes between the end of its frame and the screen. It is negative if it had no frame.
	latency time.Duration
}

// findTasks puts each event into its task, and cuts the tasks into jobs.
func (w *Workload) findTasks() {
	var inputs []*input
	numbers := map[string]int{"": 0, "0": 0}
	var open *task
	for i := range w.recording.Events {
		switch e := &w.recording.Events[i]; {
		case e.Name == "EventTiming":
			if _, known := numbers[e.ID]; !known {
				w.interactions++
				numbers[e.ID] = w.interactions
			}
			inputs = append(inputs, &input{Event: e, interaction: numbers[e.ID], latency: -1})
		case e.Name == "RunTask" && (open == nil || e.Start >= open.End()-rounding) && e.Start >= 0:
			open = &task{Event: e, isFrame: e.Type == tasksources.Rendering.String()}
			w.tasks = append(w.tasks, open)
			w.end = e.End()
		case open != nil && e.Start <= open.End():
			open.inside = append(open.inside, e)
			open.isFrame = open.isFrame || e.Name == "BeginMainThreadFrame" || e.Name == "FireAnimationFrame"
		}
	}
	w.placeInputs(inputs)
	for _, t := range w.tasks {
		t.identify()
		t.cut()
		t.addCues()
	}
}

// rounding is how far a trace's times may be off.
const rounding = 2 * time.Microsecond

func (w *Workload) placeInputs(inputs []*input) {
	frames := slices.DeleteFunc(slices.Clone(w.tasks), func(t *task) bool { return !t.isFrame })
	slices.SortStableFunc(inputs, func(a, b *input) int { return cmp.Compare(a.ProcessingStart, b.ProcessingStart) })
	for _, in := range inputs {
		i := sort.Search(len(w.tasks), func(i int) bool { return w.tasks[i].Start > in.ProcessingStart+rounding })
		if i == 0 {
			continue
		}
		t := w.tasks[i-1]
		t.inputs = append(t.inputs, in)
		next := sort.Search(len(frames), func(i int) bool { return frames[i].End() >= t.End() })
		if next < len(frames) && frames[next].Start <= in.End() {
			in.latency = max(in.End()-frames[next].End(), 0)
		}
	}
}

// kinds has the name and the source of a task by what it holds.
var kinds = map[string]struct {
	name   string
	source tasksources.Source
}{
	"TimerFire":               {"timer", tasksources.Timer},
	"FireIdleCallback":        {"requestIdleCallback", tasksources.IdleTask},
	"RunPostTaskCallback":     {"scheduler.postTask", tasksources.PostedTask},
	"RunYieldContinuation":    {"scheduler.yield", tasksources.PostedTask},
	"HandlePostMessage":       {"postMessage", tasksources.PostedMessage},
	"ParseHTML":               {"parse HTML", tasksources.Networking},
	"EvaluateScript":          {"script", tasksources.Networking},
	"v8.evaluateModule":       {"module script", tasksources.Networking},
	"XHRLoad":                 {"XMLHttpRequest", tasksources.Networking},
	"XHRReadyStateChange":     {"XMLHttpRequest", tasksources.Networking},
	"ResourceReceiveResponse": {"response", tasksources.Networking},
	"ResourceReceivedData":    {"response", tasksources.Networking},
	"ResourceFinish":          {"response", tasksources.Networking},
	"FunctionCall":            {"message", tasksources.PortMessage},
	"RunMicrotasks":           {"microtasks", tasksources.DOMManipulation},
}

var userEvents = []string{"pointerdown", "mousedown", "click", "keydown", "keyup", "touchstart", "touchend", "wheel"}

func (t *task) identify() {
	t.name = "browser's work"
	for _, e := range t.inside {
		kind, known := kinds[e.Name]
		if e.Name == "EventDispatch" {
			kind.name = e.Type + " event"
			if slices.Contains(userEvents, e.Type) && e.Start-t.Start < time.Millisecond {
				kind.source = tasksources.UserInteraction
			}
		} else if !known {
			continue
		}
		t.name = kind.name
		t.source = kind.source
		break
	}
	switch {
	case t.isFrame:
		t.name = "update the rendering"
		t.source = tasksources.Rendering
	case len(t.inputs) > 0:
		t.name = t.inputs[len(t.inputs)-1].Type + " event"
		t.source = tasksources.UserInteraction
	}
	t.name = cmp.Or(t.Label, t.name)
}

// cut makes the jobs of a task. A busy browser handles several inputs in one, which a faster one would not.
func (t *task) cut() {
	const together = 2 * time.Millisecond
	last := &job{task: t, start: t.Start, end: t.End(), arrival: t.Start}
	t.jobs = []*job{last}
	cutAt := func(at time.Duration) {
		at = min(max(at, last.start), t.End())
		last.end = at
		last = &job{task: t, start: at, end: t.End()}
		t.jobs = append(t.jobs, last)
	}
	for _, e := range t.inside {
		if e.Name == "FireAnimationFrame" && e.Start >= last.start {
			cutAt(e.Start)
			last.call = e
			cutAt(e.End())
		}
	}
	for i, in := range t.inputs {
		if t.isFrame || i > 0 && in.Start-last.arrival < together {
			continue
		}
		if i > 0 {
			cutAt(in.ProcessingStart)
		}
		last.arrival = min(max(in.Start, 0), last.start)
	}
}

// jobAt returns the job that runs at a time.
func (t *task) jobAt(at time.Duration) *job {
	return t.jobs[max(sort.Search(len(t.jobs), func(i int) bool { return t.jobs[i].start > at })-1, 0)]
}

// add gives a cue to the job that runs at a time.
func (t *task) add(within time.Duration, c cue) {
	j := t.jobAt(within)
	c.at = min(max(c.at, j.start), j.end)
	j.cues = append(j.cues, c)
}

func isScript(e *chrome.Event) bool {
	return slices.Contains([]string{"FunctionCall", "EvaluateScript", "v8.evaluateModule", "RunMicrotasks"}, e.Name)
}

// addCues notes what a report shows: scripts, style, layout and input.
func (t *task) addCues() {
	scriptEnd := t.Start
	invoker := t.name
	for _, e := range t.inside {
		switch inScript := e.Start < scriptEnd; {
		case isScript(e) && !inScript:
			scriptEnd = e.End()
			t.add(e.Start, cue{at: e.Start, event: e, invoker: invoker})
		case e.Name == "EventDispatch" && !inScript:
			invoker = e.Type + " listener"
		case e.Name == "FireAnimationFrame":
			invoker = "requestAnimationFrame"
		case e.Name == "UpdateLayoutTree" || e.Name == "Layout":
			t.add(e.Start, cue{at: e.Start, event: e})
			t.add(e.Start, cue{at: e.End(), event: e, ends: true, isForced: inScript})
		case e.Name == "ScheduleStyleRecalculation" || e.Name == "InvalidateLayout":
			t.jobAt(e.Start).dirties = true
		}
	}
	for _, in := range t.inputs {
		t.add(in.ProcessingStart, cue{at: in.ProcessingStart, input: in})
		t.add(in.ProcessingStart, cue{at: in.ProcessingEnd, input: in, ends: true})
		if in.latency >= 0 {
			t.jobAt(in.ProcessingStart).dirties = true
		}
	}
}
