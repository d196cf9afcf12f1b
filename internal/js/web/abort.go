package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/abort"
)

// A signal is an abort signal or a task signal.
type signal interface {
	dom.Target
	Abortable() *abort.Signal
}

type abortController struct{ signal signal }

func (a abortController) Reaches(visit func(dom.Target)) { visit(a.signal) }

func declareAbort(s *webidl.Set) {
	// https://dom.spec.whatwg.org/#interface-abortcontroller
	declare(s, "AbortController", func(c class[abortController]) {
		c.Constructor(func(call) abortController { return abortController{&abort.Signal{}} })
		c.Get("signal", func(a abortController) any { return a.signal })
		c.Action("abort", func(controller abortController, a call) { c.r.abort(controller.signal, a.Arg(0)) })
	})

	// https://dom.spec.whatwg.org/#interface-AbortSignal
	declare(s, "AbortSignal", func(c class[signal]) {
		c.Get("aborted", func(s signal) any { return s.Abortable().Reason() != nil })
		c.Get("reason", func(s signal) any {
			if reason := s.Abortable().Reason(); reason != nil {
				return reason
			}
			return webidl.Undefined
		})
		c.Action("throwIfAborted", func(s signal, _ call) {
			if reason := s.Abortable().Reason(); reason != nil {
				c.r.rt.Throw(c.r.ToJS(reason))
			}
		})
		c.Static("abort", func(a call) any {
			s := &abort.Signal{}
			c.r.abort(s, a.Arg(0))
			return s
		})
		c.Static("timeout", func(a call) any {
			return abort.Timeout(c.r.global, webidl.Delay(a.Arg(0)), func(s *abort.Signal) any {
				const inNode = "The operation was aborted due to timeout"
				reason := c.r.abortReason("TimeoutError", "signal timed out", inNode)
				return c.r.wrapperOf(s).object.Keep(reason)
			})
		})
		c.Static("any", func(a call) any {
			s := &abort.Signal{}
			s.Follow(c.r.signals(a.Arg(0))...)
			return s
		})
	})
}

func (r *Realm) abort(s signal, reason value) {
	if s.Abortable().Reason() != nil {
		return
	}
	if reason.IsUndefined() {
		reason = r.abortReason("AbortError", "signal is aborted without reason", "This operation was aborted")
	}
	s.Abortable().Abort(r.global.Host(), r.wrapperOf(s).object.Keep(reason))
}

func (r *Realm) abortReason(name, inBrowsers, inNode string) value {
	if r.process != nil {
		return r.errorValue(dom.Errorf(name, "%s", inNode))
	}
	return r.errorValue(dom.Errorf(name, "%s", inBrowsers))
}

func (r *Realm) signals(v value) (signals []*abort.Signal) {
	v.Each(func(s value) { signals = append(signals, webidl.As[signal](r, s, "AbortSignal").Abortable()) })
	return signals
}

func (r *Realm) optionalSignal(v value) *abort.Signal {
	if v.IsUndefined() {
		return nil
	}
	return webidl.As[signal](r, v, "AbortSignal").Abortable()
}
