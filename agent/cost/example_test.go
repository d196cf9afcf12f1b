package cost_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/tasksources"
)

// With prices, even an empty task takes time.
func Example() {
	for _, slower := range []float64{1, 4} {
		a := agent.New(agent.Options{Prices: cost.Default().Scaled(slower)})
		a.QueueTask(tasksources.Networking, "empty", func() {})
		_ = a.Run()
		fmt.Println(a.Now())
	}
	// Output:
	// 40µs
	// 160µs
}
