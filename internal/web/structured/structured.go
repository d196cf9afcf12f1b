// Package structured is the serialized form of a script's values. It belongs to no realm, so it can be sent to another
// agent or stored, and the model can look inside it.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
package structured

import "slices"

// A Value is nil for null, [Undefined], a bool, a float64, a string, a [BigInt] or an [*Object].
type Value = any

// The primitives that Go has no type for.
type (
	// Undefined is undefined.
	Undefined struct{}
	// A BigInt is written in decimal.
	BigInt string
)

// An Object may be met more than once in a value, even inside itself.
type Object struct {
	// Slots are the internal ones: nil for an ordinary object, one of the types below, or a platform object's state.
	Slots any
	// Entries are those of a map or a set, or else the object's own properties, in order.
	Entries []Entry
	// Shared is set if the object is met more than once.
	Shared bool
}

// An Entry is a property, whose key is a string, or an entry of a map or a set.
type Entry struct{ Key, Value Value }

// The slots of the language's own objects.
type (
	// An Array has entries only where it has no holes.
	Array struct{ Length int }
	// A Map has its keys and values as entries.
	Map struct{}
	// A Set has its items as the keys of entries.
	Set struct{}
	// Boxed is the object around a primitive.
	Boxed struct{ Primitive Value }
	// A Date is in milliseconds since 1970.
	Date float64
	// A RegExp loses its lastIndex.
	RegExp struct{ Source, Flags string }
	// An Error has its message, stack and cause as entries.
	Error struct{ Name string }
	// A Buffer is an ArrayBuffer.
	Buffer struct {
		Bytes     []byte
		Resizable bool
		MaxLength int
	}
	// A View is a typed array or a DataView.
	View struct {
		Buffer         *Object
		Type           string // the name of its constructor
		Offset, Length int    // in bytes
		TracksLength   bool   // whether it grows and shrinks with its buffer
	}
)

// ErrorNamed returns the slots of an error, whose copy keeps its name only if that is one of the language's own.
func ErrorNamed(name string) Error {
	switch name {
	case "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError":
		return Error{name}
	}
	return Error{"Error"}
}

// Property returns an own property of the object, and whether it has one.
func (o *Object) Property(name string) (Value, bool) {
	switch o.Slots.(type) {
	case Map, Set:
		return nil, false
	}
	for _, e := range o.Entries {
		if e.Key == name {
			return e.Value, true
		}
	}
	return nil, false
}

// Define gives an object that is no map or set a property, in place of any that has its name.
func (o *Object) Define(name string, v Value) {
	if i := slices.IndexFunc(o.Entries, func(e Entry) bool { return e.Key == name }); i >= 0 {
		o.Entries[i].Value = v
	} else {
		o.Entries = append(o.Entries, Entry{name, v})
	}
}

// Bytes returns what a view shows.
func (v View) Bytes() []byte {
	buffer, _ := v.Buffer.Slots.(Buffer)
	all := buffer.Bytes
	return all[min(v.Offset, len(all)):min(v.Offset+v.Length, len(all))]
}

// valueSize is about what a value takes in a browser's serialization, apart from its text or bytes.
const valueSize = 4

// Measure returns how many values v consists of, and about how many bytes they take.
func Measure(v Value) (values, bytes int) {
	var seen map[*Object]bool
	var visit func(Value)
	visit = func(v Value) {
		values++
		bytes += valueSize
		switch v := v.(type) {
		case string:
			bytes += len(v)
		case *Object:
			if seen[v] {
				return
			}
			if v.Shared {
				if seen == nil {
					seen = map[*Object]bool{}
				}
				seen[v] = true
			}
			switch slots := v.Slots.(type) {
			case Buffer:
				bytes += len(slots.Bytes)
			case View:
				visit(slots.Buffer)
			}
			for _, e := range v.Entries {
				visit(e.Key)
				visit(e.Value)
			}
		}
	}
	visit(v)
	return values, bytes
}
