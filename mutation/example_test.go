package mutation_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/mutation"
	"github.com/loopsim/loopsim/tasksources"
)

func Example() {
	a := agent.New(agent.Options{})
	box := a.Window.Document.CreateElement("div")
	observer := a.Mutations.NewObserver(func(records []mutation.Record) {
		for _, r := range records {
			fmt.Printf("%s was %q\n", r.Attribute, r.OldValue)
		}
	})
	_ = observer.Observe(box, mutation.Options{Attributes: true, AttributeOldValue: true})

	a.QueueTask(tasksources.Networking, "script", func() {
		box.SetAttr("class", "a")
		box.SetAttr("class", "b")
		fmt.Println("the script ends")
	})
	_ = a.Run()
	// Output:
	// the script ends
	// class was ""
	// class was "a"
}
