package nodeloop

import (
	"slices"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// view lists the work that waits, for an inspector.
func (l *Loop) view() []eventloop.Queue {
	ticks := eventloop.Queue{Kind: eventloop.Ticks}
	for i := range l.ticks.Len() {
		ticks.Work = append(ticks.Work, l.ticks.At(i).waiting(""))
	}
	timers := eventloop.Queue{Kind: eventloop.Timers}
	for _, t := range l.waitingTimers() {
		timers.Work = append(timers.Work, t.waiting(Timers))
	}
	pool := eventloop.Queue{Kind: eventloop.InParallel}
	for _, r := range l.requests {
		work := r.waiting(Poll)
		work.Due = r.done
		pool.Work = append(pool.Work, work)
	}
	var immediates []callback
	for _, i := range slices.Concat(l.checking, l.queued) {
		if !i.done {
			immediates = append(immediates, i.callback)
		}
	}
	poll := l.queueOf(Poll, slices.Concat(l.ready, l.readySockets()))
	for _, box := range l.inboxes {
		for i := range box.tasks.Len() {
			t := box.tasks.At(i)
			poll.Work = append(poll.Work, eventloop.Waiting{ID: t.ID(), Name: t.Name, Site: t.Site})
		}
	}
	closing := slices.Clone(l.closing)
	slices.Reverse(closing)
	return []eventloop.Queue{
		ticks, timers, pool,
		l.queueOf(Pending, l.pending), poll, l.queueOf(Check, immediates), l.queueOf(Close, closing),
	}
}

// queueOf returns the callbacks that wait for a phase, behind those that it has already taken.
func (l *Loop) queueOf(phase Phase, callbacks []callback) eventloop.Queue {
	if phase == l.batch.phase {
		callbacks = slices.Concat(l.batch.rest, callbacks)
	}
	queue := eventloop.Queue{Kind: eventloop.Tasks, Name: string(phase)}
	for _, c := range callbacks {
		queue.Work = append(queue.Work, c.waiting(phase))
	}
	return queue
}

func (c *callback) waiting(phase Phase) eventloop.Waiting {
	w := eventloop.Waiting{ID: c.origin, Name: c.name, Source: string(phase), Site: c.site, Origin: c.origin}
	if c.timer != nil {
		w.IsTimer = true
		w.Asked = c.timer.asked
		w.Delay = c.timer.delay
		w.Due = c.since
	}
	return w
}
