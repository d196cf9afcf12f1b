package eventloop

import (
	"testing"

	"github.com/loopsim/loopsim/trace"
)

func TestRecentPayloads(t *testing.T) {
	var recent recentPayloads[trace.Microtask]
	for _, name := range []string{"", "a", "b", "a", "c", "d", "e", "a", "", "e"} {
		want := trace.Microtask{Name: name}
		if got := recent.box(want); got != want {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
	again := func() { recent.box(trace.Microtask{Name: "e"}) }
	if n := testing.AllocsPerRun(10, again); n != 0 {
		t.Errorf("a repeated payload takes %v allocations", n)
	}
}
