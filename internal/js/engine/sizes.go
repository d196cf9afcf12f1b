package engine

import (
	"hash/crc32"
	"unsafe"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// Size returns the length of a string, or the bytes of a buffer or a view. It is 0 for anything else.
func (v Value) Size() int {
	if v.IsObject() {
		return v.byteLength()
	}
	return v.length()
}

// length returns that of a string, an array, a map or a set without running any script, or else 0.
func (v Value) length() int {
	switch class := v.class(); {
	case v.raw.Ftag == lib.EJS_TAG_STRING:
		return int(*at[uint32](pointer(v.raw)) &^ (1 << 31))
	case v.raw.Ftag == lib.EJS_TAG_STRING_ROPE:
		return int(at[lib.TJSStringRope](pointer(v.raw)).Flen1)
	case class == lib.EJS_CLASS_ARRAY:
		// The length is an array's first property.
		if length := valueAt(at[lib.TJSObject](pointer(v.raw)).Fprop, 0); length.Ftag == lib.EJS_TAG_INT {
			return int(int32(pointer(length)))
		}
	case class == lib.EJS_CLASS_MAP || class == lib.EJS_CLASS_SET:
		return int(at[lib.TJSMapState](v.slot()).Frecord_count)
	case v.isTypedArray():
		return int(v.array().count)
	}
	return 0
}

// An arrayData is the data of a typed array, or of an array that has no holes.
type arrayData struct {
	_, elements uintptr
	count       uint32
}

func (v Value) array() *arrayData {
	return (*arrayData)(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))
}

// denseElements returns those of an array that has no holes, in place.
func (v Value) denseElements() []lib.TJSValue {
	if v.class() != lib.EJS_CLASS_ARRAY || v.array().count == 0 {
		return nil
	}
	return unsafe.Slice(at[lib.TJSValue](v.array().elements), v.array().count)
}

// identical reports whether two values are the same number, or are at the same address.
func identical(a, b lib.TJSValue) bool {
	if a.Ftag < 0 { // the tag of whatever is on the heap
		return a.Ftag == b.Ftag && pointer(a) == pointer(b)
	}
	return withoutAddress(a) == withoutAddress(b)
}

func (v Value) isTypedArray() bool {
	return v.class() >= lib.EJS_CLASS_UINT8C_ARRAY && v.class() <= lib.EJS_CLASS_FLOAT64_ARRAY
}

func (v Value) byteLength() int {
	switch {
	case v.class() == lib.EJS_CLASS_ARRAY_BUFFER:
		return int(at[lib.TJSArrayBuffer](v.slot()).Fbyte_length)
	case v.isTypedArray() || v.class() == lib.EJS_CLASS_DATAVIEW:
		return int(at[lib.TJSTypedArray](v.slot()).Flength)
	}
	return 0
}

// hash returns a checksum of a flat string.
func (v Value) hash() uint32 {
	wide := *at[uint32](pointer(v.raw)) >> 31
	return crc32.ChecksumIEEE(bytesAt(characters(v.raw), v.length()<<wide))
}

func (v Value) shape() *lib.TJSShape {
	return at[lib.TJSShape](at[lib.TJSObject](pointer(v.raw)).Fshape)
}

// properties returns how many an object has, apart from the elements of an array.
func (v Value) properties() int {
	if !v.IsObject() {
		return 0
	}
	return int(v.shape().Fprop_count - v.shape().Fdeleted_prop_count)
}

// shapeProperties returns the keys and flags of an object's properties, with those that were deleted.
func (v Value) shapeProperties() []lib.TJSShapeProperty {
	shape := v.shape()
	// The shape is followed by its hash table, and that by its properties.
	first := unsafe.Add(unsafe.Pointer(shape), unsafe.Sizeof(*shape)+4*uintptr(shape.Fprop_hash_mask+1))
	return unsafe.Slice((*lib.TJSShapeProperty)(first), shape.Fprop_count)
}

// lastIndex returns the key of an object's newest property, if that is an index. It must have a property.
func (v Value) lastIndex() (index int, ok bool) {
	properties := v.shapeProperties()
	key := properties[len(properties)-1].Fatom
	return int(key &^ indexBit), key&indexBit != 0
}

// A backing is how V8 would keep an object's properties.
//
// https://v8.dev/blog/fast-properties
type backing uint8

const (
	inFields backing = iota
	inElements
	inDictionary
)

const (
	mostFields      = 128  // about how many an object can be given before it becomes a dictionary
	mostDescriptors = 1020 // how many a literal or a copy can have as fields
	widestGap       = 1024 // between elements, before they do
)

func (v Value) backing() backing {
	n := v.properties()
	if n <= mostFields {
		return inFields
	}
	if index, ok := v.lastIndex(); ok && index < 3*n+widestGap {
		return inElements
	}
	return inDictionary
}

// chargeProperties charges for reading or copying all of an object's properties.
func (r *Context) chargeProperties(v Value) {
	kinds := [...]cost.Kind{inFields: cost.Visit, inElements: cost.Character, inDictionary: cost.Property}
	n := v.properties()
	if n > mostDescriptors && v.backing() == inDictionary {
		n *= 3 // the copy is a dictionary too, which is hashed again as it grows
	}
	r.Work(kinds[v.backing()], n)
	r.Work(cost.Element, v.elements())
}

// chargeKeys charges for listing an object's keys. Those of fields are cached, and a dictionary's must be sorted.
func (r *Context) chargeKeys(v Value) {
	kinds := [...]cost.Kind{inFields: cost.Character, inElements: cost.Visit, inDictionary: cost.Element}
	r.Work(kinds[v.backing()], v.properties())
	r.Work(cost.Element, v.elements())
}

// elements returns the length of an array or a string, each of whose indices is a property.
func (v Value) elements() int {
	if v.class() == lib.EJS_CLASS_MAP || v.class() == lib.EJS_CLASS_SET {
		return 0
	}
	return v.length()
}

// chargeIteration charges for spreading an iterable. One that a script implements takes steps instead.
func (r *Context) chargeIteration(v Value) {
	const wordBytes = 4
	if v.class() == lib.EJS_CLASS_ARRAY || v.class() == lib.EJS_CLASS_SET {
		r.Work(cost.AllocatedByte, wordBytes*v.length())
	} else {
		r.Work(cost.Element, v.length())
	}
}

// chargeFlattening charges for copying a string that was made by concatenation, which its first reader must do.
func (r *Context) chargeFlattening(v Value) {
	// A rope that has been flattened has all its text on the left.
	if v.raw.Ftag == lib.EJS_TAG_STRING_ROPE && (Value{r, at[lib.TJSStringRope](pointer(v.raw)).Fright}).length() > 0 {
		r.Work(cost.Comparison, v.length())
	}
}
