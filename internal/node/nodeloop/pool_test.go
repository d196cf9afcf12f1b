package nodeloop_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/node/footprint"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
)

// An odometer answers the choices of one run after another, until it has given every combination.
type odometer struct {
	answers, sizes []int
}

func (o *odometer) Choose(c core.Choice) int {
	if len(o.sizes) == len(o.answers) {
		o.answers = append(o.answers, 0)
	}
	o.sizes = append(o.sizes, len(c.Candidates))
	return o.answers[len(o.sizes)-1]
}

func (o *odometer) advance() bool {
	for i := len(o.sizes) - 1; i >= 0; i-- {
		if o.answers[i]+1 < o.sizes[i] {
			o.answers[i]++
			o.answers = o.answers[:i+1]
			o.sizes = nil
			return true
		}
	}
	return false
}

func TestPoolOffersEachOrderThatThreadsAllow(t *testing.T) {
	nothing := func() {}
	changing := func(thing string, apply func()) *nodeloop.Effect {
		touches := func() footprint.Footprint { return footprint.Footprint{{Thing: thing, Use: footprint.Changes}} }
		return &nodeloop.Effect{Footprint: touches, Apply: apply}
	}
	type noter = func(string) func()
	callbacks := func(l *nodeloop.Loop, note noter) {
		for _, name := range []string{"a", "b", "c"} {
			l.Submit(name, time.Microsecond, note(name))
		}
	}
	effects := func(l *nodeloop.Loop, note noter) {
		for _, name := range []string{"a", "b", "c"} {
			l.SubmitEffect(name, time.Microsecond, changing("file", note(name)), nothing)
		}
	}
	synchronous := func(file string) func(*nodeloop.Loop, noter) {
		return func(l *nodeloop.Loop, note noter) {
			l.SubmitEffect("a", time.Microsecond, changing("file", note("a")), nothing)
			l.ApplyNow("b", changing(file, note("b")))
		}
	}
	tests := []struct {
		name    string
		threads int
		main    func(*nodeloop.Loop, noter)
		want    string
	}{
		{"callbacks", 4, callbacks, "abc acb bac bca cab cba"},
		{"callbacks of two threads", 2, callbacks, "abc acb bac bca"},
		{"effects", 4, effects, "abc acb bac bca cab cba"},
		{"effects of two threads", 2, effects, "abc acb bac bca"},
		{"effects of one thread", 1, effects, "abc"},
		{"a synchronous rival", 4, synchronous("file"), "ab ba"},
		{"a synchronous call on another file", 4, synchronous("other"), "ba"},
		{"work of very different lengths", 4, func(l *nodeloop.Loop, note noter) {
			l.Submit("a", time.Second, note("a"))
			l.Submit("b", time.Microsecond, note("b"))
		}, "ba"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			found := map[string]bool{}
			chooser := &odometer{}
			for more := true; more; more = chooser.advance() {
				order := ""
				l := nodeloop.New(nodeloop.Profile{}, agent.Options{Chooser: chooser})
				l.StartPool(test.threads)
				l.Main(func() { test.main(l, func(name string) func() { return func() { order += name } }) })
				if err := l.Run(); err != nil {
					t.Fatal(err)
				}
				found[order] = true
			}
			if got := strings.Join(slices.Sorted(maps.Keys(found)), " "); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
