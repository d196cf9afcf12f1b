// Package scheduler implements prioritized task scheduling: scheduler.postTask,
// scheduler.yield and task signals.
//
// Time never moves here. A delayed task waits for the loop's clock.
package scheduler

import (
	"container/list"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/tasksources"
)

// Priority is a task priority.
//
// https://wicg.github.io/scheduling-apis/#sec-task-priorities
type Priority string

// The priorities.
const (
	UserBlocking Priority = "user-blocking"
	UserVisible  Priority = "user-visible"
	Background   Priority = "background"
)

// Each continuation ranks one level above the tasks of its priority.
var levels = map[Priority]tasksources.Priority{
	UserBlocking: tasksources.High, UserVisible: tasksources.Normal, Background: tasksources.Low,
}

// A TaskSignal is an abort signal with a priority that can change.
//
// https://wicg.github.io/scheduling-apis/#sec-task-signal
type TaskSignal struct {
	abort.Signal

	priority             Priority
	changing             bool
	tasks, continuations *tasksources.Queue
	source               *TaskSignal   // the signal whose priority this one follows
	place                *list.Element // among the dependents of that
	dependents           list.List     // of *TaskSignal
	waiting              int           // tasks that have yet to run
}

// Priority returns the priority of the signal's tasks.
func (s *TaskSignal) Priority() Priority { return s.priority }

// SetPriority moves the signal's tasks, queued ones too, to another priority.
//
// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
func (s *TaskSignal) SetPriority(host dom.Host, priority Priority) error {
	if s.changing {
		return dom.Errorf("NotAllowedError", "the priority cannot change during a prioritychange event")
	}
	if priority == s.priority {
		return nil
	}
	previous := s.priority
	s.changing = true
	s.rank(priority)
	dom.Fire(host, s, &dom.Event{
		Type:      "prioritychange",
		Interface: "TaskPriorityChangeEvent",
		Fields:    map[string]any{"previousPriority": string(previous)},
	})
	for _, dependent := range s.followers() {
		_ = dependent.SetPriority(host, priority) // only s can be changing it
	}
	s.changing = false
	return nil
}

// FollowPriority makes a new signal keep the priority of another.
func (s *TaskSignal) FollowPriority(other *TaskSignal) {
	s.rank(other.priority)
	s.source = other
	if other.source != nil {
		s.source = other.source
	}
	s.place = s.source.dependents.PushBack(s)
}

func (s *TaskSignal) followers() (signals []*TaskSignal) {
	for place := s.dependents.Front(); place != nil; place = place.Next() {
		signals = append(signals, place.Value.(*TaskSignal))
	}
	return signals
}

// Reaches adds the dependents whose change of priority would be noticed.
//
// https://wicg.github.io/scheduling-apis/#sec-task-signal-garbage-collection
func (s *TaskSignal) Reaches(visit func(dom.Target)) {
	s.Signal.Reaches(visit)
	for _, d := range s.followers() {
		if d.waiting > 0 || len(d.Listeners("prioritychange")) > 0 {
			visit(d)
		}
	}
}

// Dropped takes the signal off the lists of its sources.
func (s *TaskSignal) Dropped() {
	s.Signal.Dropped()
	if s.source != nil {
		s.source.dependents.Remove(s.place)
	}
}

func (s *TaskSignal) rank(priority Priority) {
	s.priority = priority
	s.tasks.Priority = levels[priority]
	s.continuations.Priority = levels[priority] + 1
}

// Options say when a posted task runs.
type Options struct {
	// Priority is the signal that sets the priority: see [Scheduler.Fixed]. Nil means user-visible.
	Priority *TaskSignal
	Signal   *abort.Signal
	Delay    time.Duration
}

// Reaches visits the signals that a continuation of the task would inherit.
func (o Options) Reaches(visit func(dom.Target)) {
	visit(o.Priority)
	if o.Signal != nil {
		visit(o.Signal.Target())
	}
}

// A Scheduler posts the prioritized tasks of one global object.
type Scheduler struct {
	global *agent.Global
	fixed  map[Priority]*TaskSignal
}

// New returns the scheduler of a global object.
func New(g *agent.Global) *Scheduler {
	return &Scheduler{global: g, fixed: map[Priority]*TaskSignal{}}
}

// NewSignal returns a signal with queues of its own.
func (s *Scheduler) NewSignal(priority Priority) *TaskSignal {
	signal := &TaskSignal{
		tasks:         s.global.Agent.Tasks.NewQueue(tasksources.PostedTask),
		continuations: s.global.Agent.Tasks.NewQueue(tasksources.PostedTask),
	}
	signal.SetOwner(signal)
	signal.rank(priority)
	return signal
}

// Fixed returns the shared signal for a priority that never changes.
func (s *Scheduler) Fixed(priority Priority) *TaskSignal {
	if s.fixed[priority] == nil {
		s.fixed[priority] = s.NewSignal(priority)
	}
	return s.fixed[priority]
}

// PostTask queues callback. If the signal aborts before callback has returned, aborted gets the reason.
//
// https://wicg.github.io/scheduling-apis/#schedule-a-posttask-task
func (s *Scheduler) PostTask(callback func(), aborted func(reason any), options Options) {
	if options.Priority == nil {
		options.Priority = s.Fixed(UserVisible)
	}
	s.schedule("scheduler.postTask", options.Priority.tasks, callback, aborted, options)
}

// Yield queues resume ahead of other tasks of its priority, which it inherits,
// with the signal, from the posted task or idle callback that the running code continues.
//
// https://wicg.github.io/scheduling-apis/#schedule-a-yield-continuation
func (s *Scheduler) Yield(resume func(), aborted func(reason any)) {
	options := Options{Priority: s.Fixed(UserVisible)}
	switch state := s.global.Loop.Carried().(type) {
	case Options:
		options.Priority = state.Priority
		options.Signal = state.Signal
	case tasksources.Source:
		if state == tasksources.IdleTask {
			options.Priority = s.Fixed(Background)
		}
	}
	s.schedule("scheduler.yield", options.Priority.continuations, resume, aborted, options)
}

func (s *Scheduler) schedule(
	name string, queue *tasksources.Queue, callback func(), aborted func(any), options Options,
) {
	g := s.global
	if reason := options.Signal.Reason(); reason != nil {
		aborted(reason)
		return
	}
	if g.Discarded() {
		return
	}
	var over bool
	var remove, forget func()
	delay := &eventloop.Alarm{}
	end := func() {
		if !over {
			over = true
			options.Priority.waiting--
			g.Loop.CancelAlarm(delay)
			remove()
			forget()
		}
	}
	options.Priority.waiting++
	forget = g.OnDiscard(end)
	remove = options.Signal.OnAbort(func() {
		end()
		aborted(options.Signal.Reason())
	})
	// The queue is the signal's own, so this does what [agent.Global.QueueAt] does for those of the task sources.
	task := tasksources.Task{Name: name, Document: g.Document, Cancelled: &over}
	task.Run = func() {
		g.Loop.CallWith(options, func() {
			callback()
			end()
		})
	}
	if options.Delay > 0 {
		delay = queue.PushAt(eventloop.Add(g.Loop.Now(), options.Delay), task)
	} else {
		queue.Push(task)
	}
}
