package engine

import (
	"sort"

	lib "modernc.org/libquickjs"
)

// An operand is the top of a function's operand stack, as far as that is known without running the function.
type operand struct {
	producer int // the pc of the instruction that pushed it, or merged
	depth    int // 1 for the lowest
	below    *operand
	optional bool // it was tested for null, as by "?."
	handler  bool // it is the engine's note of a try block or of an open iterator
}

// merged is the producer of an operand that depends on the path taken.
const merged = -1

var emptyStack = &operand{producer: merged}

func (o *operand) push(like operand) *operand {
	like.depth = o.depth + 1
	like.below = o
	return &like
}

// down returns the operand n places below o.
func (o *operand) down(n int) *operand {
	for ; n > 0 && o.below != nil; n-- {
		o = o.below
	}
	return o
}

// A flow has the operand stack before each instruction of a function. The engine keeps its stack pointer to itself,
// so this is the only way to tell what a failed instruction was working on.
type flow struct {
	compiled

	starts []int // of the instructions
	before map[int]*operand
}

func newFlow(c compiled) *flow {
	f := &flow{compiled: c, before: map[int]*operand{0: emptyStack}}
	for in := range c.instructions() {
		f.starts = append(f.starts, in.pc)
	}
	pending := []int{0}
	reach := func(pc int, stack *operand) {
		if joined := f.join(f.before[pc], stack); joined != f.before[pc] {
			f.before[pc] = joined
			pending = append(pending, pc)
		}
	}
	for len(pending) > 0 {
		in := f.at(pending[0])
		pending = pending[1:]
		after := in.apply(f.before[in.pc])
		if target, jumps := in.target(); jumps {
			reach(target, in.applyJump(after))
		}
		if in.continues() {
			reach(in.next().pc, after)
		}
	}
	return f
}

func (f *flow) at(pc int) instruction { return instruction{f.code(), pc} }

// containing returns the instruction that a byte is part of.
func (f *flow) containing(offset int) instruction {
	return f.at(f.starts[max(sort.SearchInts(f.starts, offset+1)-1, 0)])
}

// join returns what is known of a stack that two paths lead to. It returns known itself if that already covers both.
func (f *flow) join(known, other *operand) *operand {
	if known == nil {
		return other
	}
	if known == other || known.below == nil || other.below == nil {
		return known
	}
	top := *known
	top.below = f.join(known.below, other.below)
	switch {
	case known.producer == other.producer || f.isPlaceholder(other):
	case f.isPlaceholder(known):
		top.producer = other.producer
	default:
		top.producer = merged
	}
	if top == *known {
		return known
	}
	return &top
}

// isPlaceholder reports whether o is the undefined that the compiler pushes for a pattern or an optional chain.
func (f *flow) isPlaceholder(o *operand) bool {
	return o.producer != merged && f.at(o.producer).op() == lib.EOP_undefined
}

// shuffles are the instructions that pass operands on. Each digit is a result, and counts the inputs from the lowest.
// A dot is a new value.
var shuffles = [256]string{
	lib.EOP_dup: "00", lib.EOP_dup1: "001", lib.EOP_dup2: "0101", lib.EOP_dup3: "012012",
	lib.EOP_nip: "1", lib.EOP_nip1: "12", lib.EOP_swap: "10", lib.EOP_swap2: "2301",
	lib.EOP_insert2: "101", lib.EOP_insert3: "2012", lib.EOP_insert4: "30123",
	lib.EOP_perm3: "102", lib.EOP_perm4: "2013", lib.EOP_perm5: "30124",
	lib.EOP_rot3l: "120", lib.EOP_rot3r: "201", lib.EOP_rot4l: "1230", lib.EOP_rot5l: "12340",
	lib.EOP_get_field2: "0.", lib.EOP_get_array_el2: "0.", lib.EOP_get_array_el3: "01.", lib.EOP_to_propkey: "0",
	lib.EOP_check_brand: "01", lib.EOP_append: "0.", lib.EOP_define_array_el: "01", lib.EOP_define_field: "0",
	lib.EOP_for_of_next: "012..", lib.EOP_for_await_of_next: "012.", lib.EOP_iterator_get_value_done: "0..",
	lib.EOP_iterator_next: "012.", lib.EOP_iterator_call: "012..",
}

// apply returns the stack after the instruction.
func (in instruction) apply(stack *operand) *operand {
	result := operand{producer: in.pc}
	switch in.op() {
	case lib.EOP_catch:
		return stack.push(operand{producer: in.pc, handler: true})
	case lib.EOP_for_of_start, lib.EOP_for_await_of_start:
		return stack.down(1).push(result).push(result).push(operand{producer: in.pc, handler: true})
	case lib.EOP_nip_catch:
		handler := stack.down(1)
		for !handler.handler && handler.below != nil {
			handler = handler.below
		}
		return handler.down(1).push(*stack)
	case lib.EOP_is_undefined_or_null:
		if tested := *stack.down(1); tested.depth > 0 && tested.producer == stack.producer {
			tested.optional = true
			return tested.push(result)
		}
	}
	pops := in.pops()
	after := stack.down(pops)
	shuffle := shuffles[in.op()]
	for i := range int(in.info().Fn_push) {
		if shuffle == "" || shuffle[i] == '.' {
			after = after.push(result)
		} else {
			after = after.push(*stack.down(pops - 1 - int(shuffle[i]-'0')))
		}
	}
	return after
}

// applyJump returns the stack at the instruction's target, given the one at the next instruction.
func (in instruction) applyJump(after *operand) *operand {
	result := operand{producer: in.pc}
	switch in.op() {
	case lib.EOP_catch:
		return after.down(1).push(result)
	case lib.EOP_gosub, lib.EOP_with_get_var, lib.EOP_with_delete_var:
		return after.push(result)
	case lib.EOP_with_get_ref, lib.EOP_with_make_ref:
		return after.push(result).push(result)
	case lib.EOP_with_put_var:
		return after.down(1)
	}
	return after
}

// callee returns the function that a call instruction calls, or nil for any other instruction.
func (in instruction) callee(stack *operand) *operand {
	switch in.op() {
	case lib.EOP_call, lib.EOP_call0, lib.EOP_call1, lib.EOP_call2, lib.EOP_call3, lib.EOP_tail_call,
		lib.EOP_call_constructor, lib.EOP_eval, lib.EOP_apply_eval:
		return stack.down(in.pops() - 1)
	case lib.EOP_call_method, lib.EOP_tail_call_method:
		return stack.down(in.pops() - 2)
	case lib.EOP_apply:
		return stack.down(2)
	}
	return nil
}

func (in instruction) constructs() bool {
	return in.op() == lib.EOP_call_constructor || in.op() == lib.EOP_apply && in.u16() == 1
}
