package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
)

// A link is how some jobs come to run.
type link struct {
	kind    linkKind
	jobs    []*job // one, or the rounds of an interval or a loop
	request *chrome.Event
	delay   time.Duration
	// notBefore is the time of what comes from outside the page.
	notBefore time.Duration
	// isInferred is set if the trace does not name the cause. The jobs then run even if that is taken away.
	isInferred bool
	timer      *link     // that a clear is for
	debounce   *debounce // that a timer may be a part of
}

type linkKind uint8

const (
	queued linkKind = iota // a task of the job's source, after the delay
	timer
	interval
	clearTimer
	idle
	animationFrame // one callback, or with several a loop that goes by the clock
	bareFrame      // a frame that no script asked for, as during a CSS animation
)

// A debounce is the timers that one line sets.
type debounce struct {
	isCleared bool // some were cleared before their time, so each is taken to replace the last
	fired     *job // what one of them did
}

// requestOf names the event that asks for each kind of callback.
var requestOf = map[string]string{
	"TimerFire":               "TimerInstall",
	"TimerRemove":             "TimerInstall",
	"FireAnimationFrame":      "RequestAnimationFrame",
	"FireIdleCallback":        "RequestIdleCallback",
	"RunPostTaskCallback":     "SchedulePostTaskCallback",
	"RunYieldContinuation":    "ScheduleYieldContinuation",
	"HandlePostMessage":       "SchedulePostMessage",
	"ResourceReceiveResponse": "ResourceSendRequest",
	"ResourceReceivedData":    "ResourceSendRequest",
	"ResourceFinish":          "ResourceSendRequest",
}

type requestID struct{ name, id string }

type request struct {
	*chrome.Event
	by    *job
	timer *link
}

// A detective finds the cause of each job, going through the tasks in order.
type detective struct {
	*Workload
	requests  map[requestID]*request
	debounces map[trace.Site]*debounce
	loops     map[*job]*link // of each callback of a frame

	lastScript *job
	lastOf     map[*trace.Site]*job // by the function that it starts with
	busySince  time.Duration
	dirty      *job // the last since the previous frame to need another
	anchor     *job // what led to the last frame that had such a job
}

func (w *Workload) findCauses() {
	d := &detective{
		Workload:  w,
		requests:  map[requestID]*request{},
		debounces: map[trace.Site]*debounce{},
		loops:     map[*job]*link{},
		lastOf:    map[*trace.Site]*job{},
	}
	const pause = 2 * time.Millisecond
	var lastEnd time.Duration
	for _, t := range w.tasks {
		if t.Start-lastEnd > pause {
			d.busySince = t.Start
		}
		lastEnd = t.End()
		switch t.source {
		case tasksources.UserInteraction:
		case tasksources.Rendering:
			d.explainFrame(t)
		default:
			d.explain(t)
		}
		d.note(t)
	}
	for _, t := range w.tasks {
		for _, j := range t.jobs {
			slices.SortStableFunc(j.cues, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
		}
	}
}

// attach makes a link follow a moment of a job, or with no job the start of the replay.
func (d *detective) attach(l *link, cause *job, at time.Duration) {
	if cause == nil {
		d.roots = append(d.roots, l)
	} else {
		cause.cues = append(cause.cues, cue{at: min(max(at, cause.start), cause.end), link: l})
	}
}

// note keeps what a task has asked for.
func (d *detective) note(t *task) {
	for _, e := range t.inside {
		j := t.jobAt(e.Start)
		switch e.Name {
		case "TimerInstall":
			d.noteTimer(e, j)
		case "TimerRemove":
			if r := d.requests[requestID{"TimerInstall", e.ID}]; r != nil {
				d.attach(&link{kind: clearTimer, timer: r.timer}, j, e.Start)
				if r.timer.debounce != nil && r.timer.jobs == nil {
					r.timer.debounce.isCleared = true
				}
			}
		default:
			if e.ID != "" && requestOf[e.Name] == "" {
				d.requests[requestID{e.Name, e.ID}] = &request{Event: e, by: j}
			}
		}
		if isScript(e) || e.Name == "ParseHTML" {
			d.lastScript = j
		}
		if isScript(e) && e.Site != nil {
			d.lastOf[e.Site] = j
		}
	}
	for _, j := range t.jobs {
		if j.dirties && !t.isFrame {
			d.dirty = j
		}
	}
}

func (d *detective) noteTimer(e *chrome.Event, by *job) {
	l := &link{kind: timer, request: e, delay: e.Delay}
	if e.Repeats {
		l.kind = interval
	} else if e.Site != nil && by.task.source == tasksources.UserInteraction {
		if d.debounces[*e.Site] == nil {
			d.debounces[*e.Site] = &debounce{}
		}
		l.debounce = d.debounces[*e.Site]
	}
	d.requests[requestID{e.Name, e.ID}] = &request{e, by, l}
	d.attach(l, by, e.Start)
}

// explain finds the cause of a task that is neither input nor a frame.
func (d *detective) explain(t *task) {
	j := t.jobs[0]
	for _, e := range t.inside {
		r := d.requests[requestID{requestOf[e.Name], e.ID}]
		switch {
		case e.Name == "TimerFire":
			d.explainTimer(j, e, r)
			return
		case r != nil && e.Name != "TimerRemove":
			d.attach(answer(j, r), r.by, r.Start)
			return
		case isScript(e) || e.Name == "ParseHTML":
			d.infer(j, e)
			return
		}
	}
	d.attach(&link{jobs: t.jobs, notBefore: t.Start}, nil, 0)
}

func answer(j *job, r *request) *link {
	l := &link{jobs: []*job{j}, request: r.Event, delay: r.Delay}
	switch r.Name {
	case "RequestIdleCallback":
		l.kind = idle
	case "ResourceSendRequest":
		l.delay = j.start - r.Start
	}
	return l
}

func (d *detective) explainTimer(j *job, fire *chrome.Event, r *request) {
	if r == nil {
		// It was set before the trace began.
		r = &request{Event: fire, timer: &link{kind: timer, notBefore: j.start}}
		d.requests[requestID{"TimerInstall", fire.ID}] = r
		d.attach(r.timer, nil, 0)
	}
	l := r.timer
	l.jobs = append(l.jobs, j)
	if l.request != nil && l.request.Delay < 0 {
		// The first round shows it, less any wait for a busy thread.
		l.delay = max(cmp.Or(max(l.delay, 0), d.busySince-l.request.Start), 0)
	}
	if l.request == nil && len(l.jobs) > 1 {
		l.kind = interval
		l.delay = (j.start - l.jobs[0].start) / time.Duration(len(l.jobs)-1)
		l.notBefore = l.jobs[0].start - l.delay
	} else if len(l.jobs) > 1 {
		l.kind = interval
	}
	if l.debounce != nil {
		l.debounce.fired = j
	}
}

// infer gives a cause to a script that the trace does not link. One that found the thread busy was queued by the last
// run of its own function, as with a port's messages, or else by the last script. One that found it idle came from
// outside at that time, but stays behind the last script.
func (d *detective) infer(j *job, entry *chrome.Event) {
	l := &link{jobs: []*job{j}, isInferred: true}
	cause := d.lastScript
	if previous := d.lastOf[entry.Site]; previous != nil && previous.end >= d.busySince {
		cause = previous
	}
	if cause == nil || cause.end < d.busySince {
		l.notBefore = d.busySince
	}
	if entry.Name != "ParseHTML" {
		d.inferred += j.duration()
	}
	d.attach(l, cause, j.start)
}

// explainFrame finds the cause of each callback of a frame, and of the rest.
func (d *detective) explainFrame(t *task) {
	owner := d.dirty
	var rest []*job
	for _, j := range t.jobs {
		if j.call == nil {
			rest = append(rest, j)
			continue
		}
		d.explainCallback(j)
		owner = cmp.Or(owner, j)
	}
	d.dirty = nil
	if owner != nil {
		owner.renders = rest
		d.anchor = rest[len(rest)-1]
		return
	}
	l := &link{kind: bareFrame, jobs: rest, isInferred: true, notBefore: t.Start}
	if d.anchor != nil {
		l.delay = t.Start - d.anchor.end
		l.notBefore = 0
	}
	d.attach(l, d.anchor, t.Start)
}

func (d *detective) explainCallback(j *job) {
	r := d.requests[requestID{"RequestAnimationFrame", j.call.ID}]
	l := &link{kind: animationFrame, jobs: []*job{j}}
	switch {
	case r == nil:
		l.notBefore = j.task.Start
		d.attach(l, nil, 0)
	case d.continues(r.by, j):
		l = d.loops[r.by]
		l.jobs = append(l.jobs, j)
	default:
		d.attach(l, r.by, r.Start)
	}
	d.loops[j] = l
}

// continues reports whether a callback is the next round of the loop that another is the latest round of.
func (d *detective) continues(previous, next *job) bool {
	l := d.loops[previous]
	return l != nil && l.jobs[len(l.jobs)-1] == previous && previous.entry() == next.entry()
}

// entry returns the first function that a job calls, or nil.
func (j *job) entry() *trace.Site {
	for _, c := range j.cues {
		if c.invoker != "" {
			return c.event.Site
		}
	}
	return nil
}
