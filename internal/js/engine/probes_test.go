package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/cost"
)

// workOf returns how much work of a kind a script does.
func workOf(r *Context, host *testHost, kind cost.Kind, script string) int {
	before := host.work[kind]
	r.Run(page(script))
	return host.work[kind] - before
}

func checkProbes(t *testing.T, r *Context, _ *testHost) {
	// Each of these has jumps across a probe, which must be moved.
	for _, c := range [][2]string{
		{"var a = []; for (let i = 0; i < 3; i++) a = [...a, i]; a", "0,1,2"},
		{"var o; for (const k of 'ab') o = {...(k < 'b' ? null : o), [k]: 1}; Object.keys(o)", "a,b"},
		{"var {x, ...rest} = {x: 1, y: 2}; Object.keys(rest)", "y"},
		{"(() => { try { for (var k in {a: 1}) throw k } catch (e) { return e } finally { delete k.x } })()", "a"},
		{"with ({w: [1]}) [...w, ...w]", "1,1"},
		{"[...(function* () { yield* [...'ab'] })()]", "a,b"},
		{"(function (n) { while (n--) {" + strings.Repeat("[...[]];", 14) + "} return n })(2)", "-1"},
		{"(() => Reflect.ownKeys(Object.freeze(Boolean.prototype)).sort())()", "constructor,toString,valueOf"},
	} {
		wantResult(t, r, c[0], c[1])
	}
	thrown, _ := r.Try(func() { r.Run(page("[...[]];\n[...[]];\n  throw 5;\n[...[]]")) })
	want(t, "a place after probes", fmt.Sprint(r.ThrowSite(thrown)), pageURL+":3:3")
}

func TestEveryFirstCallIsCounted(t *testing.T) {
	r, host := newTestRuntime(t)
	r.Run(page("var leaf = () => 1, unused = () => 2, make = () => () => 3; async function a() {} function* g() {}"))
	want(t, "declaring", host.work[cost.FirstCall], 0)
	want(t, "a function that takes no step", workOf(r, host, cost.FirstCall, "leaf(); leaf()"), 1)
	want(t, "closures share their code", workOf(r, host, cost.FirstCall, "make()(); make()()"), 2)
	want(t, "coroutines", workOf(r, host, cost.FirstCall, "a(); a(); g(); g()"), 2)
	want(t, "a function that is called at once", workOf(r, host, cost.FirstCall, "(function () { leaf() })()"), 0)
	want(t, "accesses", workOf(r, host, cost.FirstAccess, "for (let i = 0; i < 9; i++) leaf.name.at.name"), 3)
}

func TestStreamedScriptsAreParsedElsewhere(t *testing.T) {
	r, host := newTestRuntime(t)
	r.Run(Source{URL: pageURL, Text: "eval('1+1')", Streamed: true})
	want(t, "streamed", host.work[cost.StreamedByte], len("eval('1+1')"))
	want(t, "parsed here", host.work[cost.SourceByte], len("1+1"))
	want(t, "scripts", host.work[cost.Script], 1)
}

func TestAllocationsAreThoseOfTheLoop(t *testing.T) {
	r, host := newTestRuntime(t)
	const loop = "(function () { var a = [[], [], []]; for (let i = 0; i < 10000; i++) %s })()"
	inside := workOf(r, host, cost.Allocation, fmt.Sprintf(loop, "a = {i}"))
	outside := workOf(r, host, cost.Allocation, fmt.Sprintf(loop, "a = i"))
	r.Run(page("var list = Array(10000).fill(0)"))
	if n := workOf(r, host, cost.Allocation, "list.map(i => ({i}))"); n < 9000 || n > 11000 {
		t.Errorf("%d allocations in a callback", n)
	}
	if inside < 9000 || inside > 12000 || outside > 1500 {
		t.Errorf("%d allocations with one in the loop, and %d with none", inside, outside)
	}
}
