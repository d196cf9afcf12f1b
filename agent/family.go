package agent

import (
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

// errTerminated is why an agent stopped when it was terminated or closed.
var errTerminated = errors.New("the agent was terminated")

// family is an agent's part among a page's agents: the root, and those of its workers and cross-origin frames.
type family struct {
	root   *Agent
	others eventloop.Family[*Agent] // empty but in the root

	// In another:
	resume           func() (struct{}, bool)
	unwind           func()
	disown           func()
	midTask, closing bool
}

func (a *Agent) startFamily() {
	a.root = a
	a.others = eventloop.Family[*Agent]{
		Root:         a.Loop,
		LoopOf:       func(other *Agent) *eventloop.Loop { return other.Loop },
		NextActivity: (*Agent).nextActivity,
		Resume:       (*Agent).proceed,
	}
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
	a.root = g.Agent.root
	a.root.others.Add(a, g.Loop.Now())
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
		a.root.others.Remove(a)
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
	if len(a.others.Members) > 0 {
		a.others.Run(func() time.Duration { return min(deadline, a.Loop.NextAlarm()) })
	}
	return a.Loop.NextAlarm()
}

var keepPace = []core.Candidate{
	{Label: "the workers keep pace with the window"},
	{Label: "the workers get ahead of the window"},
}

// mayWaitForOthers lets a chooser see the messages that could overtake the root's next task if that were late.
func (a *Agent) mayWaitForOthers() {
	if len(a.others.Members) == 0 || a.Loop.Chooser == nil {
		return
	}
	a.Loop.RingAlarms()
	horizon := a.Now() + a.Loop.Jitter
	busy := slices.ContainsFunc(a.others.Members, func(other *Agent) bool { return other.nextActivity() <= horizon })
	if busy && len(a.Tasks.Runnable()) > 0 && a.Loop.Choose(core.WorkersAhead, keepPace) == 1 {
		a.others.Run(func() time.Duration { return horizon })
	}
}

// proceed runs an agent other than the root until it pauses.
func (a *Agent) proceed() {
	a.resume()
	if err := a.Loop.Err(); err != nil {
		a.root.Loop.Stop(err) // a limit in any agent ends the run
	} else if a.closing && !a.midTask {
		a.Terminate()
	}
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
	for _, agent := range append([]*Agent{a}, a.others.Members...) {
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
