package tasksources

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// maxIdlePeriod bounds an idle period, so that input arriving in it is answered in time.
const maxIdlePeriod = 50 * time.Millisecond

// An IdleDeadline tells an idle callback how long it may run.
//
// https://w3c.github.io/requestidlecallback/#the-idledeadline-interface
type IdleDeadline struct {
	DidTimeout bool

	idle *Idle
	end  time.Duration
}

// TimeRemaining returns what is left of the idle period. Unless deadlines are fixed, it
// shrinks when the callback sets a timer or asks for a frame.
func (d IdleDeadline) TimeRemaining() time.Duration {
	return max(d.idle.shorten(d.end)-d.idle.loop.Now(), 0)
}

func (i *Idle) shorten(end time.Duration) time.Duration {
	if i.fixed {
		return end
	}
	return min(end, i.nextWork())
}

// Idle holds the idle callbacks of an agent's windows, which share its idle periods.
type Idle struct {
	loop     *eventloop.Loop
	queue    *Queue
	nextWork func() time.Duration
	fixed    bool

	requests map[int]*idleRequest
	waiting  eventloop.Ring[*idleRequest] // oldest first, with cancelled ones
	lastID   int
	runnable int           // the last id that belongs to the current period
	end      time.Duration // when the current period ends, unless work comes sooner
	wake     eventloop.Alarm
}

type idleRequest struct {
	id       int
	callback func(IdleDeadline)
	task     Task
	timeout  *eventloop.Alarm
	done     bool
}

// NewIdle returns an empty list of idle callbacks. nextWork returns when a timer or a frame is next due.
// With fixedDeadlines it is asked only as a period starts.
func NewIdle(set *Set, nextWork func() time.Duration, fixedDeadlines bool) *Idle {
	i := &Idle{
		loop:     set.loop,
		queue:    set.Queue(IdleTask),
		nextWork: nextWork,
		fixed:    fixedDeadlines,
		requests: map[int]*idleRequest{},
		wake:     eventloop.Alarm{Name: "requestIdleCallback", Ring: func() {}},
	}
	set.spare = i.spare
	set.loop.AddView(i.view)
	return i
}

// Request runs callback in the next idle period, or once a positive timeout has passed.
//
// https://w3c.github.io/requestidlecallback/#the-requestidlecallback-method
func (i *Idle) Request(document *dom.Document, callback func(IdleDeadline), timeout time.Duration) int {
	i.lastID++
	if !document.FullyActive() {
		return i.lastID
	}
	r := &idleRequest{id: i.lastID, callback: callback}
	r.task = Task{Name: "requestIdleCallback", Document: document, Cancelled: &r.done}
	r.task.Run = func() { i.invoke(r, IdleDeadline{idle: i, end: i.end}) }
	i.queue.set.prepare(&r.task)
	i.requests[r.id] = r
	i.waiting.Push(r)
	if timeout > 0 {
		// A starved idle queue would never run it, so the timeout competes as a timer does.
		r.timeout = i.queue.set.Queue(Timer).PushAt(eventloop.Add(i.loop.Now(), timeout), Task{
			Name:      "requestIdleCallback timeout",
			Document:  document,
			Cancelled: &r.done,
			Run:       func() { i.invoke(r, IdleDeadline{DidTimeout: true, idle: i}) },
		})
	}
	return r.id
}

// Cancel withdraws a request.
//
// https://w3c.github.io/requestidlecallback/#the-cancelidlecallback-method
func (i *Idle) Cancel(document *dom.Document, id int) {
	r, ok := i.requests[id]
	if !ok || r.task.Document != document {
		return
	}
	r.done = true
	delete(i.requests, id)
	if r.timeout != nil {
		i.loop.CancelAlarm(r.timeout)
	}
}

// CancelAll withdraws the requests of a document.
func (i *Idle) CancelAll(document *dom.Document) {
	for n := range i.waiting.Len() {
		i.Cancel(document, (*i.waiting.At(n)).id)
	}
}

// Use tells the list that the loop has nothing to run. It queues a task for the
// next idle callback, and reports whether there was one.
//
// https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
func (i *Idle) Use() bool {
	r := i.next()
	if r == nil {
		i.loop.CancelAlarm(&i.wake)
		return false
	}
	if i.queue.Len() > 0 {
		return false // its task is being held back
	}
	now := i.loop.Now()
	if now >= i.end {
		i.end = min(now+maxIdlePeriod, i.nextWork())
		i.runnable = i.lastID
	}
	i.end = i.shorten(i.end)
	if r.id > i.runnable || now >= i.end {
		// A callback requested during a period waits for the next one.
		i.wake.Site = r.task.Site
		if i.end > now {
			i.loop.SetAlarm(&i.wake, i.end)
		}
		return false
	}
	i.queue.Push(r.task)
	return true
}

// spare returns the task of the next idle callback, for a chooser that makes all else late.
func (i *Idle) spare() *Task {
	r := i.next()
	if r == nil || i.queue.Len() > 0 || i.loop.Now() < i.end && r.id > i.runnable {
		return nil
	}
	return &r.task
}

// next returns the oldest request that has yet to run, or nil.
func (i *Idle) next() *idleRequest {
	for ; i.waiting.Len() > 0; i.waiting.Pop() {
		if r := *i.waiting.At(0); !r.done {
			return r
		}
	}
	return nil
}

// Interrupt ends the current idle period, because the loop has other work.
func (i *Idle) Interrupt() { i.end = 0 }

func (i *Idle) invoke(r *idleRequest, deadline IdleDeadline) {
	i.Cancel(r.task.Document, r.id)
	i.loop.CallWith(IdleTask, func() { r.callback(deadline) })
}
