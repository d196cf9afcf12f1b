package web

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/indexeddb"
	"github.com/loopsim/loopsim/internal/web/structured"
)

type keyRange struct{ indexeddb.Range }

func (keyRange) InterfaceName() string { return "IDBKeyRange" }

// https://w3c.github.io/IndexedDB/#keyrange
func defineKeyRange(c class[keyRange]) {
	c.Get("lower", func(r keyRange) any { return c.r.keyValue(r.Lower) })
	c.Get("upper", func(r keyRange) any { return c.r.keyValue(r.Upper) })
	c.Get("lowerOpen", func(r keyRange) any { return r.LowerOpen })
	c.Get("upperOpen", func(r keyRange) any { return r.UpperOpen })
	c.Static("only", func(a call) any { return keyRange{indexeddb.Only(c.r.key(a.Arg(0)))} })
	c.Static("lowerBound", func(a call) any {
		return keyRange{indexeddb.Range{Lower: c.r.key(a.Arg(0)), LowerOpen: a.Arg(1).Bool(), UpperOpen: true}}
	})
	c.Static("upperBound", func(a call) any {
		return keyRange{indexeddb.Range{Upper: c.r.key(a.Arg(0)), LowerOpen: true, UpperOpen: a.Arg(1).Bool()}}
	})
	c.Static("bound", func(a call) any {
		bounded, err := indexeddb.Bound(c.r.key(a.Arg(0)), c.r.key(a.Arg(1)), a.Arg(2).Bool(), a.Arg(3).Bool())
		c.r.Check(err)
		return keyRange{bounded}
	})
	c.Method("includes", func(r keyRange, a call) any { return r.Includes(c.r.key(a.Arg(0))) })
}

// key converts a value, which must be a valid key.
//
// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
func (r *Realm) key(v value) indexeddb.Key { return r.keyWithin(nil, v) }

// keyWithin converts a value that is inside some arrays.
func (r *Realm) keyWithin(arrays []engine.ID, v value) indexeddb.Key {
	switch kind := v.Kind(); {
	case kind == engine.Number && !math.IsNaN(v.Float()):
		return v.Float()
	case kind == engine.Date && !math.IsNaN(v.Unbox().Float()):
		return structured.Date(v.Unbox().Float())
	case kind == engine.String:
		text := v.String()
		r.rt.Reserve(len(text))
		return text
	case v.IsBufferSource() && !v.OutOfBounds():
		return indexeddb.Binary(v.CopyBytes())
	case kind == engine.Array && len(arrays) < indexeddb.MaxKeyDepth && !slices.Contains(arrays, v.ID()):
		return r.arrayKey(append(arrays, v.ID()), v)
	}
	r.Check(indexeddb.ErrInvalidKey)
	return nil
}

func (r *Realm) arrayKey(arrays []engine.ID, array value) []indexeddb.Key {
	keys := []indexeddb.Key{}
	for i := range array.Get("length").Uint() {
		if _, found := array.Own(r.ToJS(i)); !found {
			r.Check(indexeddb.ErrInvalidKey)
		}
		r.rt.Reserve(reservedValue)
		keys = append(keys, r.keyWithin(arrays, array.Index(i)))
	}
	return keys
}

// keyValue returns undefined for no key.
//
// https://w3c.github.io/IndexedDB/#convert-a-key-to-a-value
func (r *Realm) keyValue(k indexeddb.Key) value {
	switch k := k.(type) {
	case nil:
		return r.rt.Undefined()
	case structured.Date:
		return r.rt.Builtin("Date").New(r.rt.Number(float64(k)))
	case indexeddb.Binary:
		return r.rt.ArrayBuffer([]byte(k))
	case []indexeddb.Key:
		return r.rt.Array(sequences.Map(k, r.keyValue)...)
	}
	return r.ToJS(k)
}

// deferred puts a conversion off until the model asks for it.
func deferred[T any](convert func(value) T, v value) indexeddb.Argument[T] {
	return func() T { return convert(v) }
}

// optionalKey returns nil for undefined.
func (r *Realm) optionalKey(v value) indexeddb.Argument[indexeddb.Key] {
	if v.IsUndefined() {
		return nil
	}
	return deferred(r.key, v)
}

// keyRange converts a range, or a key that stands for one.
//
// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range
func (r *Realm) keyRange(v value) indexeddb.Range {
	if given, ok := r.Native(v).(keyRange); ok {
		return given.Range
	}
	return indexeddb.Only(r.key(v))
}

// keyRangeOrAll takes null and undefined to mean every key.
func (r *Realm) keyRangeOrAll(v value) indexeddb.Range {
	if v.IsNullish() {
		return indexeddb.Range{}
	}
	return r.keyRange(v)
}

// recordSelection converts the arguments of getAll: a query and a count, or a dictionary.
//
// https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
func (r *Realm) recordSelection(query, count value) indexeddb.Selection {
	direction := indexeddb.Next
	if r.isQueryOptions(query) {
		options := r.ToIDL(query, idl.Named("IDBGetAllOptions"))
		query = options.Get("query")
		count = options.Get("count")
		direction = indexeddb.Direction(options.Get("direction").String())
	}
	return indexeddb.Selection{Range: r.keyRangeOrAll(query), Count: count.Uint(), Direction: direction}
}

// https://w3c.github.io/IndexedDB/#is-a-potentially-valid-key-range
func (r *Realm) isQueryOptions(v value) bool {
	_, isRange := r.Native(v).(keyRange)
	return v.IsObject() && !isRange && !v.IsBufferSource() && v.Kind() != engine.Date && v.Kind() != engine.Array
}

// keyPathOf converts a string, a sequence of them or null.
func keyPathOf(v value) *indexeddb.KeyPath {
	switch {
	case v.IsNull():
		return nil
	case v.IsString():
		return &indexeddb.KeyPath{Paths: []string{v.String()}}
	}
	return &indexeddb.KeyPath{Paths: sequences.Map(webidl.Items(v), value.String), List: true}
}

// keyPathValue returns the same array each time that it is asked for a handle's list.
func (r *Realm) keyPathValue(p *indexeddb.KeyPath, handle *engine.Object) any {
	switch {
	case p == nil:
		return nil
	case p.List:
		return handle.SlotOr("keyPath", func() value { return r.ToJS(p.Paths) })
	}
	return p.Paths[0]
}

// KeyPathAttribute implements [indexeddb.Attributed].
func (b blob) KeyPathAttribute(name string) (structured.Value, bool) {
	switch {
	case name == "size":
		return float64(len(b.Data)), true
	case name == "type":
		return b.Type, true
	case name == "name" && b.File != nil:
		return b.File.Name, true
	case name == "lastModified" && b.File != nil:
		return b.File.LastModified, true
	}
	return nil, false
}
