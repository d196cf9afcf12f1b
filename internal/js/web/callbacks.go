package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/trace"
)

// Guard runs script from inside one of the loop's callbacks, and makes its exception that callback's.
func (r *Realm) Guard(entry *trace.Site, script func()) (threw bool) {
	outer := r.loop.Document
	if r.window != nil {
		r.loop.Document = r.window.Label
	}
	thrown, threw := r.rt.Try(script)
	if threw && r.loop.Err() == nil {
		r.loop.Throw(r.exception(thrown, entry))
	}
	r.loop.Document = outer
	return threw
}

// callBack runs script, which calls function. Its exception is reported in the function's realm.
// BROWSERS: a function of a discarded window is not called.
func (rn *runtime) callBack(name string, function value, script func()) (threw bool) {
	r := rn.realmOf(function.Realm())
	if r != rn.first && r.global.Discarded() {
		return false
	}
	site := function.Site()
	return r.Guard(site, func() {
		r.Enter(name, site)
		script()
	})
}

// Invoke calls a function from inside one of the loop's callbacks. The name says in the trace why.
//
// https://webidl.spec.whatwg.org/#invoke-a-callback-function
func (r *Realm) Invoke(name string, function *engine.Ref, this any, args ...any) {
	f := function.Value()
	r.callBack(name, f, func() { f.Call(r.ToJS(this), sequences.Map(args, r.ToJS)...) })
}

// invokeOnce is invoke for a function that is not needed again.
func (r *Realm) invokeOnce(name string, function *engine.Ref, args ...any) {
	r.Invoke(name, function, webidl.Undefined, args...)
	function.Release()
}

// announce tells the trace that a function is about to be called, and returns where it is defined.
func (r *Realm) announce(name string, function value) *trace.Site {
	site := function.Site()
	r.Enter(name, site)
	return site
}
