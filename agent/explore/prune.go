package explore

import (
	"slices"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

type task struct {
	eventloop.Ran
	reach eventloop.Effects // its effects, and those of all the tasks that it led to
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
	lastTwo, lastFrame int  // where the last two tasks with effects begin, and the last frame with any; or -1
	paced              bool // whether the speed of the work could reorder timers or frames
}

type key struct {
	agent  int
	number uint64
}

func newHistory(tasks []task) history {
	h := history{tasks, make(map[key]int, len(tasks)), -1, -1, false}
	caused := map[key]eventloop.Effects{}
	scripts := 0
	timed := false // whether a later timer or frame runs a callback
	for i := len(tasks) - 1; i >= 0; i-- {
		t := &tasks[i]
		t.reach |= caused[key{t.Agent, t.Turn}]
		caused[key{t.Agent, t.Cause}] |= t.reach
		h.byID[key{t.Agent, t.ID}] = i
		if t.Effects&eventloop.ScriptState == 0 {
			continue
		}
		h.paced = h.paced || t.Effects&eventloop.Pace != 0 || t.Long && timed
		timed = timed || t.Source == tasksources.Timer.String() || t.Source == tasksources.Rendering.String()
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
		taken := h.reach(a, a.taken)
		return h.reach(a, a.task)&taken != 0 || a.blocks && taken&eventloop.ScriptState != 0
	case core.WorkersAhead:
		return true // a task that ends the worker leaves no later task to show for it
	case core.Speed:
		return h.paced
	case core.SlowResponse:
		return slices.ContainsFunc(h.tasks[a.at:], func(t task) bool {
			return t.Effects&eventloop.ScriptState != 0 && t.Start > a.from && t.Start <= a.to
		})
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
	if first.Source == tasksources.Rendering.String() && h.lastFrame > i {
		return reach | eventloop.ScriptState // each frame waits for the one before
	}
	for _, t := range h.tasks[i+1:] {
		if reach&eventloop.ScriptState != 0 && reach&eventloop.Lifecycle != 0 {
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
