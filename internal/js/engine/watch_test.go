package engine

import (
	"strings"
	"testing"
)

func TestAWatcherIsToldOfMissesAndMaySupplyThem(t *testing.T) {
	r, _ := newTestRuntime(t)
	var missed []string
	watch := func(self Value, name string) {
		missed = append(missed, name)
		if name == "supplied" {
			self.Define(name, r.Number(2), Plain)
		}
	}
	r.Run(page(`var parent = { present: 1 }, child = Object.create(parent)`))
	r.Global().Get("parent").Watch(watch)
	r.Global().Watch(watch)
	r.Builtin("Map").Watch(watch)
	wantResult(t, r,
		`[child.present, child.a, child.a, 'b' in child, child[0], child[Symbol.match], child.supplied] + ''`,
		"1,,,false,,,2")
	wantResult(t, r, `[typeof c, Map.d, supplied, Object.keys(parent)] + ''`, "undefined,,2,present,supplied")
	want(t, "the misses", strings.Join(missed, " "), "a b supplied c d supplied")
}
