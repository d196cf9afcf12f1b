package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// A parcel is a serialized value with the ports that were transferred with it.
type parcel struct {
	data    structured.Value
	ports   []*messaging.End
	streams []sentStream
	size    int // in bytes, roughly
}

// The slots of platform objects that are more than a copy of their Go value.
type (
	transferredPort   int // its place in the parcel
	transferredStream int
	quotaErrorSlots   struct {
		message string
		amounts structured.Value
	}
	imageDataSlots struct {
		pixels structured.Value
		width  int
	}
)

// A cloneable is the Go value of a serializable platform object.
type cloneable interface{ clone() any }

type writer struct {
	*Realm
	transfer []value
	seen     map[engine.ID]*structured.Object
	ports    []*messaging.Port
	streams  []any
	depth    int
}

// maxCloneDepth stands for the stack limit that a browser meets.
const maxCloneDepth = 10_000

func declareClone(s *webidl.Set) {
	onGlobal(s, func(c class[global]) {
		c.Method("structuredClone", func(_ global, a call) any {
			clone, _ := c.r.unpack(c.r.pack(a.Arg(0), webidl.Items(a.Arg(1).Get("transfer"))))
			return clone
		})
	})
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
func (r *Realm) pack(v value, transfer []value) *parcel {
	w := &writer{Realm: r, transfer: transfer, seen: map[engine.ID]*structured.Object{}}
	for i, item := range transfer {
		port, isPort := r.Native(item).(*messaging.Port)
		switch {
		case !item.IsObject():
			r.rt.ThrowTypeError("only an object can be transferred")
		case slices.ContainsFunc(transfer[:i], item.Is):
			r.throw("DataCloneError", "an object is in the transfer list twice")
		case isPort && !port.Detached():
			w.ports = append(w.ports, port)
		case isStream(r.Native(item)):
			w.streams = append(w.streams, r.Native(item))
		case item.Kind() != engine.ArrayBuffer || item.Detached():
			r.throw("DataCloneError", "only an ArrayBuffer, a port or a stream can be transferred, and only once")
		}
	}
	const setUp = 8
	r.loop.Work(cost.RuntimeCall, setUp)
	reserved := r.rt.Reserved()
	data := w.write(v)
	for _, item := range transfer {
		if item.Kind() == engine.ArrayBuffer {
			item.Detach()
		}
	}
	streams := sequences.Map(w.streams, r.sendStream)
	return &parcel{data, sequences.Map(w.ports, (*messaging.Port).Detach), streams, r.rt.Reserved() - reserved}
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal
func (w *writer) write(v value) structured.Value {
	w.chargeForCloning(v)
	w.rt.Reserve(reservedValue)
	switch v.Kind() {
	case engine.Undefined:
		return structured.Undefined{}
	case engine.Null:
		return nil
	case engine.Boolean:
		return v.Bool()
	case engine.Number:
		return v.Float()
	case engine.String:
		return v.String()
	case engine.BigInt:
		return structured.BigInt(v.String())
	default:
		return w.writeObject(v)
	}
}

// chargeForCloning charges for writing or reading a value, without what it contains. The two cost about the same.
func (r *Realm) chargeForCloning(v value) {
	r.loop.Work(cost.ClonedValue, 1)
	if v.IsObject() {
		r.loop.Work(cost.ClonedObject, 1)
	} else {
		r.rt.Work(cost.Character, v.Size())
	}
}

func (w *writer) writeObject(v value) *structured.Object {
	if known := w.seen[v.ID()]; known != nil {
		known.Shared = true
		return known
	}
	w.depth++
	if w.depth > maxCloneDepth {
		w.rt.Throw(w.rt.NewError("RangeError", "Maximum call stack size exceeded"))
	}
	o := &structured.Object{Slots: w.slots(v)}
	w.seen[v.ID()] = o
	o.Entries = w.entries(v)
	w.depth--
	return o
}

// slots serializes an object without what it contains.
func (w *writer) slots(v value) any {
	switch kind := v.Kind(); {
	case kind == engine.Ordinary:
		return nil
	case kind == engine.Array:
		return structured.Array{Length: v.Get("length").Uint()}
	case kind == engine.Map:
		return structured.Map{}
	case kind == engine.Set:
		return structured.Set{}
	case kind == engine.Boxed:
		return structured.Boxed{Primitive: w.write(v.Unbox())}
	case kind == engine.Date:
		return structured.Date(v.Unbox().Float())
	case kind == engine.RegExp:
		return structured.RegExp{Source: v.Get("source").String(), Flags: v.Get("flags").String()}
	case kind == engine.Error:
		return structured.ErrorNamed(v.Get("name").String())
	case v.IsBufferSource():
		return w.bufferSlots(v)
	case v.IsShared() && w.process != nil:
		w.process.Share(v)
		return v.Share()
	}
	switch native := w.Native(v).(type) {
	case *dom.Exception:
		if amounts, ok := v.Object().Slot("amounts"); ok {
			return quotaErrorSlots{native.Message, w.write(amounts)}
		}
		return native
	case imageData:
		pixels, _ := v.Object().Slot("data")
		return imageDataSlots{w.write(pixels), native.width}
	case cloneable:
		return native.clone()
	case *messaging.Port:
		if i := slices.Index(w.ports, native); i >= 0 {
			return transferredPort(i)
		}
	case ecma.Holder:
		if i := slices.Index(w.streams, any(native)); i >= 0 {
			return transferredStream(i)
		}
	}
	w.throw("DataCloneError", inspect.Value(v, -1)+" could not be cloned")
	return nil
}

func (w *writer) bufferSlots(v value) any {
	if v.OutOfBounds() {
		w.throw("DataCloneError", "an ArrayBuffer has been detached, or is too short for its view")
	}
	if v.Kind() == engine.ArrayBuffer {
		if !slices.ContainsFunc(w.transfer, v.Is) {
			w.loop.Work(cost.AllocatedByte, v.Size())
		}
		maxLength, resizable := v.MaxLength()
		return structured.Buffer{Bytes: v.CopyBytes(), MaxLength: maxLength, Resizable: resizable}
	}
	view, buffer := v.View()
	return structured.View{
		Buffer:       w.writeObject(buffer),
		Type:         view.Type,
		Offset:       view.Offset,
		Length:       view.Length,
		TracksLength: v.TracksLength(),
	}
}

// entries serializes what an object contains.
func (w *writer) entries(v value) (entries []structured.Entry) {
	add := func(key, v value) { entries = append(entries, structured.Entry{Key: w.write(key), Value: w.write(v)}) }
	switch v.Kind() {
	case engine.Map:
		for _, entry := range webidl.Sequence(v, sequences.Itself) {
			add(entry.Index(0), entry.Index(1))
		}
	case engine.Set:
		for _, item := range webidl.Sequence(v, sequences.Itself) {
			add(item, w.rt.Null())
		}
	case engine.Error:
		if own, found := v.Own(w.rt.String("message")); found && own.Getter.IsUndefined() {
			add(w.rt.String("message"), w.rt.String(own.Value.String()))
		}
		add(w.rt.String("stack"), v.Get("stack"))
		if own, found := v.Own(w.rt.String("cause")); found {
			add(w.rt.String("cause"), own.Value)
		}
	case engine.Ordinary, engine.Array:
		keys := v.Keys(false)
		entries = make([]structured.Entry, 0, len(keys))
		for _, key := range keys {
			if _, stillThere := v.Own(key); stillThere {
				add(key, v.GetKey(key))
			}
		}
	default:
	}
	return entries
}

// clone returns a copy of v.
func (r *Realm) clone(v value) value {
	clone, _ := r.unpack(r.pack(v, nil))
	return clone
}
