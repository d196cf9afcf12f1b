package engine

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unsafe"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// contractVersion is the version of the engine that the contracts were checked against.
const contractVersion = "v0.14.0"

// linkedNames are the types of what private.go declares.
var linkedNames = map[string]string{
	"_opcode_info":                    fmt.Sprintf("[%d]TJSOpCode", len(opcodeInfo)),
	"_JS_EvalFunctionInternal":        "(*libc.TLS, uintptr, TJSValue, TJSValue, uintptr, uintptr) (TJSValue)",
	"_JS_CreateAsyncFromSyncIterator": "(*libc.TLS, uintptr, TJSValue) (TJSValue)",
	"_JS_ToPrimitiveFree":             "(*libc.TLS, uintptr, TJSValue, int32) (TJSValue)",
	"_js_allocate_fast_array":         "(*libc.TLS, uintptr, Tint64_t) (TJSValue)",
	"_js_sub_string":                  "(*libc.TLS, uintptr, uintptr, int32, int32) (TJSValue)",
}

// A contract is something that this package assumes of the engine, with the fields that it reads or writes because of
// that. Its check fails if the assumption does not hold.
type contract struct {
	check  func(*testing.T, *Context, *testHost)
	fields string
}

var contracts = map[string]contract{
	"the count of references precedes a value": {checkValues, "JSValue.tag"},
	"unions and bit fields keep their layout":  {checkLayouts, "JSObject.u JSModuleDef.init_func"},
	"objects have their data in a union": {checkObjectData, `JSObject.class_id JSObject.opaque JSProxyData.target
		JSBoundFunction.func_obj`},
	"lengths can be read in place": {checkLengths, "JSObject.prop JSStringRope.len1"},
	"sizes can be read in place": {checkSizes, `JSShape.prop_count JSShape.deleted_prop_count JSShape.prop_hash_mask
		JSShapeProperty.atom JSMapState.record_count JSStringRope.right`},
	"a proxy's methods can be wrapped": {checkProxies,
		"JSClassExoticMethods.get_property JSClassExoticMethods.set_property"},
	"views and buffers count in bytes": {checkBuffers, `JSArrayBuffer.byte_length JSArrayBuffer.detached
		JSTypedArray.buffer JSTypedArray.length JSTypedArray.offset`},
	"a buffer's memory can change hands": {checkTransfer,
		"JSArrayBuffer.data JSArrayBuffer.free_func JSArrayBuffer.opaque"},
	"resizable buffers and their views are marked": {checkResizable,
		"JSArrayBuffer.max_byte_length JSTypedArray.track_rab"},
	"a promise knows whether it is handled": {checkHandled, "JSPromiseData.is_handled"},
	"async iterators share a prototype":     {checkAsyncIterators, "JSContext.async_iterator_proto"},
	"all memory comes from the allocator": {checkAllocator, `JSMallocFunctions.js_free JSMallocFunctions.js_malloc
		JSMallocFunctions.js_malloc_usable_size JSMallocFunctions.js_realloc JSMallocState.malloc_size
		JSMallocState.opaque`},
	"classes are called, marked and finalized": {checkClasses, `JSClassDef.call JSClassDef.class_name
		JSClassDef.finalizer JSClassDef.gc_mark JSContext.function_proto JSRuntime.user_opaque`},
	"exotic classes supply properties": {checkExotics, `JSClassDef.exotic JSClassExoticMethods.delete_property
		JSClassExoticMethods.get_own_property JSClassExoticMethods.get_own_property_names JSPropertyEnum.atom
		JSPropertyDescriptor.flags JSPropertyDescriptor.getter JSPropertyDescriptor.setter JSPropertyDescriptor.value`},
	"a class can be made exotic while it runs": {checkErrorHook, `JSClass.exotic JSRuntime.class_array
		JSClassExoticMethods.define_own_property JSObject.__ccgo16 JSContext.native_error_proto`},
	"a pending exception can be set aside":    {checkAside, "JSRuntime.current_exception JSRuntime.__ccgo1256"},
	"holes are looked up in Object.prototype": {checkHoles, "JSContext.class_proto"},
	"a context counts calls and branches":     {checkCounter, "JSContext.interrupt_counter"},
	"Math.random has one word of state":       {checkRandom, "JSContext.random_state"},
	"a global object's contents can be moved": {checkGlobals, `JSContext.global_obj JSContext.user_opaque
		JSObject.shape JSObject.__ccgo17`},
	"all source passes through one compiler": {checkEval, `JSContext.eval_internal JSFunctionBytecode.realm
		JSFunctionBytecode.cpool JSFunctionBytecode.cpool_count JSFunctionBytecode.source
		JSFunctionBytecode.source_len`},
	"frames have their functions and places": {checkFrames, `JSRuntime.current_stack_frame JSStackFrame.prev_frame
		JSStackFrame.cur_func JSStackFrame.cur_pc JSStackFrame.js_mode JSFunctionBytecode.debug
		JSFunctionBytecode.filename JSFunctionBytecode.func_name JSFunctionBytecode.pc2line_buf
		JSFunctionBytecode.pc2line_len`},
	"frames have their variables and operands": {checkVariables, `JSStackFrame.arg_buf JSStackFrame.arg_count
		JSStackFrame.var_buf JSVarRef.pvalue JSBytecodeVarDef.var_name JSClosureVar.var_name
		JSFunctionBytecode.arg_count JSFunctionBytecode.var_count JSFunctionBytecode.vardefs
		JSFunctionBytecode.closure_var JSFunctionBytecode.closure_var_count`},
	"opcodes keep their shapes":   {checkOpcodes, "JSOpCode.fmt JSOpCode.n_pop JSOpCode.n_push JSOpCode.size"},
	"code can be rewritten":       {checkPatches, "JSFunctionBytecode.byte_code_buf JSFunctionBytecode.byte_code_len"},
	"code can be given probes":    {checkProbes, "JSFunctionBytecode.stack_size"},
	"messages keep their wording": {checkMessages, ""},
	"a match can be made again":   {checkMatches, "JSRegExp.bytecode JSRegExp.pattern"},
	"jobs differ in their arguments": {checkJobs, `JSRuntime.job_list JSJobEntry.argc JSJobEntry.job_func
		JSJobEntry.realm JSAsyncFunctionState.frame JSAsyncFunctionState.resolving_funcs`},
	"a promise can be made by hand": {checkPromises, `JSPromiseData.promise_reactions JSPromiseData.promise_result
		JSPromiseData.promise_state list_head.next list_head.prev`},
	"await knows promises by their constructor": {checkSlowAwait, "JSContext.promise_ctor"},
	"modules can be linked after compiling": {checkModules, `JSModuleDef.func_obj JSModuleDef.private_value
		JSModuleDef.req_module_entries JSModuleDef.req_module_entries_count JSReqModuleEntry.attributes
		JSReqModuleEntry.module JSReqModuleEntry.module_name`},
	"an export can be made indirect": {checkReexports, `JSModuleDef.export_entries JSModuleDef.export_entries_count
		JSModuleDef.import_entries JSModuleDef.import_entries_count JSExportEntry.export_name JSExportEntry.export_type
		JSExportEntry.local JSExportEntry.local_name JSExportEntry.u JSExportEntry.var_idx JSImportEntry.import_name
		JSImportEntry.is_star JSImportEntry.req_module_idx JSImportEntry.var_idx`},
	"a heap can be read in place": {checkFingerprints, `JSArrayIteratorData.idx JSArrayIteratorData.kind
		JSArrayIteratorData.obj JSAsyncFunctionState.is_completed JSAsyncFunctionState.this_val JSBigInt.len1
		JSBoundFunction.argc JSBoundFunction.this_val JSCFunctionDataRecord.data_len JSCFunctionDataRecord.func1
		JSCFunctionDataRecord.magic JSContext.global_var_obj JSContext.loaded_modules JSGeneratorData.func_state
		JSGeneratorData.state JSMapRecord.__ccgo4 JSMapRecord.key JSMapRecord.link JSMapRecord.value
		JSMapState.is_weak JSMapState.records JSModuleDef.link JSModuleDef.module_name JSModuleDef.promise
		JSPromiseFunctionData.presolved JSPromiseFunctionData.promise JSPromiseFunctionDataResolved.already_resolved
		JSPromiseReactionData.handler JSPromiseReactionData.resolving_funcs JSProxyData.handler
		JSProxyData.is_revoked JSRuntime.atom_array JSRuntime.class_count JSShape.proto JSShapeProperty.__ccgo0
		JSStackFrame.cur_sp JSString.__ccgo4 JSStringRope.left`},
	"shared memory comes from its owner": {checkSharedMemory, `JSMallocContext.malloc_state JSRuntime.malloc_ctx
		JSRuntime.sab_funcs JSSharedArrayBufferFunctions.sab_alloc JSSharedArrayBufferFunctions.sab_free
		JSSharedArrayBufferFunctions.sab_opaque`},
	"built-ins can be redirected": {checkRedirection, ""},
}

func TestContracts(t *testing.T) {
	for name, c := range contracts {
		t.Run(name, func(t *testing.T) {
			r, host := newTestRuntime(t)
			c.check(t, r, host)
		})
	}
}

func checkValues(t *testing.T, r *Context, _ *testHost) {
	for _, script := range []string{"({})", "'a' + Math.random()", "Symbol()", "1n << 99n", "'a'.repeat(999) + Date"} {
		v := r.Run(page(script))
		before := *references(v.raw)
		lib.XDupValue(r.tls, r.ctx(), v.raw)
		want(t, "the count of "+script, *references(v.raw), before+1)
	}
	for script, kind := range map[string]Kind{
		"undefined": Undefined, "null": Null, "true": Boolean, "1": Number, "0.5": Number, "1n": BigInt,
	} {
		v := r.Run(page(script))
		want(t, script, v.Kind(), kind)
		want(t, script+" is not counted", v.raw.Ftag >= 0, true)
	}
	r.Global().Set("made", r.Array(r.Number(-1), r.Number(0.5), r.Number(math.Copysign(0, -1)), r.Bool(true)))
	wantResult(t, r, "made.map(x => 1 / x)", "-1,2,-Infinity,1")
}

func checkLayouts(t *testing.T, r *Context, _ *testHost) {
	var object lib.TJSObject
	want(t, "realm", unsafe.Offsetof(cFunction{}.realm), unsafe.Offsetof(object.Fu.Fcfunc[:][0].Frealm))
	want(t, "function", unsafe.Offsetof(cFunction{}.function), unsafe.Offsetof(object.Fu.Fcfunc[:][0].Fc_function))
	want(t, "convention", unsafe.Offsetof(cFunction{}.convention), unsafe.Offsetof(object.Fu.Fcfunc[:][0].Fcproto))
	want(t, "code", unsafe.Offsetof(closure{}.code), unsafe.Offsetof(object.Fu.Ffunc1[:][0].Ffunction_bytecode))
	want(t, "variables", unsafe.Offsetof(closure{}.variables), unsafe.Offsetof(object.Fu.Ffunc1[:][0].Fvar_refs))
	want(t, "what a global object uses", unsafe.Sizeof(lib.TJSGlobalObject{}), unsafe.Offsetof(globalData{}.ctx))
	want(t, "a global object has room", unsafe.Sizeof(globalData{}) <= unsafe.Sizeof(object.Fu), true)

	module := r.Compile(page("1"))
	want(t, "await", fmt.Sprint(module.HasAwait(), r.Compile(page("await 1")).HasAwait()), "false true")
	want(t, "evaluated early", module.IsEvaluated(), false)
	module.Evaluate()
	want(t, "evaluated", module.IsEvaluated(), true)
}

func checkObjectData(t *testing.T, r *Context, _ *testHost) {
	for script, kind := range map[string]Kind{
		"({})": Ordinary, "[]": Array, "(class {})": Function, "Error()": Error, "Object(1)": Boxed, "new Date": Date,
		"/a/": RegExp, "new Map": Map, "new Set": Set, "Promise.resolve()": Promise, "new WeakMap": Other,
		"new Proxy({}, {})": Proxy, "new ArrayBuffer": ArrayBuffer, "new DataView(new ArrayBuffer)": DataView,
	} {
		want(t, script, r.Run(page(script)).Kind(), kind)
	}
	want(t, "a boxed value", r.Run(page("Object('text')")).Unbox().String(), "text")
	want(t, "a date", r.Run(page("new Date(5)")).Unbox().Float(), 5)
	want(t, "a proxy", r.Run(page("new Proxy([7], {})")).ProxyTarget().Index(0).Int(), 7)
	want(t, "a host object", r.NewObject(r.Null(), "native").Value().Object().Native, any("native"))

	other := r.NewContext(2)
	r.Global().Set("f", other.Run(page("() => {}")))
	want(t, "a bound function", r.Run(page("f.bind()")).Realm(), other)
	want(t, "a revoked proxy", r.Run(page("var p = Proxy.revocable(f, {}); p.revoke(); p.proxy")).Realm(), other)
}

func checkLengths(t *testing.T, r *Context, _ *testHost) {
	for script, length := range map[string]int{"'abc'": 3, "'é😀'": 3, "[1, 2]": 2, "Array(500)": 500, "({})": 0} {
		want(t, script, r.Run(page(script)).length(), length)
	}
	rope := r.Run(page("'a'.repeat(9000) + 'b'.repeat(9000)"))
	want(t, "the tag of a rope", rope.raw.Ftag, lib.EJS_TAG_STRING_ROPE)
	want(t, "its length", rope.length(), 18000)
}

func checkBuffers(t *testing.T, r *Context, host *testHost) {
	buffer := r.Run(page("var buffer = new ArrayBuffer(32); new Uint16Array(4); buffer"))
	want(t, "bytes charged for", host.work[cost.AllocatedByte], 32+8)
	for name := range strings.FieldsSeq(strings.Replace(bufferConstructors, "ArrayBuffer", "DataView", 1)) {
		view, shown := r.Run(page("new " + name + "(buffer, 8)")).View()
		want(t, name, fmt.Sprint(view.Offset, view.Length, shown.Is(buffer)), "8 24 true")
		want(t, "a copy", r.NewView(view, buffer).Get("constructor").Get("name").String(), name)
	}
	want(t, "detached early", buffer.Detached(), false)
	buffer.Detach()
	want(t, "detached", buffer.Detached(), true)
}

func checkTransfer(t *testing.T, r *Context, _ *testHost) {
	old := r.Run(page("new Uint8Array([1, 2, 3]).buffer"))
	memory := &old.Bytes()[0]
	r.Global().Set("moved", r.Transfer(old))
	want(t, "detached", old.Detached(), true)
	collect(r)
	want(t, "the memory", &r.Global().Get("moved").Bytes()[0], memory)
	wantResult(t, r, "new Uint8Array(moved).join()", "1,2,3")
}

func checkResizable(t *testing.T, r *Context, _ *testHost) {
	buffer := r.Run(page("var buffer = new ArrayBuffer(2, { maxByteLength: 8 }); buffer"))
	want(t, "a resizable buffer", fmt.Sprint(buffer.MaxLength()), "8 true")
	want(t, "a fixed one", fmt.Sprint(r.NewBuffer(2).MaxLength()), "0 false")
	want(t, "an open view", r.Run(page("new Uint8Array(buffer)")).TracksLength(), true)
	want(t, "a view with a length", r.Run(page("new DataView(buffer, 0, 1)")).TracksLength(), false)
}

func checkHandled(t *testing.T, r *Context, host *testHost) {
	promise, _, reject := r.NewPromise()
	promise.MarkHandled()
	reject.Call(r.Undefined())
	want(t, "rejections", len(host.rejectedIn), 0)
}

func checkAsyncIterators(t *testing.T, r *Context, _ *testHost) {
	prototype := r.Run(page("Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype))"))
	want(t, "the prototype", r.AsyncIteratorPrototype().Is(prototype), true)
}

func checkAllocator(t *testing.T, r *Context, host *testHost) {
	before := r.HeapSize()
	r.Run(page("var text = 'a'.repeat(1e6); 0"))
	want(t, "megabytes taken", (r.HeapSize()-before)/1e6, 1)
	r.Run(page("text = 0"))
	want(t, "megabytes kept", (r.HeapSize()-before)/1e6, 0)

	// Only the collector frees these, and together they are twice the limit.
	r.Run(page("for (let i = 0; i < 512; i++) { const cycle = [new ArrayBuffer(1 << 20)]; cycle.push(cycle) }"))
	want(t, "out of memory with garbage", host.outOfMemory, false)
	r.Try(func() { r.Run(page("try { new ArrayBuffer(1 << 29) } catch {}")) })
	want(t, "out of memory", host.outOfMemory, true)
}

func checkClasses(t *testing.T, r *Context, _ *testHost) {
	r.Global().Set("F", r.Constructor("F", 0, r.Object(), func(c Call) Value {
		return r.Array(r.Bool(c.New), r.Bool(c.This.IsFunction()), c.Arg(0))
	}))
	wantResult(t, r, "[F(1), new F(2), F instanceof Function]", "false,false,1,true,true,2,true")

	finalized := false
	o := r.NewObject(r.Null(), nil)
	o.Finalize = func() { finalized = true }
	o.Keep(r.Array(o.Value()))
	r.Global().Set("o", o.Value())
	wantResult(t, r, "Object.prototype.toString.call(o)", "[object Object]")
	collect(r)
	want(t, "finalized early", finalized, false)
	r.Global().Delete("o")
	collect(r)
	want(t, "finalized", finalized, true)
}

// letters is an exotic object with a read-only property for each of its letters.
type letters string

func (l letters) Keys(Value) []string { return strings.Split(string(l), "") }

func (l letters) Property(self Value, key Key) (Value, Flags, bool) {
	found := len(key.String()) == 1 && strings.Contains(string(l), key.String())
	return self.Context().Number(float64(key.Index)), Enumerable | Configurable, found
}

func checkExotics(t *testing.T, r *Context, _ *testHost) {
	r.Global().Set("o", r.NewObject(r.Null(), letters("7a")).Value())
	wantResult(t, r, "JSON.stringify(o)", `{"7":7,"a":-1}`)
	wantResult(t, r, "Object.values(Object.getOwnPropertyDescriptor(o, 'a'))", "-1,false,true,true")
	wantResult(t, r, "o.b = 1; [delete o.a, o.b, delete o.b]", "false,1,true")
	wantResult(t, r, "o[3] = 1; o[3]", "undefined")
	wantResult(t, r, "'use strict'; o[3] = 1", `threw TypeError: the property "3" is read-only`)
	accessor, _ := r.Run(page("({get p() {}})")).Own(r.String("p"))
	want(t, "an accessor", fmt.Sprint(accessor.Getter.IsFunction(), accessor.Setter.IsFunction()), "true false")
}

func checkErrorHook(t *testing.T, r *Context, _ *testHost) {
	flags := func(v Value) uint8 { return at[lib.TJSObject](pointer(v.raw)).F__ccgo16 }
	want(t, "the exotic bit", flags(r.own(lib.XJS_NewError(r.tls, r.ctx())))^flags(r.Object()), exoticBit)
	want(t, "an error with a stack", flags(r.Run(page("Error()"))), flags(r.Object()))
	wantResult(t, r, "try { null.x } catch (e) { e.stack }",
		"TypeError: Cannot read properties of null (reading 'x')\n    at "+pageURL+":1:11")
	wantResult(t, r, "(function f() { f() })()", "threw RangeError: Maximum call stack size exceeded")
	wantResult(t, r, "Reflect.ownKeys(Error('with a hidden property'))", "message,stack")
}

func checkAside(t *testing.T, r *Context, _ *testHost) {
	thrown, _ := r.Try(func() {
		lib.XJS_Throw(r.tls, r.ctx(), r.Number(1).raw)
		r.aside(func() { r.Throw(r.Number(2)) })
		r.own(exception)
	})
	want(t, "the exception", thrown.Int(), 1)

	r.Global().Set("stop", r.Nameless(func(Call) Value {
		lib.XJS_Throw(r.tls, r.ctx(), undefined)
		lib.XJS_SetUncatchableException(r.tls, r.ctx(), 1)
		r.aside(func() { r.Throw(r.Null()) })
		return r.own(exception)
	}))
	r.Try(func() { r.Run(page("var caught = false; try { stop() } catch { caught = true }")) })
	want(t, "caught", r.Global().Get("caught").Bool(), false)
}

func checkHoles(t *testing.T, r *Context, host *testHost) {
	r.Interrupt()
	checkStopsInHoles(t, r, host)
}

func checkStopsInHoles(t *testing.T, r *Context, host *testHost) {
	search := r.Run(page("() => Array.prototype.indexOf.call({length: 1e6}, 1)"))
	looks := 0
	host.progress = func(int) bool {
		looks++
		return looks < 10
	}
	_, threw := r.Try(func() { search.Call(r.Undefined()) })
	want(t, "stopped", threw, true)
}

func checkCounter(t *testing.T, r *Context, host *testHost) {
	steps := func(script string) int {
		before := host.steps
		r.Run(page(script))
		return host.steps - before
	}
	const loop = "for (let i = 0; i < %d; i++) %s"
	want(t, "branches", steps(fmt.Sprintf(loop, 2000, ";"))-steps(fmt.Sprintf(loop, 1000, ";")), 2000)
	want(t, "calls", steps(fmt.Sprintf(loop, 1000, "isNaN()"))-steps(fmt.Sprintf(loop, 1000, ";")), 1000)
	want(t, "what a poll resets the counter to", engineInterval, lib.MJS_INTERRUPT_COUNTER_INIT)
	r.Run(page("/(a+)+b/.test('a'.repeat(16))"))
	want(t, "a regular expression polls", host.work[cost.Match] >= engineInterval, true)
}

func checkRandom(t *testing.T, r *Context, _ *testHost) {
	random := func(seed uint64) float64 { return r.NewContext(seed).Run(page("Math.random()")).Float() }
	first := random(7)
	want(t, "with the same seed", random(7), first)
	want(t, "with another seed", random(8) == first, false)
}

func checkGlobals(t *testing.T, r *Context, _ *testHost) {
	old := r.NewContext(2)
	read := old.Run(page("var a = 1; Object.preventExtensions(globalThis); () => [a, typeof b]"))
	identity := old.Global().ID()
	next := r.NewContextReplacing(old, 3)
	wantResult(t, next, "var a = 2, b = 3; [a, b, this === globalThis]", "2,3,true")
	want(t, "the old variables", read.Call(r.Undefined()).String(), "1,undefined")
	want(t, "the identity", next.Global().ID(), identity)
	want(t, "the owner", Value{r, next.Global().raw}.Realm(), next)
}

func checkEval(t *testing.T, r *Context, _ *testHost) {
	const function = "async function f(a) { for await (const x of a); }"
	other := r.NewContext(2)
	for _, script := range []string{
		function + "; f", "eval('(" + function + ")')", "(0, eval)('(" + function + ")')",
		"Function('return " + function + "')()",
	} {
		f := other.Run(page(script))
		mended := false
		for _, constant := range compiledAt(f.bytecode()).constants() {
			mended = mended || Value{r, constant}.class() == functionClass
		}
		want(t, script+" is mended", mended, true)
		want(t, "its source", f.String(), function)
		want(t, "its context", contextOfCode(f.bytecode()), other)
	}
	wantResult(t, r, "(function (a) { let b = 2; return (() => eval('a + b + this.c'))() }).call({c: 4}, 1)", "7")
}

func checkFrames(t *testing.T, r *Context, _ *testHost) {
	r.Global().Set("where", r.Nameless(func(Call) Value {
		return r.String(fmt.Sprint(r.inStrictCode(), r.Stack()))
	}))
	// A gap takes the long form of an entry in the table of lines.
	gap := strings.Repeat("\n", 300)
	script := "function f() { 'use strict'; Math.abs(1);" + gap + "  return [where()] }\n[0].map(f)"
	wantResult(t, r, script, "true\n    at f ("+pageURL+":301:16)\n    at "+pageURL+":302:8")
	want(t, "the barrier", backtraceBarrier, lib.MJS_MODE_BACKTRACE_BARRIER)
}

func checkVariables(t *testing.T, r *Context, _ *testHost) {
	const reading = "threw TypeError: Cannot read properties of null (reading '%s')"
	for script, message := range map[string]string{
		"((a, key) => a[key])(null, 'argument')":             fmt.Sprintf(reading, "argument"),
		"(a => { let b, key = 'local'; a[key] })(null)":      fmt.Sprintf(reading, "local"),
		"(key => a => a[key])('captured')(null)":             fmt.Sprintf(reading, "captured"),
		"(a => { let b = 1; a[b + 1] })(null)":               fmt.Sprintf(reading, "2"),
		"((a, b) => { let c, d = [0]; (e => d[e]())(0) })()": "threw TypeError: d[e] is not a function",
		"((a, b) => { let c, d = [0]; b = 0; d[b]() })()":    "threw TypeError: d[b] is not a function",
		"'a'.repeat(-3)": "threw RangeError: Invalid count value: -3",
	} {
		wantResult(t, r, script, message)
	}
}

func checkPatches(t *testing.T, r *Context, host *testHost) {
	thrown, _ := r.Try(func() { r.Run(page("\n  throw 5")) })
	want(t, "a trapped throw", fmt.Sprint(thrown.Int(), r.ThrowSite(thrown)), "5 "+pageURL+":2:3")

	r.Run(page("var g = async function* (inner) { yield* inner }"))
	r.Run(page(`var result, outer = g((async function* () { yield 1 })())
		outer.next(); outer.return(2).then(r => result = r.value)`))
	host.runJobs(r)
	wantResult(t, r, "result", "2")
}

func checkMatches(t *testing.T, r *Context, _ *testHost) {
	for script, groups := range map[string]string{
		"/(b)(x)?(c)/.exec('abcd')":     "b,,c,a,d",
		"/(é)(😀)/u.test('aé😀z')":        "é,😀,,a,z",
		"'a1b2c'.replace(/(\\d)/g, '')": "2,,,a1b,c",
	} {
		wantResult(t, r, script+"; with (RegExp) [$1, $2, $3, leftContext, rightContext]", groups)
	}
}

func checkJobs(t *testing.T, r *Context, host *testHost) {
	r.Carry("state")
	r.Run(page(`Promise.resolve().then(
		function reaction() {});
		(async function waiter() { await 0 })();
		Promise.resolve({then() {}});
		import('./b.js', {with: {type: 'json'}});
		var registry = new FinalizationRegistry(() => {}); registry.register({}, 0)`))
	collect(r)
	r.Sync()
	var jobs []string
	for _, job := range host.jobs {
		name := job.name
		if job.site != nil {
			name += " in " + job.site.Function
		}
		jobs = append(jobs, name)
		want(t, "the state of "+name, job.state, any("state"))
	}
	want(t, "jobs", strings.Join(jobs, ", "),
		"promise reaction in reaction, await in waiter, follow a thenable in then, import(), finalization")
	host.runJobs(r)
	want(t, "imports", len(host.imports), 1)
	want(t, "the import", host.imports[0], importCall{r, Request{Specifier: "./b.js", Type: "json"}, pageURL})
	want(t, "rejections, as when the engine loads a module itself", len(host.rejectedIn), 0)
}

func checkPromises(t *testing.T, r *Context, host *testHost) {
	data := func(script string) lib.TJSPromiseData {
		data := *at[lib.TJSPromiseData](r.Run(page(script)).slot())
		for i, list := range data.Fpromise_reactions {
			want(t, "an empty list", nextLink(list.Fnext), list.Fprev)
			data.Fpromise_reactions[i] = lib.Tlist_head{}
		}
		return data
	}
	want(t, "a promise", data("Promise.resolve(1)"), data("new Promise(resolve => resolve(1))"))
	chained := r.Run(page("Promise.resolve(1).then(x => { throw x + 1 })"))
	host.runJobs(r)
	state, reason := chained.PromiseState()
	want(t, "the state", state, Rejected)
	want(t, "the reason", reason.Int(), 2)
}

func checkSlowAwait(t *testing.T, r *Context, host *testHost) {
	jobs := func() int {
		before := host.work[cost.Microtask]
		r.Run(page("(async () => { await Promise.resolve() })()"))
		host.runJobs(r)
		return host.work[cost.Microtask] - before
	}
	want(t, "jobs", jobs(), 1)
	r.SlowAwait()
	want(t, "jobs when slow", jobs(), 3)
}

func checkModules(t *testing.T, r *Context, _ *testHost) {
	main := r.Compile(page("import a from './a' with {type: 'json'}; import './b'; export default a + 1; throw 7"))
	want(t, "requests", fmt.Sprint(main.Requests()), "[{./a json } {./b  }]")
	evaluating := false
	main.Link(0, r.Synthesize("a", []string{"default"}, func() []Value {
		evaluating = main.IsEvaluating()
		return []Value{r.Number(1)}
	}))
	main.Link(1, r.Compile(page("")))
	_, thrown := main.Evaluate().PromiseState()
	want(t, "evaluating", evaluating, true)
	want(t, "the export", main.Namespace().Get("default").Int(), 2)
	want(t, "the module is mended", fmt.Sprint(r.ThrowSite(thrown)), pageURL+":1:78")
}

func checkReexports(t *testing.T, r *Context, _ *testHost) {
	m := r.Compile(page("import * as all from 'a'; import {x as y} from 'b'; let own; export {all, y as z, own}"))
	for name, origin := range map[string]string{"z": `1 "x" true`, "all": `0 "" false`, "own": `0 "" false`} {
		request, original, ok := m.Reexport(name)
		want(t, name, fmt.Sprintf("%d %q %v", request, original, ok), origin)
	}
	m.Link(0, r.Compile(page("")))
	m.Link(1, r.Compile(page("export let x = 5")))
	m.Evaluate()
	want(t, "the export", m.Namespace().Get("z").Int(), 5)
}

// A function must be replaced by one that the engine calls in the same way.
func checkRedirection(t *testing.T, r *Context, _ *testHost) {
	convention := func(path string) int { return int(r.Run(page(path)).native().convention) }
	for _, row := range meteredBuiltins {
		for name := range strings.FieldsSeq(row.names) {
			switch got := convention(row.owner + "." + name); got {
			case lib.EJS_CFUNC_generic, lib.EJS_CFUNC_generic_magic,
				lib.EJS_CFUNC_constructor, lib.EJS_CFUNC_constructor_magic,
				lib.EJS_CFUNC_constructor_or_func, lib.EJS_CFUNC_constructor_or_func_magic:
			default:
				t.Errorf("%s.%s has the convention %d", row.owner, name, got)
			}
		}
	}
	conventions := map[string]int{
		"Promise.resolve":                  lib.EJS_CFUNC_generic_magic,
		"RegExp.prototype.exec":            lib.EJS_CFUNC_generic,
		"RegExp.prototype[Symbol.replace]": lib.EJS_CFUNC_generic,
	}
	for _, f := range portableMath {
		conventions["Math."+f.name] = lib.EJS_CFUNC_f_f
	}
	conventions["Math.atan2"] = lib.EJS_CFUNC_f_f_f
	conventions["Math.hypot"] = lib.EJS_CFUNC_generic
	for path, wanted := range conventions {
		want(t, path, convention(path), wanted)
	}
}

func checkSharedMemory(t *testing.T, owner *Context, _ *testHost) {
	const size = 1 << 20
	r, _ := newTestRuntime(t)
	r.KeepSharedIn(owner.Runtime)
	before := owner.HeapSize()
	r.Run(page("shared = new SharedArrayBuffer(1 << 20), 0"))
	if grown := owner.HeapSize() - before; grown < size {
		t.Errorf("the owner's heap grew by %d bytes", grown)
	}
	r.Run(page("shared = null"))
	if grown := owner.HeapSize() - before; grown >= size {
		t.Errorf("it keeps %d bytes that were never passed on", grown)
	}
}
