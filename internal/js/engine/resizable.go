package engine

import lib "modernc.org/libquickjs"

// MaxLength returns how far an [ArrayBuffer] can grow, and whether it can be resized at all.
func (v Value) MaxLength() (bytes int, resizable bool) {
	limit := int(at[lib.TJSArrayBuffer](v.slot()).Fmax_byte_length)
	return max(limit, 0), limit >= 0
}

// ResizableBuffer returns a new ArrayBuffer with a copy of data, which can grow to maxLength.
func (r *Context) ResizableBuffer(data []byte, maxLength int) Value {
	options := r.BareObject()
	options.Set("maxByteLength", r.Number(float64(maxLength)))
	buffer := r.Builtin("ArrayBuffer").New(r.Number(float64(len(data))), options)
	copy(buffer.Bytes(), data)
	return buffer
}

// TracksLength reports whether a [TypedArray] or [DataView] grows and shrinks with its buffer.
func (v Value) TracksLength() bool { return at[lib.TJSTypedArray](v.slot()).Ftrack_rab != 0 }

// NewTrackingView is [Context.NewView] for a view that reaches to the end of a resizable buffer.
func (r *Context) NewTrackingView(view View, buffer Value) Value {
	return r.NewView(View{Type: view.Type}, buffer).Get("constructor").New(buffer, r.Number(float64(view.Offset)))
}

// OutOfBounds reports whether the memory of a buffer source is gone: its buffer has been detached, or has shrunk.
func (v Value) OutOfBounds() bool {
	if v.Kind() == ArrayBuffer {
		return v.Detached()
	}
	view := at[lib.TJSTypedArray](v.slot())
	buffer := at[lib.TJSArrayBuffer](at[lib.TJSObject](view.Fbuffer).Fu.Fopaque)
	end := int(view.Foffset)
	if !v.TracksLength() {
		end += int(view.Flength)
	}
	return buffer.Fdetached != 0 || end > int(buffer.Fbyte_length)
}
