package agent

import (
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// slice is how far a busy agent's clock may get ahead of the others'.
const slice = 100 * time.Microsecond

// ErrTerminated is why a worker stopped when it was terminated or closed.
var ErrTerminated = errors.New("the worker was terminated")

// A family is a window and its workers. Each worker has a clock of its own and
// runs as a coroutine, so that it can pause in the middle of a task. The window
// drives them all, always running the one that is furthest behind.
type family struct {
	window, parent *Agent

	// In the window:
	workers []*Agent
	started int

	// In a worker:
	resume           func() (struct{}, bool)
	unwind           func()
	midTask, closing bool
	afterExit        []func()
}

// NewWorker returns a dedicated worker of a. It runs when its window does,
// without taking the window's time. End it, or call Terminate on the window.
//
// https://html.spec.whatwg.org/multipage/workers.html#worker-event-loop
func (a *Agent) NewWorker() *Agent {
	window := a.window
	w := NewWindowless(a.options)
	window.started++
	w.ID = window.started
	w.window = window
	w.parent = a
	w.SkipTo(a.Now())
	w.resume, w.unwind = iter.Pull(func(yield func(struct{}) bool) {
		w.Pause = func() { yield(struct{}{}) }
		for more := true; more && w.Err() == nil && !w.closing; more = yield(struct{}{}) {
			w.midTask = true
			w.turn()
			w.midTask = false
		}
	})
	window.workers = append(window.workers, w)
	window.Pause = func() {
		window.runWorkers(window.Now)
		window.PauseAt = window.Now() + slice
	}
	return w
}

// Workers returns how many workers of the agent's window are alive.
func (a *Agent) Workers() int { return len(a.window.workers) }

// Send queues a task in another agent of the same window, as of the sender's time.
func (a *Agent) Send(to *Agent, source tasksources.Source, task tasksources.Task) {
	if to == a {
		a.Tasks.Queue(source).Push(task)
	} else if to.Err() == nil {
		task.Site = a.Site()
		to.Tasks.Queue(source).PushAt(a.Now(), task)
	}
}

// Close ends a worker once its running task is over.
//
// https://html.spec.whatwg.org/multipage/workers.html#close-a-worker
func (a *Agent) Close() { a.closing = true }

// AfterExit adds steps to run when the agent has been terminated and none of its code is running.
func (a *Agent) AfterExit(steps func()) { a.afterExit = append(a.afterExit, steps) }

// Terminate ends the agent and its workers at once, even in the middle of a
// task. The agent's own callbacks must not call it.
//
// https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (a *Agent) Terminate() {
	a.Stop(ErrTerminated)
	if a.unwind != nil {
		a.unwind()
	}
	window := a.window
	window.workers = slices.DeleteFunc(window.workers, func(w *Agent) bool { return w == a })
	for _, w := range slices.Clone(window.workers) {
		if w.parent == a {
			w.Terminate()
		}
	}
	steps := a.afterExit
	a.afterExit = nil
	for _, step := range steps {
		step()
	}
}

// nextWakeUp returns when the idle window next has something to do. Its
// workers run meanwhile, since they may send it something sooner.
func (a *Agent) nextWakeUp(deadline time.Duration) time.Duration {
	if len(a.workers) > 0 {
		a.runWorkers(func() time.Duration { return min(deadline, a.NextAlarm()) })
	}
	return a.NextAlarm()
}

var keepPace = []core.Candidate{
	{Label: "the workers keep pace with the window"},
	{Label: "the workers get ahead of the window"},
}

// mayWaitForWorkers lets a chooser see the messages that could overtake the window's next task if that were late.
func (a *Agent) mayWaitForWorkers() {
	if a.Chooser == nil {
		return
	}
	a.RingAlarms()
	horizon := a.Now() + a.Jitter
	busy := slices.ContainsFunc(a.workers, func(w *Agent) bool { return w.nextActivity() <= horizon })
	if busy && len(a.Tasks.Runnable()) > 0 && a.Choose(core.WorkersAhead, keepPace) == 1 {
		a.runWorkers(func() time.Duration { return horizon })
	}
}

// runWorkers runs the workers until none has anything to do by the horizon.
func (a *Agent) runWorkers(horizon func() time.Duration) {
	for a.Err() == nil {
		var behind *Agent
		at := core.Forever
		for _, w := range a.workers {
			if next := w.nextActivity(); next < at {
				behind = w
				at = next
			}
		}
		if behind == nil || at > horizon() {
			return
		}
		behind.SkipTo(at)
		behind.PauseAt = at + slice
		behind.resume()
		if err := behind.Err(); err != nil {
			a.Stop(err) // a limit in any agent ends the run
		} else if behind.closing && !behind.midTask {
			behind.Terminate()
		}
	}
}

func (a *Agent) nextActivity() time.Duration {
	if a.midTask || len(a.Tasks.Runnable()) > 0 {
		return a.Now()
	}
	return max(a.Now(), a.NextAlarm())
}

// Work is a task that is queued, or something that will queue one.
type Work struct {
	Name string
	Site *trace.Site
}

// Pending returns what the window and its workers have yet to do.
func (a *Agent) Pending() (work []Work) {
	for _, agent := range append([]*Agent{a}, a.workers...) {
		if agent.midTask {
			work = append(work, Work{"a worker's running task", agent.Site()})
		}
		for _, task := range agent.Tasks.Waiting() {
			work = append(work, Work{task.Name, task.Site})
		}
		for _, alarm := range agent.AlarmsBy(core.Forever, math.MaxInt) {
			work = append(work, Work{alarm.Name, alarm.Site})
		}
	}
	return work
}
