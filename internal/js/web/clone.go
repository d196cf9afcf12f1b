package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/messaging"
)

// A serialized value belongs to no realm. It makes a copy of itself in the realm of the reader.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
type serialized func(*reader) value

// A parcel is a serialized value with the ports that were transferred with it.
type parcel struct {
	data    serialized
	ports   []*messaging.End
	objects int
	size    int // in bytes, roughly
}

type reader struct {
	*Realm
	objects []*value // those already made, by the number that the writer gave them
	ports   []*messaging.Port
}

type writer struct {
	*Realm
	seen  map[engine.ID]serialized
	ports []*messaging.Port
	depth int
}

// maxCloneDepth stands for the stack limit that a browser meets.
const maxCloneDepth = 10_000

func declareClone(s *webidl.Set) {
	onGlobal(s, func(c class[global]) {
		c.Method("structuredClone", 1, func(_ global, a call) any {
			clone, _ := c.unpack(
				c.pack(a.Arg(0), webidl.Sequence(webidl.Option(a.Arg(1), "transfer"), sequences.Itself)),
			)
			return clone
		})
	})
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
func (r *Realm) pack(v value, transfer []value) *parcel {
	w := &writer{Realm: r, seen: map[engine.ID]serialized{}}
	for i, item := range transfer {
		port, isPort := r.Native(item).(*messaging.Port)
		switch {
		case !item.IsObject():
			r.rt.ThrowTypeError("only an object can be transferred")
		case slices.ContainsFunc(transfer[:i], item.Is):
			r.throw("DataCloneError", "an object is in the transfer list twice")
		case isPort && !port.Detached():
			w.ports = append(w.ports, port)
		case item.Kind() != engine.ArrayBuffer || item.Detached():
			r.throw("DataCloneError", "only an ArrayBuffer or a MessagePort can be transferred, and only once")
		}
	}
	reserved := r.rt.Reserved()
	data := w.write(v)
	for _, item := range transfer {
		if item.Kind() == engine.ArrayBuffer {
			item.Detach()
		}
	}
	return &parcel{data, sequences.Map(w.ports, (*messaging.Port).Detach), len(w.seen), r.rt.Reserved() - reserved}
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structureddeserializewithtransfer
func (r *Realm) unpack(p *parcel) (value, []*messaging.Port) {
	rd := &reader{r, make([]*value, p.objects), sequences.Map(p.ports, func(e *messaging.End) *messaging.Port {
		return e.Attach(r.global)
	})}
	return p.data(rd), rd.ports
}

func constant(x any) serialized { return func(r *reader) value { return r.ToJS(x) } }

// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal
func (w *writer) write(v value) serialized {
	w.loop.Work(cost.ClonedValue, 1)
	w.rt.Reserve(reservedValue)
	switch v.Kind() {
	case engine.Undefined:
		return constant(webidl.Undefined)
	case engine.Null:
		return constant(nil)
	case engine.Boolean:
		return constant(v.Bool())
	case engine.Number:
		return constant(v.Float())
	case engine.String:
		return constant(v.String())
	case engine.BigInt:
		digits := v.String()
		return func(r *reader) value { return r.rt.Builtin("BigInt").Call(r.rt.Undefined(), r.rt.String(digits)) }
	default:
		return w.writeObject(v)
	}
}

// writeObject numbers each object, so that one that is met twice, or inside itself, is made once.
func (w *writer) writeObject(v value) serialized {
	if known := w.seen[v.ID()]; known != nil {
		return known
	}
	w.depth++
	if w.depth > maxCloneDepth {
		w.rt.Throw(w.rt.NewError("RangeError", "Maximum call stack size exceeded"))
	}
	var create serialized
	var fill func(*reader, value)
	number := len(w.seen)
	result := func(r *reader) value {
		if r.objects[number] == nil {
			r.objects[number] = new(create(r))
			if fill != nil {
				fill(r, *r.objects[number])
			}
		}
		return *r.objects[number]
	}
	w.seen[v.ID()] = result
	create = w.shell(v)
	fill = w.contents(v)
	w.depth--
	return result
}

// shell serializes an object without what it contains.
func (w *writer) shell(v value) serialized {
	construct := func(name string, args ...serialized) serialized {
		return func(r *reader) value {
			return r.rt.Builtin(name).New(sequences.Map(args, func(s serialized) value { return s(r) })...)
		}
	}
	switch kind := v.Kind(); {
	case kind == engine.Ordinary:
		return construct("Object")
	case kind == engine.Array:
		return construct("Array", w.write(v.Get("length")))
	case kind == engine.Map:
		return construct("Map")
	case kind == engine.Set:
		return construct("Set")
	case kind == engine.Boxed:
		return construct("Object", w.write(v.Unbox()))
	case kind == engine.Date:
		return construct("Date", w.write(v.Unbox()))
	case kind == engine.RegExp:
		return construct("RegExp", w.write(v.Get("source")), w.write(v.Get("flags")))
	case kind == engine.Error:
		return w.errorShell(v)
	case kind == engine.ArrayBuffer && !v.Detached():
		data := v.CopyBytes()
		return func(r *reader) value { return r.rt.ArrayBuffer(data) }
	case kind == engine.TypedArray || kind == engine.DataView:
		view, buffer := v.View()
		data := w.write(buffer)
		return func(r *reader) value { return r.rt.NewView(view, data(r)) }
	}
	switch native := w.Native(v).(type) {
	case *dom.Exception:
		return constant(native)
	case imageData:
		pixels, _ := v.Object().Slot("data")
		data := w.write(pixels)
		return func(r *reader) value {
			return r.Interface("ImageData").Function.New(data(r), r.ToJS(native.width))
		}
	case interface{ clone() any }:
		return constant(native.clone())
	case *messaging.Port:
		if i := slices.Index(w.ports, native); i >= 0 {
			return func(r *reader) value { return r.ToJS(r.ports[i]) }
		}
	}
	w.throw("DataCloneError", inspect.Value(v, -1)+" could not be cloned")
	return nil
}

func (w *writer) errorShell(v value) serialized {
	name := v.Get("name").String()
	if !slices.Contains(infra.Fields("EvalError RangeError ReferenceError SyntaxError TypeError URIError"), name) {
		name = "Error"
	}
	message := constant(webidl.Undefined)
	if own, found := v.Own(w.rt.String("message")); found && own.Getter.IsUndefined() {
		message = constant(own.Value.String())
	}
	return func(r *reader) value { return r.rt.Builtin(name).New(message(r)) }
}

// contents serializes an object's entries or properties.
func (w *writer) contents(v value) func(*reader, value) {
	var keys, values []serialized
	add := func(key, v value) {
		keys = append(keys, w.write(key))
		values = append(values, w.write(v))
	}
	put := func(object, key, v value) { object.DefineKey(key, v, engine.Plain) }
	switch v.Kind() {
	case engine.Map:
		for _, entry := range webidl.Sequence(v, sequences.Itself) {
			add(entry.Index(0), entry.Index(1))
		}
		put = func(object, key, v value) { object.Invoke("set", key, v) }
	case engine.Set:
		for _, item := range webidl.Sequence(v, sequences.Itself) {
			add(item, item)
		}
		put = func(object, key, _ value) { object.Invoke("add", key) }
	case engine.Error:
		add(w.rt.String("stack"), v.Get("stack"))
		if own, found := v.Own(w.rt.String("cause")); found {
			add(w.rt.String("cause"), own.Value)
		}
		put = func(object, key, v value) { object.DefineKey(key, v, engine.Writable|engine.Configurable) }
	case engine.Ordinary, engine.Array:
		for _, key := range v.Keys(false) {
			if _, stillThere := v.Own(key); stillThere {
				add(key, v.GetKey(key))
			}
		}
	default:
		return nil
	}
	return func(r *reader, object value) {
		for i, key := range keys {
			put(object, key(r), values[i](r))
		}
	}
}

// clone returns a copy of v.
func (r *Realm) clone(v value) value {
	clone, _ := r.unpack(r.pack(v, nil))
	return clone
}
