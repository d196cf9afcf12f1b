package engine

import (
	"strings"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/trace"
)

// The engine records no position for a thrown value that is not an error. So each throw statement is compiled to an
// invalid opcode, which makes the engine raise an error there. The thrown value then takes that error's place.
const trappedThrow = lib.EOP_invalid

// A throwRecord is a run of a throw statement.
type throwRecord struct {
	value lib.TJSValue // only to compare: it may have been freed
	site  *trace.Site
}

// trapThrow replaces a throw instruction, unless it only passes an exception on at the end of a finally block.
func trapThrow(previous, in instruction) {
	if previous.op() != lib.EOP_gosub {
		in.code[in.pc] = trappedThrow
	}
}

// releaseThrow reports whether the pending error is that of a trapped throw, and if so throws what was meant.
func (r *Context) releaseThrow(message string) bool {
	if !strings.HasPrefix(message, "invalid opcode") {
		return false
	}
	m := r.momentOf(r.frame())
	if m == nil || m.in.op() != lib.EOP_throw {
		return false
	}
	r.Work(cost.RuntimeCall, 1)
	value := m.operand(m.stack).raw
	r.errors.lastThrow = throwRecord{value, r.Site()}
	r.errors.replacement = new(dup(value))
	return true
}

// ThrowSite returns the statement that has just thrown a value, or nil if none did.
func (r *Context) ThrowSite(thrown Value) *trace.Site {
	last := r.errors.lastThrow
	if last.value.Ftag != thrown.raw.Ftag || !thrown.IsNullish() && pointer(last.value) != pointer(thrown.raw) {
		return nil
	}
	if r.rejecting() {
		return nil // an equal value was thrown before
	}
	return last.site
}

// rejecting reports whether a script is calling a function that rejects a promise.
func (r *Context) rejecting() bool {
	m := r.momentOf(r.frame())
	if m == nil {
		return r.failure().functionName() == "reject"
	}
	callee := m.in.callee(m.stack)
	return callee != nil && m.operand(callee).class() == lib.EJS_CLASS_PROMISE_REJECT_FUNCTION
}
