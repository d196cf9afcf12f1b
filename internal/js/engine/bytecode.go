package engine

import (
	"encoding/binary"
	"iter"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// temporaryOpcodes exist only inside the compiler. They share their numbers with the short opcodes.
const temporaryOpcodes = lib.EOP_TEMP_END - lib.EOP_TEMP_START

// A compiled is the bytecode of one function.
type compiled struct{ *lib.TJSFunctionBytecode }

func compiledAt(address uintptr) compiled { return compiled{at[lib.TJSFunctionBytecode](address)} }

func (c compiled) address() uintptr { return uintptr(unsafe.Pointer(c.TJSFunctionBytecode)) }

func (c compiled) code() []byte { return bytesAt(c.Fbyte_code_buf, int(c.Fbyte_code_len)) }

func (c compiled) constants() []lib.TJSValue {
	return unsafe.Slice(at[lib.TJSValue](c.Fcpool), c.Fcpool_count)
}

// functionOf returns the inner function that an instruction pushes, if it pushes one.
func (c compiled) functionOf(in instruction) (function compiled, ok bool) {
	switch in.op() {
	case lib.EOP_fclosure, lib.EOP_push_const:
		return outermost(c.constants()[in.u32()])
	case lib.EOP_fclosure8, lib.EOP_push_const8:
		return outermost(c.constants()[in.u8()])
	}
	return function, false
}

// outermost returns the code of a compiled script, module or function.
func outermost(v lib.TJSValue) (function compiled, ok bool) {
	if v.Ftag == lib.EJS_TAG_MODULE {
		v = at[lib.TJSModuleDef](pointer(v)).Ffunc_obj
	}
	if v.Ftag != lib.EJS_TAG_FUNCTION_BYTECODE {
		return function, false
	}
	return compiledAt(pointer(v)), true
}

// eachFunction visits a compiled script or module, and the functions in it.
func eachFunction(v lib.TJSValue, visit func(compiled)) {
	function, ok := outermost(v)
	if !ok {
		return
	}
	visit(function)
	for _, constant := range function.constants() {
		eachFunction(constant, visit)
	}
}

// An instruction is a place in a function's bytecode.
type instruction struct {
	code []byte
	pc   int
}

func (c compiled) instructions() iter.Seq[instruction] { return instructionsOf(c.code()) }

func instructionsOf(code []byte) iter.Seq[instruction] {
	return func(yield func(instruction) bool) {
		in := instruction{code: code}
		for in.pc < len(in.code) && yield(in) {
			in = in.next()
		}
	}
}

// op returns the opcode as the compiler wrote it.
func (in instruction) op() byte {
	if in.code[in.pc] == trappedThrow {
		return lib.EOP_throw
	}
	return in.code[in.pc]
}

func (in instruction) info() *lib.TJSOpCode {
	op := int(in.op())
	if op >= lib.EOP_TEMP_START {
		op += temporaryOpcodes
	}
	return &opcodeInfo[op]
}

func (in instruction) next() instruction { return instruction{in.code, in.pc + int(in.info().Fsize)} }

func (in instruction) u8() int { return int(in.code[in.pc+1]) }

func (in instruction) u16() int { return int(binary.NativeEndian.Uint16(in.code[in.pc+1:])) }

func (in instruction) u32() uint32 { return binary.NativeEndian.Uint32(in.code[in.pc+1:]) }

// pops returns how many operands the instruction takes.
func (in instruction) pops() int {
	info := in.info()
	switch info.Ffmt {
	case lib.EOP_FMT_npop, lib.EOP_FMT_npop_u16:
		return int(info.Fn_pop) + in.u16()
	case lib.EOP_FMT_npopx:
		return int(info.Fn_pop) + int(in.op()) - lib.EOP_call0
	}
	return int(info.Fn_pop)
}

// target returns where the instruction may jump.
func (in instruction) target() (pc int, jumps bool) {
	switch in.info().Ffmt {
	case lib.EOP_FMT_label8:
		return in.pc + 1 + int(int8(in.u8())), true
	case lib.EOP_FMT_label16:
		return in.pc + 1 + int(int16(in.u16())), true
	case lib.EOP_FMT_label:
		return in.pc + 1 + int(int32(in.u32())), true
	case lib.EOP_FMT_atom_label_u8:
		return in.pc + 5 + int(int32(binary.NativeEndian.Uint32(in.code[in.pc+5:]))), true
	}
	return 0, false
}

// continues reports whether the next instruction can follow this one.
func (in instruction) continues() bool {
	switch in.op() {
	case lib.EOP_goto, lib.EOP_goto8, lib.EOP_goto16, lib.EOP_ret, lib.EOP_throw, lib.EOP_throw_error,
		lib.EOP_return, lib.EOP_return_undef, lib.EOP_return_async, lib.EOP_tail_call, lib.EOP_tail_call_method:
		return false
	}
	return true
}
