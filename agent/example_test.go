package agent_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

func Example() {
	a := agent.New(agent.Options{})
	say := func(what string) func() { return func() { fmt.Println(a.Now(), what) } }

	a.QueueTask(tasksources.Networking, "script", func() {
		a.Timers.SetTimeout(say("timer"), 5*time.Millisecond)
		a.QueueMicrotask(say("microtask"))
		a.Charge(8 * time.Millisecond) // this task takes 8 ms, so the timer is late
	})
	for a.Step() {
	}
	// Output:
	// 8ms microtask
	// 8ms timer
}

// newestFirst is a policy that always takes the queue whose first task came last.
type newestFirst struct{}

func (newestFirst) Select(turn tasksources.Turn) []*tasksources.Queue {
	return tasksources.Prefer(turn.Ready, func(a, b *tasksources.Queue) bool {
		return a.First().Queued() > b.First().Queued()
	})
}

func Example_policy() {
	profile := agent.Spec()
	profile.Policy = newestFirst{}
	var log trace.Log
	a := agent.New(agent.Options{Profile: profile, Trace: log.Read})

	a.QueueTask(tasksources.Networking, "start", func() {
		a.QueueTask(tasksources.PostedMessage, "older", func() {})
		a.Charge(time.Millisecond)
		a.QueueTask(tasksources.DOMManipulation, "newer", func() { a.Charge(2 * time.Millisecond) })
	})
	_ = a.Run()
	for _, e := range log {
		if task, ok := e.Data.(trace.TaskStart); ok {
			fmt.Println(task.Name, "waited", e.Time-task.Queued)
		}
	}
	// Output:
	// start waited 0s
	// newer waited 0s
	// older waited 3ms
}

func ExampleGlobal_NewWorker() {
	window := agent.New(agent.Options{})
	defer window.Terminate()
	worker := window.Global.NewWorker()

	window.Timers.SetTimeout(func() { fmt.Println(window.Now(), "the window is free") }, 10*time.Millisecond)
	worker.QueueTask(tasksources.Networking, "work", func() {
		worker.Charge(100 * time.Millisecond)
		worker.Global.Send(window.Global, tasksources.PortMessage, tasksources.Task{Run: func() {
			fmt.Println(window.Now(), "the worker is done")
		}})
	})
	_ = window.Run()
	// Output:
	// 10ms the window is free
	// 100ms the worker is done
}

// Windows share the loop, but what a discarded one has asked for never runs.
func ExampleWindow_NewFrame() {
	a := agent.New(agent.Options{})
	frame := a.Window.NewFrame(trace.Document{Frame: "IFRAME#chat"}, nil)

	frame.Timers.SetInterval(func() {
		fmt.Println(a.Now(), "the frame works")
		a.Charge(30 * time.Millisecond)
	}, 10*time.Millisecond)
	a.Timers.SetTimeout(func() {
		fmt.Println(a.Now(), "the page removes it, 20 ms late")
		frame.Discard()
	}, 20*time.Millisecond)
	_ = a.Run()
	// Output:
	// 10ms the frame works
	// 40ms the page removes it, 20 ms late
}
