package engine

import (
	"strings"

	lib "modernc.org/libquickjs"
)

// A moment is a script's function, stopped in one of its instructions.
type moment struct {
	*flow

	r     *Context
	frame *lib.TJSStackFrame
	in    instruction
	stack *operand // as the instruction found it
}

// momentOf returns where a frame stands, or nil if it is a built-in's or has not begun.
func (r *Context) momentOf(frame *lib.TJSStackFrame) *moment {
	if frame == nil {
		return nil
	}
	offset := storedPC(frame)
	if offset == noPC {
		return nil
	}
	address := codeOf(frame)
	table := r.lineTable(address)
	if table.flow == nil {
		table.flow = newFlow(compiledAt(address))
	}
	in := table.flow.containing(offset)
	if table.flow.before[in.pc] == nil {
		return nil
	}
	return &moment{flow: table.flow, r: r, frame: frame, in: in, stack: table.flow.before[in.pc]}
}

func valueAt(array uintptr, index int) lib.TJSValue {
	return *at[lib.TJSValue](array + uintptr(index)*valueSize)
}

// operand returns what is on the stack. An instruction may free its operands before it fails,
// so the caller must know that this one does not, or else look only at the tag.
func (m *moment) operand(o *operand) Value {
	return Value{m.r, valueAt(m.frame.Fvar_buf, int(m.Fvar_count)+o.depth-1)}
}

// recompute returns an operand that may have been freed, if it can be had again without running any script.
func (m *moment) recompute(o *operand) (v Value, ok bool) {
	if o.producer == merged {
		return v, false
	}
	in := m.at(o.producer)
	if read := in.variable(); read.where != notAVariable {
		v = Value{m.r, read.valueIn(m.frame)}
		return v, read.where != captured || v.raw.Ftag != lib.EJS_TAG_UNINITIALIZED
	}
	if in.op() == lib.EOP_get_field {
		if object, ok := m.recompute(m.before[in.pc]); ok {
			return object.peek(in.u32())
		}
	}
	return m.literal(in)
}

func (m *moment) literal(in instruction) (v Value, ok bool) {
	switch op := int(in.op()); op {
	case lib.EOP_push_atom_value:
		return m.r.atomValue(in.u32()), true
	case lib.EOP_push_empty_string:
		return m.r.String(""), true
	case lib.EOP_push_const:
		v = Value{m.r, m.constants()[in.u32()]}
		return v, !v.IsObject()
	case lib.EOP_push_const8:
		v = Value{m.r, m.constants()[in.u8()]}
		return v, !v.IsObject()
	case lib.EOP_push_i8:
		return m.r.Number(float64(int8(in.u8()))), true
	case lib.EOP_push_i16:
		return m.r.Number(float64(int16(in.u16()))), true
	case lib.EOP_push_i32:
		return m.r.Number(float64(int32(in.u32()))), true
	case lib.EOP_undefined:
		return m.r.Undefined(), true
	case lib.EOP_null:
		return m.r.Null(), true
	case lib.EOP_push_true, lib.EOP_push_false:
		return m.r.Bool(op == lib.EOP_push_true), true
	default:
		return m.r.Number(float64(op - lib.EOP_push_0)), op >= lib.EOP_push_minus1 && op <= lib.EOP_push_7
	}
}

// key returns the name of the property that the instruction works on, if it can be told.
func (m *moment) key() (name string, ok bool) {
	key := m.stack
	switch m.in.op() {
	case lib.EOP_put_field, lib.EOP_define_field:
		return m.r.atomText(m.in.u32()), true
	case lib.EOP_put_array_el, lib.EOP_in:
		key = key.down(1)
	case lib.EOP_get_array_el, lib.EOP_get_array_el2, lib.EOP_get_array_el3, lib.EOP_delete:
	default:
		return "", false
	}
	v, ok := m.recompute(key)
	onStack := m.operand(key)
	if !ok && onStack.Kind() == Number && onStack.raw.Ftag >= 0 {
		v = onStack
		ok = true
	}
	if !ok {
		return "", false
	}
	return v.brief(), true
}

// intermediate is what V8 prints for an expression that it does not spell out.
const intermediate = "(intermediate value)"

// longestChain bounds the links of a chain such as a.b().c that are spelled out.
const longestChain = 100

// expression returns the source of an operand, as V8 prints it.
func (m *moment) expression(o *operand) string { return m.spell(o, longestChain) }

func (m *moment) spell(o *operand, budget int) string {
	if o.producer == merged || budget == 0 {
		return intermediate
	}
	in := m.at(o.producer)
	inputs := m.before[in.pc]
	if read := in.variable(); read.where != notAVariable {
		return m.r.atomText(m.variableName(read))
	}
	if v, ok := m.literal(in); ok {
		return v.quoted()
	}
	if callee := in.callee(inputs); callee != nil && !in.constructs() {
		return m.spell(callee, budget-1) + "(...)"
	}
	member := func(object *operand, dot, name string) string {
		if object.optional {
			dot = "?."
		}
		return m.spell(object, budget-1) + dot + name
	}
	switch in.op() {
	case lib.EOP_push_this:
		return "this"
	case lib.EOP_object:
		return "{}"
	case lib.EOP_array_from:
		if in.u16() == 0 {
			return "[]"
		}
	case lib.EOP_get_field, lib.EOP_get_field2:
		if m.producedBy(inputs, lib.EOP_to_object) {
			break
		}
		return member(inputs, ".", m.r.atomText(in.u32()))
	case lib.EOP_get_length:
		return member(inputs, ".", "length")
	case lib.EOP_get_array_el, lib.EOP_get_array_el2, lib.EOP_get_private_field, lib.EOP_get_super_value:
		key := m.spell(inputs, budget/2)
		if strings.HasPrefix(key, `"`) && strings.HasSuffix(key, `"`) {
			return member(inputs.down(1), ".", key[1:len(key)-1])
		}
		return member(inputs.down(1), "", "["+key+"]")
	}
	return intermediate
}

func (m *moment) producedBy(o *operand, op byte) bool {
	return o.producer != merged && m.at(o.producer).op() == op
}

// peek returns a data property, own or inherited, if that takes no script and no binding.
func (v Value) peek(name lib.TJSAtom) (property Value, ok bool) {
	key := v.r.atomValue(name)
	for ; v.IsObject() && !v.hasTraps(); v = v.Prototype() {
		if own, found := v.Own(key); found {
			return own.Value, own.Getter.IsUndefined()
		}
	}
	return v.r.Undefined(), false
}

// peekString returns what peek finds if that is a string, or else "".
func (v Value) peekString(name lib.TJSAtom) string {
	if property, _ := v.peek(name); property.Kind() == String {
		return property.String()
	}
	return ""
}

// brief returns a value as V8 prints it in a message, without running any script.
func (v Value) brief() string {
	switch {
	case v.Kind() == Symbol:
		return v.r.Builtin("String").Call(v.r.Undefined(), v).String()
	case v.Kind() == Array:
		return "[object Array]"
	case v.IsObject():
		constructor, _ := v.peek(lib.EJS_ATOM_constructor)
		if name := constructor.peekString(lib.EJS_ATOM_name); name != "" {
			return "#<" + name + ">"
		}
		return "[object Object]"
	}
	return v.String()
}

func (v Value) quoted() string {
	if v.Kind() == String {
		return `"` + v.String() + `"`
	}
	return v.brief()
}

// typed returns a value after its type, as V8 prints one that has no expression.
func (v Value) typed() string {
	switch v.Kind() {
	case Undefined:
		return "undefined"
	case Null:
		return "object null"
	case Boolean:
		return "boolean " + v.brief()
	case Number:
		return "number " + v.brief()
	case String:
		return "string " + v.quoted()
	case BigInt:
		return "bigint"
	case Symbol:
		return "symbol"
	case Function:
		return "function"
	default:
		return "object"
	}
}
