package engine

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"testing"

	"github.com/loopsim/loopsim/internal/cost"
)

var droppedContexts = flag.Int("contexts", 300, "how many contexts the tests of memory drop")

func newContexts(t *testing.T) (top, frame *Context, host *testHost) {
	t.Helper()
	top, host = newTestRuntime(t)
	frame = top.NewContext(2)
	top.Global().Set("frame", frame.Global())
	return top, frame, host
}

func TestReplacedGlobalKeepsItsIdentity(t *testing.T) {
	top, old, _ := newContexts(t)
	old.Run(page("var x = 'old'; let y = 1; function f() { z = 3; return x + y + z + typeof fresh }"))
	top.Run(page("var f = frame.f, before = frame.Array, map = new WeakMap([[frame, 'kept']])"))
	next := top.NewContextReplacing(old, 3)
	window := next.NewObject(next.Null(), "window")
	next.SetGlobalObject(window)
	old.Detach()
	next.Run(page("var x = 'new', fresh = this === globalThis"))
	collect(top)
	wantResult(t, top, "[frame.x, frame.fresh, f(), frame.z, frame.Array === before, map.get(frame)]",
		"new,true,old13undefined,,false,kept")
	if frame := top.Global().Get("frame"); frame.Object() != window || frame.Realm() != next {
		t.Error("the global object is not that of the new context")
	}
	top.Run(page("f = before = null"))
	collect(top)
	if !old.Freed() || next.Freed() {
		t.Errorf("freed: old %v, new %v", old.Freed(), next.Freed())
	}
}

// everything uses each part of a context that holds memory.
const everything = `
	/(a)/.test('a' + Math.random()); RegExp.input = 'b' + Math.random(); JSON.stringify([1].slice());
	Error.prepareStackTrace = (e, sites) => sites.join(); new Error('😀').stack;
	try { null.x } catch {} try { throw 1 } catch {}
	(async function* () { for await (const x of [1]) yield* [x] })().next();
	for (let i = 0; i < 500; i++) host(eval('i'));`

func useAndDrop(top *Context, host *testHost) {
	top.Try(func() {
		c := top.NewContext(1)
		c.Global().Set("host", c.Nameless(func(call Call) Value {
			c.OnlyWaits()
			return call.Arg(0)
		}))
		c.Run(page(everything))
		c.Run(page("() => {}")).Ref()
		c.Compile(page("export default import.meta")).Evaluate()
		c.SlowAwait()
		host.runJobs(c)
		c.Detach()
	})
}

func TestDroppedContextsLeaveNothing(t *testing.T) {
	top, host := newTestRuntime(t)
	measure := func(contexts int) (engine, golang int) {
		for i := range contexts {
			if i%50 == 0 {
				collect(top) // so that the tables reach their full size early
			}
			useAndDrop(top, host)
		}
		collect(top)
		useAndDrop(top, host)
		collect(top)
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return top.HeapSize(), int(stats.HeapAlloc)
	}
	engineBefore, goBefore := measure(100)
	engineAfter, goAfter := measure(*droppedContexts)
	t.Logf("engine %d to %d bytes, Go %d to %d", engineBefore, engineAfter, goBefore, goAfter)
	if len(top.contexts.all) != 1 {
		t.Errorf("%d contexts are alive", len(top.contexts.all))
	}
	const slack = 64 << 10
	if engineAfter > engineBefore+slack || goAfter > goBefore+slack {
		t.Error("memory grew")
	}
}

func TestDroppedContextsAreFreedUnasked(t *testing.T) {
	host := &testHost{work: map[cost.Kind]int{}}
	r := NewRuntime(host, &Budget{Limit: 8 << 20})
	defer r.Close()
	top := r.NewContext(1)
	peak := 0
	for range *droppedContexts {
		useAndDrop(top, host)
		peak = max(peak, r.HeapSize())
	}
	t.Logf("at most %d bytes", peak)
	want(t, "out of memory", host.outOfMemory, false)
}

func TestEveryContextIsMended(t *testing.T) {
	top, frame, host := newContexts(t)
	top.Run(page("/(top)/.test('top')"))
	wantResult(t, frame, "/(frame)/.test('frame'); RegExp.$1", "frame")
	wantResult(t, top, "RegExp.$1", "top")
	wantResult(t, top, "try { frame.eval('null.x') } catch (e) { [e instanceof frame.TypeError, e.message] }",
		"true,Cannot read properties of null (reading 'x')")
	wantResult(t, top, "frame.Promise.resolve(1) instanceof frame.Promise", "true")
	frame.Run(page("JSON.parse('12345')"))
	want(t, "bytes of JSON", host.work[cost.JSONByte], 5)
}

func TestHostFunctionsRunWhereTheyWereMade(t *testing.T) {
	top, frame, _ := newContexts(t)
	var last Call
	frame.Global().Set("f", frame.Nameless(func(c Call) Value {
		last = c
		want(t, "the context of an argument", c.Arg(0).Context(), frame)
		return c.Arg(0)
	}))
	frame.Run(page("function relay() { f(1) }"))
	for script, caller := range map[string]*Context{
		"frame.f(1)": top, "frame.f.call(0, 1)": top, "frame.Array.of(1).map(frame.f)": top, "frame.relay()": frame,
	} {
		top.Run(page(script))
		want(t, "the context of this in "+script, last.This.Context(), frame)
		want(t, "the caller in "+script, last.Caller, caller)
	}

	frame.Global().Set("list", frame.NewObject(frame.Null(), arrays{}).Value())
	wantResult(t, top, "frame.list.a instanceof frame.Array", "true")
	for script, realm := range map[string]*Context{
		"frame": frame, "frame.f": frame, "frame.relay": frame, "frame.Array": frame, "frame.list": frame,
		"frame.Math": top, "1": top,
	} {
		want(t, "the realm of "+script, top.Run(page(script)).Realm(), realm)
	}
}

// arrays is an exotic object whose every property is a new array.
type arrays struct{}

func (arrays) Keys(Value) []string { return nil }
func (arrays) Property(self Value, _ Key) (Value, Flags, bool) {
	return self.Context().Array(), Plain, true
}

func TestJobsBelongToTheirHandlers(t *testing.T) {
	top, frame, host := newContexts(t)
	frame.Run(page("var {promise, resolve} = Promise.withResolvers(), log = []"))
	top.Run(page("frame.promise.then(() => { frame.log.push('top'); throw 1 })"))
	frame.Run(page("(async () => { await promise; log.push('frame') })(); resolve(); import('./a.js')"))
	want(t, "jobs", len(host.jobs), 3)
	for i, context := range []*Context{top, frame, frame} {
		want(t, fmt.Sprint("the context of job ", i), host.jobs[i].context, context)
	}
	want(t, "the importer", host.imports[0].context, frame)
	top.RunJob()
	top.SkipJob()
	top.RunJob()
	frame.Run(page("Promise.reject()"))
	wantResult(t, frame, "log", "top")
	want(t, "where promises were rejected", [2]*Context(host.rejectedIn), [2]*Context{top, frame})
}

func TestCostIsTheSameHoweverCodeIsSpread(t *testing.T) {
	measure := func(spread bool) (work map[cost.Kind]int, polls []int) {
		top, host := newTestRuntime(t)
		contexts := []*Context{top, top, top}
		if spread {
			contexts = []*Context{top.NewContext(2), top.NewContext(3), top}
		}
		host.progress = func(steps int) bool {
			polls = append(polls, steps)
			return true
		}
		f := contexts[0].Nameless(func(c Call) Value { return c.Arg(0) })
		for _, c := range contexts {
			wrap := c.Run(page("next => n => { for (let i = 0; i < n; i++) next(i); Promise.resolve().then(isNaN) }"))
			f = wrap.Call(c.Undefined(), f)
		}
		f.Call(top.Undefined(), top.Number(30))
		host.runJobs(top)
		return host.work, polls
	}
	togetherWork, togetherPolls := measure(false)
	spreadWork, spreadPolls := measure(true)
	if !maps.Equal(togetherWork, spreadWork) || fmt.Sprint(togetherPolls) != fmt.Sprint(spreadPolls) {
		t.Errorf("work in one context is %v, and in three %v", togetherWork, spreadWork)
	}
}

func TestCostIgnoresTheCollector(t *testing.T) {
	measure := func(collecting bool) map[cost.Kind]int {
		top, host := newTestRuntime(t)
		for range 10 {
			useAndDrop(top, host)
			wantResult(t, top, "for (var i = 0; i < 20; i++) eval('for (var k = 0; k < 999; k++);'); i", "20")
			if collecting {
				collect(top)
			}
		}
		return host.work
	}
	want(t, "work", fmt.Sprint(measure(true)), fmt.Sprint(measure(false)))
}

func TestStoppingSticksInEveryContext(t *testing.T) {
	top, frame, host := newContexts(t)
	frame.Run(page("async function spin() {\n  Math.abs(1)\n  for (;;);\n}"))
	host.progress = func(int) bool { return host.steps < 1000 }
	_, threw := top.Try(func() { top.Run(page("for (;;) frame.spin()")) })
	want(t, "stopped", threw, true)
	want(t, "where", fmt.Sprint(host.interrupted), pageURL+":3:3")
	for _, c := range []*Context{top, frame, top.NewContext(3)} {
		_, threw := c.Try(func() { c.Run(page("1")) })
		want(t, "still stopped", threw, true)
	}
}

func TestInterruptReachesEveryContext(t *testing.T) {
	for _, late := range []bool{false, true} {
		top, frame, host := newContexts(t)
		top.Interrupt()
		if late {
			frame = top.NewContext(3)
		}
		checkStopsInHoles(t, frame, host)
	}
}

func TestDetachedContextLivesWhileItIsReached(t *testing.T) {
	for name, part := range map[string]func(*Context) Value{
		"a function":      func(c *Context) Value { return c.Run(page("Object.setPrototypeOf(() => {}, null)")) },
		"a host function": func(c *Context) Value { return c.Nameless(nil) },
		"a host object":   func(c *Context) Value { return c.NewObject(c.Null(), nil).Value() },
		"an emptied global object": func(c *Context) Value {
			c.Global().SetPrototype(c.Null())
			return c.Run(page("for (const k of Reflect.ownKeys(this)) delete this[k]; this"))
		},
	} {
		top, _ := newTestRuntime(t)
		frame := top.NewContext(2)
		finalized := 0
		frame.Finalize = func() { finalized++ }
		callback := frame.Run(page("() => 'callback'")).Ref()
		top.Global().Set("part", part(frame))
		frame.Detach()
		frame.Detach()
		collect(top)
		want(t, name+" keeps it", frame.Freed(), false)
		want(t, "its reference", callback.Value().Call(top.Undefined()).String(), "callback")

		pin := top.Global().Get("part").Pin()
		top.Global().Delete("part")
		collect(top)
		want(t, "a pin of "+name+" keeps it", frame.Freed(), false)
		pin.Release()
		collect(top)
		want(t, "without "+name, fmt.Sprint(frame.Freed(), finalized, callback.Released()), "true 1 true")
	}
}

func TestDetachedContextOutlivesTheScopeThatUsesIt(t *testing.T) {
	top, _ := newTestRuntime(t)
	frame := top.NewContext(2)
	frame.Detach()
	top.Release(0)
	global := frame.Global()
	top.Collect(nil, nil)
	want(t, "freed", frame.Freed(), false)
	want(t, "the realm", global.Realm(), frame)
}

func TestFreedContextActsAsTheFirst(t *testing.T) {
	top, _ := newTestRuntime(t)
	frame := top.NewContext(2)
	module := frame.Compile(page("import 'a'; export default 1"))
	frame.Detach()
	top.Detach()
	collect(top)
	want(t, "freed", fmt.Sprint(top.Freed(), frame.Freed()), "false true")
	frame.Detach()
	frame.SetGlobalObject(frame.NewObject(frame.Null(), nil))
	top.NewContextReplacing(frame, 3)
	module.Link(0, module)
	module.Evaluate()
	collect(top)
	wantResult(t, frame, "var shared = 1; shared", "1")
	wantResult(t, top, "shared", "1")
	want(t, "the first's global object", top.Global().Object(), nil)
}

func TestFrameCanReplaceItselfAsItRuns(t *testing.T) {
	top, frame, _ := newContexts(t)
	frame.Global().Set("navigate", frame.Nameless(func(Call) Value {
		top.Try(func() { top.NewContextReplacing(frame, 3).Run(page("var page = 'new'")) })
		top.Try(frame.Detach)
		top.Collect(nil, nil)
		return top.Undefined()
	}))
	wantResult(t, frame, "var page = 'old'; navigate(); [page, globalThis.page]", "old,new")
	collect(top)
	want(t, "freed", frame.Freed(), true)
}

func BenchmarkNewContext(b *testing.B) {
	top, _ := newTestRuntime(b)
	for b.Loop() {
		top.NewContext(1).Detach()
		top.Release(0)
	}
}

func BenchmarkCallIntoAnotherContext(b *testing.B) {
	for _, contexts := range []int{1, 1000} {
		b.Run(fmt.Sprint(contexts), func(b *testing.B) {
			top, _ := newTestRuntime(b)
			var frame *Context
			for range contexts {
				frame = top.NewContext(1)
			}
			f := frame.Nameless(func(c Call) Value { return c.This.Context().Object() })
			loop := top.NewContext(1).Run(page("(f, n) => { while (n--) f() }"))
			b.ResetTimer()
			loop.Call(top.Undefined(), f, top.Number(float64(b.N)))
		})
	}
}
