package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// sharedHeader precedes the bytes of a SharedArrayBuffer, and keeps them aligned. Its first byte says whether another
// runtime may see them, in which case they last as long as their heap.
const sharedHeader = 16

// KeepSharedIn makes the runtime take the memory of its SharedArrayBuffers from an owner, which may be itself and must
// not be closed before it. Runtimes with one owner can pass such memory to each other.
func (r *Runtime) KeepSharedIn(owner *Runtime) {
	state := r.state()
	state.Fsab_funcs = lib.TJSSharedArrayBufferFunctions{
		Fsab_alloc:  pointerTo(onSharedAlloc),
		Fsab_free:   pointerTo(onSharedFree),
		Fsab_opaque: owner.rt + unsafe.Offsetof(state.Fmalloc_ctx) + unsafe.Offsetof(state.Fmalloc_ctx.Fmalloc_state),
	}
}

func onSharedAlloc(tls *libc.TLS, state uintptr, size lib.Size_t) uintptr {
	p := onMalloc(tls, state, size+sharedHeader)
	if p == 0 {
		return 0
	}
	*at[bool](p) = false
	return p + sharedHeader
}

func onSharedFree(tls *libc.TLS, state, data uintptr) {
	if p := data - sharedHeader; !*at[bool](p) {
		onFree(tls, state, p)
	}
}

// SharedMemory is what the SharedArrayBuffers of several runtimes have in common. It is comparable.
type SharedMemory struct {
	data uintptr
	size int
}

// IsShared reports whether v is a SharedArrayBuffer.
func (v Value) IsShared() bool { return v.IsObject() && v.class() == lib.EJS_CLASS_SHARED_ARRAY_BUFFER }

// Memory returns the identity of a SharedArrayBuffer's bytes.
func (v Value) Memory() SharedMemory {
	buffer := at[lib.TJSArrayBuffer](v.slot())
	return SharedMemory{buffer.Fdata, int(buffer.Fbyte_length)}
}

// Share is [Value.Memory] for [Context.SharedBuffer]. Both runtimes must have had [Runtime.KeepSharedIn].
func (v Value) Share() SharedMemory {
	m := v.Memory()
	*at[bool](m.data - sharedHeader) = true
	return m
}

// SharedBuffer returns a new SharedArrayBuffer on memory that has been shared.
func (r *Context) SharedBuffer(m SharedMemory) Value {
	return r.own(lib.XJS_NewArrayBuffer(r.tls, r.ctx(), m.data, lib.Size_t(m.size), 0, 0, 1))
}
