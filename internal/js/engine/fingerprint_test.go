package engine

import (
	"testing"
)

// Each script keeps N in one place of the heap, and nowhere else.
var hidingPlaces = []string{
	"x = BigInt(N)", "x = BigInt(N) << 32n", "x = -BigInt(N) << 40n",
	"x = N", "let x = N", "x = N + 0.5", "x = BigInt(N) << 99n", "x = Symbol(N)", "x = { ['k' + N]: 0 }", "x = [N]",
	"x = 'a'.repeat(999 + N) + 'b'.repeat(999)", "x = 'a'.repeat(999) + 'b'.repeat(999 + N)", "x = new Date(N)",
	"x = Object.create([N])", "x = Object.defineProperty({}, 'a', { writable: N > 1 })",
	"x = {}; if (N > 1) Object.preventExtensions(x)", "x = { get a() {}, __proto__: new Number(N) }",
	"{ const a = Symbol(), b = Symbol(); x = [a, b, { [N > 1 ? a : b]: 0 }] }",
	"{ const n = N; x = () => n }", "x = [() => 1, () => 2][N - 1]", "x = [Math.abs, Math.cos][N - 1]",
	"x = Date.bind(N)", "x = Date.bind(0, N)", "x = (function () { return arguments })(N)",
	"x = new Map([[N, 0]])", "x = new Map([[0, N]])", "x = new WeakMap([[Date, N]])", "x = new RegExp(N)",
	"x = [N].keys()", "x = [0, 0].keys(); for (let i = 0; i < N; i++) x.next()", "x = [][N > 1 ? 'keys' : 'values']()",
	"x = new Proxy({}, [N])", "{ const p = Proxy.revocable({}, {}); x = p.proxy; if (N > 1) p.revoke() }",
	"x = Uint8Array.of(N)", "x = new Uint8Array(new ArrayBuffer(9), N, 1)", "x = Promise.resolve(N)",
	"x = new Promise(() => {}); x.then(Date.bind(N))", "x = new Promise(() => {}); x.finally(Date.bind(N))",
	"{ const p = new Promise((resolve) => x = resolve); p.n = N }",
	"x = (function* (n) {})(N)", "x = (function* () { yield this }).call(N)",
	"x = (function* () { yield; yield })(); for (let i = 0; i < N; i++) x.next()",
	"x = new Promise(() => {}); (async (n) => [n, await x])(N)", "for (let i = 0; i < N; i++) Math.random()",
}

func checkFingerprints(t *testing.T, _ *Context, _ *testHost) {
	fingerprint := func(script string, n int) (uint64, bool) {
		r, _ := newTestRuntime(t)
		r.KeepLabels()
		r.Global().Set("N", r.Number(float64(n)))
		r.Run(page(script))
		r.Global().Set("N", r.Undefined())
		return r.Fingerprint()
	}
	for _, script := range hidingPlaces {
		one, ok := fingerprint(script, 1)
		again, _ := fingerprint(script, 1)
		two, _ := fingerprint(script, 2)
		if !ok || one != again || one == two {
			t.Errorf("%s: whole %v, repeats %v, tells apart %v", script, ok, one == again, one != two)
		}
	}
	const inEitherOrder = "x = []; for (const i of N > 1 ? [1, 0] : [0, 1]) x[i] = i"
	one, _ := fingerprint(inEitherOrder, 1)
	if two, _ := fingerprint(inEitherOrder, 2); one != two {
		t.Error("the order in which an array was filled shows")
	}
	if _, ok := fingerprint("x = (async function* () {})()", 1); ok {
		t.Error("an async generator was passed over")
	}

	inModule := func(n float64) uint64 {
		r, _ := newTestRuntime(t)
		r.Global().Set("N", r.Number(n))
		r.Compile(page("export const n = N; N = 0")).Evaluate()
		hash, _ := r.Fingerprint()
		return hash
	}
	if first := inModule(1); first != inModule(1) || first == inModule(2) {
		t.Error("a module's variable does not show, or its address does")
	}
}
