package engine

import "testing"

// v8Messages are scripts whose errors are reworded, with what Node 24 says.
var v8Messages = []struct{ script, message string }{
	{"(function f() { f() })()", "Maximum call stack size exceeded"},
	{"'a'.repeat(2 ** 30)", "Invalid string length"},
	{"'a'.padEnd(2 ** 30)", "Invalid string length"},
	{"Array(-1)", "Invalid array length"},
	{"new class extends Object { constructor() { super(); super() } }", "Super constructor may only be called once"},
	{
		"new class extends Object { constructor() { this.a } }",
		"Must call super constructor in derived class before accessing 'this' or returning from " +
			"derived constructor",
	},
	{"Symbol() + ''", "Cannot convert a Symbol value to a string"},
	{"+Symbol()", "Cannot convert a Symbol value to a number"},
	{"1n / 0n", "Division by zero"},
	{"Object.create(null) + ''", "Cannot convert object to primitive value"},
	{"[].reduce(() => {})", "Reduce of empty array with no initial value"},
	{"1..toString(99)", "toString() radix argument must be between 2 and 36"},
	{"new Date(NaN).toISOString()", "Invalid time value"},
	{"decodeURI('%z')", "URI malformed"},
	{"decodeURI('%ff')", "URI malformed"},
	{"new WeakMap().set(1)", "Invalid value used as weak map key"},
	{"new WeakSet().add(1)", "Invalid value used in weak set"},
	{"eval('1 +')", "Unexpected end of input"},
	{"eval('1 + )')", "Unexpected token ')'"},
	{"var g = (function* () { g.next() })(); g.next()", "Generator is already running"},
	{"String.prototype.trim.call(null)", "String.prototype.trim called on null or undefined"},
	{"var f; f()", "f is not a function"},
	{"var f = () => {}; new f", "f is not a constructor"},
	{"null.a", "Cannot read properties of null (reading 'a')"},
	{"null.a = 1", "Cannot set properties of null (setting 'a')"},
	{"var n = 1; for (const x of n);", "n is not iterable"},
	{"var u; var {a} = u", "Cannot destructure property 'a' of 'u' as it is undefined."},
	{"missing", "missing is not defined"},
	{"{ x; let x }", "Cannot access 'x' before initialization"},
	{"{ const c = 1; c = 2 }", "Assignment to constant variable."},
	{"'use strict'; Object.freeze({a: 1}).a = 2", "Cannot assign to read only property 'a' of object '#<Object>'"},
	{"'use strict'; Object.freeze({}).a = 2", "Cannot add property a, object is not extensible"},
	{"'use strict'; ({get a() {}}).a = 2", "Cannot set property a of #<Object> which has only a getter"},
	{"'use strict'; delete Object.freeze({a: 1}).a", "Cannot delete property 'a' of #<Object>"},
	{"Object.defineProperty(Object.freeze({a: 1}), 'a', {value: 2})", "Cannot redefine property: a"},
	{"'use strict'; var p = 1; p.a = 2", "Cannot create property 'a' on number '1'"},
	{"'a' in 1", "Cannot use 'in' operator to search for 'a' in 1"},
	{"1 instanceof 1", "Right-hand side of 'instanceof' is not an object"},
	{"(class extends 1 {})", "Class extends value 1 is not a constructor or null"},
	{
		"(class { static #p; static m(o) { o.#p } }).m({})",
		"Cannot read private member #p from an object whose class did not declare it",
	},
	{"(class C {})()", "Class constructor C cannot be invoked without 'new'"},
	{"Map()", "Constructor Map requires 'new'"},
	{"1..toFixed(101)", "toFixed() digits argument must be between 0 and 100"},
	{"1n + 1", "Cannot mix BigInt and other types, use explicit conversions"},
	{"'a'.repeat(-1)", "Invalid count value: -1"},
	{"BigInt(0.5)", "The number 0.5 cannot be converted to a BigInt because it is not an integer"},
	{"JSON.parse('<html>')", "Unexpected token '<', \"<html>\" is not valid JSON"},
}

// The engine's errors are recognized by their text.
func checkMessages(t *testing.T, r *Context, _ *testHost) {
	for _, c := range v8Messages {
		context := r.NewContext(1)
		thrown, _ := context.Try(func() { context.Run(page(c.script)) })
		want(t, c.script, thrown.Get("message").String(), c.message)
	}
}
