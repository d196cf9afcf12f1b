package rendering_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/trace"
)

// watch returns an agent on a display, and what has been drawn once it has run.
func watch(on display.Display) (*agent.Agent, func() string) {
	var notes []string
	a := agent.New(agent.Options{Display: on, Trace: func(e trace.Event) {
		switch data := e.Data.(type) {
		case trace.Frame:
			shown := e.Time + data.Latency
			notes = append(notes, fmt.Sprint(data.Timestamp.Milliseconds(), ">", shown.Milliseconds()))
		case trace.FrameSkipped:
			notes = append(notes, fmt.Sprint("x", data.Timestamp.Milliseconds()))
		case trace.CompositorFrames:
			notes = append(notes, fmt.Sprint(data.Count, "c", data.First.Milliseconds()))
		}
	}})
	return a, func() string {
		_ = a.Run()
		return strings.Join(notes, " ")
	}
}

func TestDisplays(t *testing.T) {
	fixed := display.Fixed{Period: 10 * ms}
	variable := display.Variable{Shortest: 10 * ms, Longest: 40 * ms}
	halved := display.Throttled{Display: display.Fixed{Period: display.Hz(60)}, Period: display.Hz(30)}
	for _, test := range []struct {
		name    string
		display display.Display
		cost    time.Duration
		want    string // timestamp>shown
	}{
		{"at once", fixed, 2, "20>22 30>32 40>42"},
		{"on a refresh", display.Pipeline{Display: fixed}, 2, "20>30 30>40 40>50"},
		{"with frames side by side", display.Pipeline{Display: fixed, Latency: 15 * ms}, 2, "20>40 30>50 40>60"},
		{"slow frames judder", display.Pipeline{Display: fixed}, 14, "20>40 30>50 40>70 x50"},
		{"but not with a variable rate", variable, 14, "13>27 27>41 41>55"},
		{"which has a highest", variable, 2, "13>15 23>25 33>35"},
		{"and drops frames of that", variable, 24, "13>37 x23 37>61 x47 61>85 x71"},
		{"every second refresh", halved, 20, "16>36 49>69 83>103"},
		{"a cap between refreshes", display.Throttled{Display: fixed, Period: 25 * ms}, 2, "20>22 50>52 80>82"},
		{"a cap on a variable rate", display.Throttled{Display: variable, Period: 25 * ms}, 2, "13>15 38>40 63>65"},
	} {
		a, drawn := watch(test.display)
		j := journal{Agent: a}
		a.Timers.SetTimeout(func() { j.animate(test.cost*ms, test.cost*ms, test.cost*ms) }, 13*ms)
		if got := drawn(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestTheCompositorGoesOnAlone(t *testing.T) {
	at := func(a *agent.Agent, when time.Duration, run func()) { a.Timers.SetTimeout(run, when*ms) }
	for _, test := range []struct {
		name   string
		script func(a *agent.Agent, stop func()) // something moves from 5 to 95 ms
		want   string
	}{
		{"while the agent is idle", func(*agent.Agent, func()) {}, "9c10"},
		{"while it is blocked", func(a *agent.Agent, _ func()) {
			at(a, 15, func() {
				a.Window.Rendering.RequestAnimationFrame(func(time.Duration) {})
				a.Charge(40 * ms)
			})
		}, "4c10 x20 x30 x40 50>55 4c60"},
		{"once for two motions", func(a *agent.Agent, _ func()) {
			at(a, 33, func() { a.Window.Rendering.Composite(a.Now(), 115*ms) })
		}, "2c10 7c30 2c100"},
		{"until it is stopped", func(a *agent.Agent, stop func()) { at(a, 42, stop) }, "3c10 1c40"},
		{"not while hidden", func(a *agent.Agent, _ func()) {
			at(a, 32, func() { a.SetHidden(true) })
			at(a, 62, func() { a.SetHidden(false) })
		}, "2c10 70>70 2c80"},
		{"for weeks", func(a *agent.Agent, _ func()) {
			a.Window.Rendering.Composite(time.Second, 100_000*time.Hour)
			at(a, 2_000_000_000, func() {})
		}, "9c10 199999900c1000"},
	} {
		a, drawn := watch(display.Fixed{Period: 10 * ms})
		test.script(a, a.Window.Rendering.Composite(5*ms, 95*ms))
		at(a, 200, func() {})
		if got := drawn(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestTheCompositorAddsNothingToFramesThatKeepUp(t *testing.T) {
	a, drawn := watch(display.Variable{Shortest: 10 * ms})
	a.Window.Rendering.Composite(0, 45*ms)
	j := journal{Agent: a}
	a.Timers.SetTimeout(func() { j.animate(ms, 4*ms, ms, 4*ms) }, 7*ms)
	if got, want := drawn(), "7>10 17>21 27>31 37>41"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
