package bindings

import (
	"github.com/loopsim/loopsim/internal/web/scheduler"
)

type (
	schedulerObject struct{}
	postedTasks     int
)

func (schedulerObject) interfaceName() string { return "Scheduler" }

func (r *Realm) scheduler() *scheduler.Scheduler {
	return stateOf(r, func() *scheduler.Scheduler { return scheduler.New(r.agent.Loop, r.agent.Tasks) })
}

func taskPriority(v value) scheduler.Priority {
	return enumeration(v, scheduler.UserVisible, scheduler.UserBlocking, scheduler.Background)
}

// https://wicg.github.io/scheduling-apis/
func init() {
	targetIs[*scheduler.TaskSignal]("TaskSignal")
	onGlobal(func(c class[global]) { c.singleton("scheduler", func() any { return schedulerObject{} }) })

	declare("Scheduler", everywhere, func(c class[schedulerObject]) {
		c.method("postTask", 0, func(_ schedulerObject, a call) any {
			return c.promising(func(p *promise) { c.postTask(p, a) })
		})
		c.method("yield", 0, func(schedulerObject, call) any {
			return c.promising(func(p *promise) { c.scheduler().Yield(func() { p.resolve(undefined) }, p.reject) })
		})
	})
	declare("TaskController : AbortController", everywhere, func(c class[abortController]) {
		c.constructor(0, func(a call) abortController {
			return abortController{c.scheduler().NewSignal(taskPriority(option(a.Arg(0), "priority")))}
		})
		c.action("setPriority", 1, func(controller abortController, a call) {
			s := as[*scheduler.TaskSignal](c.Realm, c.toJS(controller.signal), "TaskSignal")
			c.check(s.SetPriority(c.agent.Host(), taskPriority(a.Arg(0))))
		})
	})
	declare("TaskSignal : AbortSignal", everywhere, func(c class[*scheduler.TaskSignal]) {
		c.handlers("prioritychange")
		c.get("priority", func(s *scheduler.TaskSignal) any { return string(s.Priority()) })
		c.static("any", 1, func(a call) any {
			signals := c.signals(a.Arg(0))
			priority := option(a.Arg(1), "priority")
			source, follows := c.native(priority).(*scheduler.TaskSignal)
			if !follows {
				source = c.scheduler().NewSignal(taskPriority(priority))
			}
			s := c.scheduler().NewSignal(source.Priority())
			s.Follow(signals...)
			s.FollowPriority(source)
			return s
		})
	})
}

func (r *Realm) postTask(p *promise, a call) {
	function := r.callable(a.Arg(0))
	init := a.Arg(1)
	options := scheduler.Options{Delay: delay(option(init, "delay"))}
	priority := option(init, "priority")
	signal := option(init, "signal")
	options.Signal = r.optionalSignal(signal)
	options.Priority, _ = r.native(signal).(*scheduler.TaskSignal)
	if !priority.IsUndefined() {
		options.Priority = r.scheduler().Fixed(taskPriority(priority))
	}
	posted := stateOf(r, func() *postedTasks { return new(postedTasks) })
	*posted++
	callback := function.Ref()
	id := r.requested("scheduler.postTask", int(*posted))
	r.scheduler().PostTask(func() {
		f := callback.Value()
		callback.Release()
		r.answering(id).announce("scheduler.postTask", f)
		p.resolveWith(func() any { return f.Call(r.rt.Undefined()) })
	}, func(reason any) {
		callback.Release()
		p.reject(reason)
	}, options)
}
