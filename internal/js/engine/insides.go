package engine

import (
	"unsafe"

	lib "modernc.org/libquickjs"
)

// extensibleBit is among the flags of an object.
const extensibleBit = 1

// insides writes an object's internal slots.
func (w *walk) insides(v Value) {
	data := uintptr(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))
	switch v.class() {
	case lib.EJS_CLASS_OBJECT, lib.EJS_CLASS_ARRAY, lib.EJS_CLASS_ERROR, lib.EJS_CLASS_MODULE_NS,
		lib.EJS_CLASS_ITERATOR:
	case objectClass, exoticClass, accessorsClass, functionClass:
		w.label(v.hostObject().label)
	case lib.EJS_CLASS_GLOBAL_OBJECT, lib.EJS_CLASS_NUMBER, lib.EJS_CLASS_STRING, lib.EJS_CLASS_BOOLEAN,
		lib.EJS_CLASS_SYMBOL, lib.EJS_CLASS_DATE, lib.EJS_CLASS_BIG_INT:
		w.values(data, 1)
	case lib.EJS_CLASS_ARGUMENTS:
		w.values(v.array().elements, int(v.array().count))
	case lib.EJS_CLASS_MAPPED_ARGUMENTS:
		w.variables(v.array().elements, int(v.array().count))
	case lib.EJS_CLASS_REGEXP:
		expression := at[lib.TJSRegExp](data)
		w.characters(expression.Fpattern)
		w.characters(expression.Fbytecode)
	case lib.EJS_CLASS_MAP, lib.EJS_CLASS_SET, lib.EJS_CLASS_WEAKMAP, lib.EJS_CLASS_WEAKSET:
		w.entries(at[lib.TJSMapState](v.slot()))
	case lib.EJS_CLASS_ARRAY_ITERATOR, lib.EJS_CLASS_STRING_ITERATOR:
		iterator := at[lib.TJSArrayIteratorData](v.slot())
		w.value(iterator.Fobj)
		w.write(uint64(iterator.Fkind), uint64(iterator.Fidx))
	case lib.EJS_CLASS_PROXY:
		proxy := at[lib.TJSProxyData](v.slot())
		w.value(proxy.Ftarget)
		w.value(proxy.Fhandler)
		w.write(uint64(proxy.Fis_revoked))
	case lib.EJS_CLASS_ARRAY_BUFFER:
		buffer := at[lib.TJSArrayBuffer](v.slot())
		w.write(uint64(buffer.Fdetached))
		w.bytes(buffer.Fdata, int(buffer.Fbyte_length))
	default:
		w.whole = w.function(v, data) || w.suspended(v) || w.view(v)
	}
}

func (w *walk) entries(state *lib.TJSMapState) {
	w.write(uint64(state.Frecord_count))
	for _, record := range listed[lib.TJSMapRecord](&state.Frecords, unsafe.Offsetof(lib.TJSMapRecord{}.Flink)) {
		// The key of a weak entry keeps its header, and no more, once it is freed.
		dead := state.Fis_weak != 0 && record.Fkey.Ftag < 0 && *references(record.Fkey) == 0
		if record.F__ccgo4 == 0 && !dead {
			w.value(record.Fkey)
			w.value(record.Fvalue)
		}
	}
}

func (w *walk) view(v Value) (is bool) {
	if !v.isTypedArray() && v.class() != lib.EJS_CLASS_DATAVIEW {
		return false
	}
	view := at[lib.TJSTypedArray](v.slot())
	w.objectAt(view.Fbuffer)
	w.write(uint64(view.Foffset), uint64(view.Flength))
	return true
}

func (w *walk) function(v Value, data uintptr) (is bool) {
	switch v.class() {
	case lib.EJS_CLASS_C_FUNCTION:
		words := at[[3]uintptr](data)
		w.write(uint64(words[1]), uint64(uint32(words[2]))) // its steps, and the number that they are passed
	case lib.EJS_CLASS_C_FUNCTION_DATA:
		record := at[lib.TJSCFunctionDataRecord](v.slot())
		w.write(uint64(record.Ffunc1), uint64(record.Fmagic))
		w.values(v.slot()+unsafe.Sizeof(*record), int(record.Fdata_len))
	case lib.EJS_CLASS_BOUND_FUNCTION:
		bound := at[lib.TJSBoundFunction](v.slot())
		w.value(bound.Ffunc_obj)
		w.value(bound.Fthis_val)
		w.values(v.slot()+unsafe.Sizeof(*bound), int(bound.Fargc))
	case lib.EJS_CLASS_BYTECODE_FUNCTION, lib.EJS_CLASS_GENERATOR_FUNCTION, lib.EJS_CLASS_ASYNC_FUNCTION,
		lib.EJS_CLASS_ASYNC_GENERATOR_FUNCTION:
		closure := v.closure()
		w.code(closure.code)
		w.objectAt(at[[3]uintptr](data)[2]) // its home object
		if closure.variables != 0 {
			w.variables(closure.variables, int(compiledAt(closure.code).Fclosure_var_count))
		}
	default:
		return false
	}
	return true
}

// suspended writes a promise, or what waits for one.
func (w *walk) suspended(v Value) (is bool) {
	switch v.class() {
	case lib.EJS_CLASS_PROMISE:
		promise := at[lib.TJSPromiseData](v.slot())
		w.write(uint64(promise.Fpromise_state), uint64(promise.Fis_handled))
		w.value(promise.Fpromise_result)
		for i := range promise.Fpromise_reactions {
			reactions := listed[lib.TJSPromiseReactionData](&promise.Fpromise_reactions[i], 0)
			w.write(uint64(len(reactions)))
			for _, reaction := range reactions {
				w.value(reaction.Fresolving_funcs[0])
				w.value(reaction.Fresolving_funcs[1])
				w.value(reaction.Fhandler)
			}
		}
	case lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION, lib.EJS_CLASS_PROMISE_REJECT_FUNCTION:
		resolver := at[lib.TJSPromiseFunctionData](v.slot())
		w.value(resolver.Fpromise)
		w.write(uint64(at[lib.TJSPromiseFunctionDataResolved](resolver.Fpresolved).Falready_resolved))
	case lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
		w.call(v.slot())
	case lib.EJS_CLASS_GENERATOR:
		generator := at[lib.TJSGeneratorData](v.slot())
		w.write(uint64(generator.Fstate))
		w.call(generator.Ffunc_state)
	default:
		return false
	}
	return true
}

// call writes a suspended call: its place, its variables and its stack.
func (w *walk) call(address uintptr) {
	if !w.meet(address) {
		return
	}
	state := at[lib.TJSAsyncFunctionState](address)
	w.value(state.Fresolving_funcs[0])
	w.value(state.Fresolving_funcs[1])
	w.write(uint64(state.Fis_completed))
	if frame := &state.Fframe; state.Fis_completed == 0 {
		w.value(frame.Fcur_func)
		w.value(state.Fthis_val)
		w.write(uint64(frame.Fcur_pc - compiledAt(codeOf(frame)).Fbyte_code_buf))
		w.values(frame.Farg_buf, int((frame.Fcur_sp-frame.Farg_buf)/unsafe.Sizeof(lib.TJSValue{})))
	}
}
