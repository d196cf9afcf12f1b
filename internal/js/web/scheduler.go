package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/scheduler"
)

type (
	schedulerObject struct{}
	postedTasks     int
)

func (schedulerObject) InterfaceName() string { return "Scheduler" }

func (r *Realm) scheduler() *scheduler.Scheduler {
	return stateOf(r, func() *scheduler.Scheduler { return scheduler.New(r.global) })
}

var schedulingGlobals = []string{
	"requestIdleCallback", "cancelIdleCallback", "IdleDeadline",
	"scheduler", "Scheduler", "TaskController", "TaskSignal", "TaskPriorityChangeEvent",
}

// hiddenGlobals returns the names that the model has, and the profile's browser lacks. Looking for one is no gap.
func (r *Realm) hiddenGlobals() []string {
	if r.agent.Profile().Rules.NoSchedulingAPIs {
		return schedulingGlobals
	}
	return nil
}

func taskPriority(v value) scheduler.Priority { return scheduler.Priority(v.String()) }

// https://wicg.github.io/scheduling-apis/
func declareScheduler(s *webidl.Set) {
	onGlobal(s, func(c class[global]) { c.singleton("scheduler", func() any { return schedulerObject{} }) })

	declare(s, "Scheduler", func(c class[schedulerObject]) {
		c.Method("postTask", func(_ schedulerObject, a call) any {
			return c.r.Promising(func(p *webidl.Promise) { c.r.postTask(p, a) })
		})
		c.Method("yield", func(schedulerObject, call) any {
			return c.r.Promising(func(p *webidl.Promise) {
				c.r.scheduler().Yield(func() { p.Resolve(webidl.Undefined) }, p.Reject)
			})
		})
	})
	declare(s, "TaskController", func(c class[abortController]) {
		c.Constructor(func(a call) abortController {
			return abortController{c.r.scheduler().NewSignal(taskPriority(a.Arg(0).Get("priority")))}
		})
		c.Action("setPriority", func(controller abortController, a call) {
			s := webidl.As[*scheduler.TaskSignal](c.r, c.r.ToJS(controller.signal), "TaskSignal")
			c.r.Check(s.SetPriority(c.r.global.Host(), taskPriority(a.Arg(0))))
		})
	})
	declare(s, "TaskSignal", func(c class[*scheduler.TaskSignal]) {
		c.Get("priority", func(s *scheduler.TaskSignal) any { return string(s.Priority()) })
		c.Static("any", func(a call) any {
			signals := c.r.signals(a.Arg(0))
			priority := a.Arg(1).Get("priority")
			source, follows := c.r.Native(priority).(*scheduler.TaskSignal)
			if !follows {
				source = c.r.scheduler().NewSignal(taskPriority(priority))
			}
			s := c.r.scheduler().NewSignal(source.Priority())
			s.Follow(signals...)
			s.FollowPriority(source)
			return s
		})
	})
}

func (r *Realm) postTask(p *webidl.Promise, a call) {
	function := a.Arg(0)
	init := a.Arg(1)
	options := scheduler.Options{Delay: webidl.Delay(init.Get("delay"))}
	priority := init.Get("priority")
	signal := init.Get("signal")
	options.Signal = r.optionalSignal(signal)
	options.Priority, _ = r.Native(signal).(*scheduler.TaskSignal)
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
		p.ResolveWith(func() any { return f.Call(r.rt.Undefined()) })
	}, func(reason any) {
		callback.Release()
		p.Reject(reason)
	}, options)
}
