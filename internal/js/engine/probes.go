package engine

import (
	"encoding/binary"
	"math"
	"slices"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// The engine has no hook for the first call of a function, nor for the instructions that pass over a whole object. So
// the compiled code is given probes, which read or set a hidden property of true. No script can name that property.

// prologue starts each function until it has run once.
var prologue = slices.Concat([]byte{lib.EOP_push_true}, onHiddenKey(lib.EOP_get_field), []byte{lib.EOP_drop})

// probe shows the top of the stack to onProbe.
var probe = slices.Concat([]byte{lib.EOP_dup, lib.EOP_push_true, lib.EOP_swap}, onHiddenKey(lib.EOP_put_field))

// probeOperands is how much room on the stack that takes, or a [counter].
const probeOperands = 4

func onHiddenKey(op byte) []byte { return binary.NativeEndian.AppendUint32([]byte{op}, hiddenKey) }

func (r *Context) defineProbes() {
	function := func(f any, length int32) lib.TJSValue {
		return lib.XJS_NewCFunction2(r.tls, r.ctx(), pointerTo(f), 0, length, lib.EJS_CFUNC_generic, 0)
	}
	prototype := valueAt(r.context().Fclass_proto, lib.EJS_CLASS_BOOLEAN)
	get := function(onPrologue, 0)
	set := function(onProbe, 1)
	check(lib.XJS_DefinePropertyGetSet(r.tls, r.ctx(), prototype, hiddenKey, get, set, 0))
}

func onPrologue(_ *libc.TLS, ctx uintptr, _ lib.TJSValue, _ int32, _ uintptr) lib.TJSValue {
	r := contextAt(ctx)
	function := compiledAt(r.runningCode())
	function.skip(len(prologue))
	if r.calls.on {
		r.startCounting(function)
	}
	// The page does not pay for the header.
	header := len(r.header())
	function.skip(header)
	r.chargeFirstCall(function)
	function.skip(-header)
	r.returning()
	return undefined
}

// skip moves the start of a function's code.
func (c compiled) skip(bytes int) {
	c.Fbyte_code_buf += uintptr(bytes)
	c.Fbyte_code_len -= int32(bytes)
}

func onProbe(_ *libc.TLS, ctx uintptr, _ lib.TJSValue, _ int32, argv uintptr) lib.TJSValue {
	r := contextAt(ctx)
	operand := Value{r, valueAt(argv, 0)}
	frame := frameAt(r.frame().Fprev_frame)
	switch next := (instruction{compiledAt(codeOf(frame)).code(), storedPC(frame) + 1}); next.op() {
	case lib.EOP_append:
		r.chargeIteration(operand)
	case lib.EOP_delete:
		r.Work(cost.RuntimeCall, 1)
	case lib.EOP_for_in_start:
		r.chargeKeys(operand)
	default:
		r.chargeProperties(operand)
	}
	r.returning()
	return undefined
}

// wantsProbe reports whether the top of the stack, before an instruction, tells how much work there is.
func wantsProbe(previous, in instruction) bool {
	const spread = 6 // the operand of a copy whose source lies below a null and above its target
	switch in.op() {
	case lib.EOP_append, lib.EOP_for_in_start, lib.EOP_delete:
		return true
	case lib.EOP_null:
		return in.next().op() == lib.EOP_copy_data_properties && in.next().u8() == spread
	}
	return previous.op() == lib.EOP_copy_data_properties && previous.u8() != spread // the rest of a pattern
}

// A relocation has the new place of each instruction of a function that has been given probes, by its old place.
type relocation []int32

func (r relocation) of(pc int) int {
	if r == nil {
		return pc
	}
	return int(r[pc])
}

// then returns the relocation that is r followed by another.
func (r relocation) then(next relocation) relocation {
	if r == nil {
		return next
	}
	both := make(relocation, len(r))
	for pc := range r {
		both[pc] = next[r[pc]]
	}
	return both
}

// longJumps are the forms of the short jumps that reach across any probes.
var longJumps = [256]byte{
	lib.EOP_goto8: lib.EOP_goto, lib.EOP_goto16: lib.EOP_goto,
	lib.EOP_if_true8: lib.EOP_if_true, lib.EOP_if_false8: lib.EOP_if_false,
}

// withProbes returns code with a probe before each of some places, which are in order.
func withProbes(code []byte, places []int) ([]byte, relocation) {
	return splice(code, func(in instruction) (before, after []byte) {
		if len(places) == 0 || places[0] != in.pc {
			return nil, nil
		}
		places = places[1:]
		return probe, nil
	})
}

// splice returns code with more around some of its instructions. A jump to one of those leads to what is before it.
func splice(code []byte, around func(instruction) (before, after []byte)) (probed []byte, moved relocation) {
	type jump struct{ operand, target int }
	var jumps []jump
	moved = make(relocation, len(code)+1)
	for in := (instruction{code: code}); in.pc < len(code); in = in.next() {
		moved[in.pc] = int32(len(probed))
		before, after := around(in)
		probed = append(probed, before...)
		operand := len(probed) + 1
		if long := longJumps[in.op()]; long != 0 {
			probed = append(probed, long, 0, 0, 0, 0)
		} else {
			probed = append(probed, code[in.pc:in.next().pc]...)
		}
		if in.info().Ffmt == lib.EOP_FMT_atom_label_u8 {
			operand += 4
		}
		if target, ok := in.target(); ok {
			jumps = append(jumps, jump{operand, target})
		}
		probed = append(probed, after...)
	}
	moved[len(code)] = int32(len(probed))
	for _, j := range jumps {
		binary.NativeEndian.PutUint32(probed[j.operand:], uint32(moved.of(j.target)-j.operand))
	}
	return probed, moved
}

// install gives a function new code, with its prologue and probes.
func (r *Context) install(function compiled, code []byte, probes []int) {
	if function.Fstack_size > math.MaxUint16-probeOperands {
		return
	}
	var moved relocation
	if len(probes) > 0 {
		code, moved = withProbes(code, probes)
	}
	if r.reached != nil {
		code, moved = r.withMarks(function, code, moved)
	}
	// The old code is part of the function's own block. The new follows its table of lines, and is freed with that.
	lines := uintptr(function.Fdebug.Fpc2line_len)
	start := len(prologue) + len(r.header())
	size := start + len(code)
	block := lib.Xjs_realloc_rt(r.tls, r.rt, function.Fdebug.Fpc2line_buf, lib.Size_t(int(lines)+size))
	if block == 0 {
		return // memory has run out, so the scripts are stopped
	}
	function.Fdebug.Fpc2line_buf = block
	function.Fbyte_code_buf = block + lines
	function.Fbyte_code_len = int32(size)
	function.Fstack_size += probeOperands
	copy(function.code(), prologue)
	copy(function.code()[len(prologue):], r.header())
	copy(function.code()[start:], code)
	if moved != nil {
		recordOf(function.address()).moved = moved
	}
}
