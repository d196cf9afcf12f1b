package engine

import lib "modernc.org/libquickjs"

// NewBuffer returns an ArrayBuffer of zeros.
func (r *Context) NewBuffer(size int) Value {
	return r.own(lib.XJS_NewArrayBufferCopy(r.tls, r.ctx(), 0, lib.Size_t(size)))
}

// Transfer detaches an [ArrayBuffer], and returns one of fixed length with its memory. Nothing is copied.
func (r *Context) Transfer(buffer Value) Value {
	from := at[lib.TJSArrayBuffer](buffer.slot())
	size := lib.Size_t(from.Fbyte_length)
	moved := r.own(lib.XJS_NewArrayBuffer(r.tls, r.ctx(), from.Fdata, size, from.Ffree_func, from.Fopaque, 0))
	from.Ffree_func = 0
	buffer.Detach()
	return moved
}

// ElementSize returns the bytes in one element.
func (v View) ElementSize() int {
	for _, t := range arrayTypes {
		if t.name == v.Type {
			return t.elementSize
		}
	}
	return 1
}
