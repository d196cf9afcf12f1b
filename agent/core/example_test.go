package core_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/tasksources"
)

// second is a chooser that never takes the default.
type second struct{}

func (second) Choose(c core.Choice) int {
	fmt.Printf("%s: %s, not %s\n", c.Kind, c.Candidates[1].Label, c.Candidates[0].Label)
	return 1
}

func ExampleChooser() {
	a := agent.New(agent.Options{Chooser: second{}})
	a.QueueTask(tasksources.Networking, "response", func() {})
	a.QueueTask(tasksources.PostedMessage, "message", func() {})
	_ = a.Run()
	// Output: next task: message, not response
}

func ExampleLimits() {
	a := agent.New(agent.Options{Limits: core.Limits{Microtasks: 1000}})
	var again func()
	again = func() { a.QueueMicrotask(again) }
	a.QueueTask(tasksources.Networking, "script", again)
	fmt.Println(a.Run())
	// Output: endless microtasks: one checkpoint ran over 1000 of them
}
