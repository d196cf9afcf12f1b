package nodeloop

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// libuv's default number of threads, and the most that it starts.
const (
	defaultPoolSize = 4
	maxPoolSize     = 1024
)

// maxMisses is how many poll phases one result may miss.
const maxMisses = 2

// A request is work that the pool has been given, until its callback runs.
type request struct {
	callback
	effect *Effect // nil once it has happened
	serial int
	takes  time.Duration
	done   time.Duration // when it ends, unless a chooser says otherwise
	misses int
}

func (r *request) endsBefore(other *request) bool {
	return r.done < other.done || r.done == other.done && r.serial < other.serial
}

// https://docs.libuv.org/en/v1.x/threadpool.html
type pool struct {
	threads    []time.Duration // when each is next free
	requests   []*request      // in the order of their submission
	unapplied  []*request      // those whose effect is yet to happen
	submitted  int
	passedOver []*request // those that a chooser could have taken in place of the latest result
}

// StartPool starts a number of threads, unless the pool has started already.
func (l *Loop) StartPool(size int) {
	if l.threads == nil {
		l.threads = make([]time.Duration, min(max(size, 1), maxPoolSize))
	}
}

// Submit gives the thread pool work that takes a time, and calls done in the first poll phase after it.
func (l *Loop) Submit(name string, takes time.Duration, done func()) {
	l.SubmitEffect(name, takes, nil, done)
}

// SubmitEffect is [Loop.Submit] for work that others can see before its callback runs.
func (l *Loop) SubmitEffect(name string, takes time.Duration, effect *Effect, done func()) {
	l.StartPool(defaultPoolSize)
	thread := &l.threads[slices.Index(l.threads, slices.Min(l.threads))]
	*thread = eventloop.Add(max(*thread, l.Now()), takes)
	l.submitted++
	r := &request{callback: l.newCallback(name, done), effect: effect, serial: l.submitted, takes: takes, done: *thread}
	l.requests = append(l.requests, r)
	if effect != nil {
		l.unapplied = append(l.unapplied, r)
	}
}

// onThreads returns the requests whose result can be the next. A thread posts one result before it takes more work.
func (l *Loop) onThreads() []*request { return l.requests[:min(len(l.requests), len(l.threads))] }

// firstResult returns the request that ends first of those up to a serial number, or nil.
func (l *Loop) firstResult(newest int) (first *request) {
	for _, r := range l.onThreads() {
		if r.serial <= newest && (first == nil || r.endsBefore(first)) {
			first = r
		}
	}
	return first
}

func (l *Loop) nextResult() time.Duration {
	if first := l.firstResult(l.submitted); first != nil {
		return first.done
	}
	return core.Forever
}

// without removes a request from near the front of a long queue, in a time that does not depend on the rest.
func without(queue []*request, r *request) []*request {
	i := slices.Index(queue, r)
	copy(queue[1:], queue[:i])
	queue[0] = nil
	return queue[1:]
}

// A harvest is the start of a poll phase. It takes the results that are there by then.
type harvest struct {
	time   time.Duration
	newest int
}

// runResults calls back the requests that are done, and reports whether there were any.
func (l *Loop) runResults() (woken bool) {
	if l.FirstRelease {
		return l.runResultsAsFirst()
	}
	h := harvest{l.Now(), l.submitted}
	for r := l.chooseResult(h); r != nil && l.Err() == nil; r = l.chooseResult(h) {
		if r.serial > h.newest || r.done > h.time {
			l.endCallback()
			l.SkipTo(r.done)
			l.readClock()
			h.time = l.Now()
		}
		if r.serial > h.newest {
			h.newest = l.submitted // in effect this is the next poll phase, with nothing in between
		}
		l.callBack(r)
		woken = true
	}
	return woken
}

func (l *Loop) callBack(r *request) {
	if r.effect != nil {
		l.apply(r, nil)
	}
	l.requests = without(l.requests, r)
	l.callAndDrain(Poll, r.callback)
}

// othersWait reports whether any callback would run between this poll phase and the next.
func (l *Loop) othersWait() bool {
	return l.mustNotSleep() || len(l.batch.rest)+len(l.queued) > 0 || min(l.nextTimer(), l.nextSocket()) <= l.Now()
}

// leeway is how far the ends of requests may be from where they are expected. It grows with their work, since that
// is only estimated.
func (l *Loop) leeway(requests ...*request) time.Duration {
	leeway := l.Jitter
	for _, r := range requests {
		leeway = eventloop.Add(leeway, r.takes/core.SpeedFactor)
	}
	return leeway
}

// chooseResult returns the next request to call back in this poll phase, or nil to end it.
//
// Where one phase ends and the next begins is offered only if something could run in between. So the schedules of
// work that has the loop to itself are just the orders of its callbacks.
func (l *Loop) chooseResult(h harvest) *request {
	l.passedOver = nil
	usual := l.firstResult(h.newest)
	switch {
	case usual == nil:
		return nil
	case usual.done > h.time:
		return l.mayBeEarly(usual, h)
	case l.Chooser == nil:
		return usual
	}
	candidates := []core.Candidate{{Label: usual.name + " is done by this poll phase", Site: usual.site}}
	results := []*request{usual}

	var wait time.Duration
	if !l.othersWait() {
		wait = max(min(l.nextTimer(), l.nextSocket(), l.NextAlarm())-l.Now(), 0)
		h.newest = l.submitted
	}
	if usual.misses < maxMisses && wait <= l.leeway(usual) {
		label := usual.name + " is not done by this poll phase"
		candidates = append(candidates, core.Candidate{Label: label, Site: usual.site, Delay: wait})
		results = append(results, nil)
	}
	for _, r := range l.onThreads() {
		if r != usual && l.canEnd(r, h) && r.done-usual.done <= l.leeway(r, usual) {
			label := r.name + " is done before an earlier " + usual.name
			candidates = append(candidates, core.Candidate{Label: label, Site: r.site, Delay: max(r.done-l.Now(), 0)})
			results = append(results, r)
		}
	}
	l.passedOver = results
	chosen := results[l.Choose(core.LateResult, candidates)]
	if chosen == nil {
		l.holdBack(l.Now() + wait)
	}
	return chosen
}

// canEnd reports whether a request can be part of a harvest. One that was held back is not brought forward again.
func (l *Loop) canEnd(r *request, h harvest) bool {
	return r.serial <= h.newest && (r.done <= l.Now() || r.misses == 0)
}

// holdBack keeps all results until after a time.
func (l *Loop) holdBack(until time.Duration) {
	for _, r := range l.onThreads() {
		if r.done <= until {
			r.misses++
			r.done = until + 1
		}
	}
}

// mayBeEarly offers to have a result ready for a poll phase that it would just miss.
func (l *Loop) mayBeEarly(first *request, h harvest) *request {
	if l.Chooser == nil || !l.othersWait() {
		return nil
	}
	candidates := []core.Candidate{{Label: first.name + " is not done by this poll phase", Site: first.site}}
	results := []*request{nil}
	for _, r := range l.onThreads() {
		if wait := max(r.done-l.Now(), 0); l.canEnd(r, h) && wait <= l.leeway(r) {
			label := r.name + " is already done by this poll phase"
			candidates = append(candidates, core.Candidate{Label: label, Site: r.site, Delay: wait})
			results = append(results, r)
		}
	}
	return results[l.Choose(core.LateResult, candidates)]
}
