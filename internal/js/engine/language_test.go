package engine

import "testing"

func TestMendedResults(t *testing.T) {
	const caught = "(f => { try { f() } catch (e) { return e.message } })"
	for _, c := range []struct{ script, want string }{
		{caught + "(() => { const a = {b: {}}; a.b.c(1, a ? 2 : 3) })", "a.b.c is not a function"},
		{caught + "(p => new p(...[]))", "p is not a constructor"},
		{"let k = {id: 'x'}, u;" + caught + "(() => u[k.id])", "Cannot read properties of undefined (reading 'x')"},
		{caught + "(() => { for (const x of [1]) try { } finally { x() } })", "x is not a function"},
		{"new RangeError('no').stack", "RangeError: no\n    at https://test/a.js:1:15"},
		{"Reflect.ownKeys(new Error('no')).sort()", "message,stack"},
		{"try { eval('(') } catch (e) { Reflect.ownKeys(e).sort() }", "message,stack"},
		{"try { for (const x of [1]) with ({}) throw x + 1 } catch (e) { e }", "2"},
		{"(function (a) { eval('var b = a + this.c'); return b }).call({c: 2}, 1)", "3"},
		{"(async a => { for await (const x of a) x }) + ''", "async a => { for await (const x of a) x }"},
		{"'é1😀2'.replace(/(\\d)/g, ''); RegExp.$1 + RegExp.leftContext", "2é1😀"},
		{"/b(c)/.test('abcd'); RegExp.$1 + RegExp.rightContext", "cd"},
		{"[Math.cbrt(2), Math.atan2(0, -1), Math.hypot(3, 4)]", "1.2599210498948732,3.141592653589793,5"},
		{"[0, 8, 32, 64].map(bits => BigInt.asUintN(bits, -5n))", "0,251,4294967291,18446744073709551611"},
		{"[BigInt.asUintN(64, 3n << 63n), BigInt.asUintN(128, -1n) + 1n == 1n << 128n]", "9223372036854775808,true"},
		{"Reflect.ownKeys(globalThis).filter(k => String(k).includes('$')).length", "0"},
	} {
		r, _ := newTestRuntime(t)
		wantResult(t, r, c.script, c.want)
	}
}

func TestPlacesOfFailures(t *testing.T) {
	for _, c := range []struct {
		script       string
		line, column int
	}{
		{"function f(v) {\n  if (v) throw v\n  throw v\n}\nf(0)", 3, 3},
		{"try {\n  throw 1\n} finally {\n  Math.abs(1)\n}", 2, 3},
		{"try { throw 1 } catch (e) {\n  throw e\n}", 2, 3},
		{"'😀😀'; throw {}", 1, 9},
		{"'😀'; async function f() { for await (const x of []); } throw 1", 1, 57},
		{"'😀'; )", 1, 7},
		{"Error.stackTraceLimit = 0\n'😀'; null.x", 2, 11},
	} {
		r, _ := newTestRuntime(t)
		thrown, _ := r.Try(func() { r.Run(page(c.script)) })
		site := thrown.ErrorSite()
		if site == nil {
			site = r.ThrowSite(thrown)
		}
		if site == nil || site.Line != c.line || site.Column != c.column {
			t.Errorf("%q failed at %v, want %d:%d", c.script, site, c.line, c.column)
		}
	}
}

func TestFlowAgreesWithTheCompiler(t *testing.T) {
	r, _ := newTestRuntime(t)
	code := r.compile(page(`
		async function* a(x, {y = 1, ...z}, [p, , ...q]) {
			outer: for (const i in x) for await (const j of i) {
				try { if (j) return yield* j; else continue outer } catch ({message}) { throw message } finally { x++ }
			}
			switch (y) { case 1: throw z?.[p]?.(...q) ?? 0; default: x[y] ||= yield }
		}
		function b(o) { with (o) { u = v(); w++; delete t; for (const k of o) try { return k } finally { throw s } } }
		class C extends b { #p = 1; static { } #m() { super.x += this.#p++ } constructor() { super(...arguments) } }
	`), 0)
	eachFunction(code.raw, func(function compiled) {
		f := newFlow(function)
		deepest := 0
		for pc, stack := range f.before {
			in := f.at(pc)
			if stack.depth < in.pops() {
				t.Errorf("instruction %d at %d takes %d of %d operands", in.op(), pc, in.pops(), stack.depth)
			}
			deepest = max(deepest, stack.depth, in.apply(stack).depth)
		}
		// The prologue and the probes may use the room that was added for them.
		if spare := int(function.Fstack_size) - deepest; spare < 0 || spare > probeOperands {
			t.Errorf("%s: depth %d, want %d", r.atomText(function.Ffunc_name), deepest, function.Fstack_size)
		}
	})
}

func TestReactionsKeepTheStateOfTheirRegistration(t *testing.T) {
	for _, reaction := range []string{
		"p.then(() => {})",
		"(async () => await p)()",
		"(async function* () { await p })().next()",
		"(async () => { for await (const x of [p]); })()",
	} {
		r, host := newTestRuntime(t)
		r.Run(page("var {promise: p, resolve} = Promise.withResolvers()"))
		r.Carry("registered")
		r.Run(page(reaction))
		r.Carry("settled")
		r.Run(page("resolve()"))
		if len(host.jobs) != 1 || host.jobs[0].state != "registered" {
			t.Errorf("%s carried %v", reaction, host.jobs)
		}
	}
}

func TestPrimitiveAndBehaveAs(t *testing.T) {
	r, _ := newTestRuntime(t)
	if hint := r.Run(page("({[Symbol.toPrimitive]: hint => hint})")).Primitive().String(); hint != "default" {
		t.Errorf("the hint was %s", hint)
	}
	r.Run(page("Math.min")).BehaveAs(r.Run(page("Math.max")))
	if got := r.Run(page("Math.min.name + Math.min(1, 2)")).String(); got != "min2" {
		t.Errorf("got %s", got)
	}
}
