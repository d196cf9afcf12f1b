package engine

import (
	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/memory"
)

// grace is how far past its limit the heap may grow while a stopped script unwinds.
// Refusing at once would make the platform's own small allocations fail.
const grace = 16 << 20

// A heap is a runtime's own allocator. It sees the limit being passed, which a
// script could otherwise catch and ignore, and it frees everything at once.
type heap struct {
	allocator memory.Allocator
	budget    *Budget
	size      int // with what Go holds for the scripts
}

func (h *heap) grow(bytes int) {
	h.size += bytes
	h.budget.used += bytes
}

// excess returns how far the runtimes alone overdraw the budget, which is negative if they do not.
func (h *heap) excess() int { return h.budget.used - h.budget.Limit }

// HeapSize returns the bytes that count against the memory limit.
func (r *Runtime) HeapSize() int { return r.heap.size }

// alloc returns zeroed memory for the wrapper's own use.
func (r *Runtime) alloc(size int) uintptr {
	p := r.allocUntouched(size)
	clear(bytesAt(p, size))
	return p
}

func (r *Runtime) allocUntouched(size int) uintptr {
	p, err := r.heap.allocator.UintptrMalloc(size)
	if err != nil {
		panic(err)
	}
	r.heap.grow(memory.UintptrUsableSize(p))
	return p
}

func (h *heap) free(p uintptr) {
	h.grow(-memory.UintptrUsableSize(p))
	_ = h.allocator.UintptrFree(p) // unmapping what was mapped does not fail
}

func (r *Runtime) allocatorFunctions() uintptr {
	p := r.alloc(64)
	*at[lib.TJSMallocFunctions](p) = lib.TJSMallocFunctions{
		Fjs_malloc:             pointerTo(onMalloc),
		Fjs_free:               pointerTo(onFree),
		Fjs_realloc:            pointerTo(onRealloc),
		Fjs_malloc_usable_size: pointerTo(onUsableSize),
	}
	return p
}

func onMalloc(tls *libc.TLS, state uintptr, size lib.Size_t) uintptr {
	return onRealloc(tls, state, 0, size)
}

func onFree(tls *libc.TLS, state, p uintptr) { onRealloc(tls, state, p, 0) }

func onUsableSize(_ *libc.TLS, p uintptr) lib.Size_t { return lib.Size_t(memory.UintptrUsableSize(p)) }

func onRealloc(_ *libc.TLS, state, p uintptr, size lib.Size_t) uintptr {
	s := at[lib.TJSMallocState](state)
	r := at[Runtime](s.Fopaque)
	before := memory.UintptrUsableSize(p)
	more := int(min(size, 1<<48)) - before
	if more > 0 && !r.afford(more) && r.heap.excess()+more > grace {
		return 0
	}
	p, err := r.heap.allocator.UintptrRealloc(p, int(size))
	if err != nil {
		return 0
	}
	growth := memory.UintptrUsableSize(p) - before
	r.heap.grow(growth)
	s.Fmalloc_size += lib.Size_t(growth) // the engine times its collections by this
	return p
}
