package tasksources

import (
	"slices"

	"github.com/loopsim/loopsim/internal/eventloop"
)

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
	probes   [2]Queue // storage for questions to the policy
	batch    *batch   // nil unless the policy is Batches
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
