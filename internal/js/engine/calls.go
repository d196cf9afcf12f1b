package engine

import (
	"encoding/binary"
	"slices"
	"unsafe"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/trace"
)

// counter starts each function while calls are counted. It adds one to an element of a typed array, which it finds as
// a hidden property of 0. It takes no step, so the page's time stays the same.
var counter = slices.Concat(
	[]byte{lib.EOP_push_0}, onHiddenKey(lib.EOP_get_field), []byte{lib.EOP_push_i32, 0xFF, 0xFF, 0xFF, 0xFF},
	[]byte{lib.EOP_dup2, lib.EOP_get_array_el, lib.EOP_inc, lib.EOP_put_array_el},
)

// counterIndex is where it has the element's index. The array has none at -1, so that counts nothing.
const counterIndex = 7

// maxCounted is how many different functions have their calls counted.
const maxCounted = 1 << 18

// callCounts has an element for each function that has been called. The zero value counts nothing.
type callCounts struct {
	on        bool
	array     *Ref
	counts    []uint32 // the array's memory
	functions []*trace.Site
	index     map[trace.Site]int // code that is compiled again shares an element
}

// CountCalls makes the runtime count the calls of each function. It must come before the first context.
func (r *Runtime) CountCalls() { r.calls = callCounts{on: true, index: map[trace.Site]int{}} }

// counterCode returns the counter, if calls are counted.
func (r *Runtime) counterCode() []byte {
	if !r.calls.on {
		return nil
	}
	return counter
}

func (r *Context) defineCounts() {
	c := &r.calls
	if !c.on {
		return
	}
	if c.array == nil {
		memory := r.allocUntouched(4 * maxCounted) // few elements are ever used
		buffer := r.own(lib.XJS_NewArrayBuffer(r.tls, r.ctx(), memory, 4*maxCounted, 0, 0, 0))
		c.counts = unsafe.Slice(at[uint32](memory), maxCounted)
		c.array = r.Global().Get("Uint32Array").New(buffer).Ref()
	}
	Value{r, valueAt(r.context().Fclass_proto, lib.EJS_CLASS_NUMBER)}.hide(c.array.Value())
}

// startCounting gives a function its element, as it is first called.
func (r *Runtime) startCounting(function compiled) {
	c := &r.calls
	table := r.lineTable(function.address())
	index, known := c.index[table.start]
	if table.internal || !known && len(c.functions) == maxCounted {
		return
	}
	if !known {
		index = len(c.functions)
		c.index[table.start] = index
		c.counts[index] = 0
		c.functions = append(c.functions, new(table.start))
	}
	binary.NativeEndian.PutUint32(function.code()[counterIndex:], uint32(index))
}

// TakeCalls returns the calls since it was last called.
func (r *Runtime) TakeCalls() (counts []trace.CallCount) {
	c := &r.calls
	for i, count := range c.counts[:len(c.functions)] {
		if count > 0 {
			counts = append(counts, trace.CallCount{Function: c.functions[i], Count: int(count)})
			c.counts[i] = 0
		}
	}
	return counts
}
