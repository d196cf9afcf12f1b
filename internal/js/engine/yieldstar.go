package engine

import (
	"bytes"
	"encoding/binary"
	"slices"

	lib "modernc.org/libquickjs"
)

// takeValue is how the engine starts to return from an async generator whose "yield*" was ended by return().
var takeValue = append(binary.NativeEndian.AppendUint32([]byte{lib.EOP_get_field}, lib.EJS_ATOM_value),
	lib.EOP_nip, lib.EOP_nip, lib.EOP_nip)

func endsDelegation(previous, in instruction) bool {
	rest, found := bytes.CutPrefix(in.code[in.pc:], takeValue)
	return found && previous.op() == lib.EOP_if_false8 && len(rest) > 0 && rest[0] == lib.EOP_await
}

// mendYieldStar removes the await after each takeValue, a step that the language no longer has.
//
// An inner iterator with no return method jumps into the same instructions, and must keep that await.
// So the other path makes a detour through a copy, at the end of the function.
//
// https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation
func mendYieldStar(code []byte, places []int) []byte {
	if len(places) == 0 {
		return code
	}
	jump := func(from, to int) []byte {
		return binary.NativeEndian.AppendUint32([]byte{lib.EOP_goto}, uint32(to-from-1))
	}
	code = slices.Clone(code)
	for _, pc := range places {
		copy(code[pc:], jump(pc, len(code))) // as long as the get_field that it replaces
		code = append(code, takeValue...)
		code = append(code, jump(len(code), pc+len(takeValue)+1)...)
	}
	return code
}
