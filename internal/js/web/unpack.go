package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/structured"
)

type reader struct {
	*Realm
	shared  map[*structured.Object]value
	ports   []*messaging.Port
	streams []value
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structureddeserializewithtransfer
func (r *Realm) unpack(p *parcel) (value, []*messaging.Port) {
	attach := func(e *messaging.End) *messaging.Port { return e.Attach(r.global) }
	streams := sequences.Map(p.streams, r.receiveStream)
	rd := &reader{r, map[*structured.Object]value{}, sequences.Map(p.ports, attach), streams}
	return rd.read(p.data), rd.ports
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structureddeserialize
func (r *reader) read(v structured.Value) value {
	result := r.valueOf(v)
	r.chargeForCloning(result)
	return result
}

func (r *reader) valueOf(v structured.Value) value {
	switch v := v.(type) {
	case structured.Undefined:
		return r.rt.Undefined()
	case structured.BigInt:
		return r.rt.Builtin("BigInt").Call(r.rt.Undefined(), r.rt.String(string(v)))
	case *structured.Object:
		return r.readObject(v)
	}
	return r.ToJS(v)
}

func (r *reader) readObject(o *structured.Object) value {
	if known, ok := r.shared[o]; ok {
		return known
	}
	object := r.create(o.Slots)
	if o.Shared {
		r.shared[o] = object
	}
	for _, e := range o.Entries {
		key := r.read(e.Key)
		switch o.Slots.(type) {
		case structured.Map:
			object.Invoke("set", key, r.read(e.Value))
		case structured.Set:
			object.Invoke("add", key)
		case structured.Error:
			object.DefineKey(key, r.read(e.Value), engine.Writable|engine.Configurable)
		default:
			object.DefineKey(key, r.read(e.Value), engine.Plain)
		}
	}
	return object
}

// create makes an object without what it contains.
func (r *reader) create(slots any) value {
	construct := func(name string, args ...any) value { return r.rt.Builtin(name).New(sequences.Map(args, r.read)...) }
	switch slots := slots.(type) {
	case nil:
		return r.rt.Object()
	case structured.Array:
		return construct("Array", slots.Length)
	case structured.Map:
		return construct("Map")
	case structured.Set:
		return construct("Set")
	case structured.Boxed:
		return construct("Object", slots.Primitive)
	case structured.Date:
		return construct("Date", float64(slots))
	case structured.RegExp:
		return construct("RegExp", slots.Source, slots.Flags)
	case structured.Error:
		return construct(slots.Name)
	case structured.Buffer:
		if slots.Resizable {
			return r.rt.ResizableBuffer(slots.Bytes, slots.MaxLength)
		}
		return r.rt.ArrayBuffer(slots.Bytes)
	case engine.SharedMemory:
		return r.rt.SharedBuffer(slots)
	case structured.View:
		view := engine.View{Type: slots.Type, Offset: slots.Offset, Length: slots.Length}
		if slots.TracksLength {
			return r.rt.NewTrackingView(view, r.readObject(slots.Buffer))
		}
		return r.rt.NewView(view, r.readObject(slots.Buffer))
	case imageDataSlots:
		return r.Interface("ImageData").Function.New(r.read(slots.pixels), r.ToJS(slots.width))
	case quotaErrorSlots:
		return r.Interface("QuotaExceededError").Function.New(r.ToJS(slots.message), r.read(slots.amounts))
	case transferredPort:
		return r.ToJS(r.ports[slots])
	case transferredStream:
		return r.streams[slots]
	case cloneable:
		return r.ToJS(slots.clone()) // a value can be read more than once
	}
	return r.ToJS(slots)
}
