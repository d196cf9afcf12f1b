package loopsim

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// How long after the end of its context a page that is still running is interrupted, and then abandoned.
const (
	interruptAfter = 50 * time.Millisecond
	abandonAfter   = 600 * time.Millisecond
)

// A supervisor keeps the promise that a page's methods return soon after its context ends. A page stops itself at its
// next step, but one step can take any time: a search in a string, a sort, a selector, a layout. So the page runs on
// another goroutine, which the caller can leave behind.
type supervisor struct {
	ctx       context.Context
	interrupt func() // asks the page to stop, from any goroutine
	free      func() // frees an abandoned page, once it has stopped

	// callbacks counts those of the program's that the page is in. It is negative once the page has been abandoned.
	callbacks atomic.Int32
}

const abandonedMark = -1 << 30

func (s *supervisor) abandoned() bool { return s.callbacks.Load() < 0 }

// err returns why the page was abandoned.
func (s *supervisor) err() error { return fmt.Errorf("%w: %w", context.Cause(s.ctx), ErrAbandoned) }

// enter reports whether the page may call the program. If so it is not abandoned until leave.
func (s *supervisor) enter() bool {
	if s.callbacks.Add(1) > 0 {
		return true
	}
	s.leave()
	return false
}

func (s *supervisor) leave() { s.callbacks.Add(-1) }

// run calls work, unless the page has been abandoned, and waits until it returns or the page is abandoned.
func (s *supervisor) run(work func()) {
	if s.ctx.Done() == nil {
		work()
		return
	}
	if s.abandoned() {
		return
	}
	// The outcome is what the caller must do to end as work did.
	outcome := make(chan func(), 1)
	go func() {
		end := runtime.Goexit // as after a test's Fatal
		defer func() {
			if p := recover(); p != nil {
				p = withStack(p)
				end = func() { panic(p) }
			}
			outcome <- end
		}()
		work()
		end = func() {}
	}()
	select {
	case end := <-outcome:
		end()
	case <-s.ctx.Done():
		s.awaitStop(outcome)
	}
}

func (s *supervisor) awaitStop(outcome <-chan func()) {
	start := time.Now()
	ticker := time.NewTicker(interruptAfter)
	defer ticker.Stop()
	for time.Since(start) < abandonAfter || !s.callbacks.CompareAndSwap(0, abandonedMark) {
		select {
		case end := <-outcome:
			end()
			return
		case <-ticker.C:
			s.interrupt()
		}
	}
	go func() {
		<-outcome
		s.free()
	}()
}

// A fault is a run-time error with the stack of the goroutine that it came from.
type fault struct {
	cause runtime.Error
	stack []byte
}

func (f fault) Error() string { return f.cause.Error() + "\n\n" + string(f.stack) }
func (f fault) Unwrap() error { return f.cause }

func withStack(panicked any) any {
	if cause, ok := panicked.(runtime.Error); ok {
		return fault{cause, debug.Stack()}
	}
	return panicked
}
