package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/locks"
)

type (
	lockManager struct{}
	heldLock    struct{ *locks.Lock }
)

func (lockManager) InterfaceName() string { return "LockManager" }
func (heldLock) InterfaceName() string    { return "Lock" }

func (r *Realm) lockClient() *locks.Client {
	return stateOf(r, func() *locks.Client { return r.shelf().Locks.NewClient(r.global) })
}

// https://w3c.github.io/web-locks/#api
func declareLocks(s *webidl.Set) {
	extend(s, "Navigator WorkerNavigator", func(c class[navigator]) {
		c.Same("locks", func(navigator) any { return lockManager{} }, nil)
	})
	declare(s, "LockManager", func(c class[lockManager]) {
		c.Method("request", func(_ lockManager, a call) any {
			return c.r.Promising(func(p *webidl.Promise) { c.r.requestLock(p, a) })
		})
		c.Method("query", func(lockManager, call) any {
			return c.r.Promising(func(p *webidl.Promise) {
				c.r.Check(c.r.lockClient().Query(func(held, pending []locks.Info) {
					p.Resolve(dict{{"held", lockInfos(held)}, {"pending", lockInfos(pending)}})
				}))
			})
		})
	})
	declare(s, "Lock", func(c class[heldLock]) {
		c.Get("name", func(l heldLock) any { return l.Name })
		c.Get("mode", func(l heldLock) any { return string(l.Mode) })
	})
}

func lockInfos(infos []locks.Info) []any {
	return sequences.Map(infos, func(l locks.Info) any {
		return dict{{"clientId", l.ClientID}, {"mode", string(l.Mode)}, {"name", l.Name}}
	})
}

func (r *Realm) requestLock(released *webidl.Promise, a call) {
	client := r.lockClient()
	options := locks.Options{Mode: locks.Exclusive}
	if len(a.Args) > 2 {
		options = locks.Options{
			Mode:        locks.Mode(a.Arg(1).Get("mode").String()),
			IfAvailable: a.Arg(1).Get("ifAvailable").Bool(),
			Steal:       a.Arg(1).Get("steal").Bool(),
			Signal:      r.optionalSignal(a.Arg(1).Get("signal")),
		}
	}
	callback := a.Args[len(a.Args)-1].Ref()
	granted := func(l *locks.Lock) {
		r.holdLock(l, callback.Value(), released)
		callback.Release()
	}
	failed := func(reason any) {
		callback.Release()
		released.Reject(reason)
	}
	if err := client.Request(a.Arg(0).String(), options, granted, failed); err != nil {
		failed(err)
	}
}

// holdLock calls back with a lock, which may be nil, and holds that until what the callback returns has settled.
//
// https://w3c.github.io/web-locks/#waiting-promise
func (r *Realm) holdLock(l *locks.Lock, callback value, released *webidl.Promise) {
	var result *engine.Ref
	var threw bool
	r.loop.Call(func() {
		var lock any
		if l != nil {
			lock = heldLock{l}
		}
		r.announce("locks.request", callback)
		var thrown value
		thrown, threw = r.rt.Try(func() { result = callback.Call(r.rt.Undefined(), r.ToJS(lock)).Ref() })
		if threw {
			result = thrown.Ref()
		}
	})
	defer result.Release()
	settled := func(outcome value, rejected bool) {
		if l != nil {
			l.Release()
		}
		if rejected {
			released.Reject(outcome)
		} else {
			released.Resolve(outcome)
		}
	}
	switch {
	case result == nil: // the loop has been stopped
	case threw || l == nil:
		settled(result.Value(), threw)
	default:
		r.Guard(nil, func() { r.rt.Builtin("Promise").Invoke("resolve", result.Value()).Then(settled) })
	}
}
