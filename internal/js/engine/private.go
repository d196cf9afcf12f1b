package engine

import (
	_ "unsafe" // for go:linkname

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// These are the names that the engine does not export and that this package needs. language_test.go checks each.

// opcodeInfo has the size and stack effect of each instruction.
//
//go:linkname opcodeInfo modernc.org/libquickjs._opcode_info
var opcodeInfo [lib.EOP_COUNT + temporaryOpcodes]lib.TJSOpCode

// evalFunction runs compiled code with the variables of a frame. It frees code.
//
//go:linkname evalFunction modernc.org/libquickjs._JS_EvalFunctionInternal
func evalFunction(tls *libc.TLS, ctx uintptr, code, this lib.TJSValue, variables, frame uintptr) lib.TJSValue

// asyncFromSyncIterator is the standard's CreateAsyncFromSyncIterator.
//
//go:linkname asyncFromSyncIterator modernc.org/libquickjs._JS_CreateAsyncFromSyncIterator
func asyncFromSyncIterator(tls *libc.TLS, ctx uintptr, iterator lib.TJSValue) lib.TJSValue

// toPrimitive is the standard's ToPrimitive. It frees v.
//
//go:linkname toPrimitive modernc.org/libquickjs._JS_ToPrimitiveFree
func toPrimitive(tls *libc.TLS, ctx uintptr, v lib.TJSValue, hint int32) lib.TJSValue

// substring returns part of a flat string.
//
//go:linkname substring modernc.org/libquickjs._js_sub_string
func substring(tls *libc.TLS, ctx, text uintptr, start, end int32) lib.TJSValue

// allocateArray returns an array of a length, whose elements are undefined.
//
//go:linkname allocateArray modernc.org/libquickjs._js_allocate_fast_array
func allocateArray(tls *libc.TLS, ctx uintptr, length int64) lib.TJSValue
