package engine

import (
	"bytes"
	"slices"

	lib "modernc.org/libquickjs"
)

// ArrayBuffer returns a new ArrayBuffer with a copy of data.
func (r *Context) ArrayBuffer(data []byte) Value {
	buffer := r.own(lib.XJS_NewArrayBufferCopy(r.tls, r.ctx(), 0, lib.Size_t(len(data))))
	copy(buffer.Bytes(), data)
	return buffer
}

// Uint8Array returns a new Uint8Array with a copy of data.
func (r *Context) Uint8Array(data []byte) Value {
	return r.NewView(View{Type: "Uint8Array", Length: len(data)}, r.ArrayBuffer(data))
}

// A View says which part of a buffer a typed array or DataView shows, and how.
type View struct {
	Type           string // the name of its constructor
	Offset, Length int    // in bytes
}

type arrayType struct {
	name        string
	elementSize int
}

// arrayTypes are in the order of the engine's classes.
var arrayTypes = [...]arrayType{
	{"Uint8ClampedArray", 1}, {"Int8Array", 1}, {"Uint8Array", 1}, {"Int16Array", 2}, {"Uint16Array", 2},
	{"Int32Array", 4}, {"Uint32Array", 4}, {"BigInt64Array", 8}, {"BigUint64Array", 8},
	{"Float16Array", 2}, {"Float32Array", 4}, {"Float64Array", 8},
}

// View returns what a [TypedArray] or [DataView] shows.
func (v Value) View() (view View, buffer Value) {
	r := v.r
	if v.Kind() == DataView {
		data := at[lib.TJSTypedArray](v.slot())
		buffer = r.own(dup(tagged(lib.EJS_TAG_OBJECT, uint64(data.Fbuffer))))
		return View{"DataView", int(data.Foffset), int(data.Flength)}, buffer
	}
	buffer = r.own(lib.XJS_GetTypedArrayBuffer(r.tls, r.ctx(), v.raw, r.scratch, r.scratch+8, r.scratch+16))
	sizes := at[[3]lib.Size_t](r.scratch)
	return View{arrayTypes[v.class()-lib.EJS_CLASS_UINT8C_ARRAY].name, int(sizes[0]), int(sizes[1])}, buffer
}

// NewView returns a new typed array or DataView on buffer.
func (r *Context) NewView(view View, buffer Value) Value {
	offset := r.Number(float64(view.Offset))
	i := slices.IndexFunc(arrayTypes[:], func(t arrayType) bool { return t.name == view.Type })
	if i < 0 {
		return r.Builtin("DataView").New(buffer, offset, r.Number(float64(view.Length)))
	}
	args := []Value{buffer, offset, r.Number(float64(view.Length / arrayTypes[i].elementSize))}
	argv, size := r.pushArguments(args)
	defer r.tls.Free(size)
	return r.own(lib.XJS_NewTypedArray(r.tls, r.ctx(), int32(len(args)), argv, lib.TJSTypedArrayEnum(i)))
}

// bufferNames are in the order of the engine's classes of typed array.
var bufferNames = [...]string{
	"Uint8ClampedArray", "Int8Array", "Uint8Array", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
	"BigInt64Array", "BigUint64Array", "Float16Array", "Float32Array", "Float64Array",
}

// BufferType returns the name of a buffer source's built-in class, or "" if v is none.
func (v Value) BufferType() string {
	switch v.Kind() {
	case ArrayBuffer:
		return "ArrayBuffer"
	case DataView:
		return "DataView"
	case TypedArray:
		return bufferNames[v.class()-lib.EJS_CLASS_UINT8C_ARRAY]
	}
	return ""
}

// IsBufferSource reports whether v is an ArrayBuffer or a view of one.
func (v Value) IsBufferSource() bool {
	kind := v.Kind()
	return kind == ArrayBuffer || kind == TypedArray || kind == DataView
}

// Bytes returns the memory of a buffer source. It is valid only until a script runs.
func (v Value) Bytes() []byte {
	if kind := v.Kind(); kind == TypedArray || kind == DataView {
		view, buffer := v.View()
		all := buffer.Bytes()
		return all[min(view.Offset, len(all)):min(view.Offset+view.Length, len(all))]
	}
	p := lib.XJS_GetArrayBuffer(v.r.tls, v.r.ctx(), v.r.scratch, v.raw)
	if p == 0 {
		panic(thrown{})
	}
	return bytesAt(p, int(*at[lib.Size_t](v.r.scratch)))
}

// CopyBytes returns a copy of the memory of a buffer source.
func (v Value) CopyBytes() []byte {
	v.r.Reserve(len(v.Bytes()))
	return bytes.Clone(v.Bytes())
}

// Detach empties an [ArrayBuffer] that has been transferred.
func (v Value) Detach() { lib.XJS_DetachArrayBuffer(v.r.tls, v.r.ctx(), v.raw) }

// Detached reports whether an [ArrayBuffer] has been transferred.
func (v Value) Detached() bool { return at[lib.TJSArrayBuffer](v.slot()).Fdetached != 0 }
