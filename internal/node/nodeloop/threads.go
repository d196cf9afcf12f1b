package nodeloop

import (
	"errors"
	"iter"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// What a worker thread takes, roughly: of its parent's time, until its script runs, and until its exit is known.
const (
	spawnTime    = 400 * time.Microsecond
	startTime    = 20 * time.Millisecond
	teardownTime = 1500 * time.Microsecond
)

var errTerminated = errors.New("the thread was terminated")

// A family is the threads of a process. Its members are the workers.
type family struct {
	eventloop.Family[*Loop]
	main    *Loop
	waiters map[any][]*Waiter
}

func newFamily(main *Loop) *family {
	return &family{main: main, waiters: map[any][]*Waiter{}, Family: eventloop.Family[*Loop]{
		Root:         main.Loop,
		LoopOf:       func(w *Loop) *eventloop.Loop { return w.Loop },
		NextActivity: (*Loop).nextActivity,
		Resume:       (*Loop).proceed,
	}}
}

// thread is a loop's part in its family.
type thread struct {
	family *family
	wake   func() time.Duration // while it waits, when that will end
	holdUps
	communicated time.Duration // when it last did

	// In a worker:
	resume func() (struct{}, bool)
	end    func()

	startObserved, exitObserved bool
}

// NewWorker returns the loop of a worker thread, which needs a [Loop.Main]. Once it has ended, exited is called in a
// poll phase of this loop. It ends with this loop at the latest.
//
// https://nodejs.org/api/worker_threads.html#class-worker
func (l *Loop) NewWorker(exited func(code int)) *Loop {
	l.Charge(spawnTime)
	f := l.family
	w := New(l.profile, l.options)
	w.family = f
	w.Chooser = l.Chooser
	f.Add(w, l.Now()+startTime)

	resume, unwind := iter.Pull(w.coroutine)
	free := func() {
		w.Stop(errTerminated)
		unwind()
		f.Remove(w)
		w.Web.Terminate()
	}
	disown := l.Web.Global.OnDiscard(free)
	w.resume = resume
	w.end = func() {
		disown()
		free()
		exit := tasksources.Task{Name: "worker exit", Run: func() { exited(w.ExitCode) }}
		l.Web.Global.QueueAt(w.Now()+teardownTime, tasksources.PortMessage, exit)
	}
	return w
}

// Workers returns how many worker threads the process has.
func (l *Loop) Workers() int { return len(l.family.Members) }

func (l *Loop) coroutine(yield func(struct{}) bool) {
	l.Pause = func() { yield(struct{}{}) }
	if l.startObserved {
		l.mayBeHeldUp("before it starts")
	}
	for l.Step() {
		l.Pause()
	}
	if l.exitObserved && errors.Is(l.Err(), ErrExited) {
		l.mayBeHeldUpOnce("before it exits")
	}
}

// Terminate ends a worker of this loop's, even in the middle of a callback.
//
// https://nodejs.org/api/worker_threads.html#workerterminate
func (l *Loop) Terminate(worker *Loop) {
	l.Communicate("before it terminates a worker")
	if worker.Err() != nil {
		return
	}
	if worker.main == nil { // as recorded, one that has yet to start exits with 0
		worker.ExitCode = 1
	}
	worker.SkipTo(l.Now())
	worker.Stop(errTerminated)
}

// Communicate comes before each step that another thread can observe. It lets those that are behind catch up.
func (l *Loop) Communicate(when string) {
	if len(l.family.Members) > 0 {
		l.mayBeHeldUp(when)
		l.communicated = l.Now()
		l.Pause()
	}
}

// wait blocks the thread until a time, which other threads may bring forward. It reports whether that came by the
// deadline, which only the main thread has.
func (l *Loop) wait(wake func() time.Duration, deadline time.Duration) bool {
	l.wake = wake
	defer func() { l.wake = nil }()
	if l != l.family.main {
		l.Pause()
		return true
	}
	l.family.Run(func() time.Duration { return min(wake(), deadline) })
	if l.Err() != nil {
		return true
	}
	at := wake()
	if at > deadline || at == core.Forever {
		return false
	}
	l.SleepUntil(at)
	return true
}

func (l *Loop) nextActivity() time.Duration {
	if l.wake == nil || l.Err() != nil {
		return l.Now()
	}
	return max(l.Now(), l.wake())
}

// proceed runs a worker until it pauses.
func (l *Loop) proceed() {
	_, alive := l.resume()
	switch err := l.Err(); {
	case err != nil && !errors.Is(err, ErrExited) && !errors.Is(err, errTerminated):
		l.family.main.Stop(err) // a limit in any thread ends the run
	case !alive:
		l.end()
	}
}
