package loopsim_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/trace"
)

const callsPage = `<script>
	function leaf(n) { return { ...n } }
	function deep(n) { if (n > 0) deep(n - 1); else for (let i = 0; i < 5000; i++) leaf(i) }
	function* pairs() { yield 1; yield 2 }
	async function later() { await 0; leaf() }
	class Point { get x() { return 1 } }
	Object.freeze(Number.prototype);
	deep(40);
	[...pairs(), ...pairs()].forEach(() => new Point().x);
	setTimeout(later);
	for (let i = 0; i < 3; i++) eval('(function again() {})()');
	try { null.x } catch (e) { console.log(e.message, e.stack) }
</script>`

func TestCallsAreCountedExactlyAndStacksAreWhole(t *testing.T) {
	counts := map[string]int{}
	depth := 0
	page := load(t, callsPage, loopsim.Options{Sampling: true, Trace: func(e trace.Event) {
		switch data := e.Data.(type) {
		case trace.Calls:
			for _, c := range data.Counts {
				counts[c.Function.Function] += c.Count
			}
		case trace.Sample:
			depth = max(depth, len(data.Callers))
		}
	}})
	expect(t, nil, page.Run(time.Second))
	for name, want := range map[string]int{"leaf": 5001, "deep": 41, "pairs": 2, "later": 1, "x": 4, "again": 3} {
		expect(t, []any{name, want}, []any{name, counts[name]})
	}
	if depth < 41 {
		t.Errorf("the deepest sample has %d callers", depth)
	}
}

func TestCountingCallsChangesNothing(t *testing.T) {
	outcome := func(sampling bool) []any {
		var lines []string
		page := load(t, callsPage, loopsim.Options{Sampling: sampling, Trace: func(e trace.Event) {
			if line, ok := e.Output(); ok {
				lines = append(lines, line)
			}
		}})
		return []any{page.Run(time.Second), page.Now(), lines}
	}
	expect(t, outcome(false), outcome(true))
}
