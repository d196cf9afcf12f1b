package tasksources

import (
	"slices"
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
	alarm := &eventloop.Alarm{Name: t.Name, Ring: func() { q.Push(t) }}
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

// A Set is the task queues of one event loop.
type Set struct {
	// Held reports whether a queue's tasks are not runnable for now. It may be nil.
	Held func(*Queue) bool

	loop     *eventloop.Loop
	policy   Policy
	bySource [sourceCount]Queue
	others   map[Source]*Queue // of the sources that a program has defined
	busy     []*Queue          // the queues that hold a task
	ready    []*Queue          // storage for each turn's runnable queues
	spare    func() *Task      // an idle task, if one could run
	count    uint64
	taken    uint64 // count, when the last task was taken
	lanes    int32
	batch    *batch // nil unless the policy is Batches
}

// NewSet returns empty queues on loop, from which policy selects.
func NewSet(loop *eventloop.Loop, policy Policy) *Set {
	s := &Set{loop: loop, policy: policy, others: map[Source]*Queue{}}
	for source := range sourceCount {
		s.bySource[source] = Queue{Priority: source.defaultPriority(), source: source, set: s}
	}
	if _, ok := policy.(Batches); ok {
		s.batch = &batch{}
		loop.OnMicrotask = func() { s.batch.schedule(s) }
	}
	loop.AddView(s.view)
	return s
}

// Queue returns the queue of a source.
func (s *Set) Queue(source Source) *Queue {
	if source < sourceCount {
		return &s.bySource[source]
	}
	if s.others[source] == nil {
		s.others[source] = s.NewQueue(source)
	}
	return s.others[source]
}

// NewQueue returns a further queue, whose tasks have no order with others of the source.
func (s *Set) NewQueue(source Source) *Queue {
	return &Queue{Priority: source.defaultPriority(), source: source, set: s}
}

// NewLane returns a new value for [Task.Lane].
func (s *Set) NewLane() int32 {
	s.lanes++
	return s.lanes
}

// Runnable returns the queues that have a runnable task. The slice is valid until the next call.
func (s *Set) Runnable() []*Queue {
	s.ready = s.ready[:0]
	var posted *Queue
	s.busy = slices.DeleteFunc(s.busy, (*Queue).dropCancelled)
	for _, q := range s.busy {
		switch {
		case s.Held != nil && s.Held(q):
		case q.source != PostedTask:
			s.ready = append(s.ready, q)
		case posted == nil || outranks(q, posted):
			// The order among the scheduler's queues is not open, so they compete as one.
			// https://wicg.github.io/scheduling-apis/#select-the-next-scheduler-task-queue-from-all-schedulers
			posted = q
		}
	}
	if posted != nil {
		s.ready = append(s.ready, posted)
	}
	return s.ready
}

// dropCancelled removes cancelled tasks from the front, and reports whether that left none.
func (q *Queue) dropCancelled() (empty bool) {
	for q.Len() > 0 && q.First().isCancelled() {
		q.tasks.Pop()
	}
	return q.Len() == 0
}

// Next chooses a queue with a runnable task, and removes that task.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (s *Set) Next() (task Task, source Source, ok bool) {
	ready := s.Runnable()
	if len(ready) == 0 {
		return Task{}, 0, false
	}
	allowed := ready
	if len(ready) > 1 {
		allowed = s.policy.Select(Turn{Number: s.loop.Turns(), Now: s.loop.Now(), Ready: ready})
	}
	q := allowed[0]
	place := 0
	if s.loop.Chooser != nil {
		q, place = s.choose(allowed)
		if q == nil {
			return s.Next()
		}
	}
	if s.loop.Inspector != nil {
		t := q.tasks.At(place)
		s.loop.Chosen(eventloop.TaskChosen, t.waiting(q, t.queued))
	}
	if s.batch != nil {
		s.batch.take(q)
	}
	if q.Len() == 1 {
		i := slices.Index(s.busy, q)
		s.busy = append(s.busy[:i], s.busy[i+1:]...) // slices.Delete would clear the tail, at a cost that shows
	}
	s.taken = s.count
	return q.tasks.Remove(place), q.source, true
}

// Waiting returns the tasks that are queued and not cancelled.
func (s *Set) Waiting() (tasks []Task) {
	for _, q := range s.busy {
		for i := range q.Len() {
			if t := q.tasks.At(i); !t.isCancelled() {
				tasks = append(tasks, *t)
			}
		}
	}
	return tasks
}
