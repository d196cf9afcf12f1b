package tasksources

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// view lists the queued tasks for an inspector, and then those that an alarm will queue.
func (s *Set) view() (queues []eventloop.Queue) {
	index := map[*Queue]int{}
	list := func(q *Queue, t *Task, at time.Duration) {
		if _, listed := index[q]; !listed {
			index[q] = len(queues)
			queue := eventloop.Queue{Kind: eventloop.Tasks, Name: q.source.String(), Priority: int(q.Priority)}
			queue.Held = s.Held != nil && s.Held(q)
			queues = append(queues, queue)
		}
		queue := &queues[index[q]]
		queue.Work = append(queue.Work, t.waiting(q, at))
	}
	for _, q := range s.busy {
		for i := range q.Len() {
			if t := q.tasks.At(i); !t.isCancelled() {
				list(q, t, t.queued)
			}
		}
	}
	timers := eventloop.Queue{Kind: eventloop.Timers}
	others := eventloop.Queue{Kind: eventloop.InParallel}
	for _, alarm := range s.loop.AlarmsBy(core.Forever, math.MaxInt) {
		switch c, ok := alarm.Payload.(*coming); {
		case !ok || c.task.isCancelled():
		case alarm.At() <= s.loop.Now() && (!alarm.Timer || !s.loop.TimersBetweenTasks):
			list(c.queue, c.task, alarm.At()) // it will ring before anything else is queued
		case c.queue.source == Timer:
			timers.Work = append(timers.Work, c.task.waiting(c.queue, alarm.At()))
		default:
			others.Work = append(others.Work, c.task.waiting(c.queue, alarm.At()))
		}
	}
	return append(queues, timers, others)
}

func (t *Task) waiting(q *Queue, due time.Duration) eventloop.Waiting {
	w := eventloop.Waiting{ID: t.id, Name: t.Name, Source: q.source.String(), Site: t.Site, Due: due}
	if t.timer != nil {
		w.IsTimer = true
		w.Asked = t.timer.asked
		w.Delay = t.timer.timeout
		w.Due = t.timer.due
	}
	return w
}

// view lists the idle callbacks for an inspector.
func (i *Idle) view() []eventloop.Queue {
	queue := eventloop.Queue{Kind: eventloop.IdleCallbacks}
	for n := range i.waiting.Len() {
		r := *i.waiting.At(n)
		if isQueued := i.queue.Len() > 0 && i.queue.First().id == r.task.id; !r.done && !isQueued {
			queue.Work = append(queue.Work, r.task.waiting(i.queue, 0))
		}
	}
	return []eventloop.Queue{queue}
}
