package agent_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Each entry asks a window to call run later.
var requests = map[string]func(w *agent.Window, run func()){
	"task":  func(w *agent.Window, run func()) { w.QueueTask(tasksources.Networking, "task", run) },
	"timer": func(w *agent.Window, run func()) { w.Timers.SetTimeout(run, 5*ms) },
	"response": func(w *agent.Window, run func()) {
		w.QueueAt(5*ms, tasksources.Networking, tasksources.Task{Run: run})
	},
	"frame callback": func(w *agent.Window, run func()) {
		w.Rendering.RequestAnimationFrame(func(time.Duration) { run() })
	},
	"idle callback": func(w *agent.Window, run func()) {
		w.RequestIdleCallback(func(tasksources.IdleDeadline) { run() }, 5*ms)
	},
}

func TestDiscardEndsAWindowAndThoseInsideIt(t *testing.T) {
	for name, request := range requests {
		t.Run(name, func(t *testing.T) {
			a := agent.New(agent.Options{})
			defer a.Terminate()
			frame := a.Window.NewFrame(trace.Document{}, nil)
			inner := frame.NewFrame(trace.Document{}, nil)
			remote := frame.NewFrameAgent(trace.Document{})
			sibling := a.Window.NewFrame(trace.Document{}, nil)
			var ran []string
			request(a.Window, func() { ran = append(ran, "top") })
			request(frame, func() { ran = append(ran, "frame") })
			request(inner, func() { ran = append(ran, "inner") })
			request(remote.Window, func() { ran = append(ran, "remote") })
			request(sibling, func() { ran = append(ran, "sibling") })
			frame.Discard()
			request(frame, func() { ran = append(ran, "too late") })
			expect(t, nil, a.Run())
			expect(t, []string{"top", "sibling"}, ran)
			expect(t, 0, len(a.Pending()))
		})
	}
}

func TestOnlyAFrameOfTheSameAgentBlocksThePage(t *testing.T) {
	for name, request := range requests {
		t.Run(name, func(t *testing.T) {
			for _, ownAgent := range []bool{false, true} {
				a := agent.New(agent.Options{})
				frame := a.Window.NewFrame(trace.Document{}, nil)
				if ownAgent {
					frame = a.Window.NewFrameAgent(trace.Document{}).Window
				}
				var done, blocked bool
				request(frame, func() {
					frame.Agent.Charge(100 * ms)
					done = true
				})
				a.Timers.SetTimeout(func() { blocked = a.Now() > 30*ms }, 30*ms)
				expect(t, nil, a.Run())
				expect(t, []bool{true, !ownAgent}, []bool{done, blocked})
				a.Terminate()
			}
		})
	}
}

func TestEachWindowHasItsOwnTimerIDs(t *testing.T) {
	a := agent.New(agent.Options{})
	frame := a.Window.NewFrame(trace.Document{}, nil)
	var ran []string
	id := a.Timers.SetTimeout(func() { ran = append(ran, "top") }, 0)
	expect(t, id, frame.Timers.SetTimeout(func() { ran = append(ran, "frame") }, 0))
	frame.Timers.Clear(id)
	expect(t, nil, a.Run())
	expect(t, []string{"top"}, ran)
}
