package engine

import lib "modernc.org/libquickjs"

// A Kind is a type of primitive, or a class of object.
type Kind uint8

// The kinds. Ordinary covers objects with no internal slots; Other, those with slots that are not listed.
const (
	Undefined Kind = iota
	Null
	Boolean
	Number
	BigInt
	String
	Symbol
	Ordinary
	Array
	Function
	Error
	Boxed
	Date
	RegExp
	Map
	Set
	Promise
	ArrayBuffer
	TypedArray
	DataView
	Proxy
	HostObject
	Other
)

var (
	primitiveKinds = map[int64]Kind{
		lib.EJS_TAG_NULL:          Null,
		lib.EJS_TAG_BOOL:          Boolean,
		lib.EJS_TAG_INT:           Number,
		lib.EJS_TAG_FLOAT64:       Number,
		lib.EJS_TAG_BIG_INT:       BigInt,
		lib.EJS_TAG_SHORT_BIG_INT: BigInt,
		lib.EJS_TAG_STRING:        String,
		lib.EJS_TAG_STRING_ROPE:   String,
		lib.EJS_TAG_SYMBOL:        Symbol,
	}
	objectKinds = map[uint16]Kind{
		lib.EJS_CLASS_OBJECT:           Ordinary,
		lib.EJS_CLASS_ARGUMENTS:        Ordinary,
		lib.EJS_CLASS_MAPPED_ARGUMENTS: Ordinary,
		lib.EJS_CLASS_ARRAY:            Array,
		lib.EJS_CLASS_ERROR:            Error,
		lib.EJS_CLASS_NUMBER:           Boxed,
		lib.EJS_CLASS_STRING:           Boxed,
		lib.EJS_CLASS_BOOLEAN:          Boxed,
		lib.EJS_CLASS_BIG_INT:          Boxed,
		lib.EJS_CLASS_DATE:             Date,
		lib.EJS_CLASS_REGEXP:           RegExp,
		lib.EJS_CLASS_MAP:              Map,
		lib.EJS_CLASS_SET:              Set,
		lib.EJS_CLASS_PROMISE:          Promise,
		lib.EJS_CLASS_PROXY:            Proxy,
		lib.EJS_CLASS_ARRAY_BUFFER:     ArrayBuffer,
		lib.EJS_CLASS_DATAVIEW:         DataView,
		objectClass:                    HostObject,
		exoticClass:                    HostObject,
		accessorsClass:                 HostObject,
	}
)

// Kind returns what v is.
func (v Value) Kind() Kind {
	if !v.IsObject() {
		return primitiveKinds[v.raw.Ftag]
	}
	kind, listed := objectKinds[v.class()]
	switch {
	case v.IsFunction():
		return Function
	case listed:
		return kind
	case v.isTypedArray():
		return TypedArray
	}
	return Other
}
