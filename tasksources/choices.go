package tasksources

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// A coming is a task that an alarm will queue. It is that alarm's Payload.
type coming struct {
	queue *Queue
	task  *Task
}

// An option is a task that could run next: one that is queued, or else one that its alarm has yet to queue.
type option struct {
	queue *Queue
	task  *Task
	at    time.Duration
	// holdUp only lets the task arrive, so that it is ahead of those that are queued later.
	holdUp bool
	// byHop says that it could not run if hops took their usual time. Such options are counted apart in a schedule.
	byHop  bool
	blocks bool
}

func (o option) candidate(now time.Duration) core.Candidate {
	c := core.Candidate{
		Label:  o.task.Name,
		Source: o.queue.source.String(),
		Site:   o.task.Site,
		Delay:  max(o.at-now, 0),
		Task:   o.task.id,
		Blocks: o.blocks,
	}
	if o.holdUp {
		c.Label = "the loop is held up until this is due: " + c.Label
		c.Source = core.HoldUp
	}
	if o.byHop && o.holdUp {
		c.Source = core.Wait
	} else if o.byHop {
		c.Source = core.Hop
	}
	return c
}

// choose lets the loop's chooser run some task other than the first of the preferred
// queue. It returns the task's queue and place, or nil if the selection must start again.
func (s *Set) choose(allowed []*Queue) (*Queue, int) {
	options := s.options(allowed)
	if len(options) == 1 {
		return allowed[0], 0
	}
	candidates := make([]core.Candidate, len(options))
	for i, o := range options {
		candidates[i] = o.candidate(s.loop.Now())
	}
	taken := options[s.loop.Choose(core.NextTask, candidates)]
	id := taken.task.id
	s.loop.SkipTo(taken.at)
	if taken.queue.source == IdleTask && taken.queue.Len() == 0 {
		taken.queue.Push(*taken.task)
	}
	s.loop.RingAlarms()
	for i := 0; i < taken.queue.Len() && !taken.holdUp; i++ {
		if taken.queue.tasks.At(i).id == id {
			return taken.queue, i
		}
	}
	return nil, 0
}

// options lists what could run next, the preferred task first.
func (s *Set) options(allowed []*Queue) []option {
	preferred := allowed[0]
	now := s.loop.Now()
	options := []option{{queue: preferred, task: preferred.First(), at: now}}
	// Nothing is passed over once it is as late as the bound allows.
	horizon := core.Forever
	for _, q := range s.ready {
		horizon = min(horizon, eventloop.Add(q.First().queued, s.loop.Jitter))
	}
	if horizon < now {
		return options
	}

	all := s.nearby(horizon)
	free := s.leavesOrderOpen(allowed, all)
	for i, o := range all {
		if o.task != options[0].task && s.mayRun(o, all[:i], all, allowed, latitude{free, true}) {
			o.byHop = !s.mayRun(o, all[:i], all, allowed, latitude{free, false})
			options = append(options, o)
		}
	}
	barred := len(options) < len(all) && !free
	// Where the order of arrival decides, so does a pause of the whole thread.
	worthWaitingFor := func(o option) bool {
		return o.at > now && o.queue.source != Rendering && (!free || o.queue.source == PostedTask)
	}
	if i := slices.IndexFunc(all, worthWaitingFor); i >= 0 {
		all[i].holdUp = true
		options = append(options, all[i])
	}
	// Some alarms, such as the end of an animation, queue a task only by way of another.
	for _, alarm := range s.loop.AlarmsBy(horizon, lookAhead) {
		if alarm.Payload == nil && alarm.At() > now {
			task := &Task{Name: alarm.Name, Site: alarm.Site}
			options = append(options, option{queue: preferred, task: task, at: alarm.At(), holdUp: true, byHop: true})
			break
		}
	}
	// If all that is ready might have been late, the loop might have been idle.
	mayBeIdle := func(l latitude) bool {
		return !slices.ContainsFunc(all, func(o option) bool { return o.at <= now && !l.mayBeLate(o) })
	}
	if task := s.spareTask(); task != nil && mayBeIdle(latitude{hops: true}) {
		options = append(options, option{queue: s.Queue(IdleTask), task: task, at: now, byHop: !mayBeIdle(latitude{})})
	} else if task != nil {
		barred = true
	}
	for i, o := range options {
		options[i].blocks = barred && !(latitude{hops: true}).mayBeLate(o)
	}
	return options
}

func (s *Set) spareTask() *Task {
	if s.spare == nil || s.Held != nil {
		return nil
	}
	return s.spare()
}

// lookAhead bounds how many tasks of one queue are considered, since a flood would make each turn slow.
const lookAhead = 16

// nearby returns the runnable tasks, and those that are due by the horizon, each queue's in order.
func (s *Set) nearby(horizon time.Duration) (all []option) {
	for _, q := range s.ready {
		for i := range min(q.Len(), lookAhead) {
			if t := q.tasks.At(i); !t.isCancelled() {
				all = append(all, option{queue: q, task: t, at: t.queued})
			}
		}
	}
	for _, alarm := range s.loop.AlarmsBy(horizon, lookAhead) {
		c, ok := alarm.Payload.(*coming)
		if ok && c.queue.Len() <= lookAhead && !c.task.isCancelled() && (s.Held == nil || !s.Held(c.queue)) {
			all = append(all, option{queue: c.queue, task: c.task, at: alarm.At()})
		}
	}
	return all
}

// leavesOrderOpen reports whether the policy allows any queue. With only one ready it has had no choice to make,
// so it is shown the turn as it would be if the next of the other tasks were ready too, in a queue of its own.
func (s *Set) leavesOrderOpen(allowed []*Queue, all []option) bool {
	if len(s.ready) > 1 {
		return len(allowed) == len(s.ready)
	}
	if len(all) < 2 {
		return false
	}
	return len(s.ask(s.ready[0], s.alone(all[1], all[1].task.order))) == 2
}

// alone returns a queue like an option's that has only its task, at some place in the order of queueing.
func (s *Set) alone(o option, order uint64) *Queue {
	q := s.NewQueue(o.queue.source)
	q.Priority = o.queue.Priority
	q.tasks.Push(*o.task)
	q.First().order = order
	return q
}

func (s *Set) ask(ready ...*Queue) []*Queue {
	return s.policy.Select(Turn{Number: s.loop.Turns(), Now: s.loop.Now(), Ready: ready})
}

// rank returns 1 if the policy puts o first even as the younger task, -1 if it puts it last even as the older, or 0.
func (s *Set) rank(o, other option) int {
	switch s.policy.(type) {
	case StrictPriority, Batches: // the one is quicker so, and the other cannot be asked about tasks out of their place
		return cmp.Compare(o.queue.Priority, other.queue.Priority)
	}
	wins := func(own, others uint64) bool {
		q := s.alone(o, own)
		return s.ask(q, s.alone(other, others))[0] == q
	}
	switch {
	case wins(2, 1):
		return 1
	case wins(1, 2):
		return 0
	}
	return -1
}

// A latitude says which orders are open.
type latitude struct {
	free bool // the policy allows any queue
	hops bool // a task that comes through another process may come late, or at once
}

func (s *Set) mayRun(o option, earlier, all []option, allowed []*Queue, l latitude) bool {
	blocks := func(e option) bool { return e.queue == o.queue && !l.mayPass(o.task, e.task) }
	if slices.ContainsFunc(earlier, blocks) {
		return false
	}
	now := s.loop.Now()
	if o.queue.source == PostedTask && o.at > now {
		return false // the scheduler's own order is not open
	}
	if l.free || o.queue.source == Rendering || o.at <= now && slices.Contains(allowed, o.queue) {
		return true // a frame's time and priority depend on what the loop cannot see
	}
	// Under a strict policy, each task that would have come first must have been late.
	return !slices.ContainsFunc(all, func(e option) bool {
		return e.queue != o.queue && e.at <= now && !l.mayBeLate(e) && s.isAhead(e, o, l)
	})
}

func (s *Set) isAhead(o, other option, l latitude) bool {
	switch rank := s.rank(o, other); {
	case rank != 0:
		return rank > 0
	case l.hops && other.isFromOutside() && other.at <= eventloop.Add(s.loop.Now(), atOnce):
		return false // browsers give such tasks priorities of their own
	case l.hops && other.task.timer != nil && !s.loop.TimersBetweenTasks && other.task.id < o.task.id:
		return false // the script may have been held up until it was due
	case o.at != other.at:
		return o.at < other.at
	}
	return o.task.order < other.task.order
}

// atOnce is how soon a task from outside must be due for a chooser to take it as having arrived.
const atOnce = 2 * time.Millisecond

func (o option) isFromOutside() bool {
	source := o.queue.source
	return o.task.Hop || o.task.awaited && source != Timer && source != PostedTask && source != UserInteraction
}

func (l latitude) mayBeLate(o option) bool {
	t := o.task
	return t.awaited || t.Unordered || l.hops && t.Hop || o.queue.source == Rendering || o.queue.source == IdleTask
}

// mayPass reports whether t can run before an earlier task of its own queue.
func (l latitude) mayPass(t, earlier *Task) bool {
	switch {
	case earlier.timer != nil && t.timer != nil:
		return t.timer.mayPass(earlier.timer)
	case earlier.Unordered:
		return true
	case earlier.Hop:
		return l.hops && (earlier.Name != t.Name || earlier.Lane != t.Lane)
	case t.Hop:
		return l.hops
	}
	return earlier.Lane != t.Lane && (l.free || earlier.awaited)
}
