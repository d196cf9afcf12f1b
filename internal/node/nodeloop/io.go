package nodeloop

import (
	"maps"
	"slices"
)

type io struct {
	pending, ready, closing []callback

	handles     map[*Handle]bool // those that keep the process alive
	handleCount int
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

func (l *Loop) runPending() {
	batch := l.pending
	l.pending = nil
	l.runBatch(Pending, batch)
}

// runPoll runs what was ready when it began. What that starts waits for the next turn.
func (l *Loop) runPoll() {
	l.readClock()
	l.RingAlarms()
	l.collectMessages()
	newPorts := l.Web.Tasks.NewLane()
	woken := len(l.inboxes) > 0
	ready := l.ready
	l.ready = nil
	sockets := l.pollSockets()
	l.batch = batch{Poll, ready}
	woken = l.runResults() || woken
	l.runBatch(Poll, ready)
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
