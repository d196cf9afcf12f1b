package jank_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

const milli = time.Millisecond

// measure runs a model for a second, on a display that shows frames every 10 ms.
func measure(model func(*agent.Agent)) *jank.Report {
	var recorder jank.Recorder
	on := display.Pipeline{Display: display.Fixed{Period: 10 * milli}}
	a := agent.New(agent.Options{Display: on, Trace: recorder.Read})
	model(a)
	_ = a.RunUntil(time.Second)
	return recorder.Report()
}

func animate(a *agent.Agent, cost time.Duration) {
	a.Window.Rendering.RequestAnimationFrame(func(time.Duration) {
		a.Charge(cost)
		animate(a, cost)
	})
}

func TestPacing(t *testing.T) {
	paintEvery := func(a *agent.Agent, period time.Duration) {
		a.Timers.SetInterval(func() { a.Window.Rendering.Need(rendering.Paint) }, period)
	}
	for want, model := range map[string]func(*agent.Agent){
		"10ms to 10ms, judder 0s":   func(a *agent.Agent) { animate(a, milli) },
		"15ms to 20ms, judder 10ms": func(a *agent.Agent) { animate(a, 15*milli) },
		"30ms to 30ms, judder 0s":   func(a *agent.Agent) { paintEvery(a, 30*milli) },
		"0s to 0s, judder 0s":       func(a *agent.Agent) { paintEvery(a, 100*milli) },
		"30ms to 350ms, judder 32ms": func(a *agent.Agent) {
			paintEvery(a, 30*milli)
			a.Timers.SetTimeout(func() { a.Charge(320 * milli) }, 310*milli)
		},
	} {
		p, _ := measure(model).Pacing()
		if got := fmt.Sprintf("%v to %v, judder %v", p.Median, p.Longest, p.Judder.Round(milli)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFramesAreInOrder(t *testing.T) {
	r := measure(func(a *agent.Agent) { animate(a, 45*milli) })
	byTime := func(a, b jank.Frame) int { return cmp.Compare(a.Time, b.Time) }
	if r.Dropped == 0 || !slices.IsSortedFunc(r.Frames, byTime) {
		t.Error(r.Frames)
	}
}

func TestCompositorFramesAreCountedApartFromTheMark(t *testing.T) {
	r := measure(func(a *agent.Agent) {
		a.Window.Rendering.Composite(0, 500*milli)
		a.Timers.SetTimeout(func() { a.Loop.Emit(nil, trace.Mark{}) }, 95*milli)
		a.Timers.SetTimeout(func() { a.Charge(120 * milli) }, 205*milli)
		a.Timers.SetTimeout(func() {}, 600*milli)
	})
	if all, blocked := r.CompositorFrames(); all != 40 || blocked != 12 || r.Presented+r.Dropped > 0 {
		t.Errorf("%d, %d while blocked, and %v", all, blocked, r.Frames)
	}
}

func TestGoCallbacksAreScripts(t *testing.T) {
	r := measure(func(a *agent.Agent) {
		field := a.Window.Document.CreateElement("input")
		_ = a.Window.Document.AppendChild(field)
		field.On("keydown", func(*dom.Event) { a.Charge(6 * milli) })
		a.Global.On("keydown", func(*dom.Event) { a.QueueMicrotask(func() { a.Charge(7 * milli) }) })
		a.Global.On("ping", func(*dom.Event) { a.Charge(9 * milli) })
		a.Timers.SetTimeout(func() {
			a.Window.Rendering.RequestAnimationFrame(func(time.Duration) { a.Charge(40 * milli) })
			a.Charge(20 * milli)
			a.Window.Press(0, field, "a")
			a.Window.Rendering.RequestAnimationFrame(func(time.Duration) {
				a.Global.Fire(a.Global, &dom.Event{Type: "ping"})
			})
		}, 5*milli)
		a.Global.QueueAt(200*milli, tasksources.Networking, tasksources.Task{Name: "parse", Run: func() {
			a.Charge(50 * milli)
			a.Global.Fire(a.Global, &dom.Event{Type: "ping"})
			a.Charge(8 * milli)
		}})
	})
	var got []string
	for _, frame := range r.LongFrames {
		for _, script := range frame.Scripts {
			got = append(got, fmt.Sprint(script.Invoker, " ", script.Duration))
		}
	}
	want := []string{
		"setTimeout 20ms", "INPUT.onkeydown 6ms", "Window.onkeydown 7ms", "requestAnimationFrame 40ms",
		"requestAnimationFrame 9ms", "parse 50ms", "Window.onping 9ms", "parse 8ms",
	}
	if !slices.Equal(got, want) || len(r.Interactions) != 1 || r.Interactions[0].Name != "key" {
		t.Errorf("got %q and %+v", got, r.Interactions)
	}
}
