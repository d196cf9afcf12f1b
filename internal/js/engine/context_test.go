package engine

import (
	"flag"
	"runtime"
	"testing"
)

var droppedContexts = flag.Int("contexts", 300, "how many contexts TestDroppedContextsLeaveNothing drops")

func newContexts(t *testing.T) (top, frame *Context, host *jobHost) {
	t.Helper()
	top, host = languageRuntime(t)
	frame = top.NewContext(2)
	top.Global().Set("frame", frame.Global())
	return top, frame, host
}

func wantResult(t *testing.T, c *Context, script, want string) {
	t.Helper()
	var got string
	if thrown, threw := c.Try(func() { got = c.Run(page(script)).String() }); threw {
		got = "threw " + thrown.String()
	}
	if got != want {
		t.Errorf("%s\ngot  %q\nwant %q", script, got, want)
	}
}

func collect(c *Context) {
	c.Release(0)
	c.Collect(nil, nil)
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

func useAndDrop(top *Context, host *jobHost) {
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
		for ; len(host.states) > 0; host.states = host.states[1:] {
			c.RunJob()
			c.Sync()
		}
		c.Detach()
	})
}

func TestDroppedContextsLeaveNothing(t *testing.T) {
	top, host := languageRuntime(t)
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
