package engine

import (
	"testing"

	"github.com/loopsim/loopsim/trace"
)

// profile runs a script, and returns where each poll found it.
func profile(t *testing.T, script string) (sites []*trace.Site) {
	t.Helper()
	r, host := newTestRuntime(t)
	host.progress = func(steps int) bool {
		if steps > 0 {
			sites = append(sites, r.Sites(1)...)
		}
		return true
	}
	wantResult(t, r, script+"\n;'ran'", "ran")
	return sites
}

func TestLoopsWithoutCallsAreBlamed(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		shares map[int]int // the least percentage of polls, by line
	}{
		"after a call": {`function f() {
			let s = Math.abs(1)
			for (let i = 0; i < 1e5; i++) s ^= i
		} f()`, map[int]int{3: 98}},
		"first in its function, twice": {`function f(n) {
			var s = 0
			while (n--) s ^= n
			Math.abs(s)
		} f(1e5); f(1e5)`, map[int]int{3: 98}},
		"one after another": {`function f() {
			let s = Math.abs(1)
			for (let i = 0; i < 1e5; i++) s ^= i
			for (let i = 0; i < 3e5; i++) s ^= i
		} f()`, map[int]int{3: 23, 4: 73}},
		"inside a loop with a call": {`function f() {
			for (let k = 0, s = 0; k < 10; k++) {
				Math.abs(k)
				for (let i = 0; i < 2e4; i++) s ^= i
			}
		} f()`, map[int]int{4: 95}},
		"with global variables": {`Math.abs(1)
			var s = 0
			for (var i = 0; i < 1e5; i++) { if (i & 1) continue; s ^= i }`, map[int]int{3: 98}},
		"with no variables": {`function f(o) {
			Math.abs(1)
			while (o.n < 1e5) o.n++
		} f({n: 0})`, map[int]int{3: 98}},
		"in an async function": {`(async () => {
			let s = Math.abs(1), i = 0
			do s ^= i; while (i++ < 1e5)
		})()`, map[int]int{3: 98}},
		"not one that never runs": {`function f(n) { let s = n; if (n & 1) s++; if (n & 2) s++; if (n < 0)
			for (let i = 0; i < 9; i++) s ^= i
		} for (let k = 0; k < 1e5; k++) f(k)`, map[int]int{2: 0}},
		"a call in a loop keeps its line": {`function f() {
			for (let i = 0; i < 1e5; i++)
				Math.abs(i)
			for (let i = 0; i < 0; i++);
		} f()`, map[int]int{3: 98}},
	} {
		t.Run(name, func(t *testing.T) {
			sites := profile(t, c.script)
			polls := map[int]int{}
			for _, site := range sites {
				polls[site.Line]++
			}
			for line, share := range c.shares {
				if 100*polls[line] < share*len(sites) || share == 0 && polls[line] > 0 {
					t.Errorf("polls by line are %v, want %d%% on line %d", polls, share, line)
				}
			}
		})
	}
}

func TestSitesNameTheirFunctions(t *testing.T) {
	for _, c := range []struct{ script, site, property string }{
		{"const f = () => {}; f", "f", "f"},
		{"let f; f = async function () {}", "f", "f"},
		{"({m() {}}).m", "m", "m"},
		{"({p: () => {}}).p", "p", "p"},
		{"({0() {}})[0]", "0", "0"},
		{"({p: function own() {}}).p", "own", "own"},
		{"(class { *m() {} }).prototype.m", "m", "m"},
		{"(class { static s() {} }).s", "s", "s"},
		{"(class C { constructor() {} })", "C", "C"},
		{"const K = class { constructor() {} }; K", "K", "K"},
		{"new class { field = () => {} }().field", "field", "field"},
		{"new class { #m() {} m = this.#m }().m", "#m", "#m"},
		{"Object.getOwnPropertyDescriptor({get g() {}}, 'g').get", "g", "get g"},
		{"({['a' + 'b']() {}}).ab", "", "ab"},
		{"const f = (0, () => {}); f", "", ""},
		{"const f = 0 ? 1 : () => {}; f", "", ""},
		{"({p: 0 || (() => {})}).p", "", ""},
	} {
		r, _ := newTestRuntime(t)
		function := r.Run(page(c.script))
		site := function.Site().Function
		property := function.Get("name").String()
		if site != c.site || property != c.property {
			t.Errorf("%s: named %q and %q, want %q and %q", c.script, site, property, c.site, c.property)
		}
	}
}
