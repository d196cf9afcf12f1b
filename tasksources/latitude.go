package tasksources

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// These are the rules for which task may run out of turn. The policy has the last word, so it is asked about turns
// that might have been.

// leavesOrderOpen reports whether the policy allows any queue. With only one ready it has had no choice to make,
// so it is shown the turn as it would be if the next of the other tasks were ready too, in a queue of its own.
func (s *Set) leavesOrderOpen(allowed []*Queue, all []option) bool {
	if len(s.ready) > 1 {
		return len(allowed) == len(s.ready)
	}
	if len(all) < 2 {
		return false
	}
	return len(s.ask(s.ready[0], s.probes[0].only(all[1], all[1].task.order))) == 2
}

// only makes q a queue like an option's that has only its task, at some place in the order of queueing.
func (q *Queue) only(o option, order uint64) *Queue {
	*q = Queue{Priority: o.queue.Priority, source: o.queue.source, set: o.queue.set, tasks: q.tasks}
	if q.Len() > 0 {
		q.tasks.Pop()
	}
	q.tasks.Push(*o.task)
	q.First().order = order
	return q
}

func (s *Set) ask(ready ...*Queue) []*Queue {
	return s.policy.Select(Turn{Number: s.loop.Turns(), Now: s.loop.Now(), Ready: ready})
}

// rank returns 1 if the policy puts o first even as the younger task, -1 if it puts it last even as the older, or 0.
func (s *Set) rank(o, other option) int {
	if s.batch != nil { // a batch has no place for a task that is not in it
		return cmp.Compare(o.queue.Priority, other.queue.Priority)
	}
	wins := func(own, others uint64) bool {
		q := s.probes[0].only(o, own)
		return s.ask(q, s.probes[1].only(other, others))[0] == q
	}
	switch {
	case wins(2, 1):
		return 1
	case wins(1, 2):
		return 0
	}
	return -1
}

// A latitude says which orders are open.
type latitude struct {
	free bool // the policy allows any queue
	hops bool // a task that comes through another process may come late, or at once
}

func (s *Set) mayRun(o option, earlier, all []option, allowed []*Queue, l latitude) bool {
	blocks := func(e option) bool { return e.queue == o.queue && !l.mayPass(o.task, e.task) }
	if slices.ContainsFunc(earlier, blocks) {
		return false
	}
	now := s.loop.Now()
	if o.queue.source == PostedTask && o.at > now {
		return false // the scheduler's own order is not open
	}
	if l.free || o.queue.source == Rendering || o.at <= now && slices.Contains(allowed, o.queue) {
		return true // a frame's time and priority depend on what the loop cannot see
	}
	// Under a strict policy, each task that would have come first must have been late.
	return !slices.ContainsFunc(all, func(e option) bool {
		return e.queue != o.queue && e.at <= now && !l.mayBeLate(e) && s.isAhead(e, o, l)
	})
}

func (s *Set) isAhead(o, other option, l latitude) bool {
	switch rank := s.rank(o, other); {
	case rank != 0:
		return rank > 0
	case l.hops && other.isFromOutside() && other.at <= eventloop.Add(s.loop.Now(), atOnce):
		return false // browsers give such tasks priorities of their own
	case l.hops && other.task.timer != nil && !s.loop.TimersBetweenTasks && other.task.id < o.task.id:
		return false // the script may have been held up until it was due
	case o.at != other.at:
		return o.at < other.at
	}
	return o.task.order < other.task.order
}

// atOnce is how soon a task from outside must be due for a chooser to take it as having arrived.
const atOnce = 2 * time.Millisecond

func (o option) isFromOutside() bool {
	source := o.queue.source
	return o.task.Hop || o.task.awaited && source != Timer && source != PostedTask && source != UserInteraction
}

func (l latitude) mayBeLate(o option) bool {
	t := o.task
	return t.awaited || t.Unordered || l.hops && t.Hop || o.queue.source == Rendering || o.queue.source == IdleTask
}

// mayPass reports whether t can run before an earlier task of its own queue.
func (l latitude) mayPass(t, earlier *Task) bool {
	switch {
	case earlier.timer != nil && t.timer != nil:
		return t.timer.mayPass(earlier.timer)
	case earlier.Unordered:
		return true
	case earlier.Hop:
		return l.hops && (earlier.Name != t.Name || earlier.Lane != t.Lane)
	case t.Hop:
		return l.hops
	}
	return earlier.Lane != t.Lane && (l.free || earlier.awaited)
}
