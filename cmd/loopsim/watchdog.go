package main

import (
	"context"
	"os"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/absence"
	"github.com/loopsim/loopsim/internal/cputime"
	"github.com/loopsim/loopsim/trace"
)

// The limits that only a look from outside can find. They depend on the machine, so they are the last resort.
const (
	processorTimeLimit core.Limit = "too slow to simulate: one task took over %v of this machine's processor time " +
		"(--max-real-time)"
	heapLimit core.Limit = "out of memory: the run, with its report, uses far over %v MiB"
)

const (
	watchInterval = 50 * time.Millisecond
	// patience is how long a run gets to stop. A running page takes under a second, but reading a file may block.
	patience = 5 * time.Second
	// heapMargin is how many times the memory limit the heap may be, so that the page's own limit comes first.
	heapMargin = 2
)

// processors is shared by the pages that run at the same time.
var processors = cputime.NewPool()

// A watchdog stops a page that the engine's own limits miss, and keeps the output flowing.
type watchdog struct {
	tasks   atomic.Uint64
	running atomic.Pointer[trace.Site] // the script or callback that started last
	// abandoned is set if the page was left in the middle of an operation, and so still takes a processor.
	abandoned bool
}

func (w *watchdog) read(e trace.Event) {
	switch e.Data.(type) {
	case trace.TaskStart:
		w.tasks.Add(1)
	case trace.Callback:
		w.running.Store(e.Site)
	case trace.Microtask:
		if e.Site != nil {
			w.running.Store(e.Site)
		}
	}
}

// watch returns the context for the page, and a function to call when the page is done.
func (w *watchdog) watch(parent context.Context, s *session) (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancelCause(absence.WithPulse(parent, func() { w.tasks.Add(1) }))
	finished := make(chan struct{})
	processors.Join()
	go w.patrol(ctx, cancel, s, finished)
	return ctx, func() {
		close(finished)
		cancel(nil)
		if !w.abandoned {
			processors.Leave()
		}
	}
}

func (w *watchdog) patrol(ctx context.Context, cancel context.CancelCauseFunc, s *session, finished <-chan struct{}) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	var task uint64
	var stopping time.Duration
	taskStart := processors.Share()
	for {
		select {
		case <-finished:
			return
		case <-ticker.C:
		}
		now := processors.Share()
		if latest := w.tasks.Load(); latest != task {
			task = latest
			taskStart = now
		}
		switch err := s.flush(); {
		case ctx.Err() != nil:
			stopping += watchInterval
			if stopping > patience {
				s.abandon(context.Cause(ctx))
			}
		case err != nil:
			cancel(err)
		case now-taskStart > s.realTime:
			cancel(&core.LimitError{Limit: processorTimeLimit, Value: s.realTime, Site: w.running.Load()})
		case liveHeap()/heapMargin/max(s.atOnce, 1) > s.options.Limits.Memory:
			cancel(&core.LimitError{Limit: heapLimit, Value: s.memoryMiB, Site: w.running.Load()})
		}
	}
}

func liveHeap() int {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	return int(heap[0].Value.Uint64())
}

// abandon ends the process, since nothing else can end the page.
func (s *session) abandon(reason error) {
	s.noteStop(reason)
	_ = s.flush()
	os.Exit(int(ending{stopped: reason}.code()))
}
