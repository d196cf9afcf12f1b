package nodeloop

import (
	"container/heap"
	"container/list"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

const (
	millisecond = time.Millisecond
	// MaxDelay is the longest delay. A longer one becomes 1 ms, as one below 1 ms does.
	MaxDelay = (1<<31 - 1) * millisecond
)

// A Timer is a timeout or an interval.
type Timer struct {
	callback
	loop         *Loop
	asked        time.Duration
	delay, start time.Duration
	repeats, ref bool
	cleared      bool
	alone        bool // it has a list to itself

	list  *timerList // nil unless it is waiting
	place *list.Element
}

// A timerList holds the timers of one delay in the order that they started, which is the order that they are due.
type timerList struct {
	list.List
	delay, expiry time.Duration
	id, index     int
}

type timers struct {
	time         time.Duration // the loop's own clock, in whole milliseconds, which is read only at certain points
	lists        map[time.Duration]*timerList
	byExpiry     listHeap
	listCount    int
	refTimers    int
	timerClosing bool          // a list's libuv timer waits for the close phase, so the loop turns once more
	armed        time.Duration // when the one libuv timer behind all lists is due
}

// SetTimeout calls run once, after a delay.
func (l *Loop) SetTimeout(run func(), delay time.Duration) *Timer {
	return l.newTimer("setTimeout", run, delay, false)
}

// SetInterval calls run again and again, each time a delay after the last call began.
func (l *Loop) SetInterval(run func(), delay time.Duration) *Timer {
	return l.newTimer("setInterval", run, delay, true)
}

func (l *Loop) newTimer(name string, run func(), delay time.Duration, repeats bool) *Timer {
	asked := delay
	if delay < millisecond || delay > MaxDelay {
		delay = millisecond
	} else if !l.profile.HandlePerList {
		delay = delay.Truncate(millisecond)
	}
	t := &Timer{callback: l.newCallback(name, run), loop: l, asked: asked, delay: delay, repeats: repeats, ref: true}
	t.timer = t
	t.Refresh()
	return t
}

// Refresh starts the timer's wait again. It revives one that has fired, but not one that was cleared.
func (t *Timer) Refresh() {
	l := t.loop
	if !t.cleared {
		l.mayStallBefore(t)
		t.insert(l.readClock())
	}
}

// Clear cancels the timer.
func (t *Timer) Clear() {
	t.cleared = true
	if t.list != nil && t.list.Len() == 1 {
		t.loop.timerClosing = t.loop.profile.HandlePerList
	}
	t.leave()
}

// HasRef reports whether the timer keeps the process alive.
func (t *Timer) HasRef() bool { return t.ref }

// SetRef says whether the timer keeps the process alive.
func (t *Timer) SetRef(ref bool) {
	l := t.loop
	waiting := t.list != nil
	if waiting && ref != t.ref {
		l.refTimers += step(ref)
	}
	t.ref = ref
	if !ref && l.profile.HandlePerList && !t.alone {
		t.alone = true
		if waiting {
			t.leave()
			t.insert(t.start)
			l.reschedule(t.list, max(t.list.expiry, l.readClock()))
		}
	}
}

func (t *Timer) insert(start time.Duration) {
	l := t.loop
	if t.alone {
		t.leave()
	}
	t.unlink()
	t.start = start
	t.since = start + t.delay
	t.list = l.lists[t.delay]
	if t.list == nil || t.alone {
		t.list = &timerList{delay: t.delay}
		if !t.alone {
			l.lists[t.delay] = t.list
		}
		heap.Push(&l.byExpiry, t.list)
		l.reschedule(t.list, (start + t.delay).Truncate(millisecond))
		if t.list.expiry < l.armed {
			l.armed = l.time + t.delay
		}
	}
	t.place = t.list.PushBack(t)
	if t.ref {
		l.refTimers++
	}
}

// unlink takes the timer off its list, and leaves the list even if it is empty.
func (t *Timer) unlink() {
	if t.list != nil {
		t.list.Remove(t.place)
		if t.ref {
			t.loop.refTimers--
		}
		t.list = nil
	}
}

func (t *Timer) leave() {
	old := t.list
	t.unlink()
	if old != nil && old.Len() == 0 {
		t.loop.dropList(old)
	}
}

func (l *Loop) dropList(list *timerList) {
	if list.index >= 0 {
		heap.Remove(&l.byExpiry, list.index)
	}
	if l.lists[list.delay] == list {
		delete(l.lists, list.delay)
	}
}

func (l *Loop) reschedule(list *timerList, expiry time.Duration) {
	l.listCount++
	list.expiry = expiry
	list.id = l.listCount
	if list.index >= 0 {
		heap.Fix(&l.byExpiry, list.index)
	}
}

func (l *Loop) readClock() time.Duration {
	l.time = l.Now().Truncate(millisecond)
	return l.time
}

func (l *Loop) nextTimer() time.Duration {
	switch {
	case len(l.byExpiry) == 0:
		return core.Forever
	case l.profile.HandlePerList:
		return l.byExpiry[0].expiry
	}
	return l.armed
}

// runTimers is the timers phase. A whole list runs before the next, even if that has an earlier timer.
//
// https://github.com/nodejs/node/blob/main/lib/internal/timers.js
func (l *Loop) runTimers() {
	l.endCallback()
	l.mayStallUntilTimers()
	now := l.readClock()
	perList := l.profile.HandlePerList
	if l.nextTimer() > now {
		return
	}
	owed := false // whether a timer has returned since the last drain
	for len(l.byExpiry) > 0 && l.byExpiry[0].expiry <= now && l.Err() == nil {
		owed = l.runList(l.byExpiry[0], now, owed)
		if l.profile.DrainPerList {
			// Node 10 calls the list again if its drain throws.
			for again := true; again && l.Err() == nil; again = l.threw {
				l.threw = false
				l.drain()
			}
			owed = false
		}
		if perList {
			now = l.time
		}
	}
	l.armed = core.Forever
	if !l.profile.DrainPerList {
		l.drain()
	}
	if len(l.byExpiry) > 0 {
		l.armed = max(l.byExpiry[0].expiry, l.readClock()+millisecond)
	}
}

func (l *Loop) runList(list *timerList, now time.Duration, owed bool) bool {
	for list.Len() > 0 && l.Err() == nil {
		t := list.Front().Value.(*Timer)
		if due := t.start + t.delay; due > now {
			if l.profile.HandlePerList {
				now = l.readClock()
			}
			l.reschedule(list, max(due.Truncate(millisecond), now+millisecond))
			return owed
		}
		if owed && !l.profile.DrainPerList {
			l.drain()
			owed = false
		} else {
			owed = l.fire(t)
		}
	}
	l.dropList(list)
	l.timerClosing = l.profile.HandlePerList
	return owed
}

func (l *Loop) fire(t *Timer) (returned bool) {
	var start time.Duration
	t.unlink()
	if t.repeats {
		l.mayStallBefore(t)
		start = l.readClock()
	}
	returned = l.call(Timers, t.callback)
	if t.repeats && !t.cleared {
		if l.profile.HandlePerList {
			start = max(start, l.readClock()-t.delay+millisecond)
		}
		t.cause = l.Task()
		t.insert(start)
	}
	return returned
}

// waitingTimers returns all timers by when they are due.
func (l *Loop) waitingTimers() (all []*Timer) {
	for _, list := range l.byExpiry {
		for e := list.Front(); e != nil; e = e.Next() {
			all = append(all, e.Value.(*Timer))
		}
	}
	slices.SortStableFunc(all, func(a, b *Timer) int { return int(a.since - b.since) })
	return all
}

func (l *Loop) referencedTimers() (callbacks []callback) {
	for _, t := range l.waitingTimers() {
		if t.ref {
			callbacks = append(callbacks, t.callback)
		}
	}
	return callbacks
}

type listHeap []*timerList

func (h listHeap) Len() int { return len(h) }

func (h listHeap) Less(i, j int) bool {
	return h[i].expiry < h[j].expiry || h[i].expiry == h[j].expiry && h[i].id < h[j].id
}

func (h listHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *listHeap) Push(x any) {
	x.(*timerList).index = len(*h)
	*h = append(*h, x.(*timerList))
}

func (h *listHeap) Pop() any {
	last := (*h)[len(*h)-1]
	last.index = -1
	*h = (*h)[:len(*h)-1]
	return last
}
