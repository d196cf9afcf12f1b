package web

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// A testPage has a window that runs one script.
type testPage struct {
	*Realm
	tb    testing.TB
	lines []string // what it has logged, and its errors
}

// The names that the scripts of tests have.
const prelude = `
	const log = console.log;
	const later = (f, ms = 50) => setTimeout(f, ms);
	const worker = (script) => new Worker(URL.createObjectURL(new Blob([script])));
	const frame = () => document.body.appendChild(document.createElement("iframe"));
`

func open(tb testing.TB, script string, memoryLimit int) *testPage {
	tb.Helper()
	p := &testPage{tb: tb}
	a := agent.New(agent.Options{Prices: cost.Default(), Trace: p.read})
	tb.Cleanup(a.Terminate)
	settings := Settings{
		Context:     tb.Context(),
		Network:     &fetch.Network{Root: fstest.MapFS{"a.txt": {Data: []byte("text")}}, Latency: 5 * time.Millisecond},
		Viewport:    style.Viewport{Width: 800, Height: 600},
		MemoryLimit: memoryLimit,
		WorkerLimit: 100,
		FrameLimit:  100,
		StepLimit:   1 << 40,
	}
	p.Realm, _ = NewWindow(a, fetch.Origin+"/", settings)
	if err := p.window.Loader.Load("<!doctype html><body><script>" + prelude + script + "</script>"); err != nil {
		tb.Fatal(err)
	}
	return p
}

func (p *testPage) read(e trace.Event) {
	switch payload := e.Data.(type) {
	case trace.Console:
		p.lines = append(p.lines, payload.Text)
	case trace.Error:
		p.lines = append(p.lines, payload.Text)
	}
}

// run runs the page to its end, and returns its lines as one.
func (p *testPage) run() string {
	p.tb.Helper()
	if err := p.agent.Run(); err != nil {
		p.tb.Fatal(err)
	}
	return strings.Join(p.lines, " | ")
}

// surveyInterfaces builds each interface that a global object names, reads each of its attributes from the wrong
// receiver, and constructs it with no arguments. It gives the names, and what did not end as Web IDL says.
const surveyInterfaces = `(names) => {
	const exposed = names.filter((name) => name in self);
	const faults = [];
	for (const name of exposed) {
		const { prototype } = self[name];
		if (prototype.constructor !== self[name] || prototype[Symbol.toStringTag] !== name) faults.push(name);
		try {
			if (!(new self[name]() instanceof self[name])) faults.push("new " + name);
		} catch (e) {
			if (!(e instanceof TypeError)) faults.push("new " + name + ": " + e);
		}
		for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
			try {
				const value = get?.call({});
				if (value instanceof Promise) value.then(() => console.log(name + "." + key), () => {});
				else if (get) faults.push(name + "." + key + " is " + value);
			} catch (e) {
				if (!(e instanceof TypeError)) faults.push(name + "." + key + ": " + e);
			}
		}
	}
	return [...exposed, ...faults].join(" ");
}`

func TestEachInterfaceIsBuiltWhereItIsExposed(t *testing.T) {
	var all []string
	exposed := map[idl.Exposure][]string{}
	for d := range Interfaces().All() {
		all = append(all, d.Name)
		for _, kind := range []idl.Exposure{idl.InWindow, idl.InWorker} {
			if d.Exposed&kind != 0 {
				exposed[kind] = append(exposed[kind], d.Name)
			}
		}
	}
	survey := "(" + surveyInterfaces + ")('" + strings.Join(all, " ") + "'.split(' '))"
	for kind, script := range map[idl.Exposure]string{
		idl.InWindow: "log(" + survey + ")",
		idl.InWorker: "worker(`console.log(" + survey + ")`)",
	} {
		if got := strings.Fields(open(t, script, 64<<20).run()); !slices.Equal(got, exposed[kind]) {
			t.Errorf("scope %d: %s", kind, cmp.Diff(exposed[kind], got))
		}
	}
	if slices.Contains(exposed[idl.InWorker], "Node") || !slices.Contains(exposed[idl.InWorker], "Request") {
		t.Errorf("a worker has %v", exposed[idl.InWorker])
	}
}
