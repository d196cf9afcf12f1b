package engine

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// mendYieldStar removes one await from compiled code and the functions in it.
//
// When return() ends an async generator that is inside "yield*", the engine
// awaits the inner iterator's value, a step that the language no longer has.
// An inner iterator with no return method shares that await and should keep it,
// so that rare case ends one microtask early.
//
// https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation
func mendYieldStar(compiled lib.TJSValue) {
	if compiled.Ftag == lib.EJS_TAG_MODULE {
		compiled = at[lib.TJSModuleDef](pointer(compiled)).Ffunc_obj
	}
	if compiled.Ftag != lib.EJS_TAG_FUNCTION_BYTECODE {
		return
	}
	function := at[lib.TJSFunctionBytecode](pointer(compiled))
	for _, constant := range unsafe.Slice(at[lib.TJSValue](function.Fcpool), function.Fcpool_count) {
		mendYieldStar(constant)
	}
	for code := bytesAt(function.Fbyte_code_buf, int(function.Fbyte_code_len)); ; {
		i := bytes.Index(code, takeValueAndAwait)
		if i < 0 {
			return
		}
		end := i + len(takeValueAndAwait)
		if i >= 2 && code[i-2] == lib.EOP_if_false8 {
			code[end-1] = lib.EOP_nop
		}
		code = code[end:]
	}
}

var takeValueAndAwait = append(binary.NativeEndian.AppendUint32([]byte{lib.EOP_get_field}, lib.EJS_ATOM_value),
	lib.EOP_nip, lib.EOP_nip, lib.EOP_nip, lib.EOP_await)
