package engine

import (
	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

type evalHook = func(
	tls *libc.TLS, ctx uintptr, this lib.TJSValue, text uintptr, size lib.Size_t, name uintptr, flags, scope int32,
) lib.TJSValue

// A compiler is the engine's, with what it gets wrong mended before and after.
type compiler struct {
	// RefuseEval, if set, returns why eval and new Function must throw, or "".
	RefuseEval func() string

	nativeEval uintptr
	compiling  columnMap // nil unless the parser is running
}

// interceptEval sends the code of eval and new Function the same way as that of files.
func (r *Context) interceptEval() {
	r.nativeEval = r.context().Feval_internal
	r.context().Feval_internal = pointerTo(onEval)
}

func onEval(
	tls *libc.TLS, ctx uintptr, this lib.TJSValue, text uintptr, size lib.Size_t, name uintptr, flags, scope int32,
) lib.TJSValue {
	r := contextAt(ctx)
	if r.RefuseEval != nil && r.RefuseEval() != "" {
		return lib.XJS_Throw(tls, ctx, dup(r.NewError("EvalError", r.RefuseEval()).raw))
	}
	r.Work(cost.SourceByte, int(size))
	code := r.compileMended("", string(bytesAt(text, int(size))), "", name, flags, scope)
	if code.Ftag == lib.EJS_TAG_EXCEPTION || flags&lib.MJS_EVAL_FLAG_COMPILE_ONLY != 0 {
		return code
	}
	if flags&lib.MJS_EVAL_TYPE_MASK != lib.MJS_EVAL_TYPE_DIRECT {
		return evalFunction(tls, ctx, code, this, 0, 0)
	}
	variables := Value{r, r.frame().Fcur_func}.closure().variables
	return evalFunction(tls, ctx, code, this, variables, r.state().Fcurrent_stack_frame)
}

// compileMended compiles wrapped text, with positions as if it stood alone. It may return an exception.
func (r *Context) compileMended(prefix, text, suffix string, name uintptr, flags, scope int32) lib.TJSValue {
	loops := rewriteForAwait(text)
	insertions := loops.insertions
	if prefix != "" {
		insertions = append([]insertion{{0, prefix}}, insertions...)
	}
	text, columns := insert(text+suffix, insertions)
	flags |= lib.MJS_EVAL_FLAG_COMPILE_ONLY
	r.compiling = columns
	code := r.compileNatively(text, name, flags, scope)
	r.compiling = nil
	eachFunction(code, func(function compiled) {
		r.resetRecord(function, columns)
		r.finishForAwait(function, loops)
		r.mendInstructions(function)
	})
	if script, ok := outermost(code); ok {
		markEager(script)
	}
	return code
}

func (r *Context) mendInstructions(function compiled) {
	var delegations, probes []int
	previous := instruction{code: function.code()}
	made := previous // the instruction whose result is on top of the stack
	for in := range function.instructions() {
		switch in.op() {
		case lib.EOP_throw:
			trapThrow(previous, in)
		case lib.EOP_set_name, lib.EOP_define_method, lib.EOP_define_class:
			r.nameFunction(function, made, in)
		case lib.EOP_get_field:
			if endsDelegation(previous, in) {
				delegations = append(delegations, in.pc)
			}
		}
		if wantsProbe(previous, in) {
			probes = append(probes, in.pc)
		}
		if in.op() != lib.EOP_set_home_object {
			made = in
		}
		previous = in
	}
	r.install(function, mendYieldStar(function.code(), delegations), probes)
}

// nameFunction gives the code of a method, a class or an assigned function the name that its objects will have.
// The engine names only the objects, and a site has only the code.
func (r *Context) nameFunction(parent compiled, made, naming instruction) {
	if function, ok := parent.functionOf(made); ok && function.Ffunc_name == 0 {
		function.Ffunc_name = lib.XJS_DupAtom(r.tls, r.ctx(), naming.u32())
	}
}
