package explore

import (
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A recording is the chooser of one run. It notes the candidates that the run
// passed by and what each task did, to tell which of them could matter.
type recording struct {
	Replay
	departures []Departure
	passed     []alternative
	tasks      []task
	overflowed bool
}

// An alternative is a candidate that was not taken.
type alternative struct {
	branch
	kind        core.ChoiceKind
	agent       int
	task, taken uint64 // for [core.NextTask], its task and the one that ran instead
	at          int    // how many tasks had ended
}

// A branch is a schedule: the first steps of a run's own, and one more.
type branch struct {
	kept int
	step
}

type task struct {
	eventloop.Ran
	reach eventloop.Effects // its effects, and those of all the tasks that it led to
}

// maxRecorded bounds the memory of a run. A search that reaches it is not complete.
const maxRecorded = 100_000

func (r *recording) reset(steps []step) {
	*r = recording{Replay: Replay{steps: steps, offered: r.offered[:0]}, passed: r.passed[:0], tasks: r.tasks[:0]}
}

func (r *recording) Choose(c core.Choice) int {
	first := len(r.passed)
	kept := r.taken
	taken := r.choose(c, func(i int, s step) {
		r.overflowed = r.overflowed || len(r.passed) == maxRecorded
		if !r.overflowed {
			r.passed = append(r.passed, alternative{
				branch{kept, s},
				c.Kind,
				c.Agent,
				c.Candidates[i].Task,
				c.Candidates[0].Task,
				len(r.tasks),
			})
		}
	})
	if taken > 0 {
		r.departures = append(r.departures, Departure{c.Kind, c.Time, c.Candidates[taken], c.Candidates[0]})
		for i := first; i < len(r.passed); i++ {
			r.passed[i].taken = c.Candidates[taken].Task
		}
	}
	return taken
}

func (r *recording) Ran(ran eventloop.Ran) {
	r.overflowed = r.overflowed || len(r.tasks) == maxRecorded
	if !r.overflowed {
		r.tasks = append(r.tasks, task{ran, ran.Effects})
	}
}

// branches returns the alternatives that could change the outcome, or else all.
func (r *recording) branches(prune bool) (found []branch) {
	if len(r.passed) == 0 {
		return nil
	}
	h := newHistory(r.tasks)
	for _, a := range r.passed {
		if !prune || h.matters(a) {
			found = append(found, a.branch)
		}
	}
	return found
}

// A history answers questions about the tasks of one run.
type history struct {
	tasks              []task
	byID               map[key]int
	lastTwo, lastFrame int // where the last two tasks with effects begin, and the last frame with any; or -1
}

type key struct {
	agent  int
	number uint64
}

func newHistory(tasks []task) history {
	h := history{tasks, make(map[key]int, len(tasks)), -1, -1}
	caused := map[key]eventloop.Effects{}
	scripts := 0
	for i := len(tasks) - 1; i >= 0; i-- {
		t := &tasks[i]
		t.reach |= caused[key{t.Agent, t.Turn}]
		caused[key{t.Agent, t.Cause}] |= t.reach
		h.byID[key{t.Agent, t.ID}] = i
		if t.Effects&eventloop.ScriptState == 0 {
			continue
		}
		scripts++
		if scripts == 2 {
			h.lastTwo = i
		}
		if t.Source == tasksources.Rendering.String() {
			h.lastFrame = max(h.lastFrame, i)
		}
	}
	return h
}

func (h history) matters(a alternative) bool {
	switch a.kind {
	case core.FramePhase:
		return h.lastFrame >= a.at
	case core.NextTask:
		return h.reach(a, a.task)&h.reach(a, a.taken) != 0
	case core.WorkersAhead:
		return true // a task that ends the worker leaves no later task to show for it
	case core.WaitForFrame:
		return h.lastTwo >= a.at
	}
	// In Node, the callback that is held back may be one that the run ended without.
	return true
}

// reach returns all that could happen sooner if a task ran sooner: the tasks that it leads to, and those that waited
// behind it.
func (h history) reach(a alternative, id uint64) eventloop.Effects {
	i, ran := h.byID[key{a.agent, id}]
	if !ran {
		return ^eventloop.Effects(0) // it was cancelled, so what it would do is unknown
	}
	first := h.tasks[i]
	reach := h.tasks[i].reach
	for _, t := range h.tasks[i+1:] {
		if reach&eventloop.ScriptState != 0 && reach&eventloop.Lifecycle != 0 ||
			first.Source == tasksources.Rendering.String() {
			break
		}
		if t.Agent == first.Agent && t.Source == first.Source {
			if t.Cause >= first.Turn {
				break
			}
			reach |= t.reach
		}
	}
	return reach
}
