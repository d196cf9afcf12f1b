package bindings

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/trace"
)

// callable returns v, which must be a function.
func (r *Realm) callable(v value) value {
	if !v.IsFunction() {
		r.rt.ThrowTypeError("the callback is not a function")
	}
	return v
}

// guard runs script from inside one of the loop's callbacks, and makes its exception that callback's.
func (r *Realm) guard(entry *trace.Site, script func()) {
	if thrown, threw := r.rt.Try(script); threw && r.agent.Err() == nil {
		r.agent.Throw(r.exception(thrown, entry))
	}
}

// invoke calls a function from inside one of the loop's callbacks. The name says in the trace why.
//
// https://webidl.spec.whatwg.org/#invoke-a-callback-function
func (r *Realm) invoke(name string, function *engine.Ref, this any, args ...any) {
	f := function.Value()
	r.guard(r.announce(name, f), func() { f.Call(r.toJS(this), mapped(args, r.toJS)...) })
}

// invokeOnce is invoke for a function that is not needed again.
func (r *Realm) invokeOnce(name string, function *engine.Ref, args ...any) {
	r.invoke(name, function, undefined, args...)
	function.Release()
}

// announce tells the trace that a function is about to be called, and returns where it is defined.
func (r *Realm) announce(name string, function value) *trace.Site {
	site := function.Site()
	r.enter(name, site)
	return site
}

// A promise is one that a binding settles later.
type promise struct {
	r                  *Realm
	resolver, rejecter *engine.Ref
}

// promising returns a promise for start to settle. If start throws, that rejects it.
func (r *Realm) promising(start func(*promise)) value {
	v, resolve, reject := r.rt.NewPromise()
	p := &promise{r, resolve.Ref(), reject.Ref()}
	if thrown, threw := r.rt.Try(func() { start(p) }); threw {
		p.reject(thrown)
	}
	return v
}

func (p *promise) resolve(result any) { p.settle(p.resolver, result) }
func (p *promise) reject(reason any)  { p.settle(p.rejecter, reason) }

// resolveWith resolves the promise with what compute returns, or rejects it with what that throws.
func (p *promise) resolveWith(compute func() any) {
	if thrown, threw := p.r.rt.Try(func() { p.resolve(compute()) }); threw {
		p.reject(thrown)
	}
}

// settle does nothing the second time.
func (p *promise) settle(with *engine.Ref, result any) {
	p.r.rt.Try(func() {
		if f := with.Value(); f.IsFunction() {
			p.resolver.Release()
			p.rejecter.Release()
			f.Call(p.r.rt.Undefined(), p.r.toJS(result))
		}
	})
}
