package tasksources_test

import (
	"fmt"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

func Example() {
	set := tasksources.NewSet(&eventloop.Loop{}, tasksources.StrictPriority{})
	set.Queue(tasksources.Networking).Push(tasksources.Task{Name: "response"})
	set.Queue(tasksources.UserInteraction).Push(tasksources.Task{Name: "click"})
	for task, source, ok := set.Next(); ok; task, source, ok = set.Next() {
		fmt.Printf("%s (%s)\n", task.Name, source)
	}
	// Output:
	// click (user interaction)
	// response (networking)
}

// The standard's own example: input gets three quarters of the turns.
func ExampleWeighted() {
	loop := &eventloop.Loop{}
	set := tasksources.NewSet(loop, tasksources.Weighted{
		Seed:    1,
		Weights: map[tasksources.Source]uint32{tasksources.UserInteraction: 3},
	})
	set.Queue(tasksources.UserInteraction).Push(tasksources.Task{})
	set.Queue(tasksources.Timer).Push(tasksources.Task{})

	turns := map[tasksources.Source]float64{}
	for range 100_000 {
		task, source, _ := set.Next()
		loop.StartTask(nil)
		set.Queue(source).Push(task)
		turns[source]++
	}
	fmt.Printf("%.0f%%\n", turns[tasksources.UserInteraction]/1000)
	// Output: 75%
}
