package stepper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

// The sources that have reasons of their own.
const (
	rendering       = "rendering"
	idle            = "idle"
	userInteraction = "user interaction"
)

const maxName = 60

// code marks a name, which may be a page's, for the stepper to set as code.
func code(name string) string {
	return "`" + strings.ReplaceAll(report.Brief(name, maxName), "`", "'") + "`"
}

func duration(d time.Duration) string { return strconv.FormatFloat(ms(d), 'f', -1, 64) + " ms" }

func whyIdle(wait time.Duration) string {
	return "The stack is empty, and no task runs for " + report.Milliseconds(wait) + "."
}

func has(queues []eventloop.Queue, kind eventloop.QueueKind) bool {
	return slices.ContainsFunc(queues, func(q eventloop.Queue) bool { return q.Kind == kind })
}

// whyTask says why a browser's loop takes a task, which is still in its queue.
func (r *Recorder) whyTask(work eventloop.Waiting, queues []eventloop.Queue, outOfTurn bool) string {
	var own *eventloop.Queue
	var rivals []eventloop.Queue
	held := false
	for _, q := range queues {
		switch {
		case q.Kind != eventloop.Tasks:
		case slices.ContainsFunc(q.Work, func(w eventloop.Waiting) bool { return w.ID == work.ID }):
			own = &q
		case q.Held:
			held = true
		default:
			rivals = append(rivals, q)
		}
	}
	takes := "The loop takes " + code(work.Name) + " from the " + work.Source + " queue"
	switch {
	case own == nil:
		return takes + "."
	case outOfTurn:
		return takes + ", under a schedule or a seed that has just departed from the usual order."
	case len(rivals) == 0 && held:
		return takes + ", while other tasks are held back for the frame that answers the input."
	case len(rivals) == 0:
		return takes + ", since no other queue has a task."
	case r.Policy != "":
		return takes + ", which the policy " + code(r.Policy) + " prefers in this turn."
	}
	if i := slices.IndexFunc(rivals, func(q eventloop.Queue) bool { return q.Priority >= own.Priority }); i >= 0 {
		return fmt.Sprintf("%s, since it was queued before %s, whose queue has the same priority.",
			takes, code(rivals[i].Work[0].Name))
	}
	return fmt.Sprintf("%s, which under the %s profile has priority over that of %s.",
		takes, r.Profile, code(rivals[0].Work[0].Name))
}

// aboutTask says how a browser's task came to be queued, if there is more to that than a call.
func aboutTask(work eventloop.Waiting, now time.Duration) string {
	switch {
	case work.IsTimer && work.Delay > max(work.Asked, 0):
		return fmt.Sprintf("The timer asked for %s, but is deeply nested, and so was clamped to %s.",
			duration(work.Asked), duration(work.Delay))
	case work.IsTimer && now-work.Due >= noticeable:
		return fmt.Sprintf("Its %s ended %s ago: a timer's delay is only the least that it waits.",
			duration(work.Delay), report.Milliseconds(now-work.Due))
	case work.IsTimer:
		return "Its delay of " + duration(work.Delay) + " is over."
	case work.Source == rendering:
		return "The display has given a rendering opportunity. Animation frame callbacks run in this task, " +
			"before style, layout and paint."
	case work.Source == idle:
		return "An idle period has begun."
	}
	return ""
}

var whyPhase = map[nodeloop.Phase]string{
	nodeloop.Timers:  "In the timers phase Node runs the timers that are due, and %s is next.",
	nodeloop.Pending: "In the pending phase Node runs the I/O callbacks that were put off, and %s is next.",
	nodeloop.Poll:    "In the poll phase Node runs the callbacks of I/O that is ready, and %s is next.",
	nodeloop.Check:   "In the check phase, which follows polling, Node runs the immediates, and %s is next.",
	nodeloop.Close:   "In the close phase Node calls back the handles that were closed, and %s is next.",
	nodeloop.Exiting: "The process is about to end, so Node emits %s.",
}

// whyCallback says why Node runs a callback of a phase.
func (r *Recorder) whyCallback(work eventloop.Waiting, queues []eventloop.Queue) (why, more string) {
	why = "Node runs the main script before its loop starts."
	if format, ok := whyPhase[nodeloop.Phase(work.Source)]; ok {
		why = fmt.Sprintf(format, code(work.Name))
	}
	switch {
	case r.DrainPerList && (has(queues, eventloop.Ticks) || has(queues, eventloop.Microtasks)):
		more = "Ticks and microtasks wait: Node 10 drains them only after a whole list of timers or immediates."
	case work.IsTimer && work.Delay != work.Asked:
		more = fmt.Sprintf("The timer asked for %s, which Node changed to %s.",
			duration(work.Asked), duration(work.Delay))
	}
	return why, more
}

// whyJob says why a microtask or a tick runs, given the kind of the one before it.
func (r *Recorder) whyJob(job, previous kind, queues []eventloop.Queue) string {
	switch {
	case job == tickStep && previous == tickStep:
		return "Node empties the nextTick queue before it turns to the microtasks."
	case job == tickStep && previous == microtaskStep:
		return "The microtask queue is empty, so Node goes back to the nextTick queue."
	case job == tickStep:
		return "The stack is empty, so Node drains the nextTick queue, ahead of any microtask."
	case previous == microtaskStep && has(queues, eventloop.Ticks):
		return "Once Node has begun on the microtasks it empties their queue, so the ticks wait."
	case previous == microtaskStep:
		return "The checkpoint goes on until the microtask queue is empty, so the oldest one runs."
	case r.Node:
		return "The stack and the nextTick queue are empty, so the microtasks drain, oldest first."
	}
	return "The stack is empty, so the microtasks drain, oldest first, before anything else runs."
}

// aboutJob says what a microtask or a tick is, and when it was queued.
func (r *Recorder) aboutJob(work eventloop.Waiting) string {
	var what string
	switch work.Name {
	case "await":
		what = "This one resumes the code after an `await`, whose value has settled."
	case "follow a thenable":
		what = "A promise was resolved with a promise or a thenable, and calling its `then` takes a job of its own."
	case "promise reaction":
		what = "This one reacts to a promise that has settled."
	case "MutationObserver":
		what = "This one gives the observers all the records of changes so far."
	default:
		what = "This one is for " + code(work.Name) + "."
	}
	origin := *work.Origin
	origin.Site = r.Locator.Maps.Original(origin.Site)
	return what + " It was " + report.Queued(origin) + "."
}

// whyCalled says why a callback runs within a task, and what that means for the microtasks.
func whyCalled(callback trace.Callback, source string, fromScript bool) (why, more string) {
	name := code(callback.Name)
	if strings.HasSuffix(callback.Name, "script") {
		name = "a " + callback.Name
	}
	switch {
	case fromScript:
		return "The running script makes the platform run " + name + " at once.",
			"The stack will not be empty after it, so microtasks must wait for the caller."
	case callback.Nested:
		return "The platform runs " + name + " within the running callback or microtask.", ""
	case source == userInteraction:
		return "The browser itself calls " + name + ", so nothing else is on the stack.",
			"Microtasks will run as soon as it returns, before the next listener."
	}
	return "The task runs " + name + ", with nothing else on the stack.", "So microtasks run as soon as it ends."
}
