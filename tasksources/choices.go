package tasksources

import (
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

	alarms := s.loop.AlarmsBy(horizon, lookAhead)
	all := s.nearby(alarms)
	free := s.leavesOrderOpen(allowed, all)
	for i, o := range all {
		if o.task != options[0].task && s.mayRun(o, all[:i], all, allowed, latitude{free, true}) {
			o.byHop = !s.mayRun(o, all[:i], all, allowed, latitude{free, false})
			options = append(options, o)
		}
	}
	barred := len(options) < len(all) && !free
	options = append(options, s.holdUps(preferred, all, alarms, free)...)
	if idle, waits := s.idleOption(all); idle.task != nil {
		options = append(options, idle)
	} else if waits {
		barred = true
	}
	for i, o := range options {
		options[i].blocks = barred && !(latitude{hops: true}).mayBeLate(o)
	}
	return options
}

// holdUps returns the pauses of the whole thread that could change an order.
func (s *Set) holdUps(preferred *Queue, all []option, alarms []*eventloop.Alarm, free bool) (pauses []option) {
	now := s.loop.Now()
	// Where the order of arrival decides, so does a pause until the next task has arrived.
	for _, o := range all {
		if o.at > now && o.queue.source != Rendering && (!free || o.queue.source == PostedTask) {
			o.holdUp = true
			pauses = append(pauses, o)
			break
		}
	}
	// Some alarms, such as the end of an animation, queue a task only by way of another.
	for _, alarm := range alarms {
		if alarm.Payload == nil && alarm.At() > now {
			task := &Task{Name: alarm.Name, Site: alarm.Site}
			return append(pauses, option{queue: preferred, task: task, at: alarm.At(), holdUp: true, byHop: true})
		}
	}
	return pauses
}

// idleOption reports whether an idle callback waits, and returns it if all that is ready might have been late.
func (s *Set) idleOption(all []option) (idle option, waits bool) {
	now := s.loop.Now()
	mayBeIdle := func(l latitude) bool {
		return !slices.ContainsFunc(all, func(o option) bool { return o.at <= now && !l.mayBeLate(o) })
	}
	task := s.spareTask()
	if task == nil || !mayBeIdle(latitude{hops: true}) {
		return option{}, task != nil
	}
	return option{queue: s.Queue(IdleTask), task: task, at: now, byHop: !mayBeIdle(latitude{})}, true
}

func (s *Set) spareTask() *Task {
	if s.spare == nil || s.Held != nil {
		return nil
	}
	return s.spare()
}

// lookAhead bounds how many tasks of one queue are considered, since a flood would make each turn slow.
const lookAhead = 16

// nearby returns the runnable tasks, and those that some alarms will queue, each queue's in order.
func (s *Set) nearby(alarms []*eventloop.Alarm) (all []option) {
	for _, q := range s.ready {
		for i := range min(q.Len(), lookAhead) {
			if t := q.tasks.At(i); !t.isCancelled() {
				all = append(all, option{queue: q, task: t, at: t.queued})
			}
		}
	}
	for _, alarm := range alarms {
		c, ok := alarm.Payload.(*coming)
		if ok && c.queue.Len() <= lookAhead && !c.task.isCancelled() && (s.Held == nil || !s.Held(c.queue)) {
			all = append(all, option{queue: c.queue, task: c.task, at: alarm.At()})
		}
	}
	return all
}
