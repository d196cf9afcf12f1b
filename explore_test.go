package loopsim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
)

// outputs returns all that a script can print, with the runs that it took to find out.
func outputs(t *testing.T, profile agent.Profile, script string, options explore.Options) (all []string, runs int) {
	t.Helper()
	files := fstest.MapFS{"p.html": {Data: []byte("<script>" + script + "</script>")}, "a.json": {Data: []byte("1")}}
	report := explore.Search(t.Context(), func(c core.Chooser) string {
		page, err := loopsim.Load(t.Context(), files, "p.html", loopsim.Options{Profile: profile, Chooser: c})
		if err != nil {
			return err.Error()
		}
		defer page.Close()
		_ = page.Run(time.Minute)
		return strings.Join(page.Console(), " ") + strings.Trim(fmt.Sprint(page.Errors()), "[]")
	}, options)
	if !report.Complete {
		t.Errorf("the search of %s is not complete", script)
	}
	for _, o := range report.Outcomes {
		all = append(all, o.Value)
	}
	slices.Sort(all)
	return all, report.Runs
}

// sharedState is what the callbacks of several requests update, and show prints.
const sharedState = `let order = "", n = 1, text = "", big = 1n, word = Symbol("a");
const list = [], slots = [], map = new Map, weak = new WeakMap, bytes = new Uint8Array(1), date = new Date(1);
const keys = {}, expression = /./g, next = (function* () { for (let n = 1; ;) n = n * 3 + (yield n); })();
class Box { #n = 1; mix(i) { return this.#n = this.#n * 3 + i; } }
const box = new Box;
let settle; const first = new Promise((resolve) => settle = resolve); next.next();
const show = async () => console.log(JSON.stringify([order, n, text, String(big), list, slots, [...map],
  weak.get(keys), bytes[0], +date, keys, expression.lastIndex, next.next(0).value, box.mix(0),
  await Promise.race([first, 0]), word.description]));`

// Each keeps its history somewhere else in the heap, or keeps none.
var updates = []string{
	"n += #", "n = n * 3 + #", "text += #", "big = big * 99999999999999999999n + BigInt(#)", "list.push(#)",
	"slots[#] = r.status", "map.set(#, #)", "weak.set(keys, #)", "bytes[0] = #", "date.setTime(#)", "keys['k' + #] = 1",
	"expression.lastIndex = #", "next.next(#)", "box.mix(#)", "settle(#)", "word = Symbol(#)", "n = Math.random() * #",
	"r.json().then((one) => n = n * 3 + #)", "console.log(#)",
}

func TestMergingLosesNoOutcome(t *testing.T) {
	var mergedRuns, bruteRuns int
	for seed, update := range updates {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		script := sharedState + "Promise.all(["
		// If the first two were merged wrongly, one order of theirs would lack an order of the others.
		for i, statement := range []string{update, update, "order += #", "order += #, " + updates[random.IntN(12)]} {
			statement = strings.ReplaceAll(statement, "#", fmt.Sprint(i+1))
			script += fmt.Sprintf("(async () => { const r = await fetch('a.json?%d'); await (%s); })(),", i, statement)
		}
		script += "]).then(show)"
		merged, runs := outputs(t, agent.Chromium(), script, explore.Options{})
		mergedRuns += runs
		all, runs := orders(t, script)
		bruteRuns += runs
		if diff := cmp.Diff(all, merged); diff != "" {
			t.Errorf("%s (-enumerated +merged):\n%s", update, diff)
		}
	}
	t.Logf("%d runs against %d", mergedRuns, bruteRuns)
	if mergedRuns >= bruteRuns {
		t.Errorf("%d runs against %d", mergedRuns, bruteRuns)
	}
}

// orders is [outputs] by plain enumeration of the order of responses.
func orders(t *testing.T, script string) ([]string, int) {
	t.Helper()
	// A call into the platform keeps each task from being merged, and changes nothing else.
	script = strings.ReplaceAll(script, "; await (", "; document.title; await (")
	return outputs(t, agent.Chromium(), script, explore.Options{})
}

func TestIndependentRequestsAreMerged(t *testing.T) {
	const script = `Promise.all([1, 2, 3, 4, 5].map((i) => fetch("a.json?" + i).then((r) => r.status)))
		.then((all) => console.log(all.length))`
	const transitions = 5 << 4 // between the subsets of five
	if all, runs := outputs(t, agent.Chromium(), script, explore.Options{}); len(all) != 1 || runs > transitions {
		t.Errorf("%q in %d runs", all, runs)
	}
}

func TestWhatIsOpen(t *testing.T) {
	const prelude = `const say = (what) => () => console.log(what), sum = (n) => { for (let i = 0; i < n; i++); };
		const after = (main) => onload = () => setTimeout(main, 100);`
	for _, test := range []struct {
		name, script string
		profile      agent.Profile
	}{
		{
			"a script is held up between two timers",
			`setTimeout(say("a"), 10); setTimeout(say("b"), 2)`,
			agent.Chromium(),
		},
		{
			"a script is faster than its price",
			`setTimeout(say("a"), 3); sum(3e5); setTimeout(say("b"), 1)`,
			agent.Chromium(),
		},
		{"a response is slow", `fetch("a.json").then(say("a")); setTimeout(say("b"), 300)`, agent.Chromium()},
		{
			"a frame's document comes early",
			`const frame = Object.assign(document.createElement("iframe"), { srcdoc: "x", onload: say("a") });
			document.documentElement.append(frame); onhashchange = say("b"); location.hash = 1`,
			agent.Chromium(),
		},
		{"a body is late", `new Response("").text().then(say("a")); setTimeout(say("b"))`, agent.Chromium()},
		{
			"a task that runs no script is in the way",
			`new Blob([1]).text().then(say("a")); setTimeout(say("b"), 2)`,
			agent.Firefox(),
		},
		{
			"a hash is made on another thread",
			`crypto.subtle.digest("SHA-1", new Uint8Array).then(say("a")); setTimeout(say("b"))`,
			agent.Firefox(),
		},
		{
			"a message waits for the load",
			`onmessage = say("a"); postMessage(0); setTimeout(say("b"))`,
			agent.Firefox(),
		},
		{
			"a signal's timeout is a timer",
			`AbortSignal.timeout(5).onabort = say("a"); setTimeout(say("b"), 6)`,
			agent.Spec(),
		},
		{
			"a traversal overtakes a message",
			`onmessage = say("a"); postMessage(0); onpopstate = say("b"); history.pushState(0, ""); history.back()`,
			agent.Chromium(),
		},
		{
			"a timer falls due in a script",
			`after(() => { setTimeout(say("a"), 5); onhashchange = say("b"); location.hash = 1; })`,
			agent.Firefox(),
		},
		{
			"a response misses two idle callbacks",
			`fetch("a.json").then(say("a")); requestIdleCallback(() => {}); requestIdleCallback(say("b"))`,
			agent.Chromium(),
		},
		{
			"intersection observers",
			`for (const name of "ab") new IntersectionObserver(say(name)).observe(document.documentElement)`,
			agent.Chromium(),
		},
		{
			"an animation ends between frames",
			`fetch("a.json").then(say("a"));
			document.documentElement.animate({ opacity: [0, 1] }, 11).onfinish = say("b")`,
			agent.Firefox(),
		},
		{
			"a frame that runs no script leads to one that does",
			`after(() => { fetch("a.json").then(say("a"));
			document.body.animate({ opacity: [0, 1] }, 1).onfinish = say("b"); })`,
			agent.Firefox(),
		},
	} {
		all, _ := outputs(t, test.profile, prelude+test.script, explore.Options{})
		if !slices.Equal(all, []string{"a b", "b a"}) {
			t.Errorf("%s: got %q", test.name, all)
		}
	}
	fixed := `setTimeout(say("a"), 2); sum(1e5); setTimeout(say("b"), 2)`
	if all, _ := outputs(t, agent.Chromium(), prelude+fixed, explore.Options{}); len(all) != 1 {
		t.Errorf("timers whose order is guaranteed gave %q", all)
	}
}
