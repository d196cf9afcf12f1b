package webidl

import "github.com/loopsim/loopsim/internal/js/engine"

// A Promise is one that a binding settles later.
type Promise struct {
	r                  *Realm
	resolver, rejecter *engine.Ref
}

// Promising returns a promise for start to settle. If start throws, that rejects it.
func (r *Realm) Promising(start func(*Promise)) engine.Value {
	v, resolve, reject := r.rt.NewPromise()
	p := r.PromiseOf(resolve, reject)
	if thrown, threw := r.rt.Try(func() { start(p) }); threw {
		p.Reject(thrown)
	}
	return v
}

// Resolve resolves the promise.
func (p *Promise) Resolve(result any) { p.settle(p.resolver, result) }

// Reject rejects the promise.
func (p *Promise) Reject(reason any) { p.settle(p.rejecter, reason) }

// ResolveWith resolves the promise with what compute returns, or rejects it with what that throws.
func (p *Promise) ResolveWith(compute func() any) {
	if thrown, threw := p.r.rt.Try(func() { p.Resolve(compute()) }); threw {
		p.Reject(thrown)
	}
}

// settle does nothing the second time.
func (p *Promise) settle(with *engine.Ref, result any) {
	p.r.rt.Try(func() {
		if f := with.Value(); f.IsFunction() {
			p.resolver.Release()
			p.rejecter.Release()
			f.Call(p.r.rt.Undefined(), p.r.ToJS(result))
		}
	})
}

// PromiseOf returns the promise that a pair of functions settle.
func (r *Realm) PromiseOf(resolve, reject engine.Value) *Promise {
	return &Promise{r, resolve.Ref(), reject.Ref()}
}
