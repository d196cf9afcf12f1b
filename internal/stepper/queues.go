package stepper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/report"
)

// maxShown is how much of a queue's work the page lists.
const maxShown = 8

// A queue is one state of a list of work.
type queue struct {
	Kind  eventloop.QueueKind `json:"kind"`
	Name  string              `json:"name,omitempty"`
	Held  bool                `json:"held,omitempty"`
	Count int                 `json:"count"`
	First [maxShown]int       `json:"first"` // items, counted from 1
}

// An item is a piece of work in a queue.
type item struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	At     int    `json:"at,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// queuesOf returns the queues that have work, but for the loading that is hidden.
func (r *Recorder) queuesOf(t *thread) (queues []eventloop.Queue) {
	for _, q := range t.loop.Queues() {
		r.listed += len(q.Work)
		q.Work = slices.DeleteFunc(q.Work, func(w eventloop.Waiting) bool { return r.isLoading(t, w) })
		if len(q.Work) > 0 {
			queues = append(queues, q)
		}
	}
	return queues
}

// look notes the state of a thread's queues, and ends its open step with what has changed in them.
func (r *Recorder) look(t *thread) []eventloop.Queue {
	queues := r.queuesOf(t)
	effects := t.effects(queues)
	t.queues = nil
	for _, q := range queues {
		state := queue{Kind: q.Kind, Name: q.Name, Held: q.Held, Count: len(q.Work)}
		for i, work := range q.Work {
			if t.ids[work.ID] == 0 {
				t.ids[work.ID] = len(t.ids) + 1
			}
			if i < maxShown {
				name := report.Brief(work.Name, maxName)
				state.First[i] = r.items.add(item{t.ids[work.ID], name, r.place(work.Site), detailOf(q.Kind, work)})
			}
		}
		t.queues = append(t.queues, r.queues.add(state))
	}
	if t.open != nil {
		t.open.Queues = t.queues
		if len(effects) > 0 {
			t.open.Why = strings.TrimSuffix(t.open.Why, ".") + ", and " + strings.Join(effects, ", and ") + "."
		}
	}
	t.open = nil
	t.site = nil
	t.printed = 0
	t.folded = false
	return queues
}

// effects describes what has been printed and queued since the last look.
func (t *thread) effects(queues []eventloop.Queue) (effects []string) {
	if t.printed == 1 {
		effects = append(effects, "a line is printed")
	} else if t.printed > 1 {
		effects = append(effects, fmt.Sprintf("%d lines are printed", t.printed))
	}
	for _, q := range queues {
		var added []eventloop.Waiting
		for _, work := range q.Work {
			if t.ids[work.ID] == 0 {
				added = append(added, work)
			}
		}
		if len(added) > 0 {
			effects = append(effects, joins(q, added))
		}
	}
	return effects
}

// joins describes the arrival of work in a queue.
func joins(q eventloop.Queue, added []eventloop.Waiting) string {
	work := added[0]
	subject := code(work.Name)
	ending := "s"
	switch {
	case len(added) > 1:
		subject = fmt.Sprintf("%d entries", len(added))
		ending = ""
	case work.IsTimer && work.Delay != work.Asked:
		return "a timer is set for " + duration(work.Delay) + " in place of " + duration(work.Asked)
	case work.IsTimer:
		return "a timer is set for " + duration(work.Delay)
	case work.Source == rendering:
		return "a frame is requested"
	}
	switch q.Kind {
	case eventloop.Tasks:
		return subject + " join" + ending + " the " + q.Name + " queue"
	case eventloop.Microtasks:
		return subject + " join" + ending + " the microtask queue"
	case eventloop.Ticks:
		return subject + " join" + ending + " the nextTick queue"
	case eventloop.FrameCallbacks:
		return subject + " wait" + ending + " for a frame"
	case eventloop.IdleCallbacks:
		return subject + " wait" + ending + " for an idle period"
	default:
		return subject + " start" + ending + " to wait"
	}
}

func detailOf(kind eventloop.QueueKind, work eventloop.Waiting) string {
	switch {
	case kind == eventloop.Timers && work.IsTimer:
		return duration(work.Delay) + ", due at " + report.Milliseconds(work.Due)
	case kind == eventloop.Timers || kind == eventloop.InParallel:
		return "due at " + report.Milliseconds(work.Due)
	}
	return ""
}
