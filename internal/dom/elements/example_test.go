package elements_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

// A checkbox is ticked while its click is dispatched, and cancelling the click undoes that.
func Example() {
	w := windowtest.New(agent.Options{})
	box := w.Document.CreateElement("input")
	box.SetAttr("type", "checkbox")
	box.On("click", func(e *dom.Event) {
		fmt.Println("during:", elements.Checked(box))
		e.PreventDefault()
	})

	elements.Click(w.Host(), box, false)
	fmt.Println("after:", elements.Checked(box))
	// Output:
	// during: true
	// after: false
}
