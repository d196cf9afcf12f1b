package tasksources

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

// A Task is a unit of work for the event loop.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#concept-task
type Task struct {
	Name string
	Run  func()
	// Document, if set, must be fully active for the task to run.
	Document *dom.Document
	// Site and Cause are the script and the task behind this one. Push fills them in if they are unset.
	Site  *trace.Site
	Cause uint64
	// Cancelled, if it points to true, removes the task before it runs.
	Cancelled *bool
	// Lane, from [Set.NewLane], sets apart tasks that share a queue but have no order with its others, as one port's
	// messages do.
	Lane int32
	// Unordered lets a chooser make the task late, even behind later tasks of its queue, as a response may be.
	Unordered bool
	// Timeout makes the wait of [Queue.PushAt] a timer's: it ends when one would, and idle periods foresee it.
	Timeout bool
	// Hop marks a task that has come by way of another thread or process. A chooser can run it before or
	// after any task but one of the same name and lane.
	Hop bool
	// Quiet marks a task whose order matters only if it runs a callback or declares an effect.
	Quiet bool
	// Confined marks a task that no other waits behind, and whose own steps change nothing that another reads but the
	// scripts' heap. If its callbacks do no more, a search merges the orders of such tasks that leave the same heap.
	Confined bool

	awaited   bool // it waited for something outside the loop, so it might have come later
	queued    time.Duration
	order, id uint64
	key       uint64
	timer     *timer
}

// isCancelled reports whether the task will never be runnable.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#concept-task-runnable
func (t *Task) isCancelled() bool {
	return t.Cancelled != nil && *t.Cancelled || t.Document != nil && !t.Document.FullyActive()
}

// ID returns the number by which a chooser knows the task.
func (t *Task) ID() uint64 { return t.id }

// Key returns a number for a confined task that does not depend on the order of others.
func (t *Task) Key() uint64 { return t.key }

// Queued returns when the task joined its queue.
func (t *Task) Queued() time.Duration { return t.queued }

// A Queue holds tasks of one source, oldest first.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#task-queue
type Queue struct {
	Priority Priority
	// BetweenPasses, under [Batches], runs the queue's tasks once the timers that were due together have run.
	BetweenPasses bool

	source Source
	set    *Set
	tasks  eventloop.Ring[Task]
}

// Source returns the source of the queue's tasks.
func (q *Queue) Source() Source { return q.source }

// Len returns the number of tasks in the queue.
func (q *Queue) Len() int { return q.tasks.Len() }

// First returns the oldest task. The queue must not be empty.
func (q *Queue) First() *Task { return q.tasks.At(0) }

// Push queues a task.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-task
func (q *Queue) Push(t Task) {
	s := q.set
	s.loop.RingAlarms()
	s.prepare(&t)
	s.count++
	t.queued = s.loop.Now()
	t.order = s.count
	if q.Len() == 0 {
		s.busy = append(s.busy, q)
	}
	q.tasks.Push(t)
	if s.batch != nil && q.isBatched() {
		s.batch.schedule(s)
	}
}

// PushAt queues a task when the clock reaches at. Cancelling the alarm withdraws it until then.
func (q *Queue) PushAt(at time.Duration, t Task) *eventloop.Alarm {
	t.awaited = true
	alarm := &eventloop.Alarm{Name: t.Name, Ring: func() { q.Push(t) }, Timer: t.Timeout && at > q.set.loop.Now()}
	q.Expect(&t, alarm)
	q.set.loop.SetAlarm(alarm, at)
	return alarm
}

// Expect says that an alarm will push a task. The task gets its origin now, and a chooser can run it before it is due.
func (q *Queue) Expect(t *Task, alarm *eventloop.Alarm) {
	q.set.prepare(t)
	alarm.Site = t.Site
	alarm.Payload = &coming{q, t}
}

// prepare gives a task its id and its origin now, before it is queued.
func (s *Set) prepare(t *Task) {
	if t.id != 0 {
		return
	}
	s.count++
	if t.Site == nil && t.Cause == 0 {
		t.Site = s.loop.Site()
		t.Cause = s.loop.Task()
	}
	t.id = s.count
	t.Confined = t.Confined && s.batch == nil // the state of a batch is in no fingerprint
	if t.Confined {
		t.key = s.loop.KeyFor(t.id)
	} else {
		s.loop.Affect(eventloop.Platform)
	}
}
