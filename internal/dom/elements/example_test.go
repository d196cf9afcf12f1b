package elements_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A checkbox is ticked while its click is dispatched, and cancelling the click undoes that.
func Example() {
	a := agent.New(agent.Options{})
	box := a.Document.CreateElement("input")
	box.SetAttr("type", "checkbox")
	box.On("click", func(e *dom.Event) {
		fmt.Println("during:", elements.Checked(box))
		e.PreventDefault()
	})

	elements.Click(a.Host(), box, false)
	fmt.Println("after:", elements.Checked(box))
	// Output:
	// during: true
	// after: false
}
