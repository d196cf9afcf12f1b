package bindings

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A signal is an abort signal or a task signal.
type signal interface {
	dom.Target
	Signal() *dom.AbortSignal
}

type abortController struct{ signal signal }

func init() {
	targetIs[*dom.AbortSignal]("AbortSignal")

	// https://dom.spec.whatwg.org/#interface-abortcontroller
	declare("AbortController", everywhere, func(c class[abortController]) {
		c.constructor(0, func(call) abortController { return abortController{&dom.AbortSignal{}} })
		c.get("signal", func(a abortController) any { return a.signal })
		c.action("abort", 0, func(controller abortController, a call) { c.abort(controller.signal, a.Arg(0)) })
	})

	// https://dom.spec.whatwg.org/#interface-AbortSignal
	declare("AbortSignal : EventTarget", everywhere, func(c class[signal]) {
		c.handlers("abort")
		c.get("aborted", func(s signal) any { return s.Signal().Reason() != nil })
		c.get("reason", func(s signal) any {
			if reason := s.Signal().Reason(); reason != nil {
				return reason
			}
			return undefined
		})
		c.action("throwIfAborted", 0, func(s signal, _ call) {
			if reason := s.Signal().Reason(); reason != nil {
				c.rt.Throw(c.toJS(reason))
			}
		})
		c.static("abort", 0, func(a call) any {
			s := &dom.AbortSignal{}
			c.abort(s, a.Arg(0))
			return s
		})
		c.static("timeout", 1, func(a call) any {
			s := &dom.AbortSignal{}
			c.agent.Tasks.Queue(tasksources.Timer).PushAt(
				eventloop.Add(c.agent.Now(), delay(a.Arg(0))), tasksources.Task{
					Name: "AbortSignal.timeout", Run: func() {
						c.abort(s, c.errorValue(dom.Errorf("TimeoutError", "signal timed out")))
					},
				},
			)
			return s
		})
		c.static("any", 1, func(a call) any {
			s := &dom.AbortSignal{}
			s.Follow(c.signals(a.Arg(0))...)
			return s
		})
	})
}

func (r *Realm) abort(s signal, reason value) {
	if s.Signal().Reason() != nil {
		return
	}
	if reason.IsUndefined() {
		reason = r.errorValue(dom.Errorf("AbortError", "signal is aborted without reason"))
	}
	s.Signal().Abort(r.agent.Host(), r.wrapperOf(s).object.Keep(reason))
}

func (r *Realm) signals(v value) (signals []*dom.AbortSignal) {
	v.Each(func(s value) { signals = append(signals, as[signal](r, s, "AbortSignal").Signal()) })
	return signals
}

func (r *Realm) optionalSignal(v value) *dom.AbortSignal {
	if v.IsUndefined() {
		return nil
	}
	return as[signal](r, v, "AbortSignal").Signal()
}
