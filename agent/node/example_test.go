package node_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/node"
)

// Since Node 11, microtasks run after each timer rather than after each list of timers.
func Example() {
	for _, profile := range []node.Profile{node.Node24(), node.Node10()} {
		var order []string
		loop := node.New(profile, agent.Options{})
		loop.Main(func() {
			for _, name := range []string{"a", "b"} {
				loop.SetTimeout(func() {
					order = append(order, "timer-"+name)
					loop.QueueMicrotask(func() { order = append(order, "microtask-"+name) })
				}, 0)
			}
		})
		_ = loop.Run()
		fmt.Println(profile.Name, order)
	}
	// Output:
	// node [timer-a microtask-a timer-b microtask-b]
	// node10 [timer-a timer-b microtask-a microtask-b]
}
