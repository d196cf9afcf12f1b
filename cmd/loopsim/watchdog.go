package main

import (
	"context"
	"os"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/trace"
)

// The limits that only a look from outside can find. They depend on the machine, so they are the last resort.
const (
	realTimeLimit core.Limit = "endless loop: one task took over %v of real time"
	heapLimit     core.Limit = "out of memory: the page's document and queues use over %v MiB"
)

const (
	watchInterval = 50 * time.Millisecond
	// patience is how long a page gets to stop. Some of the engine's built-ins never look whether they should.
	patience = time.Second
)

// A watchdog stops a page that the engine's own limits miss, and keeps the output flowing.
type watchdog struct {
	tasks   atomic.Uint64
	running atomic.Pointer[trace.Site] // the script or callback that started last
}

func (w *watchdog) read(e trace.Event) {
	if e.Kind == trace.TaskStart {
		w.tasks.Add(1)
	} else if e.Kind == trace.Callback || e.Kind == trace.Microtask && e.Site != nil {
		w.running.Store(e.Site)
	}
}

// watch returns the context for the page, and a function to call when the page is done.
func (w *watchdog) watch(parent context.Context, s *session) (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancelCause(parent)
	finished := make(chan struct{})
	go func() {
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		var tasks uint64
		var stalled, stopping time.Duration
		for {
			select {
			case <-finished:
				return
			case <-ticker.C:
			}
			if stalled += watchInterval; w.tasks.Load() != tasks {
				tasks, stalled = w.tasks.Load(), 0
			}
			metrics.Read(heap)
			switch err := s.flush(); {
			case ctx.Err() != nil:
				if stopping += watchInterval; stopping > patience {
					s.abandon(context.Cause(ctx))
				}
			case err != nil:
				cancel(err)
			case stalled > s.realTime:
				cancel(&core.LimitError{Limit: realTimeLimit, Value: s.realTime, Site: w.running.Load()})
			case heap[0].Value.Uint64() > uint64(s.options.Limits.Memory)*uint64(max(s.atOnce, 1)):
				cancel(&core.LimitError{Limit: heapLimit, Value: s.memoryMiB, Site: w.running.Load()})
			}
		}
	}()
	return ctx, func() {
		close(finished)
		cancel(nil)
	}
}

// abandon ends the process, since nothing else can end the page.
func (s *session) abandon(reason error) {
	s.noteStop(reason)
	_ = s.flush()
	os.Exit(int(ending{stopped: reason}.code()))
}
