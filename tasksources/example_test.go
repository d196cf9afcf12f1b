package tasksources_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
)

func Example() {
	a := agent.New(agent.Options{Profile: agent.Profile{Policy: tasksources.StrictPriority{}}})
	a.QueueTask(tasksources.Networking, "response", func() { fmt.Println("response") })
	a.QueueTask(tasksources.UserInteraction, "click", func() { fmt.Println("click") })
	_ = a.Run()
	// Output:
	// click
	// response
}

// The standard's own example: input gets three quarters of the turns.
func ExampleWeighted() {
	policy := tasksources.Weighted{Seed: 1, Weights: map[tasksources.Source]uint32{tasksources.UserInteraction: 3}}
	a := agent.New(agent.Options{Profile: agent.Profile{Policy: policy}})
	turns := map[tasksources.Source]float64{}
	for _, source := range []tasksources.Source{tasksources.UserInteraction, tasksources.Networking} {
		var again func()
		again = func() {
			turns[source]++
			a.QueueTask(source, "again", again)
		}
		a.QueueTask(source, "first", again)
	}
	for range 100_000 {
		a.Step()
	}
	fmt.Printf("%.0f%%\n", turns[tasksources.UserInteraction]/1000)
	// Output: 75%
}
