// Package scheduler implements prioritized task scheduling: scheduler.postTask,
// scheduler.yield and task signals.
//
// Time never moves here. A delayed task waits for the loop's clock.
package scheduler

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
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
	dom.AbortSignal

	priority             Priority
	changing             bool
	tasks, continuations *tasksources.Queue
	source               *TaskSignal // the signal whose priority this one follows
	dependents           []*TaskSignal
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
	for _, dependent := range slices.Clone(s.dependents) {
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
	s.source.dependents = append(s.source.dependents, s)
}

func (s *TaskSignal) rank(priority Priority) {
	s.priority, s.tasks.Priority, s.continuations.Priority = priority, levels[priority], levels[priority]+1
}

// Options say when a posted task runs.
type Options struct {
	// Priority is the signal that sets the priority: see [Scheduler.Fixed]. Nil means user-visible.
	Priority *TaskSignal
	Signal   *dom.AbortSignal
	Delay    time.Duration
}

// A Scheduler posts the prioritized tasks of one global object.
type Scheduler struct {
	loop     *eventloop.Loop
	set      *tasksources.Set
	document *dom.Document
	fixed    map[Priority]*TaskSignal
}

// New returns the scheduler of a global object.
func New(g *agent.Global) *Scheduler {
	return &Scheduler{loop: g.Loop, set: g.Agent.Tasks, document: g.Document, fixed: map[Priority]*TaskSignal{}}
}

// NewSignal returns a signal with queues of its own.
func (s *Scheduler) NewSignal(priority Priority) *TaskSignal {
	signal := &TaskSignal{
		tasks:         s.set.NewQueue(tasksources.PostedTask),
		continuations: s.set.NewQueue(tasksources.PostedTask),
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
	switch state := s.loop.Carried().(type) {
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
	signal := options.Signal
	if signal != nil && signal.Reason() != nil {
		aborted(signal.Reason())
		return
	}
	var over bool
	var delay *eventloop.Alarm
	task := tasksources.Task{Name: name, Document: s.document, Cancelled: &over, Run: func() {
		s.loop.CallWith(options, func() {
			callback()
			over = true
		})
	}}
	if options.Delay > 0 {
		delay = queue.PushAt(eventloop.Add(s.loop.Now(), options.Delay), task)
	} else {
		queue.Push(task)
	}
	if signal != nil {
		signal.OnAbort(func() {
			if delay != nil {
				s.loop.CancelAlarm(delay)
			}
			if !over {
				over = true
				aborted(signal.Reason())
			}
		})
	}
}
