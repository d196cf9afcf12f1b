package loopsim_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// loadScript loads a script into an empty page, which is closed with the test.
func loadScript(t *testing.T, script string, options loopsim.Options) *loopsim.Page {
	t.Helper()
	page, err := loopsim.Load(t.Context(), fstest.MapFS{"page.js": {Data: []byte(script)}}, "page.js", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	return page
}

// heapScript takes the same steps whatever it is given, but leaves a different heap behind: it keeps as many of its
// objects as there are slots. The timer's work uses none of them.
const heapScript = `
	const kept = [], slots = %d, size = %d;
	for (let i = 0; i < 1500; i++) {
		const cycle = { ['key' + i]: [i], text: 'x'.repeat(size) + i, node: document.createElement('p') };
		kept[i %% slots] = cycle.self = cycle;
	}
	setTimeout(() => {
		let sink, text = '';
		const list = [], map = new Map(), table = {};
		for (let i = 0; i < 3000; i++) {
			sink = [i];
			sink = { ['name' + i]: i };
			sink.self = sink;
			text += i;
			list.push(new Uint8Array(i));
			map.set(sink, table['name' + i] = i);
			if (i %% 10 == 0) document.body.appendChild(document.createElement('b')).classList.add('c');
		}
		JSON.parse(JSON.stringify(table));
		document.body.offsetHeight;
	}, 1000);`

func TestCostDoesNotDependOnTheHeap(t *testing.T) {
	work := func(slots, size, memory int) (counts [cost.Kinds]int64) {
		options := loopsim.Options{Limits: loopsim.Limits{Memory: memory}}
		page := loadScript(t, fmt.Sprintf(heapScript, slots, size), options)
		if err := page.RunUntil(900 * time.Millisecond); err != nil {
			t.Fatal(err)
		}
		before := page.Agent().Loop.Meter.Counts
		if err := page.Run(time.Minute); err != nil || len(page.Errors()) > 0 {
			t.Fatal(err, page.Errors())
		}
		for kind, count := range page.Agent().Loop.Meter.Counts {
			counts[kind] = count - before[kind]
		}
		return counts
	}
	want := work(1, 1, 0)
	if want[cost.AllocatedByte] != 2999*3000/2 {
		t.Errorf("%d bytes were charged for, which is not the size of the buffers", want[cost.AllocatedByte])
	}
	for seed := range 2 * *rounds {
		random := rand.New(rand.NewPCG(seed, 0))
		slots := 1 + random.IntN(1500)
		size := 1 + random.IntN(2000)
		memory := (20 + random.IntN(20)) << 20 // which sets when the collector runs
		if got := work(slots, size, memory); got != want {
			t.Errorf("with %d objects of size %d in %d bytes:\n got %v\nwant %v", slots, size, memory, got, want)
		}
	}
}

// sampledLines returns each line's share of the time that was sampled in a timer, whose body starts on line 2.
func sampledLines(t *testing.T, setUp, body string) map[int]float64 {
	t.Helper()
	shares := map[int]float64{}
	var start, end time.Duration
	page := loadScript(t, setUp+"; setTimeout(() => {\n"+body+"\n}, 1000)", loopsim.Options{
		Sampling: true,
		Trace: func(e trace.Event) {
			switch data := e.Data.(type) {
			case trace.TaskStart:
				if data.Source == tasksources.Timer.String() {
					start = e.Time
				}
			case trace.TaskEnd:
				if data.Source == tasksources.Timer.String() {
					end = e.Time
				}
			case trace.Sample:
				if start > 0 {
					shares[e.Site.Line] += float64(e.Time - data.Start)
				}
			}
		},
	})
	if err := page.Run(time.Minute); err != nil || len(page.Errors()) > 0 {
		t.Fatal(err, page.Errors())
	}
	for line := range shares {
		shares[line] /= float64(end - start)
	}
	return shares
}

func TestABuiltInsTimeBelongsToItsCaller(t *testing.T) {
	const setUp = `const list = Array.from({ length: 20000 }, (_, i) => i * 7919 % 20011);` +
		`const json = JSON.stringify(list);` +
		`const text = json.repeat(20), html = '<p>x</p>'.repeat(3000), body = document.body;` +
		`const money = new Intl.NumberFormat('en-US'), cheap = () => performance.now();` +
		`const rows = document.createElement('div'); rows.innerHTML = html.repeat(4)`
	for name, statement := range map[string]string{
		"sort":          `list.sort()`,
		"parse":         `for (let i = 0; i < 10; i++) JSON.parse(json)`,
		"stringify":     `for (let i = 0; i < 10; i++) JSON.stringify(list)`,
		"replace":       `text.replace(/1/g, '2')`,
		"backtracking":  `/(a+)+b/.test('a'.repeat(20))`,
		"split":         `text.split('00')`,
		"buffer":        `new Float64Array(4e6)`,
		"Intl":          `for (let i = 0; i < 200; i++) i.toLocaleString('en-US', { style: 'percent' })`,
		"clone":         `structuredClone(list)`,
		"innerHTML":     `rows.innerHTML = html`,
		"cloneNode":     `rows.cloneNode(true)`,
		"query":         `for (let i = 0; i < 30; i++) rows.querySelector('b')`,
		"forced layout": `body.appendChild(rows).offsetHeight`,
	} {
		for place, body := range map[string]string{
			"before another line": "cheap();\n" + statement + ";\ncheap();",
			"last in a task":      "cheap();\n" + statement + ";",
			"last in a function":  "function last() {\n" + statement + ";\n}\nlast();\ncheap();",
		} {
			t.Run(name+" "+place, func(t *testing.T) {
				if shares := sampledLines(t, setUp, body); shares[3] < 0.85 {
					t.Errorf("line 3 took the time, but the shares are %v", shares)
				}
			})
		}
	}
}

func TestSamplesDoNotFallIntoStepWithALoop(t *testing.T) {
	for _, length := range []int{4000, 10_000, 15_000, 20_000, 30_000} {
		setUp := fmt.Sprintf(`const json = JSON.stringify('x'.repeat(%d))`, length)
		shares := sampledLines(t, setUp, "for (let i = 0; i < 300; i++) {\nJSON.parse(json);\nJSON.parse(json);\n}")
		if min(shares[3], shares[4]) < 0.4 {
			t.Errorf("two lines that each parse %d bytes have the shares %v", length, shares)
		}
	}
}

func TestAProfileWithoutAPolicyKeepsItsRules(t *testing.T) {
	bare := agent.Chromium()
	bare.Policy = nil
	own := tasksources.StrictPriority{}
	for name, test := range map[string]struct {
		options loopsim.Options
		want    agent.Profile
	}{
		"nothing": {loopsim.Options{}, agent.Spec()},
		"only a policy": {
			loopsim.Options{Policy: own},
			agent.Profile{Name: "spec", Policy: own, Rules: agent.Spec().Rules},
		},
		"only rules": {
			loopsim.Options{Profile: agent.Profile{Rules: bare.Rules}},
			agent.Profile{Policy: agent.Spec().Policy, Rules: bare.Rules},
		},
		"a policy beside the rules": {loopsim.Options{Profile: bare, Policy: own}, agent.Chromium()},
	} {
		if got := loadScript(t, "", test.options).Agent().Profile(); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

// For 4,000 rows Chromium 156 took under 0.2 ms for the query and under 20 ms for each linear loop. It took over
// 130 ms for each of the others.
func TestSearchesAreQuadraticOnlyWhereChromiumsAre(t *testing.T) {
	const rows = 400
	for script, isQuadratic := range map[string]bool{
		"each(() => table.insertRow())":        false,
		"each(() => table.deleteRow(0))":       false,
		"each(() => body.insertRow())":         true,
		"table.querySelectorAll('.a ~ tr')":    false,
		"table.querySelectorAll('.a ~ tr, p')": true,
	} {
		page := loadScript(t, fmt.Sprintf(`const table = document.createElement('table'), body = table.createTBody();
			const each = (f) => Array.from({ length: %d }, f);
			each(() => body.append(document.createElement('tr'))); %s`, rows, script), loopsim.Options{})
		if err := page.Run(time.Minute); err != nil || page.Errors() != nil {
			t.Fatal(err, page.Errors())
		}
		if searched := page.Agent().Loop.Meter.Counts[cost.SearchedNode]; searched > 10*rows != isQuadratic {
			t.Errorf("%s searched %d nodes", script, searched)
		}
	}
}
