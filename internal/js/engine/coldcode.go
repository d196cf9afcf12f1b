package engine

import (
	"strings"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// chargeSource charges for a script that is about to be compiled.
//
// https://v8.dev/blog/preparser
func (r *Context) chargeSource(source Source) {
	if strings.HasPrefix(source.URL, Internal) {
		return
	}
	r.host.Work(cost.Script, 1)
	if source.Streamed {
		r.host.Work(cost.StreamedByte, len(source.Text))
	} else {
		r.host.Work(cost.SourceByte, len(source.Text))
	}
}

// markEager notes the functions that V8 compiles with their script: its own code, and those that it calls at once.
func markEager(script compiled) {
	recordOf(script.address()).eager = true
	previous := instruction{code: script.code()}
	for in := range script.instructions() {
		if made, ok := script.functionOf(previous); ok && in.op() == lib.EOP_call0 {
			markEager(made)
		}
		previous = in
	}
}

// chargeFirstCall charges for compiling a function, and for the caches that its code has yet to fill.
func (r *Runtime) chargeFirstCall(function compiled) {
	record := r.entering(function.address())
	own := record.unmarked
	if own == nil {
		own = new(bulkOf(function.code()))
	}
	record.mix = own.mix
	record.forgetPrologue()
	// Node's own modules pay too: their first use takes milliseconds, as from a file stream's open to its data.
	if !record.eager {
		r.host.Work(cost.FirstCall, 1)
		r.host.Work(cost.CodeByte, own.bytes)
	}
	r.host.Work(cost.FirstAccess, record.mix.sites)
}

// A bulk is what the price of a function's code depends on.
type bulk struct {
	bytes int
	mix   mix
}

func bulkOf(code []byte) bulk { return bulk{len(code), mixOf(code)} }

// A mix is what a function does between its steps. Only steps are counted as it runs, so the rest is estimated from
// its code, in which a loop outweighs what is around it.
type mix struct {
	sites                 int // the accesses and allocations in the code
	accesses, allocations rate
}

// A rate is a number for each step.
type rate struct{ count, steps, remainder int64 }

// over returns how many there are in some more steps.
func (r *rate) over(steps int) int {
	if r.count == 0 {
		return 0
	}
	total := r.remainder + r.count*int64(steps)
	r.remainder = total % r.steps
	return int(total / r.steps)
}

const (
	loopWeightBits = 5 // a loop is taken to run 32 times
	deepestLoop    = 4
)

func mixOf(code []byte) (m mix) {
	deeper := loopEdges(code)
	depth := 0
	steps := int64(1) // the call itself
	for in := range instructionsOf(code) {
		depth += deeper[in.pc]
		weight := int64(1) << (loopWeightBits * min(depth, deepestLoop))
		switch {
		case in.takesStep():
			steps += weight
		case in.accesses():
			m.sites++
			m.accesses.count += weight
		case in.allocates():
			m.sites++
			m.allocations.count += weight
		}
	}
	m.accesses.steps = steps
	m.allocations.steps = steps
	return m
}

// loopEdges returns by how much the depth of loops changes at each place. It is nil if there are none.
func loopEdges(code []byte) (deeper map[int]int) {
	ends := map[int]int{} // by start: a continue statement is an earlier jump to the same one
	for in := range instructionsOf(code) {
		if start, jumps := in.target(); jumps && start <= in.pc {
			ends[start] = in.next().pc
		}
	}
	if len(ends) == 0 {
		return nil
	}
	deeper = map[int]int{}
	for start, end := range ends {
		deeper[start]++
		deeper[end]--
	}
	return deeper
}

func (in instruction) takesStep() bool {
	switch in.op() {
	case lib.EOP_goto, lib.EOP_goto8, lib.EOP_goto16,
		lib.EOP_if_true, lib.EOP_if_true8, lib.EOP_if_false, lib.EOP_if_false8,
		lib.EOP_call, lib.EOP_call0, lib.EOP_call1, lib.EOP_call2, lib.EOP_call3, lib.EOP_call_method,
		lib.EOP_call_constructor, lib.EOP_tail_call, lib.EOP_tail_call_method, lib.EOP_apply:
		return true
	}
	return false
}

// accesses reports whether V8 has an inline cache for the instruction, which looks a property up by its name.
func (in instruction) accesses() bool {
	switch in.op() {
	case lib.EOP_get_field, lib.EOP_get_field2, lib.EOP_put_field, lib.EOP_define_field, lib.EOP_define_method,
		lib.EOP_get_private_field, lib.EOP_put_private_field, lib.EOP_instanceof, lib.EOP_in:
		return true
	}
	return false
}

func (in instruction) allocates() bool {
	switch in.op() {
	case lib.EOP_object, lib.EOP_array_from, lib.EOP_fclosure, lib.EOP_fclosure8, lib.EOP_define_class:
		return true
	}
	return false
}
