package nodeloop

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// lateData is the choice of whether data reaches a socket in time for a poll phase.
const lateData core.ChoiceKind = "socket"

// A Watcher is a socket as epoll sees it. Its callback runs in each poll phase that finds it ready.
//
// https://man7.org/linux/man-pages/man7/epoll.7.html
type Watcher struct {
	*Handle
	connection int // shared by the two ends of a connection, and 0 for a listener

	readiness Readiness
	listed    bool
	arming    bool
	misses    int
	heldUntil time.Duration
}

// Readiness is what a socket has for its callback.
type Readiness int

// The kinds of readiness.
const (
	NotReady Readiness = iota
	HasEvent           // such as a connection, an end, or room to write
	HasData
)

type sockets struct {
	// readyList is in the order in which sockets became ready. As in the kernel, one keeps its place until a poll phase
	// finds that it is no longer ready.
	readyList   []*Watcher
	toArm       []*Watcher
	sequels     []callback
	connections map[int]int // how many ends of each are open
}

// Watch returns the watcher of a listener, or of one end of a connection. It is neither ready nor referenced.
func (l *Loop) Watch(name string, connection int, run func()) *Watcher {
	w := &Watcher{Handle: l.NewHandle(name), connection: connection}
	w.callback = l.newCallback(name, run)
	if connection != 0 {
		if l.connections == nil {
			l.connections = map[int]int{}
		}
		l.connections[connection]++
	}
	return w
}

// SetReadiness says what the callback would find.
func (w *Watcher) SetReadiness(r Readiness) {
	w.readiness = r
	if r != NotReady && !w.listed && !w.arming {
		w.listed = true
		w.cause = w.loop.Task()
		w.since = w.loop.Now()
		w.loop.readyList = append(w.loop.readyList, w)
	}
}

// Arm notes that the socket waits for something new. libuv tells the kernel only just before it polls, so the socket
// comes after those that become ready until then.
func (w *Watcher) Arm() {
	if !w.arming {
		w.arming = true
		w.loop.toArm = append(w.loop.toArm, w)
	}
}

// Adopt makes the running callback the one that the socket's events follow from, as when a pool lends it out again.
func (w *Watcher) Adopt() { w.callback = w.loop.newCallback(w.name, w.run) }

// Close ends the watch. It must be called only once.
func (w *Watcher) Close() {
	l := w.loop
	w.readiness = NotReady
	w.SetRef(false)
	if l.connections[w.connection] > 1 {
		l.connections[w.connection]--
	} else {
		delete(l.connections, w.connection)
	}
}

// Sequel is for a watcher's callback. It makes a further call into script as soon as this one has drained, as libuv
// does for each read. The latest sequel runs first.
func (l *Loop) Sequel(name string, run func()) {
	l.sequels = append(l.sequels, l.newCallback(name, run))
}

// nextSocket returns when a poll phase would first find a socket ready.
func (l *Loop) nextSocket() time.Duration {
	next := core.Forever
	for _, list := range [][]*Watcher{l.readyList, l.toArm} {
		for _, w := range list {
			if w.readiness != NotReady {
				next = min(next, max(w.heldUntil, l.Now()))
			}
		}
	}
	return next
}

// pollSockets returns the sockets that this poll phase serves.
func (l *Loop) pollSockets() (found []*Watcher) {
	for _, w := range l.toArm {
		w.arming = false
		w.SetReadiness(w.readiness)
	}
	l.toArm = nil
	l.readyList = slices.DeleteFunc(l.readyList, func(w *Watcher) bool {
		w.listed = w.readiness != NotReady
		return !w.listed
	})
	for _, w := range l.readyList {
		if w.heldUntil <= l.Now() && !l.mayBeHeld(w) {
			w.misses = 0
			found = append(found, w)
		}
	}
	return found
}

func (l *Loop) runSockets(found []*Watcher) {
	for _, w := range found {
		if w.readiness == NotReady {
			continue
		}
		l.callAndDrain(Poll, w.callback)
		for len(l.sequels) > 0 {
			last := len(l.sequels) - 1
			sequel := l.sequels[last]
			l.sequels = l.sequels[:last]
			l.callAndDrain(Poll, sequel)
		}
		w.since = l.Now()
	}
}

// mayBeHeld offers to let data miss this poll phase, if the work of another connection could overtake it. On loopback
// it never would, but the clients in a test stand for ones that are far away.
func (l *Loop) mayBeHeld(w *Watcher) bool {
	if l.Chooser == nil || w.readiness != HasData || len(l.connections) < 2 || w.misses == maxMisses {
		return false
	}
	var delay time.Duration
	rival := func(other *Watcher) bool { return other.connection != w.connection && other.heldUntil <= l.Now() }
	if !slices.ContainsFunc(l.readyList, rival) && l.refImmediates == 0 {
		delay = max(min(l.nextTimer(), l.nextResult())-l.Now(), 0)
	}
	if delay > l.Jitter {
		return false
	}
	held := l.Choose(lateData, []core.Candidate{
		{Label: "the data for " + w.name + " is there by this poll phase", Site: w.site},
		{Label: "the data for " + w.name + " misses this poll phase", Site: w.site, Delay: delay},
	}) == 1
	if held {
		w.misses++
		w.heldUntil = l.Now() + delay + 1
	}
	return held
}

// readySockets lists the callbacks of the sockets that are ready, for an inspector.
func (l *Loop) readySockets() (callbacks []callback) {
	for _, w := range l.readyList {
		if w.readiness != NotReady {
			callbacks = append(callbacks, w.callback)
		}
	}
	return callbacks
}
