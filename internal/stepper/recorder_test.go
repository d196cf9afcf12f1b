package stepper

import (
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

type example struct {
	source, input string
	options       loopsim.Options
}

// run returns the trace of an example, and its steps if it is recorded.
func (x example) run(t *testing.T, recorded bool) (log trace.Log, r *Recorder) {
	name := "a.js"
	if strings.HasPrefix(x.source, "<") {
		name = "a.html"
	}
	files := fstest.MapFS{name: {Data: []byte(x.source)}, "b.js": {Data: []byte("console.log('b')")}}
	ctx := t.Context()
	x.options.Trace = log.Read
	if recorded {
		r = New(Settings{
			Profile: x.options.Profile.Name, Node: x.options.Node.Name != "", DrainPerList: x.options.Node.DrainPerList,
			Locator: report.Locator{Maps: &report.SourceMaps{Network: &fetch.Network{Root: files}}},
		})
		ctx = eventloop.WithInspector(ctx, r.Inspect)
		x.options.Trace = trace.Tee(log.Read, r.Read)
	}
	page, err := loopsim.Load(ctx, files, name, x.options)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if x.input != "" {
		err = page.Input(x.input)
	}
	if err != nil || page.Run(time.Second) != nil {
		t.Fatal("the page did not run", err)
	}
	return log, r
}

var (
	chromium = loopsim.Options{Profile: agent.Chromium()}
	node24   = loopsim.Options{Node: node.Node24()}
	node10   = loopsim.Options{Node: node.Node10()}
)

const listeners = `<button id=b>b</button><script>
	b.addEventListener('click', function one() { queueMicrotask(function job() {}) });
	b.addEventListener('click', function two() {});`

func TestStepsGiveTheirReasons(t *testing.T) {
	for name, c := range map[string]struct {
		example
		says []string // in this order
	}{
		"await": {example{source: "async function f() {\n await 0;\n}\nf();"}, []string{
			"Line 4 runs", "`f` is called", "`f` leaves the stack at an `await`, and `await` joins the microtask queue",
			"the stack is empty", "microtasks drain", "It was queued by a.js:2", "`f` returns",
		}},
		"a chain": {example{source: "Promise.resolve()\n.then(function a() {})\n.then(function b() {})"}, []string{
			"Line 2 runs, and `promise reaction` joins", "Line 3 runs.", "`a` returns, and `promise reaction` joins",
			"The checkpoint goes on", "queued when a returned",
		}},
		"a thenable": {example{source: "Promise.resolve({ then() {} })"}, []string{
			"job of its own", "`then` is called",
		}},
		"a real click": {example{source: listeners + "</script>", input: "100ms click #b"}, []string{
			"The browser itself calls", "`one` returns", "`job` is called",
			"The browser itself calls", "`two` is called",
		}},
		"a synthetic click": {example{source: listeners + "b.click()</script>"}, []string{
			"must wait for the caller", "`one` returns", "`two` returns", "microtasks drain", "`job` is called",
		}},
		"the clamp": {example{source: "let n = 0; (function f() { if (n++ < 7) setTimeout(f) })()"}, []string{
			"Its delay of 0 ms is over", "set for 4 ms in place of 0 ms", "clamped to 4 ms",
		}},
		"priority": {example{options: chromium, source: `setTimeout(() => {
			setTimeout(() => {}); postMessage(0); scheduler.postTask(() => {}, { priority: 'user-blocking' }) }, 100)`},
			[]string{"under the chromium profile has priority", "timer queue, since it was queued before"},
		},
		"a frame": {example{source: "requestAnimationFrame(function draw() {})"}, []string{
			"waits for a frame", "rendering opportunity", "`draw` is called", "goes to the screen",
		}},
		"a hot loop": {example{source: "for (let i = 0; i < 1e5; i++) {\nMath.sin(i);\n}\nconsole.log(1)"}, []string{
			"left out", "Line 4 runs, and a line is printed",
		}},
		"ticks": {example{options: node24, source: `process.nextTick(() => {}); setImmediate(() => {});
			queueMicrotask(() => process.nextTick(() => {})); queueMicrotask(() => {})`}, []string{
			"ahead of any microtask", "so the ticks wait", "goes back to the nextTick queue", "In the check phase",
		}},
		"Node 10": {example{options: node10, source: "for (i of 'ab') setImmediate(process.nextTick, Date)"},
			[]string{"only after a whole list", "drains the nextTick queue"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, r := c.run(t, true)
			var all string
			for _, s := range r.steps {
				all += s.Why + " " + s.More + "\n"
			}
			rest := all
			for _, words := range c.says {
				var found bool
				if _, rest, found = strings.Cut(rest, words); !found {
					t.Fatalf("%q is not in its place in:\n%s", words, all)
				}
			}
		})
	}
}

func TestRecordingChangesNoOrderAndNoTime(t *testing.T) {
	const source = `function* g() { yield* [1, 2] }
		async function* h() { yield* g() }
		const tail = (n) => Math.max(...g(), n);
		(function () {
			for (let i = 0; i < 3000; i++) ({ ...{ i } }, tail(i));
		}
		)();
		import('./b.js'),
			tail(1);
		(async () => {
			for await (const x of h()) console.log(x, performance.now());
			try { const {
				a } = null } catch (e) { console.log(e.message) } finally { eval('tail(2)') }
			setTimeout(() => console.log(performance.now()), 3);
		})();`
	type moment struct {
		Time       time.Duration
		Kind, Line string
	}
	for _, options := range []loopsim.Options{chromium, node24} {
		moments := func(recorded bool) (all []moment) {
			log, _ := example{source: source, options: options}.run(t, recorded)
			for _, e := range log {
				line, _ := e.Output()
				all = append(all, moment{e.Time, e.Kind(), line})
			}
			return all
		}
		if diff := cmp.Diff(moments(false), moments(true)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestALongRunIsCut(t *testing.T) {
	for _, source := range []string{
		"let n = 0; (function f() { if (n++ < 1e4) queueMicrotask(f) })()",
		"Array(2e4).fill(0).forEach(console.count)",
		"Array(1e5).fill(() => {}).forEach(queueMicrotask)",
	} {
		_, r := example{source: source}.run(t, true)
		if !r.full || len(r.steps) > maxSteps+2 || len(r.console) > maxSteps {
			t.Errorf("%s: %d steps and %d lines", source, len(r.steps), len(r.console))
		}
		if err := r.WriteHTML(io.Discard, Ending{}); err != nil {
			t.Error(err)
		}
	}
}
