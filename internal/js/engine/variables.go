package engine

import (
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A storage is where a function keeps a variable.
type storage int

const (
	notAVariable storage = iota
	argument
	local
	captured // by a closure; globals too
)

// A variable is one that a function's instructions can name.
type variable struct {
	where storage
	index int
}

// variable returns the variable that the instruction reads, or assigns and leaves on the stack.
func (in instruction) variable() variable {
	switch in.op() {
	case lib.EOP_get_arg, lib.EOP_set_arg:
		return variable{argument, in.u16()}
	case lib.EOP_get_loc, lib.EOP_set_loc, lib.EOP_get_loc_check, lib.EOP_set_loc_check, lib.EOP_get_loc_checkthis:
		return variable{local, in.u16()}
	case lib.EOP_get_loc8, lib.EOP_set_loc8:
		return variable{local, in.u8()}
	case lib.EOP_get_var, lib.EOP_get_var_ref, lib.EOP_set_var_ref, lib.EOP_get_var_ref_check:
		return variable{captured, in.u16()}
	}
	return in.shortVariable(shortReads)
}

// assigned returns the variable that the instruction changes.
func (in instruction) assigned() variable {
	switch in.op() {
	case lib.EOP_put_arg, lib.EOP_set_arg:
		return variable{argument, in.u16()}
	case lib.EOP_put_loc, lib.EOP_set_loc, lib.EOP_put_loc_check, lib.EOP_set_loc_check, lib.EOP_put_loc_check_init,
		lib.EOP_set_loc_uninitialized:
		return variable{local, in.u16()}
	case lib.EOP_put_loc8, lib.EOP_set_loc8, lib.EOP_inc_loc, lib.EOP_dec_loc, lib.EOP_add_loc:
		return variable{local, in.u8()}
	case lib.EOP_put_var, lib.EOP_put_var_ref, lib.EOP_set_var_ref, lib.EOP_put_var_ref_check:
		return variable{captured, in.u16()}
	}
	return in.shortVariable(shortWrites)
}

// A shortRun is four opcodes that have the index of a variable built in.
type shortRun struct {
	first int
	where storage
}

var (
	shortReads = []shortRun{
		{lib.EOP_get_arg0, argument}, {lib.EOP_set_arg0, argument},
		{lib.EOP_get_loc0, local}, {lib.EOP_set_loc0, local},
		{lib.EOP_get_var_ref0, captured}, {lib.EOP_set_var_ref0, captured},
	}
	shortWrites = []shortRun{
		{lib.EOP_put_arg0, argument}, {lib.EOP_set_arg0, argument},
		{lib.EOP_put_loc0, local}, {lib.EOP_set_loc0, local},
		{lib.EOP_put_var_ref0, captured}, {lib.EOP_set_var_ref0, captured},
	}
)

func (in instruction) shortVariable(runs []shortRun) variable {
	for _, run := range runs {
		if index := int(in.op()) - run.first; index >= 0 && index < 4 {
			return variable{run.where, index}
		}
	}
	return variable{}
}

// valueIn returns what the variable holds in a running function.
func (v variable) valueIn(frame *lib.TJSStackFrame) lib.TJSValue {
	switch v.where {
	case argument:
		return valueAt(frame.Farg_buf, v.index)
	case local:
		return valueAt(frame.Fvar_buf, v.index)
	default:
		cells := Value{raw: frame.Fcur_func}.closure().variables
		cell := *at[uintptr](cells + uintptr(v.index)*unsafe.Sizeof(cells))
		return *at[lib.TJSValue](at[lib.TJSVarRef](cell).Fpvalue)
	}
}

func (c compiled) variableName(v variable) lib.TJSAtom {
	if v.where == captured {
		return unsafe.Slice(at[lib.TJSClosureVar](c.Fclosure_var), c.Fclosure_var_count)[v.index].Fvar_name
	}
	definitions := unsafe.Slice(at[lib.TJSBytecodeVarDef](c.Fvardefs), int(c.Farg_count)+int(c.Fvar_count))
	if v.where == local {
		definitions = definitions[c.Farg_count:]
	}
	return definitions[v.index].Fvar_name
}
