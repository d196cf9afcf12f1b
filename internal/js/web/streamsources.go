package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// An underlying is a script's source, sink, transformer or strategy. Its object keeps the functions that it had when
// the stream was made, and the stream keeps that for as long as it may call them.
type underlying struct {
	r       *Realm
	name    string // for the trace
	members value  // good only while the stream is being made
	object  *engine.Object
	this    *engine.Ref
}

func (r *Realm) underlying(name string, this value) underlying {
	object := r.rt.NewObject(r.rt.Null(), nil)
	return underlying{r: r, name: name, object: object, this: object.Keep(this)}
}

// underlyingOf converts an object to a dictionary, and keeps it to call the members on.
func (r *Realm) underlyingOf(v value, dictionary string) underlying {
	u := r.underlying("stream", v)
	u.members = r.ToIDL(v, idl.Named(dictionary))
	return u
}

// A callback calls one of a script's functions.
type callback func(args ...ecma.Value) (ecma.Value, error)

// method returns nil for a member that is missing.
func (u underlying) method(name string) callback {
	if f := u.members.Get(name); !f.IsUndefined() {
		return u.function(name, f)
	}
	return nil
}

func (u underlying) function(name string, f value) callback {
	kept := u.object.Keep(f)
	label := u.name + " " + name
	e := u.r.ecma()
	return func(args ...ecma.Value) (ecma.Value, error) {
		return e.attempt(func() value {
			f := u.r.Callable(kept.Value())
			u.r.announce(label, f)
			return f.Call(u.this.Value(), sequences.Map(args, e.toJS)...)
		})
	}
}

// promise calls the function as one that returns a promise.
func (f callback) promise(r *Realm, args ...ecma.Value) ecma.Promise {
	result, err := f(args...)
	if err != nil {
		return ecma.Rejected(r.ecma(), err)
	}
	return r.ecma().Resolved(result)
}

// starting converts the start method, which is given a controller of type C.
func starting[C any](u underlying) func(C) (ecma.Value, error) {
	start := u.method("start")
	if start == nil {
		return nil
	}
	return func(controller C) (ecma.Value, error) { return start(controller) }
}

// algorithm converts a method that takes one argument and returns a promise.
func algorithm[T any](u underlying, name string) func(T) ecma.Promise {
	f := u.method(name)
	if f == nil {
		return nil
	}
	return func(argument T) ecma.Promise { return f.promise(u.r, argument) }
}

// refuse throws if a member that is kept for later standards is there.
func (u underlying) refuse(name string) {
	if !u.members.Get(name).IsUndefined() {
		u.r.Check(ecma.RangeError("Invalid " + name + " is specified"))
	}
}

// https://streams.spec.whatwg.org/#qs-abstract-ops
func (r *Realm) strategyOf(v value, defaultMark float64) streams.Strategy {
	strategy := streams.Strategy{HighWaterMark: defaultMark}
	if mark := v.Get("highWaterMark"); !mark.IsUndefined() {
		strategy.HighWaterMark = mark.Float()
	}
	if v.Get("size").IsUndefined() {
		return strategy
	}
	u := r.underlying("strategy", r.rt.Undefined())
	size := u.function("size", v.Get("size"))
	strategy.Owner = u.object.Value()
	strategy.Size = func(chunk ecma.Value) (number float64, err error) {
		_, err = r.ecma().attempt(func() value {
			number = r.ToJS(must(size(chunk))(r)).Float()
			return r.rt.Undefined()
		})
		return number, err
	}
	return strategy
}

// https://streams.spec.whatwg.org/#rs-constructor
func (r *Realm) newReadable(a call) *streams.Readable {
	u := r.underlyingOf(a.Arg(0), "UnderlyingSource")
	if u.members.Get("type").IsUndefined() {
		return must(streams.NewReadable(r.ecma(), sourceOf[*streams.Controller](u), r.strategyOf(a.Arg(1), 1)))(r)
	}
	var autoAllocate int
	if size := u.members.Get("autoAllocateChunkSize"); !size.IsUndefined() {
		autoAllocate = int(size.Float())
		if autoAllocate == 0 {
			r.rt.ThrowTypeError("autoAllocateChunkSize cannot be 0")
		}
	}
	source := sourceOf[*streams.ByteController](u)
	strategy := r.strategyOf(a.Arg(1), 0)
	if strategy.Size != nil {
		r.Check(ecma.RangeError("a byte stream cannot have a size function"))
	}
	return must(streams.NewByteStream(r.ecma(), source, strategy.HighWaterMark, autoAllocate))(r)
}

func sourceOf[C any](u underlying) streams.Source[C] {
	return streams.Source[C]{
		Cancel: algorithm[ecma.Value](u, "cancel"),
		Pull:   algorithm[C](u, "pull"),
		Start:  starting[C](u),
		Owner:  u.object.Value(),
	}
}

// https://streams.spec.whatwg.org/#ws-constructor
func (r *Realm) newWritable(a call) *streams.Writable {
	u := r.underlyingOf(a.Arg(0), "UnderlyingSink")
	var controller *streams.WritableController
	sink := streams.Sink{Abort: algorithm[ecma.Value](u, "abort"), Owner: u.object.Value()}
	if closing := u.method("close"); closing != nil {
		sink.Close = func(*streams.WritableController) ecma.Promise { return closing.promise(r) }
	}
	start := u.method("start")
	sink.Start = func(c *streams.WritableController) (ecma.Value, error) {
		controller = c
		c.OnAbort = func(reason ecma.Value) { r.abort(r.Native(r.signalOfSink(c)).(signal), r.ecma().toJS(reason)) }
		if start == nil {
			return nil, nil
		}
		return start(c)
	}
	u.refuse("type")
	if write := u.method("write"); write != nil {
		sink.Write = func(chunk ecma.Value) ecma.Promise { return write.promise(r, chunk, controller) }
	}
	return must(streams.NewWritable(r.ecma(), sink, r.strategyOf(a.Arg(1), 1)))(r)
}

// https://streams.spec.whatwg.org/#ts-constructor
func (r *Realm) newTransform(a call) *streams.Transform {
	u := r.underlyingOf(a.Arg(0), "Transformer")
	transformer := streams.Transformer{Owner: u.object.Value()}
	if r.process != nil { // BROWSERS: Chromium does not look for it
		transformer.Cancel = algorithm[ecma.Value](u, "cancel")
	}
	transformer.Flush = algorithm[*streams.TransformController](u, "flush")
	u.refuse("readableType")
	transformer.Start = starting[*streams.TransformController](u)
	if transform := u.method("transform"); transform != nil {
		transformer.Transform = func(chunk ecma.Value, c *streams.TransformController) ecma.Promise {
			return transform.promise(r, chunk, c)
		}
	}
	u.refuse("writableType")
	return must(streams.NewTransform(r.ecma(), transformer, r.strategyOf(a.Arg(1), 1), r.strategyOf(a.Arg(2), 0)))(r)
}
