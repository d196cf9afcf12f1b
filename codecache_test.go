package loopsim_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/trace"
)

// The first run of a process compiles its scripts, the second keeps the code, and the third reads it back.
func TestARunFromKeptCodeIsTheSame(t *testing.T) {
	padding := "\n// " + strings.Repeat("long enough to be kept ", 100)
	files := fstest.MapFS{
		"p.html": {Data: []byte(`<script src=classic.js></script><script type=module src=main.js></script>`)},
		"classic.js": {Data: []byte("const tag = (s) => s, same = () => tag`a\\u{1F600}`;" +
			`class A { static #n = 10n ** 30n; static n = () => A.#n }
			console.log(same() === same(), same().raw, A.n(), /(?<a>.)\k<a>/v.test("😀😀"), A)` +
			"; new Function(" + "`console.log('made') " + padding + "`)()" + padding)},
		"main.js": {Data: []byte(`import data from "./a.json" with { type: "json" }; export * from "./lib.js";
			import { count } from "./lib.js";
			for await (const n of count(2)) console.log("😀", n, data, import.meta.url);
			console.log(String(count)); setTimeout(() => null.x);` + padding)},
		"lib.js": {Data: []byte(`export async function* count(n) { yield* Array(n).keys(); }` + padding)},
		"a.json": {Data: []byte(`[1]`)},
	}
	run := func() string {
		var log trace.Log
		page, err := loopsim.Load(t.Context(), files, "p.html", loopsim.Options{Trace: log.Read, Sampling: true})
		if err != nil {
			t.Fatal(err)
		}
		defer page.Close()
		_ = page.Run(time.Second)
		events, err := json.MarshalIndent(log, "", " ")
		if err != nil || len(page.Errors()) != 1 {
			t.Fatal(err, page.Errors())
		}
		return string(events)
	}
	first := run()
	if !strings.Contains(first, "00000000000n") || !strings.Contains(first, "async function* count") {
		t.Fatal(first)
	}
	for i := range 2 {
		if again := run(); again != first {
			t.Errorf("run %d differs:\n%s\n%s", i+2, first, again)
		}
	}
}
