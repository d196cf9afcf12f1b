// Package service times the parts of a browser that run in another process, such as its databases and its locks.
//
// Time never moves here, except by the price of a call. An answer is an alarm of the agent that gets it, so a chooser
// can make it late.
package service

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// Hop is the time that a message takes from one process to another.
const Hop = 50 * time.Microsecond

// A Service does one thing at a time, for any agent of a page. The zero value is idle.
type Service struct{ now time.Duration }

// Call charges g for a message, and then is [Service.Hear]. Other agents may run meanwhile, so it must come before any
// look at what they share.
func (s *Service) Call(g *agent.Global) {
	g.Loop.Work(cost.ProcessCall, 1)
	s.Hear(g)
}

// Hear notes that what the service does next follows from what g is doing now.
func (s *Service) Hear(g *agent.Global) { s.now = max(s.now, eventloop.Add(g.Loop.Now(), Hop)) }

// Work keeps the service busy for d.
func (s *Service) Work(d time.Duration) { s.now = eventloop.Add(s.now, d) }

// Answer queues a task for g, once the service has done all that it was given, and returns when that is.
func (s *Service) Answer(g *agent.Global, source tasksources.Source, task tasksources.Task) time.Duration {
	at := eventloop.Add(s.now, Hop)
	g.QueueAt(at, source, task)
	return at
}

// RoundTrip queues a task for g after a message to another process and its answer. Those of one name keep their order.
func RoundTrip(g *agent.Global, source tasksources.Source, task tasksources.Task) {
	task.Hop = true
	g.QueueAt(eventloop.Add(g.Loop.Now(), 2*Hop), source, task)
}
