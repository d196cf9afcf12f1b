package replay

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A simulation lets an agent decide when each job runs.
type simulation struct {
	*player
	agent *agent.Agent
	frames

	inputs    []*job // those that have arrived
	timers    map[*link]int
	debounced map[*debounce]int
	queues    map[tasksources.Priority]*tasksources.Queue
	dropped   []*job // that are taken away, but for what does not depend on them
}

func (w *Workload) simulate(q Question, reader trace.Reader) {
	s := &simulation{
		player:    w.newPlayer(q, reader),
		timers:    map[*link]int{},
		debounced: map[*debounce]int{},
		queues:    map[tasksources.Priority]*tasksources.Queue{},
	}
	s.agent = agent.New(agent.Options{
		Profile: q.profile(), FrameInterval: w.FrameInterval(q), Display: q.Display, Trace: s.read,
	})
	s.loop = s.agent.Loop
	s.player.follow = s.follow
	s.watchFrames()
	s.removeLoaded()
	for _, t := range w.tasks {
		for _, j := range t.jobs {
			if t.source == tasksources.UserInteraction {
				s.at(j.arrival, func() { s.arrive(j) })
			}
		}
		for _, e := range t.inside {
			if isMark(e) {
				s.at(e.Start, func() { s.tell(e) })
			}
		}
	}
	for _, l := range w.roots {
		s.follow(l, false)
	}
	if q.Prepare != nil {
		q.Prepare(s.agent)
	}
	_ = s.agent.Run() // nothing stops it
}

// removeLoaded also takes away the scripts that those which are taken away have loaded.
func (s *simulation) removeLoaded() {
	for _, t := range s.tasks {
		for _, e := range t.inside {
			if e.Name == "ResourceSendRequest" && len(s.question.Without) > 0 && s.removesAt(e.Start, e) {
				s.removed[e.Label] = true
			}
		}
	}
}

func (s *simulation) at(when time.Duration, ring func()) {
	if when <= s.loop.Now() {
		ring()
	} else {
		s.loop.SetAlarm(&eventloop.Alarm{Name: "replay", Ring: ring}, when)
	}
}

// arrive queues an input. BROWSERS: one task handles all the input that has arrived by its start.
func (s *simulation) arrive(j *job) {
	s.inputs = append(s.inputs, j)
	if len(s.inputs) > 1 {
		return
	}
	s.agent.QueueTask(tasksources.UserInteraction, j.task.name, func() {
		s.loop.RingAlarms()
		arrived := s.inputs
		s.inputs = nil
		for _, j := range arrived {
			s.markBefore(j)
			s.run(s.start(j))
			s.agent.NoteDiscreteInput()
		}
	})
}

// run plays a job. If it yields, the rest of it goes to the back of the queue, and it has a frame then too.
func (s *simulation) run(c *cursor) {
	done := s.play(c)
	if (c.dirties || c.renders != nil) && (done || !c.hasYielded) {
		s.needFrame(c.renders, c.isRepeat || c.hasYielded)
	}
	c.hasYielded = !done
	if !done {
		s.agent.QueueTask(tasksources.PostedTask, "the rest of "+c.task.name, func() { s.run(c) })
	}
}

// follow sets a link going.
func (s *simulation) follow(l *link, isRemoved bool) {
	if isRemoved && !l.isInferred {
		s.drop(l.jobs)
		return
	}
	switch l.kind {
	case queued:
		s.queue(l)
	case timer:
		s.setTimeout(l)
	case interval:
		s.at(l.notBefore, func() { s.setInterval(l) })
	case clearTimer:
		s.clear(l.timer)
	case idle:
		s.agent.Window.RequestIdleCallback(func(tasksources.IdleDeadline) { s.run(s.start(l.jobs[0])) }, l.delay)
	case animationFrame:
		s.at(l.notBefore, func() { s.animate(l) })
	case bareFrame:
		s.at(max(s.loop.Now()+l.delay, l.notBefore), func() { s.needFrame(l.jobs, false) })
	}
}

// drop takes jobs away with what they queued. What only happened to come after them still runs.
func (s *simulation) drop(jobs []*job) {
	isFirst := len(s.dropped) == 0
	s.dropped = append(s.dropped, jobs...)
	for i := 0; isFirst && i < len(s.dropped); i++ {
		j := s.dropped[i]
		for _, c := range j.cues {
			if c.link != nil {
				s.follow(c.link, true)
			}
		}
		s.dropped = append(s.dropped, j.renders...)
	}
	if isFirst {
		s.dropped = s.dropped[:0]
	}
}

// priorities are those of scheduler.postTask. A continuation of each has the next higher.
var priorities = map[string]tasksources.Priority{"user-blocking": tasksources.High, "background": tasksources.Low}

func (s *simulation) queue(l *link) {
	j := l.jobs[0]
	queue := s.agent.Tasks.Queue(j.task.source)
	if j.task.source == tasksources.PostedTask && l.request != nil {
		priority := priorities[l.request.Type]
		if l.request.Name == "ScheduleYieldContinuation" {
			priority++
		}
		if s.queues[priority] == nil {
			s.queues[priority] = s.agent.Tasks.NewQueue(tasksources.PostedTask)
			s.queues[priority].Priority = priority
		}
		queue = s.queues[priority]
	}
	task := tasksources.Task{Name: j.task.name, Run: func() { s.run(s.start(j)) }}
	if l.request != nil {
		task.Site = l.request.Site
	}
	if due := max(s.loop.Now()+l.delay, l.notBefore); due > s.loop.Now() {
		queue.PushAt(due, task)
	} else {
		queue.Push(task)
	}
}

func (s *simulation) setTimeout(l *link) {
	var c *cursor
	d := l.debounce
	isDebounced := d != nil && d.isCleared
	switch {
	case l.jobs != nil:
		c = s.start(l.jobs[0])
	case isDebounced && d.fired != nil:
		// This one was cleared in time, but now it may not be.
		c = s.start(d.fired)
		c.isRepeat = true
	default:
		return
	}
	id := s.agent.Timers.SetTimeout(func() { s.run(c) }, max(l.delay, l.notBefore-s.loop.Now()))
	s.timers[l] = id
	if isDebounced {
		s.agent.Timers.Clear(s.debounced[d])
		s.debounced[d] = id
	}
}

// setInterval runs the recorded rounds, as many as fit before the interval is cleared or the trace ends.
func (s *simulation) setInterval(l *link) {
	rounds := l.jobs
	if len(rounds) == 0 {
		return
	}
	s.timers[l] = s.agent.Timers.SetInterval(func() {
		next := rounds[0]
		rounds = rounds[1:]
		if len(rounds) == 0 || s.loop.Now()+l.delay > s.end {
			s.clear(l)
		}
		s.run(s.start(next))
	}, l.delay)
}

// clear stops an interval or a debounced timer. Any other that was cleared has no job, or has had its turn.
func (s *simulation) clear(l *link) {
	if l.kind == interval || l.jobs == nil {
		s.agent.Timers.Clear(s.timers[l])
	}
}
