package engine

import (
	"fmt"
	"strings"
	"testing"

	lib "modernc.org/libquickjs"
)

// A shape is an instruction's operand format, its size in bytes, and its effect on the stack.
type shape struct{ format, size, pops, pushes uint8 }

// opcodeShapes has each opcode that the package names.
var opcodeShapes = []struct {
	shape   shape
	opcodes []byte
}{
	{shape{lib.EOP_FMT_none, 1, 0, 0}, []byte{lib.EOP_invalid, lib.EOP_return_undef, lib.EOP_nop}},
	{shape{lib.EOP_FMT_none, 1, 0, 1}, []byte{
		lib.EOP_undefined, lib.EOP_null, lib.EOP_push_this, lib.EOP_push_false, lib.EOP_push_true, lib.EOP_object,
		lib.EOP_push_empty_string,
	}},
	{shape{lib.EOP_FMT_none, 1, 1, 0}, []byte{
		lib.EOP_return, lib.EOP_return_async, lib.EOP_throw, lib.EOP_ret, lib.EOP_drop,
	}},
	{shape{lib.EOP_FMT_none, 1, 1, 1}, []byte{
		lib.EOP_to_object, lib.EOP_to_propkey, lib.EOP_iterator_check_object, lib.EOP_await, lib.EOP_plus,
		lib.EOP_is_undefined_or_null, lib.EOP_get_length, lib.EOP_for_in_start,
	}},
	{shape{lib.EOP_FMT_none, 1, 1, 2}, []byte{lib.EOP_dup, lib.EOP_yield, lib.EOP_post_inc, lib.EOP_post_dec}},
	{shape{lib.EOP_FMT_none, 1, 1, 3}, []byte{lib.EOP_for_of_start, lib.EOP_for_await_of_start}},
	{shape{lib.EOP_FMT_none, 1, 2, 1}, []byte{
		lib.EOP_nip, lib.EOP_get_private_field, lib.EOP_get_array_el, lib.EOP_nip_catch, lib.EOP_delete,
		lib.EOP_instanceof, lib.EOP_in,
	}},
	{shape{lib.EOP_FMT_none, 1, 2, 2}, []byte{
		lib.EOP_swap, lib.EOP_check_brand, lib.EOP_get_array_el2, lib.EOP_set_home_object,
	}},
	{shape{lib.EOP_FMT_none, 1, 2, 3}, []byte{
		lib.EOP_dup1, lib.EOP_insert2, lib.EOP_get_array_el3, lib.EOP_iterator_get_value_done,
	}},
	{shape{lib.EOP_FMT_none, 1, 2, 4}, []byte{lib.EOP_dup2}},
	{shape{lib.EOP_FMT_none, 1, 1, 1}, []byte{lib.EOP_inc}},
	{shape{lib.EOP_FMT_none, 1, 3, 0}, []byte{lib.EOP_put_private_field, lib.EOP_put_array_el, lib.EOP_iterator_close}},
	{shape{lib.EOP_FMT_none, 1, 3, 1}, []byte{lib.EOP_get_super_value}},
	{shape{lib.EOP_FMT_none, 1, 3, 2}, []byte{lib.EOP_nip1, lib.EOP_define_array_el, lib.EOP_append}},
	{shape{lib.EOP_FMT_none, 1, 3, 3}, []byte{lib.EOP_perm3, lib.EOP_rot3l, lib.EOP_rot3r}},
	{shape{lib.EOP_FMT_none, 1, 3, 4}, []byte{lib.EOP_insert3, lib.EOP_for_await_of_next}},
	{shape{lib.EOP_FMT_none, 1, 3, 6}, []byte{lib.EOP_dup3}},
	{shape{lib.EOP_FMT_none, 1, 4, 4}, []byte{lib.EOP_perm4, lib.EOP_swap2, lib.EOP_rot4l, lib.EOP_iterator_next}},
	{shape{lib.EOP_FMT_none, 1, 4, 5}, []byte{lib.EOP_insert4}},
	{shape{lib.EOP_FMT_none, 1, 5, 5}, []byte{lib.EOP_perm5, lib.EOP_rot5l}},
	{shape{lib.EOP_FMT_none_int, 1, 0, 1}, []byte{lib.EOP_push_minus1, lib.EOP_push_0, lib.EOP_push_7}},
	{shape{lib.EOP_FMT_none_loc, 1, 0, 1}, []byte{lib.EOP_get_loc0}},
	{shape{lib.EOP_FMT_none_loc, 1, 1, 0}, []byte{
		lib.EOP_put_loc0, lib.EOP_put_loc1, lib.EOP_put_loc2, lib.EOP_put_loc3,
	}},
	{shape{lib.EOP_FMT_none_loc, 1, 1, 1}, []byte{
		lib.EOP_set_loc0, lib.EOP_set_loc1, lib.EOP_set_loc2, lib.EOP_set_loc3,
	}},
	{shape{lib.EOP_FMT_none_arg, 1, 0, 1}, []byte{lib.EOP_get_arg0}},
	{shape{lib.EOP_FMT_none_arg, 1, 1, 0}, []byte{lib.EOP_put_arg0}},
	{shape{lib.EOP_FMT_none_arg, 1, 1, 1}, []byte{lib.EOP_set_arg0}},
	{shape{lib.EOP_FMT_none_var_ref, 1, 0, 1}, []byte{lib.EOP_get_var_ref0}},
	{shape{lib.EOP_FMT_none_var_ref, 1, 1, 0}, []byte{lib.EOP_put_var_ref0}},
	{shape{lib.EOP_FMT_none_var_ref, 1, 1, 1}, []byte{lib.EOP_set_var_ref0}},
	{shape{lib.EOP_FMT_u8, 2, 3, 3}, []byte{lib.EOP_copy_data_properties}},
	{shape{lib.EOP_FMT_u8, 2, 3, 5}, []byte{lib.EOP_for_of_next}},
	{shape{lib.EOP_FMT_u8, 2, 4, 5}, []byte{lib.EOP_iterator_call}},
	{shape{lib.EOP_FMT_i8, 2, 0, 1}, []byte{lib.EOP_push_i8}},
	{shape{lib.EOP_FMT_loc8, 2, 0, 0}, []byte{lib.EOP_dec_loc, lib.EOP_inc_loc}},
	{shape{lib.EOP_FMT_loc8, 2, 0, 1}, []byte{lib.EOP_get_loc8}},
	{shape{lib.EOP_FMT_loc8, 2, 1, 0}, []byte{lib.EOP_add_loc, lib.EOP_put_loc8}},
	{shape{lib.EOP_FMT_loc8, 2, 1, 1}, []byte{lib.EOP_set_loc8}},
	{shape{lib.EOP_FMT_const8, 2, 0, 1}, []byte{lib.EOP_push_const8, lib.EOP_fclosure8}},
	{shape{lib.EOP_FMT_label8, 2, 0, 0}, []byte{lib.EOP_goto8}},
	{shape{lib.EOP_FMT_label8, 2, 1, 0}, []byte{lib.EOP_if_false8, lib.EOP_if_true8}},
	{shape{lib.EOP_FMT_label, 5, 1, 0}, []byte{lib.EOP_if_false, lib.EOP_if_true}},
	{shape{lib.EOP_FMT_u16, 3, 2, 1}, []byte{lib.EOP_apply_eval}},
	{shape{lib.EOP_FMT_u16, 3, 3, 1}, []byte{lib.EOP_apply}},
	{shape{lib.EOP_FMT_i16, 3, 0, 1}, []byte{lib.EOP_push_i16}},
	{shape{lib.EOP_FMT_label16, 3, 0, 0}, []byte{lib.EOP_goto16}},
	{shape{lib.EOP_FMT_npop, 3, 0, 1}, []byte{lib.EOP_array_from}},
	{shape{lib.EOP_FMT_npop, 3, 1, 0}, []byte{lib.EOP_tail_call}},
	{shape{lib.EOP_FMT_npop, 3, 1, 1}, []byte{lib.EOP_call}},
	{shape{lib.EOP_FMT_npop, 3, 2, 0}, []byte{lib.EOP_tail_call_method}},
	{shape{lib.EOP_FMT_npop, 3, 2, 1}, []byte{lib.EOP_call_constructor, lib.EOP_call_method}},
	{shape{lib.EOP_FMT_npopx, 1, 1, 1}, []byte{lib.EOP_call0, lib.EOP_call1, lib.EOP_call2, lib.EOP_call3}},
	{shape{lib.EOP_FMT_npop_u16, 5, 1, 1}, []byte{lib.EOP_eval}},
	{shape{lib.EOP_FMT_loc, 3, 0, 0}, []byte{lib.EOP_set_loc_uninitialized}},
	{shape{lib.EOP_FMT_loc, 3, 0, 1}, []byte{lib.EOP_get_loc, lib.EOP_get_loc_check, lib.EOP_get_loc_checkthis}},
	{shape{lib.EOP_FMT_loc, 3, 1, 0}, []byte{lib.EOP_put_loc, lib.EOP_put_loc_check, lib.EOP_put_loc_check_init}},
	{shape{lib.EOP_FMT_loc, 3, 1, 1}, []byte{lib.EOP_set_loc, lib.EOP_set_loc_check}},
	{shape{lib.EOP_FMT_arg, 3, 0, 1}, []byte{lib.EOP_get_arg}},
	{shape{lib.EOP_FMT_arg, 3, 1, 0}, []byte{lib.EOP_put_arg}},
	{shape{lib.EOP_FMT_arg, 3, 1, 1}, []byte{lib.EOP_set_arg}},
	{shape{lib.EOP_FMT_var_ref, 3, 0, 1}, []byte{lib.EOP_get_var, lib.EOP_get_var_ref, lib.EOP_get_var_ref_check}},
	{shape{lib.EOP_FMT_var_ref, 3, 1, 0}, []byte{lib.EOP_put_var, lib.EOP_put_var_ref, lib.EOP_put_var_ref_check}},
	{shape{lib.EOP_FMT_var_ref, 3, 1, 1}, []byte{lib.EOP_set_var_ref}},
	{shape{lib.EOP_FMT_i32, 5, 0, 1}, []byte{lib.EOP_push_i32}},
	{shape{lib.EOP_FMT_const, 5, 0, 1}, []byte{lib.EOP_push_const, lib.EOP_fclosure}},
	{shape{lib.EOP_FMT_label, 5, 0, 0}, []byte{lib.EOP_goto, lib.EOP_gosub}},
	{shape{lib.EOP_FMT_label, 5, 0, 1}, []byte{lib.EOP_catch}},
	{shape{lib.EOP_FMT_atom, 5, 0, 1}, []byte{lib.EOP_push_atom_value}},
	{shape{lib.EOP_FMT_atom, 5, 1, 1}, []byte{lib.EOP_get_field, lib.EOP_set_name}},
	{shape{lib.EOP_FMT_atom, 5, 1, 2}, []byte{lib.EOP_get_field2}},
	{shape{lib.EOP_FMT_atom, 5, 2, 0}, []byte{lib.EOP_put_field}},
	{shape{lib.EOP_FMT_atom, 5, 2, 1}, []byte{lib.EOP_define_field}},
	{shape{lib.EOP_FMT_atom_u8, 6, 0, 0}, []byte{lib.EOP_throw_error}},
	{shape{lib.EOP_FMT_atom_u8, 6, 2, 1}, []byte{lib.EOP_define_method}},
	{shape{lib.EOP_FMT_atom_u8, 6, 2, 2}, []byte{lib.EOP_define_class}},
	{shape{lib.EOP_FMT_atom_label_u8, 10, 1, 0}, []byte{
		lib.EOP_with_get_var, lib.EOP_with_delete_var, lib.EOP_with_make_ref, lib.EOP_with_get_ref,
	}},
	{shape{lib.EOP_FMT_atom_label_u8, 10, 2, 1}, []byte{lib.EOP_with_put_var}},
}

func checkOpcodes(t *testing.T, r *Context, _ *testHost) {
	for _, row := range opcodeShapes {
		for i, op := range row.opcodes {
			if op == trappedThrow {
				continue // it is read as a throw
			}
			info := instruction{code: []byte{op}}.info()
			got := shape{info.Ffmt, info.Fsize, info.Fn_pop, info.Fn_push}
			want(t, fmt.Sprintf("opcode %d of the row", i), got, row.shape)
			if shuffle := shuffles[op]; shuffle != "" {
				want(t, "the results of "+shuffle, len(shuffle), int(info.Fn_push))
			}
		}
	}

	// Some opcodes are told by their distance from another.
	for n := -1; n <= 7; n++ {
		message := fmt.Sprintf("threw TypeError: a[%d] is not a function", n)
		for arguments := range 5 {
			wantResult(t, r, fmt.Sprintf("(a => a[%d](%s))([])", n, strings.Repeat("0,", arguments)), message)
		}
	}
	for _, name := range strings.Fields("a b c d e") {
		for _, function := range []string{
			"(a, b, c, d, e) => { %s }",
			"() => { var a, b, c, d, e; %s }",
			"((a, b, c, d, e) => () => { [a, b, c, d, e]; %s })()",
		} {
			script := "(" + function + ")"
			wantResult(t, r, fmt.Sprintf(script, name+"(0, 0)")+"()", "threw TypeError: "+name+" is not a function")
			want(t, script, assignedNames(r.Run(page(fmt.Sprintf(script, name+" = 1")))), name)
		}
	}
}

func assignedNames(function Value) (names string) {
	code := compiledAt(function.bytecode())
	for in := range code.instructions() {
		if v := in.assigned(); v.where != notAVariable {
			names += function.r.atomText(code.variableName(v))
		}
	}
	return names
}
