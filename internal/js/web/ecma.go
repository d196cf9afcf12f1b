package web

import (
	"cmp"
	"errors"
	"math"
	"math/bits"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// ecmaRealm is the realm as the model's rules see it.
type ecmaRealm struct{ r *Realm }

func (r *Realm) ecma() ecmaRealm { return ecmaRealm{r} }

// toJS converts an [ecma.Value], of which nil is undefined.
func (e ecmaRealm) toJS(v ecma.Value) value {
	if v == nil {
		return e.r.rt.Undefined()
	}
	return e.r.ToJS(v)
}

// convert converts the types of package ecma.
func (e ecmaRealm) convert(x any) (v value, ok bool) {
	switch x := x.(type) {
	case promise:
		return x.self, true
	case ecma.Result: // BROWSERS: the language has these in the other order
		return e.r.ToJS(dict{{"done", x.Done}, {"value", e.toJS(x.Value)}}), true
	case ecma.View:
		return e.viewValue(x), true
	case ecma.Thrown:
		return e.toJS(x.Value), true
	case ecma.RangeError:
		return e.r.rt.NewError("RangeError", x.Error()), true
	case ecma.Holder:
		return e.r.show(x, func(r *Realm) value { return r.Interface(interfaceOfHolder(x)).Prototype }).Value(), true
	}
	return value{}, false
}

// Realize implements [ecma.Realm].
func (e ecmaRealm) Realize(v ecma.Value) ecma.Value { return e.toJS(v) }

// attempt returns what f gives, or what it throws as an error.
func (e ecmaRealm) attempt(f func() value) (ecma.Value, error) {
	var result *engine.Ref
	if thrown, threw := e.r.rt.Try(func() { result = f().Pin() }); threw {
		return nil, ecma.Thrown{Value: thrown}
	}
	defer result.Release()
	return result.Value(), nil
}

// Clone implements [ecma.Realm].
func (e ecmaRealm) Clone(v ecma.Value) (ecma.Value, error) {
	return e.attempt(func() value { return e.r.clone(e.toJS(v)) })
}

// String implements [ecma.Realm].
func (e ecmaRealm) String(v ecma.Value) (text string, err error) {
	_, err = e.attempt(func() value {
		text = e.toJS(v).String()
		return e.r.rt.Undefined()
	})
	return text, err
}

// Work implements [ecma.Realm].
func (e ecmaRealm) Work(kind cost.Kind, n int) { e.r.loop.Work(kind, n) }

// Run implements [ecma.Realm].
func (e ecmaRealm) Run(steps func()) { e.r.loop.Call(func() { e.r.Guard(nil, steps) }) }

// QueueMicrotask implements [ecma.Realm].
func (e ecmaRealm) QueueMicrotask(name string, owner ecma.Holder, steps func()) {
	kept := e.Keep(nil, owner)
	e.r.loop.Enqueue(eventloop.Microtask{Name: name, Run: func() {
		e.r.Guard(nil, func() {
			kept.Release()
			if !e.r.global.Discarded() {
				e.Work(cost.PromiseStep, 1)
				steps()
			}
		})
	}})
}

// A counterpart is the engine's object for an [ecma.Holder]. It gets its prototype when a script is first shown it.
type counterpart struct {
	*engine.Object
	shown bool
}

func counterpartOf(h ecma.Holder) *counterpart { return h.Base().Wrapper.(*counterpart) }

// Adopt implements [ecma.Realm].
func (e ecmaRealm) Adopt(h ecma.Holder) {
	e.Work(cost.Wrapper, 1)
	*h.Base() = ecma.Object{Realm: e, Wrapper: &counterpart{Object: e.r.rt.NewObject(e.r.rt.Null(), h)}}
	e.r.kept.tempted = true
}

// show returns the object for a holder. prototype is called the first time, with the holder's realm.
func (r *Realm) show(h ecma.Holder, prototype func(*Realm) value) *engine.Object {
	if h.Base().Wrapper == nil {
		r.ecma().Adopt(h)
	}
	c := counterpartOf(h)
	if !c.shown {
		c.shown = true
		c.Value().SetPrototype(prototype(h.Base().Realm.(ecmaRealm).r))
	}
	return c.Object
}

// Keep implements [ecma.Realm].
func (e ecmaRealm) Keep(owner any, v ecma.Value) ecma.Ref {
	keep := value.Ref
	switch owner := owner.(type) {
	case ecma.Holder:
		keep = counterpartOf(owner).Keep
	case dom.Target:
		keep = e.r.wrapperOf(owner).object.Keep
	}
	switch v := v.(type) {
	case nil:
		return keptUndefined{}
	case promise:
		return keptPromise{v.r, keep(v.self), keep(v.resolve), keep(v.reject)}
	case ecma.Holder:
		return keptHolder{keptValue{keep(counterpartOf(v).Value())}, v}
	}
	return keptValue{keep(e.toJS(v))}
}

type (
	keptUndefined struct{}
	keptValue     struct{ ref *engine.Ref }
	keptHolder    struct {
		keptValue
		holder ecma.Holder
	}
	keptPromise struct {
		r                     *Realm
		self, resolve, reject *engine.Ref
	}
)

func (keptUndefined) Value() ecma.Value { return nil }
func (keptUndefined) Release()          {}

func (k keptValue) Value() ecma.Value { return k.ref.Value() }

// Release hands the value to the scope, since the steps that let it go may still be using it.
func (k keptValue) Release() {
	k.ref.Value()
	k.ref.Release()
}

func (k keptHolder) Value() ecma.Value {
	k.ref.Value() // so that it outlasts any script that the caller runs
	return k.holder
}

func (k keptPromise) Value() ecma.Value {
	return promise{k.r, k.self.Value(), k.resolve.Value(), k.reject.Value()}
}

func (k keptPromise) Release() {
	for _, ref := range []*engine.Ref{k.self, k.resolve, k.reject} {
		keptValue{ref}.Release()
	}
}

// A promise is an [ecma.Promise]. Its resolving functions are undefined unless the model made it.
type promise struct {
	r                     *Realm
	self, resolve, reject value
}

// NewPromise implements [ecma.Realm].
func (e ecmaRealm) NewPromise() ecma.Promise {
	e.Work(cost.PromiseStep, 1)
	p := promise{r: e.r}
	e.r.rt.Surely(func() { p.self, p.resolve, p.reject = e.r.rt.NewPromise() })
	return p
}

// Resolved implements [ecma.Realm].
func (e ecmaRealm) Resolved(v ecma.Value) ecma.Promise {
	if p, ok := v.(promise); ok {
		return p
	}
	result := e.toJS(v)
	if result.Kind() == engine.Promise {
		return e.promiseOf(result)
	}
	p := e.NewPromise()
	p.Resolve(result)
	return p
}

func (e ecmaRealm) promiseOf(v value) promise {
	return promise{e.r, v, e.r.rt.Undefined(), e.r.rt.Undefined()}
}

func (p promise) Resolve(v ecma.Value)     { p.settle(p.resolve, v) }
func (p promise) Reject(reason ecma.Value) { p.settle(p.reject, reason) }

func (p promise) settle(with value, v ecma.Value) {
	if with.IsObject() {
		p.r.rt.Surely(func() { with.Call(p.r.rt.Undefined(), p.r.ecma().toJS(v)) })
	}
}

func (p promise) Pending() bool {
	if !p.self.IsObject() { // its owner has been freed
		return false
	}
	state, _ := p.self.PromiseState()
	return state == engine.Pending
}

func (p promise) MarkHandled() {
	if p.self.IsObject() {
		p.self.MarkHandled()
	}
}

func (p promise) Then(owner ecma.Holder, fulfilled, rejected ecma.Reaction) ecma.Promise {
	e := p.r.ecma()
	e.Work(cost.PromiseStep, 1)
	held := p.r.rt.Undefined()
	if owner != nil {
		held = counterpartOf(owner).Value()
	}
	var derived value
	p.r.rt.Surely(func() { derived = p.self.React(held, e.reaction(fulfilled), e.reaction(rejected)) })
	return e.promiseOf(derived)
}

func (e ecmaRealm) reaction(steps ecma.Reaction) func(value) value {
	if steps == nil {
		return nil
	}
	return func(v value) value { return e.toJS(must(steps(v))(e.r)) }
}

// NewBuffer implements [ecma.Buffers].
func (e ecmaRealm) NewBuffer(size int) (ecma.Value, error) {
	if size > min(e.r.MemoryLimit, math.MaxInt32) {
		return nil, ecma.RangeError("Array buffer allocation failed")
	}
	e.Work(cost.AllocatedByte, size)
	return e.r.rt.NewBuffer(size), nil
}

// Bytes implements [ecma.Buffers].
func (e ecmaRealm) Bytes(buffer ecma.Value) (data []byte, attached bool) {
	v := e.toJS(buffer)
	if v.Kind() != engine.ArrayBuffer || v.Detached() {
		return nil, false
	}
	return v.Bytes(), true
}

// Transfer implements [ecma.Buffers].
func (e ecmaRealm) Transfer(buffer ecma.Value) (ecma.Value, error) {
	if _, attached := e.Bytes(buffer); !attached {
		return nil, errors.New("the buffer has been detached")
	}
	e.Work(cost.MovedBuffer, 1)
	return e.r.rt.Transfer(e.toJS(buffer)), nil
}

// ViewOf implements [ecma.Buffers]. A view that has lost its memory shows nothing.
func (e ecmaRealm) ViewOf(source ecma.Value) (view ecma.View, ok bool) {
	v := e.toJS(source)
	switch {
	case !v.IsBufferSource():
		return ecma.View{}, false
	case v.Kind() == engine.ArrayBuffer:
		data, _ := e.Bytes(v)
		return ecma.View{Buffer: v, Length: len(data), Type: ecma.ViewType{Name: "ArrayBuffer"}}, true
	}
	var shown engine.View
	view.Buffer, _ = e.attempt(func() (buffer value) {
		shown, buffer = v.View()
		return buffer
	})
	if view.Buffer != nil {
		view.Offset = shown.Offset
		view.Length = shown.Length
		view.Length = len(view.Bytes(e)) // the buffer may have shrunk
	}
	if name := v.BufferType(); name != "Uint8Array" {
		view.Type = ecma.ViewType{Name: name, Shift: bits.TrailingZeros(uint(shown.ElementSize()))}
	}
	return view, true
}

func (e ecmaRealm) viewValue(view ecma.View) (v value) {
	shown := engine.View{Type: cmp.Or(view.Type.Name, "Uint8Array"), Offset: view.Offset, Length: view.Length}
	e.r.rt.Surely(func() { v = e.r.rt.NewView(shown, e.toJS(view.Buffer)) })
	return v
}

func (r *Realm) viewOf(v value) ecma.View {
	view, _ := r.ecma().ViewOf(v)
	return view
}

// memoryOf returns the bytes of a buffer source, which are good until a script runs. Anything else has none.
func (r *Realm) memoryOf(v value) []byte { return r.viewOf(v).Bytes(r.ecma()) }

// Reserve implements [ecma.Buffers].
func (e ecmaRealm) Reserve(bytes int) { e.r.rt.Reserve(bytes) }
