package engine

import (
	"slices"
	"strings"
	"testing"
	"unsafe"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// unmetered has each built-in that is not in meteredBuiltins, by why it is not. A line is an owner and its members.
var unmetered = map[string]string{
	"its time is fixed, or grows only with its arguments' number, which a spread or apply pays for": `
		globalThis: TypedArray Object Iterator parseInt isNaN isFinite Number Boolean Symbol Date Proxy
			DataView Promise WeakRef FinalizationRegistry
		TypedArray: of
		ArrayIterator: next
		StringIterator: next
		MapIterator: next
		SetIterator: next
		Error: isError
		Array: isArray of
		Object: create getPrototypeOf isExtensible preventExtensions getOwnPropertyDescriptor is isSealed isFrozen
			hasOwn
		Function: prototype
		Iterator: concat from
		Number: isNaN isFinite isInteger isSafeInteger
		Math: min max abs floor ceil round sqrt acos asin atan atan2 cos exp log pow sin tan trunc sign cosh sinh
			tanh acosh asinh atanh expm1 log1p log2 log10 cbrt hypot random f16round fround imul clz32
		Reflect: get getOwnPropertyDescriptor getPrototypeOf has isExtensible preventExtensions set
		Symbol: for keyFor
		Date: now UTC
		JSON: isRawJSON
		Proxy: revocable
		ArrayBuffer: isView
		Atomics: add and or sub xor exchange compareExchange load store isLockFree pause wait notify
		Promise: resolve reject try withResolvers
		TypedArray.prototype: at values keys entries subarray
		Error.prototype: toString
		Array.prototype: at pop push values keys entries
		Object.prototype: toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable
			__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__
		Function.prototype: call bind toString @hasInstance
		Iterator.prototype: drop filter flatMap map take @iterator
		Number.prototype: valueOf
		Boolean.prototype: toString valueOf
		String.prototype: trimEnd trimStart toString valueOf anchor big blink bold fixed fontcolor fontsize
			italics link small strike sub sup @iterator
		Symbol.prototype: toString valueOf @toPrimitive
		BigInt.prototype: valueOf
		Date.prototype: valueOf getTimezoneOffset getTime getYear getFullYear getUTCFullYear getMonth getUTCMonth
			getDate getUTCDate getHours getUTCHours getMinutes getUTCMinutes getSeconds getUTCSeconds getMilliseconds
			getUTCMilliseconds getDay getUTCDay setTime setMilliseconds setUTCMilliseconds setSeconds setUTCSeconds
			setMinutes setUTCMinutes setHours setUTCHours setDate setUTCDate setMonth setUTCMonth setYear setFullYear
			setUTCFullYear @toPrimitive
		RegExp.prototype: toString
		Map.prototype: clear values keys entries
		Set.prototype: clear values entries
		DataView.prototype: getInt8 getUint8 getInt16 getUint16 getInt32 getUint32 getBigInt64 getBigUint64
			getFloat16 getFloat32 getFloat64 setInt8 setUint8 setInt16 setUint16 setInt32 setUint32 setBigInt64
			setBigUint64 setFloat16 setFloat32 setFloat64
		Promise.prototype: then catch finally
		WeakRef.prototype: deref
		FinalizationRegistry.prototype: register unregister`,
	"it pays through what it uses: other built-ins, the steps of scripts, the compiler or a stack trace": `
		globalThis: Error EvalError RangeError ReferenceError SyntaxError TypeError URIError AggregateError Function
			eval Map Set WeakMap WeakSet
		GeneratorFunction: constructor
		AsyncGeneratorFunction: constructor
		AsyncFunction: constructor
		RegExpIterator: next
		IteratorHelper: next return
		GeneratorFunction.prototype: next return throw
		AsyncGeneratorFunction.prototype: next return throw
		Array.prototype: slice toLocaleString
		TypedArray.prototype: slice toString toLocaleString
		ArrayBuffer.prototype: slice
		Iterator.prototype: every find forEach some reduce
		String.prototype: match matchAll search
		RegExp.prototype: test @match @matchAll @search @split
		Date.prototype: toJSON`,
	"the bindings replace it, and charge for their own": `
		Number.prototype: toLocaleString
		String.prototype: localeCompare toLocaleLowerCase toLocaleUpperCase
		Date.prototype: toString toDateString toTimeString toLocaleString toLocaleDateString toLocaleTimeString`,
	"its time grows, and is not charged": `
		globalThis: BigInt SharedArrayBuffer
		BigInt: asUintN asIntN
		Math: sumPrecise
		String: raw
		Reflect: apply construct
		RegExp: escape
		RegExp.prototype: compile
		JSON: rawJSON
		Set: groupBy
		Iterator.prototype: toArray
		ArrayBuffer.prototype: resize
		SharedArrayBuffer.prototype: grow slice`,
}

// everyBuiltin finds each function that a script can reach, and returns an array of its path and itself, in turn.
const everyBuiltin = `(() => {
	const found = [], seen = new Set(), prototype = Object.getPrototypeOf;
	const queue = Object.entries({
		globalThis, TypedArray: prototype(Int8Array), ArrayIterator: prototype([].values()),
		StringIterator: prototype(""[Symbol.iterator]()), MapIterator: prototype(new Map().keys()),
		SetIterator: prototype(new Set().keys()), RegExpIterator: prototype("".matchAll(/a/g)),
		IteratorHelper: prototype([].values().take(1)), GeneratorFunction: prototype(function* () {}),
		AsyncGeneratorFunction: prototype(async function* () {}), AsyncFunction: prototype(async () => {}),
	});
	for (const [path, object] of queue) {
		if (seen.has(object)) continue;
		seen.add(object);
		if (typeof object == "function") found.push(path, object);
		for (const key of Reflect.ownKeys(object)) {
			const {value} = Object.getOwnPropertyDescriptor(object, key);
			const name = typeof key == "symbol" ? "@" + key.description.slice(7) : key;
			if (Object(value) === value) queue.push([path + "." + name, value]);
		}
	}
	return found;
})()`

// Accessors are left out: each reads a field.
func TestEveryBuiltinIsMeteredOrListed(t *testing.T) {
	listed := map[string]bool{}
	for _, lines := range unmetered {
		var owner string
		for word := range strings.FieldsSeq(lines) {
			if name, ok := strings.CutSuffix(word, ":"); ok {
				owner = name
			} else {
				listed[strings.TrimPrefix(owner+"."+word, "globalThis.")] = true
			}
		}
	}
	r, _ := newTestRuntime(t)
	found := r.Run(page(everyBuiltin))
	ofPatterns := []uintptr{pointerTo(onExec), pointerTo(onReplace)}
	for i := 0; i < found.length(); i += 2 {
		path := strings.TrimPrefix(found.Index(i).String(), "globalThis.")
		function := found.Index(i + 1)
		metered := function.isMetered() || slices.Contains(ofPatterns, function.native().function)
		if metered == listed[path] {
			t.Errorf("%s must be either metered or listed", path)
		}
		delete(listed, path)
	}
	for path := range listed {
		t.Errorf("%s is listed, and does not exist", path)
	}
}

const sizedValues = `
	const range = (n, f) => Array.from({length: n}, (_, i) => f(i));
	var numbers = range(1000, i => i), strings = range(1000, i => "s" + i), long = range(40000, i => i);
	var small = {a: 1, b: 2, c: 3}, large = Object.fromEntries(strings.map(s => [s, 1])), byIndex = {...numbers};
	var text = "ab ".repeat(1000), doubles = new Float64Array(1000), set = new Set(numbers);`

func TestBuiltinsAreChargedBySize(t *testing.T) {
	for _, c := range []struct {
		script string
		kind   cost.Kind
		count  int
	}{
		{"({...large})", cost.Property, 1000},
		{"numbers.map(n => `${n / 2} ${n}`)", cost.RuntimeCall, 500},
		{"numbers.map(n => String(n / 2) + (n / 2).toString())", cost.RuntimeCall, 1000},
		{"numbers.map(n => n / 2).join()", cost.RuntimeCall, 500},
		{"({...Object.fromEntries(range(2000, i => [`k${i}`]))})", cost.Property, 2 * 6000},
		{"({...small})", cost.Property, 0},
		{"({...byIndex})", cost.Property, 0},
		{"({...byIndex})", cost.Character, 1000},
		{"var {s0, ...rest} = large", cost.Property, 999},
		{"Object.assign({}, large, large)", cost.Property, 2000},
		{"Object.assign(large, small)", cost.Property, 0},
		{"Object.entries(large)", cost.Property, 1000},
		{"Object.keys(large)", cost.Element, 1000},
		{"for (const key in large) break", cost.Element, 1000},
		{"delete small.a", cost.RuntimeCall, 1},
		{"Math.max(...numbers)", cost.AllocatedByte, 4000},
		{"[...set]", cost.AllocatedByte, 4000},
		{"numbers.slice(10)", cost.AllocatedByte, 990},
		{"numbers.indexOf(700, 200)", cost.Comparison, 500},
		{"numbers.lastIndexOf(700)", cost.Comparison, 300},
		{"strings.includes('none')", cost.TextComparison, 1000},
		{"numbers.find(n => n == 9)", cost.Visit, 11},
		{"numbers.forEach(n => n && n)", cost.Visit, 1000},
		{"numbers.shift()", cost.Comparison, 0},
		{"long.shift()", cost.Comparison, 40000},
		{"numbers.splice(-10, 1)", cost.Comparison, 10},
		{"numbers.splice(0, 0, 1)", cost.Comparison, 1000},
		{"numbers.push(0.5); numbers.sort((a, b) => a - b)", cost.SortStep, 1001 + 9},
		{"numbers.sort((a, b) => b - a)", cost.SortStep, 1000 + 9*998},
		{"doubles.sort()", cost.Visit, 10000},
		{"doubles.slice()", cost.AllocatedByte, 8000},
		{"new Uint8Array(doubles.buffer)", cost.AllocatedByte, 0},
		{"new Set(strings)", cost.Lookup, 1000},
		{"text.split(' ')", cost.Element, 1001},
		{"var rope = text + text; rope.charAt(0); rope.charAt(1)", cost.Comparison, 6000},
		{"new RegExp('a+b'); new RegExp('a+b')", cost.PatternCharacter, 3},
		{"/z/.test(text)", cost.Match, 3000},
		{"/b /.test(text)", cost.Match, 3},
		{"/z/y.test(text)", cost.Match, 1},
		{"text.replace(/a/g, 'b')", cost.Match, 3000},
		{"new Error().stack", cost.StackTrace, 2},
		{"try { throw 1 } catch {}", cost.StackTrace, 0},
		{"try { null.a } catch {}", cost.StackTrace, 1},
		{"var proxy = new Proxy({}, {}); proxy.a = proxy.b", cost.ProxyTrap, 2},
	} {
		r, host := newTestRuntime(t)
		r.Run(page(sizedValues))
		want(t, c.script, workOf(r, host, c.kind, c.script), c.count)
	}
}

func checkSizes(t *testing.T, r *Context, _ *testHost) {
	want(t, "a map", r.Run(page("new Map([[1, 2], [3, 4]])")).length(), 2)
	want(t, "a typed array", r.Run(page("new Int32Array(9).subarray(2)")).length(), 7)
	want(t, "elements", len(r.Run(page("[1, 2, 3]")).denseElements()), 3)
	want(t, "elements with holes", len(r.Run(page("var a = [1]; a[5000] = 2; a")).denseElements()), 0)
	object := r.Run(page("var o = {a: 1, b: 2, 77: 3}; delete o.a; o"))
	want(t, "properties", object.properties(), 2)
	index, ok := object.lastIndex()
	want(t, "the last index", ok && index == 77, true)
	want(t, "room in a function", unsafe.Sizeof(cFunction{}) <= unsafe.Sizeof(lib.TJSObject{}.Fu), true)
}

func checkProxies(t *testing.T, r *Context, host *testHost) {
	wantResult(t, r, "var p = new Proxy({}, {get: (o, key) => o[key] + 1}); p.a = 1; p.a", "2")
	want(t, "traps", host.work[cost.ProxyTrap], 2)
}
