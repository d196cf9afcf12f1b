package nodeloop

import (
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// poolSize is libuv's default number of threads.
const poolSize = 4

type request struct {
	callback
	done   time.Duration
	misses int
}

type io struct {
	pending, ready, closing []callback

	requests    []*request
	threads     [poolSize]time.Duration // when each is next free
	handles     map[*Handle]bool        // those that keep the process alive
	handleCount int
}

// Submit gives the thread pool work that takes a time, and calls done in the first poll phase after it.
func (l *Loop) Submit(name string, takes time.Duration, done func()) {
	thread := &l.threads[slices.Index(l.threads[:], slices.Min(l.threads[:]))]
	*thread = eventloop.Add(max(*thread, l.Now()), takes)
	l.requests = append(l.requests, &request{callback: l.newCallback(name, done), done: *thread})
}

// Defer calls run in the next [Pending], [Poll] or [Close] phase, as a socket's events do.
func (l *Loop) Defer(phase Phase, name string, run func()) {
	queue := map[Phase]*[]callback{Pending: &l.pending, Poll: &l.ready, Close: &l.closing}[phase]
	*queue = append(*queue, l.newCallback(name, run))
}

// A Handle is something, such as a server, that keeps the process alive while it is referenced.
type Handle struct {
	callback
	loop  *Loop
	order int
}

// NewHandle returns a handle that is not referenced.
func (l *Loop) NewHandle(name string) *Handle {
	l.handleCount++
	return &Handle{l.newCallback(name, nil), l, l.handleCount}
}

// SetRef says whether the handle keeps the process alive.
func (h *Handle) SetRef(ref bool) {
	h.loop.handles[h] = true
	if !ref {
		delete(h.loop.handles, h)
	}
}

func (l *Loop) openHandles() (callbacks []callback) {
	for _, h := range slices.SortedFunc(maps.Keys(l.handles), func(a, b *Handle) int { return a.order - b.order }) {
		callbacks = append(callbacks, h.callback)
	}
	return callbacks
}

func (l *Loop) nextResult() time.Duration {
	next := core.Forever
	for _, r := range l.requests {
		next = min(next, r.done)
	}
	return next
}

func (l *Loop) runPending() {
	batch := l.pending
	l.pending = nil
	l.runBatch(Pending, batch)
}

// runPoll runs what was ready when it began. What that starts waits for the next turn.
func (l *Loop) runPoll() {
	var batch []callback
	l.readClock()
	slices.SortStableFunc(l.requests, func(a, b *request) int { return int(a.done - b.done) })
	l.requests = slices.DeleteFunc(slices.Clone(l.requests), func(r *request) bool {
		finished := r.done <= l.Now() && !l.mayMiss(r) || r.done > l.Now() && l.mayBeEarly(r)
		if finished {
			batch = append(batch, r.callback)
		}
		return finished
	})
	l.RingAlarms()
	l.collectMessages()
	newPorts := l.Web.Tasks.NewLane()
	woken := len(batch)+len(l.inboxes) > 0
	batch = append(batch, l.ready...)
	l.ready = nil
	sockets := l.pollSockets()
	l.runBatch(Poll, batch)
	l.runSockets(sockets)
	if woken {
		l.runPorts(newPorts)
	}
}

// runClosing calls back the handles that were closed, the last first.
func (l *Loop) runClosing() {
	batch := l.closing
	l.closing = nil
	l.timerClosing = false
	slices.Reverse(batch)
	l.runBatch(Close, batch)
}
