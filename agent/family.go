package agent

import (
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/trace"
)

// slice is how far a busy agent's clock may get ahead of the others'.
const slice = 100 * time.Microsecond

// errTerminated is why an agent stopped when it was terminated or closed.
var errTerminated = errors.New("the agent was terminated")

// A family is a page's agent with those of its workers and cross-origin frames. Each of the others has a clock of its
// own and runs as a coroutine, so that it can pause in the middle of a task. The root drives them all, always running
// the one that is furthest behind.
type family struct {
	root *Agent

	// In the root:
	others  []*Agent
	started int

	// In another:
	resume           func() (struct{}, bool)
	unwind           func()
	disown           func()
	midTask, closing bool
}

// NewWorker returns the agent of a dedicated worker. It runs when its owner does, without taking the owner's time,
// and ends with its owner at the latest.
//
// https://html.spec.whatwg.org/multipage/workers.html#worker-event-loop
func (g *Global) NewWorker() *Agent {
	worker := NewWindowless(g.Agent.options)
	g.own(worker)
	return worker
}

// NewFrameAgent is like [Global.NewWorker] for a cross-origin frame, which has a window.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#obtain-similar-origin-window-agent
func (w *Window) NewFrameAgent(label trace.Document) *Agent {
	frame := newAgent(w.Agent.options)
	frame.openWindow(&label)
	w.own(frame)
	if w.Agent.Rendering.Hidden() {
		frame.SetHidden(true)
	}
	return frame
}

func (g *Global) own(a *Agent) {
	root := g.Agent.root
	root.started++
	root.others = append(root.others, a)
	root.Loop.Pause = func() {
		root.runOthers(root.Now)
		root.Loop.PauseAt = root.Now() + slice
	}
	a.root = root
	a.Loop.Join(root.Loop, root.started)
	a.Loop.SkipTo(g.Loop.Now())
	a.resume, a.unwind = iter.Pull(a.coroutine)
	a.disown = g.OnDiscard(a.Terminate)
}

// coroutine runs a turn each time that it is resumed.
func (a *Agent) coroutine(yield func(struct{}) bool) {
	a.Loop.Pause = func() { yield(struct{}{}) }
	for a.Loop.Err() == nil && !a.closing {
		a.midTask = true
		a.turn()
		a.midTask = false
		if a.idle != nil && len(a.Tasks.Runnable()) == 0 {
			a.idle.Use()
		}
		if !yield(struct{}{}) {
			return
		}
	}
}

// Close ends a worker once its running task is over.
//
// https://html.spec.whatwg.org/multipage/workers.html#close-a-worker
func (a *Agent) Close() { a.closing = true }

// Terminate ends the agent and those that it owns at once, even in the middle of a
// task. The agent's own callbacks must not call it.
//
// https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (a *Agent) Terminate() {
	a.Loop.Stop(errTerminated)
	if a != a.root {
		a.unwind()
		a.disown()
		a.root.others = slices.DeleteFunc(a.root.others, func(other *Agent) bool { return other == a })
	}
	if a.Window != nil {
		for len(a.Window.frames) > 0 {
			a.Window.frames[0].Discard()
		}
	}
	a.Global.cleanUp()
	a.Loop.Exit()
}

// nextWakeUp returns when the idle root next has something to do. The
// others run meanwhile, since they may send it something sooner.
func (a *Agent) nextWakeUp(deadline time.Duration) time.Duration {
	if len(a.others) > 0 {
		a.runOthers(func() time.Duration { return min(deadline, a.Loop.NextAlarm()) })
	}
	return a.Loop.NextAlarm()
}

var keepPace = []core.Candidate{
	{Label: "the workers keep pace with the window"},
	{Label: "the workers get ahead of the window"},
}

// mayWaitForOthers lets a chooser see the messages that could overtake the root's next task if that were late.
func (a *Agent) mayWaitForOthers() {
	if len(a.others) == 0 || a.Loop.Chooser == nil {
		return
	}
	a.Loop.RingAlarms()
	horizon := a.Now() + a.Loop.Jitter
	busy := slices.ContainsFunc(a.others, func(other *Agent) bool { return other.nextActivity() <= horizon })
	if busy && len(a.Tasks.Runnable()) > 0 && a.Loop.Choose(core.WorkersAhead, keepPace) == 1 {
		a.runOthers(func() time.Duration { return horizon })
	}
}

// runOthers runs the other agents until none has anything to do by the horizon.
func (a *Agent) runOthers(horizon func() time.Duration) {
	for a.Loop.Err() == nil {
		behind, at := a.furthestBehind()
		if behind == nil || at > horizon() {
			return
		}
		behind.Loop.SleepUntil(at)
		behind.Loop.PauseAt = behind.Now() + slice
		behind.resume()
		if err := behind.Loop.Err(); err != nil {
			a.Loop.Stop(err) // a limit in any agent ends the run
		} else if behind.closing && !behind.midTask {
			behind.Terminate()
		}
	}
}

func (a *Agent) furthestBehind() (behind *Agent, at time.Duration) {
	at = core.Forever
	for _, other := range a.others {
		if next := other.nextActivity(); next < at {
			behind = other
			at = next
		}
	}
	return behind, at
}

func (a *Agent) nextActivity() time.Duration {
	if a.midTask || len(a.Tasks.Runnable()) > 0 {
		return a.Now()
	}
	return max(a.Now(), a.Loop.NextAlarm())
}

// Work is a task that is queued, or something that will queue one.
type Work struct {
	Name string
	Site *trace.Site
}

// Pending returns what the agent, its workers and its frames have yet to do.
func (a *Agent) Pending() (work []Work) {
	for _, agent := range append([]*Agent{a}, a.others...) {
		switch {
		case agent.midTask && agent.Window != nil:
			work = append(work, Work{"a frame's running task", agent.Loop.Site()})
		case agent.midTask:
			work = append(work, Work{"a worker's running task", agent.Loop.Site()})
		}
		for _, task := range agent.Tasks.Waiting() {
			work = append(work, Work{task.Name, task.Site})
		}
		for _, alarm := range agent.Loop.AlarmsBy(core.Forever, math.MaxInt) {
			work = append(work, Work{alarm.Name, alarm.Site})
		}
	}
	return work
}
