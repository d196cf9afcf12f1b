// Package abort has the signals that tell operations to stop.
//
// Time never moves here. A timeout waits for the loop's clock.
package abort

import (
	"container/list"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A Signal tells operations to stop. The zero value is not aborted.
//
// https://dom.spec.whatwg.org/#interface-AbortSignal
type Signal struct {
	dom.EventTarget

	owner      dom.Target
	reason     any
	cause      *Signal   // the other signal that was given the reason, if any
	algorithms list.List // of func()
	dependents list.List // of *Signal
	sources    []source
	dependent  bool
	awaited    activity.Count // by timeouts and tasks that will use it
	dropped    bool
}

// A source is a signal that another follows, with the follower's place among its dependents.
type source struct {
	*Signal
	place *list.Element
}

// Abortable returns s. A type that embeds a Signal is one, through this method.
func (s *Signal) Abortable() *Signal { return s }

// SetOwner makes t, which embeds s, the target of the abort event.
func (s *Signal) SetOwner(t dom.Target) { s.owner = t }

// Target returns what gets the abort event.
func (s *Signal) Target() dom.Target {
	if s.owner != nil {
		return s.owner
	}
	return s
}

// Reason returns why the signal was aborted, or nil if it was not. A nil signal never is.
func (s *Signal) Reason() any {
	if s == nil {
		return nil
	}
	return s.reason
}

// OnAbort runs algorithm when the signal is aborted, before any listener. s may be nil.
// An operation that is over calls remove, or a long-lived signal would keep it.
//
// https://dom.spec.whatwg.org/#abortsignal-add
func (s *Signal) OnAbort(algorithm func()) (remove func()) {
	if s == nil || s.reason != nil {
		return func() {}
	}
	place := s.algorithms.PushBack(algorithm)
	return func() { s.algorithms.Remove(place) }
}

// Watch is [Signal.OnAbort] for an operation of g, which ends with g at the latest.
func (s *Signal) Watch(g *agent.Global, algorithm func()) (remove func()) {
	if s == nil || g.Discarded() {
		return func() {}
	}
	var forget func()
	unlist := s.OnAbort(func() {
		forget()
		algorithm()
	})
	forget = g.OnDiscard(unlist)
	return func() {
		forget()
		unlist()
	}
}

// Abort aborts the signal and those that follow it. The reason must not be nil.
//
// https://dom.spec.whatwg.org/#abortsignal-signal-abort
func (s *Signal) Abort(host dom.Host, reason any) {
	if s.reason != nil {
		return
	}
	// 2-4. All are marked before any listener runs.
	s.reason = reason
	var dependents []*Signal
	for place := s.dependents.Front(); place != nil; place = place.Next() {
		if d := place.Value.(*Signal); d.reason == nil {
			d.reason = reason
			d.cause = s
			dependents = append(dependents, d)
		}
	}
	// 5-6.
	s.runAbortSteps(host)
	for _, d := range dependents {
		d.runAbortSteps(host)
		d.leaveSources()
	}
}

// https://dom.spec.whatwg.org/#run-the-abort-steps
func (s *Signal) runAbortSteps(host dom.Host) {
	for s.algorithms.Len() > 0 {
		s.algorithms.Remove(s.algorithms.Front()).(func())()
	}
	dom.Fire(host, s.Target(), &dom.Event{Type: "abort"})
}

// Follow makes a new signal abort when any of the others does.
//
// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
func (s *Signal) Follow(signals ...*Signal) {
	s.dependent = true
	for _, signal := range signals {
		if signal.reason != nil {
			s.reason = signal.reason
			s.cause = signal
			if signal.cause != nil {
				s.cause = signal.cause
			}
			return
		}
	}
	for _, signal := range signals {
		if !signal.dependent {
			s.join(signal)
		}
		for _, source := range signal.sources {
			s.join(source.Signal)
		}
	}
}

func (s *Signal) join(to *Signal) {
	last := to.dependents.Back()
	if to.dropped || last != nil && last.Value == s {
		return
	}
	s.sources = append(s.sources, source{to, to.dependents.PushBack(s)})
}

func (s *Signal) leaveSources() {
	for _, source := range s.sources {
		source.dependents.Remove(source.place)
	}
	s.sources = nil
}

// Timeout returns a signal that a task of g aborts after a delay, with what reason gives for it.
//
// https://dom.spec.whatwg.org/#dom-abortsignal-timeout
func Timeout(g *agent.Global, delay time.Duration, reason func(*Signal) any) *Signal {
	s := &Signal{}
	release := s.Retain()
	g.QueueAt(eventloop.Add(g.Loop.Now(), delay), tasksources.Timer, tasksources.Task{
		Name:      "AbortSignal.timeout",
		Unordered: true,
		Run: func() {
			s.Abort(g.Host(), reason(s))
			release()
		},
	})
	return s
}

// Retain gives the signal pending activity until release is called. s may be nil.
func (s *Signal) Retain() (release func()) {
	if s == nil {
		return func() {}
	}
	return s.awaited.Retain()
}

// HasPendingActivity reports whether a task has yet to abort the signal or to read its reason.
func (s *Signal) HasPendingActivity() bool { return s.awaited.HasPendingActivity() }

// Reaches visits the signal that has the reason, and the dependents whose abort would be noticed.
//
// https://dom.spec.whatwg.org/#abort-signal-garbage-collection
func (s *Signal) Reaches(visit func(dom.Target)) {
	if s.cause != nil {
		visit(s.cause.Target())
	}
	for place := s.dependents.Front(); place != nil; place = place.Next() {
		d := place.Value.(*Signal)
		if d.algorithms.Len() > 0 || len(d.Listeners("abort")) > 0 {
			visit(d.Target())
		}
	}
}

// Dropped takes the signal off the lists of its sources.
func (s *Signal) Dropped() {
	s.dropped = true
	s.leaveSources()
}
